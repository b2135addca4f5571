package search

import (
	"context"
	"math"
	"slices"

	"gasctl/sim/stats"
)

const (
	// pairRounds is in how many rounds of a pilot two options should meet, on average, before screening.
	pairRounds = 5

	// maxRounds leaves each round of a pilot five runs.
	maxRounds = stats.FewRuns / 5
)

// noise is what a pilot has seen of the figure's randomness.
type noise struct {
	deviation float64 // of the difference of two candidates in one run

	// rareJump is how far a run can move the difference of two candidates, even if their runs have all been
	// alike. It is a jackpot, or the distance between the two sides of the widest even gamble.
	rareJump float64

	// maxResidual is the farthest that the difference of two candidates in one run has been from its mean.
	// maxRelativeResidual is the same with each figure divided by its mean.
	maxResidual, maxRelativeResidual float64

	canScreen bool // whether the pilot has also seen the options in their combinations
}

// pilot plays every option many times before any candidate is dropped. Otherwise an item that does
// great damage in one fight of fifty would lose its first few runs, and never get more.
func (s *searcher) pilot(ctx context.Context, forScreening bool) (noise, error) {
	if s.IsRate {
		return noise{rareJump: 1}, nil
	}
	choices, batches, canScreen := s.planPilot(forScreening)
	n := noise{canScreen: canScreen}
	figures, differences := make([]stats.Moments, len(s.Options)), make([]stats.Moments, len(s.Options)) // by option
	var previous []Score
	err := s.play(ctx, len(choices), func(i int) (Choice, Batches) { return choices[i], batches[i] }, func(i int, scores []Score) {
		// The ratio of one run can be anywhere if its divisor varies.
		if s.IsRatio && slices.ContainsFunc(scores, func(score Score) bool { return score[1] != scores[0][1] }) {
			n.canScreen = false
		}
		var difference stats.Moments
		if i > 0 && batches[i] == batches[i-1] {
			difference = residuals(scores, previous, 1, 1)
			if gamble := 2 * difference.StdDev(); gamble > n.rareJump {
				n.rareJump = gamble
			}
			relative := residuals(scores, previous, meanOf(scores)[0], meanOf(previous)[0])
			n.maxResidual, n.maxRelativeResidual = max(n.maxResidual, difference.Max, -difference.Min), max(n.maxRelativeResidual, relative.Max, -relative.Min)
		}
		figure := residuals(scores, scores, 1, 0)
		for _, option := range choices[i] {
			figures[option], differences[option] = figures[option].Plus(figure), differences[option].Plus(difference)
		}
		previous = scores
	})
	for option := range s.Options {
		// Candidates are compared by their differences. A jackpot that two of them share counts too, since others may lack it.
		n.rareJump = max(n.rareJump, outlier(figures[option]), outlier(differences[option]))
		if deviation := differences[option].StdDev(); deviation > n.deviation {
			n.deviation = deviation
		}
	}
	return n, err
}

// planPilot lists the choices of a pilot, and their runs.
//
// Screening must also know the noise of options that work together, such as a chance of a critical hit
// and its damage. For that the runs are divided into rounds, each of which combines all options anew
// and has rolls of its own. The first rounds each have as much as fits of one family in one choice.
func (s *searcher) planPilot(forScreening bool) (choices []Choice, batches []Batches, canScreen bool) {
	cover, runs := s.cover(nil, s.random), min(stats.FewRuns, s.options.Runs)
	rounds := int64(max(pairRounds*len(cover), len(s.Families)))
	if !forScreening || runs < stats.FewRuns || rounds > maxRounds || len(cover) < 2 {
		return cover, slices.Repeat([]Batches{{Size: 1, Count: runs}}, len(cover)), false
	}
	runs = (runs + rounds - 1) / rounds
	for round := range rounds {
		var family []int
		if round < int64(len(s.Families)) {
			family = s.shuffled(s.Families[round])
		}
		for _, choice := range s.cover(family, s.random) {
			choices, batches = append(choices, choice), append(batches, Batches{From: round * runs, Size: 1, Count: runs})
		}
	}
	return choices, batches, true
}

// residuals summarizes how far a/unitA - b/unitB lies from its mean in each run. A unit of 0 leaves its term out.
func residuals(a, b []Score, unitA, unitB float64) stats.Moments {
	values := make([]float64, len(a))
	for i := range values {
		if unitA != 0 {
			values[i] = a[i][0] / unitA
		}
		if unitB != 0 {
			values[i] -= b[i][0] / unitB
		}
	}
	m := stats.MomentsOf(values)
	if !(m.StdDev() > 0) {
		return stats.Moments{N: m.N}
	}
	m.Min, m.Max, m.Mean = m.Min-m.Mean, m.Max-m.Mean, 0
	return m
}

// outlier is the size of a sample's rare values, beyond what a normal distribution has.
func outlier(m stats.Moments) float64 {
	if !(m.StdDev() > 0) {
		return 0
	}
	return max(math.Abs(m.Tail()), max(m.Max-m.Mean, m.Mean-m.Min)-stats.Mul(4, m.StdDev()))
}
