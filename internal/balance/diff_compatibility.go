package balance

import (
	"slices"

	"gasctl/bundle"
	"gasctl/internal/codegen"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/table"
	"gasctl/validate"
)

// CompatibilityTable is the name of the table of the changes that a shipped game would refuse.
const CompatibilityTable = "compatibility"

func newCompatibility() *table.Table {
	return table.New(CompatibilityTable, table.NewColumn("path", table.Text), table.NewColumn("group", table.Text), table.NewColumn("change", table.Text))
}

// CheckCompatibility finds, for each group, the changes for which code that was generated from the
// earlier version would refuse today's bundle. An empty table means that a hot fix is safe, so
// what cannot be checked gets a row too.
func (c *Comparison) CheckCompatibility() {
	if c.hasErrors {
		c.compatibility.Append(table.Null, table.Null, table.TextOf("unknown, because the earlier version has errors"))
	}
	if c.before == nil {
		return
	}
	// Outlines lack only the assets that may decide the format. That matters if a bundle may go back to format 1, and so lose columns.
	earlier, shipments := c.before.Outlines(), c.after.Outlines()
	if slices.ContainsFunc(shipments, func(s validate.Shipment) bool { return !bundle.UsesAdditions(s.Game) }) && bundle.UsesAdditions(c.before.Game) {
		earlier, shipments = c.before.Shipments(), c.after.Shipments()
	}
	for _, old := range earlier {
		group := table.Null
		if old.Game.Group != "" {
			group = table.TextOf(old.Game.Group)
		}
		changes := []codegen.BreakingChange{{Path: "groups", Change: "this bundle is no longer built"}}
		for _, current := range shipments {
			switch {
			case current.Game.Group != old.Game.Group:
			case len(old.Errors)+len(current.Errors) > 0:
				changes = nil
				c.compatibility.Append(table.Null, group, table.TextOf("unknown, because this bundle has errors in one version"))
				c.notes = append(c.notes, locale.Msg("The bundle of the group {0} has errors in one version, so its compatibility is not known.", group))
			default:
				changes = codegen.BreakingChanges(old.Game, current.Game)
			}
		}
		c.refusals += len(changes)
		for _, change := range changes {
			c.compatibility.Append(table.TextOf(change.Path), group, table.TextOf(change.Change))
		}
	}
}

func (c *Comparison) withoutEmptyCompatibility(result *results.Result) *results.Result {
	result.Tables = slices.DeleteFunc(result.Tables, func(t *results.Table) bool { return t.Name == CompatibilityTable && t.Len() == 0 })
	return result
}
