package gas

import (
	"math"
	"slices"

	"gasctl/model"
)

// unset is the value of a variable that was not given, or could not be worked out.
var unset = math.NaN()

func failed(x float64) bool { return math.IsNaN(x) }

// A variable is a linked model.Variable.
type variable struct {
	model.Variable
	expr    expr
	lenient bool  // whether a failure is an error only once it is read
	fault   fault // why it last failed
}

// linkVariables makes the scope of an asset. If it is guarded by a condition, a `let` may fail as
// long as the condition then stops it.
func (w *World) linkVariables(list []model.Variable, guarded bool) scope {
	in := scope{variables: make([]variable, len(list))}
	for i := range list {
		v := &in.variables[i]
		v.Variable = list[i]
		v.expr = w.link(v.Formula, scope{variables: in.variables, atCreate: v.When == model.OnCreate})
		v.lenient = v.When == model.OnApply || v.When == model.OnCreate || v.When == model.Let && guarded
	}
	return in
}

// bind works out the variables of an application. Parameters and drops that are not unset were given.
func (w *World) bind(variables []variable, f *frame, path string) {
	for i := range variables {
		v := &variables[i]
		switch {
		case v.lenient:
			f.vars[i] = w.try(v, f)
		case v.When == model.Let:
			f.vars[i] = v.expr.eval(f)
		case !failed(f.vars[i]):
		case v.expr.given():
			f.vars[i] = v.expr.eval(f)
		default:
			w.fail(MissingField, path, "the parameter %q has no default, and is not given", v.Name)
		}
	}
}

// rebind works out the variables of one kind again.
func (w *World) rebind(variables []variable, f *frame, when model.When) {
	for i := range variables {
		v := &variables[i]
		switch {
		case v.When != when:
		case when == model.Let:
			if x := v.expr.eval(f); w.err == nil {
				f.vars[i] = x
			}
		default:
			f.vars[i] = w.try(v, f)
		}
	}
}

func (w *World) try(v *variable, f *frame) float64 {
	w.lenient = true
	x := v.expr.eval(f)
	w.lenient = false
	if w.missed.linker != nil {
		v.fault, w.missed = w.missed, fault{}
		return unset
	}
	return x
}

// insist raises the failure of any `let`, once its effect is sure to land.
func (w *World) insist(variables []variable, f *frame) {
	for i := range variables {
		if v := &variables[i]; v.When == model.Let && failed(f.vars[i]) {
			w.raiseVariable(v, f)
		}
	}
}

func (l *linker) readFailed(node int32, f *frame) float64 {
	if id := int(l.formula.Nodes[node].ID); id < len(l.scope.variables) && l.scope.variables[id].fault.linker != nil {
		return l.w.raiseVariable(&l.scope.variables[id], f)
	}
	return l.fail(f, node, 0, 0)
}

func (w *World) raiseVariable(v *variable, f *frame) float64 {
	if v.When != model.Let {
		f = nil
	}
	return w.raise(v.fault, f)
}

// A let is a variable that cannot be unset, in the form that is quickest to bind.
type let struct {
	slot int
	run  func(*frame) float64 // nil if it is whether the band holds
	band band
	next *let
}

func chainLets(variables []variable) (first *let) {
	for i, v := range slices.Backward(variables) {
		first = &let{slot: i, run: v.expr.run, next: first}
		if b, isBand := v.expr.band(); isBand {
			first.run, first.band = nil, b
		} else if first.run == nil {
			first.run = v.expr.eval
		}
	}
	return first
}
