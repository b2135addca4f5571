package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/table"
	"gasctl/validate/internal/index"
)

// A Group is one of a project's groups. The zero Group includes everything.
type Group struct {
	Name string
	all  []string // the names of the project's groups
}

// Groups lists a project's groups by name.
func Groups(project *loader.Project) (groups []Group) {
	names := groupNames(project)
	for _, name := range names {
		groups = append(groups, Group{name, names})
	}
	return groups
}

func groupNames(project *loader.Project) []string {
	return slices.Compact(slices.Sorted(slices.Values(project.Settings.Get("groups").Texts())))
}

// Includes reports whether the group gets something with this `only`. If `only` names an unknown
// group, every group does, so that this error causes no others.
func (g Group) Includes(only *value.Node) bool {
	names := only.Texts()
	return g.Name == "" || len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return name == g.Name || !slices.Contains(g.all, name) })
}

// IncludesAll is Includes for something that has several lists.
func (g Group) IncludesAll(lists []*value.Node) bool {
	return !slices.ContainsFunc(lists, func(only *value.Node) bool { return !g.Includes(only) })
}

// Assets lists the assets of a kind that the group gets, by name.
func (g Group) Assets(project *loader.Project, kind schema.Kind) []*loader.Asset {
	excluded := func(a *loader.Asset) bool {
		return !g.Includes(a.Value.Get("only")) || kind == schema.Tables && project.Tables[a.Name] != nil && !g.IncludesAll(project.Tables[a.Name].Only)
	}
	if kind != schema.Tags {
		return slices.DeleteFunc(slices.Clone(project.Assets[kind]), excluded)
	}
	// A tag's name gives away its parents, so it is excluded with any of them.
	return withParents(slices.DeleteFunc(slices.Clone(project.Assets[kind]), func(tag *loader.Asset) bool {
		for name := tag.Name; name != ""; name = parentTag(name) {
			if declared := project.Asset(kind, name); declared != nil && excluded(declared) {
				return true
			}
		}
		return false
	}))
}

// checkGroups checks that an `only` names declared groups.
func checkGroups(a *asset, only *value.Node) {
	if only == nil || a.c.Settings.Get("groups").Is(value.Invalid) {
		return
	}
	declared := groupNames(a.c.Project)
	for _, item := range only.Elements() {
		if item.Is(value.Text) && !slices.Contains(declared, item.Text) {
			a.fail(diag.New(item.Pos, diag.UnknownName, "no group is named %q", item.Text).
				WithHelp("groups are declared in gasctl.yaml: groups: [client, server]").Suggesting(item.Text, declared))
		}
	}
}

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
		switch template := Shelved(a.c.Project, a.Kind, name); {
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

// Shelved returns the template or the disabled asset with a name, or nil.
func Shelved(project *loader.Project, kind schema.Kind, name string) *loader.Asset {
	shelved := project.Inactive[kind]
	if i, found := slices.BinarySearchFunc(shelved, name, func(a *loader.Asset, name string) int { return strings.Compare(a.Name, name) }); found {
		return shelved[i]
	}
	return nil
}
