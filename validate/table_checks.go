package validate

import (
	"errors"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
)

// checkTableRows runs the tables' own checks.
func (c *compiler) checkTableRows() {
	for _, a := range c.due(schema.Tables) {
		t := c.game.Tables[a.id]
		if t == nil {
			continue
		}
		for i, check := range a.get("checks").Elements() {
			user := a.standIn() // so that what the check uses is known apart from the table
			s := user.scope("a table's check")
			s.Row = t
			f := s.compile(check, user.expr(check), nth(loader.Below(a.Path(), "checks"), i), formula.Boolean)
			if f != nil && !slices.ContainsFunc(user.uses, c.cannotBeRead) {
				c.runCheck(t, check, f)
			}
		}
	}
}

// cannotBeRead reports whether a check that uses an asset could fail only because of its faults. A
// table's faulty cells do no harm, since a check passes over them.
func (c *compiler) cannotBeRead(used *asset) bool {
	if used.Kind == schema.Tables {
		return c.game.Tables[used.id] == nil || c.project.Tables[used.Name].Incomplete
	}
	return used.tainted
}

func (c *compiler) runCheck(t *table.Table, check *value.Node, f *formula.Formula) {
	source, linked := c.project.Tables[t.Name], gas.NewWorld(c.game).Link(f)
	faults := sheet.Tally{Report: c.report}
	defer faults.Close()
	text := strings.Join(strings.Fields(check.Text), " ")
	inputs := &gas.Inputs{Table: t}
	for row := range t.Len() {
		inputs.Row = row
		holds, err := linked.Eval(inputs)
		stop, stopped := errors.AsType[*gas.Error](err)
		if stopped && stop.Blank || !stopped && holds != 0 {
			continue
		}
		pos := source.RowPos(row)
		faults.AddDiagnostic(pos, diag.Check, func() diag.Diagnostic {
			if stopped {
				return diag.New(pos, diag.Check, "the check %s cannot be worked out for %s: %s", text, source.RowName(row), stop.Detail())
			}
			return diag.New(pos, diag.Check, "%s fails the check %s", source.RowName(row), text).
				WithHelp("%sthe check is at %s", cellsRead(f, t, row), check.Pos)
		})
		if stopped && stop.Code == string(diag.Limit) { // every further row would take as long
			return
		}
	}
}

// cellsRead lists what a check has seen of a row: "gold is 501; level is 5; ".
func cellsRead(f *formula.Formula, t *table.Table, row int) string {
	var cells []string
	for _, node := range f.Nodes {
		if node.Op != formula.OpColumn || t.Columns[node.ID].IsNull(row) {
			continue
		}
		if cell := t.Columns[node.ID].Name + " is " + t.Columns[node.ID].Value(row).String() + "; "; !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, "")
}
