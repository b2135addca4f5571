package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

// refer records a reference.
func (a *asset) refer(r index.Reference) {
	if n := len(a.References); n > 0 && r.Role == index.Field && a.References[n-1].To == r.To && a.References[n-1].Span == r.Span {
		return // an inlined magnitude may repeat one reference many times
	}
	a.References = append(a.References, r)
}

// dependOnName records that a formula of the asset would read differently if some asset had a name.
func (a *asset) dependOnName(name string) {
	const recent = 8 // a longer search would take quadratic time, and a name may appear twice
	if !slices.Contains(a.Unresolved[max(0, len(a.Unresolved)-recent):], name) {
		a.Unresolved = append(a.Unresolved, name)
	}
}

// copyFrom returns an asset that a has just referred to, and records that a depends on the numbers or ids in it.
// Use it to read anything of another asset that a what-if can change.
func (a *asset) copyFrom(kind schema.Kind, id int32) *index.Definition {
	other := a.c.Definitions[kind][id]
	for i := len(a.References) - 1; i >= 0; i-- {
		if a.References[i].To == other.Key() {
			a.References[i].Copies = true
			break
		}
	}
	return other
}

// resolve returns the id of an asset and records the reference. If there is none, it says why and returns None.
func (a *asset) resolve(kind schema.Kind, name string, pos diag.Pos) int32 {
	if found := a.c.Lookup(kind, name); found != nil {
		a.refer(index.Reference{To: found.Key(), Span: index.SpanOf(pos, name)})
		return found.ID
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

// refs resolves a list, and leaves out the names that are unknown.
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

// confusedKinds gives, for a kind, the kind whose names are most often written in its place.
var confusedKinds = map[schema.Kind]struct {
	kind schema.Kind
	help string
}{
	schema.Items: {schema.Loot, "it is a loot table; in an entry, write {loot: %s}"},
	schema.Loot:  {schema.Items, "it is an item; in an entry, write {item: %s}"},
}

// maxSuggestions limits the searches for a similar name, since each reads every name of a kind.
const maxSuggestions = 200

// failUnknown reports a name that none of the kinds has, with the best explanation that it can find.
// others are further names that might have been meant.
func (a *asset) failUnknown(d diag.Diagnostic, name string, kinds []schema.Kind, others []string) {
	c := a.c
	a.Broken = true
	for _, kind := range kinds {
		if c.explainAbsence(&d, kind, name) {
			a.fail(d)
			return
		}
	}
	if c.subset != nil && slices.Contains(kinds, schema.Magnitudes) && !c.isFreeName(name) && suppliedNames(c.Project, Group{})[name] {
		a.fail(forOtherGroups(d, "variable or column", name))
		return
	}
	for _, kind := range kinds {
		if other := confusedKinds[kind]; len(kinds) == 1 && c.Lookup(other.kind, name) != nil && !c.Project.Incomplete[kind] {
			a.fail(d.WithHelp(other.help, name))
			return
		}
		if c.Project.Incomplete[kind] || c.suggestions < maxSuggestions && c.Project.Misspelt(kind)(name) != "" {
			return // the loader has reported the cause
		}
	}
	if c.suggestions++; c.suggestions <= maxSuggestions {
		for _, kind := range kinds {
			others = slices.Concat(others, index.Names(c.Definitions[kind]))
		}
		d = c.Project.Explain(d.Suggesting(name, others), name, kinds...)
	}
	if d.Help == "" && slices.Equal(kinds, []schema.Kind{schema.Tags}) {
		d.Help = "declare the tag in a `tags` list, in any file"
	}
	a.fail(d)
}

// explainAbsence rewords a diagnostic if the project has the asset, but it is no part of this game.
func (c *compiler) explainAbsence(d *diag.Diagnostic, kind schema.Kind, name string) (explained bool) {
	if c.isForOtherGroups(kind, name) {
		*d = forOtherGroups(*d, kind.Noun(), name)
		return true
	}
	*d, explained = c.Project.ExplainInactive(*d, name, kind)
	return explained
}

// CycleError describes a chain of names, each of which depends on the next, and the last on the first.
func CycleError(pos diag.Pos, what string, chain []string) diag.Diagnostic {
	return diag.New(pos, diag.Cycle, "%s %q depends on itself: %s -> %s", what, chain[0], strings.Join(chain, " -> "), chain[0])
}

// checkSharedNames reports clashes among the names that a formula can call.
func checkSharedNames(c *compiler) {
	callable := slices.Concat(c.Definitions[schema.Curves], c.Definitions[schema.Magnitudes], c.Definitions[schema.Tables])
	seen := make(map[string]*index.Definition, len(callable))
	for _, d := range callable {
		lower := strings.ToLower(d.Name)
		earlier, later := seen[lower], d
		seen[lower] = d
		switch {
		case formula.IsBuiltin(d.Name):
			c.Fail(d, diag.New(d.Pos, diag.Duplicate, "the %s %q has the name of the built-in function %s", d.Kind.Noun(), d.Name, lower).
				WithHelp("choose another name"))
		case earlier != nil && earlier.Kind != d.Kind:
			if earlier.Pos.Compare(later.Pos) > 0 {
				earlier, later = later, earlier
			}
			c.Fail(later, diag.New(later.Pos, diag.Duplicate, "the %s %q has the name of the %s %q at %s",
				later.Kind.Noun(), later.Name, earlier.Kind.Noun(), earlier.Name, earlier.Pos).
				WithHelp("curves, magnitudes and tables need different names, because formulas refer to all of them in the same way"))
		}
	}
}
