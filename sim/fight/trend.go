package fight

import (
	"math"

	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
)

// A trend gives a node's value, and says how that changes if nothing but the clock does: by rate each
// second, for at least some seconds. A Boolean has the rate 0, so its seconds are those for which its
// answer stays the same. The value is NaN if the node fails.
type trend func(source *gas.Unit, st *step) (value, rate, seconds float64)

const forever = 4e9 // seconds; beyond any time

// nextChangeTime is the earliest time at which the clock alone could change a condition's answer.
func nextChangeTime(condition trend, source *gas.Unit, st *step, now gas.Time) gas.Time {
	const margin = 1e-5 // for rounding errors
	value, _, seconds := condition(source, st)
	if math.IsNaN(value + seconds) {
		return now
	}
	return now + gas.FromSeconds(max(seconds-margin-float64(1e-9*seconds), 0))
}

func constant(value float64) trend {
	return func(*gas.Unit, *step) (float64, float64, float64) { return value, 0, forever }
}

// knownRate is the trend of a node whose rate is known.
func (c condition) knownRate(i int32, rate, seconds float64) trend {
	eval := c.link(i)
	return func(source *gas.Unit, st *step) (float64, float64, float64) {
		return eval(source, st.Target(), float64(st.Rank())), rate, seconds
	}
}

func (c condition) readsClock(i int32) bool {
	if i == formula.None {
		return false
	}
	n := &c.Nodes[i]
	return facts.OfNode(n)&facts.Clock != 0 || c.readsClock(n.A) || c.readsClock(n.B) || c.readsClock(n.C)
}

func (c condition) trend(i int32) trend {
	if i == formula.None {
		return constant(0)
	}
	switch n := &c.Nodes[i]; {
	case n.Op == formula.OpNumber:
		return constant(n.Number)
	case !c.readsClock(i):
		return c.knownRate(i, 0, forever)
	case n.Op == formula.OpInput:
		return func(*gas.Unit, *step) (float64, float64, float64) { return gas.Seconds(c.world.Now()), 1, forever }
	case n.Op == formula.OpRemaining || n.Op == formula.OpCooldown:
		eval := c.link(i)
		return func(source *gas.Unit, st *step) (float64, float64, float64) {
			left := eval(source, st.Target(), 1)
			if left > 0 && left != gas.Seconds(gas.MaxTime) {
				return left, -1, left
			}
			return left, 0, forever
		}
	case n.Op == formula.OpIf || n.Op == formula.OpAnd: // `a and b` is if(a, b, 0).
		return trendOfChoice(c.trend(n.A), c.trend(n.B), c.trend(n.C))
	case n.Op == formula.OpOr:
		return trendOfChoice(c.trend(n.A), constant(1), c.trend(n.B))
	case n.Op < formula.OpNot || n.Op.ReadsUnit() || n.C != formula.None: // Curves, tables, clamp and lerp are not predicted.
		return c.knownRate(i, 0, 0)
	default:
		return trendOfArithmetic(n.Op, c.trend(n.A), c.trend(n.B))
	}
}

func trendOfChoice(test, yes, no trend) trend {
	return func(source *gas.Unit, st *step) (float64, float64, float64) {
		holds, _, unchanged := test(source, st)
		branch := yes
		if math.IsNaN(holds) {
			return holds, 0, 0
		} else if holds == 0 {
			branch = no
		}
		value, rate, seconds := branch(source, st)
		return value, rate, min(unchanged, seconds)
	}
}

func trendOfArithmetic(op formula.Op, a, b trend) trend {
	apply := op.Func()
	return func(source *gas.Unit, st *step) (value, rate, seconds float64) {
		x, rateX, secondsX := a(source, st)
		y, rateY, secondsY := b(source, st)
		if value, seconds = apply(x, y, 0), forever; !formula.Finite(x + y + value) {
			return math.NaN(), 0, 0
		}
		if rateX != 0 || rateY != 0 {
			rate, seconds = trendOfOperation(op, x, rateX, y, rateY)
		}
		return value, rate, min(seconds, secondsX, secondsY)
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
