package gas

import (
	"math"
	"slices"

	"gasctl/model/formula"
)

// ComparedNumbers lists, rising, the whole numbers that the formulas in use so far compare something with for equality.
// In `1d100000 == 777`, the rare outcome is in the middle of the roll. The rest of the game does not count,
// so that an asset which takes no part in a run cannot change a result. The list is the world's own.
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
