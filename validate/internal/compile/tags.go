package compile

import (
	"slices"
	"strings"

	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

// withParents adds the tags that the declared ones imply, and sorts them all by name.
func withParents(declared []*loader.Asset) []*loader.Asset {
	known := map[string]bool{}
	for _, tag := range declared {
		known[tag.Name] = true
	}
	all := slices.Clone(declared)
	for _, tag := range declared {
		for name := parentTag(tag.Name); name != "" && !known[name]; name = parentTag(name) {
			known[name] = true
			all = append(all, &loader.Asset{Kind: schema.Tags, Name: name, Pos: tag.Pos, Value: &value.Node{Kind: value.Map}})
		}
	}
	slices.SortFunc(all, func(a, b *loader.Asset) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// parentTag returns "State" for "State.Stunned", and "" for a tag without a parent.
func parentTag(tag string) string { return tag[:max(0, strings.LastIndex(tag, "."))] }

func compileTag(a *asset) model.Tag {
	tag := model.Tag{Asset: a.common(), Parent: model.None}
	if parent := parentTag(a.Name); parent != "" {
		tag.Parent = model.TagID(a.resolve(schema.Tags, parent, a.Pos))
	}
	return tag
}
