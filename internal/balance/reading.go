package balance

import (
	"context"
	"math"

	"gasctl/internal/balance/target"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/sim/sample"
)

// An observation is the figures of one probe after some runs. An exact probe has no runs.
type observation struct {
	look
	probe   *target.Probe
	sums    *sample.Sums
	figures []target.Figure
	index   map[target.Key]int
}

func (o *observation) figure(key target.Key) target.Figure {
	if i, found := o.index[key]; found {
		return o.figures[i]
	}
	return o.probe.Missing(key, o.sums)
}

// A reading is one level of a plan at one look: its own observation, and then that of its base if it
// has one. It is empty for a version that cannot be asked.
type reading []observation

// with adds an observation of one of a plan's queries.
func (r reading) with(plan *target.Plan, probe *target.Probe, sums *sample.Sums) reading {
	o := observation{probe: probe, sums: sums, figures: probe.Read(sums), index: map[target.Key]int{}}
	o.look = look{runs: sums.Runs, large: probe.Experiment == nil || sums.Runs >= trustedRuns, logRisk: logRisk(float64(len(plan.Queries())))}
	for i, f := range o.figures {
		o.index[f.Key] = i
	}
	return append(r, o)
}

// findExtremes searches for rare outcomes once a sample is large.
func findExtremes(ctx context.Context, probe *target.Probe, sums *sample.Sums) {
	if probe.Experiment != nil && sums.Runs >= trustedRuns {
		probe.FindExtremes(ctx)
	}
}

func (r reading) keys() (keys []target.Key) {
	for i := 0; len(r) > 0 && i < len(r[0].figures); i++ {
		keys = append(keys, r[0].figures[i].Key)
	}
	return keys
}

// figure returns a figure of the plan itself for 0, and of its base for 1.
func (r reading) figure(query int, key target.Key) target.Figure {
	if o := &r[query]; query > 0 && len(o.figures) == len(o.probe.Metrics) { // the base's only row divides every row
		return o.figures[key.Metric]
	}
	return r[query].figure(key)
}

// interval returns a figure, divided by that of the base.
func (r reading) interval(key target.Key) interval {
	switch len(r) {
	case 0:
		return interval{value: math.NaN()}
	case 1:
		return r[0].interval(r.figure(0, key))
	}
	return r[0].interval(r.figure(0, key)).dividedBy(r[1].interval(r.figure(1, key)))
}

// maxTimeouts is the greatest share of runs that a figure may leave out because they timed out.
// The longest fights are the ones that time out, so the mean of the others is too low.
const maxTimeouts = 0.05

// judgeTimeouts fails a figure, or its divisor, that leaves out too many runs. It also returns their
// share, or 0 if that is within the limit.
func (r reading) judgeTimeouts(key target.Key) (verdict Verdict, excess float64) {
	for i := range r {
		share := r[i].interval(target.Figure{Estimate: r.figure(i, key).Timeouts})
		if verdict = worse(verdict, share.judge(results.Range{Max: maxTimeouts}, true)); share.value > maxTimeouts {
			excess = max(excess, share.value)
		}
	}
	return verdict, excess
}

func (r reading) whyNoValue(key target.Key) locale.Message {
	if f := r.figure(0, key); len(r) == 1 || math.IsNaN(f.Value) {
		return f.WhyBlank
	}
	if base := r.figure(1, key); math.IsNaN(base.Value) {
		return locale.Msg("it is divided by that of {0}, where {1}", r[1].probe.Name, base.WhyBlank)
	}
	return locale.Msg("it is divided by that of {0}, which is 0", r[1].probe.Name)
}

// label says which figure a key is about. Programs get the name of the row only if there are several.
func (r reading) label(plan *target.Plan, level int, key target.Key, keys int) Label {
	l := Label{Name: plan.Name, Level: plan.Level(plan.Levels[level]), Metric: plan.Metrics[key.Metric], Base: plan.RelativeTo}
	l.title, l.column, l.subject = plan.Title, plan.Column(key.Metric), plan.Subject()
	if keys > len(plan.Metrics) {
		l.Row, l.rowTitle = key.Row, r.figure(0, key).RowTitle
	} else {
		l.rowTitle = plan.PickedRow()
	}
	return l
}
