package sample

import (
	"math"

	"gasctl/sim/internal/random"
	"gasctl/sim/stats"
)

const (
	// GroupRuns is the size of a group. A sample is most precise if it ends at the end of a group.
	GroupRuns = random.GroupRuns

	// batchRuns is how many runs a Recorder holds before they are summed.
	batchRuns = 2 * GroupRuns
)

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

// AddRatios keeps the sums of one metric for Sums.Ratio, or of two for Sums.Change, under the name of the first.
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
	// The batch has whole groups from first up to last, and parts of groups around them.
	first := min(runs, int((GroupRuns-(sums.From+sums.Runs)%GroupRuns)%GroupRuns))
	last := runs - (runs-first)%GroupRuns
	sums.Runs, sums.GroupedRuns = sums.Runs+int64(runs), sums.GroupedRuns+int64(last-first)
	for i, side := range r.sides {
		side.addTo(sums.Sides[i], runs)
	}
	for _, s := range r.series {
		m, groups := stats.MomentsOf(s.values[:first]).Plus(stats.MomentsOf(s.values[last:runs])), stats.Groups{}
		for from := first; from < last; from += GroupRuns {
			group := stats.MomentsOf(s.values[from : from+GroupRuns])
			m, groups = m.Plus(group), groups.Plus(stats.EqualGroups(1, group.N, group.Mean))
		}
		if m.N > 0 && (s.Optional || m.Min != 0 || m.Max != 0) {
			sums.Moments[s.Key], sums.Groups[s.Key] = sums.Moments[s.Key].Plus(m), sums.Groups[s.Key].Plus(groups)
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
		sums.Ratios[name] = sums.Ratios[name].plus(ratioSumsOf(terms, first, last))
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
