package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// checked passes on a finite result. Each operation checks its own, so that min, clamp or a
// comparison cannot hide a division by zero.
func (l *linker) checked(x float64, f *frame, node int32, a, b float64) float64 {
	if formula.Finite(x) {
		return x
	}
	return l.fail(f, node, a, b)
}

// An operation is all that the closure of one node needs. A closure loads and saves whatever it
// captures each time that it runs, so each captures only a pointer to this.
type operation struct {
	a, b, c term
	linker  *linker
	node    int32

	// Of an operand that is read in place.
	attribute model.AttributeID
	side      formula.Side
	test      band
	choices   [2]float64
}

//go:noinline // to keep the closures small
func (o *operation) fail(f *frame, x, y float64) float64 { return o.linker.fail(f, o.node, x, y) }

// arithmetic links an operation on its operands alone. The commonest have closures of their own,
// because a second indirect call would double their cost.
func (l *linker) arithmetic(i int32, n *formula.Node) func(*frame) float64 {
	o := &operation{linker: l, node: i}
	if n.Op == formula.OpMultiply && !l.w.plain {
		return o.product(n)
	}
	o.a, o.b, o.c = l.node(n.A), l.node(n.B), l.node(n.C)
	if run := o.common(n.Op); run != nil && !l.w.plain {
		return run
	}
	work := n.Op.Func()
	return func(f *frame) float64 {
		x, y := o.a.eval(f), o.b.eval(f)
		if z := work(x, y, o.c.eval(f)); formula.Finite(z) {
			return z
		}
		return o.fail(f, x, y)
	}
}

//go:noinline // Go inlines nothing into the closures of an inlined function
func (o *operation) common(op formula.Op) func(*frame) float64 {
	switch op {
	case formula.OpAdd:
		return func(f *frame) float64 {
			x, y := o.a.eval(f), o.b.eval(f)
			if z := x + y; formula.Finite(z) {
				return z
			}
			return o.fail(f, x, y)
		}
	case formula.OpSubtract:
		return func(f *frame) float64 {
			x, y := o.a.eval(f), o.b.eval(f)
			if z := x - y; formula.Finite(z) {
				return z
			}
			return o.fail(f, x, y)
		}
	case formula.OpDivide:
		return func(f *frame) float64 {
			x, y := o.a.eval(f), o.b.eval(f)
			if z := x / y; formula.Finite(z) {
				return z
			}
			return o.fail(f, x, y)
		}
	case formula.OpLess:
		return func(f *frame) float64 { return formula.Truth(o.a.eval(f) < o.b.eval(f)) }
	case formula.OpLessEqual:
		return func(f *frame) float64 { return formula.Truth(o.a.eval(f) <= o.b.eval(f)) }
	case formula.OpGreater:
		return func(f *frame) float64 { return formula.Truth(o.a.eval(f) > o.b.eval(f)) }
	case formula.OpGreaterEqual:
		return func(f *frame) float64 { return formula.Truth(o.a.eval(f) >= o.b.eval(f)) }
	}
	return nil
}

// product links a multiplication. It reads an attribute, or a choice between two constants, in place:
// the shapes of `60% * source.Power` and `hit * if(crit, 2, 1)`.
func (o *operation) product(n *formula.Node) func(*frame) float64 {
	l := o.linker
	switch {
	case o.takesAttribute(n.B):
		o.a = l.node(n.A)
		return func(f *frame) float64 {
			x, y := o.a.eval(f), f.unit(o.side).value(o.attribute)
			if z := float64(x * y); formula.Finite(z) {
				return z
			}
			return o.fail(f, x, y)
		}
	case o.takesChoice(n.B):
		return o.timesChoice(n.A)
	case o.takesAttribute(n.A):
		o.b = l.node(n.B)
		return func(f *frame) float64 {
			x, y := f.unit(o.side).value(o.attribute), o.b.eval(f)
			if z := float64(x * y); formula.Finite(z) {
				return z
			}
			return o.fail(f, x, y)
		}
	}
	o.a, o.b = l.node(n.A), l.node(n.B)
	return func(f *frame) float64 {
		x, y := o.a.eval(f), o.b.eval(f)
		if z := float64(x * y); formula.Finite(z) {
			return z
		}
		return o.fail(f, x, y)
	}
}

// timesChoice links a node times the choice. If that node is a multiple of an attribute, as in
// `1d8 * source.Attack * if(crit, 2, 1)`, one closure does both.
func (o *operation) timesChoice(i int32) func(*frame) float64 {
	l := o.linker
	if n := &l.formula.Nodes[i]; n.Op == formula.OpMultiply && o.takesAttribute(n.B) {
		o.a = l.node(n.A)
		return func(f *frame) float64 {
			a, b := o.a.eval(f), f.unit(o.side).value(o.attribute)
			x, y := float64(a*b), o.choices[o.test.index(f)&1]
			if z := float64(x * y); formula.Finite(z) {
				return z
			}
			if !formula.Finite(x) {
				x, y = a, b
			}
			return o.fail(f, x, y)
		}
	}
	o.a = l.node(i)
	return func(f *frame) float64 {
		x, y := o.a.eval(f), o.choices[o.test.index(f)&1]
		if z := float64(x * y); formula.Finite(z) {
			return z
		}
		return o.fail(f, x, y)
	}
}

func (o *operation) takesAttribute(i int32) bool {
	n := &o.linker.formula.Nodes[i]
	o.side, o.attribute = n.Side, model.AttributeID(n.ID)
	return n.Op == formula.OpAttribute && !o.linker.scope.atCreate
}

func (o *operation) takesChoice(i int32) (isBand bool) {
	nodes := o.linker.formula.Nodes
	if n := &nodes[i]; n.Op == formula.OpIf && nodes[n.B].Op == formula.OpNumber && nodes[n.C].Op == formula.OpNumber {
		o.choices = [2]float64{nodes[n.C].Number, nodes[n.B].Number}
		o.test, isBand = o.linker.band(n.A)
	}
	return isBand
}
