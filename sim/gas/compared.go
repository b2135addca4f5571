package gas

import (
	"math"
	"slices"

	"gasctl/model/formula"
)

// ComparedNumbers lists the whole numbers that stand beside == or != in the formulas that have been used so far, in rising order.
// A search for rare outcomes needs them: in `1d100000 == 777`, that outcome is at neither end of the roll.
// Unused formulas do not count, so that an asset which takes no part in a run cannot change a result. The list is the world's own.
func (w *World) ComparedNumbers() []float64 { return w.compared }

func (w *World) noteComparisons(f *formula.Formula) {
	for i := range f.Nodes {
		if n := &f.Nodes[i]; n.Op == formula.OpEqual || n.Op == formula.OpNotEqual {
			for _, operand := range []*formula.Node{&f.Nodes[n.A], &f.Nodes[n.B]} {
				at, known := slices.BinarySearch(w.compared, operand.Number)
				if !known && operand.Op == formula.OpNumber && operand.Number == math.Trunc(operand.Number) {
					w.compared = slices.Insert(w.compared, at, operand.Number)
				}
			}
		}
	}
}
