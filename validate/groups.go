package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

// A group's game is compiled anew from the assets that ship to it, rather than cut out of the
// whole. So nothing of the others is left in it, not even a gap in its ids, and a reference to one
// of them is found as any unknown name is.

// groups lists the project's groups by name.
func (c *compiler) groups() []string {
	names := c.project.Settings.Get("groups").Texts()
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *compiler) forGroup(name string, report *diag.List) *compiler {
	part := newCompiler(c.project, c.failed, report)
	part.group, part.game.Group, part.whole, part.leftOut = name, name, c, map[string]bool{}
	return part
}

// includes reports whether something with this `only` is part of the game. One whose `only` is at
// fault is part of all, so that the fault has no others in its train.
func (c *compiler) includes(only *value.Node) bool {
	names := only.Texts()
	if c.group == "" || len(names) == 0 || slices.Contains(names, c.group) {
		return true
	}
	declared := c.groups()
	return slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(declared, name) })
}

// checkGroups checks that an `only` names declared groups.
func (a *asset) checkGroups(only *value.Node) {
	if only == nil || a.c.project.Settings.Get("groups").Is(value.Invalid) {
		return
	}
	declared := a.c.groups()
	for _, item := range only.Elements() {
		if item.Is(value.Text) && !slices.Contains(declared, item.Text) {
			a.fail(diag.New(item.Pos, diag.UnknownName, "no group is named %q", item.Text).
				WithHelp("groups are declared in gasctl.yaml: groups: [client, server]").Suggesting(item.Text, declared))
		}
	}
}

// withheld reports whether the whole project has something that this group does not get.
func (c *compiler) withheld(kind schema.Kind, name string) bool {
	if c.whole == nil {
		return false
	}
	if kind == schema.Kind(formula.Columns) {
		return slices.ContainsFunc(c.whole.game.Tables, func(t *table.Table) bool { return t != nil && t.Column(name) != nil })
	}
	return c.whole.byName[kind][name] != nil && c.byName[kind][name] == nil && !c.leftOut[string(kind)+"."+name]
}

// withheldAt words the fault of a reference to something that this group does not get.
func withheldAt(d diag.Diagnostic, noun, name string) diag.Diagnostic {
	d.Message = "the " + noun + " " + quoted(name) + " is only for some groups, and is used here by something that ships to others"
	return d.WithHelp("give both the same `only`; to keep just a number from a group, put it in a table whose column has `only`")
}

// checkAncestors refuses an asset that would carry into this group what it inherits from one that is
// only for others. A template ships nowhere, so its `only` is just a default for those that extend it.
func (c *compiler) checkAncestors() {
	if c.whole == nil {
		return
	}
	for kind, assets := range c.assets {
		templates := map[string]*loader.Asset{}
		for _, shelved := range c.project.Shelved[kind] {
			if !shelved.Disabled {
				templates[shelved.Name] = shelved
			}
		}
		for _, a := range assets {
			if a.get("only") == nil || a.Partial { // it is for all groups, and so is all that it extends
				continue
			}
			parent := a.get("extends").TextOr("")
			for hops := 0; templates[parent] != nil && hops < len(templates); hops++ {
				parent = templates[parent].Value.Get("extends").TextOr("")
			}
			if c.withheld(kind, parent) {
				a.fail(withheldAt(diag.New(a.get("extends").Pos, diag.UnknownName, ""), kind.Noun(), parent).
					WithHelp("all its fields would be inherited; put what the two share in a template, and extend that"))
			}
		}
	}
}
