package odds

import (
	"cmp"
	"math"
	"slices"

	"gasctl/sim/stats"
)

// Odds are those of one figure, within one outcome. Both numbers are multiplied by the outcome's
// probability, so the odds of several outcomes add up.
type Odds struct {
	Figure      int
	Expected    float64
	Probability float64 // of at least one
}

// A Yield has the odds of some figures. Once it is merged, they are in rising order of their figures.
type Yield []Odds

// Add appends a multiple of another yield.
func (y Yield) Add(other Yield, factor float64) Yield {
	for _, o := range other {
		y = append(y, Odds{o.Figure, stats.Mul(o.Expected, factor), stats.Mul(o.Probability, factor)})
	}
	return y
}

// Merge adds up the odds of each figure. It reuses the memory of y.
func (y Yield) Merge() Yield {
	slices.SortStableFunc(y, func(a, b Odds) int { return cmp.Compare(a.Figure, b.Figure) })
	merged := y[:0]
	for _, o := range y {
		if last := len(merged) - 1; last >= 0 && merged[last].Figure == o.Figure {
			merged[last].Expected += o.Expected
			merged[last].Probability += o.Probability
		} else {
			merged = append(merged, o)
		}
	}
	return merged
}

// addBoth appends the yield of two outcomes that follow each other. Both must be merged.
func (y Yield) addBoth(first, second *outcome) Yield {
	for a, b := first.yield, second.yield; len(a)+len(b) > 0; {
		var x, z Odds
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].Figure < b[0].Figure:
			x, a = a[0], a[1:]
		case len(a) == 0 || b[0].Figure < a[0].Figure:
			x.Figure, z, b = b[0].Figure, b[0], b[1:]
		default:
			x, z, a, b = a[0], b[0], a[1:], b[1:]
		}
		y = append(y, Odds{
			x.Figure,
			stats.Mul(x.Expected, second.p) + stats.Mul(first.p, z.Expected),
			stats.Mul(x.Probability, second.p) + stats.Mul(first.p-x.Probability, z.Probability),
		})
	}
	return y
}

// Times returns the yield of n independent repeats of something that is certain to happen.
func (y Yield) Times(n float64) Yield {
	repeated := slices.Clone(y)
	for i := 0; i < len(y) && n != 1; i++ {
		// 1 - (1-p)^n would lose the digits of a rare drop.
		repeated[i].Expected, repeated[i].Probability = y[i].Expected*n, -math.Expm1(n*math.Log1p(-min(1, y[i].Probability)))
	}
	return repeated
}

// A key tells the outcomes of a part of a roll apart.
type key struct {
	state State
	drops int64  // that count towards a max_drops
	drawn string // a bit for each entry that a unique table has drawn
}

// An outcome is all the ways in which a part of a roll can end with one key.
type outcome struct {
	key
	p      float64
	yield  Yield
	merged int // the length of the yield when it was last merged
}

// outcomes adds up outcomes by key, in the order of their first appearance. The zero value is empty.
type outcomes struct {
	list  []outcome
	index map[key]int // nil while the list is short
}

// add adds a probability to the outcome with a key, and returns it so that the caller can add to its yield.
func (o *outcomes) add(k key, p float64) *outcome {
	const short = 8
	i, found := o.index[k]
	if o.index == nil {
		i = slices.IndexFunc(o.list, func(known outcome) bool { return known.key == k })
		found = i >= 0
	}
	if !found {
		i, o.list = len(o.list), append(o.list, outcome{key: k})
		if o.index == nil && len(o.list) > short {
			o.index = map[key]int{}
			for j := range i {
				o.index[o.list[j].key] = j
			}
		}
		if o.index != nil {
			o.index[k] = i
		}
	}
	known := &o.list[i]
	if known.p += p; len(known.yield) > 2*known.merged+short {
		known.yield = known.yield.Merge()
		known.merged = len(known.yield)
	}
	return known
}

// addScaled adds a multiple of an outcome, under a key.
func (o *outcomes) addScaled(k key, from *outcome, factor float64) {
	into := o.add(k, stats.Mul(from.p, factor))
	into.yield = into.yield.Add(from.yield, factor)
}

// addBoth adds two outcomes that follow each other, under a key.
func (o *outcomes) addBoth(k key, first, second *outcome) {
	into := o.add(k, stats.Mul(first.p, second.p))
	into.yield = into.yield.addBoth(first, second)
}

// done returns the outcomes with merged yields.
func (o *outcomes) done() []outcome {
	for i := range o.list {
		o.list[i].yield = o.list[i].yield.Merge()
	}
	return o.list
}
