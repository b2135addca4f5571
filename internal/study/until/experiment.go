package until

import (
	"context"
	"math"

	"gasctl/internal/study"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// A sampled run gives up after this many tries, unless the chain has shown that it must end.
const (
	maxTries  = 1_000_000
	maxFights = 10_000
)

// longestSampledMean is the most tries, on average, for which the percentiles of costs are sampled unasked.
const longestSampledMean = 2_000_000

var triesKey, heldKey = sample.Key{Name: "tries"}, sample.Key{Name: "held"}

func spentKey(change int) sample.Key  { return sample.Key{Name: "spent", Item: change} }
func gainedKey(change int) sample.Key { return sample.Key{Name: "gained", Item: change} }

// An experiment is one player who tries until the condition holds.
type experiment struct {
	*cell
	ctx context.Context // one run can be long
}

func (c *cell) triesLimit() float64 {
	switch {
	case c.solution != nil:
		return math.Inf(1)
	case c.activity.Fight != nil:
		return maxFights
	}
	return maxTries
}

// play returns the number of tries. That is one more than the limit if the run gives up, as it
// also does as soon as stop returns true. stop may be nil.
func (e experiment) play(t *trial, seed, run uint64, stop func() bool) (tries float64, err error) {
	const triesPerCheck = 1024
	if err := t.Start(seed, run, t.start...); err != nil {
		return 0, err
	}
	for limit, n := e.triesLimit(), 0; ; n++ {
		if holds, err := t.holds(); holds || err != nil {
			return float64(n), study.InRun(err, e.level, seed, run)
		}
		if float64(n) >= limit || stop != nil && stop() {
			return limit + 1, nil
		}
		if _, err := t.activity.Do(); err != nil {
			return 0, study.InRun(err, e.level, seed, run)
		}
		if n%triesPerCheck == triesPerCheck-1 && e.ctx.Err() != nil {
			return 0, e.ctx.Err()
		}
	}
}

func (e experiment) NewPlayer(r *sample.Recorder) (*sample.Player, error) {
	t := e.newTrial()
	t.Stratify()
	tries, held := r.Add(sample.Series{Key: triesKey, Histogram: true}), r.Add(sample.Series{Key: heldKey})
	var spent, gained []*sample.Series
	for i := range e.activity.Changes {
		spent, gained = append(spent, r.Add(sample.Series{Key: spentKey(i), Histogram: true})), append(gained, r.Add(sample.Series{Key: gainedKey(i)}))
	}
	return &sample.Player{
		Deterministic: e.isDeterministic,
		Metrics:       []sample.Metric{{Name: "mean", Of: tries}},
		Play: func(seed, run uint64) error {
			n, err := e.play(t, seed, run, nil)
			r.Set(tries, n)
			r.Set(held, formula.Truth(n <= e.triesLimit()))
			for i, flow := range t.activity.Flows {
				r.Set(spent[i], flow.Spent)
				r.Set(gained[i], flow.Gained)
			}
			return err
		},
	}, nil
}

// isDeterministic plays some runs to see that they make no roll, and that the random order in which the
// units of a fight act changes nothing.
func (e experiment) isDeterministic(seed uint64) bool {
	t, probe := e.newTrial(), new(exact.Brancher)
	t.SetRoller(probe)
	return study.AllRunsAlike(func(run uint64) ([]float64, bool) {
		tries, err := e.play(t, seed, run, probe.Rolled)
		return []float64{tries}, err == nil && !probe.Rolled()
	})
}

func (e experiment) MainFigures(sums *sample.Sums) (figures []stats.Estimate) {
	switch {
	case e.solution == nil && gaveUp(sums):
		return []stats.Estimate{sums.Rate(heldKey)}
	case e.solution == nil:
		return []stats.Estimate{sums.Mean(triesKey)}
	}
	for i, t := range e.solution.totals {
		if math.IsNaN(t.eachTry) {
			figures = append(figures, sums.Mean(spentKey(i)))
		}
	}
	return figures
}

func gaveUp(sums *sample.Sums) bool { return sums.Runs > 0 && sums.All(heldKey).Min == 0 }

// affordableRuns is sample.DefaultRuns, or fewer if those would take more than a few seconds.
func (c *cell) affordableRuns(ctx context.Context, seed uint64) int64 {
	const fewest, trialRuns, triesForCosts = 30, 10, 3e6
	within := func(tries, mean float64) int64 {
		return int64(max(fewest, min(sample.DefaultRuns, tries/max(mean, 1))))
	}
	if rest, err := c.Solve(ctx); rest == nil || err != nil {
		return 0 // the study itself will say what is wrong
	}
	if c.solution != nil {
		return within(triesForCosts, c.solution.Mean)
	}
	t, runs, tries := c.newTrial(), 0.0, 0.0
	for ; runs < trialRuns && tries < c.triesLimit(); runs++ {
		n, err := experiment{c, ctx}.play(t, seed, uint64(runs)+1, nil)
		if tries += n; err != nil {
			return 0
		}
	}
	return within(fewest*c.triesLimit(), tries/runs)
}
