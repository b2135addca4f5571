package loot

import (
	"cmp"
	"context"
	"fmt"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// maxFillRolls is the most rolls that are put into one container.
const maxFillRolls = 1_000_000

var rollsKey, usedKey = sample.Key{Name: "rolls"}, sample.Key{Name: "used"}

// filling is the experiment of rolling loot into an empty container until something has no room.
type filling struct {
	*cell
	ctx context.Context // one run of a large container can be long
}

func (f filling) NewPlayer(r *sample.Recorder) (*sample.Player, error) {
	rolled, used := r.Add(sample.Series{Key: rollsKey, Histogram: true}), r.Add(sample.Series{Key: usedKey})
	dropper, grid := inventory.NewDropper(f.game, sample.DefaultSeed), inventory.NewGrid(f.game, &f.into.Shape)
	dropper.Stratify()
	loot, err := dropper.Loot(f.table, f.terms())
	var items []*inventory.Item
	player := dropper.NewCounters()
	return &sample.Player{Play: func(seed, run uint64) (err error) {
		dropper.Seed(seed, run)
		grid.Clear()
		player.Reset()
		for rolls := 1; rolls <= maxFillRolls; rolls++ {
			if items, err = loot.RollFor(player, items[:0]); err != nil || f.ctx.Err() != nil {
				return cmp.Or(f.ctx.Err(), study.InRun(err, f.level, seed, run))
			}
			for _, item := range items {
				if grid.Add(item).Left != nil {
					r.Set(rolled, float64(rolls))
					r.Set(used, float64(grid.Used()))
					return nil
				}
			}
		}
		return study.InRun(f.neverFull(), f.level, seed, run)
	}}, err
}

func (f filling) MainFigures(sums *sample.Sums) []stats.Estimate {
	return []stats.Estimate{sums.Mean(rollsKey)}
}

func (c *cell) neverFull() error {
	return gas.Errorf(gas.Limit, "loot."+c.game.Loot[c.table].Name, "%s still has room after the limit of %d rolls", c.into.Name, maxFillRolls)
}

func (c *cell) addFill(r *results.Result, sums *sample.Sums) {
	rolls := locale.Msg("rolls until full")
	t := r.AddTable("fill", results.Names("container", schema.Containers).WithLabel(locale.Msg("container")), study.RunsColumn, results.Ints("cells").WithLabel(locale.Msg("cells##of a container")),
		results.Amount("rolls").WithLabel(rolls), results.Amount("used").WithLabel(locale.Msg("cells used"))).WithLabel(locale.Msg("filling the container"))
	t.Add(results.Name(&c.into.Asset), results.Int(sums.Runs), results.Int(c.into.Shape.Area()), results.Estimated(sums.Mean(rollsKey)), results.Estimated(sums.Mean(usedKey)))
	for _, percent := range []float64{10, 50, 90} {
		column := study.Percentile(results.Amount(fmt.Sprint("rolls_p", percent)).WithLabel(rolls), percent).AsDetail()
		t.Insert(len(t.Columns)-1, column, results.Estimated(sums.Quantile(rollsKey, percent/100)))
	}
}

// affordableRuns is sample.DefaultRuns, or fewer if a trial run shows that those would take minutes.
func (c cell) affordableRuns(ctx context.Context) int64 {
	const allRolls, fewest = 10_000_000, 30
	c.samples = 0
	experiment, err := c.Solve(ctx)
	trial := sample.Sampler{Experiment: experiment, Seed: c.seed}
	if err != nil || trial.Until(ctx, 1, nil) != nil {
		return sample.DefaultRuns // the study itself will say what is wrong
	}
	return max(fewest, min(sample.DefaultRuns, allRolls/int64(trial.Sums.Mean(rollsKey).Value)))
}
