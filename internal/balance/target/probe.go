package target

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// A Probe is a query at one level.
type Probe struct {
	*Query
	Experiment study.Experiment // what is to be sampled; nil if all is exact

	cell     study.Cell
	last     *results.Result // the latest report
	extremes sample.Extremes // nil until they have been searched for
}

// A Figure is one number that a target bounds.
type Figure struct {
	stats.Estimate
	Key
	RowTitle locale.Message // Key.Row as people see it
	Limits   results.Range  // of its value in one run; infinite where that is not known
	WhyBlank locale.Message // why it may have no value

	// Timeouts is the share of runs that the figure leaves out because they time out. It is an exact
	// 0 if the figure is over all runs, or if the target bounds that share itself.
	Timeouts stats.Estimate
}

// A Key tells a figure from the others of its probe.
type Key struct {
	Row    string // the keys that `where` leaves open: "item Sword, rarity Magic"
	Metric int    // an index into the query's Metrics
}

// At solves the query at one of a plan's levels, as far as it is exact.
func (q *Query) At(ctx context.Context, level int32, o sample.Options) (_ *Probe, err error) {
	o.Progress = nil // the caller counts whole probes
	p := &Probe{Query: q, last: new(results.Result)}
	if p.cell, err = q.study.Cell(&q.Question, level); err == nil {
		p.Experiment, err = study.Solve(ctx, p.cell, o)
	}
	if err != nil {
		return nil, err
	}
	p.cell.Report(p.last, new(sample.Sums))
	return p, nil
}

// Notes returns what the study has said about its figures.
func (p *Probe) Notes() []locale.Message { return p.last.Notes }

// Panel returns the whole result of the study, or nil if the target's page does not show it.
func (p *Probe) Panel(level int32, o sample.Options) *study.Panel {
	if p.study.Panel == nil {
		return nil
	}
	panel := p.study.Panel(&p.Question, level, o)
	panel.Result = p.last
	return &panel
}

// GainsRows reports whether more runs may give more rows.
func (p *Probe) GainsRows() bool { return p.shape.Missing != results.NoValue && p.Experiment != nil }

// FindExtremes searches, once, for rare outcomes that could move a figure far. From then on Read allows for them.
func (p *Probe) FindExtremes(ctx context.Context) {
	const runs = 2000
	for i := range p.Metrics {
		if p.extremes == nil && math.IsInf(p.figure(Key{Metric: i}).Limits.Max, 1) {
			p.extremes = sample.FindExtremes(ctx, p.Experiment, runs)
		}
	}
}

// Read returns the figures of each row that is picked, or if none is, those of a missing row.
func (p *Probe) Read(sums *sample.Sums) (figures []Figure) {
	if p.Experiment != nil {
		p.last = new(results.Result)
		p.cell.Report(p.last, sums.Widened(p.extremes))
	}
	t := p.last.Table(p.Table)
	for row := range t.Len() {
		if !p.picked(t, row) {
			continue
		}
		name, title := p.rowName(t, row)
		for i, metric := range p.Metrics {
			f, column := p.figure(Key{name, i}), t.Column(metric)
			f.Estimate, f.RowTitle = column.Estimate(row), title
			if column != nil && column.Censoring != nil && !slices.Contains(p.bounded, column.Censoring.Waiver) {
				f.Timeouts = t.Column(column.Censoring.Share).Estimate(row)
			}
			figures = append(figures, f)
		}
	}
	for i := len(figures); i < len(p.Metrics); i++ {
		figures = append(figures, p.Missing(Key{Metric: i}, sums))
	}
	return figures
}

// figure returns one that has all but its value.
func (p *Probe) figure(key Key) Figure {
	f := Figure{Key: key, Limits: results.Range{Min: math.Inf(-1), Max: math.Inf(1)}}
	column := cmp.Or(p.last.Table(p.Table).Column(p.Metrics[key.Metric]), new(results.Column)) // another version may lack it
	if f.WhyBlank = column.WhyBlank; f.WhyBlank.IsZero() {
		f.WhyBlank = locale.Msg("the study leaves it blank")
	}
	if column.Unit.IsPercent() {
		f.Limits = results.Range{Max: 1}
	} else if column.Limits != nil {
		f.Limits = *column.Limits
	}
	return f
}

// Missing returns a figure of a row that the study has not given.
func (p *Probe) Missing(key Key, sums *sample.Sums) Figure {
	f := p.figure(key)
	if f.WhyBlank = locale.Msg("the table {0} has no such row", p.Table); p.Experiment != nil && !sums.Deterministic {
		f.Kind, f.Runs = stats.Mean, sums.Runs
	}
	if missing := p.shape.Missing; missing == results.NoValue ||
		missing == results.ZeroIfExact && (f.Kind != stats.Exact || p.Column(key.Metric).Unit != results.Probability) {
		f.Value = math.NaN()
	}
	return f
}

func (p *Probe) picked(t *results.Table, row int) bool {
	for column, wanted := range p.Picks {
		got := t.Column(column).Data.Value(row)
		if x, isNumber := got.Number(); got.Text != wanted.Text || isNumber && !stats.NearlyEqual(x, wanted.Float) {
			return false
		}
	}
	return true
}

// rowName lists the keys of a row that neither `where` nor the level fixes, for programs and for people.
func (p *Probe) rowName(t *results.Table, row int) (name string, title locale.Message) {
	var names []string
	var titles []locale.Message
	for _, column := range t.Columns {
		if _, picked := p.Picks[column.Name]; isKey(column) && !picked && column.Unit != results.Level && !column.Data.IsNull(row) {
			cell := column.Cell(row)
			names, titles = append(names, column.Name+" "+cell.Value.String()), append(titles, column.Naming(cell.Message(), 1))
		}
	}
	return strings.Join(names, ", "), locale.List(titles)
}
