package gas

import "gasctl/model/formula"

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
