package odds

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/inventory"
	"gasctl/sim/stats"
)

// A class is entries of a unique table that differ only in their yields. It matters only how many of
// them a roll has drawn, and not which, so they are drawn in their order. When the picks are over,
// the class gives the yield of a random subset of that size. Ten of a hundred equal entries are then
// 11 outcomes, and not 17 trillion.
type class struct {
	entries []int
	yields  []Yield
	subsets map[int]*outcome // by size
}

// A uniqueDraw is the picks of one roll of a unique table.
type uniqueDraw struct {
	*Solver
	t       *inventory.Table
	classOf []*class // by entry; nil for one that is not like any other
	classes []*class
	drawn   []bool
	taken   map[takenEntry][]outcome
}

type takenEntry struct {
	entry  int
	state  State
	budget int64
}

func (s *Solver) uniquePicks(t *inventory.Table, from State, budget int64, counts []count) ([]outcome, error) {
	u := &uniqueDraw{Solver: s, t: t, classOf: make([]*class, len(t.Entries)+1), drawn: make([]bool, len(t.Entries))}
	if !slices.ContainsFunc(t.Entries, func(e inventory.Entry) bool { return e.Source.Pity != model.NoPity }) {
		u.taken = map[takenEntry][]outcome{} // with pity, what an entry does depends on which others took part
	}
	if err := u.findClasses(from, budget); err != nil {
		return nil, err
	}
	ends, err := s.repeat(from, budget, counts, func(isLast bool) step {
		return func(from key, budget int64) ([]outcome, error) { return u.pick(from, budget, isLast) }
	})
	var all outcomes
	for _, end := range ends {
		for _, c := range u.classes {
			if n := c.countDrawn(end.drawn); n > 0 {
				end.yield = Yield(nil).addBoth(&end, c.subset(n))
			}
		}
		all.addScaled(key{state: end.state, drops: end.drops}, &end, 1)
	}
	return all.done(), err
}

// findClasses groups the entries that have the same chance, and whose one outcome does not depend on the state or change it.
func (u *uniqueDraw) findClasses(from State, budget int64) error {
	if slices.ContainsFunc(u.game.Loot[u.t.ID].Variables, func(v model.Variable) bool { return v.When == model.FromCounter }) {
		return nil
	}
	u.load(from)
	chances, err := u.t.Chances(nil)
	if err != nil {
		return err
	}
	type classKey struct {
		chance float64
		end    key
	}
	alike := map[classKey]*class{}
	for i, chance := range chances[:len(u.t.Entries)] {
		e := u.t.Entries[i].Source
		if chance == 0 || e.Pity != model.NoPity || len(e.Gain)+len(e.Set) > 0 || u.mayTally(e) ||
			e.Loot != model.None && (budget != inventory.Unlimited || len(u.slotsOf(e.Loot)) > 0) {
			continue
		}
		ends, err := u.take(from, budget, func() (inventory.Reward, error) { return u.t.Take(i) })
		if err != nil {
			return err
		}
		if len(ends) > 1 {
			continue
		}
		like := classKey{chance, ends[0].key}
		if alike[like] == nil {
			alike[like] = &class{subsets: map[int]*outcome{}}
			u.classes = append(u.classes, alike[like])
		}
		c := alike[like]
		c.entries, c.yields = append(c.entries, i), append(c.yields, ends[0].yield)
	}
	u.classes = slices.DeleteFunc(u.classes, func(c *class) bool { return len(c.entries) == 1 })
	for _, c := range u.classes {
		for _, i := range c.entries {
			u.classOf[i] = c
		}
	}
	return nil
}

// mayTally reports whether an entry can give an item that a tally counts.
func (s *Solver) mayTally(e *model.LootEntry) bool {
	if s.Tallies == nil {
		return false
	}
	counted := func(e *model.LootEntry) bool {
		return e.Item != model.None && (len(s.Tallies(e.Item, model.None)) > 0 ||
			slices.ContainsFunc(e.Rarities, func(r model.RarityWeight) bool { return len(s.Tallies(e.Item, r.Rarity)) > 0 }))
	}
	if e.Loot == model.None {
		return counted(e)
	}
	return slices.ContainsFunc(inventory.Nested(s.game, e.Loot), func(id model.LootTableID) bool {
		return slices.ContainsFunc(slices.Collect(s.game.Loot[id].AllEntries()), counted)
	})
}

func (u *uniqueDraw) pick(from key, budget int64, isLast bool) ([]outcome, error) {
	for i := range u.drawn {
		u.drawn[i] = hasBit(from.drawn, i)
	}
	u.load(from.state)
	chances, err := u.t.Chances(u.drawn)
	if err != nil {
		return nil, err
	}
	var all outcomes
	for i, chance := range chances {
		c, drawn := u.classOf[i], from.drawn
		if chance == 0 {
			continue
		}
		if c != nil {
			n := c.countDrawn(drawn)
			if c.entries[n] != i {
				continue
			}
			chance *= float64(len(c.entries) - n)
		}
		if i < len(u.drawn) && (c != nil || !isLast) {
			drawn = withBit(drawn, i)
		}
		ends, err := u.takeEntry(takenEntry{i, from.state, budget})
		if err != nil {
			return nil, err
		}
		for _, end := range ends {
			if end.drawn = drawn; c != nil {
				end.yield = nil
			}
			all.addScaled(end.key, &end, chance)
		}
	}
	return all.done(), nil
}

func (u *uniqueDraw) takeEntry(e takenEntry) (ends []outcome, err error) {
	if ends = u.taken[e]; ends == nil {
		ends, err = u.take(e.state, e.budget, func() (inventory.Reward, error) { return u.t.Take(e.entry) })
		if u.taken != nil {
			u.taken[e] = ends
		}
	}
	return ends, err
}

func hasBit(bits string, i int) bool { return i/8 < len(bits) && bits[i/8]&(1<<(i%8)) != 0 }

func withBit(bits string, i int) string {
	changed := make([]byte, max(len(bits), i/8+1))
	copy(changed, bits)
	changed[i/8] |= 1 << (i % 8)
	return string(changed)
}

func (c *class) countDrawn(drawn string) (n int) {
	for n < len(c.entries) && hasBit(drawn, c.entries[n]) {
		n++
	}
	return n
}

// subset returns the yield of some of the entries, chosen at random.
func (c *class) subset(size int) *outcome {
	if c.subsets[size] != nil {
		return c.subsets[size]
	}
	byFigure := map[int][]Odds{}
	for _, yield := range c.yields {
		for _, o := range yield {
			byFigure[o.Figure] = append(byFigure[o.Figure], o)
		}
	}
	subset, all := &outcome{p: 1}, float64(len(c.entries))
	for figure, givers := range byFigure {
		// missed[k] is the probability that k of the entries so far are in the subset, and none has given the figure.
		total, missed := Odds{Figure: figure}, make([]float64, size+1)
		missed[0] = 1
		for seen, o := range givers {
			total.Expected += o.Expected * float64(size) / all
			for k := min(seen, size-1); k >= 0; k-- {
				chosen := stats.Mul(missed[k], min(1, float64(size-k)/(all-float64(seen))))
				total.Probability += stats.Mul(chosen, o.Probability)
				missed[k+1] += stats.Mul(chosen, 1-o.Probability)
				missed[k] -= chosen
			}
		}
		subset.yield = append(subset.yield, total)
	}
	subset.yield, c.subsets[size] = subset.yield.Merge(), subset
	return subset
}
