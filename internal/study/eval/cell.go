package eval

import (
	"context"
	"errors"
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

type cell struct {
	*Eval
	level  study.Level
	rank   float64
	exact  []stats.Summary    // of the value and then of each step; nil if the cell is sampled
	values stats.Distribution // if it is asked for
}

// evaluate calculates a formula with the rolls of one run.
func (c *cell) evaluate(s *study.Setup, f *gas.Formula, seed, run uint64) (float64, error) {
	if s.Fixed { // a formula changes nothing, so the units can stay
		s.Seed(seed, run)
	} else if err := s.Reset(seed, run); err != nil {
		return 0, err
	}
	in, units := gas.Inputs{Rank: c.rank}, s.Units()
	if c.Source != nil {
		in.Source = units[0]
	}
	if c.Target != nil {
		in.Target = units[len(units)-1]
	}
	return f.Eval(&in)
}

func (c *cell) Solve(ctx context.Context) (study.Experiment, error) {
	s, err := study.NewSetup(c.game, true, c.level.Asked, c.loadouts...)
	if err == nil {
		c.exact, err = c.summaries(ctx, s)
	}
	if errors.Is(err, exact.ErrInexact) {
		return c, nil
	}
	return nil, study.AtLevel(err, c.level.Asked)
}

// summaries solves the formula, and then each step as a formula of its own. The solver merges rolls
// across steps, so one pass cannot observe them.
func (c *cell) summaries(ctx context.Context, s *study.Setup) ([]stats.Summary, error) {
	whole, err := c.summary(ctx, s, c.Formula, c.distribution)
	if err != nil {
		return nil, err
	}
	all, parts := []stats.Summary{whole}, c.Formula.Parts(func(int32) *formula.Formula { return nil })
	for _, step := range c.steps {
		i := slices.IndexFunc(c.Formula.Nodes, func(n formula.Node) bool { return n.Op == formula.OpStep && n.ID == step.Slot })
		part, _ := parts.At(c.Formula.Nodes[i].A) // a listed step is never inside a sum()
		one, err := c.summary(ctx, s, &part, false)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
}

func (c *cell) summary(ctx context.Context, s *study.Setup, f *formula.Formula, keepValues bool) (stats.Summary, error) {
	var rolls exact.Brancher
	var all stats.Expectation
	var x float64
	s.SetRoller(&rolls)
	linked := s.Link(f)
	err := rolls.Each(ctx, func() (err error) {
		x, err = c.evaluate(s, linked, 0, 0)
		return err
	}, func(p float64) error {
		if all.Add(x, p); keepValues {
			if c.values.Add(x, p); len(c.values.Masses) > study.MaxCells {
				return exact.ErrInexact
			}
		}
		return nil
	})
	return all.Summary(), err
}

// valueKey names the series of the formula for 0, and of its steps from 1.
func valueKey(step int) sample.Key { return sample.Key{Name: "value", Place: step} }

func (c *cell) NewPlayer(r *sample.Recorder) (*sample.Player, error) {
	s, err := study.NewSetup(c.game, false, c.level.Asked, c.loadouts...)
	linked := s.Link(c.Formula)
	var series []*sample.Series
	for i := range 1 + len(c.steps) {
		series = append(series, r.Add(sample.Series{Key: valueKey(i), Histogram: i == 0 && c.distribution}))
	}
	return &sample.Player{World: s.World, Play: func(seed, run uint64) error {
		x, err := c.evaluate(s, linked, seed, run)
		r.Set(series[0], x)
		for i, step := range c.steps {
			r.Set(series[i+1], linked.Local(step.Slot))
		}
		return study.InRun(err, c.level.Asked, seed, run)
	}}, study.AtLevel(err, c.level.Asked)
}

func (c *cell) MainFigures(sums *sample.Sums) []stats.Estimate {
	mean := sums.Mean(valueKey(0))
	if m := sums.All(valueKey(0)); m.Min < 0 && m.Max > 0 { // the mean may be 0, and then no relative error can be reached
		mean.Value = max(math.Abs(mean.Value), m.StdDev())
	}
	return []stats.Estimate{mean}
}

func (c *cell) Report(r *results.Result, sums *sample.Sums) {
	summaries, bins := c.exact, c.values.Bins()
	if c.exact == nil {
		for i := range 1 + len(c.steps) {
			summaries = append(summaries, sums.Summary(valueKey(i)))
		}
		bins = sums.Bins(valueKey(0), study.MaxBins)
		r.Note(study.SampledRange)
	}
	newTable := func(name string, label results.Column) *results.Table {
		return r.AddTable(name, label, results.Sampled("mean", results.Plain).WithLabel(locale.Msg("mean")),
			results.Sampled("min", results.Plain).WithLabel(locale.Msg("minimum")), results.Sampled("max", results.Plain).WithLabel(locale.Msg("maximum")))
	}
	add := func(t *results.Table, label results.Cell, s stats.Summary) {
		t.Add(label, results.Estimated(s.Mean), results.Estimated(s.Min), results.Estimated(s.Max))
	}
	add(newTable("summary", study.MethodColumn).WithLabel(study.SummaryLabel), study.Method(c.exact != nil), summaries[0])
	steps := newTable("steps", results.Names("step", "").WithLabel(locale.Msg("step##of a formula"))).WithLabel(locale.Msg("steps##of a formula"))
	for i, step := range c.steps {
		add(steps, results.Text(step.Name), summaries[i+1])
	}
	if c.distribution {
		study.AddDistribution(r, "value", locale.Msg("value"), bins)
	}
	c.level.LabelWithRank(c.rank, r.Tables...)
}
