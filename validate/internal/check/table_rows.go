package check

import (
	"errors"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
)

// tableRows runs the tables' own checks on each of their rows.
func tableRows(p *compile.Program) {
	// A check skips the cells that have errors, so it can read a table unless rows may be missing.
	unreadable := func(used *index.Definition) bool {
		if used.Kind == schema.Tables {
			return p.Game.Tables[used.ID] == nil || p.Project.Tables[used.Name].Incomplete
		}
		return used.Tainted
	}
	for _, check := range p.Checks {
		if slices.ContainsFunc(check.Uses, unreadable) {
			check.Table.Recheck = true
		} else {
			p.Track(check.Table, func() { runCheck(p, p.Game.Tables[check.Table.ID], check.Node, check.Formula) })
		}
	}
}

func runCheck(p *compile.Program, t *table.Table, check *value.Node, f *formula.Formula) {
	source, linked := p.Project.Tables[t.Name], gas.NewWorld(p.Game).Link(f)
	faults := sheet.Reporter{Report: p.Report}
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
				return diag.New(pos, diag.Check, "the check %s cannot be calculated for %s: %s", text, source.RowName(row), stop.Detail())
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
	record := t.Record(row)
	for _, node := range f.Nodes {
		if node.Op != formula.OpColumn {
			continue
		}
		i := slices.Index(record.Names, node.Path()[0])
		if i < 0 || record.Items[i].Kind == table.NullKind {
			continue
		}
		if cell := record.Names[i] + " is " + record.Items[i].String() + "; "; !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, "")
}
