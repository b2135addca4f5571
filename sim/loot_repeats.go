package sim

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
)

// Repeats are how often something is done.
type repeats struct {
	counts     []chance // those above 0, rising
	mean, most float64

	// The probability of more than 0, 1, 2, ... times, if the most is at most fewTries.
	beyond [fewTries]float64
}

const fewTries = 8

var justOnce = &repeats{mean: 1, most: 1, beyond: [fewTries]float64{1}}

// atLeastOnce is how likely something with a probability is to happen in so many tries. It never
// takes a number near 1 from 1, which would cost a rare drop its digits.
func (r *repeats) atLeastOnce(p float64) float64 {
	if r.most > fewTries {
		return r.atLeastOnceInMany(p)
	}
	reached := 0.0 // the mean number of tries that come after nothing but failures
	for k := int(r.most) - 1; k >= 0; k-- {
		reached = r.beyond[k] + float64(reached*(1-p))
	}
	return p * reached
}

func (r *repeats) atLeastOnceInMany(p float64) float64 {
	var all total
	logMiss := math.Log1p(-min(p, 1))
	for i := range r.counts {
		c := &r.counts[i]
		all.add(times(c.p.value(), -math.Expm1(c.value*logMiss)))
	}
	return all.value()
}

// follow finds each value that an amount can have.
func (o *lootOdds) follow(amount *inventory.Amount) (*repeats, error) {
	var n int64
	o.rolls.Followed = 0
	o.counts.reset()
	err := o.rolls.Each(o.ctx, func() (err error) {
		n, err = amount.Draw()
		return err
	}, func(p float64) error {
		if n > 0 {
			o.counts.add(float64(n), p)
		}
		return nil
	})
	switch {
	case errors.Is(err, exact.ErrInexact):
		return nil, gas.Errorf(gas.Limit, amount.Path, "its rolls can fall in more ways than the limit of %d, so the odds cannot be worked out exactly", exact.MaxOutcomes)
	case err != nil:
		return nil, err
	case n == 1 && o.rolls.Followed == 1:
		return justOnce, nil
	}
	return repeatsOf(o.counts.chances), nil
}

func repeatsOf(counts []chance) *repeats {
	r := &repeats{counts: slices.Clone(counts)}
	slices.SortFunc(r.counts, func(a, b chance) int { return cmp.Compare(a.value, b.value) })
	var mean total
	for _, c := range r.counts {
		mean.add(times(c.value, c.p.value()))
		for k := range int(min(c.value, fewTries)) {
			r.beyond[k] += c.p.value()
		}
		r.most = c.value
	}
	r.mean = mean.value()
	return r
}
