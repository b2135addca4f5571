package odds

import (
	"cmp"
	"slices"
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
