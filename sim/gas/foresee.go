package gas

import (
	"math"

	"gasctl/model/formula"
)

// A drift says how a node moves if nothing but the clock does: at a rate a second, for some
// seconds at least. A Boolean has the rate 0, so its seconds are those for which its answer stands.
type drift func(*frame) (rate, seconds float64)

const forever = 4e9 // seconds; beyond any time

// sureUntil is a time up to which a condition's answer cannot change by the clock alone.
func (w *World) sureUntil(steady drift, f *frame) Time {
	// A branch that the condition did not take may have no answer.
	w.lenient = true
	_, seconds := steady(f)
	w.lenient = false
	if w.missed.linker != nil || math.IsNaN(seconds) {
		w.missed = fault{}
		return w.now
	}
	const margin = 1e-5 // for rounding errors
	return w.now + FromSeconds(max(seconds-margin-float64(1e-9*seconds), 0))
}

// foresee returns the drift of a whole formula, or nil.
func (l *linker) foresee() drift {
	if l.formula.Locals > 0 {
		return nil
	}
	return l.drift(int32(len(l.formula.Nodes) - 1))
}

func still(*frame) (rate, seconds float64) { return 0, forever }

func (l *linker) readsClock(i int32) bool {
	if i == formula.None {
		return false
	}
	n := &l.formula.Nodes[i]
	return factsOf(n)&factClock != 0 || l.readsClock(n.A) || l.readsClock(n.B) || l.readsClock(n.C)
}

func (l *linker) drift(i int32) drift {
	if !l.readsClock(i) {
		return still
	}
	n := &l.formula.Nodes[i]
	switch n.Op {
	case formula.OpInput:
		return func(*frame) (float64, float64) { return 1, forever }
	case formula.OpRemaining, formula.OpCooldown:
		left := l.leaf(n)
		return func(f *frame) (float64, float64) {
			if seconds := left(f); seconds > 0 && seconds != Seconds(MaxTime) {
				return -1, seconds
			}
			return 0, forever
		}
	case formula.OpIf:
		return l.driftOfChoice(n.A, l.drift(n.B), l.drift(n.C))
	case formula.OpAnd:
		return l.driftOfChoice(n.A, l.drift(n.B), still)
	case formula.OpOr:
		return l.driftOfChoice(n.A, still, l.drift(n.B))
	case formula.OpKey:
		return func(*frame) (float64, float64) { return 0, 0 }
	}
	op, da, db, dc := n.Op, l.drift(n.A), l.drift(n.B), l.drift(n.C)
	var a, b term
	if op >= formula.OpNot {
		a, b = l.node(n.A), l.node(n.B)
	}
	return func(f *frame) (float64, float64) {
		ra, sa := da(f)
		rb, sb := db(f)
		rc, sc := dc(f)
		if ra == 0 && rb == 0 && rc == 0 {
			return 0, min(sa, sb, sc)
		}
		rate, seconds := driftOfOperation(op, a.eval(f), ra, b.eval(f), rb)
		return rate, min(seconds, sa, sb, sc)
	}
}

func (l *linker) driftOfChoice(condition int32, yes, no drift) drift {
	test, steady := l.node(condition), l.drift(condition)
	return func(f *frame) (float64, float64) {
		branch := no
		if test.eval(f) != 0 {
			branch = yes
		}
		_, stands := steady(f)
		rate, seconds := branch(f)
		return rate, min(stands, seconds)
	}
}

// driftOfOperation follows an operation whose operands a and b move at the rates ra and rb.
func driftOfOperation(op formula.Op, a, ra, b, rb float64) (rate, seconds float64) {
	switch {
	case op == formula.OpAdd:
		return lasting(ra+rb, ra)
	case op == formula.OpSubtract:
		return lasting(ra-rb, ra)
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

// lasting distrusts two rates that cancel: what is left of them is rounding error, which does not stand still.
func lasting(rate, part float64) (float64, float64) {
	if math.Abs(rate) <= 1e-6*math.Abs(part) {
		return 0, 0
	}
	return rate, forever
}

// untilMeeting is how long it is until a, which gains on b at a rate, comes within float dust of it.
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
