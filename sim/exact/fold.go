package exact

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/internal/hook"
)

// A formula has no side effects, so only its value matters, and not how its rolls fell. That is
// why they can be folded.

// A result is a value and its probability.
type result struct{ value, odds float64 }

// A compound is a roll that is made of others.
type compound struct {
	results []result
	terms   int // of sums: the most that any outcome has
}

// maxResults is how many values a compound may have.
const maxResults = 100_000

// results collects values, and adds up the odds of those that are equal.
type results struct {
	list  []result
	index map[uint64]int
}

func (r *results) add(value, odds float64) error {
	i, seen := r.index[math.Float64bits(value)]
	if !seen {
		if i = len(r.list); i == maxResults {
			return ErrInexact
		}
		if r.index == nil {
			r.index = map[uint64]int{}
		}
		r.index[math.Float64bits(value)] = i
		r.list = append(r.list, result{value: value})
	}
	r.list[i].odds += odds
	return nil
}

// A formulaFolder implements hook.Folder for one formula.
type formulaFolder struct {
	world  *gas.World
	linker hook.Linker
	rolls  []int // by node; see countRolls
}

func newFormulaFolder(w *gas.World, l hook.Linker) *formulaFolder {
	return &formulaFolder{w, l, countRolls(l.Formula())}
}

func (ff *formulaFolder) Rolls(node int32) bool { return ff.rolls[node] > 0 }

func (ff *formulaFolder) NewSeries() func(hook.Series) float64 {
	fo := newFolder(ff.world, ff.linker)
	return fo.roll
}

// A folder folds one node of a formula.
type folder struct {
	hook.Linker
	world   *gas.World
	terms   *int
	givenUp bool // whether its rolls are made one by one from now on

	// The last series and its results. Many states of the world give a formula the same odds.
	parts  [][]result
	joined []result
}

func newFolder(w *gas.World, l hook.Linker) folder {
	return folder{Linker: l, world: w, terms: l.Terms()}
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

// roll evaluates a series: as one roll if it can, and else part by part.
func (fo *folder) roll(s hook.Series) float64 {
	x, folded := fo.asOneRoll(func(b *Brancher) (*compound, error) { return fo.findSeries(b, s) })
	if folded {
		return x
	}
	x = s.Part(0)
	for k := 1; k < s.Count && !fo.Failed(); k++ {
		x = s.Join(x, s.Part(k))
	}
	return x
}

// asOneRoll rolls the compound that find gives, unless the rolls are to be made one by one.
func (fo *folder) asOneRoll(find func(*Brancher) (*compound, error)) (value float64, folded bool) {
	b, follows := fo.world.Roller().(*Brancher)
	if !follows || fo.Failed() {
		return 0, false
	}
	c, value := b.compound(func() *compound { return fo.fold(b, find) })
	if c != nil {
		*fo.terms += c.terms
	}
	return value, c != nil
}

// fold gives nil if there are too many results, or if an outcome fails. In the second case the
// failure becomes the world's error, unless it only leaves a variable unset.
func (fo *folder) fold(outer *Brancher, find func(*Brancher) (*compound, error)) *compound {
	if fo.givenUp {
		return nil
	}
	inner, terms := outer.inner(), *fo.terms
	fo.world.SetRoller(inner)
	c, err := find(inner)
	fo.world.SetRoller(outer)
	outer.Followed, *fo.terms = inner.Followed, terms
	if err != nil {
		if !errors.Is(err, ErrInexact) {
			fo.Fail(err)
		}
		fo.givenUp = true
		return nil
	}
	return c
}

func (fo *folder) findSeries(b *Brancher, s hook.Series) (_ *compound, err error) {
	if s.Count > maxRolls {
		return nil, ErrInexact
	}
	parts, before := make([][]result, s.Count), *fo.terms
	for k := range parts {
		if parts[k], err = fo.follow(b, func() float64 { return s.Part(k) }); err != nil {
			return nil, err
		}
	}
	if !slices.EqualFunc(parts, fo.parts, slices.Equal) {
		err = fo.join(b, s, parts)
	}
	return &compound{fo.joined, *fo.terms - before}, err
}

// follow finds the results of a part, and counts the terms of its longest outcome.
func (fo *folder) follow(b *Brancher, part func() float64) ([]result, error) {
	var found results
	var x float64
	terms, most := *fo.terms, *fo.terms
	err := b.Each(context.Background(), func() error {
		*fo.terms = terms
		x = part()
		most = max(most, *fo.terms)
		return fo.failure()
	}, func(p float64) error { return found.add(x, p) })
	*fo.terms = most
	return found.list, err
}

// join joins the parts in their written order, so that each value has the same bits as in a sampled run.
func (fo *folder) join(b *Brancher, s hook.Series, parts [][]result) error {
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
				if next.add(s.Join(x.value, y.value), float64(x.odds*y.odds)) != nil {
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

// failure takes what went wrong in an outcome. If that only leaves a variable unset, the outcome
// has no value to fold.
func (fo *folder) failure() error {
	failed, err := fo.TakeFailure()
	if failed && err == nil {
		return ErrInexact
	}
	return err
}
