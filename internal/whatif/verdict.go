package whatif

import (
	"math"

	"gasctl/internal/whatif/measure"
	"gasctl/sim"
)

// A Verdict says whether a figure meets its bounds.
type Verdict string

// The verdicts.
const (
	Pass    Verdict = "pass"
	Fail    Verdict = "fail"
	Unclear Verdict = "unclear"
)

const (
	// risk is the chance of a wrong verdict on one figure. It is shared out evenly over the looks.
	risk     = 0.001
	maxLooks = 35

	// trustedRuns without an exception are taken to show that there is none.
	trustedRuns = 10_000

	// slight is the doubt, as a share of a mean that has never varied, with which it still meets a bound that it sits on.
	slight = 0.005

	dust = 1e-12
)

// nextLook is the look after so many runs. Looks lie about half as far again apart, each at the
// end of a block, so there are few of them and little is played past the one that would have done.
func nextLook(runs int64) int64 {
	if runs < 600 {
		return runs/200*200 + 200
	}
	for scale := int64(100); ; scale *= 10 {
		for _, step := range []int64{10, 14, 20, 30, 50, 70} {
			if step*scale > runs {
				return step * scale
			}
		}
	}
}

// evidence is the negative logarithm of the risk that is taken at each end of one interval, when
// a verdict rests on so many of them.
func evidence(intervals float64) float64 { return math.Log(2 * intervals * maxLooks / risk) }

// A span is a figure's value, and the interval that holds the truth.
type span struct {
	value, low, high float64
	margin           float64 // at 95%, to be shown
	doubt            float64 // how far outcomes that have not shown, but are known to be possible, could move it
	runs             int64   // 0 if it is exact
	steady           bool    // it is exact, or has been the same in trustedRuns runs
	lost             bool    // it has no value, and more runs are not expected to give it one
}

// A look is how far sampling has come.
type look struct {
	runs     int64
	thorough bool // they are trustedRuns or more, and rare outcomes have been scouted for
	evidence float64
}

func (l look) span(f measure.Figure) span {
	s := span{value: f.Value, low: math.Inf(-1), high: math.Inf(1), margin: f.Margin(sim.Confidence), runs: l.runs}
	n := float64(f.Runs)
	confidence := math.Erf(math.Sqrt(l.evidence)) // that of the deviations at which Chernoff's bound has the risk
	switch {
	case f.Kind == sim.Exact:
		return span{value: f.Value, low: f.Value, high: f.Value, steady: true, lost: math.IsNaN(f.Value)}
	case math.IsNaN(f.Value):
		s.lost = l.thorough
	case f.Kind == sim.Rate:
		s.low, s.high = rateEnd(f.Value, 0, l.evidence/n), rateEnd(f.Value, 1, l.evidence/n)
		s.steady = f.Runs >= trustedRuns && (f.Value == 0 || f.Value == 1)
	case f.Kind == sim.Quantile:
		if f.Runs >= 400 { // with fewer, the ranks that bound a tenth lie outside the sample
			s.low, s.high = f.Interval(confidence)
		}
	case f.Kind == sim.Extreme:
		if l.thorough {
			s.low, s.high, s.steady = f.Value, f.Value, true
		}
	case f.Runs >= 2:
		s.doubt = l.unseen(f) * f.Sway
		s.steady = l.thorough && f.Runs >= trustedRuns && f.StandardError <= dust*math.Abs(f.Value) && s.doubt <= slight*max(1, math.Abs(f.Value))
		s.low, s.high = l.meanEnds(f, confidence)
	}
	return s
}

// unseen is the greatest chance that the outcomes which have not shown yet can have.
func (l look) unseen(f measure.Figure) float64 { return min(1, l.evidence/float64(f.Runs)) }

// meanEnds widens Student's interval, which knows only the runs that it has seen, by what outcomes
// that have not shown yet could do. If nothing limits their size, they are taken to be no larger
// than those that thorough sampling and scouting have met.
func (l look) meanEnds(f measure.Figure, confidence float64) (low, high float64) {
	unseen := l.unseen(f)
	low, high = f.Interval(confidence)
	reach := func(limit float64) float64 {
		if math.IsInf(limit, 0) && l.thorough {
			return unseen * f.Sway
		}
		return unseen * math.Abs(limit-f.Value)
	}
	return max(low-reach(f.Floor), min(f.Floor, f.Value)), min(high+reach(f.Ceiling), f.Ceiling)
}

// rateEnd is the rate, between the one seen and 0 or 1, whose divergence from it is as given. By
// Chernoff's bound this is an end of an interval for any number of runs and any rate.
func rateEnd(seen, towards, divergence float64) float64 {
	term := func(a, b float64) float64 {
		if a == 0 {
			return 0
		}
		return a * math.Log(a/b)
	}
	near, far := seen, towards
	for range 80 {
		if middle := (near + far) / 2; term(seen, middle)+term(1-seen, 1-middle) < divergence {
			near = middle
		} else {
			far = middle
		}
	}
	return near
}

// over divides one span by another.
func (s span) over(base span) span {
	ratio := span{
		value: sim.Tidy(s.value / base.value), low: math.Inf(-1), high: math.Inf(1),
		runs: max(s.runs, base.runs), steady: s.steady && base.steady,
		lost: s.lost || base.lost || base.value == 0 && base.steady,
	}
	if math.IsInf(ratio.value, 0) {
		ratio.value = math.NaN()
	}
	ratio.margin = math.Hypot(s.margin, ratio.value*base.margin) / math.Abs(base.value)
	ratio.doubt = (s.doubt + math.Abs(ratio.value)*base.doubt) / math.Abs(base.value)
	if (base.low > 0 || base.high < 0) && !math.IsInf(s.high-s.low, 0) {
		ratio.low = min(s.low/base.low, s.low/base.high, s.high/base.low, s.high/base.high)
		ratio.high = max(s.low/base.low, s.low/base.high, s.high/base.low, s.high/base.high)
	}
	return ratio
}

// judge forgives float dust, except in a chance, which is 0 or 1 only if it is sure.
func (s span) judge(b measure.Bounds, isChance bool) Verdict {
	if s.lost {
		return Fail
	}
	if math.IsNaN(s.value) {
		return Unclear
	}
	at := func(x, bound float64) bool {
		if isChance && (bound == 0 || bound == 1) || math.IsInf(x, 0) || math.IsInf(bound, 0) {
			return x == bound
		}
		return sim.Alike(x, bound) || bound == 0 && math.Abs(x) < dust
	}
	below := func(x, bound float64) bool { return x < bound && !at(x, bound) }
	above := func(x, bound float64) bool { return x > bound && !at(x, bound) }
	// No interval ever clears a bound that the figure sits on in every run.
	meetsMin := !below(s.low, b.Min) || s.steady && at(s.value, b.Min)
	meetsMax := !above(s.high, b.Max) || s.steady && at(s.value, b.Max)
	switch {
	case below(s.high, b.Min) || above(s.low, b.Max):
		return Fail
	case meetsMin && meetsMax:
		return Pass
	}
	return Unclear
}
