// Package search finds the best of many candidates whose scores can only be sampled.
//
// A candidate is one Choice of options from a Space. In a race, all candidates are played on the
// same rolls, so that most of the noise cancels out of their differences. The race pauses at a
// series of looks. It drops the candidates that are surely out, and places those whose rank is clear.
//
// A pilot comes first: it plays every option many times, to learn how far chance can move a figure. A
// large number of candidates is then screened: those that are behind by more than that are dropped within
// four runs. A space that is too large to race whole is narrowed by hill climbing instead.
//
// The scores that rank the candidates flatter the winners, so they are not returned.
package search

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// maxCandidates is the size of the largest space in which every candidate is played.
const maxCandidates = 100_000

// maxClimb limits Space.climbSize. The climber remembers every choice that it visits.
const maxClimb = 250_000

// A Score is a figure, and then those that break its ties. Higher is better.
type Score [3]float64

// Batches are Count ranges of Size runs each. From is how many runs come before them.
type Batches struct{ From, Size, Count int64 }

// A Problem is a space and a way to score its candidates.
type Problem struct {
	Space

	// Play returns a candidate's mean score in each batch. Several goroutines call it at once.
	Play func(ctx context.Context, c Choice, seed uint64, b Batches) ([]Score, error)
	// Deterministic reports whether all runs of a candidate are the same. It may be nil.
	Deterministic func(c Choice, seed uint64) bool

	IsRate  bool // whether the figure lies between 0 and 1 in each run
	IsRatio bool // whether the figure is a ratio of sums, whose divisor is the second part of the score
	Top     int  // how many to rank
}

// A Ranked candidate is one of the best.
type Ranked struct {
	Choice Choice
	Tied   bool // whether it cannot be told from the first
}

// A Result is the best candidates, in order.
type Result struct {
	Best    []Ranked
	Climbed bool  // whether only some of the candidates were played
	Runs    int64 // of all candidates together

	// Whether the figure was the same in every run of every candidate, and whether it was cut short by Options.Runs.
	Constant, Unresolved bool
}

// Run ranks the best candidates. Options.Error is the difference that need not be resolved, and
// Options.Runs, unless it is 0, the most runs of one candidate.
func (p *Problem) Run(ctx context.Context, o sample.Options) (Result, error) {
	climb := p.Size() > maxCandidates
	if size := p.climbSize(); climb && size > maxClimb {
		return Result{}, gas.Errorf(gas.Limit, "", "the search is too large: each start would try about %d candidates, and the limit is %d; choose from fewer, or fill fewer places", size, maxClimb)
	}
	return p.run(ctx, o, climb)
}

func (p *Problem) run(ctx context.Context, o sample.Options, climb bool) (Result, error) {
	if o.Runs == 0 {
		o.Runs = sample.MaxRuns
	}
	s := &searcher{Problem: p, options: o, random: rand.New(rand.NewPCG(o.Seed, 0)), low: math.Inf(1), high: math.Inf(-1)}
	var best []Ranked
	var err error
	s.noise, err = s.pilot(ctx, !climb && firstRuns/p.Size() < minBatches)
	if err == nil && climb {
		best, err = s.climb(ctx)
	} else if err == nil {
		best, err = s.race(ctx, slices.Collect(p.all()))
	}
	return Result{Best: best, Climbed: climb, Runs: s.runs, Constant: stats.NearlyEqual(s.low, s.high), Unresolved: s.unresolved}, err
}

// A searcher is the state of one search.
type searcher struct {
	*Problem
	options sample.Options
	random  *rand.Rand
	noise   noise

	runs       int64
	low, high  float64 // of the figure in any batch
	unresolved bool
	progress   float64
}

// play plays some batches of each choice, and passes the scores on in order.
func (s *searcher) play(ctx context.Context, count int, task func(i int) (Choice, Batches), visit func(i int, scores []Score)) error {
	const chunk = 1024 // limits how many results wait in memory
	indexes := make([]int, count)
	for i := range indexes {
		indexes[i] = i
	}
	// Nobody knows how many steps are to come, so each takes a share of what is left of the progress bar.
	start, share := s.progress, (1-s.progress)/6
	for part := range slices.Chunk(indexes, chunk) {
		o := s.options
		o.Progress = func(done, _ int64) {
			s.progress = start + share*float64(int64(part[0])+done)/float64(count)
			s.options.ShowProgress(s.progress)
		}
		all, err := sample.Map(ctx, part, o, func(ctx context.Context, i int) ([]Score, error) {
			choice, batches := task(i)
			return s.Play(ctx, choice, o.Seed, batches)
		})
		if err != nil {
			return err
		}
		for n, scores := range all {
			_, batches := task(part[n])
			s.runs += batches.Size * batches.Count
			for _, score := range scores {
				s.low, s.high = min(s.low, score[0]), max(s.high, score[0])
			}
			visit(part[n], scores)
		}
	}
	return ctx.Err()
}

// shuffled returns some options in a random order.
func (s *searcher) shuffled(options []int) []int {
	options = slices.Clone(options)
	s.random.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	return options
}
