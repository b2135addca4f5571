package balance

import (
	"math"
	"slices"

	"gasctl/internal/balance/target"
	"gasctl/internal/results"
	"gasctl/sim/sample"
)

// Unless it is told how many runs to play, diff stops when the outcomes of a level are clear.
const (
	minPairedRuns = 1000

	// A change is clear if its error is within one of these.
	errorOfChange = 0.1   // as a share of the change
	errorOfFigure = 0.001 // as a share of the figure
	errorOfRate   = 0.005 // for a probability
)

// looksOf lists the numbers of runs after which diff may stop. The last is the most that it plays.
func looksOf(s sample.Options) (looks []int64) {
	if s.Runs > 0 {
		return []int64{s.Runs}
	}
	for runs := int64(minPairedRuns); runs < sample.DefaultRuns; runs = nextLook(runs) {
		looks = append(looks, runs)
	}
	return append(looks, sample.DefaultRuns)
}

// areClear reports whether more runs would tell nothing more of a level's outcomes.
func areClear(plan *target.Plan, pairs []*pairedRun, outcomes []Outcome) bool {
	if !slices.ContainsFunc(pairs, (*pairedRun).isRandom) {
		return true
	}
	return !pairs[0].probes[afterSide].GainsRows() && !slices.ContainsFunc(outcomes, func(o Outcome) bool { return !o.isClear(plan) })
}

func (o *Outcome) isClear(plan *target.Plan) bool {
	if slices.Contains(o.Verdicts[:], Unclear) {
		return false
	}
	if math.IsNaN(o.Before) && math.IsNaN(o.After) { // such as the time to kill a dummy
		return true
	}
	negligible := errorOfFigure * math.Abs(o.After)
	if plan.Base == nil && o.column.Unit == results.Probability {
		negligible = errorOfRate
	}
	return o.Error <= max(negligible, errorOfChange*math.Abs(o.Change))
}
