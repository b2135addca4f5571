package markov

import (
	"math"
	"slices"
)

// Quotient returns the chain whose states are classes of the states of c, if that has the same behaviour: every
// state of a class must have the same probability of a step into each class. Otherwise it returns nil. The classes
// are numbered from 0, and state 0 is in class 0.
func (c Chain) Quotient(class []int32) Chain {
	const tolerance = 1e-15 // a few rounding errors
	quotient := make(Chain, slices.Max(class)+1)
	known := make([]bool, len(quotient))
	var row []Edge
	for state, edges := range c {
		row = row[:0]
		for _, e := range edges {
			row = append(row, Edge{class[e.To], e.P})
		}
		row = Merge(row)
		if own := class[state]; !known[own] {
			quotient[own], known[own] = slices.Clone(row), true
		} else if !slices.EqualFunc(row, quotient[own], func(a, b Edge) bool { return a.To == b.To && math.Abs(a.P-b.P) <= tolerance*a.P }) {
			return nil
		}
	}
	return quotient
}
