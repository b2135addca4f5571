package project

import (
	"fmt"
	"strings"

	"gasctl/model"
)

// Shipped returns the game that ships to a group, or with "", that of a project without groups.
// The whole of a project that has groups ships nowhere, so it is never returned.
func (p *Project) Shipped(group string) (*model.Game, error) {
	var names []string
	for _, each := range p.Groups {
		if each.Name == group {
			return each.Game, nil
		}
		names = append(names, each.Name)
	}
	switch {
	case len(names) > 0 && group == "":
		return nil, fmt.Errorf("the project has groups, so --group must name one: %s", strings.Join(names, ", "))
	case len(names) > 0:
		return nil, fmt.Errorf("the project has no group %q; its groups are %s", group, strings.Join(names, ", "))
	case group == "" || group == p.Game.Group:
		return p.Game, nil
	case p.Folder == nil:
		return nil, fmt.Errorf("the bundle is not that of the group %q; make that with gasctl build --group", group)
	}
	return nil, fmt.Errorf("the project has no groups, so it has none named %q", group)
}
