package balance

import (
	"math"

	"gasctl/internal/balance/target"
	"gasctl/model/formula"
	"gasctl/sim/stats"
)

// An interval is a figure's value, and the range that holds the true one.
type interval struct {
	value, low, high float64
	margin           float64 // at 95%, to be shown
	unseen           float64 // how far the outcomes that are known to be possible, but have not come up, could move it
	missed           float64 // the part of the margin that allows for a few more unusual runs
	runs             int64   // 0 if it is exact
	constant         bool    // it is exact, or has been the same in trustedRuns runs
	undefined        bool    // it has no value, and more runs are not expected to give it one
}

// A look is how far sampling has come.
type look struct {
	runs    int64
	large   bool // whether there are trustedRuns or more, and extremes have been searched for
	logRisk float64
}

func (l look) interval(f target.Figure) interval {
	s := interval{value: f.Value, low: math.Inf(-1), high: math.Inf(1), margin: f.Margin(stats.Confidence), missed: f.MissedMargin(stats.Confidence), runs: l.runs}
	n := float64(f.Runs)
	confidence := math.Erf(math.Sqrt(l.logRisk)) // the level at which a normal interval is as wide as Chernoff's bound
	switch {
	case f.Kind == stats.Exact:
		return interval{value: f.Value, low: f.Value, high: f.Value, constant: true, undefined: math.IsNaN(f.Value)}
	case math.IsNaN(f.Value):
		s.undefined = l.large
	case f.Kind == stats.Rate:
		grouped := f.GroupMargin(confidence)
		s.low, s.high = max(rateEnd(f.Value, 0, l.logRisk/n), f.Value-grouped), min(rateEnd(f.Value, 1, l.logRisk/n), f.Value+grouped)
		s.constant = f.Runs >= trustedRuns && (f.Value == 0 || f.Value == 1)
	case f.Kind == stats.Quantile:
		if f.Runs >= 400 { // with fewer, the ranks that bound the 10th percentile lie outside the sample
			s.low, s.high = f.Interval(confidence)
		}
	case f.Kind == stats.Extreme:
		if l.large {
			s.low, s.high, s.constant = f.Value, f.Value, true
		}
	case f.Runs >= 2:
		s.unseen = l.unseen(f) * f.Influence
		s.constant = l.large && f.Runs >= trustedRuns && f.StandardError <= formula.Epsilon*math.Abs(f.Value) && s.unseen <= negligible*max(1, math.Abs(f.Value))
		s.low, s.high = l.meanEnds(f, confidence)
	}
	return s
}

// unseen is the greatest probability that the outcomes which have not come up yet can have.
func (l look) unseen(f target.Figure) float64 { return min(1, l.logRisk/float64(f.Runs)) }

// meanEnds widens Student's interval by what the outcomes that have not come up could do. If nothing
// limits their size, a large sample assumes that they are no larger than the extremes that are known.
func (l look) meanEnds(f target.Figure, confidence float64) (low, high float64) {
	chance := l.unseen(f)
	low, high = f.Interval(confidence)
	widening := func(limit float64) float64 {
		if math.IsInf(limit, 0) && l.large {
			return chance * f.Influence
		}
		return chance * math.Abs(limit-f.Value)
	}
	return max(low-widening(f.Limits.Min), min(f.Limits.Min, f.Value)), min(high+widening(f.Limits.Max), f.Limits.Max)
}

// rateEnd finds by bisection the rate, between the one seen and 0 or 1, that has the given Kullback-Leibler
// divergence from it. By Chernoff's bound that is the end of an interval, for any rate and any number of runs.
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

// dividedBy divides one interval by another.
func (s interval) dividedBy(base interval) interval {
	ratio := interval{
		value: stats.Shorten(s.value / base.value), low: math.Inf(-1), high: math.Inf(1),
		runs: max(s.runs, base.runs), constant: s.constant && base.constant,
		undefined: s.undefined || base.undefined || base.value == 0 && base.constant,
	}
	if math.IsInf(ratio.value, 0) {
		ratio.value = math.NaN()
	}
	ratio.margin = math.Hypot(s.margin, ratio.value*base.margin) / math.Abs(base.value)
	ratio.missed = (s.missed + math.Abs(ratio.value)*base.missed) / math.Abs(base.value)
	ratio.unseen = (s.unseen + math.Abs(ratio.value)*base.unseen) / math.Abs(base.value)
	if (base.low > 0 || base.high < 0) && !math.IsInf(s.high-s.low, 0) {
		ratio.low = min(s.low/base.low, s.low/base.high, s.high/base.low, s.high/base.high)
		ratio.high = max(s.low/base.low, s.low/base.high, s.high/base.low, s.high/base.high)
	}
	return ratio
}
