package sample

import (
	"context"
	"math"

	"gasctl/sim/gas"
	"gasctl/sim/stats"
	"gasctl/table"
)

// The defaults and limits of sampling.
const (
	DefaultSeed = 1
	DefaultRuns = 10_000
	MaxRuns     = 100_000_000 // that are played to reach a precision or a verdict
)

// Options say how much is sampled, and on how many workers.
type Options struct {
	Seed    uint64
	Workers int   // 0 is one for each processor
	Runs    int64 // 0 is DefaultRuns; with Error it is the most, and 0 is as many as it takes

	// Error, unless it is 0, is the margin to reach: absolute for a rate, and relative for any other figure.
	Error float64

	Progress func(done, total int64) // may be nil
}

// ShowProgress reports that a share of the work is done.
func (s Options) ShowProgress(share float64) {
	const parts = 1000
	if s.Progress != nil {
		s.Progress(int64(min(share, 1)*parts), parts)
	}
}

// Run samples an experiment. mainFigures returns the estimates that Options.Error is about.
func Run(ctx context.Context, e Experiment, s Options, mainFigures func(*Sums) []stats.Estimate) (*Sums, error) {
	const fewestToStop, fewestToGiveUp = stats.FewRuns, 10_000
	sampler, runs := Sampler{Experiment: e, Seed: s.Seed, Workers: s.Workers}, s.Runs
	switch {
	case runs == 0 && s.Error == 0:
		runs = DefaultRuns
	case runs == 0:
		runs = MaxRuns
	}
	tight := false
	err := sampler.Until(ctx, runs, func(sums *Sums) bool {
		if s.Error == 0 {
			s.ShowProgress(float64(sums.Runs) / float64(runs))
			return false
		}
		var needed float64
		tight, needed = s.checkPrecision(mainFigures(sums), sums.Runs)
		s.ShowProgress(float64(sums.Runs) / min(max(needed, fewestToStop), float64(runs)))
		// needed is itself an estimate that improves with the runs, so at first it must be twice the limit.
		hopeless := sums.Runs >= fewestToGiveUp && needed > MaxRuns*(1+math.Sqrt(fewestToGiveUp/float64(sums.Runs)))
		return tight && sums.Runs >= fewestToStop || s.Runs == 0 && hopeless
	})
	if err == nil && s.Error > 0 && s.Runs == 0 && !tight {
		err = gas.Errorf(gas.Limit, "", "a margin of error of %s%% needs more than the limit of %d runs", table.FormatFloat(stats.Shorten(100*s.Error)), MaxRuns)
	}
	return &sampler.Sums, err
}

// checkPrecision reports whether figures are within Options.Error, and about how many runs that takes.
func (s Options) checkPrecision(figures []stats.Estimate, runs int64) (tight bool, needed float64) {
	tight = true
	for _, e := range figures {
		margin, allowed := e.Margin(stats.Confidence), s.Error*math.Abs(e.Value)
		if e.Kind == stats.Rate {
			allowed = s.Error
		}
		if margin > allowed && allowed == 0 {
			return false, math.Inf(1)
		} else if margin > allowed {
			shortfall := stats.NormalQuantile(stats.Confidence) * e.StandardError / allowed
			if e.GroupMargin(stats.Confidence) < shortfall*allowed {
				shortfall *= e.Spread.StandardError / e.StandardError
			}
			tight, needed = false, max(needed, float64(runs)*max(shortfall*shortfall, margin/allowed))
		}
	}
	return tight, needed
}
