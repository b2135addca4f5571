package sample

import (
	"fmt"
	"math"
	"testing"

	"gasctl/model/formula"
	"gasctl/sim/internal/random"
	"gasctl/sim/stats"
)

// A toy is an experiment on stratified draws whose true figures are known. It returns one run's value,
// which is NaN if the run has none, and what a ratio divides that by.
type toy func(draw func() float64) (value, over float64)

var valueKey = Key{Name: "value"}

func (play toy) NewPlayer(r *Recorder) (*Player, error) {
	value, over := r.Add(Series{Key: valueKey, Optional: true}), r.Add(Series{Key: Key{Name: "over"}})
	ratio := Metric{Name: "ratio", Of: value, Over: over}
	r.AddRatios(ratio)
	var source random.Source
	var stream random.Stream
	draw := func() float64 { return random.Fraction(source.Stratify(stream.Next())) }
	return &Player{Metrics: []Metric{ratio}, Play: func(seed, run uint64) error {
		source = random.Stratified(seed, run)
		stream = source.Stream(0, 1)
		x, y := play(draw)
		r.Set(value, x)
		r.Set(over, y)
		return nil
	}}, nil
}

func valueOf(play func(draw func() float64) float64) toy {
	return func(draw func() float64) (float64, float64) { return play(draw), 1 }
}

func coin(p float64) toy {
	return valueOf(func(draw func() float64) float64 { return formula.Truth(draw() < p) })
}

// withHistogram also keeps the distribution of a toy's value.
type withHistogram struct{ toy }

func (h withHistogram) NewPlayer(r *Recorder) (*Player, error) {
	p, err := h.toy.NewPlayer(r)
	r.series[0].Histogram = true
	return p, err
}

type knownFigure struct {
	name       string
	experiment Experiment
	read       func(*Sums) stats.Estimate
	truth      float64
	fewestRuns int64 // with fewer, nothing in a toy's sample shows that it has a jackpot
}

func knownFigures() []knownFigure {
	mean := func(s *Sums) stats.Estimate { return s.Mean(valueKey) }
	rate := func(s *Sums) stats.Estimate { return s.Rate(valueKey) }
	deviation := func(s *Sums) stats.Estimate { return s.StdDev(valueKey) }
	change := func(s *Sums) stats.Estimate { e, _ := s.Change("ratio"); return e }
	quantile := func(share float64) func(*Sums) stats.Estimate {
		return func(s *Sums) stats.Estimate { return s.Quantile(valueKey, share) }
	}
	sum := valueOf(func(draw func() float64) float64 { return draw() + draw() + draw() })
	product := valueOf(func(draw func() float64) float64 { return 1 + (draw()-0.5)*(draw()-0.5) }) // gains nothing
	waiting := valueOf(func(draw func() float64) float64 { return -math.Log(1 - draw()) })
	jackpot := func(p, prize float64) toy {
		return valueOf(func(draw func() float64) float64 { return draw() + prize*formula.Truth(draw() < p) })
	}
	race := func(lead float64) toy {
		return valueOf(func(draw func() float64) float64 { return formula.Truth(draw()+lead > draw()) })
	}
	perSecond := func(power float64) toy {
		return func(draw func() float64) (float64, float64) {
			time := 1 + draw()
			return time * draw() * power, time
		}
	}
	overWins := valueOf(func(draw func() float64) float64 {
		if x := draw(); x > draw() {
			return x
		}
		return math.NaN()
	})
	figures := []knownFigure{
		{"a sum", sum, mean, 1.5, 0},
		{"a product", product, mean, 1, 0},
		{"a skewed mean", waiting, mean, 1, 0},
		{"a jackpot in every other group", jackpot(0.005, 100), mean, 1, 1000},
		{"a jackpot that is nearly always once in a group", jackpot(0.0102, 100), mean, 1.52, 1000},
		{"a small, rare jackpot", jackpot(0.0005, 3), mean, 0.5015, 0},
		{"a mean over the wins", overWins, func(s *Sums) stats.Estimate { return s.OptionalMean(valueKey) }, 2.0 / 3, 0},
		{"a ratio", perSecond(1), func(s *Sums) stats.Estimate { return s.Ratio("ratio") }, 0.5, 0},
		{"a deviation", sum, deviation, 0.5, 0},
		{"a skewed deviation", waiting, deviation, 1, 0},
		{"a median", withHistogram{sum}, quantile(0.5), 1.5, 0},
		{"a far percentile", withHistogram{waiting}, quantile(0.9), math.Ln10, 30},
		{"a win rate", race(0), rate, 0.5, 0},
		{"a high win rate", race(0.9), rate, 0.995, 0},
		{"a rate that gains nothing", valueOf(func(draw func() float64) float64 { return formula.Truth(draw() < 0.5 != (draw() < 0.5)) }), rate, 0.5, 0},
		{"a change of a ratio", Pair{perSecond(1), perSecond(1.1)}, change, 0.05, 0},
		{"a change of a win rate", Pair{race(0), race(0.01)}, change, 0.00995, 1000},
		{"a change of a chance", Pair{coin(0.25), coin(0.2601)}, change, 0.0101, 1000},
	}
	for _, p := range []float64{0.0002, 0.004, 0.2502, 0.999} {
		figures = append(figures, knownFigure{fmt.Sprint("a chance of ", p), coin(p), rate, p, 0})
	}
	return figures
}

// wantCoverage fails if so many misses are clearly more than 6 in 100.
func wantCoverage(t *testing.T, what string, misses, samples int) {
	t.Helper()
	if float64(misses) > 0.06*float64(samples)+1.5*math.Sqrt(0.06*0.94*float64(samples)) {
		t.Errorf("%s: %d of %d intervals miss the truth", what, misses, samples)
	}
}

func (f knownFigure) missedBy(sums *Sums) bool {
	e := f.read(sums)
	return !(math.Abs(e.Value-f.truth) <= e.Margin(stats.Confidence))
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const seeds = 300
	// Few runs, too few groups, just enough, a part of a group left over, and many.
	counts := []int64{10, 30, 200, 800, 1250, 2000}
	for _, f := range knownFigures() {
		misses := make([]int, len(counts))
		for seed := range uint64(seeds) {
			play := newPlay(t, f.experiment, seed)
			for i, runs := range counts {
				if sums := play(runs); runs >= f.fewestRuns && f.missedBy(sums) {
					misses[i]++
				}
			}
		}
		for i, runs := range counts {
			wantCoverage(t, fmt.Sprintf("%s, %d runs", f.name, runs), misses[i], seeds)
		}
	}
}

// newPlay returns a function that plays on to a number of runs.
func newPlay(t *testing.T, e Experiment, seed uint64) func(runs int64) *Sums {
	sampler := Sampler{Experiment: e, Seed: seed, Workers: 1}
	return func(runs int64) *Sums {
		if err := sampler.Until(t.Context(), runs, nil); err != nil {
			t.Fatal(err)
		}
		return &sampler.Sums
	}
}

// Sampling stops sooner when the groups happen to agree, which is when their spread is too small.
func TestIntervalsCoverTheTruthWhenSamplingStopsAtAPrecision(t *testing.T) {
	const seeds = 200
	for _, f := range knownFigures() {
		e := f.read(newPlay(t, f.experiment, 0)(2000))
		if e.Spread.Groups == 0 {
			continue
		}
		s, misses := Options{Workers: 1, Runs: 6000, Error: e.Margin(stats.Confidence)}, 0
		if e.Kind != stats.Rate {
			s.Error /= e.Value
		}
		for s.Seed = range uint64(seeds) {
			sums, err := Run(t.Context(), f.experiment, s, func(s *Sums) []stats.Estimate { return []stats.Estimate{f.read(s)} })
			if err != nil {
				t.Fatal(err)
			}
			if f.missedBy(sums) {
				misses++
			}
		}
		wantCoverage(t, f.name, misses, seeds)
	}
}

func TestGroupsNeverWidenAnInterval(t *testing.T) {
	for _, f := range knownFigures() {
		e := f.read(newPlay(t, f.experiment, 1)(10_000))
		independent := e
		independent.Spread = stats.Spread{}
		if e.Margin(stats.Confidence) > independent.Margin(stats.Confidence) {
			t.Errorf("%s: %+v", f.name, e)
		}
	}
}

func TestOnlyWholeGroupsCount(t *testing.T) {
	play := newPlay(t, coin(0.25), 1)
	for _, c := range [][2]int64{{99, 0}, {150, 0}, {400, 200}, {750, 500}} { // a group that is played in two calls is not whole
		if sums := play(c[0]); sums.GroupedRuns != c[1] || sums.Groups[valueKey].Runs != c[1] || c[1] > 0 && sums.Groups[valueKey].Means.Mean != 0.25 {
			t.Errorf("after %d runs: %d in groups, and %+v", c[0], sums.GroupedRuns, sums.Groups[valueKey])
		}
	}
}
