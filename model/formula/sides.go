package formula

import (
	"slices"
	"strings"
)

// This file compiles position and count. They are not among the builtins, so a project's own
// curve, magnitude or table may have their names.

// The units that OpCountUnits counts, as its ID.
const (
	CountEnemies = iota
	CountAllies
)

var (
	countedWords  = []string{CountEnemies: "enemies", CountAllies: "allies"}
	sideFunctions = []string{"count", "position"}
)

func (c *compiler) sideFunction(e *Expr) *term {
	switch {
	case c.Units != TwoUnits:
		return c.outOfScope(e, e.name+"(...)")
	case strings.EqualFold(e.name, "count"):
		return c.count(e)
	case len(e.args) != 1:
		return c.fail(e.span, wrongCount(e, []string{"target"}))
	}
	side, ok := c.side(e.args[0])
	if !ok {
		return unknown()
	}
	return leaf(OpPosition, Number, side, 0)
}

func (c *compiler) count(e *Expr) *term {
	if len(e.args) < 1 || len(e.args) > 2 || e.args[0].kind != exprName || !slices.Contains(countedWords, e.args[0].name) {
		return c.fail(e.span, e.fault(Malformed, "count takes enemies or allies, and optionally a condition").
			withHelp("write count(enemies) or count(allies, has(target, Tag))"))
	}
	t := leaf(OpCountUnits, Number, Source, int32(slices.Index(countedWords, e.args[0].name)))
	if len(e.args) == 2 {
		outer, inner := c.Scope, *c.Scope
		inner.Place, inner.Rolls, inner.Captures = "the condition of count", Never, Never
		c.Scope = &inner
		t.operands[0] = aboutCandidate(c.branch(e.args[1], Boolean))
		c.Scope = outer
	}
	return t
}

// aboutCandidate copies a tree, and has the copy read the unit that is counted in place of the target.
func aboutCandidate(t *term) *term {
	if t == nil {
		return nil
	}
	copied := *t
	if t.Side == Target {
		copied.Side = Candidate
	}
	for i, operand := range t.operands {
		copied.operands[i] = aboutCandidate(operand)
	}
	return &copied
}
