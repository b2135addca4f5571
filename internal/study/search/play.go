package search

import (
	"context"
	"fmt"
	"slices"

	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/model"
	driver "gasctl/sim/fight"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/search"
	"gasctl/sim/stats"
)

// An outcome is what the attackers have done in one run, or the sum of that over some runs.
type outcome struct {
	wins, damage, time float64
	timeToKill         float64 // the whole duration for a run that is not won
}

func (o *outcome) add(other outcome) {
	*o = outcome{o.wins + other.wins, o.damage + other.damage, o.time + other.time, o.timeToKill + other.timeToKill}
}

// A worker plays one candidate against one opponent.
type worker struct {
	fight.Experiment
	fight   *driver.Fight
	damages []float64
}

func newWorker(e fight.Experiment) (*worker, error) {
	f, err := e.SetUp()
	return &worker{Experiment: e, fight: f}, study.AtLevel(err, e.Level.Asked)
}

func (p *worker) play(seed, run uint64) (outcome, error) {
	end, err := p.fight.Run(seed, run)
	o := outcome{time: gas.Seconds(p.fight.World().Now()), timeToKill: p.Scenario.Duration}
	if end == driver.Win {
		o.wins, o.timeToKill = 1, o.time
	}
	p.damages = p.damages[:0]
	for _, row := range p.fight.Rows() {
		if row.Damage != 0 && row.Tag == model.None && row.Place < len(p.Scenario.Attackers) {
			p.damages = append(p.damages, row.Damage-row.Friendly)
		}
	}
	slices.Sort(p.damages) // workers meet the rows in different orders, and the order changes the last bits of the sum
	for _, x := range p.damages {
		o.damage += x
	}
	return o, study.InRun(err, p.Level.Asked, seed, run)
}

// fights returns a candidate's fight against each opponent.
func (c *cell) fights(choice search.Choice) (fights []fight.Experiment) {
	for _, opponent := range c.opponents {
		fights = append(fights, fight.Experiment{Game: c.game, Scenario: new(c.enter(opponent, c.chosen(choice))), Level: c.level})
	}
	return fights
}

// explain adds to an error which candidate has met it.
func (c *cell) explain(choice search.Choice, err error) error {
	return fmt.Errorf("%w, for %s", err, c.name(c.chosen(choice)).Value.Text)
}

// problem returns the search of the cell.
func (c *cell) problem() *search.Problem {
	by := c.by
	if (by == winRate || by == timeToKill) && c.unwinnable() {
		by = damage
	}
	return &search.Problem{
		Space: c.space, Top: c.top, IsRate: by == winRate, IsRatio: by == dps, Deterministic: c.isDeterministic,
		Play: func(ctx context.Context, choice search.Choice, seed uint64, b search.Batches) ([]search.Score, error) {
			scores := make([]search.Score, b.Count)
			for _, f := range c.fights(choice) {
				if err := addScores(ctx, scores, by, f, seed, b, float64(len(c.opponents))); err != nil {
					return nil, c.explain(choice, err)
				}
			}
			return scores, nil
		},
	}
}

func (c *cell) isDeterministic(choice search.Choice, seed uint64) bool {
	return !slices.ContainsFunc(c.fights(choice), func(f fight.Experiment) bool { return !f.IsDeterministic(seed) })
}

// playBatches returns the sum of each batch.
func playBatches(ctx context.Context, e fight.Experiment, seed uint64, b search.Batches) ([]outcome, error) {
	p, err := newWorker(e)
	sums := make([]outcome, b.Count)
	for i := int64(0); i < b.Count*b.Size && err == nil; i++ {
		var o outcome
		if o, err = p.play(seed, uint64(b.From+i+1)); err == nil {
			err = ctx.Err()
		}
		sums[i/b.Size].add(o)
	}
	return sums, err
}

// meanOutcome takes the sums of batches that have so many runs each.
func meanOutcome(sums []outcome, runs int64) (mean outcome) {
	for _, sum := range sums {
		mean.add(sum)
	}
	count := float64(runs) * float64(len(sums))
	return outcome{mean.wins / count, mean.damage / count, mean.time / count, mean.timeToKill / count}
}

// addScores plays some batches against one opponent, and adds its share of the score of each.
func addScores(ctx context.Context, scores []search.Score, by string, e fight.Experiment, seed uint64, b search.Batches, opponents float64) error {
	sums, err := playBatches(ctx, e, seed, b)
	if err != nil {
		return err
	}
	mean, runs := meanOutcome(sums, b.Size), float64(b.Size)
	if by == dps && mean.time == 0 { // a few runs may all end at their first hit, though others last
		more, err := playBatches(ctx, e, seed, search.Batches{Size: sample.GroupRuns, Count: 1})
		if mean = meanOutcome(more, sample.GroupRuns); err != nil {
			return err
		} else if mean.time == 0 {
			return gas.Errorf(gas.Conflict, "", "the fight lasts 0 seconds, so it cannot be ranked by dps")
		}
	}
	for i, sum := range sums {
		var score search.Score
		switch by {
		case winRate:
			score = search.Score{sum.wins / runs, -sum.timeToKill / runs, sum.damage / runs}
		case timeToKill:
			score = search.Score{-sum.timeToKill / runs, sum.damage / runs}
		case damage:
			score = search.Score{sum.damage / runs}
		default: // dps is a ratio of sums. The delta method gives each batch a score whose mean is that ratio.
			ratio := mean.damage / mean.time
			score = search.Score{ratio + (sum.damage-stats.Mul(ratio, sum.time))/(mean.time*runs), sum.time / runs}
		}
		for part, x := range score {
			scores[i][part] += x / opponents
		}
	}
	return nil
}
