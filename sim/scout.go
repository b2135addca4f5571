package sim

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"

	"gasctl/sim/gas"
)

// A Reach is the least and the most that one run is known to be able to give, of each thing that is noted.
type Reach map[Key]struct{ Min, Max float64 }

// Scout looks for the outcomes of a cell that are too rare for a sample to show, by playing runs
// that each have one streak of freak rolls. The cell must have been solved.
func Scout(ctx context.Context, cell Cell) Reach { return scout(ctx, cell, 0, 2000) }

// scoutAt is the block in which a sample is scouted briefly. Otherwise a jackpot that never came
// would leave an error of 0.
const scoutAt = 4 * pageRuns

func scoutBriefly(ctx context.Context, e Experiment) Reach {
	const runs = 50
	pair, isPair := e.(Pair)
	if !isPair {
		return scout(ctx, e, 0, runs)
	}
	both := Reach{}
	maps.Copy(both, scout(ctx, pair.Before, 0, runs))
	maps.Copy(both, scout(ctx, pair.After, 1, runs))
	return both
}

func scout(ctx context.Context, cell Experiment, side int, runs uint64) Reach {
	var noted record
	var world *gas.World
	p, err := cell.player(&noted, side)
	if err != nil {
		return nil
	}
	switch p := p.(type) {
	case *fightPlayer:
		world = p.fight.World()
	case *damagePlayer:
		world = p.world.World
	default:
		return nil
	}
	reach, rolls := Reach{}, &streak{Rand: rand.New(rand.NewPCG(1, 1))}
	world.SetRoller(rolls)
	for run := uint64(1); run <= runs && ctx.Err() == nil; run++ {
		if rolls.plan(); p.play(DefaultSeed, run) != nil {
			continue // sampling reports an error that it meets, with a run that can be traced
		}
		for _, s := range noted.series {
			if x := s.values[0]; !s.optional {
				ends, seen := reach[s.key]
				if !seen {
					ends.Min, ends.Max = x, x
				}
				ends.Min, ends.Max = min(ends.Min, x), max(ends.Max, x)
				reach[s.key] = ends
			}
		}
	}
	return reach
}

// Widened returns the sums with the least and the greatest values of a reach. No mean or deviation
// changes, only how far it may be swayed.
func (s *Sums) Widened(reach Reach) *Sums {
	wide := *s
	wide.Moments = maps.Clone(s.Moments)
	for key, ends := range reach {
		if m := s.all(key); ends.Min < m.Min || ends.Max > m.Max {
			m.Min, m.Max = min(m.Min, ends.Min), max(m.Max, ends.Max)
			wide.Moments[key] = m
		}
	}
	return &wide
}

// A streak is a gas.Roller that is fair up to some roll of a run. From there on it favours the ends
// of each roll, until what it has given is too unlikely for any sample.
//
// Rolls are sorted by how unlikely their ends are, and each sort starts as many streaks. So one
// slim chance is not lost among a thousand common rolls.
type streak struct {
	*rand.Rand
	asked, usual [64]int // how many rolls of each sort this run has had, and the last run that had any

	sort, after int // the streak starts after so many rolls of this sort
	started     bool
	odds        float64 // of what it has given
}

// plan chooses where the next run's streak starts.
func (s *streak) plan() {
	var sorts []int
	for sort, asked := range s.asked {
		if asked > 0 {
			s.usual[sort] = asked
		}
		if s.usual[sort] > 0 {
			sorts = append(sorts, sort)
		}
	}
	clear(s.asked[:])
	if s.started, s.odds = false, 1; len(sorts) > 0 {
		s.sort = sorts[s.IntN(len(sorts))]
		s.after = s.IntN(s.usual[s.sort])
	}
}

// covers counts a roll whose ends have some odds, and reports whether it is in the streak.
func (s *streak) covers(odds float64) bool {
	sort := min(-math.Ilogb(odds), len(s.asked)-1)
	s.asked[sort]++
	s.started = s.started || sort == s.sort && s.asked[sort] > s.after
	return s.started && s.odds > 1.0/MaxRuns
}

func (s *streak) Chance(p float64) bool {
	if slim := min(p, 1-p); slim > dust && s.covers(slim) && s.IntN(2) == 0 {
		s.odds *= slim
		return p < 0.5
	}
	return s.Float64() < p
}

// either gives one of a roll's ends, which have some odds each, or the fair outcome.
func (s *streak) either(odds, low, high, fair float64) float64 {
	if !s.covers(odds) || s.IntN(3) == 0 {
		return fair
	}
	s.odds *= odds
	return [...]float64{low, high}[s.IntN(2)]
}

func (s *streak) RandInt(low, high int64) float64 {
	return s.either(1/float64(high-low+1), float64(low), float64(high), float64(low+s.Int64N(high-low+1)))
}

func (s *streak) Dice(count, sides int64) float64 {
	fair := count
	for range count {
		fair += s.Int64N(sides)
	}
	return s.either(math.Pow(float64(sides), -float64(count)), float64(count), float64(count*sides), float64(fair))
}

// Random stays just inside its ends, as a fair roll does. Most formulas treat the hundredth that is
// nearest to an end alike, so that is what it counts as.
func (s *streak) Random(low, high float64) float64 {
	share := s.either(0.01, 1.0/MaxRuns, 1-1.0/MaxRuns, s.Float64())
	return low + times(share, high-low)
}
