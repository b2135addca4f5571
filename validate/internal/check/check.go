// Package check finds the errors that show only when assets are put together or run: cycles among
// attributes, formulas that give no number for some unit, and rows that fail their table's checks.
//
// In a revision, the slow checks skip what has passed before: only the tables that were compiled have their
// rows tried, and UnitsToSpawn says which units are due. The others look at the whole game.
package check

import "gasctl/validate/internal/compile"

// Run reports the errors of a program, except those of spawning its units, for which there is UnitChecker.
func Run(p *compile.Program) {
	for _, check := range []func(*compile.Program){attributeCycles, tableRows, modifierCycles, missingTargets} {
		p.Taint()
		check(p)
	}
	p.Taint()
}
