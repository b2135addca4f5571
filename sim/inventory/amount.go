package inventory

import (
	"math"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A number is a formula with its inputs, or the value that it always has.
type number struct {
	fixed   float64
	formula *gas.Formula // nil if it is fixed
	in      *gas.Inputs
}

// number links a formula. The fallback is the value of model.None.
func (d *Dropper) number(id model.FormulaID, fallback float64, in *gas.Inputs) number {
	if id == model.None {
		return number{fixed: fallback}
	}
	if x, constant := d.game.Formulas[id].Constant(); constant {
		return number{fixed: x}
	}
	return number{formula: d.link(id), in: in}
}

func (n *number) get() (float64, error) {
	if n.formula == nil {
		return n.fixed, nil
	}
	return n.formula.Eval(n.in)
}

// An Amount is a whole number from 0, such as a count or a number of picks. It may be random.
type Amount struct {
	Path string // of its formula

	condition, value number // the amount is 0 if the condition is false
}

// Draw returns the amount, making its rolls if it has any.
func (a *Amount) Draw() (int64, error) {
	n, _, err := a.draw()
	return n, err
}

func (a *Amount) draw() (n int64, holds bool, err error) {
	if x, err := a.condition.get(); x == 0 {
		return 0, false, err
	}
	x, err := a.value.get()
	if x != math.Trunc(x) {
		x = formula.Snap(x)
	}
	switch {
	case err != nil:
		return 0, false, err
	case x < 0 || x != math.Trunc(x):
		return 0, false, gas.Errorf(gas.OutOfRange, a.Path, "it is %s, but must be a whole number, 0 or more; use floor, round or max", table.FormatFloat(x))
	case x > model.MaxLootCount:
		return 0, false, gas.Errorf(gas.Limit, a.Path, "it is %s, but the limit is %d", table.FormatFloat(x), int64(model.MaxLootCount))
	}
	return int64(x), true, nil
}

// number evaluates a formula now if it can. One that has rolls or reads a counter is left for later. So is one
// that fails, because that is an error only if it is reached.
func (e *evaluator) number(id model.FormulaID, fallback float64) number {
	if !hasRoll(e.d.game, id) && !e.readsCounter(id) {
		if x, err := e.eval(id, fallback); err == nil {
			return number{fixed: x}
		}
	}
	return e.d.number(id, fallback, e.in)
}

func (e *evaluator) amount(id model.FormulaID, fallback float64) Amount {
	a := Amount{condition: number{fixed: 1}, value: e.number(id, fallback)}
	if id != model.None {
		a.Path = e.d.game.Formulas[id].Path
	}
	return a
}
