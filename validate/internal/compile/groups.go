package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/schema"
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

// Inactive returns the template or the disabled asset with a name, or nil.
func Inactive(project *loader.Project, kind schema.Kind, name string) *loader.Asset {
	shelved := project.Inactive[kind]
	if i, found := slices.BinarySearchFunc(shelved, name, func(a *loader.Asset, name string) int { return strings.Compare(a.Name, name) }); found {
		return shelved[i]
	}
	return nil
}
