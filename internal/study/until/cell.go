package until

import (
	"context"
	"errors"
	"math"

	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/sim/markov"
	"gasctl/sim/odds"
	"gasctl/sim/player"
)

// percents are the percentiles of the number of tries. The costs have p50 and p90.
var percents = []float64{10, 50, 90, 99}

// A cell is one activity and one condition, at one level.
type cell struct {
	game       *model.Game
	activity   *model.Activity
	condition  *model.PlayerFormula
	start      []model.FixedAmount
	level      int32 // of the player; 0 is 1
	wantsCosts bool  // whether the percentiles of the costs are read
	mustSample bool  // those percentiles, however long that takes
	inTarget   bool
	onlyTries  *int64 // the one row of the distribution that a target reads; may be nil

	solved   bool
	solution *solution // nil if everything is sampled
}

// A solution is the exact part of the answer.
type solution struct {
	*markov.Passage
	totals []total // for each of the activity's Changes
}

// A total is the mean of what all tries do to one quantity. It is infinite if that may never end.
type total struct {
	spent, gained float64
	eachTry       float64 // what every try spends; NaN if that varies
	unknown       bool    // whether it depends on values that the chain leaves out
}

func (c *cell) Solve(ctx context.Context) (study.Experiment, error) {
	if !c.solved && c.activity.Fight == nil {
		var err error
		if c.solution, err = c.solve(ctx); err == nil && c.onlyTries != nil {
			c.solution.Bins = make([]markov.Bin, 1)
			c.solution.Bins[0], err = c.solution.At(*c.onlyTries)
		}
		if isTooLarge(err) {
			c.solution = nil
		} else if err != nil {
			return nil, study.AtLevel(err, c.level)
		}
	}
	if c.solved = true; c.solution == nil || c.samplesCosts() {
		return experiment{c, ctx}, nil
	}
	return nil, nil
}

func isTooLarge(err error) bool {
	return errors.Is(err, odds.ErrTooLarge) || errors.Is(err, markov.ErrTooLarge)
}

// samplesCosts reports whether an exact solution still needs runs, for the percentiles of a cost that varies.
func (c *cell) samplesCosts() bool {
	return c.wantsCosts && c.costsVary() && (c.mustSample || c.solution.Mean <= longestSampledMean)
}

func (c *cell) costsVary() bool {
	for _, t := range c.solution.totals {
		if c.solution.Certain && math.IsNaN(t.eachTry) {
			return true
		}
	}
	return false
}

// A trial is a player with the activity and the condition.
type trial struct {
	*player.Player
	activity  *player.Activity
	condition *player.Formula
	start     []model.FixedAmount
}

func (c *cell) newTrial() *trial {
	p := player.New(c.game, &model.Player{Profile: model.None})
	p.HoldLevel(max(c.level, 1))
	return &trial{p, p.Activity(c.activity), p.Link(c.condition), c.start}
}

func (t *trial) holds() (bool, error) {
	x, err := t.condition.Eval()
	return x != 0, err
}
