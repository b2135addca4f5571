package gas

import (
	"math"

	"gasctl/model"
)

// unset is the value of a variable that is not given, or has failed.
var unset = math.NaN()

// A variable is a linked model.Variable.
type variable struct {
	model.Variable
	expr      expr
	mayFail   bool    // whether a failure is an error only once the variable is read
	alwaysSet bool    // whether it has a value whenever it is read
	failure   failure // why it last failed
}

// variables are those of one asset.
type variables []variable

// newScope links the variables of an asset. If the asset has a guard, a `let` may fail as long as the guard then stops it.
func newScope(w *World, list []model.Variable, guarded bool) scope {
	all := make(variables, len(list))
	for i, v := range list {
		all[i] = variable{Variable: v, mayFail: v.When == model.OnApply || v.When == model.OnCreate || v.When == model.Let && guarded}
		all[i].alwaysSet = !all[i].mayFail && (v.When == model.Let || v.When == model.Param)
		all[i].expr = scope{w: w, variables: all, onCreate: v.When == model.OnCreate}.link(v.Formula)
	}
	return scope{w: w, variables: all}
}

// bind calculates the variables of an application. Parameters and drops that are already set stay.
// The path is that of their asset.
func (vs variables) bind(f *frame, path *string) {
	for i := range vs {
		if v := &vs[i]; v.alwaysSet && v.When == model.Let {
			f.vars[i] = v.expr.eval(f)
		} else if v.mayFail || math.IsNaN(f.vars[i]) {
			f.vars[i] = v.calculate(f, *path)
		}
	}
}

func (v *variable) calculate(f *frame, path string) float64 {
	w := f.source.w
	if v.mayFail {
		return w.eval.try(&v.expr, f, &v.failure)
	}
	if !v.expr.given() {
		w.fail(MissingField, path, "the parameter %q has no default, and is not given", v.Name)
	}
	return v.expr.eval(f)
}

// rebind calculates the variables of one kind again.
func (vs variables) rebind(f *frame, when model.When) {
	for i := range vs {
		switch v, w := &vs[i], f.source.w; {
		case v.When != when:
		case when != model.Let:
			f.vars[i] = w.eval.try(&v.expr, f, &v.failure)
		default:
			if x := v.expr.eval(f); w.err == nil {
				f.vars[i] = x
			}
		}
	}
}

// rollDrop calculates the variables that an item gets when it drops, and sets the others to 0.
func (vs variables) rollDrop(f *frame) {
	for i := range vs {
		if f.vars[i] = 0; vs[i].When == model.OnDrop {
			f.vars[i] = vs[i].expr.eval(f)
		}
	}
}

// raiseFailedLets makes the failure of a `let` an error, once its effect is sure to land.
func (vs variables) raiseFailedLets(f *frame) {
	for i := range vs {
		if vs[i].When == model.Let && math.IsNaN(f.vars[i]) {
			vs[i].raise(f)
		}
	}
}

// raise makes a variable's last failure an error. Only for a `let` does the frame still hold what it read.
func (v *variable) raise(f *frame) float64 {
	if v.When != model.Let {
		f = nil
	}
	if v.failure.linker == nil { // An error has stopped it from being calculated.
		return 0
	}
	return v.failure.raise(f)
}
