package inventory

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A weightedChoice draws an index at random, in proportion to its weight.
type weightedChoice struct {
	cumulative []float64 // the running total of the weights
	world      *gas.World
	path       string       // names its random stream
	uniform    *gas.Formula // linked when it is first needed
}

func (d *Dropper) newChoice(path string) weightedChoice {
	return weightedChoice{world: d.world, path: path}
}

// randomAt returns the formula random(0, 1), with the random stream of a path.
func randomAt(path string) *formula.Formula {
	const none = formula.None
	return &formula.Formula{Path: path, Nodes: []formula.Node{
		{Op: formula.OpNumber, A: none, B: none, C: none},
		{Op: formula.OpNumber, A: none, B: none, C: none, Number: 1},
		{Op: formula.OpRandom, A: 0, B: 1, C: none, Stream: xxhash.Sum64String(path)},
	}}
}

func (c *weightedChoice) total() float64 {
	if len(c.cumulative) == 0 {
		return 0
	}
	return c.cumulative[len(c.cumulative)-1]
}

// addWeight evaluates a weight and returns it. If it is above 0, it becomes the next option of the choice.
func (e *evaluator) addWeight(choice *weightedChoice, id model.FormulaID, fallback float64) (float64, error) {
	x, err := e.eval(id, fallback)
	if err != nil {
		return 0, err
	}
	weight, err := (&number{fixed: x}).weight(e.d.game, id, choice.total())
	if weight > 0 {
		choice.cumulative = append(choice.cumulative, choice.total()+weight)
	}
	return weight, err
}

// weight returns the number as a weight. id is its formula, and before is the sum of the earlier weights of its draw.
func (n *number) weight(game *model.Game, id model.FormulaID, before float64) (float64, error) {
	weight, err := n.get()
	switch {
	case err != nil:
		return 0, err
	case weight < 0 && weight > -formula.Epsilon: // a rounding error, as in 0.3 - 3 * 0.1
		return 0, nil
	case weight < 0:
		return 0, gas.Errorf(gas.OutOfRange, game.Formulas[id].Path, "a weight must be at least 0, but this one is %s", table.FormatFloat(weight))
	case !formula.Finite(before + weight):
		return 0, gas.Errorf(gas.NotFinite, game.Formulas[id].Path, "the weights are too large to add up")
	}
	return weight, nil
}

func zeroWeightsError(path string) error {
	return gas.Errorf(gas.OutOfRange, path, "the weights here are all 0, so nothing can be drawn")
}

var noInputs gas.Inputs

// draw returns the index of an option.
func (c *weightedChoice) draw() int {
	if len(c.cumulative) <= 1 {
		return 0
	}
	return c.drawFrom(c.cumulative)
}

// drawFrom draws with the choice's random stream, but from other cumulative weights. An option there may have a
// weight of 0.
func (c *weightedChoice) drawFrom(cumulative []float64) int {
	if c.uniform == nil {
		c.uniform = c.world.Link(randomAt(c.path))
	}
	fraction, _ := c.uniform.Eval(&noInputs) // it reads nothing, so it cannot fail
	total := cumulative[len(cumulative)-1]
	point := fraction * total
	i, _ := slices.BinarySearch(cumulative, point)
	for cumulative[i] <= point && cumulative[i] < total {
		i++
	}
	return i
}
