package sim

import (
	"context"
	"fmt"
	"math"

	"gasctl/sim/gas"
	"gasctl/table"
)

// A Study is a question whose answer depends on chance.
type Study interface {
	// Cells gives a cell for each level and rank, in the order of the rows.
	Cells() ([]Cell, error)
}

// A Cell is one level and rank of a study.
type Cell interface {
	Experiment

	// Solve works out what can be worked out exactly, and reports whether that is everything.
	// It comes before any other use of the cell.
	Solve(ctx context.Context) (exact bool, err error)
	// Report adds the cell's rows to a result. It needs sums unless the cell is exact.
	Report(into *Result, sums *Sums)

	// mainFigures are those that Sampling.Error is about.
	mainFigures(sums *Sums) []Estimate
}

// The defaults and limits of sampling.
const (
	DefaultSeed = 1
	DefaultRuns = 10_000
	MaxRuns     = 100_000_000 // that are played to reach a precision or a verdict
)

// Sampling says how the cells that are not exact are sampled.
type Sampling struct {
	Seed    uint64
	Workers int   // 0 is one for each processor
	Runs    int64 // 0 is DefaultRuns; with Error it is the most, and 0 is as many as it takes

	// Error, unless it is 0, is the margin to reach: for a rate in itself, and for any other
	// figure as a share of it.
	Error float64

	Progress func(done, total int64) // may be nil
}

// Run works out a study.
func Run(ctx context.Context, study Study, s Sampling) (*Result, error) {
	cells, err := study.Cells()
	if err != nil {
		return nil, err
	}
	result := new(Result)
	err = Each(ctx, cells, s, func(ctx context.Context, cell Cell, s Sampling) (*Sums, error) { return s.settle(ctx, cell) },
		func(cell Cell, sums *Sums) { cell.Report(result, sums) })
	if err != nil {
		return nil, err
	}
	return result, nil
}

// settle solves a cell, and samples it unless that makes it exact.
func (s Sampling) settle(ctx context.Context, cell Cell) (sums *Sums, err error) {
	s.progress(0)
	exact, err := cell.Solve(ctx)
	if err == nil && !exact {
		sums, err = s.sample(ctx, cell)
	}
	return sums, inCell(cell, err)
}

// inCell adds to an error which of a study's fights has met it.
func inCell(cell Cell, err error) error {
	if named, is := cell.(interface{ subject() string }); is && err != nil {
		return fmt.Errorf("%w, for %s", err, named.subject())
	}
	return err
}

func (s Sampling) progress(share float64) {
	const parts = 1000
	if s.Progress != nil {
		s.Progress(int64(min(share, 1)*parts), parts)
	}
}

func (s Sampling) sample(ctx context.Context, cell Cell) (*Sums, error) {
	// A smaller sample says too little of its own spread, to stop or to give up.
	const fewestToStop, fewestToGiveUp = 1000, 10_000
	sampler, runs := Sampler{Experiment: cell, Seed: s.Seed, Workers: s.Workers}, s.Runs
	switch {
	case runs == 0 && s.Error == 0:
		runs = DefaultRuns
	case runs == 0:
		runs = MaxRuns
	}
	tight := false
	err := sampler.Until(ctx, runs, func(sums *Sums) bool {
		if s.Error == 0 {
			s.progress(float64(sums.Runs) / float64(runs))
			return false
		}
		var needed float64
		tight, needed = s.judge(cell.mainFigures(sums), sums.Runs)
		s.progress(float64(sums.Runs) / min(max(needed, fewestToStop), float64(runs)))
		// What is needed is itself a guess, which gets better with the runs: at first it must be twice the limit.
		hopeless := sums.Runs >= fewestToGiveUp && needed > MaxRuns*(1+math.Sqrt(fewestToGiveUp/float64(sums.Runs)))
		return tight && sums.Runs >= fewestToStop || s.Runs == 0 && hopeless
	})
	if err == nil && s.Error > 0 && s.Runs == 0 && !tight {
		err = gas.Errorf(gas.Limit, "", "an error of %s%% takes more than the limit of %d runs", show(Tidy(100*s.Error)), MaxRuns)
	}
	return &sampler.Sums, err
}

// judge reports whether figures are as tight as is asked for, and about how many runs that takes.
func (s Sampling) judge(figures []Estimate, runs int64) (tight bool, needed float64) {
	tight = true
	for _, e := range figures {
		margin, allowed := e.Margin(Confidence), s.Error*math.Abs(e.Value)
		if e.Kind == Rate {
			allowed = s.Error
		}
		if margin > allowed && allowed == 0 {
			return false, math.Inf(1)
		} else if margin > allowed {
			shortfall := normalBound(Confidence) * e.StandardError / allowed
			tight, needed = false, max(needed, float64(runs)*max(shortfall*shortfall, margin/allowed))
		}
	}
	return tight, needed
}

// A RunError is an error of the runtime, with the part of a study that met it.
type RunError struct {
	Err       error // a *gas.Error
	Level     int32 // that was asked for, which a loadout's own overrides; 0 if none was
	Sampled   bool  // whether Seed and Run mean anything
	Seed, Run uint64
}

func (e *RunError) Unwrap() error { return e.Err }

func (e *RunError) Error() string {
	text := e.Err.Error()
	if e.Level > 0 {
		text += fmt.Sprintf(", at level %d", e.Level)
	}
	if e.Sampled {
		text += fmt.Sprintf(", in run %d of seed %d", e.Run, e.Seed)
	}
	return text
}

func failedRun(err error, level int32, seed, run uint64) error {
	if err == nil {
		return nil
	}
	return &RunError{Err: err, Level: level, Sampled: true, Seed: seed, Run: run}
}

func failedAt(err error, level int32) error {
	if err == nil {
		return nil
	}
	return &RunError{Err: err, Level: level}
}

func show(x float64) string { return table.FormatFloat(x) }

// orUnset returns the list, or if it is empty, one 0.
func orUnset[N int32 | float64](list []N) []N {
	if len(list) == 0 {
		return []N{0}
	}
	return list
}

// MaxCells is the most levels times ranks of a study, and the most numbers in a list.
const MaxCells = 100_000

// grid makes a cell for each level and rank.
func grid(levels []int32, ranks []float64, cell func(level int32, rank float64) Cell) ([]Cell, error) {
	if len(levels)*len(ranks) > MaxCells {
		return nil, gas.Errorf(gas.Limit, "", "%d levels at %d ranks are more than the limit of %d in all", len(levels), len(ranks), MaxCells)
	}
	var cells []Cell
	for _, level := range orUnset(levels) {
		for _, rank := range orUnset(ranks) {
			cells = append(cells, cell(level, rank))
		}
	}
	return cells, nil
}
