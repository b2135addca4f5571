package sim

import (
	"cmp"
	"context"
	"slices"

	"gasctl/model"
	"gasctl/sim/inventory"
	"gasctl/table"
)

// Affixes asks how likely an item of a rarity is to get each affix. Its table is affixes.
type Affixes struct {
	Game   *model.Game
	Item   model.ItemID
	Rarity model.RarityID
	Levels []int32 // the item's own by default
}

// Cells makes Affixes a Study.
func (a Affixes) Cells() ([]Cell, error) {
	return grid(a.Levels, nil, func(level int32, _ float64) Cell { return &affixCell{Affixes: &a, level: level} })
}

type affixCell struct {
	*Affixes
	level      int32
	candidates []inventory.Candidate     // by name, of the kinds that the rarity gives
	exact      map[model.AffixID]float64 // nil if it is sampled
}

func (c *affixCell) Solve(ctx context.Context) (bool, error) {
	pool, err := inventory.NewDropper(c.Game, DefaultSeed).AffixPool(c.Item, c.Rarity, c.level)
	if err != nil {
		return false, failedAt(err, c.level)
	}
	for kind, candidates := range pool.Candidates {
		if slices.ContainsFunc(pool.Counts, func(count inventory.Count) bool { return count.Of[kind] > 0 }) {
			c.candidates = append(c.candidates, candidates...)
		}
	}
	slices.SortFunc(c.candidates, func(a, b inventory.Candidate) int { return cmp.Compare(a.Affix, b.Affix) })
	c.exact = affixOdds(pool)
	return c.exact != nil, ctx.Err()
}

func affixKey(id model.AffixID, side int) Key { return Key{Name: "affix", Side: side, Item: int(id)} }

func (c *affixCell) Report(into *Result, sums *Sums) {
	rows := into.sheet("affixes", []*table.Column{wholeColumn("level"), textColumn("affix"), textColumn("kind")}, "probability")
	level := table.IntOf(cmp.Or(c.level, c.Game.Items[c.Item].Level))
	for _, candidate := range c.candidates {
		affix, probability := &c.Game.Affixes[candidate.Affix], exactly(min(1, tidyOdds(c.exact[candidate.Affix])))
		if c.exact == nil {
			probability = sums.rate(affixKey(candidate.Affix, 0))
		} else if probability.Value == 0 {
			continue
		}
		rows.add([]table.Value{level, table.TextOf(affix.Name), table.TextOf(affix.Kind.Words()[affix.Kind])}, probability)
	}
}

func (c *affixCell) mainFigures(sums *Sums) []Estimate {
	var rates []Estimate
	for _, candidate := range c.candidates {
		rates = append(rates, sums.rate(affixKey(candidate.Affix, 0)))
	}
	return rates
}

type affixPlayer struct {
	dropper *inventory.Dropper
	pool    *inventory.AffixPool
	drawn   []inventory.Candidate
	record  *record
	series  []*series // by affix; nil for one that does not fit
}

func (c *affixCell) player(into *record, side int) (player, error) {
	p := &affixPlayer{dropper: inventory.NewDropper(c.Game, DefaultSeed), record: into, series: make([]*series, len(c.Game.Affixes))}
	for _, candidate := range c.candidates {
		p.series[candidate.Affix] = into.add(series{key: affixKey(candidate.Affix, side)})
	}
	var err error
	p.pool, err = p.dropper.AffixPool(c.Item, c.Rarity, c.level)
	return p, err
}

func (p *affixPlayer) play(seed, run uint64) error {
	for _, s := range p.series {
		if s != nil {
			p.record.note(s, 0)
		}
	}
	p.dropper.Seed(seed, run)
	p.drawn = p.pool.Draw(p.drawn)
	for _, drawn := range p.drawn {
		p.record.note(p.series[drawn.Affix], 1)
	}
	return nil
}

func (p *affixPlayer) metrics() []metric { return nil }

func (p *affixPlayer) certain(uint64) [2]bool { return [2]bool{} }
