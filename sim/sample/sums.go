package sample

import "gasctl/sim/stats"

// Sums are the statistics of a range of runs. Their size does not grow with the runs. All fields
// are exported, so that a shard file can hold them.
type Sums struct {
	From, Runs  int64 // how many runs come before the range, and how many are in it
	GroupedRuns int64 // how many of them are in whole groups

	Moments    map[Key]stats.Moments // without the batches in which a value was always 0
	Groups     map[Key]stats.Groups  // of the same batches
	Histograms map[Key]stats.Histogram
	Ratios     map[string]RatioSums

	Extremes      Extremes // from a short search
	Deterministic bool     // whether every run is the same
	Sides         []*Sums  // of a Pair
}

func newSums(from int64, sides int) *Sums {
	s := &Sums{
		From: from, Moments: map[Key]stats.Moments{}, Groups: map[Key]stats.Groups{},
		Histograms: map[Key]stats.Histogram{}, Ratios: map[string]RatioSums{},
	}
	for range sides {
		s.Sides = append(s.Sides, newSums(from, 0))
	}
	return s
}

// Add adds the runs that come next. The last bits of the result depend on how runs are grouped, so
// always add whole blocks, one by one, to the zero Sums.
func (s *Sums) Add(next *Sums) {
	if s.Runs == 0 {
		*s = *newSums(next.From, len(next.Sides))
	}
	s.Runs, s.GroupedRuns, s.Deterministic = s.Runs+next.Runs, s.GroupedRuns+next.GroupedRuns, s.Deterministic || next.Deterministic
	for key, m := range next.Moments {
		s.Moments[key], s.Groups[key] = s.Moments[key].Plus(m), s.Groups[key].Plus(next.Groups[key])
	}
	for key, h := range next.Histograms {
		s.Histograms[key] = s.Histograms[key].Plus(h)
	}
	for name, r := range next.Ratios {
		s.Ratios[name] = s.Ratios[name].plus(r)
	}
	if next.Extremes != nil {
		s.Extremes = next.Extremes
	}
	for i := range min(len(s.Sides), len(next.Sides)) {
		s.Sides[i].Add(next.Sides[i])
	}
}

// All returns the moments of a series that every run has.
func (s *Sums) All(key Key) stats.Moments {
	m := s.Moments[key]
	return m.Plus(stats.Moments{N: s.Runs - m.N})
}
