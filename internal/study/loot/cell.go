package loot

import (
	"cmp"
	"context"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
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
	item, rarity := study.ItemColumn, study.RarityColumn
	expected := results.Column{Name: "expected", Label: locale.Msg("mean count")}
	probability := results.Column{Name: "probability", Label: locale.Msg("drop chance"), Unit: results.Probability}
	drops := r.AddTable("drops", item, rarity, expected, probability).WithLabel(locale.Msg("drops"))
	drops.Missing = results.Zero
	for _, one := range c.odds {
		d := c.drops[one.Figure]
		drops.Add(results.Name(&c.game.Items[d.item].Asset), study.Rarity(c.game, d.rarity), expectedCell(one), probabilityCell(one))
	}
	if c.withAny {
		r.AddTable("any", probability, expected).WithLabel(locale.Msg("any of the chosen drops")).Add(probabilityCell(c.ofAny), expectedCell(c.ofAny))
	}
	if c.rolls == 0 && c.drops != nil && inventory.HasMemory(c.game, c.table) {
		r.Note(locale.Msg("This table's odds depend on earlier rolls, as with pity, so these figures are averages over very many rolls. For a new player's first rolls, use --rolls."))
	}
	if c.samples > 0 {
		samples := r.AddTable("samples", results.Ints("roll").WithLabel(locale.Msg("roll##of loot")), item, results.Ints("count").WithLabel(locale.Msg("count##of items")), rarity, study.AffixesColumn)
		samples.Label = locale.Msg("sample rolls")
		for _, s := range c.sampled {
			samples.Add(results.Int(s.roll), results.Name(&c.game.Items[s.ID].Asset), results.Int(s.Count), study.Rarity(c.game, s.Rarity), study.Affixes(c.game, s.Affixes))
		}
	}
	if c.into != nil {
		c.addFill(r, sums)
	}
	study.Level{First: max(c.level, 1)}.Label(0, r.Tables...)
}

func expectedCell(o odds.Odds) results.Cell { return results.Float(stats.ShortenOdds(o.Expected)) }

func probabilityCell(o odds.Odds) results.Cell {
	return results.Float(min(1, stats.ShortenOdds(o.Probability)))
}
