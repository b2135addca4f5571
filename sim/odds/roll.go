package odds

import "gasctl/sim/inventory"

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
	err := s.eachOutcome(from, func() (err error) {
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

// A rewardGroup is the results of one entry that differ only in their counts and their gains.
type rewardGroup struct {
	outcome
	reward inventory.Reward
	counts []count
}

// take returns the outcomes of an entry that has come up.
func (s *Solver) take(from State, budget int64, entry func() (inventory.Reward, error)) ([]outcome, error) {
	var reward inventory.Reward
	var groups []rewardGroup
	err := s.eachOutcome(from, func() (err error) {
		reward, err = entry()
		return err
	}, func(p float64) {
		copy(s.scratch, s.Values(from))
		copy(s.scratch, s.counters.Values())
		state, i := s.intern(), len(groups)-1
		for i >= 0 && (groups[i].state != state || (groups[i].reward.Count == 0) != (reward.Count == 0)) {
			i--
		}
		if s.work += len(groups) - i; i < 0 {
			i, groups = len(groups), append(groups, rewardGroup{outcome: outcome{key: key{state: state}}, reward: reward})
		}
		t := &groups[i]
		t.p, t.yield, t.counts = t.p+p, t.yield.Add(s.changes.yield, p), append(t.counts, count{reward.Count, p})
	})
	if err != nil {
		return nil, err
	}
	var all outcomes
	for i := range groups {
		t := &groups[i]
		t.yield, t.counts = t.yield.Merge(), mergeCounts(t.counts)
		for j := range t.counts {
			t.counts[j].p /= t.p
		}
		ends, err := s.itemOutcomes(t, budget)
		if err != nil || len(groups) == 1 && len(t.yield) == 0 {
			return ends, err
		}
		for j := range ends {
			all.addBoth(ends[j].key, &t.outcome, &ends[j])
		}
	}
	return all.done(), nil
}
