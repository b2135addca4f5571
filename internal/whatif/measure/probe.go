package measure

import (
	"context"
	"math"
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/sim"
	"gasctl/table"
)

// A Probe is a question at one level.
type Probe struct {
	*Question
	Cell sim.Cell // what is to be sampled; nil if all is exact

	exact sim.Result
	reach sim.Reach // nil until it has been scouted
}

// A Figure is one number that a target bounds.
type Figure struct {
	sim.Estimate
	Key
	Limits

	// Timeouts is the share of runs that the figure leaves out because they time out. It is an exact
	// 0 if the figure is over all runs, or if the target bounds that share itself.
	Timeouts sim.Estimate

	absent bool // whether the study has no row for it
}

// Limits are the least and the most that one run can add to a mean. They are infinite if that is not known.
type Limits struct{ Floor, Ceiling float64 }

// A Key tells a figure from the others of its probe.
type Key struct {
	Row    string // the labels that `where` leaves open: "item Sword, rarity Magic"
	Metric int    // an index into the question's Metrics
}

// sparse are the tables in which what does not occur has no row, and whether such a row is all 0
// even when sampled. In the others, sampling may have joined it to its neighbours.
var sparse = map[string]bool{"breakdown": true, "hits": true, "drops": true, "distribution": false, "histogram": false}

// GainsRows reports whether more runs may give more rows.
func (p *Probe) GainsRows() bool {
	_, is := sparse[p.table]
	return is && p.Cell != nil
}

// Scout looks, once, for rare outcomes that could move a figure far. From then on Read allows for them.
func (p *Probe) Scout(ctx context.Context) {
	unlimited := func(metric string) bool { return math.IsInf(p.limits(metric).Ceiling, 1) }
	if p.reach == nil && slices.ContainsFunc(p.Metrics, unlimited) {
		p.reach = sim.Scout(ctx, p.Cell)
	}
}

// Read gives the figures of each row that is picked, or of one that stands in if none is. It needs
// sums if the probe has a Cell.
func (p *Probe) Read(sums *sim.Sums) []Figure {
	result := &p.exact
	if p.Cell != nil {
		result = new(sim.Result)
		p.Cell.Report(result, sums.Widened(p.reach))
	}
	t := result.Tables.Table(p.table)
	labels := slices.DeleteFunc(columnNames(t, isLabel), func(name string) bool {
		_, picked := p.picks[name]
		return picked || name == "level" || name == sim.OtherLevel || name == "rank" || p.Target.Study == model.UnitStudy
	})
	var figures []Figure
	for row := range t.Len() {
		if !p.picked(t, row) {
			continue
		}
		name := rowName(t, row, labels)
		for i, metric := range p.Metrics {
			e := sim.Estimate{Value: math.NaN()}
			if column := t.Column(metric); column != nil { // another revision may lack it
				e = result.Estimate(column, row)
			}
			figures = append(figures, Figure{e, Key{name, i}, p.limits(metric), p.timeouts(result, row, metric), false})
		}
	}
	if figures == nil {
		for i := range p.Metrics {
			figures = append(figures, p.Absent(Key{Metric: i}, sums))
		}
	}
	return figures
}

// timeouts returns Figure.Timeouts for a metric in a row of the probe's table.
func (p *Probe) timeouts(result *sim.Result, row int, metric string) sim.Estimate {
	overWins := p.table == "histogram" || p.table == "summary" && strings.HasPrefix(metric, "time_to_kill")
	overDeaths := p.table == "units" && metric == "death_time"
	if p.Target.Study != model.FightStudy || !overWins && !overDeaths || p.expectsTimeouts {
		return sim.Estimate{}
	}
	timeouts := result.Estimate(result.Tables.Table("summary").Column("timeout_rate"), 0)
	if overDeaths { // a run in which the unit has died counts, however it ends
		survivals := result.Estimate(result.Tables.Table("units").Column("death_rate"), row)
		timeouts.Value = min(timeouts.Value, sim.Tidy(1-survivals.Value))
	}
	return timeouts
}

// Absent is a figure of a row that the study has not given.
func (p *Probe) Absent(key Key, sums *sim.Sums) Figure {
	f := Figure{Key: key, Limits: p.limits(p.Metrics[key.Metric]), absent: true}
	zeroIfSampled, isSparse := sparse[p.table]
	if p.Cell != nil && !sums.Certain[0] {
		f.Kind, f.Runs = sim.Mean, sums.Runs
	}
	if !isSparse || !zeroIfSampled && (f.Kind != sim.Exact || p.Metrics[key.Metric] != "probability") {
		f.Value = math.NaN()
	}
	return f
}

// WhyNoValue says why a figure cannot be worked out.
func (q *Question) WhyNoValue(f Figure) string {
	switch metric := q.Metrics[f.Metric]; {
	case f.absent:
		return "the table " + q.table + " has no such row"
	case strings.HasPrefix(metric, "time_to_kill"):
		return "the attackers won no run"
	case metric == "death_time":
		return "the unit died in no run"
	case metric == "dps":
		return "the fight takes no time"
	case metric == "xp_to_next":
		return "there is no next level to reach"
	}
	return "the study leaves it blank"
}

func (p *Probe) picked(t *table.Table, row int) bool {
	for column, wanted := range p.picks {
		got := t.Column(column).Value(row)
		if x, isNumber := got.Number(); got.Text != wanted.Text || isNumber && !sim.Alike(x, wanted.Float) {
			return false
		}
	}
	return true
}

func rowName(t *table.Table, row int, labels []string) string {
	var parts []string
	for _, label := range labels {
		if text := t.Column(label).Value(row).String(); text != "" {
			parts = append(parts, label+" "+text)
		}
	}
	return strings.Join(parts, ", ")
}

func (p *Probe) limits(metric string) Limits {
	if slices.Contains(chances, metric) {
		return Limits{0, 1}
	}
	switch metric {
	case "time", "time_to_kill", "time_to_kill_p10", "time_to_kill_p50", "time_to_kill_p90", "time_short", "death_time":
		return Limits{0, p.duration()}
	case "uptime":
		return Limits{0, 1}
	case "dps", "stddev", "damage_stddev": // no plain means: one long fight can weigh as much as a hundred
		return Limits{math.Inf(-1), math.Inf(1)}
	}
	return Limits{0, math.Inf(1)}
}
