package inventory

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// An evaluator evaluates the formulas of one loot table or affix pool. They have no rolls and their inputs are
// fixed, so it caches the results: many entries have the same condition or count, and comparing two formulas is
// much cheaper than linking one.
type evaluator struct {
	d     *Dropper
	in    *gas.Inputs
	cache []cachedValue

	counters int // how many of the last variables stand for counters; eval is not for formulas that read those
}

func (e *evaluator) readsCounter(id model.FormulaID) bool {
	return e.counters > 0 && id != model.None && slices.ContainsFunc(e.d.game.Formulas[id].Nodes, func(n formula.Node) bool {
		return n.Op == formula.OpVariable && int(n.ID) >= len(e.in.Variables)-e.counters
	})
}

type cachedValue struct {
	nodes []formula.Node
	value float64
}

// eval returns the fallback for model.None.
func (e *evaluator) eval(id model.FormulaID, fallback float64) (float64, error) {
	const maxCached = 16
	if id == model.None {
		return fallback, nil
	}
	f := &e.d.game.Formulas[id]
	if x, constant := f.Constant(); constant {
		return x, nil
	}
	for _, cached := range e.cache {
		if slices.Equal(cached.nodes, f.Nodes) {
			return cached.value, nil
		}
	}
	x, err := e.d.link(id).Eval(e.in)
	if err == nil && len(e.cache) < maxCached {
		e.cache = append(e.cache, cachedValue{f.Nodes, x})
	}
	return x, err
}
