package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// An operation is a node with its linked operands. Each closure captures only a pointer to one,
// because a closure loads all that it captures each time that it runs.
type operation struct {
	a, b, c term
	linker  *linker
	node    int32

	attribute model.AttributeID // of an operand that is read in place
}

func (l *linker) operation(i int32, n *formula.Node) *operation {
	return &operation{l.node(n.A), l.node(n.B), l.node(n.C), l, i, 0}
}

// checked passes on a finite result of the operands x and y. Each operation checks its own, so that
// min, clamp or a comparison cannot hide a division by zero.
func (o *operation) checked(result float64, f *frame, x, y float64) float64 {
	if formula.Finite(result) {
		return result
	}
	return o.fail(notFinite, f, x, y)
}

//go:noinline // to keep the closures small
func (o *operation) fail(p problem, f *frame, x, y float64) float64 {
	return failure{o.linker, o.node, p, x, y}.raise(f)
}

// arithmetic links an operation on its operands alone. The commonest have closures of their own,
// because a second indirect call would double their cost.
//
//go:noinline // Go inlines nothing into the closures of an inlined function.
func (l *linker) arithmetic(i int32, n *formula.Node) func(*frame) float64 {
	if l.isComparison(n) {
		return l.choice(i).between(term{number: 1}, term{})
	}
	o := l.operation(i, n)
	switch op := n.Op; {
	case l.w.plain:
	case op == formula.OpAdd && o.readsAttribute(n.B, formula.Target): // as in `100 + target.Armor`
		return func(f *frame) float64 {
			x, y := o.a.eval(f), f.target.attributes.value(o.attribute)
			return o.checked(x+y, f, x, y)
		}
	case op == formula.OpAdd:
		return func(f *frame) float64 { x, y := o.a.eval(f), o.b.eval(f); return o.checked(x+y, f, x, y) }
	case op == formula.OpSubtract:
		return func(f *frame) float64 { x, y := o.a.eval(f), o.b.eval(f); return o.checked(x-y, f, x, y) }
	case op == formula.OpMultiply:
		return o.product(n)
	case op == formula.OpDivide:
		return func(f *frame) float64 { x, y := o.a.eval(f), o.b.eval(f); return o.checked(x/y, f, x, y) }
	}
	apply := n.Op.Func()
	return func(f *frame) float64 {
		x, y := o.a.eval(f), o.b.eval(f)
		return o.checked(apply(x, y, o.c.eval(f)), f, x, y)
	}
}

// product links a multiplication. Most are like `60% * source.Power`, so it reads that attribute itself.
//
//go:noinline // as for arithmetic
func (o *operation) product(n *formula.Node) func(*frame) float64 {
	switch {
	case o.readsAttribute(n.B, formula.Source):
		return func(f *frame) float64 {
			x, y := o.a.eval(f), f.source.attributes.value(o.attribute)
			return o.checked(float64(x*y), f, x, y)
		}
	case o.readsAttribute(n.A, formula.Source):
		return func(f *frame) float64 {
			x, y := f.source.attributes.value(o.attribute), o.b.eval(f)
			return o.checked(float64(x*y), f, x, y)
		}
	}
	return func(f *frame) float64 { x, y := o.a.eval(f), o.b.eval(f); return o.checked(float64(x*y), f, x, y) }
}

// readsAttribute reports whether an operand is an attribute that can be read in place. If so, it is o.attribute.
func (o *operation) readsAttribute(operand int32, side formula.Side) bool {
	l, n := o.linker, &o.linker.formula.Nodes[operand]
	o.attribute = model.AttributeID(n.ID)
	return n.Op == formula.OpAttribute && n.Side == side && !l.onCreate && !l.w.game.Attributes[n.ID].Shared
}
