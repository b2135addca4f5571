package fight

import (
	"math"

	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
)

// A trend says how a node changes if nothing but the clock does: by rate each second, for at least
// some seconds. A Boolean has the rate 0, so its seconds are those for which its answer stays the
// same. The seconds are NaN if a part of the node fails, as a branch that is not taken may.
type trend func(source, target *gas.Unit, rank float64) (rate, seconds float64)

const forever = 4e9 // seconds; beyond any time

// nextChangeTime is the earliest time at which the clock alone could change a condition's answer.
func nextChangeTime(condition trend, source *gas.Unit, st *step, now gas.Time) gas.Time {
	const margin = 1e-5 // for rounding errors
	_, seconds := condition(source, st.target, float64(st.Rank()))
	if math.IsNaN(seconds) {
		return now
	}
	return now + gas.FromSeconds(max(seconds-margin-float64(1e-9*seconds), 0))
}

func fixedTrend(rate, seconds float64) trend {
	return func(_, _ *gas.Unit, _ float64) (float64, float64) { return rate, seconds }
}

var constant = fixedTrend(0, forever)

func (c condition) readsClock(i int32) bool {
	if i == formula.None {
		return false
	}
	n := &c.Nodes[i]
	return facts.OfNode(n)&facts.Clock != 0 || c.readsClock(n.A) || c.readsClock(n.B) || c.readsClock(n.C)
}

func (c condition) trend(i int32) trend {
	if !c.readsClock(i) {
		return constant
	}
	n := &c.Nodes[i]
	switch n.Op {
	case formula.OpInput:
		return fixedTrend(1, forever)
	case formula.OpRemaining, formula.OpCooldown:
		left := c.link(i)
		return func(source, target *gas.Unit, rank float64) (float64, float64) {
			if seconds := left(source, target, rank); seconds > 0 && seconds != gas.Seconds(gas.MaxTime) {
				return -1, seconds
			}
			return 0, forever
		}
	case formula.OpIf:
		return c.trendOfChoice(n.A, c.trend(n.B), c.trend(n.C))
	case formula.OpAnd:
		return c.trendOfChoice(n.A, c.trend(n.B), constant)
	case formula.OpOr:
		return c.trendOfChoice(n.A, constant, c.trend(n.B))
	case formula.OpKey:
		return fixedTrend(0, 0)
	}
	op, trendA, trendB, trendC := n.Op, c.trend(n.A), c.trend(n.B), c.trend(n.C)
	a, b := c.link(formula.None), c.link(formula.None)
	if op >= formula.OpNot {
		a, b = c.link(n.A), c.link(n.B)
	}
	return func(source, target *gas.Unit, rank float64) (float64, float64) {
		ra, sa := trendA(source, target, rank)
		rb, sb := trendB(source, target, rank)
		rc, sc := trendC(source, target, rank)
		if ra == 0 && rb == 0 && rc == 0 {
			return 0, min(sa, sb, sc)
		}
		x, y := a(source, target, rank), b(source, target, rank)
		if math.IsNaN(x + y) {
			return 0, math.NaN()
		}
		rate, seconds := trendOfOperation(op, x, ra, y, rb)
		return rate, min(seconds, sa, sb, sc)
	}
}

func (c condition) trendOfChoice(test int32, yes, no trend) trend {
	holds, ofTest := c.link(test), c.trend(test)
	return func(source, target *gas.Unit, rank float64) (float64, float64) {
		branch := no
		switch x := holds(source, target, rank); {
		case math.IsNaN(x):
			return 0, x
		case x != 0:
			branch = yes
		}
		_, unchanged := ofTest(source, target, rank)
		rate, seconds := branch(source, target, rank)
		return rate, min(unchanged, seconds)
	}
}

// trendOfOperation follows an operation whose operands a and b move at the rates ra and rb.
func trendOfOperation(op formula.Op, a, ra, b, rb float64) (rate, seconds float64) {
	switch {
	case op == formula.OpAdd:
		return sumOfRates(ra+rb, ra)
	case op == formula.OpSubtract:
		return sumOfRates(ra-rb, ra)
	case op == formula.OpNegate:
		return -ra, forever
	case op == formula.OpMultiply && (ra == 0 || rb == 0):
		return float64(ra*b) + float64(rb*a), forever
	case op == formula.OpDivide && rb == 0:
		return ra / b, forever
	case op >= formula.OpEqual && op <= formula.OpGreaterEqual:
		return 0, untilMeeting(a, b, ra-rb)
	case op == formula.OpMin && a < b, op == formula.OpMax && a > b:
		return ra, untilMeeting(a, b, ra-rb)
	case op == formula.OpMin, op == formula.OpMax:
		return rb, untilMeeting(a, b, ra-rb)
	case op == formula.OpMod && rb == 0 && b > 0:
		below := float64(math.Floor(a/b) * b)
		return ra, min(untilMeeting(a, below, ra), untilMeeting(a, below+b, ra))
	case op == formula.OpFloor, op == formula.OpCeil, op == formula.OpTrunc:
		return 0, min(untilMeeting(a, math.Floor(a), ra), untilMeeting(a, math.Floor(a)+1, ra))
	}
	return 0, 0
}

// sumOfRates predicts nothing for two rates that cancel, because the rounding error that is left does not stay constant.
func sumOfRates(rate, part float64) (float64, float64) {
	if math.Abs(rate) <= 1e-6*math.Abs(part) {
		return 0, 0
	}
	return rate, forever
}

// untilMeeting is how long it is until a, which gains on b at a rate, comes within rounding error of it.
func untilMeeting(a, b, rate float64) float64 {
	gap := math.Abs(b-a) - float64(1e-9*max(1, math.Abs(a), math.Abs(b)))
	switch {
	case gap <= 0:
		return 0
	case rate == 0 || (rate > 0) != (b > a):
		return forever
	}
	return gap / math.Abs(rate)
}
