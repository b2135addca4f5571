package odds

import (
	"cmp"
	"slices"

	"gasctl/sim/inventory"
)

// A step returns the outcomes of a part of a roll that starts at a key. Their drops are its own alone.
type step func(from key, budget int64) ([]outcome, error)

// A count is one of the values of a count or of picks, with its probability.
type count struct {
	n int64
	p float64
}

func certain(n int64) []count { return []count{{n, 1}} }

// mergeCounts sorts counts, and joins those that are equal.
func mergeCounts(counts []count) []count {
	slices.SortStableFunc(counts, func(a, b count) int { return cmp.Compare(a.n, b.n) })
	merged := counts[:0]
	for _, c := range counts {
		if last := len(merged) - 1; last >= 0 && merged[last].n == c.n {
			merged[last].p += c.p
		} else {
			merged = append(merged, c)
		}
	}
	return merged
}

func nothing(state State) []outcome { return []outcome{{key: key{state: state}, p: 1}} }

// then follows each of some outcomes with a step, unless it has used up the budget.
func (s *Solver) then(before []outcome, budget int64, next step) ([]outcome, error) {
	if len(before) == 1 && before[0].p == 1 && before[0].drops == 0 && len(before[0].yield) == 0 && budget > 0 {
		return next(before[0].key, budget)
	}
	var all outcomes
	for i := range before {
		first := &before[i]
		if first.drops >= budget {
			all.addScaled(first.key, first, 1)
			continue
		}
		after, err := next(first.key, budget-first.drops) // an unlimited budget counts no drops
		if err != nil {
			return nil, err
		}
		for j := range after {
			k := after[j].key
			k.drops += first.drops
			all.addBoth(k, first, &after[j])
			s.work += 4 + len(first.yield) + len(after[j].yield)
		}
		if s.work > maxWork || len(all.list) > maxOutcomes {
			return nil, ErrTooLarge
		}
	}
	return all.done(), s.ctx.Err()
}

// repeat takes a step a random number of times. The counts rise. The step is told whether it is the last that can come.
func (s *Solver) repeat(from State, budget int64, counts []count, next func(isLast bool) step) (_ []outcome, err error) {
	most := counts[len(counts)-1].n
	if most == 1 && counts[0] == (count{1, 1}) {
		return next(true)(key{state: from}, budget)
	}
	var all outcomes
	now, done := nothing(from), int64(0)
	for _, c := range counts {
		for done < c.n {
			// If a step changes nothing, then all steps are independent, and need not be taken one by one.
			if done == 1 && most > 2 && len(now) == 1 && now[0].key == (key{state: from}) {
				return independent(from, now[0].yield, counts), nil
			}
			if now, err = s.then(now, budget, next(done+1 == most)); err != nil {
				return nil, err
			}
			if done++; !slices.ContainsFunc(now, func(o outcome) bool { return o.drops < budget }) {
				done = most
			}
		}
		for i := range now {
			all.addScaled(now[i].key, &now[i], c.p)
		}
	}
	return all.done(), nil
}

func independent(state State, once Yield, counts []count) []outcome {
	var all outcomes
	for _, c := range counts {
		if into := all.add(key{state: state}, c.p); c.n > 0 {
			into.yield = into.yield.Add(once.Times(float64(c.n)), c.p)
		}
	}
	return all.done()
}

func (s *Solver) repeatRoll(t *inventory.Table, from State, budget int64, counts []count) ([]outcome, error) {
	return s.repeat(from, budget, counts, func(bool) step {
		return func(from key, budget int64) ([]outcome, error) { return s.roll(t, from.state, budget) }
	})
}

// solveRoll follows the steps of inventory's roll.
func (s *Solver) solveRoll(t *inventory.Table, from State, outerBudget int64) ([]outcome, error) {
	s.load(from)
	own, err := t.MaxDrops()
	budget, now := min(outerBudget, own), nothing(from)
	for i := 0; i < len(t.Always) && err == nil; i++ {
		now, err = s.then(now, budget, func(from key, budget int64) ([]outcome, error) {
			return s.take(from.state, budget, func() (inventory.Reward, error) { return t.TakeAlways(i) })
		})
	}
	if len(t.Entries) > 0 && err == nil {
		now, err = s.then(now, budget, func(from key, budget int64) ([]outcome, error) { return s.picks(t, from.state, budget) })
	}
	if err != nil || budget == outerBudget || outerBudget != inventory.Unlimited {
		return now, err
	}
	var all outcomes // nothing outside counts the drops
	for i := range now {
		all.addScaled(key{state: now[i].state}, &now[i], 1)
	}
	return all.done(), nil
}

func (s *Solver) picks(t *inventory.Table, from State, budget int64) ([]outcome, error) {
	var n int64
	var counts []count
	err := s.each(from, func() (err error) {
		if n, err = t.DrawPicks(); err == nil {
			err = t.CheckPicks(n)
		}
		return err
	}, func(p float64) { counts = append(counts, count{n, p}) })
	if err != nil {
		return nil, err
	}
	if counts = mergeCounts(counts); t.Unique && counts[len(counts)-1].n > 1 {
		return s.uniquePicks(t, from, budget, counts)
	}
	return s.repeat(from, budget, counts, func(bool) step {
		return func(from key, budget int64) ([]outcome, error) { return s.pick(t, from.state, budget) }
	})
}

func (s *Solver) pick(t *inventory.Table, from State, budget int64) ([]outcome, error) {
	p := problem{t, from, budget, true}
	if known, found := s.solved[p]; found {
		return known, nil
	}
	s.load(from)
	chances, err := t.Chances(nil)
	if err != nil {
		return nil, err
	}
	var all outcomes
	for i, chance := range chances {
		if chance == 0 {
			continue
		}
		ends, err := s.take(from, budget, func() (inventory.Reward, error) { return t.Take(i) })
		if err != nil {
			return nil, err
		}
		for j := range ends {
			all.addScaled(ends[j].key, &ends[j], chance)
		}
	}
	s.solved[p] = all.done()
	return all.list, nil
}

// A taking is the ways of taking an entry that differ only in their counts and their gains.
type taking struct {
	outcome
	reward inventory.Reward
	counts []count
}

// take returns the outcomes of an entry that has come up.
func (s *Solver) take(from State, budget int64, entry func() (inventory.Reward, error)) ([]outcome, error) {
	var reward inventory.Reward
	var takings []taking
	err := s.each(from, func() (err error) {
		reward, err = entry()
		return err
	}, func(p float64) {
		copy(s.scratch, s.Values(from))
		copy(s.scratch, s.counters.Values())
		state, i := s.intern(), len(takings)-1
		for i >= 0 && (takings[i].state != state || (takings[i].reward.Count == 0) != (reward.Count == 0)) {
			i--
		}
		if s.work += len(takings) - i; i < 0 {
			i, takings = len(takings), append(takings, taking{outcome: outcome{key: key{state: state}}, reward: reward})
		}
		t := &takings[i]
		t.p, t.yield, t.counts = t.p+p, t.yield.Add(s.changes.yield, p), append(t.counts, count{reward.Count, p})
	})
	if err != nil {
		return nil, err
	}
	var all outcomes
	for i := range takings {
		t := &takings[i]
		t.yield, t.counts = t.yield.Merge(), mergeCounts(t.counts)
		for j := range t.counts {
			t.counts[j].p /= t.p
		}
		ends, err := s.give(t, budget)
		if err != nil || len(takings) == 1 && len(t.yield) == 0 {
			return ends, err
		}
		for j := range ends {
			all.addBoth(ends[j].key, &t.outcome, &ends[j])
		}
	}
	return all.done(), nil
}
