package gas

import (
	"cmp"
	stdcontext "context"
	"errors"
	"math"
	"slices"

	"gasctl/model/formula"
)

// A formula changes nothing, so all that follows from its rolls follows from its value. An exact
// world therefore folds the rolls of an operation into one, whose results are the values that it
// can come to: 10d6 + 10d8 has 121, and not 3,621.

// A result is a value and its probability.
type result struct{ value, odds float64 }

// A compound is a roll that is made of others.
type compound struct {
	results []result
	terms   int // of sums: the most that any outcome has
}

// mostResults is how many values a compound may have.
const mostResults = 100_000

// results collects values, and adds up the odds of those that are equal.
type results struct {
	list  []result
	index map[uint64]int
}

func (r *results) add(value, odds float64) error {
	i, seen := r.index[math.Float64bits(value)]
	if !seen {
		if i = len(r.list); i == mostResults {
			return ErrInexact
		}
		put(&r.index, math.Float64bits(value), i)
		r.list = append(r.list, result{value: value})
	}
	r.list[i].odds += odds
	return nil
}

// A series is parts that roll apart from each other, and are joined from the left.
type series struct {
	count int
	part  func(k int) float64
	join  func(x, y float64) float64
}

// A folder folds one node of a formula.
type folder struct {
	*linker
	givenUp bool // after which its rolls are made one by one

	// The last series. Many states of the world give a formula the same odds.
	parts  [][]result
	joined []result
}

// countRolls says for each node whether it has no roll, one, or more (2).
func countRolls(f *formula.Formula) []int {
	rolls := make([]int, len(f.Nodes))
	for i, n := range f.Nodes {
		if n.Op.IsRoll() {
			rolls[i] = 1
		}
		for _, operand := range []int32{n.A, n.B, n.C} {
			if operand != formula.None {
				rolls[i] += rolls[operand]
			}
		}
		if rolls[i] > 2 || n.Op == formula.OpSum && rolls[n.C] > 0 {
			rolls[i] = 2
		}
	}
	return rolls
}

// folds reports whether the world is exact, and all these nodes roll.
func (l *linker) folds(nodes ...int32) bool {
	return l.rolls != nil && !slices.ContainsFunc(nodes, func(i int32) bool { return i == formula.None || l.rolls[i] == 0 })
}

// foldedPair links an operation on two operands that both roll.
func (l *linker) foldedPair(i int32, n *formula.Node) func(*frame) float64 {
	fo, work, operands := &folder{linker: l}, n.Op.Func(), [2]term{l.node(n.A), l.node(n.B)}
	return func(f *frame) float64 {
		return fo.roll(series{
			count: 2,
			part:  func(k int) float64 { return operands[k].eval(f) },
			join:  func(x, y float64) float64 { return l.checked(work(x, y, 0), f, i, x, y) },
		})
	}
}

// roll works a series out: as one roll if it can, and else part by part.
func (fo *folder) roll(s series) float64 {
	x, folded := fo.asOneRoll(func(b *Brancher) (*compound, error) { return fo.findSeries(b, s) })
	if folded {
		return x
	}
	x = s.part(0)
	for k := 1; k < s.count && fo.w.err == nil; k++ {
		x = s.join(x, s.part(k))
	}
	return x
}

// asOneRoll rolls the compound that find gives, unless the rolls are to be made one by one.
func (fo *folder) asOneRoll(find func(*Brancher) (*compound, error)) (value float64, folded bool) {
	b, follows := fo.w.roller.(*Brancher)
	if !follows || fo.w.err != nil || fo.w.missed.linker != nil {
		return 0, false
	}
	c, value := b.compound(func() *compound { return fo.fold(b, find) })
	if c != nil {
		fo.terms += c.terms
	}
	return value, c != nil
}

// fold gives nil if there are too many results, or one fails. An outcome that fails is the world's
// error, unless it only leaves a variable unset: then the others must still be told from it.
func (fo *folder) fold(outer *Brancher, find func(*Brancher) (*compound, error)) *compound {
	if fo.givenUp {
		return nil
	}
	w, inner, terms := fo.w, outer.inner(), fo.terms
	w.roller = inner
	c, err := find(inner)
	w.roller, outer.Followed, fo.terms = outer, inner.Followed, terms
	if err != nil {
		w.err, _ = errors.AsType[*Error](err)
		fo.givenUp = true
		return nil
	}
	return c
}

func (fo *folder) findSeries(b *Brancher, s series) (_ *compound, err error) {
	if s.count > mostRolls {
		return nil, ErrInexact
	}
	parts, before := make([][]result, s.count), fo.terms
	for k := range parts {
		if parts[k], err = fo.follow(b, func() float64 { return s.part(k) }); err != nil {
			return nil, err
		}
	}
	if !slices.EqualFunc(parts, fo.parts, slices.Equal) {
		err = fo.join(b, s, parts)
	}
	return &compound{fo.joined, fo.terms - before}, err
}

// follow finds the results of a part, and counts the terms of its longest outcome.
func (fo *folder) follow(b *Brancher, part func() float64) ([]result, error) {
	var found results
	var x float64
	terms, most := fo.terms, fo.terms
	err := b.Each(stdcontext.Background(), func() error {
		fo.terms = terms
		x = part()
		most = max(most, fo.terms)
		return fo.failure()
	}, func(p float64) error { return found.add(x, p) })
	fo.terms = most
	return found.list, err
}

// join joins the parts in their written order, so that each value is to the last bit what a run gives.
func (fo *folder) join(b *Brancher, s series, parts [][]result) error {
	const pairsPerOutcome = 8 // that take about as long
	all := parts[0]
	for k := 1; k < len(parts); k++ {
		work := len(all) * len(parts[k]) / pairsPerOutcome
		if b.Followed+work*(len(parts)-k) > MaxOutcomes {
			return ErrInexact
		}
		b.Followed += work
		var next results
		for _, x := range all {
			for _, y := range parts[k] {
				if next.add(s.join(x.value, y.value), float64(x.odds*y.odds)) != nil {
					return cmp.Or(fo.failure(), ErrInexact)
				}
			}
		}
		if err := fo.failure(); err != nil {
			return err
		}
		all = next.list
	}
	fo.parts, fo.joined = parts, all
	return nil
}

// failure takes what went wrong in an outcome.
func (fo *folder) failure() error {
	w := fo.w
	if w.err == nil && w.missed.linker != nil {
		w.missed = fault{}
		return ErrInexact
	}
	w.missed = fault{}
	return w.takeError()
}
