package inventory

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// An evaluator works out the formulas of one loot table or affix pool, which have no rolls, on inputs
// that do not change. Entry after entry has the same condition or count, and comparing is far cheaper than linking.
type evaluator struct {
	d     *Dropper
	in    *gas.Inputs
	known []knownValue
}

type knownValue struct {
	nodes []formula.Node
	value float64
}

// eval gives the fallback for a formula that is absent.
func (e *evaluator) eval(id model.FormulaID, fallback float64) (float64, error) {
	const mostKnown = 16
	if id == model.None {
		return fallback, nil
	}
	f := &e.d.game.Formulas[id]
	if x, constant := f.Constant(); constant {
		return x, nil
	}
	for _, k := range e.known {
		if slices.Equal(k.nodes, f.Nodes) {
			return k.value, nil
		}
	}
	x, err := e.d.link(id).Eval(e.in)
	if err == nil && len(e.known) < mostKnown {
		e.known = append(e.known, knownValue{f.Nodes, x})
	}
	return x, err
}
