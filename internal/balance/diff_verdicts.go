package balance

import (
	"math"
	"slices"

	"gasctl/internal/balance/target"
)

// judgeOnce gives a verdict on the runs so far. With many runs, this is the last look, so it may take all the risk.
// With fewer, it takes only the share that a look of Test does.
func (r reading) judgeOnce(plan *target.Plan, level int, key target.Key) Verdict {
	if plan.IsScenario() || r == nil {
		return ""
	}
	s, bounds, isProbability := r.interval(key), plan.Bounds[level][key.Metric], plan.IsProbability(key.Metric)
	if s.judge(bounds, isProbability) == Unclear && !slices.ContainsFunc(r, func(o observation) bool { return !o.large }) {
		const widening = 3.29 / 1.96 // from 95% to 99.9%
		half := widening*s.margin + s.unseen
		s.low, s.high = max(s.low, s.value-half), min(s.high, s.value+half)
	}
	timeouts, _ := r.judgeTimeouts(key)
	return worse(s.judge(bounds, isProbability), timeouts)
}

// hasBounds is false for the outcome of a scenario.
func (o *Outcome) hasBounds() bool { return !math.IsInf(o.Min, -1) || !math.IsInf(o.Max, 1) }

// verdictChanged reports whether the outcome's verdict has changed.
func (o *Outcome) verdictChanged() bool {
	return o.Verdicts[beforeSide] != o.Verdicts[afterSide] && o.Verdicts != [2]Verdict{"", Pass}
}
