package until

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/lump"
)

// slots says which of a player's numbers make up a state: the values of its counters, and then some items and xp.
type slots struct {
	counters int
	others   []model.Quantity
	start    []float64
	rules    []lump.Rule

	// For the totals to be exact, the chain must also tell apart all values of these slots. A max, for
	// example, cuts a gain short even if no formula reads the counter.
	forTotals []int
}

func (s *slots) of(q model.Quantity) int {
	if q.Kind == model.CounterQuantity {
		return int(q.ID)
	}
	if i := slices.Index(s.others, q); i >= 0 {
		return s.counters + i
	}
	return lump.NoSlot
}

// read copies a player's numbers into the values of a state.
func (s *slots) read(t *trial, into []float64) {
	copy(into, t.Counters().Values())
	for i, q := range s.others {
		into[s.counters+i] = t.Get(q)
	}
}

// write gives a player the values of a state.
func (s *slots) write(t *trial, values []float64) {
	copy(t.Counters().Values(), values)
	for i, q := range s.others {
		t.Put(q, values[s.counters+i])
	}
}

// findSlots analyses what the tries read and change. The trial must have been started.
func (c *cell) findSlots(t *trial) *slots {
	a, s := c.activity, &slots{counters: len(t.Counters().Values())}
	formulas := append(a.OutcomeFormulas(), c.condition)
	quantities := slices.Concat(a.Cost.Quantities(), a.Gain.Quantities(), a.Set.Quantities())
	changedDirectly := slices.Clone(quantities)
	for _, f := range formulas {
		quantities = append(quantities, f.Reads...)
	}
	for _, q := range quantities {
		whole := q
		if whole.Rarity = model.None; q.Kind == model.CounterQuantity || !slices.Contains(a.Changes, whole) {
			continue
		}
		s.others = append(s.others, q)
		for rarity := range model.RarityID(len(c.game.Rarities)) { // which rarity a cost takes depends on all of them
			if q.Rarity != model.None && slices.Contains(changedDirectly, whole) {
				s.others = append(s.others, model.Quantity{Kind: q.Kind, ID: q.ID, Rarity: rarity})
			}
		}
	}
	s.others = model.SortedQuantities(s.others)
	s.start = make([]float64, s.counters+len(s.others))
	s.read(t, s.start)

	analysis := c.analyse(t, s, formulas)
	s.rules = analysis.Rules()
	for i, q := range s.others {
		if whole := s.of(model.OfItem(model.ItemID(q.ID))); q.Rarity != model.None && whole != lump.NoSlot && analysis.CanFall(whole) {
			s.rules[whole], s.rules[s.counters+i] = lump.KeepAll, lump.KeepAll
		}
	}
	for slot, rule := range s.rules {
		if rule != lump.KeepAll && analysis.ChangeDependsOnValue(slot) {
			s.forTotals = append(s.forTotals, slot)
		}
	}
	return s
}

func (c *cell) analyse(t *trial, s *slots, formulas []*model.PlayerFormula) *lump.Analysis {
	a, analysis := c.activity, lump.New(c.game, len(s.start))
	bind := func(f *model.PlayerFormula) lump.Formula {
		return lump.Formula{Formula: &f.Formula, Variable: func(id int32) lump.Binding {
			return lump.Binding{Slot: s.of(f.Reads[id]), Range: lump.Exactly(t.Get(f.Reads[id]))}
		}}
	}
	for _, f := range formulas {
		analysis.Read(bind(f))
	}
	note := func(amounts *model.Amounts, change func(slot int, amount lump.Formula)) {
		all := slices.Clone(amounts.Named)
		if amounts.Cell != nil {
			for _, fixed := range slices.Concat(amounts.Cell.Rows...) {
				all = append(all, model.Amount{Quantity: fixed.Quantity, Value: constant(fixed.Value)})
			}
		}
		for _, amount := range all {
			change(s.of(amount.Quantity), bind(amount.Value))
		}
	}
	note(&a.Cost, analysis.Spend)
	note(&a.Gain, analysis.Gain)
	note(&a.Set, analysis.Set)

	level, given := lump.Exactly(t.Get(model.PlayerLevel)), map[string]lump.Interval{}
	if a.Level != nil {
		level = analysis.Range(bind(a.Level))
	}
	for _, argument := range a.With {
		given[argument.Param] = analysis.Range(bind(argument.Value))
	}
	for _, id := range a.LootTables {
		analysis.AddLoot(id, t.Counters().Names(), level, given)
	}
	return analysis
}
