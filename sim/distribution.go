package sim

import (
	"cmp"
	"math"
	"slices"

	"gasctl/table"
)

// A total is a sum that loses nothing to rounding, however many terms it has (Neumaier's method).
type total struct{ sum, lost float64 }

func (t *total) add(x float64) {
	sum := t.sum + x
	if math.Abs(t.sum) >= math.Abs(x) {
		t.lost += t.sum - sum + x
	} else {
		t.lost += x - sum + t.sum
	}
	t.sum = sum
}

func (t *total) value() float64 { return t.sum + t.lost }

// A chance is a value and its probability.
type chance struct {
	value float64
	p     total
}

// A distribution collects the exact probability of each value.
type distribution struct {
	chances []chance
	index   map[uint64]int
}

func (d *distribution) add(value, p float64) {
	if d.index == nil {
		d.index = map[uint64]int{}
	}
	i, seen := d.index[roughly(value)]
	if !seen {
		i = len(d.chances)
		d.index[roughly(value)] = i
		d.chances = append(d.chances, chance{value: value})
	}
	d.chances[i].p.add(p)
}

func (d *distribution) reset() {
	for _, c := range d.chances {
		delete(d.index, roughly(c.value)) // clear would take as long as the largest that it has ever been
	}
	d.chances = d.chances[:0]
}

// A share is a row of a distribution.
type share struct {
	value float64
	p     Estimate
}

// shares lists the values, rising. Those that differ only by dust are one.
func (d *distribution) shares() []share {
	sorted := slices.SortedFunc(slices.Values(d.chances), func(a, b chance) int { return cmp.Compare(a.value, b.value) })
	for i := range sorted {
		sorted[i].value = zeroIfDust(sorted[i].value, sorted[0].value, sorted[len(sorted)-1].value)
	}
	var shares []share
	for i := 0; i < len(sorted); {
		first, p := sorted[i].value, total{}
		for ; i < len(sorted) && Alike(first, sorted[i].value); i++ {
			p.add(sorted[i].p.value())
		}
		shares = append(shares, share{Tidy(first), probability(p.value(), len(shares) == 0 && i == len(sorted))})
	}
	return shares
}

// shares is the sampled distribution of something that every run has.
func (s *Sums) shares(key Key) (shares []share) {
	const mostRows = 1000
	for _, bar := range s.Spreads[key].bars(mostRows) {
		shares = append(shares, share{bar.mean(), s.share(bar.Count, s.Runs)})
	}
	return shares
}

func (r *Result) addDistribution(level table.Value, rank float64, of string, shares []share) {
	rows := r.sheet("distribution", byRank(numberColumn(of)), "probability")
	for _, share := range shares {
		rows.add([]table.Value{level, table.FloatOf(rank), table.FloatOf(share.value)}, share.p)
	}
}

// probability is exactly 1 if it is sure, and only then.
func probability(p float64, sure bool) Estimate {
	if sure {
		return exactly(1)
	}
	if Tidy(p) < 1 {
		return exactly(Tidy(p))
	}
	return exactly(min(p, math.Nextafter(1, 0)))
}

// weighed is the exact mean and ends of values that come one by one, with their probabilities.
type weighed struct {
	seen            bool
	first, min, max float64
	weight, sum     total
	gross           float64
}

func (w *weighed) add(value, p float64) {
	if !w.seen {
		w.seen, w.first, w.min, w.max = true, value, value, value
	}
	w.min, w.max = min(w.min, value), max(w.max, value)
	w.weight.add(p)
	w.sum.add(times(value, p))
	w.gross += times(math.Abs(value), p)
}

func (w *weighed) sketch() sketch {
	if !w.seen {
		none := exactly(math.NaN())
		return sketch{none, none, none, none}
	}
	mean := w.sum.value() / w.weight.value()
	switch {
	case Alike(w.min, w.max):
		mean = w.first
	case math.Abs(mean) <= dust*w.gross:
		mean = 0
	}
	end := func(x float64) Estimate { return exactly(Tidy(zeroIfDust(x, w.min, w.max))) }
	return sketch{mean: exactly(Tidy(mean)), min: end(w.min), max: end(w.max)}
}

// sketchOf describes an exact distribution.
func sketchOf(shares []share) sketch {
	var w weighed
	for _, s := range shares {
		w.add(s.value, s.p.Value)
	}
	result, variance := w.sketch(), total{}
	for _, s := range shares {
		distance := s.value - result.mean.Value
		variance.add(times(distance*distance, s.p.Value))
	}
	result.stddev = exactly(Tidy(math.Sqrt(variance.value())))
	return result
}
