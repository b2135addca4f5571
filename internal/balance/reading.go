package balance

import (
	"context"
	"math"

	"gasctl/internal/target"
	"gasctl/sim/sample"
)

// An observation is a probe and some runs of it. An exact probe has none.
type observation struct {
	*target.Probe
	sums *sample.Sums
}

// large reports whether there are enough runs to trust that what has not come up is rare.
func (s observation) large() bool { return s.Experiment == nil || s.sums.Runs >= trustedRuns }

// findExtremes searches for rare outcomes once the sample is large.
func (s observation) findExtremes(ctx context.Context) {
	if s.Experiment != nil && s.large() {
		s.FindExtremes(ctx)
	}
}

// A reading is the figures of one level of a plan, at one look.
type reading struct {
	keys         []target.Key
	own, divisor func(target.Key) target.Figure // the divisor is nil unless the target is relative
	looks        []look
}

// read takes an observation of each query of a plan.
func read(observations []observation) reading {
	var r reading
	for i, s := range observations {
		r.looks = append(r.looks, look{runs: s.sums.Runs, large: s.large(), logRisk: logRisk(float64(len(observations)))})
		figures := s.Read(s.sums)
		switch {
		case i == 0:
			for _, f := range figures {
				r.keys = append(r.keys, f.Key)
			}
			r.own = s.byKey(figures)
		case len(figures) == len(s.Metrics): // the base's only row divides every row
			r.divisor = func(key target.Key) target.Figure { return figures[key.Metric] }
		default:
			r.divisor = s.byKey(figures)
		}
	}
	return r
}

func (s observation) byKey(figures []target.Figure) func(target.Key) target.Figure {
	index := make(map[target.Key]int, len(figures))
	for i, f := range figures {
		index[f.Key] = i
	}
	return func(key target.Key) target.Figure {
		if i, found := index[key]; found {
			return figures[i]
		}
		return s.Missing(key, s.sums)
	}
}

// interval returns a figure, divided by that of the base. The zero reading has no values.
func (r reading) interval(key target.Key) interval {
	switch {
	case r.own == nil:
		return interval{value: math.NaN()}
	case r.divisor == nil:
		return r.looks[0].interval(r.own(key))
	}
	return r.looks[0].interval(r.own(key)).over(r.looks[1].interval(r.divisor(key)))
}

func (r reading) whyNoValue(plan *target.Plan, key target.Key) string {
	if f := r.own(key); r.divisor == nil || math.IsNaN(f.Value) {
		return f.WhyBlank
	}
	divided := "it is divided by that of " + plan.Base.Name
	if base := r.divisor(key); math.IsNaN(base.Value) {
		return divided + ", where " + base.WhyBlank
	}
	return divided + ", which is 0"
}

// label says which figure a key is about. It names the row only if there are several.
func (r reading) label(plan *target.Plan, level int, key target.Key, keys int) Label {
	l := Label{Name: plan.Name, Level: plan.Level(plan.Levels[level]), Metric: plan.Metrics[key.Metric], title: plan.Title, column: plan.Column(key.Metric)}
	if keys > len(plan.Metrics) {
		l.Row, l.rowTitle = key.Row, r.own(key).RowTitle
	}
	return l
}
