package validate

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// find returns the asset of that name, or nil, and notes that a uses it.
func (a *asset) find(kind schema.Kind, name string) *asset {
	found := a.c.byName[kind][name]
	if found != nil && (len(a.uses) == 0 || a.uses[len(a.uses)-1] != found) {
		a.uses = append(a.uses, found)
	}
	return found
}

// resolve returns the id that a name stands for. If there is none, it says why and returns None.
func (a *asset) resolve(kind schema.Kind, name string, pos diag.Pos) int32 {
	if found := a.find(kind, name); found != nil {
		return found.id
	}
	a.failUnknown(diag.New(pos, diag.UnknownName, "no %s is named %q", kind.Noun(), name), name, []schema.Kind{kind}, nil)
	return model.None
}

// ref resolves a field that may be absent.
func ref[ID ~int32](a *asset, kind schema.Kind, n *value.Node) ID {
	if !n.Is(value.Text) {
		return model.None
	}
	return ID(a.resolve(kind, n.Text, n.Pos))
}

// refs resolves a list, and leaves out what it cannot.
func refs[ID ~int32](a *asset, kind schema.Kind, list *value.Node) []ID {
	var ids []ID
	for _, item := range list.Elements() {
		if id := ref[ID](a, kind, item); id != model.None {
			ids = append(ids, id)
		}
	}
	return ids
}

// tags resolves a set of tags.
func (a *asset) tags(list *value.Node) []model.TagID {
	tags := refs[model.TagID](a, schema.Tags, list)
	slices.Sort(tags)
	return slices.Compact(tags)
}

// lookAlikes are, for a kind, the one whose names are most often given in its place.
var lookAlikes = map[schema.Kind]struct {
	kind schema.Kind
	help string
}{
	schema.Items: {schema.Loot, "it is a loot table; in an entry, write {loot: %s}"},
	schema.Loot:  {schema.Items, "it is an item; in an entry, write {item: %s}"},
}

// maxSuggestions bounds the search for near misses, each of which reads every name of a kind.
const maxSuggestions = 200

// failUnknown reports a name that is not among the kinds, with the best reason that there is.
// The others are further names that might have been meant.
func (a *asset) failUnknown(d diag.Diagnostic, name string, kinds []schema.Kind, others []string) {
	c := a.c
	a.broken = true
	for _, kind := range kinds {
		if c.explainAbsence(&d, kind, name) {
			a.fail(d)
			return
		}
	}
	if c.whole != nil && slices.Contains(kinds, schema.Magnitudes) && c.whole.borrowed(name) && !c.borrowed(name) {
		a.fail(withheldAt(d, "variable or column", name))
		return
	}
	for _, kind := range kinds {
		if other := lookAlikes[kind]; len(kinds) == 1 && c.byName[other.kind][name] != nil && !c.project.Incomplete[kind] {
			a.fail(d.WithHelp(other.help, name))
			return
		}
		if c.project.Incomplete[kind] || c.suggestions < maxSuggestions && c.project.Misspelt(kind)(name) != "" {
			return
		}
	}
	if c.suggestions++; c.suggestions <= maxSuggestions {
		for _, kind := range kinds {
			others = slices.Concat(others, assetNames(c.assets[kind]))
		}
		d = c.project.Explain(d.Suggesting(name, others), name, kinds...)
	}
	if d.Help == "" && slices.Equal(kinds, []schema.Kind{schema.Tags}) {
		d.Help = "every tag is declared, in a `tags` list of any file"
	}
	a.fail(d)
}

// explainAbsence rewords a diagnostic if the asset is written down, but is no part of this game.
func (c *compiler) explainAbsence(d *diag.Diagnostic, kind schema.Kind, name string) (explained bool) {
	if c.withheld(kind, name) {
		*d = withheldAt(*d, kind.Noun(), name)
		return true
	}
	*d, explained = c.project.ExplainShelved(*d, name, kind)
	return explained
}

// cycleAt reports a chain of names, each of which depends on the next, and the last on the first.
func cycleAt(pos diag.Pos, what string, chain []string) diag.Diagnostic {
	return diag.New(pos, diag.Cycle, "%s %q depends on itself: %s -> %s", what, chain[0], strings.Join(chain, " -> "), chain[0])
}

func assetNames(assets []*asset) []string {
	names := make([]string, len(assets))
	for i, a := range assets {
		names[i] = a.Name
	}
	return names
}

func quoted(name string) string { return `"` + name + `"` }

// checkSharedNames keeps apart all that a formula can call.
func (c *compiler) checkSharedNames() {
	seen := map[string]*asset{}
	for _, kind := range []schema.Kind{schema.Curves, schema.Magnitudes, schema.Tables} {
		for _, a := range c.assets[kind] {
			lower := strings.ToLower(a.Name)
			earlier, later := seen[lower], a
			seen[lower] = a
			switch {
			case formula.IsBuiltin(a.Name):
				a.fail(diag.New(a.Pos, diag.Duplicate, "the %s %q has the name of the built-in function %s", kind.Noun(), a.Name, lower).
					WithHelp("choose another name"))
			case earlier != nil && earlier.Kind != kind:
				if earlier.Pos.Compare(later.Pos) > 0 {
					earlier, later = later, earlier
				}
				later.fail(diag.New(later.Pos, diag.Duplicate, "the %s %q has the name of the %s %q at %s",
					later.Kind.Noun(), later.Name, earlier.Kind.Noun(), earlier.Name, earlier.Pos).
					WithHelp("curves, magnitudes and tables share their names, because a formula calls them alike"))
			}
		}
	}
}
