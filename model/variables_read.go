package model

import (
	"slices"

	"gasctl/model/formula"
)

// VariablesRead lists the variables that a formula reads, directly or through other variables, in ascending order.
func (g *Game) VariablesRead(id FormulaID, variables []Variable) (indexes []int) {
	read := make([]bool, len(variables))
	markReads := func(id FormulaID) {
		for _, n := range g.Formulas[id].Nodes {
			if n.Op == formula.OpVariable {
				read[n.ID] = true
			}
		}
	}
	markReads(id)
	for i, v := range slices.Backward(variables) { // a variable reads only earlier ones
		if read[i] {
			indexes = append(indexes, i)
			markReads(v.Formula)
		}
	}
	slices.Reverse(indexes)
	return indexes
}
