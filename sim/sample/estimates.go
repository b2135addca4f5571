package sample

import (
	"math"

	"gasctl/sim/stats"
)

// spread returns that of the mean of a series that every run has.
func (s *Sums) spread(key Key) stats.Spread {
	groups := s.Groups[key]
	return groups.Plus(stats.EqualGroups((s.GroupedRuns-groups.Runs)/GroupRuns, GroupRuns, 0)).Spread(s.All(key))
}

// exactIfDeterministic drops the interval of an estimate if every run is the same.
func (s *Sums) exactIfDeterministic(e stats.Estimate) stats.Estimate {
	if s.Deterministic && !(e.StandardError > 0) {
		return stats.Exactly(e.Value)
	}
	return e
}

// Mean estimates the mean of a series that every run has.
func (s *Sums) Mean(key Key) stats.Estimate {
	m := s.All(key)
	e := s.meanOf(m, s.spread(key))
	if unseen := s.unseen(key, m); math.Abs(unseen) > math.Abs(e.Tail) {
		e.Tail = unseen
	}
	return e
}

// OptionalMean estimates the mean of an optional series, over the runs that have it.
func (s *Sums) OptionalMean(key Key) stats.Estimate {
	m := s.Moments[key]
	return s.meanOf(m, s.Groups[key].Spread(m))
}

// unseen is the signed distance from the sample to the farthest extreme that lies outside it, or 0.
func (s *Sums) unseen(key Key, m stats.Moments) (beyond float64) {
	ends, found := s.Extremes[key]
	if found && ends.Max > m.Max && !stats.NearlyEqual(ends.Max, m.Max) {
		beyond = ends.Max - m.Max
	}
	if found && m.Min-ends.Min > beyond && !stats.NearlyEqual(ends.Min, m.Min) {
		beyond = ends.Min - m.Min
	}
	return beyond
}

func (s *Sums) meanOf(m stats.Moments, spread stats.Spread) stats.Estimate {
	if m.N == 0 {
		return s.exactIfDeterministic(stats.Estimate{Kind: stats.Mean, Value: math.NaN(), StandardError: math.NaN()})
	}
	return s.exactIfDeterministic(stats.Estimate{
		Kind: stats.Mean, Value: stats.Shorten(m.Mean), Runs: m.N, StandardError: m.StandardError(),
		Influence: m.Max - m.Min, Tail: m.Tail(), Spread: spread,
	})
}

// StdDev estimates the standard deviation of a series that every run has.
func (s *Sums) StdDev(key Key) stats.Estimate {
	m := s.All(key)
	e := stats.Estimate{Kind: stats.Mean, Value: m.StdDev(), Runs: m.N}
	n, variance := float64(m.N), stats.Mul(e.Value, e.Value)
	switch {
	case variance > 0:
		e.StandardError = math.Sqrt((m.M4/n-stats.Mul((n-3)/(n-1), variance*variance))/n) / (2 * e.Value)
		e.Influence = (m.Max - m.Min) * (m.Max - m.Min) / (2 * e.Value)
	case s.Deterministic:
		return stats.Exactly(0)
	case !stats.NearlyEqual(m.Min, m.Max):
		e.Influence = math.Inf(1) // the first run that differs moves it out of all proportion
	}
	// Allow for as many far runs as the sample may have missed. A small one usually lacks the farthest.
	unseen := math.Abs(s.unseen(key, m))
	if variance > 0 {
		unseen = max(unseen, (m.Max-m.Min)*(1-n/stats.FewRuns))
	}
	if unseen > 0 {
		z := stats.NormalQuantile(stats.Confidence)
		e.StandardError = max(e.StandardError, (math.Sqrt(variance+z*z*unseen*unseen/n)-e.Value)/z)
	}
	return e
}

// Rate estimates how often a series of 0 and 1 is 1.
func (s *Sums) Rate(key Key) stats.Estimate {
	m := s.Moments[key]
	e := s.Share(int64(math.Round(m.Mean*float64(m.N))), s.Runs)
	e.Spread = s.spread(key)
	return e
}

// Share estimates a probability from a count of runs. Its error is that of independent runs, so Rate is tighter.
func (s *Sums) Share(count, of int64) stats.Estimate {
	p := float64(count) / float64(of)
	return s.exactIfDeterministic(stats.Estimate{
		Kind: stats.Rate, Value: p, Runs: of, StandardError: math.Sqrt(p * (1 - p) / float64(of)), Influence: 1, Tail: 1 - stats.Mul(2, p),
	})
}

// Quantile estimates the value below which a share of a series lies.
func (s *Sums) Quantile(key Key, share float64) stats.Estimate {
	h := s.Histograms[key]
	if len(h.Buckets) > 1 {
		return h.Quantile(share)
	}
	return s.exactIfDeterministic(h.Quantile(share))
}

// Summary estimates the mean, the deviation and the range of a series that every run has.
func (s *Sums) Summary(key Key) stats.Summary {
	m := s.All(key)
	extreme := func(x float64) stats.Estimate {
		if m.N == 0 {
			x = math.NaN()
		}
		return stats.Estimate{Kind: stats.Extreme, Value: stats.Shorten(x), Runs: m.N}
	}
	return stats.Summary{Mean: s.Mean(key), StdDev: s.StdDev(key), Min: extreme(m.Min), Max: extreme(m.Max)}
}

// Bins estimates the distribution of a series, over the runs that have it. If there are more than
// most values, it has up to 50 bins.
func (s *Sums) Bins(key Key, most int) (bins []stats.Bin) {
	h := s.Histograms[key]
	runs := h.Count()
	for _, b := range h.Bins(most) {
		bins = append(bins, stats.Bin{Value: b.Mean(), Min: b.Min, Max: b.Max, P: s.Share(b.Count, runs)})
	}
	return bins
}
