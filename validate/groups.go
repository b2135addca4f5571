package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/value"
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

func (c *compiler) forGroup(name string) *compiler {
	part := newCompiler(c.project, c.failed, c.report)
	part.group, part.game.Group, part.whole = name, name, c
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
