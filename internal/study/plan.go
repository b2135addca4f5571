package study

import (
	"cmp"
	"context"
	"fmt"

	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// MaxCells is the most cells of a study, and the most rows of an exact distribution.
const MaxCells = flags.MaxNumbers

// A Plan is a study that is ready to run.
type Plan struct {
	Cells    []Cell // in the order of their rows
	Charts   []results.Chart
	Notes    []locale.Message
	Subjects []locale.Message // of the result

	Runs    int64             // to sample if the call names no number; 0 is sample.DefaultRuns
	Explain func(error) error // improves the error of a cell; may be nil
}

// A Cell is one independent part of a study.
type Cell interface {
	// Solve calculates all that can be calculated exactly. It returns what is left to sample, or nil.
	Solve(context.Context) (Experiment, error)
	// Report adds the cell's tables to an empty result. The sums are empty if nothing was sampled.
	// Targets also call it before Solve, to learn the columns.
	Reporter
}

// A Reporter turns sums into tables.
type Reporter interface {
	Report(*results.Result, *sample.Sums)
}

// An Experiment is the part of a cell that is sampled.
type Experiment interface {
	sample.Experiment
	// MainFigures returns the estimates that --error is about.
	MainFigures(*sample.Sums) []stats.Estimate
}

// An Adaptive cell samples by itself in Solve, because what it plays next depends on what it has seen.
type Adaptive interface {
	SetSampling(sample.Options)
	// SolvePart takes the place of Solve if several shards work on the cell. They cannot talk to each
	// other, so each repeats the work that adapts, and does its part of the rest.
	SolvePart(context.Context, Shard) (Part, error)
}

// A Part is what one shard has solved of an Adaptive cell. It needs no game, and encoding/gob can write it.
type Part interface {
	Reporter
	Merger
	IsComplete() bool // whether it has taken in all the other parts
}

// Solve solves a cell. Only an Adaptive one needs the options.
func Solve(ctx context.Context, cell Cell, o sample.Options) (Experiment, error) {
	if adaptive, is := cell.(Adaptive); is {
		adaptive.SetSampling(o)
	}
	return cell.Solve(ctx)
}

// A Divisible cell is always sampled, and lets several shards share its runs.
type Divisible interface {
	// Detach returns a Reporter for some blocks that needs no game, and that encoding/gob can write.
	// If other blocks may need more of it, it is a Merger too.
	Detach(blocks ...*sample.Sums) Reporter
}

// A Merger is a Reporter that must take in those of the other shards before it reports.
type Merger interface{ Merge(Reporter) }

// Direct returns a cell that samples nothing: the function fills its result.
func Direct(fill func(context.Context, *results.Result) error) []Cell {
	return []Cell{&direct{fill: fill}}
}

type direct struct {
	fill   func(context.Context, *results.Result) error
	result results.Result
}

func (d *direct) Solve(ctx context.Context) (Experiment, error) { return nil, d.fill(ctx, &d.result) }
func (d *direct) Report(r *results.Result, _ *sample.Sums)      { *r = d.result }

// Run solves or samples every cell, and joins their rows.
func (p *Plan) Run(ctx context.Context, o sample.Options) (*results.Result, error) {
	cells := make([]int, len(p.Cells))
	for i := range cells {
		cells[i] = i
	}
	all := new(results.Result)
	if err := sample.Each(ctx, cells, o, p.runCell, func(_ int, r *results.Result) { all.Append(r) }); err != nil {
		return nil, err
	}
	return all, nil
}

func (p *Plan) runCell(ctx context.Context, i int, o sample.Options) (*results.Result, error) {
	o.ShowProgress(0)
	sums := new(sample.Sums)
	rest, err := Solve(ctx, p.Cells[i], o)
	if err == nil && rest != nil {
		o.Runs = cmp.Or(o.Runs, p.Runs)
		sums, err = sample.Run(ctx, rest, o, rest.MainFigures)
	}
	if err != nil {
		return nil, p.explain(i, err)
	}
	r := new(results.Result)
	p.Cells[i].Report(r, sums)
	p.addPlanParts(r, i)
	return r, nil
}

// addPlanParts adds the plan's charts, notes and subjects to the result of the first cell.
func (p *Plan) addPlanParts(r *results.Result, cell int) {
	if cell == 0 {
		r.Charts = append(r.Charts, p.Charts...)
		r.Note(p.Notes...)
		r.Subjects = append(r.Subjects, p.Subjects...)
	}
}

// explain adds to an error which cell has met it, if the cell is a fmt.Stringer.
func (p *Plan) explain(cell int, err error) error {
	if named, is := p.Cells[cell].(fmt.Stringer); is {
		err = fmt.Errorf("%w, for %s", err, named)
	}
	if p.Explain != nil {
		return p.Explain(err)
	}
	return err
}
