package sheet

import (
	"math"

	"gasctl/diag"
	"gasctl/table"
)

// Fractions looks through a scaled column for the slip of writing 0.25 where the other cells are
// like 2500.
type Fractions struct {
	Scale float64

	wholes  int
	largest float64 // of those, as it is written
	found   []fraction
}

type fraction struct {
	written float64
	pos     diag.Pos
}

// Add takes a value that has been divided by the scale.
func (f *Fractions) Add(x float64, pos func() diag.Pos) {
	const dust = 1e-12
	switch written := x * f.Scale; {
	case x == 0:
	case math.Abs(written-math.Round(written)) <= dust*math.Abs(written):
		f.wholes, f.largest = f.wholes+1, max(f.largest, math.Abs(written))
	case len(f.found) < listed:
		f.found = append(f.found, fraction{written, pos()})
	}
}

// Slips gives a warning for each fraction that would be at home among the whole numbers if it were
// multiplied by the scale. A column of percentages has none, since half a percent is common.
func (f *Fractions) Slips() (slips []diag.Diagnostic) {
	const leeway, percent = 4, 100
	for _, each := range f.found {
		if f.Scale > percent && f.wholes >= len(f.found) && math.Abs(each.written)*f.Scale <= leeway*f.largest {
			shown := func(x float64) string { return table.FormatFloat(math.Round(x*1e12) / 1e12) }
			slips = append(slips, diag.New(each.pos, diag.Implausible, "%s is a fraction among whole numbers that are divided by %s, so it is read as %s",
				shown(each.written), table.FormatFloat(f.Scale), shown(each.written/f.Scale)).
				WithHelp("for %s, write %s", shown(each.written), shown(each.written*f.Scale)))
		}
	}
	return slips
}
