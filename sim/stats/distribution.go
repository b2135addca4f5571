package stats

import (
	"cmp"
	"math"
	"slices"

	"gasctl/model/formula"
)

// A Distribution adds up the exact probability of each value. The zero Distribution is empty.
type Distribution struct {
	Masses []Mass // in the order that the values were first added
	index  map[uint64]int
}

// A Mass is a value and its probability.
type Mass struct {
	Value float64
	P     Sum
}

// Add adds the probability of one outcome that gives the value.
func (d *Distribution) Add(value, p float64) {
	if d.index == nil {
		d.index = map[uint64]int{}
	}
	i, seen := d.index[RoundedBits(value)]
	if !seen {
		i = len(d.Masses)
		d.index[RoundedBits(value)] = i
		d.Masses = append(d.Masses, Mass{Value: value})
	}
	d.Masses[i].P.Add(p)
}

// Reset empties the distribution and keeps its memory.
func (d *Distribution) Reset() {
	for _, m := range d.Masses {
		delete(d.index, RoundedBits(m.Value)) // clear takes as long as the largest that the map has ever been
	}
	d.Masses = d.Masses[:0]
}

// A Bin is one row of a distribution, exact or sampled: the values from Min to Max, whose mean is Value.
type Bin struct {
	Value, Min, Max float64
	P               Estimate
}

// Bins lists the values in ascending order, and merges those that are nearly equal.
func (d *Distribution) Bins() []Bin {
	sorted := slices.SortedFunc(slices.Values(d.Masses), func(a, b Mass) int { return cmp.Compare(a.Value, b.Value) })
	for i := range sorted {
		sorted[i].Value = snapToZero(sorted[i].Value, sorted[0].Value, sorted[len(sorted)-1].Value)
	}
	var bins []Bin
	for i := 0; i < len(sorted); {
		first, p := sorted[i].Value, Sum{}
		for ; i < len(sorted) && NearlyEqual(first, sorted[i].Value); i++ {
			p.Add(sorted[i].P.Value())
		}
		first = Shorten(first)
		bins = append(bins, Bin{first, first, first, Probability(p.Value(), len(bins) == 0 && i == len(sorted))})
	}
	return bins
}

// snapToZero returns 0 if x is only the rounding error of numbers between least and most that cancelled out.
func snapToZero(x, least, most float64) float64 {
	const largest = 1000 // so that a small value beside a huge one survives
	if math.Abs(x) <= formula.Epsilon*min(max(-least, most), largest) {
		return 0
	}
	return x
}

// Probability returns an exact probability that is 1 if, and only if, the event is certain.
func Probability(p float64, certain bool) Estimate {
	switch {
	case certain:
		return Exactly(1)
	case Shorten(p) < 1:
		return Exactly(Shorten(p))
	}
	return Exactly(min(p, math.Nextafter(1, 0)))
}

// A Summary describes a random number.
type Summary struct{ Mean, StdDev, Min, Max Estimate }

// An Expectation finds the exact mean and range of outcomes without storing them.
type Expectation struct {
	seen            bool
	first, min, max float64
	weight, sum     Sum
	absolute        float64 // the sum without signs, which sets the size of the rounding error
}

// Add adds an outcome with its probability.
func (e *Expectation) Add(value, p float64) {
	if !e.seen {
		e.seen, e.first, e.min, e.max = true, value, value, value
	}
	e.min, e.max = min(e.min, value), max(e.max, value)
	e.weight.Add(p)
	e.sum.Add(Mul(value, p))
	e.absolute += Mul(math.Abs(value), p)
}

// Summary leaves out the standard deviation. It needs at least one outcome.
func (e *Expectation) Summary() Summary {
	mean := e.sum.Value() / e.weight.Value()
	switch {
	case NearlyEqual(e.min, e.max):
		mean = e.first
	case math.Abs(mean) <= formula.Epsilon*e.absolute:
		mean = 0
	}
	end := func(x float64) Estimate { return Exactly(Shorten(snapToZero(x, e.min, e.max))) }
	return Summary{Mean: Exactly(Shorten(mean)), Min: end(e.min), Max: end(e.max)}
}

// Summarize describes an exact distribution.
func Summarize(bins []Bin) Summary {
	var e Expectation
	for _, bin := range bins {
		e.Add(bin.Value, bin.P.Value)
	}
	summary, variance := e.Summary(), Sum{}
	for _, bin := range bins {
		distance := bin.Value - summary.Mean.Value
		variance.Add(Mul(distance*distance, bin.P.Value))
	}
	summary.StdDev = Exactly(Shorten(math.Sqrt(variance.Value())))
	return summary
}
