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

	attribute model.AttributeID // of a product that reads one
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
	nodes := o.linker.formula.Nodes
	isOfSource := func(n *formula.Node) bool {
		o.attribute = model.AttributeID(n.ID)
		return n.Op == formula.OpAttribute && n.Side == formula.Source && !o.linker.onCreate
	}
	switch {
	case isOfSource(&nodes[n.B]):
		return func(f *frame) float64 {
			x, y := o.a.eval(f), f.source.attributes.value(o.attribute)
			return o.checked(float64(x*y), f, x, y)
		}
	case isOfSource(&nodes[n.A]):
		return func(f *frame) float64 {
			x, y := f.source.attributes.value(o.attribute), o.b.eval(f)
			return o.checked(float64(x*y), f, x, y)
		}
	}
	return func(f *frame) float64 { x, y := o.a.eval(f), o.b.eval(f); return o.checked(float64(x*y), f, x, y) }
}

// A choice is one of two terms, by whether `sign * a < sign * b`. That form serves for <, <=, > and
// >=, and for `if`, `and` and `or` together with the comparison that they test.
type choice struct {
	a, b     term
	sign     float64
	inverted bool    // whether the condition is that this does not hold
	branches [2]term // for false and for true
}

func (l *linker) isComparison(n *formula.Node) bool {
	return n.Op >= formula.OpLess && n.Op <= formula.OpGreaterEqual && !l.w.plain && (!l.folds(n.A) || !l.folds(n.B))
}

// choice links a condition.
func (l *linker) choice(condition int32) *choice {
	n := &l.formula.Nodes[condition]
	if !l.isComparison(n) {
		return &choice{a: l.node(condition), sign: -1}
	}
	c := &choice{a: l.node(n.A), b: l.node(n.B), sign: 1, inverted: n.Op == formula.OpLessEqual || n.Op == formula.OpGreaterEqual}
	if n.Op == formula.OpGreater || n.Op == formula.OpLessEqual {
		c.sign = -1
	}
	return c
}

//go:noinline // as for arithmetic
func (c *choice) between(yes, no term) func(*frame) float64 {
	if c.branches = [2]term{no, yes}; c.inverted {
		c.branches = [2]term{yes, no}
	}
	// A choice between constants compiles to no jump, which the processor would often guess wrongly after a roll.
	switch picksConstant, testsVariable := yes.isConstant() && no.isConstant(), c.a.isVariable && c.b.isConstant(); {
	case picksConstant && testsVariable:
		return func(f *frame) float64 { return c.branches[c.index(f.vars[c.a.variable], c.b.number)].number }
	case picksConstant:
		return func(f *frame) float64 { return c.branches[c.index(c.a.eval(f), c.b.eval(f))].number }
	case testsVariable:
		return func(f *frame) float64 {
			if c.holds(f.vars[c.a.variable], c.b.number) {
				return c.branches[1].eval(f)
			}
			return c.branches[0].eval(f)
		}
	}
	return func(f *frame) float64 {
		if c.holds(c.a.eval(f), c.b.eval(f)) {
			return c.branches[1].eval(f)
		}
		return c.branches[0].eval(f)
	}
}

func (c *choice) holds(a, b float64) bool { return a*c.sign < b*c.sign }

func (c *choice) index(a, b float64) (branch int) {
	if c.holds(a, b) {
		branch = 1
	}
	return branch
}
