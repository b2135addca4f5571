package gas

import (
	"fmt"

	"gasctl/model/formula"
)

// A clause is a part of a condition that is true or false, and reads nothing but the target.
type clause struct {
	term
	reads  facts
	number int // within the world
}

// ask works a clause out, or gives NaN. A failure is no error here: the condition may never come to it.
func (c *clause) ask(target *Unit) float64 {
	w := target.w
	if w.err != nil {
		return unset
	}
	w.lenient = true
	x := c.eval(&target.self)
	if w.lenient = false; w.missed.linker != nil || w.err != nil {
		x, w.missed, w.err = unset, fault{}, nil
	}
	return x
}

// clauses finds the largest clauses of a condition, and what it reads of the target outside them.
func (l *linker) clauses() (all []*clause, loose facts) {
	var visit func(i int32)
	visit = func(i int32) {
		if i == formula.None {
			return
		}
		n := &l.formula.Nodes[i]
		if text, reads, ok := l.aboutTarget(i); ok && reads != 0 && n.Type == formula.Boolean && n.Op != formula.OpKey {
			// Units of many kinds tend to ask the same, and then share the work.
			if l.w.clauses[text] == nil {
				put(&l.w.clauses, text, &clause{l.node(i), reads, len(l.w.clauses)})
			}
			all = append(all, l.w.clauses[text])
			return
		}
		if n.Side == formula.Target {
			loose |= factsOf(n)
		}
		visit(n.A)
		visit(n.B)
		visit(n.C)
	}
	visit(int32(len(l.formula.Nodes) - 1))
	return all, loose
}

// aboutTarget reports whether a node depends on nothing but the target. If so, text stands for it.
func (l *linker) aboutTarget(i int32) (text string, reads facts, ok bool) {
	if i == formula.None {
		return "", 0, true
	}
	n := &l.formula.Nodes[i]
	switch reads = factsOf(n); {
	case n.Op.ReadsUnit():
		ok = n.Side == formula.Target && reads&factClock == 0
	case n.Op >= formula.OpCurve:
		ok = n.Op != formula.OpSum && !n.Op.IsRoll()
	default:
		ok = n.Op == formula.OpNumber || n.Op == formula.OpText
	}
	text = fmt.Sprintf("(%d %d %v %q", n.Op, n.ID, n.Number, n.Text)
	for _, operand := range []int32{n.A, n.B, n.C} {
		part, more, partOK := l.aboutTarget(operand)
		text, reads, ok = text+" "+part, reads|more, ok && partOK
	}
	return text + ")", reads, ok
}
