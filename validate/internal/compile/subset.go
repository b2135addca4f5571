package compile

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/table"
	"gasctl/validate/internal/index"
)

// A subset says which part of a project is being compiled.
type subset struct {
	group   Group
	leftOut map[*index.Definition]bool // of whole
	whole   *Program
}

// Subset compiles the game of one bundle: what a group gets, without the assets that are left out.
//
// It compiles the sources again instead of filtering p.Game. So the other assets leave no trace,
// not even a gap in the ids, and a reference to one of them is found like any unknown name.
func (p *Program) Subset(group Group, leftOut map[*index.Definition]bool, report *diag.List) *model.Game {
	return p.compileSubset(group, leftOut, p.Assets(), report)
}

// PartOfSubset is Subset, but compiles only the settings, the attributes, some other assets, and what all those use.
// The rest have their ids, and are blank.
func (p *Program) PartOfSubset(group Group, leftOut map[*index.Definition]bool, assets []*index.Definition, report *diag.List) *model.Game {
	needed := p.Assets() // the message for a faulty formula may depend on an asset that it has no reference to
	if !slices.ContainsFunc(assets, func(d *index.Definition) bool { return d.Broken }) {
		needed = graph.Reachable(slices.Concat(assets, p.Definitions[schema.Attributes], []*index.Definition{p.Settings}), func(d *index.Definition) []*index.Definition {
			return p.UsedBy(d, func(r *index.Reference) bool { return r.Role != index.Check && !r.IsNameInCell() })
		})
	}
	return p.compileSubset(group, leftOut, needed, report)
}

func (p *Program) compileSubset(group Group, leftOut map[*index.Definition]bool, needed []*index.Definition, report *diag.List) *model.Game {
	assets := map[schema.Kind][]*loader.Asset{}
	for _, kind := range schema.Kinds {
		assets[kind] = slices.DeleteFunc(group.Assets(p.Project, kind), func(a *loader.Asset) bool { return len(leftOut) > 0 && leftOut[p.Lookup(kind, a.Name)] })
	}
	c := newCompiler(&Program{Index: index.New(p.Project.Settings, assets, p.Index), Project: p.Project, Game: &model.Game{Group: group.Name}, Report: report})
	c.subset = &subset{group, leftOut, p}
	for _, own := range c.Assets() {
		own.Broken = p.Counterpart(own).Broken
	}
	var due []*index.Definition
	for _, d := range needed {
		if own := c.Counterpart(d); own != nil && own != c.Settings {
			checkAncestors(c.asset(own))
			due = append(due, own)
		}
	}
	c.setDue(due)
	c.reserveFormulas(len(p.Game.Formulas) * len(due) / len(p.All()))
	c.compileGame()
	return c.Game
}

func (c *compiler) group() Group {
	if c.subset == nil {
		return Group{}
	}
	return c.subset.group
}

// isForOtherGroups reports whether the project has an asset or a column that this group does not get.
func (c *compiler) isForOtherGroups(kind schema.Kind, name string) bool {
	if c.subset == nil {
		return false
	}
	if kind == schema.Kind(formula.Columns) {
		return slices.ContainsFunc(c.subset.whole.Game.Tables, func(t *table.Table) bool { return t != nil && t.Column(name) != nil })
	}
	d := c.subset.whole.Lookup(kind, name)
	return d != nil && !c.subset.leftOut[d] && c.Lookup(kind, name) == nil
}

// forOtherGroups rewords the error of a reference to something that this group does not get.
func forOtherGroups(d diag.Diagnostic, noun, name string) diag.Diagnostic {
	d.Message = "the " + noun + ` "` + name + `" is only for some groups, but something that ships to other groups uses it here`
	return d.WithHelp("give both the same `only`; to hide just one number from a group, put it in a table column that has `only`")
}

// checkAncestors refuses an asset that would bring into this group the fields that it inherits from
// an asset of other groups. A template never ships, so its `only` is just a default, and it is skipped.
func checkAncestors(a *asset) {
	if a.Get("only") == nil || a.Partial { // without `only`, none of its ancestors has one
		return
	}
	seen := map[string]bool{}
	for parents := slices.Clone(a.Parents()); len(parents) > 0; parents = parents[1:] {
		name := parents[0].Text
		switch template := Inactive(a.c.Project, a.Kind, name); {
		case seen[name]:
		case template != nil && !template.Disabled:
			parents = append(parents, template.Parents()...)
		case a.c.isForOtherGroups(a.Kind, name):
			a.fail(forOtherGroups(diag.New(a.Get("extends").Pos, diag.UnknownName, ""), a.Kind.Noun(), name).
				WithHelp("the other groups would get all its fields; put the shared fields in a template, and extend that"))
		}
		seen[name] = true
	}
}
