package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gasctl/diag"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/sim/sample"
	"gasctl/sim/search"
	"gasctl/sim/stats"
	"gasctl/table"
)

// A cell is a contest at one level.
type cell struct {
	*contest
	level    study.Level
	sampling sample.Options

	// byChoice makes the choice the key of the table best, in place of the rank. If both were keys,
	// `diff` could not compare the first of two versions that have different winners.
	byChoice bool

	found search.Result
	best  []finalist // empty until it is solved
}

// A finalist is a ranked candidate, with the figures of its fresh runs.
type finalist struct {
	search.Ranked
	figures map[string]stats.Estimate
	runs    int64 // against each opponent, or the most of those
}

// SetSampling makes cell a study.Adaptive.
func (c *cell) SetSampling(o sample.Options) { c.sampling = o }

func (c *cell) Solve(ctx context.Context) (_ study.Experiment, err error) {
	if c.found, err = c.problem().Run(ctx, c.stage(0, 0.6)); err != nil {
		return nil, err
	}
	c.found.Runs *= int64(len(c.opponents))
	for i, ranked := range c.found.Best {
		share := 0.4 / float64(len(c.found.Best))
		f, err := c.measure(ctx, ranked, c.stage(0.6+share*float64(i), share))
		if err != nil {
			return nil, c.explain(ranked.Choice, err)
		}
		if i == 0 && f.figures[damage].Value == 0 && f.figures[winRate].Value == 0 {
			return nil, diag.New(diag.Pos{}, diag.Conflict, "no candidate can hurt %s, so there is nothing to rank them by", c.defenders()).
				WithHelp("gasctl simulate trace shows what the attackers do in a fight")
		}
		c.best = append(c.best, f)
	}
	return nil, nil
}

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
func (c *cell) measure(ctx context.Context, ranked search.Ranked, o sample.Options) (finalist, error) {
	f, each := finalist{Ranked: ranked, figures: map[string]stats.Estimate{}}, map[string][]stats.Estimate{}
	o.Seed = ^o.Seed
	for _, e := range c.fights(ranked.Choice) {
		m := measurement{e}
		sums, err := sample.Run(ctx, m, o, func(sums *sample.Sums) []stats.Estimate { return []stats.Estimate{m.estimate(c.by, sums)} })
		if err != nil {
			return f, err
		}
		for _, figure := range figures {
			each[figure] = append(each[figure], m.estimate(figure, sums))
		}
		f.runs, c.found.Runs = max(f.runs, sums.Runs), c.found.Runs+sums.Runs
	}
	for figure, all := range each {
		f.figures[figure] = meanOf(all, f.runs)
	}
	return f, nil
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

func (c *cell) Report(r *results.Result, _ *sample.Sums) {
	c.addBest(r)
	c.addUsage(r)
	summary := r.AddTable("summary", results.Ints("candidates"), study.MethodColumn, study.RunsColumn)
	if c.best != nil {
		var candidates results.Cell
		method, size := "all", c.space.Size()
		if size < 1<<53 {
			candidates = results.Int(int64(size))
		} else {
			r.Note(fmt.Sprintf("There are too many candidates to count exactly: about %.2g.", size))
		}
		if c.found.Climbed {
			method = "search"
		}
		summary.Add(candidates, results.Text(method), results.Int(c.found.Runs))
		c.addNotes(r)
	}
	c.level.Label(0, r.Tables...)
}

func (c *cell) column(name, figure string) results.Column {
	column := results.Amount(name)
	switch figure {
	case winRate:
		column = results.Sampled(name, results.Probability)
	case timeToKill:
		column.Unit = study.TimeUnit(c.game)
	}
	column.Heading = figure
	return column
}

// tieBreakers lists the figures that are shown beside the value, because they decide between equal ones.
func (c *cell) tieBreakers() []string {
	switch {
	case c.noneWins():
		return []string{damage}
	case c.by == winRate:
		return []string{timeToKill}
	}
	return nil
}

// noneWins reports whether the figure needs wins, and no run has been won.
func (c *cell) noneWins() bool {
	return (c.by == winRate || c.by == timeToKill) && c.best != nil && (c.unwinnable() || c.found.Constant && c.best[0].figures[winRate].Value == 0)
}

func (c *cell) addBest(r *results.Result) {
	rank, choice := results.Ints("rank"), results.Texts("choice")
	if c.byChoice {
		choice.Role = results.Key
	} else {
		rank.Role = results.Key
	}
	columns := []results.Column{rank, choice, c.column("value", c.by)}
	for _, figure := range c.tieBreakers() {
		columns = append(columns, c.column(figure, figure))
	}
	t := r.AddTable("best", append(columns, study.RunsColumn, results.Column{Name: "tied", Type: table.Bool})...)
	for i, f := range c.best {
		row := []results.Cell{results.Int(i + 1), c.name(c.chosen(f.Choice)), results.Estimated(f.figures[c.by])}
		for _, figure := range c.tieBreakers() {
			row = append(row, results.Estimated(f.figures[figure]))
		}
		t.Add(append(row, results.Int(f.runs), results.Bool(f.Tied))...)
	}
}

// addUsage adds a row for every option, the most used first.
func (c *cell) addUsage(r *results.Result) {
	t := r.AddTable("usage", results.Names("name", ""), results.Column{Name: "share", Unit: results.Share, Label: "the share of the best that have it"})
	if c.best == nil {
		return
	}
	uses, order := make([]int, len(c.options)), make([]int, len(c.options))
	for _, f := range c.best {
		for _, option := range slices.Compact(slices.Clone(f.Choice)) {
			uses[option]++
		}
	}
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(uses[b]-uses[a], cmp.Compare(c.options[a].name.Value.Text, c.options[b].name.Value.Text))
	})
	for _, option := range order {
		t.Add(c.options[option].name, results.Float(float64(uses[option])/float64(len(c.best))))
	}
}

func (c *cell) addNotes(r *results.Result) {
	r.Note(c.notes...)
	r.Note(study.RollNotes(c.game, c.lineUp()...)...)
	isPerfect := func(rank int) bool {
		return c.by == winRate && rank < len(c.best) && c.best[rank].figures[winRate].Value == 1
	}
	switch {
	case c.noneWins():
		r.Note("Every candidate loses or times out every time, so they are ranked by damage.")
	case isPerfect(0) && c.found.Constant:
		r.Note("Every candidate wins every time, so they are ranked by time to kill.")
	case isPerfect(0) && isPerfect(1):
		r.Note("The best candidates win every time, so they are ranked by time to kill.")
	}
	if c.found.Climbed {
		r.Note("There are too many candidates to try them all, so a better one may have been missed.")
	}
	if c.found.Unresolved {
		r.Note("The limit on runs came before the order was sure.")
	}
}
