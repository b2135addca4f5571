package sim

import (
	"cmp"
	"context"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/table"
)

// Loot asks what a loot table gives. Its tables are drops, which is always exact, and if they are
// asked for, samples and fill.
type Loot struct {
	Game   *model.Game
	Table  model.LootTableID
	Levels []int32 // with none, formulas read 1 and each item drops at its own
	With   map[string]float64

	AnyRarity bool // gives each item one row of drops, whatever its rarities

	Samples int64  // how many rolls to list
	Seed    uint64 // of those

	Into *model.Container // to fill; may be nil
}

// MaxSampleRows is the most rolls, and the most rows, of the samples at one level.
const MaxSampleRows = 1_000_000

// Cells makes Loot a Study.
func (l Loot) Cells() ([]Cell, error) {
	return grid(l.Levels, nil, func(level int32, _ float64) Cell { return &lootCell{Loot: &l, level: level} })
}

type lootCell struct {
	*Loot
	ctx     context.Context // of the study, because one run of a large container can be long
	level   int32
	drops   []drop
	odds    []dropOdds // by item and rarity
	sampled []sampledItem
}

type sampledItem struct {
	*inventory.Item
	roll int64
}

func (c *lootCell) terms() inventory.Terms { return inventory.Terms{Level: c.level, With: c.With} }

func (c *lootCell) Solve(ctx context.Context) (bool, error) {
	o, err := c.newOdds(ctx)
	if err != nil {
		return false, err
	}
	all, err := o.table(c.Table)
	if err != nil {
		return false, failedAt(err, c.level)
	}
	if c.Into != nil && len(all.odds) == 0 {
		return false, failedAt(c.neverFull(), c.level)
	}
	c.ctx, c.drops, c.odds = ctx, o.drops, all.odds
	slices.SortFunc(c.odds, func(a, b dropOdds) int {
		return cmp.Or(cmp.Compare(c.drops[a.drop].item, c.drops[b.drop].item), cmp.Compare(c.drops[a.drop].rarity, c.drops[b.drop].rarity))
	})
	return c.Into == nil, c.sample(ctx)
}

func (c *lootCell) sample(ctx context.Context) error {
	dropper := inventory.NewDropper(c.Game, c.Seed)
	loot, err := dropper.Loot(c.Table, c.terms())
	var items []*inventory.Item
	for roll := int64(1); roll <= c.Samples && err == nil; roll++ {
		dropper.Seed(c.Seed, uint64(roll))
		items, err = loot.Roll(items[:0])
		err = cmp.Or(failedRun(err, c.level, c.Seed, uint64(roll)), ctx.Err())
		for _, item := range items {
			c.sampled = append(c.sampled, sampledItem{item, roll})
		}
		if c.Samples > MaxSampleRows || len(c.sampled) > MaxSampleRows {
			err = gas.Errorf(gas.Limit, "", "%d samples are more than the limit of %d rolls or rows", c.Samples, MaxSampleRows)
		}
	}
	return err
}

func (c *lootCell) Report(into *Result, sums *Sums) {
	level := table.IntOf(max(c.level, 1))
	drops := into.sheet("drops", []*table.Column{
		wholeColumn("level"), textColumn("item"), textColumn("rarity"), numberColumn("expected"), numberColumn("probability"),
	})
	for _, odds := range c.odds {
		d := c.drops[odds.drop]
		drops.Append(level, table.TextOf(c.Game.Items[d.item].Name), rarityName(c.Game, d.rarity),
			table.FloatOf(tidyOdds(odds.expected)), table.FloatOf(min(1, tidyOdds(odds.probability))))
	}
	if c.Samples > 0 {
		samples := into.sheet("samples", []*table.Column{
			wholeColumn("level"), wholeColumn("roll"), textColumn("item"), wholeColumn("count"), textColumn("rarity"), table.NewList("affixes", table.Text),
		})
		for _, s := range c.sampled {
			samples.Append(level, table.IntOf(s.roll), table.TextOf(c.Game.Items[s.ID].Name), table.IntOf(s.Count),
				rarityName(c.Game, s.Rarity), affixNames(c.Game, s.Affixes))
		}
	}
	if c.Into != nil {
		c.reportFill(into, level, sums)
	}
}

func rarityName(game *model.Game, id model.RarityID) table.Value {
	if id == model.None {
		return table.Null
	}
	return table.TextOf(game.Rarities[id].Name)
}

func affixNames(game *model.Game, affixes []inventory.Affix) table.Value {
	names := make([]string, len(affixes))
	for i, affix := range affixes {
		names[i] = game.Affixes[affix.ID].Name
	}
	return table.TextsOf(names)
}
