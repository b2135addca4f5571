package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// screeningSeeds is how many seeds each large field is searched with.
const screeningSeeds = 3

// worth is the mean of a choice of slots(4, 7), which has 2,401. Each step within a slot adds 5.
func worth(c Choice) (sum float64) {
	for _, option := range c {
		sum += float64(5 * (option % 7))
	}
	return 100 + sum
}

// gamble returns 0, or with some probability so much that the mean is that given.
func gamble(random *rand.Rand, p, mean float64) float64 {
	if random.Float64() < p {
		return mean / p
	}
	return 0
}

func TestScreeningKeepsTheBest(t *testing.T) {
	set := Choice{0, 7, 14, 21}
	for name, c := range map[string]struct {
		score func(Choice, *rand.Rand) float64
		want  Choice
	}{
		"luck that grows with the figure": {func(c Choice, random *rand.Rand) float64 {
			return worth(c) * worth(c) * worth(c) * (1 + 0.05*random.NormFloat64())
		}, Choice{6, 13, 20, 27}},
		"a jackpot of the worst option": {func(c Choice, random *rand.Rand) float64 {
			if c[0] == 0 {
				return worth(c) + gamble(random, 0.02, 40)
			}
			return worth(c) + random.NormFloat64()
		}, Choice{0, 13, 20, 27}},
		"a gamble that takes two options": {func(c Choice, random *rand.Rand) float64 {
			if c[0] == 0 && c[1] == 7 {
				return worth(c) + gamble(random, 0.3, 70)
			}
			return worth(c) + random.NormFloat64()
		}, Choice{0, 7, 20, 27}},
		"a gamble that takes a whole set": {func(c Choice, random *rand.Rand) float64 {
			if slices.Equal(c, set) {
				return worth(c) + gamble(random, 0.5, 130)
			}
			return worth(c) + random.NormFloat64()
		}, set},
	} {
		t.Run(name, func(t *testing.T) {
			space, wrong := slots(4, 7), 0
			space.Families = [][]int{set}
			p := problemOf(space, 1, func(choice Choice, random *rand.Rand) Score { return Score{c.score(choice, random)} })
			for seed := range uint64(screeningSeeds) {
				if !slices.Equal(mustRun(t, p, seed, 0.02, false).Best[0].Choice, c.want) {
					wrong++
				}
			}
			if wrong > screeningSeeds/100 {
				t.Errorf("the best was not first for %d of %d seeds", wrong, screeningSeeds)
			}
		})
	}
}

func TestARatioIsNotJudgedByOneRunIfItsDivisorVaries(t *testing.T) {
	p := problemOf(slots(4, 7), 1, func(c Choice, random *rand.Rand) Score { return Score{worth(c), random.Float64()} })
	p.IsRatio = true
	if r := mustRun(t, p, 1, 0.01, false); r.Runs < minBatches*2401 {
		t.Errorf("got %+v", r)
	}
}

func TestMostOfAWideFieldGetsOneRun(t *testing.T) {
	p := problemOf(slots(4, 7), 3, func(c Choice, random *rand.Rand) Score { return Score{worth(c) + random.NormFloat64()} })
	const pilot = 7 * 1000
	if r := mustRun(t, p, 1, 0.01, false); worth(r.Best[0].Choice) != 220 || worth(r.Best[2].Choice) != 215 || r.Runs > pilot+2*2401 {
		t.Errorf("got %+v", r)
	}
}
