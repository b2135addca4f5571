package inventory

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A wheel draws among choices by weight.
type wheel struct {
	ends  []float64 // the running total of the weights
	world *gas.World
	path  string       // that names its stream
	dice  *gas.Formula // linked when it is first spun
}

func (d *Dropper) newWheel(path string) wheel { return wheel{world: d.world, path: path} }

// randomAt is random(0, 1), as if it were written at a path.
func randomAt(path string) *formula.Formula {
	const none = formula.None
	return &formula.Formula{Path: path, Nodes: []formula.Node{
		{Op: formula.OpNumber, A: none, B: none, C: none},
		{Op: formula.OpNumber, A: none, B: none, C: none, Number: 1},
		{Op: formula.OpRandom, A: 0, B: 1, C: none, Stream: xxhash.Sum64String(path)},
	}}
}

func (w *wheel) total() float64 {
	if len(w.ends) == 0 {
		return 0
	}
	return w.ends[len(w.ends)-1]
}

// weigh works out a weight, and makes it the wheel's next choice if it is above 0.
func (e *evaluator) weigh(w *wheel, id model.FormulaID, fallback float64) (float64, error) {
	weight, err := e.eval(id, fallback)
	switch {
	case err != nil:
		return 0, err
	case weight < 0 && weight > -1e-12: // float dust, as in 0.3 - 3 * 0.1
		return 0, nil
	case weight < 0:
		return 0, gas.Errorf(gas.OutOfRange, e.d.game.Formulas[id].Path, "a weight must be at least 0, and this comes to %s", table.FormatFloat(weight))
	case !formula.Finite(w.total() + weight):
		return 0, gas.Errorf(gas.NotFinite, e.d.game.Formulas[id].Path, "the weights are too large to add up")
	case weight > 0:
		w.ends = append(w.ends, w.total()+weight)
	}
	return weight, nil
}

func allZero(path string) error {
	return gas.Errorf(gas.OutOfRange, path, "the weights here all come to 0, so there is nothing to draw")
}

var noInputs gas.Inputs

// spin returns the index of a choice.
func (w *wheel) spin() int {
	if len(w.ends) <= 1 {
		return 0
	}
	return w.spinAmong(w.ends)
}

// spinAmong takes other running totals, in which a choice may have no weight.
func (w *wheel) spinAmong(ends []float64) int {
	if w.dice == nil {
		w.dice = w.world.Link(randomAt(w.path))
	}
	share, _ := w.dice.Eval(&noInputs) // it reads nothing, so it cannot fail
	total := ends[len(ends)-1]
	mark := share * total
	i, _ := slices.BinarySearch(ends, mark)
	for ends[i] <= mark && ends[i] < total {
		i++
	}
	return i
}
