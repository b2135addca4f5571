package search

import (
	"context"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gasctl/model/formula"
	"gasctl/sim/sample"
)

// slots returns a space in which each slot takes one of its own options.
func slots(count, options int) Space {
	s := Space{Picks: slices.Repeat([]int{1}, count)}
	for i := range count * options {
		s.Options = append(s.Options, Option{Slot: i / options, Copies: 1, Kind: i})
	}
	return s
}

// problemOf scores each run with a function. No two candidates share their rolls, which is the hardest case.
func problemOf(space Space, top int, score func(Choice, *rand.Rand) Score) *Problem {
	return &Problem{Space: space, Top: top, Play: func(_ context.Context, c Choice, seed uint64, b Batches) ([]Score, error) {
		key := fnv.New64()
		_, _ = key.Write([]byte(c.key()))
		random, means := rand.New(rand.NewPCG(key.Sum64(), seed<<32+uint64(b.From))), make([]Score, b.Count)
		for run := range b.Count * b.Size {
			for part, x := range score(c, random) {
				means[run/b.Size][part] += x / float64(b.Size)
			}
		}
		return means, nil
	}}
}

func mustRun(t *testing.T, p *Problem, seed uint64, tolerance float64, climb bool) Result {
	t.Helper()
	r, err := p.run(t.Context(), sample.Options{Seed: seed, Error: tolerance, Workers: 1}, climb)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAllYieldsEachChoiceOnceAndSizeCountsThem(t *testing.T) {
	forty := slots(1, 40)
	forty.Picks[0] = 39
	for name, c := range map[string]struct {
		Space
		want int
	}{
		"three slots of four":                    {slots(3, 4), 64},
		"39 of 40":                               {forty, 40},
		"AA AB AC BC":                            {Space{Picks: []int{2}, Options: []Option{{0, 2, 0}, {0, 1, 1}, {0, 1, 2}}}, 4},
		"AC BC, since A and B are of one kind":   {Space{Picks: []int{2}, Options: []Option{{0, 1, 0}, {0, 1, 0}, {0, 1, 1}}}, 2},
		"slots that alternate, and an empty one": {Space{Picks: []int{1, 0, 2}, Options: []Option{{2, 1, 0}, {0, 1, 1}, {2, 1, 2}, {0, 1, 3}, {2, 1, 4}}}, 6},
	} {
		seen, count := map[string]bool{}, 0
		for choice := range c.all() {
			seen[choice.key()], count = true, count+1
		}
		if count != c.want || len(seen) != c.want || c.Size() != float64(c.want) {
			t.Errorf("%s: %d choices, %d different ones and a size of %v; want %d", name, count, len(seen), c.Size(), c.want)
		}
	}
}

func TestTheBestOfManyNearTiesIsFirst(t *testing.T) {
	// All the others are worse by just more than the tolerance of 1%.
	p := problemOf(slots(2, 8), 3, func(c Choice, random *rand.Rand) Score {
		if slices.Equal(c, Choice{5, 12}) {
			return Score{101.1 + 5*random.NormFloat64()}
		}
		return Score{100 + 5*random.NormFloat64()}
	})
	wrong := 0
	for seed := range uint64(100) {
		if !slices.Equal(mustRun(t, p, seed, 0.01, false).Best[0].Choice, Choice{5, 12}) {
			wrong++
		}
	}
	if wrong > 1 {
		t.Errorf("the best was not first for %d of 100 seeds", wrong)
	}
}

func TestARareJackpotIsNotDroppedForItsFirstRuns(t *testing.T) {
	// Option 0 is the worst of its slot, except in one run of fifty. Its mean is the best by 10.
	p := problemOf(slots(3, 8), 1, func(c Choice, random *rand.Rand) Score {
		x := 100 + float64(c[0]+10*c[1]+10*c[2]) + random.NormFloat64()
		if c[0] == 0 && random.IntN(50) == 0 {
			x += 850
		}
		return Score{x}
	})
	for seed := range uint64(10) {
		if best := mustRun(t, p, seed, 0.005, false).Best[0].Choice; !slices.Equal(best, Choice{0, 15, 23}) {
			t.Errorf("seed %d: the first is %v", seed, best)
		}
	}
}

func TestASlowCandidateThatAlwaysWinsBeatsFastOnesThatSometimesLose(t *testing.T) {
	p := problemOf(slots(1, 600), 2, func(c Choice, random *rand.Rand) Score {
		if c[0] < 598 && random.IntN(50) == 0 {
			return Score{0, -float64(c[0])}
		}
		return Score{1, -float64(c[0])}
	})
	p.IsRate = true
	for seed := range uint64(5) {
		if best := mustRun(t, p, seed, 0.005, false).Best; best[0].Choice[0] != 598 || best[1].Choice[0] != 599 || best[1].Tied {
			t.Errorf("seed %d: the best are %v, want 598 and then 599", seed, best)
		}
	}
}

func TestCandidatesThatAlwaysWinNeedFewRuns(t *testing.T) {
	p := problemOf(slots(1, 2000), 1, func(c Choice, random *rand.Rand) Score { return Score{1, random.NormFloat64() - float64(c[0]) - 100} })
	p.IsRate = true
	if r := mustRun(t, p, 1, 0.005, false); r.Best[0].Choice[0] != 0 || !r.Constant || r.Runs > 2000*20 {
		t.Errorf("got %+v, want the first option after under 20 runs each", r)
	}
}

func TestClimbingComesWithinOnePercentAlsoWithSetBonuses(t *testing.T) {
	const count, options = 6, 6
	for seed := range uint64(8) {
		random, space := rand.New(rand.NewPCG(seed, 1)), slots(count, options)
		space.Families = make([][]int, 2)
		worth := make([]float64, count*options)
		for i := range worth {
			// The first two options of each slot are the pieces of two sets, and alone they are the worst.
			if worth[i] = 10 + 10*random.Float64(); i%options < 2 {
				worth[i], space.Families[i%options] = 5+5*random.Float64(), append(space.Families[i%options], i)
			}
		}
		mean := func(c Choice) (sum float64) {
			var pieces [options]int
			for _, option := range c {
				sum += worth[option]
				pieces[option%options]++
			}
			return sum + 22*float64(min(1, pieces[0]/2)) + 66*float64(pieces[1]/5)
		}
		best := math.Inf(-1)
		for c := range space.all() {
			best = max(best, mean(c))
		}
		p := problemOf(space, 1, func(c Choice, random *rand.Rand) Score { return Score{mean(c) + 2*random.NormFloat64()} })
		if found := mean(mustRun(t, p, seed, 0.002, true).Best[0].Choice); found < 0.99*best {
			t.Errorf("seed %d: found %v, and the best is %v", seed, found, best)
		}
	}
}

func TestNoLookKeepsMoreThanTwentyBatches(t *testing.T) {
	previous := look{0, 1}
	for l := range looks(0, sample.MaxRuns) {
		if l.runs/l.batch > 20 || l.runs%l.batch != 0 || previous.runs%l.batch != 0 || l.batch%previous.batch != 0 || l.runs <= previous.runs {
			t.Errorf("%v cannot follow %v", l, previous)
		}
		previous = l
	}
}

func TestACandidateWithAClearRankPlaysNoMore(t *testing.T) {
	rates := []float64{0.9, 0.7, 0.5, 0.5, 0.3, 0.1}
	runs := make([]int, len(rates))
	p := problemOf(slots(1, len(rates)), 5, func(c Choice, random *rand.Rand) Score {
		runs[c[0]]++
		return Score{formula.Truth(random.Float64() < rates[c[0]])}
	})
	p.IsRate = true
	for place, best := range mustRun(t, p, 1, 0.005, false).Best {
		if rates[best.Choice[0]] != rates[place] || best.Tied != (place == 0) {
			t.Errorf("place %d has %+v", place+1, best)
		}
	}
	if others := max(runs[0], runs[1], runs[4], runs[5]); others > 1000 || runs[2] <= others {
		t.Errorf("the runs are %v, and only the two that are equal need many", runs)
	}
}
