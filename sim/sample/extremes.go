package sample

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"

	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/stats"
)

// Extremes holds the smallest and the largest value that each series is known to be able to have.
type Extremes map[Key]struct{ Min, Max float64 }

// FindExtremes searches for outcomes that are too rare for a sample to show. It plays runs that each
// have one streak of extreme rolls. Those runs are biased, so they must count towards no mean.
func FindExtremes(ctx context.Context, e Experiment, runs uint64) Extremes {
	var recorder Recorder
	p, err := e.NewPlayer(&recorder)
	if err != nil || p.World == nil {
		return nil
	}
	found, rolls := Extremes{}, &streakRoller{Rand: rand.New(rand.NewPCG(1, 1)), world: p.World}
	p.World.SetRoller(rolls)
	for run := uint64(1); run <= runs && ctx.Err() == nil; run++ {
		if rolls.nextRun(); p.Play(DefaultSeed, run) != nil {
			continue // only sampling reports errors, because only its runs can be traced
		}
		for _, s := range recorder.series {
			if x := s.values[0]; !s.Optional {
				ends, seen := found[s.Key]
				if !seen {
					ends.Min, ends.Max = x, x
				}
				ends.Min, ends.Max = min(ends.Min, x), max(ends.Max, x)
				found[s.Key] = ends
			}
		}
	}
	return found
}

// Widened returns the sums with their minimums and maximums moved out to the extremes. Means and
// deviations stay the same, but their Influence grows.
func (s *Sums) Widened(extremes Extremes) *Sums {
	wide := *s
	wide.Moments = maps.Clone(s.Moments)
	for key, ends := range extremes {
		if m := s.All(key); ends.Min < m.Min || ends.Max > m.Max {
			m.Min, m.Max = min(m.Min, ends.Min), max(m.Max, ends.Max)
			wide.Moments[key] = m
		}
	}
	return &wide
}

// A streakRoller is a gas.Roller that is fair up to a random roll of each run. From there on it
// favours the ends of each roll, until the streak is too unlikely for any sample to contain.
//
// Rolls are put in classes by how unlikely their ends are, and each class starts equally many
// streaks. Otherwise one rare chance would be lost among a thousand common rolls.
type streakRoller struct {
	*rand.Rand
	world              *gas.World // the numbers that it compares with count as ends too
	counts, lastCounts [64]int    // the rolls of each class in this run, and in the last run that had any

	class, after int // the streak starts after so many rolls of this class
	started      bool
	probability  float64 // the probability of the streak so far
}

// nextRun chooses where the next run's streak starts.
func (s *streakRoller) nextRun() {
	var classes []int
	for class, asked := range s.counts {
		if asked > 0 {
			s.lastCounts[class] = asked
		}
		if s.lastCounts[class] > 0 {
			classes = append(classes, class)
		}
	}
	clear(s.counts[:])
	if s.started, s.probability = false, 1; len(classes) > 0 {
		s.class = classes[s.IntN(len(classes))]
		s.after = s.IntN(s.lastCounts[s.class])
	}
}

// covers counts a roll whose ends have that probability, and reports whether it is in the streak.
func (s *streakRoller) covers(odds float64) bool {
	class := min(-math.Ilogb(odds), len(s.counts)-1)
	s.counts[class]++
	s.started = s.started || class == s.class && s.counts[class] > s.after
	return s.started && s.probability > 1.0/MaxRuns
}

func (s *streakRoller) Chance(p float64) bool {
	if rarer := min(p, 1-p); rarer > formula.Epsilon && s.covers(rarer) && s.IntN(2) == 0 {
		s.probability *= rarer
		return p < 0.5
	}
	return s.Float64() < p
}

// fairOrEnd returns the fair outcome, or within the streak often one of the two ends.
func (s *streakRoller) fairOrEnd(odds, low, high, fair float64) float64 {
	if !s.covers(odds) || s.IntN(3) == 0 {
		return fair
	}
	s.probability *= odds
	ends := []float64{low, high}
	for _, x := range s.world.ComparedNumbers() {
		if low < x && x < high {
			ends = append(ends, x)
		}
	}
	return ends[s.IntN(len(ends))]
}

func (s *streakRoller) RandInt(low, high int64) float64 {
	return s.fairOrEnd(1/float64(high-low+1), float64(low), float64(high), float64(low+s.Int64N(high-low+1)))
}

func (s *streakRoller) Dice(count, sides int64) float64 {
	fair := count
	for range count {
		fair += s.Int64N(sides)
	}
	return s.fairOrEnd(math.Pow(float64(sides), -float64(count)), float64(count), float64(count*sides), float64(fair))
}

// Random stays just inside its ends, as a fair roll does. An end counts as a chance of 1%, because
// most formulas treat the values near it alike.
func (s *streakRoller) Random(low, high float64) float64 {
	share := s.fairOrEnd(0.01, 1.0/MaxRuns, 1-1.0/MaxRuns, s.Float64())
	return low + stats.Mul(share, high-low)
}
