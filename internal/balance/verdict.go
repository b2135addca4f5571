package balance

import (
	"math"
	"slices"

	"gasctl/internal/results"
	"gasctl/model/formula"
	"gasctl/sim/stats"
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

	// trustedRuns is how many runs without an exception count as showing that there is none.
	trustedRuns = 10_000

	// negligible is how far unseen outcomes may be able to move a mean, as a share of it, if a mean that
	// has never varied is to meet a bound that it sits on.
	negligible = 0.005
)

// nextLook returns the look that follows so many runs. Each is about 1.5 times the last, so there are
// few of them and few runs are wasted. Each is also the end of a block.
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

// logRisk is minus the logarithm of the risk at each end of one interval, if a verdict rests on so many intervals.
func logRisk(intervals float64) float64 { return math.Log(2 * intervals * maxLooks / risk) }

// judge ignores rounding error, except that a probability meets 0 or 1 only if it is exactly that.
func (s interval) judge(b results.Range, isProbability bool) Verdict {
	if s.undefined {
		return Fail
	}
	if math.IsNaN(s.value) {
		return Unclear
	}
	at := func(x, bound float64) bool {
		if isProbability && (bound == 0 || bound == 1) || math.IsInf(x, 0) || math.IsInf(bound, 0) {
			return x == bound
		}
		return stats.NearlyEqual(x, bound) || bound == 0 && math.Abs(x) < formula.Epsilon
	}
	below := func(x, bound float64) bool { return x < bound && !at(x, bound) }
	above := func(x, bound float64) bool { return x > bound && !at(x, bound) }
	// No interval ever clears a bound that the figure sits on in every run.
	meetsMin := !below(s.low, b.Min) || s.constant && at(s.value, b.Min)
	meetsMax := !above(s.high, b.Max) || s.constant && at(s.value, b.Max)
	switch {
	case below(s.high, b.Min) || above(s.low, b.Max):
		return Fail
	case meetsMin && meetsMax:
		return Pass
	}
	return Unclear
}

// worse returns the worse of two verdicts.
func worse(a, b Verdict) Verdict {
	order := []Verdict{"", Pass, Unclear, Fail}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}
