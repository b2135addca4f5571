package inventory

import (
	"maps"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/sim/gas"
	"gasctl/table"
)

// Terms are the level and the parameters that a loot table is rolled with.
type Terms struct {
	Level int32              // if it is 0, formulas read 1 and each item drops at its own level
	With  map[string]float64 // parameters, for each table in the roll that declares them
}

// A Loot is a loot table that is ready to roll. It caches the weights that it has calculated, so make it once
// and roll it many times.
type Loot struct {
	d         *Dropper
	root      *Table // once it is known
	rootID    model.LootTableID
	terms     Terms
	arguments argumentCache
	hasMemory bool

	// The state of the roll in progress.
	counters             *Counters
	before               []float64 // the values of the counters, to restore after an error
	tally                Tally     // nil if it makes items
	items                []*Item
	stacks, draws, drops int64
}

// A Tally is told what a roll gives, in place of making the items.
type Tally interface {
	AddItems(item model.ItemID, rarity model.RarityID, count int64)
	UpdateCounter(CounterUpdate)
}

// A CounterUpdate is what an entry's `gain` or `set` has done to a counter.
type CounterUpdate struct {
	Counter model.CounterID
	Change  float64 // the new value minus the old one
	Wasted  float64 // what would have passed the max
}

// Loot prepares to roll a table.
func (d *Dropper) Loot(id model.LootTableID, terms Terms) (*Loot, error) {
	if err := gas.CheckID("loot table", id, d.game.Loot); err != nil {
		return nil, err
	}
	path, declared := "loot."+d.game.Loot[id].Name, Params(d.game, id)
	for _, name := range slices.Sorted(maps.Keys(terms.With)) {
		if !slices.Contains(declared, name) {
			return nil, gas.Errorf(gas.UnknownName, path, "it has no parameter %q, and neither do the tables in it", name)
		}
		if !formula.Finite(terms.With[name]) {
			return nil, gas.Errorf(gas.NotFinite, path, "the parameter %q is not a finite number", name)
		}
	}
	l := &Loot{d: d, rootID: id, terms: terms, arguments: newArgumentCache(declared, terms.With)}
	l.hasMemory = len(d.counterRules().names) > 0 && HasMemory(d.game, id)
	return l, nil
}

// HasMemory reports whether a table, or one that is nested in it, reads or changes a player's counters.
func HasMemory(game *model.Game, id model.LootTableID) bool {
	return slices.ContainsFunc(Nested(game, id), func(id model.LootTableID) bool { return game.Loot[id].HasMemory() })
}

// Params lists the parameters of a table and of all that are nested in it.
func Params(game *model.Game, id model.LootTableID) []string {
	var names []string
	for _, id := range Nested(game, id) {
		for _, v := range game.Loot[id].Variables {
			if v.When == model.Param {
				names = append(names, v.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Nested lists a table and all that are nested in it.
func Nested(game *model.Game, id model.LootTableID) []model.LootTableID {
	return graph.Reachable([]model.LootTableID{id}, game.NestedLoot)
}

// Roll appends the items of one roll. After an error it appends none. An entry of a fungible item gives a single
// Item, whose count may be more than one stack. A table with memory needs RollFor.
func (l *Loot) Roll(into []*Item) ([]*Item, error) {
	if l.hasMemory {
		return into, gas.Errorf(gas.MissingField, l.path(), "it has pity or counters, so it must be rolled with a player's counters: call RollFor")
	}
	l.Use(nil, nil)
	return l.makeItems(into)
}

// RollFor is Roll for a player, whose counters it reads and changes. After an error they are as they were.
func (l *Loot) RollFor(player *Counters, into []*Item) ([]*Item, error) {
	if err := l.d.checkCounters(player); err != nil {
		return into, err
	}
	l.Use(player, nil)
	l.before = append(l.before[:0], player.values...)
	items, err := l.makeItems(into)
	if err != nil {
		copy(player.values, l.before)
	}
	return items, err
}

// Count rolls for a player as RollFor does, but makes no items and allocates nothing. An error leaves the roll half done.
func (l *Loot) Count(player *Counters, tally Tally) error {
	if err := l.d.checkCounters(player); err != nil {
		return err
	}
	l.Use(player, tally)
	return l.rollRoot()
}

// Use says whose counters the methods of the Tables read and change. The tally, which may be nil, is told of the changes.
func (l *Loot) Use(player *Counters, tally Tally) { l.counters, l.tally = player, tally }

func (l *Loot) makeItems(into []*Item) ([]*Item, error) {
	l.items = into
	err := l.rollRoot()
	items := l.items
	if l.items = nil; err != nil {
		return into, err
	}
	return items, nil
}

func (l *Loot) rollRoot() (err error) {
	if l.root == nil {
		if l.root, err = l.Table(l.rootID); err != nil {
			return err
		}
	}
	l.stacks, l.draws, l.drops = 0, 0, 0
	return l.roll(l.root, Unlimited)
}

// roll stops when the whole roll has had the drops of its limit, or this table those of its own.
func (l *Loot) roll(t *Table, limit int64) error {
	own, err := t.MaxDrops()
	limit = min(limit, l.drops+own)
	for i := 0; i < len(t.Always) && l.drops < limit && err == nil; i++ {
		var reward Reward
		if reward, err = t.TakeAlways(i); err == nil {
			err = l.give(reward, limit)
		}
	}
	if len(t.Entries) == 0 || l.drops >= limit || err != nil {
		return err
	}
	picks, err := t.DrawPicks()
	if err == nil {
		err = l.addToLimits(0, picks)
	}
	if t.Unique {
		clear(t.varying.drawn)
	}
	for ; picks > 0 && l.drops < limit && err == nil; picks-- {
		err = l.pick(t, limit)
	}
	return err
}

func (l *Loot) pick(t *Table, limit int64) error {
	chosen, err := t.draw()
	if err != nil {
		return err
	}
	reward, err := t.Take(chosen)
	if err != nil || reward.Entry == nil {
		return err
	}
	return l.give(reward, limit)
}

func (l *Loot) give(reward Reward, limit int64) (err error) {
	e, n := reward.Entry, reward.Count
	switch {
	case e == nil || n == 0:
		return l.addToLimits(0, 1)
	case e.Item == model.None:
		for err = l.addToLimits(0, 1+n); n > 0 && l.drops < limit && reward.Nested != nil && err == nil; n-- {
			err = l.roll(reward.Nested, limit)
		}
		return err
	}
	if l.drops++; l.tally != nil {
		return l.countItems(e, n)
	}
	return l.dropItems(e, n)
}

func (l *Loot) countItems(e *Entry, n int64) error {
	if len(e.Rarities) == 1 {
		l.tally.AddItems(e.Item, e.Rarities[0].Rarity, n)
		return l.addToLimits(0, 1)
	}
	err := l.addToLimits(n, 1)
	for ; n > 0 && err == nil; n-- {
		l.tally.AddItems(e.Item, e.Rarities[e.choice.draw()].Rarity, 1)
	}
	return err
}

func (l *Loot) dropItems(e *Entry, n int64) error {
	stacks := n
	if e.fungible {
		size := int64(l.d.game.Items[e.Item].Stack)
		stacks = (n + size - 1) / size
	}
	if err := l.addToLimits(stacks, 1); err != nil {
		return err
	}
	for n > 0 {
		item, err := l.d.Drop(e.Item, e.Rarities[e.choice.draw()].Rarity, l.terms.Level)
		if err != nil {
			return err
		}
		if e.fungible {
			item.Count = n
		}
		l.items, n = append(l.items, item), n-item.Count
	}
	return nil
}

// addToLimits counts stacks and draws against the limits of one roll.
func (l *Loot) addToLimits(stacks, draws int64) error {
	l.stacks, l.draws = l.stacks+stacks, l.draws+draws
	if l.stacks > model.MaxLootStacks {
		return gas.Errorf(gas.Limit, l.path(), "one roll gives at least %d stacks of items, and the limit is %d; a larger `stack` makes fewer", l.stacks, model.MaxLootStacks)
	}
	return l.CheckDraws(float64(l.draws))
}

// CheckDraws returns an error if one roll may not take that many draws.
func (l *Loot) CheckDraws(draws float64) error {
	if draws > model.MaxLootDraws {
		return gas.Errorf(gas.Limit, l.path(), "one roll can take %s draws, and the limit is %d", table.FormatFloat(draws), model.MaxLootDraws)
	}
	return nil
}

func (l *Loot) path() string { return "loot." + l.d.game.Loot[l.rootID].Name }
