package sim

import (
	"math"

	"gasctl/model/formula"
)

// Sums are what is kept of a range of runs. Their size does not grow with the runs. All of it is
// exported, so that encoding/gob carries it without loss.
type Sums struct {
	From, Runs int64 // how many runs come before the range, and how many are in it

	Moments map[Key]Moments // runs in which a value and all its neighbours were 0 are left out
	Spreads map[Key]Spread
	Ratios  map[Key]Ratios

	// Scouted is what a few runs with freak rolls have given. Only the block at scoutAt has it.
	Scouted Reach

	// Certain says that nothing is left to chance. Only the first block knows. Of a Pair, it says
	// so for each side.
	Certain [2]bool
}

// A Key names something that is noted in each run.
type Key struct {
	Name      string
	Side      int // of a Pair: 0 or 1
	Place     int // in the line-up; or the number of a formula's step
	Item, Tag int // an effect or an attribute, and a tag
}

// Add adds the runs that come next. The result depends on how the runs were grouped, in its last
// bits, so add whole blocks, one by one, to the zero Sums.
func (s *Sums) Add(next *Sums) {
	if s.Runs == 0 {
		*s = *newSums(next.From)
	}
	s.Runs += next.Runs
	for key, m := range next.Moments {
		s.Moments[key] = s.Moments[key].plus(m)
	}
	for key, spread := range next.Spreads {
		s.Spreads[key] = s.Spreads[key].plus(spread)
	}
	for key, r := range next.Ratios {
		s.Ratios[key] = s.Ratios[key].plus(r)
	}
	if next.Scouted != nil {
		s.Scouted = next.Scouted
	}
	for side, certain := range next.Certain {
		s.Certain[side] = s.Certain[side] || certain
	}
}

func newSums(from int64) *Sums {
	return &Sums{From: from, Moments: map[Key]Moments{}, Spreads: map[Key]Spread{}, Ratios: map[Key]Ratios{}}
}

// all is the moments of something that every run has.
func (s *Sums) all(key Key) Moments {
	m := s.Moments[key]
	return m.plus(Moments{N: s.Runs - m.N})
}

// known makes an estimate exact if nothing was left to chance.
func (s *Sums) known(e Estimate) Estimate {
	if s.Certain[0] && !(e.StandardError > 0) {
		return exactly(e.Value)
	}
	return e
}

// mean is that of something that every run has.
func (s *Sums) mean(key Key) Estimate {
	m := s.all(key)
	e := s.meanOf(m)
	if unseen := s.unseen(key, m); math.Abs(unseen) > math.Abs(e.leap) {
		e.leap = unseen
	}
	return e
}

// unseen is how far beyond all the runs a freak one is known to be able to lie. It is below 0 for one below them.
func (s *Sums) unseen(key Key, m Moments) (beyond float64) {
	ends, scouted := s.Scouted[key]
	if scouted && ends.Max > m.Max && !Alike(ends.Max, m.Max) {
		beyond = ends.Max - m.Max
	}
	if scouted && m.Min-ends.Min > beyond && !Alike(ends.Min, m.Min) {
		beyond = ends.Min - m.Min
	}
	return beyond
}

func (s *Sums) meanOf(m Moments) Estimate {
	if m.N == 0 {
		return s.known(Estimate{Kind: Mean, Value: math.NaN(), StandardError: math.NaN()})
	}
	e := Estimate{Kind: Mean, Value: Tidy(m.Mean), Runs: m.N, StandardError: m.deviation() / math.Sqrt(float64(m.N)), Sway: m.Max - m.Min}
	if e.StandardError > 0 && formula.Finite(m.M3) {
		e.leap = m.M3 / m.M2
	}
	return s.known(e)
}

// stddev is that of something that every run has.
func (s *Sums) stddev(key Key) Estimate {
	m := s.all(key)
	e := Estimate{Kind: Mean, Value: m.deviation(), Runs: m.N}
	n, variance := float64(m.N), times(e.Value, e.Value)
	switch {
	case variance > 0:
		e.StandardError = math.Sqrt((m.M4/n-times((n-3)/(n-1), variance*variance))/n) / (2 * e.Value)
		e.Sway = (m.Max - m.Min) * (m.Max - m.Min) / (2 * e.Value)
	case s.Certain[0]:
		return exactly(0)
	case !Alike(m.Min, m.Max):
		e.Sway = math.Inf(1) // the first run that differs moves it out of all proportion
	}
	if unseen := s.unseen(key, m); unseen != 0 { // as many such runs as may have stayed away would add this much
		z := normalBound(Confidence)
		e.StandardError = max(e.StandardError, (math.Sqrt(variance+z*z*unseen*unseen/n)-e.Value)/z)
	}
	return e
}

// rate is the share of the runs in which something that is 0 or 1 was 1.
func (s *Sums) rate(key Key) Estimate {
	m := s.Moments[key]
	return s.share(int64(math.Round(m.Mean*float64(m.N))), s.Runs)
}

func (s *Sums) share(count, of int64) Estimate {
	p := float64(count) / float64(of)
	return s.known(Estimate{Kind: Rate, Value: p, Runs: of, StandardError: math.Sqrt(p * (1 - p) / float64(of))})
}

func (s *Sums) quantile(key Key, share float64) Estimate {
	spread := s.Spreads[key]
	e := Estimate{Kind: Quantile, Value: math.NaN(), Runs: spread.count(), spread: spread, share: share}
	if e.Runs > 0 {
		value, _ := spread.ranked(formula.Ceil(share * float64(e.Runs)))
		e.Value = Tidy(value)
	}
	if len(spread.Buckets) > 1 {
		return e
	}
	return s.known(e)
}

// A sketch is the main figures of a number that depends on chance.
type sketch struct{ mean, stddev, min, max Estimate }

// sketch leaves out the deviation.
func (s *Sums) sketch(m Moments) sketch {
	extreme := func(x float64) Estimate {
		if m.N == 0 {
			x = math.NaN()
		}
		return Estimate{Kind: Extreme, Value: Tidy(x), Runs: m.N}
	}
	return sketch{mean: s.meanOf(m), min: extreme(m.Min), max: extreme(m.Max)}
}
