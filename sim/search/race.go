package search

import (
	"context"
	"math"
	"slices"

	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

const (
	// risk is the chance that one look drops the true best.
	risk = 0.001

	// missedRuns, divided by a number of runs, is about the largest probability of an outcome that can
	// have come up in none of them: that happens 3 times in 1,000.
	missedRuns = 5.8

	// minRunsToOrder is how many runs the best get before their order is trusted.
	minRunsToOrder = 200

	// firstRuns is how many runs all candidates together may get at the first look, if they are few.
	firstRuns = 10_000
)

// A race holds the candidates that are still in.
type race struct {
	*searcher
	remaining []*candidate // the best first
	top       int          // how many of them are wanted: one for each open place

	// places are the best in order, or nil while a place is open. A candidate that has its place plays no more.
	places []*candidate

	// parked are the candidates that lose a tie at a rate of 100%. They can matter again only if
	// the leaders do not keep that rate.
	parked []*candidate
}

// race ranks the best of some choices.
func (s *searcher) race(ctx context.Context, choices []Choice) (best []Ranked, _ error) {
	r := &race{searcher: s, top: min(s.Top, len(choices))}
	r.places = make([]*candidate, r.top)
	for _, choice := range choices {
		r.remaining = append(r.remaining, &candidate{choice: choice})
	}
	if err := r.screenEarly(ctx); err != nil {
		return nil, err
	}
	for l := range looks(min(firstRuns/int64(len(choices)), stats.FewRuns), s.options.Runs) {
		if err := r.advance(ctx, l); err != nil {
			return nil, err
		}
		r.screen()
		at := r.criticalValues()
		r.drop(at)
		if r.place(func(i int) bool { return r.isInPlace(i, at) }); r.top == 0 {
			break
		}
	}
	s.unresolved = r.top > 0
	r.place(func(int) bool { return true })
	for i, c := range r.places {
		best = append(best, Ranked{c.choice, c.tied || i == 0})
	}
	return best, nil
}

// advance plays the remaining candidates up to a look, and sorts them.
func (r *race) advance(ctx context.Context, to look) error {
	if err := r.catchUp(ctx, r.remaining, to); err != nil {
		return err
	}
	if r.sort(); len(r.parked) == 0 || r.isAtCeiling() {
		return nil
	}
	back := r.parked
	for _, c := range back {
		c.look = look{}
	}
	err := r.catchUp(ctx, back, to)
	r.remaining, r.parked = append(r.remaining, back...), nil
	r.sort()
	return err
}

func (r *race) catchUp(ctx context.Context, all []*candidate, to look) error {
	var constant []*candidate
	err := r.play(ctx, len(all), func(i int) (Choice, Batches) { return all[i].choice, all[i].missing(to) }, func(i int, scores []Score) {
		isFirst := all[i].runs < minBatches && to.runs >= min(minBatches, r.options.Runs) // after screening
		if all[i].add(to, scores); isFirst && r.noise.rareJump > 0 && r.Deterministic != nil && all[i].isConstant() {
			constant = append(constant, all[i])
		}
	})
	if err != nil {
		return err
	}
	_, err = sample.Map(ctx, constant, sample.Options{Workers: r.options.Workers}, func(_ context.Context, c *candidate) (bool, error) {
		c.exact = r.Deterministic(c.choice, r.options.Seed)
		return c.exact, nil
	})
	return err
}

func (r *race) sort() {
	slices.SortFunc(r.remaining, func(a, b *candidate) int { return bestFirst(a.choice, b.choice, a.mean, b.mean) })
}

// isAtCeiling reports whether the rates of the top are so near 100% that nothing can clearly beat them.
func (r *race) isAtCeiling() bool {
	return r.IsRate && r.remaining[r.top-1].mean[0] >= 1-r.options.Error/2
}

// criticalValues are the values of Student's t at one look.
type criticalValues struct {
	order float64 // for the order below first place
	usual float64 // for ties
	sure  float64 // for being outside the top
	first float64 // for not being the true best
}

func (r *race) criticalValues() criticalValues {
	e := stats.Estimate{Kind: stats.Mean, Runs: int64(len(r.remaining[0].batches)), StandardError: 1}
	t := criticalValues{order: e.Margin(0.8), usual: e.Margin(stats.Confidence), sure: e.Margin(1 - 2*risk)}
	// The leader of many is partly the luckiest, so the margin that protects the true best grows with
	// the remaining candidates, as in Bonferroni's correction.
	t.first = t.sure * stats.NormalQuantile(1-2*risk/float64(len(r.remaining))) / stats.NormalQuantile(1-2*risk)
	return t
}

// isOutOfFirst reports whether a candidate surely does not belong in first place, reading the score from one part on.
func (r *race) isOutOfFirst(c *candidate, t criticalValues, from int) bool {
	return r.places[0] != nil || r.cannotBeat(c, r.remaining[0], t.first, from)
}

// drop removes the candidates that are surely outside the top, and notes which of the others are tied with the first.
func (r *race) drop(t criticalValues) {
	last, atCeiling := r.remaining[r.top-1], r.isAtCeiling()
	rest := slices.DeleteFunc(r.remaining[r.top:], func(c *candidate) bool {
		if r.cannotBeat(c, last, t.sure, 0) && r.isOutOfFirst(c, t, 0) {
			return true
		}
		waits := atCeiling && r.cannotBeat(c, last, t.sure, 1) && r.isOutOfFirst(c, t, 1)
		if waits {
			c.tied, r.parked = false, append(r.parked, c)
		}
		return waits
	})
	r.remaining = r.remaining[:r.top+len(rest)]
	for i := 0; r.places[0] == nil && i < len(r.remaining); i++ {
		r.remaining[i].tied = r.isTied(r.remaining[i], r.remaining[0], t.usual)
	}
}

// isInPlace reports whether one of the top is probably in the right order with all others. Only first
// place has to be sure.
func (r *race) isInPlace(i int, t criticalValues) bool {
	c := r.remaining[i]
	// The parked candidates have lost to a rate of 100%, which takes many runs to confirm.
	if len(r.parked) > 0 && missedRuns/float64(c.runs) > r.options.Error || c.runs < minRunsToOrder && !c.exact {
		return false
	}
	isNotBehind := func(other *candidate) bool {
		return !r.cannotBeat(other, c, t.order, 0) || i == 0 && !r.isOutOfFirst(other, t, 0)
	}
	isNotAhead := func(other *candidate) bool { return !r.cannotBeat(c, other, t.order, 0) }
	return !slices.ContainsFunc(r.remaining[i+1:], isNotBehind) && !slices.ContainsFunc(r.remaining[:i], isNotAhead) && (i == 0 || r.isOutOfFirst(c, t, 0))
}

// place gives some of the top their places, and removes them from r.remaining. It asks for each by its index there.
func (r *race) place(isReady func(i int) bool) {
	var ready []bool
	for i := range r.top {
		ready = append(ready, isReady(i))
	}
	var rest []*candidate
	place := 0
	for i, c := range r.remaining[:r.top] {
		place += slices.Index(r.places[place:], nil)
		if ready[i] {
			r.places[place] = c
		} else {
			rest = append(rest, c)
		}
		place++
	}
	r.remaining, r.top = slices.Replace(r.remaining, 0, r.top, rest...), len(rest)
}

// bounds returns the lead of a candidate in one part of the score, and the most that it can truly be.
func (r *race) bounds(c, other *candidate, t float64, part int) (lead, most float64) {
	if c.exact && other.exact {
		return c.mean[part] - other.mean[part], c.mean[part] - other.mean[part]
	}
	lead, standardError := c.lead(other, part)
	margin, missed := t*standardError, 0.0
	if part == 0 {
		missed = missedRuns * r.noise.rareJump / float64(c.runs)
	}
	return lead, lead + stats.Hypot(margin, missed)
}

// cannotBeat reports whether a candidate is no better than another, or only by a difference that
// need not be resolved. It reads the score from one part on.
func (r *race) cannotBeat(c, other *candidate, t float64, from int) bool {
	for part := from; part < len(c.mean); part++ {
		tolerance := r.options.Error
		if part > 0 || !r.IsRate {
			tolerance *= math.Abs(other.mean[part])
		}
		lead, most := r.bounds(c, other, t, part)
		if !(most <= tolerance) || lead != 0 {
			return most <= tolerance
		}
	}
	return true
}

// isTied reports whether a candidate may be as good as the first.
func (r *race) isTied(c, first *candidate, t float64) bool {
	for part := range c.mean {
		if lead, most := r.bounds(c, first, t, part); lead != 0 {
			return !(most < 0)
		}
	}
	return true
}
