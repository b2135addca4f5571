package unreal

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/value"
)

// A listedTag is one entry of a tag list.
type listedTag struct {
	name, comment string
	pos           diag.Pos
}

// ReadTags adds the tags of DefaultGameplayTags.ini, or of a file under Config/Tags. An error is a diag.Diagnostic.
func ReadTags(source *diag.Source, into *assets.Set) error {
	var tags []listedTag
	removedAt := map[string]int32{} // the last line that takes a tag out again, or with "", all of them
	var settings []string
	seen := assets.Names{}
	isTagFile, pos := false, diag.Pos{Source: source, Column: 1}
	for line := range strings.Lines(source.Text) {
		pos.Line++
		line = strings.TrimSpace(line)
		key, text, _ := strings.Cut(line, "=")
		key = strings.TrimSpace(strings.TrimLeft(key, "+-.!"))
		switch lower := strings.ToLower(key); {
		case line == "" || line[0] == ';' || line[0] == '#':
		case line[0] == '[':
			isTagFile = isTagFile || strings.Contains(lower, "gameplaytags")
		case lower != "gameplaytaglist" && lower != "restrictedgameplaytaglist":
			if seen.Take(key) == key {
				settings = append(settings, key)
			}
		case line[0] == '!':
			removedAt[""] = pos.Line
		default:
			isTagFile = true
			if tag, ok := readTag(text, pos, into); ok && line[0] == '-' {
				removedAt[tag.name] = pos.Line
			} else if ok {
				tags = append(tags, tag)
			}
		}
	}
	if !isTagFile {
		return diag.New(diag.Pos{Source: source}, diag.Unreadable, "the file lists no gameplay tags").
			WithHelp("they are in Config/DefaultGameplayTags.ini, and in the files under Config/Tags")
	}
	for _, tag := range tags {
		if tag.pos.Line > max(removedAt[tag.name], removedAt[""]) {
			into.Tag(tag.name, tag.comment, tag.pos)
		}
	}
	if len(settings) > 0 {
		into.Notes.Add(diag.Pos{Source: source}, "only the tags are imported, and not %s", strings.Join(settings, ", "))
	}
	return nil
}

func readTag(text string, pos diag.Pos, into *assets.Set) (listedTag, bool) {
	p := propertyParser{rest: text, pos: pos}
	entry := p.value(0)
	endsLine := p.skip(";") || p.skip("#") || p.skip("//") || p.rest == ""
	name := member(entry, "Tag")
	if !endsLine || name == nil || !isScalar(name) || name.IsBlank() {
		into.Faults.Add(diag.New(pos, diag.Syntax, "no tag can be read from this line").WithHelp(`it should end in =(Tag="A.B",DevComment="")`))
		return listedTag{}, false
	}
	tag := listedTag{name: strings.TrimSpace(name.Text), pos: pos}
	for _, field := range entry.Fields {
		switch {
		case strings.EqualFold(field.Key, "DevComment"):
			tag.comment = field.Value.Text
		case field.Value != name:
			into.Notes.Add(pos, "%s of %s is left out", field.Key, tag.name)
		}
	}
	return tag, true
}

// member returns a struct's member, whose letter case does not count, or nil.
func member(n *value.Node, name string) *value.Node {
	if i := slices.IndexFunc(n.Entries(), func(f value.Field) bool { return strings.EqualFold(f.Key, name) }); i >= 0 {
		return n.Fields[i].Value
	}
	return nil
}
