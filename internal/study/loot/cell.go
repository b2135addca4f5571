package loot

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/sim/odds"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// A cell is a loot table at one level.
type cell struct {
	game      *model.Game
	table     model.LootTableID
	with      map[string]float64
	level     int32 // if it is 0, formulas read 1 and each item drops at its own
	anyRarity bool  // gives each item one row, whatever its rarities
	rolls     int64 // from a fresh start; 0 is one roll in the long run
	filter    filter
	withAny   bool             // whether it has the table `any`
	samples   int64            // how many rolls to list
	seed      uint64           // of those rolls
	into      *model.Container // to fill; may be nil

	drops   []drop
	odds    odds.Yield // sorted by item and rarity
	ofAny   odds.Odds
	sampled []sampledItem
}

type sampledItem struct {
	*inventory.Item
	roll int64
}

func (c *cell) terms() inventory.Terms { return inventory.Terms{Level: c.level, With: c.with} }

func (c *cell) Solve(ctx context.Context) (study.Experiment, error) {
	f, solve := &figures{filter: c.filter, anyRarity: c.anyRarity, withAny: c.withAny}, c.solveDependent
	if c.isPlain() {
		solve = c.solvePlain
	}
	yield, err := solve(ctx, f)
	if err == nil && c.into != nil && len(f.drops) == 0 && c.filter.isEmpty() {
		err = c.neverFull()
	}
	if err != nil {
		return nil, study.AtLevel(err, c.level)
	}
	c.drops, c.odds, c.ofAny = f.drops, nil, odds.Odds{}
	for _, one := range yield {
		if one.Figure == anyFigure {
			c.ofAny = one
		} else {
			c.odds = append(c.odds, one)
		}
	}
	slices.SortFunc(c.odds, func(a, b odds.Odds) int {
		return cmp.Or(cmp.Compare(c.drops[a.Figure].item, c.drops[b.Figure].item), cmp.Compare(c.drops[a.Figure].rarity, c.drops[b.Figure].rarity))
	})
	if err := c.rollSamples(ctx); err != nil || c.into == nil {
		return nil, err
	}
	return filling{c, ctx}, nil
}

func (c *cell) rollSamples(ctx context.Context) error {
	dropper := inventory.NewDropper(c.game, c.seed)
	loot, err := dropper.Loot(c.table, c.terms())
	var items []*inventory.Item
	player := dropper.NewCounters()
	for roll := int64(1); roll <= c.samples && err == nil; roll++ {
		dropper.Seed(c.seed, uint64(roll))
		items, err = loot.RollFor(player, items[:0])
		err = cmp.Or(study.InRun(err, c.level, c.seed, uint64(roll)), ctx.Err())
		for _, item := range items {
			if c.filter.keeps(drop{item.ID, item.Rarity}) {
				c.sampled = append(c.sampled, sampledItem{item, roll})
			}
		}
		if c.samples > maxSampleRows || len(c.sampled) > maxSampleRows {
			err = gas.Errorf(gas.Limit, "", "%d samples are more than the limit of %d rolls or rows", c.samples, maxSampleRows)
		}
	}
	return err
}

func (c *cell) Report(r *results.Result, sums *sample.Sums) {
	item, rarity := results.Names("item", schema.Items), results.Names("rarity", schema.Rarities)
	expected, probability := results.Column{Name: "expected"}, results.Column{Name: "probability", Unit: results.Probability}
	drops := r.AddTable("drops", item, rarity, expected, probability)
	drops.Missing = results.Zero
	for _, one := range c.odds {
		d := c.drops[one.Figure]
		drops.Add(results.Name(&c.game.Items[d.item].Asset), study.Rarity(c.game, d.rarity), expectedCell(one), probabilityCell(one))
	}
	if c.withAny {
		r.AddTable("any", probability, expected).Add(probabilityCell(c.ofAny), expectedCell(c.ofAny))
	}
	if c.rolls == 0 && c.drops != nil && inventory.HasMemory(c.game, c.table) {
		r.Note("The table has memory, so these are the figures of one roll in the long run. For a new player's first rolls, use --rolls.")
	}
	if c.samples > 0 {
		samples := r.AddTable("samples", results.Ints("roll"), item, results.Ints("count"), rarity, study.AffixesColumn)
		for _, s := range c.sampled {
			samples.Add(results.Int(s.roll), results.Name(&c.game.Items[s.ID].Asset), results.Int(s.Count), study.Rarity(c.game, s.Rarity), study.Affixes(c.game, s.Affixes))
		}
	}
	if c.into != nil {
		c.addFill(r, sums)
	}
	study.Level{First: max(c.level, 1)}.Label(0, r.Tables...)
}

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
	t := r.AddTable("fill", results.Names("container", schema.Containers), study.RunsColumn, results.Ints("cells"), results.Amount("rolls"), results.Amount("used"))
	t.Add(results.Name(&c.into.Asset), results.Int(sums.Runs), results.Int(c.into.Shape.Area()), results.Estimated(sums.Mean(rollsKey)), results.Estimated(sums.Mean(usedKey)))
	for _, percent := range []float64{10, 50, 90} {
		column := results.Amount(fmt.Sprint("rolls_p", percent))
		column.Percentile = true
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

func expectedCell(o odds.Odds) results.Cell { return results.Float(stats.ShortenOdds(o.Expected)) }

func probabilityCell(o odds.Odds) results.Cell {
	return results.Float(min(1, stats.ShortenOdds(o.Probability)))
}
