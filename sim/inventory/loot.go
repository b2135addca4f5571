package inventory

import (
	"iter"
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
	d      *Dropper
	root   model.LootTableID
	terms  Terms
	tables map[model.LootTableID]*Table

	// The state of the roll in progress.
	items         []*Item
	stacks, draws int64
}

// Loot prepares to roll a table.
func (d *Dropper) Loot(id model.LootTableID, terms Terms) (*Loot, error) {
	if err := gas.CheckID("loot table", id, d.game.Loot); err != nil {
		return nil, err
	}
	path, declared := "loot."+d.game.Loot[id].Name, []string(nil)
	if len(terms.With) > 0 {
		declared = Params(d.game, id)
	}
	for _, name := range slices.Sorted(maps.Keys(terms.With)) {
		if !slices.Contains(declared, name) {
			return nil, gas.Errorf(gas.UnknownName, path, "neither it nor a table in it has a parameter %q", name)
		}
		if !formula.Finite(terms.With[name]) {
			return nil, gas.Errorf(gas.NotFinite, path, "the parameter %q is not a finite number", name)
		}
	}
	terms.With = maps.Clone(terms.With)
	return &Loot{d: d, root: id, terms: terms, tables: map[model.LootTableID]*Table{}}, nil
}

// Params lists the parameters of a table and of all that are nested in it.
func Params(game *model.Game, id model.LootTableID) []string {
	var names []string
	for _, id := range Nested(game, id) {
		for _, v := range game.Loot[id].Variables {
			names = append(names, v.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Nested lists a table and all that are nested in it.
func Nested(game *model.Game, id model.LootTableID) []model.LootTableID {
	return graph.Reachable([]model.LootTableID{id}, game.NestedLoot)
}

// Subtables yields the tables that a table's own entries refer to, once for each such entry.
func Subtables(t *model.LootTable) iter.Seq[model.LootTableID] {
	return func(yield func(model.LootTableID) bool) {
		for _, entries := range [...][]model.LootEntry{t.Always, t.Entries} {
			for i := range entries {
				if inner := entries[i].Loot; inner != model.None && !yield(inner) {
					return
				}
			}
		}
	}
}

// Roll appends the items of one roll. After an error it appends none. An entry of a fungible item gives a single
// Item, whose count may be more than one stack.
func (l *Loot) Roll(into []*Item) ([]*Item, error) {
	l.items, l.stacks, l.draws = into, 0, 0
	err := l.roll(l.root)
	items := l.items
	if l.items = nil; err != nil {
		return into, err
	}
	return items, nil
}

func (l *Loot) roll(id model.LootTableID) error {
	t, err := l.Table(id)
	if err != nil {
		return err
	}
	for i := range t.Always {
		if err := l.rollEntry(&t.Always[i]); err != nil {
			return err
		}
	}
	if len(t.Entries) == 0 {
		return nil
	}
	picks, err := t.Picks.Draw()
	if err == nil {
		err = l.addToLimits(0, picks)
	}
	for ; picks > 0 && err == nil; picks-- {
		if i := t.choice.draw(); i < len(t.Entries) {
			err = l.rollEntry(&t.Entries[i])
		}
	}
	return err
}

func (l *Loot) rollEntry(e *Entry) error {
	n, err := e.Count.Draw()
	if err != nil {
		return err
	}
	if e.Item == model.None {
		for err = l.addToLimits(0, 1+n); n > 0 && err == nil; n-- {
			err = l.roll(e.Loot)
		}
		return err
	}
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

func (l *Loot) path() string { return "loot." + l.d.game.Loot[l.root].Name }
