package sim

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
)

// A drop is an item of one rarity, or of none.
type drop struct {
	item   model.ItemID
	rarity model.RarityID
}

// dropOdds are those of one drop, from one roll of something.
type dropOdds struct {
	drop        int // an index into lootOdds.drops
	expected    float64
	probability float64 // of at least one
}

// A yield is what one roll of something gives.
type yield struct {
	odds         []dropOdds
	items, draws float64 // at most
}

// A lootPart is a yield that comes a number of times.
type lootPart struct {
	*yield
	repeats
}

// Repeats are how often something is done: each count above 0, rising, with its probability.
type repeats struct {
	counts     []countChance
	mean, most float64
}

type countChance struct {
	count  int64
	chance float64
}

// lootOdds works out tables from the innermost. All draws are independent, so a table needs only
// the yields of those in it, and each is worked out once.
type lootOdds struct {
	ctx     context.Context
	game    *model.Game
	loot    *inventory.Loot
	rolls   gas.Brancher
	yields  map[model.LootTableID]*yield // nil while one is being worked out
	drops   []drop
	indexes map[drop]int

	anyRarity bool // whether the rarities of an item are one drop

	sum    []dropOdds // that is being made
	slots  []int      // for each drop, its place in sum, from 1
	places []int      // for each count, its place in the repeats that are being made, from 1
}

func newLootOdds(ctx context.Context, game *model.Game, id model.LootTableID, terms inventory.Terms) (*lootOdds, error) {
	o := &lootOdds{ctx: ctx, game: game, yields: map[model.LootTableID]*yield{}, indexes: map[drop]int{}}
	dropper := inventory.NewDropper(game, DefaultSeed)
	dropper.SetRoller(&o.rolls)
	var err error
	o.loot, err = dropper.Loot(id, terms)
	return o, err
}

func (o *lootOdds) table(id model.LootTableID) (*yield, error) {
	if known, begun := o.yields[id]; known != nil {
		return known, nil
	} else if begun {
		return nil, gas.Errorf(gas.Cycle, "loot."+o.game.Loot[id].Name, "the table contains itself")
	}
	o.yields[id] = nil
	t, err := o.loot.Table(id)
	if err != nil {
		return nil, err
	}
	parts, err := o.entries(t.Always)
	if err != nil {
		return nil, err
	}
	if len(t.Entries) > 0 {
		picked, err := o.repeated(&t.Picks, func() (*yield, error) { return o.pick(t.Entries) })
		if err != nil {
			return nil, err
		}
		parts = append(parts, picked)
	}
	all := new(yield)
	for _, part := range parts {
		for _, odds := range part.odds {
			into := o.slot(odds.drop)
			into.expected += times(part.mean, odds.expected)
			into.probability += times(1-into.probability, part.atLeastOnce(odds.probability))
		}
		all.items, all.draws = all.items+times(part.most, part.items), all.draws+times(part.most, part.draws)
	}
	all.odds, all.draws = o.takeSum(), all.draws+float64(len(t.Always))
	o.yields[id] = all
	return all, o.loot.CheckLimits(all.items, all.draws)
}

// pick is the yield of one draw among entries.
func (o *lootOdds) pick(entries []inventory.Entry) (*yield, error) {
	parts, err := o.entries(entries)
	if err != nil {
		return nil, err
	}
	one := new(yield)
	for i, part := range parts {
		chance, mean := entries[i].Chance, entries[i].Chance*part.mean
		justOnce := len(part.counts) == 1 && part.counts[0] == countChance{1, 1} // as most entries are
		for _, odds := range part.odds {
			into, probability := o.slot(odds.drop), odds.probability
			if !justOnce {
				probability = part.atLeastOnce(probability)
			}
			into.expected += times(mean, odds.expected)
			into.probability += times(chance, probability)
		}
		one.items, one.draws = max(one.items, part.most*part.items), max(one.draws, 2+times(part.most, part.draws))
	}
	one.odds = o.takeSum()
	return one, nil
}

func (o *lootOdds) entries(entries []inventory.Entry) ([]lootPart, error) {
	parts := make([]lootPart, len(entries))
	for i := range entries {
		var err error
		if parts[i], err = o.repeated(&entries[i].Count, func() (*yield, error) { return o.once(&entries[i]) }); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// once is the yield of an entry whose count is 1.
func (o *lootOdds) once(e *inventory.Entry) (*yield, error) {
	if e.Item == model.None {
		nested, err := o.table(e.Loot)
		if err != nil {
			return nil, err
		}
		return &yield{nested.odds, nested.items, 1 + nested.draws}, nil
	}
	one, rarities := &yield{items: 1}, e.Rarities
	if o.anyRarity {
		rarities = []inventory.RarityChance{{Rarity: model.None, Chance: 1}}
	}
	for _, r := range rarities {
		d := drop{e.Item, r.Rarity}
		if _, seen := o.indexes[d]; !seen {
			o.indexes[d], o.drops, o.slots = len(o.drops), append(o.drops, d), append(o.slots, 0)
		}
		one.odds = append(one.odds, dropOdds{o.indexes[d], r.Chance, r.Chance})
	}
	return one, nil
}

// slot returns a drop's place in the sum that is being made.
func (o *lootOdds) slot(drop int) *dropOdds {
	if o.slots[drop] == 0 {
		o.sum = append(o.sum, dropOdds{drop: drop})
		o.slots[drop] = len(o.sum)
	}
	return &o.sum[o.slots[drop]-1]
}

// takeSum returns the sum, and starts the next.
func (o *lootOdds) takeSum() []dropOdds {
	sum := slices.Clone(o.sum)
	for _, odds := range sum {
		o.slots[odds.drop] = 0
	}
	o.sum = o.sum[:0]
	return sum
}

// repeated is doing something as often as an amount says. What is never done is not looked at.
func (o *lootOdds) repeated(amount *inventory.Amount, once func() (*yield, error)) (lootPart, error) {
	t, err := o.follow(amount)
	if err != nil || len(t.counts) == 0 {
		return lootPart{yield: new(yield)}, err
	}
	one, err := once()
	return lootPart{one, t}, err
}

// atLeastOnce is how likely something with a probability is to happen in so many tries. It never
// takes a number near 1 from 1, which would cost a rare drop its digits.
func (t *repeats) atLeastOnce(p float64) float64 {
	const fewTries = 8
	var total, within float64 // within is for the tries so far
	var tries int64
	for _, c := range t.counts {
		if c.count-tries > fewTries {
			within, tries = -math.Expm1(float64(c.count)*math.Log1p(-min(p, 1))), c.count
		}
		for ; tries < c.count; tries++ {
			within += times(1-within, p)
		}
		total += times(c.chance, within)
	}
	return total
}

// follow finds each value that an amount can have.
func (o *lootOdds) follow(amount *inventory.Amount) (t repeats, err error) {
	var n int64
	o.rolls.Followed = 0
	err = o.rolls.Each(o.ctx, func() (err error) {
		if n, err = amount.Draw(); n > inventory.MaxDraws {
			return gas.Errorf(gas.Limit, amount.Path, "it can come to %d, and one roll may give at most %d items", n, model.MaxLootItems)
		}
		return err
	}, func(p float64) error {
		if n > 0 {
			if int(n) >= len(o.places) {
				o.places = append(o.places, make([]int, int(n)+1-len(o.places))...)
			}
			if o.places[n] == 0 {
				t.counts = append(t.counts, countChance{count: n})
				o.places[n] = len(t.counts)
			}
			t.counts[o.places[n]-1].chance += p
		}
		return nil
	})
	if errors.Is(err, gas.ErrInexact) {
		err = gas.Errorf(gas.Limit, amount.Path, "its rolls can fall in more ways than the limit of %d, so the odds cannot be worked out exactly", gas.MaxOutcomes)
	}
	slices.SortFunc(t.counts, func(a, b countChance) int { return cmp.Compare(a.count, b.count) })
	for _, c := range t.counts {
		t.mean, t.most, o.places[c.count] = t.mean+times(float64(c.count), c.chance), float64(c.count), 0
	}
	return t, err
}
