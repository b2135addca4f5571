package fight

import (
	"fmt"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
)

// dependencies are what could change the answer of a condition, or of an ability's costs.
type dependencies struct {
	facts.Reads
	clauses              []*clause   // in which it reads the target
	outsideClauses       facts.Set   // what it reads of the target elsewhere
	thresholds           []threshold // with which it compares the actor's pools
	ownOutsideThresholds facts.Set   // what it reads of the actor elsewhere
	trend                trend       // nil unless it reads the clock in a way that can be predicted
}

// onAnyTarget is for a step that has no target. Any fact outside a clause makes a new target wake the actor.
var onAnyTarget = dependencies{outsideClauses: facts.Level}

// A clause is a Boolean part of a condition that reads nothing but the target, such as
// `target.Health < 20% * target.MaxHealth`. Its answer is the same for everyone who asks.
type clause struct {
	eval  evaluator
	reads facts.Set
	index int // among the fight's clauses
}

// A threshold is the other side of a comparison with one of the actor's pools, such as
// `30% * source.MaxHealth`. It reads only the actor.
type threshold struct {
	pool   model.AttributeID
	amount evaluator
}

// An evaluator evaluates a part of a condition, and gives NaN if it fails.
type evaluator = func(source, target *gas.Unit, rank float64) float64

// clauseTable holds the clauses of a fight by their text, so that all who ask the same share one.
type clauseTable map[string]*clause

// analyze finds the dependencies of a condition.
func (known clauseTable) analyze(c condition) *dependencies {
	// Taking a condition apart links its parts again, which takes the square of its size.
	const maxNodes = 200
	on, root := &dependencies{Reads: facts.Of(c.Formula)}, int32(len(c.Nodes)-1)
	if on.Rolls || len(c.Nodes) > maxNodes {
		on.outsideClauses, on.ownOutsideThresholds = on.Target, on.Source
		return on
	}
	if known.findClauses(c, root, on); on.Any()&facts.Clock != 0 && c.Locals == 0 {
		on.trend = c.trend(root)
	}
	return on
}

// A condition is the formula of a rotation step.
type condition struct {
	*formula.Formula
	world  *gas.World
	driver *gas.Driver
}

// link links one node. Operands come before their node, so the nodes up to it are a formula.
func (c condition) link(i int32) evaluator {
	return c.driver.Link(&formula.Formula{Path: c.Path, Nodes: c.Nodes[:i+1]})
}

// findClauses adds the largest clauses within a node, and what it reads of the target outside them.
func (known clauseTable) findClauses(c condition, i int32, on *dependencies) {
	if i == formula.None {
		return
	}
	n := &c.Nodes[i]
	if text, reads, ok := c.readsOnly(formula.Target, i); ok && reads != 0 && n.Type == formula.Boolean && n.Op != formula.OpKey {
		if known[text] == nil {
			known[text] = &clause{c.link(i), reads, len(known)}
		}
		on.clauses = append(on.clauses, known[text])
		return
	}
	if n.Op >= formula.OpLess && n.Op <= formula.OpGreaterEqual && (c.findThreshold(n.A, n.B, on) || c.findThreshold(n.B, n.A, on)) {
		return
	}
	if n.Side == formula.Target {
		on.outsideClauses |= facts.OfNode(n)
	} else {
		on.ownOutsideThresholds |= facts.OfNode(n)
	}
	for _, operand := range [...]int32{n.A, n.B, n.C} {
		known.findClauses(c, operand, on)
	}
}

// findThreshold adds a comparison as a threshold, if it is one.
func (c condition) findThreshold(pool, amount int32, on *dependencies) bool {
	n := &c.Nodes[pool]
	if n.Op != formula.OpAttribute || n.Side != formula.Source || !c.driver.HasThresholds(model.AttributeID(n.ID)) {
		return false
	}
	_, reads, ok := c.readsOnly(formula.Source, amount)
	if ok {
		on.thresholds = append(on.thresholds, threshold{model.AttributeID(n.ID), c.link(amount)})
		on.ownOutsideThresholds |= reads
	}
	return ok
}

// readsOnly reports whether a node depends on nothing but one of the two units. If so, text identifies it.
func (c condition) readsOnly(side formula.Side, i int32) (text string, reads facts.Set, ok bool) {
	if i == formula.None {
		return "", 0, true
	}
	n := &c.Nodes[i]
	switch reads = facts.OfNode(n); {
	case n.Op.ReadsUnit():
		ok = n.Side == side && reads&facts.Clock == 0
	case n.Op >= formula.OpCurve:
		ok = n.Op != formula.OpSum && !n.Op.IsRoll()
	default:
		ok = n.Op == formula.OpNumber || n.Op == formula.OpText
	}
	text = fmt.Sprintf("(%d %d %v %q", n.Op, n.ID, n.Number, n.Text)
	for _, operand := range [...]int32{n.A, n.B, n.C} {
		part, more, partOK := c.readsOnly(side, operand)
		text, reads, ok = text+" "+part, reads|more, ok && partOK
	}
	return text + ")", reads, ok
}
