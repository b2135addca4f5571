package sheet

import (
	"math"

	"gasctl/diag"
	"gasctl/table"
)

// IsUnscaled reports whether a cell seems to hold 0.25 where 2500 is wanted. x is its value after the scale. A
// scale of 100 is exempt, because half a percent is common.
func IsUnscaled(x, scale float64) bool {
	const percent, largest, epsilon = 100, 10, 1e-12
	written := math.Abs(x * scale)
	return scale > percent && written < largest && math.Abs(written-math.Round(written)) > epsilon*written
}

// Unscaled is the warning for such a value.
func Unscaled(pos diag.Pos, x, scale float64) diag.Diagnostic {
	shown := func(x float64) string { return table.FormatFloat(math.Round(x*1e12) / 1e12) }
	return diag.New(pos, diag.AlreadyScaled, "%s is in a column that is divided by %s, so it is read as %s", shown(x*scale), table.FormatFloat(scale), shown(x)).
		WithHelp("for %s, write %s", shown(x*scale), shown(x*scale*scale))
}
