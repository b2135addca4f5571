// Package check finds the errors that show only when assets are put together or run: cycles among
// attributes, formulas that give no number for some unit, and rows that fail their table's checks.
//
// The checks also run on revisions, so each looks only at the assets that are due, and finds the
// position of a formula by its path.
package check

import (
	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/validate/internal/compile"
)

// Run reports the errors of a program. It spawns every unit at every level, and calls observe, which
// may be nil, with each. It returns the units that can be spawned at all their levels.
func Run(p *compile.Program, observe func(UnitAtLevel, *gas.Unit)) []model.UnitID {
	for _, check := range []func(*compile.Program){attributeCycles, tableRows, modifierCycles, missingTargets} {
		p.Taint()
		check(p)
	}
	p.Taint()
	return spawnAll(p, observe)
}
