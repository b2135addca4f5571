package lump

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/inventory"
)

// AddLoot notes all that a loot table and those nested in it read and change. names are those of
// inventory.Counters, and given has the range of each parameter that whoever rolls it gives.
func (a *Analysis) AddLoot(root model.LootTableID, names []string, level Interval, given map[string]Interval) {
	tables, passed := inventory.Nested(a.game, root), map[string]bool{}
	for _, id := range tables {
		for entry := range a.game.Loot[id].AllEntries() {
			for _, argument := range entry.With {
				passed[argument.Param] = true
			}
		}
	}
	for _, id := range tables {
		t := &a.game.Loot[id]
		bindings := make([]Binding, len(t.Variables))
		bind := func(id model.FormulaID) Formula {
			if id == model.None {
				return Formula{}
			}
			return Formula{&a.game.Formulas[id], func(id int32) Binding { return bindings[id] }, level}
		}
		for i, v := range t.Variables {
			switch value, isGiven := given[v.Name]; {
			case v.When == model.FromCounter:
				bindings[i].Slot = int(a.game.CounterOf(v))
			case passed[v.Name] || !isGiven && v.Formula == model.None:
				bindings[i] = Binding{NoSlot, unbounded}
			case isGiven:
				bindings[i] = Binding{NoSlot, value}
			default:
				bindings[i] = Binding{NoSlot, a.Range(bind(v.Formula))}
			}
		}
		for _, id := range []model.FormulaID{t.Picks, t.Nothing, t.MaxDrops} {
			a.Read(bind(id))
		}
		for entry := range t.AllEntries() {
			a.addEntry(entry, bind)
			if entry.Pity != model.NoPity {
				a.addPity(slices.Index(names, inventory.MissesName(a.game, t, entry)), entry.Pity, bind)
			}
		}
	}
}

func (a *Analysis) addEntry(e *model.LootEntry, bind func(model.FormulaID) Formula) {
	for _, id := range []model.FormulaID{e.If, e.Weight, e.Count, e.Pity.Soft, e.Pity.Step, e.Pity.Hard} {
		a.Read(bind(id))
	}
	for _, rarity := range e.Rarities {
		a.Read(bind(rarity.Weight))
	}
	for _, argument := range e.With {
		a.Read(bind(argument.Value))
	}
	for _, gain := range e.Gain {
		a.Gain(int(gain.Counter), bind(gain.Value))
	}
	for _, set := range e.Set {
		a.Set(int(set.Counter), bind(set.Value))
	}
}

// addPity notes the number of the draw from which an entry's chance no longer changes.
func (a *Analysis) addPity(misses int, p model.Pity, bind func(model.FormulaID) Formula) {
	last := 1.0
	switch step := a.Range(bind(p.Step)); {
	case p.Hard != model.None:
		last = a.Range(bind(p.Hard)).Max
	case step.Max > 0:
		last = a.Range(bind(p.Soft)).Max + formula.Ceil(1/max(0, step.Min))
	}
	a.readMax(misses)
	s := &a.slots[misses]
	s.isRead, s.lastDistinct = true, max(s.lastDistinct, last-1)
}
