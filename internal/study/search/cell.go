package search

import (
	"cmp"
	"context"
	"slices"

	"gasctl/diag"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/sim/sample"
	"gasctl/sim/search"
	"gasctl/sim/stats"
)

// A cell is a contest at one level.
type cell struct {
	*contest
	level    study.Level
	sampling sample.Options

	// byChoice makes the choice the key of the table best, in place of the rank. If both were keys,
	// `diff` could not compare the first of two versions that have different winners.
	byChoice bool

	solved *ranking // nil until then
}

// SetSampling and SolvePart make cell a study.Adaptive.
func (c *cell) SetSampling(o sample.Options) { c.sampling = o }

func (c *cell) Solve(ctx context.Context) (study.Experiment, error) {
	_, err := c.SolvePart(ctx, study.Shard{Index: 1, Count: 1})
	return nil, err
}

// SolvePart plays the whole search, and then the fresh runs of the finalists that a shard owns.
func (c *cell) SolvePart(ctx context.Context, shard study.Shard) (study.Part, error) {
	if shard.Index > c.top {
		return new(ranking), nil
	}
	found, err := c.problem().Run(ctx, c.stage(0, searchShare))
	if err != nil {
		return nil, err
	}
	r := c.newRanking()
	c.describe(r, found)
	for i, ranked := range found.Best {
		if !shard.Owns(i) {
			continue
		}
		f, share := &r.Best[i], (1-searchShare)/float64(len(found.Best))
		if err := c.measure(ctx, ranked.Choice, f, c.stage(searchShare+share*float64(i), share)); err != nil {
			return nil, c.explain(ranked.Choice, err)
		}
		if i == 0 && f.Figures[damage].Value == 0 && f.Figures[winRate].Value == 0 {
			return nil, diag.New(diag.Pos{}, diag.Conflict, "no candidate can hurt %s, so there is nothing to rank them by", c.defenders()).
				WithHelp("gasctl simulate trace shows what the attackers do in a fight")
		}
	}
	c.solved = r
	return r, nil
}

// searchShare is how much of the progress bar the search fills. The fresh runs fill the rest.
const searchShare = 0.6

// stage returns the options of a part of the work, which fills a part of the progress bar.
func (c *cell) stage(start, share float64) sample.Options {
	o := c.sampling
	o.Error = c.tolerance
	o.Progress = func(done, total int64) { c.sampling.ShowProgress(start + share*float64(done)/float64(total)) }
	return o
}

func (c *cell) defenders() string {
	var names []string
	for _, opponent := range c.opponents {
		for _, l := range opponent.Defenders {
			names = append(names, l.Text)
		}
	}
	return cmp.Or(diag.Series(slices.Compact(slices.Sorted(slices.Values(names))), "or"), "a side that has no units")
}

// measure plays a candidate on rolls that the search has not seen, so that having won it does not flatter its figures.
func (c *cell) measure(ctx context.Context, choice search.Choice, f *finalist, o sample.Options) error {
	each := map[string][]stats.Estimate{}
	o.Seed = ^o.Seed
	for _, e := range c.fights(choice) {
		m := measurement{e}
		sums, err := sample.Run(ctx, m, o, func(sums *sample.Sums) []stats.Estimate { return []stats.Estimate{m.estimate(c.by, sums)} })
		if err != nil {
			return err
		}
		for _, figure := range figures {
			each[figure] = append(each[figure], m.estimate(figure, sums))
		}
		f.Runs, f.AllRuns = max(f.Runs, sums.Runs), f.AllRuns+sums.Runs
	}
	f.Figures = map[string]stats.Estimate{}
	for figure, all := range each {
		f.Figures[figure] = meanOf(all, f.Runs)
	}
	return nil
}

// meanOf averages a figure over the opponents. They share their rolls, so the error is the mean of the errors.
func meanOf(all []stats.Estimate, runs int64) stats.Estimate {
	if len(all) == 1 {
		return all[0]
	}
	var value, margin float64
	for _, e := range all {
		value, margin = value+e.Value/float64(len(all)), margin+e.Margin(stats.Confidence)/float64(len(all))
	}
	if margin == 0 {
		return stats.Exactly(stats.Shorten(value))
	}
	e := stats.Estimate{Kind: stats.Mean, Value: stats.Shorten(value), Runs: runs, StandardError: 1}
	e.StandardError = margin / e.Margin(stats.Confidence)
	return e
}

func (c *cell) Report(r *results.Result, sums *sample.Sums) {
	cmp.Or(c.solved, c.newRanking()).Report(r, sums)
}

// newRanking returns one that has no rows yet.
func (c *cell) newRanking() *ranking {
	return &ranking{Level: c.level, By: c.by, ByChoice: c.byChoice, TimeUnit: study.TimeUnit(c.game), Unwinnable: c.unwinnable()}
}

// describe gives a ranking all that the search has found, with names in place of the options.
func (c *cell) describe(r *ranking, found search.Result) {
	r.Candidates, r.SearchRuns = c.space.Size(), found.Runs*int64(len(c.opponents))
	r.Climbed, r.Constant, r.Unresolved = found.Climbed, found.Constant, found.Unresolved
	r.Notes = slices.Concat(c.notes, study.RollNotes(c.game, c.lineUp()...))
	for _, o := range c.options {
		r.Usage = append(r.Usage, usage{Name: o.name})
	}
	for _, ranked := range found.Best {
		r.Best = append(r.Best, finalist{Name: c.name(c.chosen(ranked.Choice)), Tied: ranked.Tied})
		for _, option := range slices.Compact(slices.Clone(ranked.Choice)) {
			r.Usage[option].Count++
		}
	}
	slices.SortFunc(r.Usage, func(a, b usage) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name.Value.Text, b.Name.Value.Text))
	})
}
