package compile

import (
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/formula"
	"gasctl/validate/internal/index"
)

// A TableCheck is one of a table's `checks`.
type TableCheck struct {
	Table   *index.Definition
	Node    *value.Node
	Formula *formula.Formula
	Uses    []*index.Definition
}

// compileChecks returns the checks that have no errors. An error in a check does not break the table.
func compileChecks(a *asset) (checks []TableCheck) {
	for i, n := range a.Get("checks").Elements() {
		own := a.scratch()
		s := own.scope("a table's check")
		if s.Row = a.c.Game.Tables[a.ID]; s.Row == nil {
			return nil
		}
		a.c.Track(a.Definition, func() {
			if f := s.compile(n, own.expr(n), elementPath(loader.Below(a.Path(), "checks"), i), formula.Boolean); f != nil {
				checks = append(checks, TableCheck{a.Definition, n, f, a.c.UsedBy(own.Definition, index.Any)})
			}
		})
		a.Recheck, a.Unresolved = a.Recheck || own.Broken, append(a.Unresolved, own.Unresolved...)
		for _, r := range own.References {
			r.Role, r.Copies = index.Check, true // the check must run again if any of them changes
			a.refer(r)
		}
	}
	return checks
}
