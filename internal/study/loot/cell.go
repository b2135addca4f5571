package loot

import (
	"cmp"
	"context"
	"slices"

	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// A cell is a loot table at one level.
type cell struct {
	game      *model.Game
	table     model.LootTableID
	with      map[string]float64
	level     int32            // if it is 0, formulas read 1 and each item drops at its own
	anyRarity bool             // gives each item one row, whatever its rarities
	samples   int64            // how many rolls to list
	seed      uint64           // of those rolls
	into      *model.Container // to fill; may be nil

	drops   []drop
	odds    []dropOdds // sorted by item and rarity
	sampled []sampledItem
}

type sampledItem struct {
	*inventory.Item
	roll int64
}

func (c *cell) terms() inventory.Terms { return inventory.Terms{Level: c.level, With: c.with} }

func (c *cell) Solve(ctx context.Context) (study.Experiment, error) {
	o, err := c.newSolver(ctx)
	if err != nil {
		return nil, err
	}
	all, err := o.table(c.table)
	if err == nil && c.into != nil && len(all.odds) == 0 {
		err = c.neverFull()
	}
	if err != nil {
		return nil, study.AtLevel(err, c.level)
	}
	c.drops, c.odds = o.drops, all.odds
	slices.SortFunc(c.odds, func(a, b dropOdds) int {
		return cmp.Or(cmp.Compare(c.drops[a.drop].item, c.drops[b.drop].item), cmp.Compare(c.drops[a.drop].rarity, c.drops[b.drop].rarity))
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
	for roll := int64(1); roll <= c.samples && err == nil; roll++ {
		dropper.Seed(c.seed, uint64(roll))
		items, err = loot.Roll(items[:0])
		err = cmp.Or(study.InRun(err, c.level, c.seed, uint64(roll)), ctx.Err())
		for _, item := range items {
			c.sampled = append(c.sampled, sampledItem{item, roll})
		}
		if c.samples > maxSampleRows || len(c.sampled) > maxSampleRows {
			err = gas.Errorf(gas.Limit, "", "%d samples are more than the limit of %d rolls or rows", c.samples, maxSampleRows)
		}
	}
	return err
}

func (c *cell) Report(r *results.Result, sums *sample.Sums) {
	item, rarity := results.Names("item", schema.Items), results.Names("rarity", schema.Rarities)
	drops := r.AddTable("drops", item, rarity, results.Column{Name: "expected"}, results.Column{Name: "probability", Unit: results.Probability})
	drops.Missing = results.Zero
	for _, odds := range c.odds {
		d := c.drops[odds.drop]
		drops.Add(results.Name(&c.game.Items[d.item].Asset), study.Rarity(c.game, d.rarity),
			results.Float(stats.ShortenOdds(odds.expected)), results.Float(min(1, stats.ShortenOdds(odds.probability))))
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
