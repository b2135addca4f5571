package odds

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/inventory"
)

// itemOutcomes returns the outcomes of an entry's items, or of the rolls of its nested table.
func (s *Solver) itemOutcomes(t *rewardGroup, budget int64) (ends []outcome, err error) {
	e := t.reward.Entry
	switch {
	case t.reward.Nested != nil:
		return s.repeatRoll(t.reward.Nested, t.state, budget, t.counts)
	case t.reward.Count == 0 || e.Item == model.None:
		return nothing(t.state), nil
	}
	tallies := s.talliesOf(e, 0)
	same := true
	for i := 1; i < len(e.Rarities); i++ {
		same = same && slices.Equal(tallies, s.talliesOf(e, i))
	}
	if same {
		ends = s.itemsTogether(t, tallies)
	} else {
		ends, err = s.itemsOneByOne(t)
	}
	for i := 0; i < len(ends) && budget != inventory.Unlimited; i++ {
		ends[i].drops = 1
	}
	return ends, err
}

func (s *Solver) talliesOf(e *inventory.Entry, rarity int) []int {
	if s.Tallies == nil {
		return nil
	}
	return s.Tallies(e.Item, e.Rarities[rarity].Rarity)
}

// OneItem returns the yield of one item, which draws its rarity.
func OneItem(item model.ItemID, rarities []inventory.RarityChance, figures func(model.ItemID, model.RarityID) []int) (one Yield) {
	for _, r := range rarities {
		for _, figure := range figures(item, r.Rarity) {
			one = append(one, Odds{figure, r.Chance, r.Chance})
		}
	}
	return one.Merge()
}

// itemsTogether is for items that count towards the same tallies whatever their rarities.
func (s *Solver) itemsTogether(t *rewardGroup, tallies []int) []outcome {
	var all outcomes
	one := OneItem(t.reward.Entry.Item, t.reward.Entry.Rarities, s.Figures)
	if len(t.counts) == 1 && t.counts[0].n == 1 {
		return []outcome{{key: key{state: s.addTo(t.state, tallies, 1)}, p: 1, yield: one}}
	}
	for _, c := range t.counts {
		into := all.add(key{state: s.addTo(t.state, tallies, c.n)}, c.p)
		into.yield = into.yield.Add(one.Times(float64(c.n)), c.p)
	}
	return all.done()
}

func (s *Solver) itemsOneByOne(t *rewardGroup) ([]outcome, error) {
	e := t.reward.Entry
	return s.repeat(t.state, inventory.Unlimited, t.counts, func(bool) step {
		return func(from key, _ int64) ([]outcome, error) {
			var all outcomes
			for i, r := range e.Rarities {
				into := all.add(key{state: s.addTo(from.state, s.talliesOf(e, i), 1)}, r.Chance)
				into.yield = append(into.yield, OneItem(e.Item, e.Rarities[i:i+1], s.Figures)...)
			}
			return all.done(), nil
		}
	})
}

func (s *Solver) addTo(state State, tallies []int, n int64) State {
	if len(tallies) == 0 {
		return state
	}
	copy(s.scratch, s.Values(state))
	for _, tally := range tallies {
		s.scratch[tally] += float64(n)
	}
	return s.intern()
}
