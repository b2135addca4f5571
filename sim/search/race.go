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

	// fewestToOrder is how many runs the best get before their order is trusted.
	fewestToOrder = 200

	// firstRuns is how many runs all candidates together get at the first look, if they are few.
	firstRuns = 10_000
)

// A race holds the candidates that are still in.
type race struct {
	*searcher
	field []*candidate // the best first
	top   int          // how many of them are wanted

	// waiting are the candidates that lose a tie at a rate of 100%. They can matter again only if
	// the leaders do not keep that rate.
	waiting []*candidate

	ranked []*candidate // the top in order, once that is settled; the race then goes on for first place
}

// race ranks the best of some choices.
func (s *searcher) race(ctx context.Context, choices []Choice) ([]Ranked, error) {
	r := &race{searcher: s, top: min(s.Top, len(choices))}
	for _, choice := range choices {
		r.field = append(r.field, &candidate{choice: choice})
	}
	decided := false
	for l := range looks(min(firstRuns/int64(len(choices)), stats.FewRuns), s.options.Runs) {
		if err := r.advance(ctx, l); err != nil {
			return nil, err
		}
		if r.ranked == nil {
			r.drop()
			if r.isOrdered() {
				r.ranked, r.top, r.waiting = slices.Clone(r.field[:r.top]), 1, nil
			}
		}
		if r.ranked != nil {
			r.drop()
			if decided = len(r.field) == 1; decided {
				break
			}
		}
	}
	s.unresolved = !decided
	return r.result(), nil
}

// advance plays the field up to a look, and sorts it.
func (r *race) advance(ctx context.Context, to look) error {
	if err := r.catchUp(ctx, r.field, to); err != nil {
		return err
	}
	if r.sort(); len(r.waiting) == 0 || r.isAtCeiling() {
		return nil
	}
	back := r.waiting
	for _, c := range back {
		c.look = look{}
	}
	err := r.catchUp(ctx, back, to)
	r.field, r.waiting = append(r.field, back...), nil
	r.sort()
	return err
}

func (r *race) catchUp(ctx context.Context, all []*candidate, to look) error {
	var constant []*candidate
	err := r.play(ctx, len(all), func(i int) (Choice, Batches) { return all[i].choice, all[i].missing(to) }, func(i int, scores []Score) {
		isFirst := all[i].runs == 0
		if all[i].add(to, scores); isFirst && r.jump > 0 && r.Deterministic != nil && all[i].isConstant() {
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
	slices.SortFunc(r.field, func(a, b *candidate) int { return bestFirst(a.choice, b.choice, a.mean, b.mean) })
}

// isAtCeiling reports whether the rates of the top are so near 100% that nothing can clearly beat them.
func (r *race) isAtCeiling() bool { return r.IsRate && r.field[r.top-1].mean[0] >= 1-r.options.Error/2 }

// critical returns Student's t for the batches of the present look.
func (r *race) critical(confidence float64) float64 {
	return stats.Estimate{Kind: stats.Mean, Runs: int64(len(r.field[0].batches)), StandardError: 1}.Margin(confidence)
}

// drop removes the candidates that are surely outside the top.
func (r *race) drop() {
	first, last := r.field[0], r.field[r.top-1]
	// The leader of many is partly the luckiest, so the margin that protects the true best grows with
	// the field, as in Bonferroni's correction.
	t := r.critical(1 - 2*risk)
	corrected := t * stats.NormalQuantile(1-2*risk/float64(len(r.field))) / stats.NormalQuantile(1-2*risk)
	usual, atCeiling := r.critical(stats.Confidence), r.ranked == nil && r.isAtCeiling()
	rest := slices.DeleteFunc(r.field[r.top:], func(c *candidate) bool {
		c.tied = r.isTied(c, first, usual)
		if r.cannotBeat(c, last, t, 0) && r.cannotBeat(c, first, corrected, 0) {
			return true
		}
		waits := atCeiling && r.cannotBeat(c, last, t, 1) && r.cannotBeat(c, first, corrected, 1)
		if waits {
			r.waiting = append(r.waiting, c)
		}
		return waits
	})
	r.field = r.field[:r.top+len(rest)]
}

// isOrdered reports whether each of the top is probably in its place. Only first place has to be sure.
func (r *race) isOrdered() bool {
	t := r.critical(0.8)
	for i, c := range r.field {
		if c.runs < fewestToOrder && !c.exact || i > 0 && !r.cannotBeat(c, r.field[min(i, r.top)-1], t, 0) {
			return false
		}
	}
	// Those that wait have lost to a rate of 100%, which takes many runs to confirm.
	return len(r.waiting) == 0 || missedRuns/float64(r.field[0].runs) <= r.options.Error
}

// bounds returns the lead of a candidate in one part of the score, and the most that it can truly be.
func (r *race) bounds(c, other *candidate, t float64, part int) (lead, most float64) {
	if c.exact && other.exact {
		return c.mean[part] - other.mean[part], c.mean[part] - other.mean[part]
	}
	lead, standardError := c.lead(other, part)
	margin, missed := t*standardError, 0.0
	if part == 0 {
		missed = missedRuns * r.jump / float64(c.runs)
	}
	return lead, lead + math.Sqrt(stats.Mul(margin, margin)+stats.Mul(missed, missed))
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

func (r *race) result() (best []Ranked) {
	first, t := r.field[0], r.critical(stats.Confidence)
	for _, c := range r.field {
		c.tied = r.isTied(c, first, t)
	}
	if r.ranked == nil {
		r.ranked = r.field[:r.top]
	}
	best = []Ranked{{first.choice, true}}
	for _, c := range r.ranked {
		if c != first && len(best) < len(r.ranked) {
			best = append(best, Ranked{c.choice, c.tied})
		}
	}
	return best
}
