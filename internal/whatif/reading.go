package whatif

import (
	"context"
	"math"

	"gasctl/internal/whatif/measure"
	"gasctl/sim"
)

// A sample is a probe and some runs of it. One that is exact has none.
type sample struct {
	*measure.Probe
	sums *sim.Sums
}

// thorough reports whether the runs are enough to be trusted with what they have not shown.
func (s sample) thorough() bool { return s.Cell == nil || s.sums.Runs >= trustedRuns }

// scout lets a sample that has become thorough know of the outcomes that are too rare for it.
func (s sample) scout(ctx context.Context) {
	if s.Cell != nil && s.thorough() {
		s.Scout(ctx)
	}
}

// A reading is the figures of one level of a plan, at one look.
type reading struct {
	keys         []measure.Key
	own, divisor func(measure.Key) measure.Figure // the divisor is nil unless the target is relative
	looks        []look
}

// read takes a sample of each of a plan's questions.
func read(samples []sample) reading {
	var r reading
	for i, s := range samples {
		r.looks = append(r.looks, look{runs: s.sums.Runs, thorough: s.thorough(), evidence: evidence(float64(len(samples)))})
		figures := s.Read(s.sums)
		switch {
		case i == 0:
			for _, f := range figures {
				r.keys = append(r.keys, f.Key)
			}
			r.own = s.byKey(figures)
		case len(figures) == len(s.Metrics): // the base's only row divides every row
			r.divisor = func(key measure.Key) measure.Figure { return figures[key.Metric] }
		default:
			r.divisor = s.byKey(figures)
		}
	}
	return r
}

func (s sample) byKey(figures []measure.Figure) func(measure.Key) measure.Figure {
	index := make(map[measure.Key]int, len(figures))
	for i, f := range figures {
		index[f.Key] = i
	}
	return func(key measure.Key) measure.Figure {
		if i, found := index[key]; found {
			return figures[i]
		}
		return s.Absent(key, s.sums)
	}
}

// span gives a figure, divided by that of the base. The zero reading has no value for any.
func (r reading) span(key measure.Key) span {
	switch {
	case r.own == nil:
		return span{value: math.NaN()}
	case r.divisor == nil:
		return r.looks[0].span(r.own(key))
	}
	return r.looks[0].span(r.own(key)).over(r.looks[1].span(r.divisor(key)))
}

func (r reading) whyNoValue(plan *measure.Plan, key measure.Key) string {
	if f := r.own(key); r.divisor == nil || math.IsNaN(f.Value) {
		return plan.WhyNoValue(f)
	}
	divided := "it is divided by that of " + plan.Base.Target.Name
	if base := r.divisor(key); math.IsNaN(base.Value) {
		return divided + ", where " + plan.Base.WhyNoValue(base)
	}
	return divided + ", which is 0"
}
