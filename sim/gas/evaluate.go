package gas

import (
	"cmp"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// A Formula is a formula that is linked into a world. Link it once and evaluate it many times.
type Formula struct {
	expr
	w         *World
	variables int
	inputs    formula.Inputs // those that it reads
	executing *effect        // what is(...) asks about, if it does

	source, target, item bool // whether it reads them
}

// An Optional is an input that may be left out. Its zero value is not given.
type Optional[T any] struct {
	value T
	given bool
}

// Given makes an input: gas.Inputs{Amount: gas.Given(120.0)}.
func Given[T any](value T) Optional[T] { return Optional[T]{value, true} }

// Inputs are what a formula may read. It needs only those that it does read, and fails with
// MissingField if one of those is not given. The time is the world's.
type Inputs struct {
	Source, Target *Unit
	Rank, Stacks   float64 // 0 is 1

	Amount, Dealt, Absorbed, Overkill, X, Rate, ItemLevel, Level Optional[float64]

	Variables            []float64
	ItemTags, EffectTags Optional[[]model.TagID] // for has(item, ...) and is(...)

	// The row that a check is asked about.
	Table *table.Table
	Row   int
}

// Link prepares any formula whose ids are those of the world's game. For one that reads no unit,
// the game needs only the curves, tables and tags that it names.
func (w *World) Link(f *formula.Formula) *Formula {
	if f == nil || len(f.Nodes) == 0 {
		return &Formula{w: w}
	}
	linked := &Formula{expr: scope{w: w}.linkFormula(f), w: w}
	for i := range f.Nodes {
		switch n := &f.Nodes[i]; {
		case n.Op == formula.OpVariable:
			linked.variables = max(linked.variables, int(n.ID)+1)
		case n.Op == formula.OpInput && !isTime(n):
			linked.inputs |= formula.InputsOf(formula.Input(n.ID))
		case n.Op == formula.OpIs:
			linked.executing = newEndlessEffect(w, "", f.Path)
		case n.Op.ReadsUnit() && n.Side != formula.Target && n.Side != formula.Item:
			linked.source = true
		case n.Op.ReadsUnit() && n.Side == formula.Target:
			linked.target = true
		case n.Op.ReadsUnit():
			linked.item = true
		}
	}
	return linked
}

// Evaluate evaluates a named magnitude. The inputs have one variable for each of its params, in
// their order.
func (w *World) Evaluate(id model.MagnitudeID, in *Inputs) (float64, error) {
	if !exists(w, "magnitude", id, w.game.Magnitudes) {
		return 0, w.takeError()
	}
	switch m := &w.game.Magnitudes[id]; {
	case m.Formula == model.None:
		w.fail(MissingField, "magnitudes."+m.Name, "%s cannot be calculated on its own: it reads a name from the asset that uses it, or a param that is not a number", m.Text)
	case in != nil && len(in.Variables) < len(m.Params):
		w.fail(MissingField, "magnitudes."+m.Name, "%s is a parameter, and is not given", m.Params[len(in.Variables)])
	case in != nil && len(in.Variables) > len(m.Params):
		w.fail(OutOfRange, "magnitudes."+m.Name, "it has %d params, and %d are given", len(m.Params), len(in.Variables))
	default:
		if w.assets.magnitudes[id] == nil {
			put(&w.assets.magnitudes, id, w.Link(&w.game.Formulas[m.Formula]))
		}
		return w.assets.magnitudes[id].Eval(in)
	}
	return 0, w.takeError()
}

// Eval evaluates the formula, with the world's rolls. A Boolean is 0 or 1; for a text, see
// World.Text. It allocates nothing.
func (e *Formula) Eval(in *Inputs) (float64, error) {
	w := e.w
	if !e.accepts(in) {
		return 0, w.takeError()
	}
	f := w.eval.push(cmp.Or(in.Source, &w.nobody), cmp.Or(in.Target, &w.nobody), 1, len(in.Variables))
	copy(f.vars, in.Variables)
	if e.inputs != 0 {
		e.readInputs(in, f)
	}
	if f.effect, f.tagged = e.executing, 0; f.effect != nil {
		f.effect.Tags = in.EffectTags.value
	}
	w.eval.table, w.eval.row, w.eval.itemTags = in.Table, in.Row, in.ItemTags.value
	for i := range e.linker.locals {
		e.linker.locals[i] = unset
	}
	x := 0.0
	if w.err == nil {
		x = e.eval(f)
	}
	w.eval.pop()
	if w.err != nil {
		return 0, w.takeError()
	}
	return x, nil
}

// accepts checks that the inputs have the units, tags and variables that the formula reads.
func (e *Formula) accepts(in *Inputs) bool {
	w := e.w
	if !e.given() {
		w.fail(MissingField, "", "no formula is given")
		return false
	}
	switch path := e.linker.formula.Path; {
	case in == nil:
		w.fail(MissingField, path, "no inputs are given")
	case cmp.Or(in.Source, &w.nobody).w != w || cmp.Or(in.Target, &w.nobody).w != w:
		w.fail(Conflict, path, "the unit belongs to another world")
	case e.source && in.Source == nil:
		w.fail(MissingField, path, "the formula reads a source, and none is given")
	case e.target && in.Target == nil:
		w.fail(MissingField, path, "the formula reads a target, and none is given")
	case e.item && !in.ItemTags.given:
		w.fail(MissingField, path, "the formula reads ItemTags, and none are given")
	case e.executing != nil && !in.EffectTags.given:
		w.fail(MissingField, path, "the formula reads EffectTags, and none are given")
	case len(in.Variables) < e.variables:
		w.fail(MissingField, path, "the formula reads a parameter that is not given")
	}
	return w.err == nil
}

// readInputs puts the numbers that the formula reads into its frame.
func (e *Formula) readInputs(in *Inputs, f *frame) {
	for i, x := range [formula.InputCount]Optional[float64]{
		formula.InputRank: Given(cmp.Or(in.Rank, 1)), formula.InputStacks: Given(cmp.Or(in.Stacks, 1)),
		formula.InputAmount: in.Amount, formula.InputDealt: in.Dealt, formula.InputAbsorbed: in.Absorbed, formula.InputOverkill: in.Overkill,
		formula.InputX: in.X, formula.InputRate: in.Rate, formula.InputItemLevel: in.ItemLevel, formula.InputLevel: in.Level,
	} {
		switch input := formula.Input(i); {
		case !e.inputs.Has(input):
		case !x.given:
			e.w.fail(MissingField, e.linker.formula.Path, "the formula reads %s, and none is given", input)
		case !formula.Finite(x.value):
			e.w.fail(NotFinite, e.linker.formula.Path, "%s is not a finite number", input)
		default:
			f.in[i] = x.value
		}
	}
}

// Local is what a step's slot held after the last Eval, or NaN if the step was not reached.
func (e *Formula) Local(slot int32) float64 { return e.linker.locals[slot] }

// Terms is how many terms the sums of the last Eval had.
func (e *Formula) Terms() int { return e.linker.sumTerms }
