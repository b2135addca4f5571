package odds

import (
	"slices"

	"gasctl/sim/stats"
)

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
