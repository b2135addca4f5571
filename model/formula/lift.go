package formula

import (
	"math"
	"slices"
)

// This file compiles rolls and captures, the two things that may be lifted out of a formula.

func (c *compiler) roll(e *Expr, op Op, result Type) *term {
	t := apply(op, result, c.numbers(e.args)...)
	if c.Rolls == Never {
		fault := e.fault(Malformed, "%s cannot contain a random roll", c.Place)
		if c.Units == OwnUnit {
			fault.Help = "to roll it once for each unit, add it in an instant effect, and list that in the profile's initial_effects"
		}
		return c.fail(e.span, fault)
	}
	if fault, bad := badRoll(e, t); bad && c.deadBranches == 0 {
		return c.fail(e.span, fault)
	}
	t.Stream = c.stream()
	if c.liftsRolls() {
		return c.lift(e, LiftedRoll, t)
	}
	return t
}

// badRoll checks the constant arguments of a roll. The others are checked in the run.
func badRoll(e *Expr, t *term) (Fault, bool) {
	known := func(i int) float64 {
		if operand := t.operands[i]; operand != nil && operand.Op == OpNumber {
			return Snap(operand.Number)
		}
		return math.NaN()
	}
	a, b, at := known(0), known(1), e.whole()
	fractional := a > math.Floor(a) || b > math.Floor(b)
	switch {
	case t.Op == OpRoll && a > MaxDice:
		return at.fault(Limit, "a roll can have at most %d dice", MaxDice), true
	case t.Op == OpRoll && (a < 0 || b < 1 || fractional):
		return at.fault(Malformed, "the number of dice must be a whole number, 0 or more, and the number of sides a whole number, 1 or more"), true
	case t.Op == OpRandInt && fractional:
		return at.fault(Malformed, "randint takes whole numbers").withHelp("for any number between two, write random(low, high)"), true
	case (t.Op == OpRandInt || t.Op == OpRandom) && a > b:
		return at.fault(Malformed, "the low end of this roll is above its high end"), true
	}
	return Fault{}, false
}

// liftsRolls reports whether a roll here becomes a variable. A roll inside a capture or a sum is
// lifted with it instead, except that an item's rolls always leave a capture: they are made when it drops.
func (c *compiler) liftsRolls() bool {
	return c.Rolls == Separated && c.sums == 0 && (c.lifting == 0 || c.Inputs.Has(InputItemLevel))
}

// sumOfRolls lifts a sum whole if its rolls must be lifted, because each of its terms has a roll of its own.
func (c *compiler) sumOfRolls(e *Expr, sum *term) *term {
	if !c.liftsRolls() || !sum.rolls() || c.failed {
		return sum
	}
	if part, _, _ := flatten(sum, c.Path); slices.ContainsFunc(part.Nodes, func(n Node) bool { return n.Op.ReadsUnit() }) {
		return c.fail(e.span, e.fault(Malformed, "this sum of rolls is calculated only once, so it cannot read a value that keeps changing").
			withHelp("move the value out of the sum, or put the sum in on_apply(...)"))
	}
	return c.lift(e, LiftedRoll, sum)
}

func (c *compiler) capture(e *Expr, why Lifted) *term {
	if c.Captures == Never {
		return c.fail(e.span, e.fault(Malformed, "%s is never applied or created, so it cannot capture a value", c.Place))
	}
	c.lifting++
	t := c.term(e.args[0])
	c.lifting--
	if c.Captures == InPlace || t.Op == OpNumber {
		return t
	}
	if t.Type == Text {
		return c.fail(e.span, e.fault(Malformed, "text cannot be captured").withHelp("capture the numbers that the text depends on instead"))
	}
	if c.sums > 0 && t.rolls() {
		return c.fail(e.span, e.fault(Malformed, "a captured roll would be the same in every term of the sum").withHelp("put the whole sum in the capture"))
	}
	return c.lift(e, why, t)
}

func (c *compiler) lift(e *Expr, why Lifted, t *term) *term {
	if c.failed {
		return unknown()
	}
	part, slots, ok := flatten(t, c.Path)
	if !ok {
		return c.fail(e.span, e.fault(Malformed, "a capture cannot read the counter of a sum that is outside it").withHelp("put the whole sum in the capture"))
	}
	countCopies(slots)
	// The steps that it reads are copied, and count again.
	if c.terms += len(part.Nodes) - t.size(); !c.countNode(&c.terms, e.span) {
		return unknown()
	}
	id, refusal := c.Variables.Lift(why, part)
	if refusal != "" {
		return c.fail(e.span, e.fault(Malformed, "%s", refusal))
	}
	return leaf(OpVariable, t.Type, Source, id)
}

// countCopies notes that one more formula evaluates these locals.
func countCopies(slots map[*local]int32) {
	for l := range slots {
		l.copies++
	}
}
