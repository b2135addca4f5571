package loot

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/sim/stats"
)

// repeats is the distribution of how many times something is done.
type repeats struct {
	counts     []stats.Mass // those above 0, rising
	mean, most float64

	// The probability of more than 0, 1, 2, ... times, if the most is at most fewTries.
	moreThan [fewTries]float64
}

const fewTries = 8

var justOnce = &repeats{mean: 1, most: 1, moreThan: [fewTries]float64{1}}

// atLeastOnce is the probability that an event of probability p happens in these tries. It avoids
// 1 - (1-p)^n, which would lose the digits of a rare drop.
func (r *repeats) atLeastOnce(p float64) float64 {
	if r.most > fewTries {
		return r.atLeastOnceInMany(p)
	}
	reached := 0.0 // the mean number of tries that come after nothing but failures
	for k := int(r.most) - 1; k >= 0; k-- {
		reached = r.moreThan[k] + float64(reached*(1-p))
	}
	return p * reached
}

func (r *repeats) atLeastOnceInMany(p float64) float64 {
	var all stats.Sum
	logMiss := math.Log1p(-min(p, 1))
	for i := range r.counts {
		c := &r.counts[i]
		all.Add(stats.Mul(c.P.Value(), -math.Expm1(c.Value*logMiss)))
	}
	return all.Value()
}

// enumerate finds each value that an amount can have.
func (o *solver) enumerate(amount *inventory.Amount) (*repeats, error) {
	var n int64
	o.rolls.Followed = 0
	o.counts.Reset()
	err := o.rolls.Each(o.ctx, func() (err error) {
		n, err = amount.Draw()
		return err
	}, func(p float64) error {
		if n > 0 {
			o.counts.Add(float64(n), p)
		}
		return nil
	})
	switch {
	case errors.Is(err, exact.ErrInexact):
		return nil, gas.Errorf(gas.Limit, amount.Path, "its rolls have more than the limit of %d outcomes, so the odds cannot be calculated exactly", exact.MaxOutcomes)
	case err != nil:
		return nil, err
	case n == 1 && o.rolls.Followed == 1:
		return justOnce, nil
	}
	return repeatsOf(o.counts.Masses), nil
}

func repeatsOf(counts []stats.Mass) *repeats {
	r := &repeats{counts: slices.Clone(counts)}
	slices.SortFunc(r.counts, func(a, b stats.Mass) int { return cmp.Compare(a.Value, b.Value) })
	var mean stats.Sum
	for _, c := range r.counts {
		mean.Add(stats.Mul(c.Value, c.P.Value()))
		for k := range int(min(c.Value, fewTries)) {
			r.moreThan[k] += c.P.Value()
		}
		r.most = c.Value
	}
	r.mean = mean.Value()
	return r
}
