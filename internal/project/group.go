package project

import (
	"fmt"
	"strings"

	"gasctl/model"
	"gasctl/table"
)

// Shipped returns the game that ships to a group, or with "", that of a project without groups.
// The whole of a project that has groups ships nowhere, so it is never returned.
func (p *Project) Shipped(group string) (*model.Game, error) {
	var names []string
	for _, each := range p.Shipments() {
		if len(each.Errors) > 0 {
			return nil, each.Errors
		}
		if each.Game.Group == group || group == "" && p.Folder == nil {
			return each.Game, nil
		}
		names = append(names, each.Game.Group)
	}
	switch {
	case p.Folder == nil:
		return nil, fmt.Errorf("this is not the bundle of the group %q; build that one with gasctl build --group", group)
	case names[0] == "":
		return nil, fmt.Errorf("the project has no groups, so it has none named %q", group)
	case group == "":
		return nil, fmt.Errorf("the project has groups, so --group must name one: %s", strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("the project has no group %q; its groups are %s", group, strings.Join(names, ", "))
}

// LeftOut returns the table `left_out`: the assets that are kept out of a group's bundle, or with
// "", out of each bundle, because nothing that uses them is in it.
func (p *Project) LeftOut(only string) *table.Table {
	t := table.New("left_out", table.NewColumn("asset", table.Text), table.NewColumn("group", table.Text),
		table.NewColumn("used_by", table.Text), table.NewColumn("place", table.Text))
	for _, shipment := range p.Shipments() {
		for _, each := range shipment.LeftOut {
			if only == "" || only == shipment.Game.Group {
				start, _ := each.At.Range()
				t.Append(table.TextOf(each.Asset.Path()), groupCell(shipment.Game), table.TextOf(each.UsedBy.Path()), table.TextOf(start.String()))
			}
		}
	}
	return t
}

func groupCell(game *model.Game) table.Value {
	if game.Group == "" {
		return table.Null
	}
	return table.TextOf(game.Group)
}
