package sample

import (
	"math"

	"gasctl/sim/stats"
)

// batchRuns is how many runs a Recorder holds before they are summed.
const batchRuns = 200

// A Key names something that is measured in each run. The numbers are for the study to use, for
// example as a unit's place, an effect and a tag.
type Key struct {
	Name             string
	Place, Item, Tag int
}

// A Recorder holds one worker's measurements. Setting a value is a single store, and the arithmetic
// is done for a batch of runs at a time.
type Recorder struct {
	run    int // within the batch
	series []*Series
	ratios map[string][]Metric
	sides  []*Recorder // of a Pair
}

// A Series is the value of one measurement in each run of a batch. One that is added late is 0 in
// the earlier runs.
type Series struct {
	Key       Key
	Optional  bool // whether a run may lack it, as a lost fight lacks a time to kill
	Histogram bool // whether quantiles or a distribution are wanted
	values    [batchRuns]float64
}

// A Metric is the sum of one series divided by the sum of another. If Over is nil, it is the mean.
type Metric struct {
	Name     string
	Of, Over *Series
}

// Add starts a series.
func (r *Recorder) Add(s Series) *Series {
	r.series = append(r.series, &s)
	return &s
}

// AddRatios keeps the covariances of one or two metrics in Sums.Ratios, under the name of the first.
func (r *Recorder) AddRatios(metrics ...Metric) {
	if r.ratios == nil {
		r.ratios = map[string][]Metric{}
	}
	r.ratios[metrics[0].Name] = metrics
}

// Set records a value for the current run.
func (r *Recorder) Set(s *Series, x float64) { s.values[r.run] = x }

// SetIf records a value of an optional series, or that the current run has none.
func (r *Recorder) SetIf(s *Series, has bool, x float64) {
	if !has {
		x = math.NaN()
	}
	r.Set(s, x)
}

// addTo adds the first runs of the batch to some sums. It skips a series that is all 0, because
// another worker might not have added that series yet.
func (r *Recorder) addTo(sums *Sums, runs int) {
	sums.Runs += int64(runs)
	for i, side := range r.sides {
		side.addTo(sums.Sides[i], runs)
	}
	for _, s := range r.series {
		if m := stats.MomentsOf(s.values[:runs]); m.N > 0 && (s.Optional || m.Min != 0 || m.Max != 0) {
			sums.Moments[s.Key] = sums.Moments[s.Key].Plus(m)
		}
		if s.Histogram {
			sums.Histograms[s.Key] = sums.Histograms[s.Key].Plus(stats.HistogramOf(s.values[:runs]))
		}
	}
	for name, metrics := range r.ratios {
		var terms [][]float64
		for _, m := range metrics {
			terms = append(terms, m.terms(runs)...)
		}
		sums.Ratios[name] = sums.Ratios[name].Plus(stats.RatiosOf(terms))
	}
}

// terms gives the numerator and the denominator of each run.
func (m Metric) terms(runs int) [][]float64 {
	if m.Over != nil {
		return [][]float64{m.Of.values[:runs], m.Over.values[:runs]}
	}
	values, counts := make([]float64, runs), make([]float64, runs)
	for i, x := range m.Of.values[:runs] {
		if !math.IsNaN(x) {
			values[i], counts[i] = x, 1
		}
	}
	return [][]float64{values, counts}
}
