package exact

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"gasctl/model/formula"
)

// A wholeFolder makes one roll of a whole formula. Its odds depend only on what the formula reads,
// and many states of the world agree in that, so they are cached.
type wholeFolder struct {
	folder
	root   func() float64
	steps  *stepPlan        // or nil
	inputs []func() float64 // all that the formula reads

	key     []byte
	cache   map[string]*compound // by the values of the inputs
	results int                  // in the whole cache
}

// Whole folds a formula, unless it is only one bare roll.
func (ff *formulaFolder) Whole(root func() float64) func() float64 {
	f := ff.linker.Formula()
	if f.Root().Op.IsRoll() && ff.rolls[len(f.Nodes)-1] == 1 {
		return nil
	}
	if f.Locals > 0 && slices.ContainsFunc(f.Nodes, func(n formula.Node) bool { return n.Op == formula.OpCountUnits }) {
		return nil // The count may read a step, so it is no input by itself.
	}
	fo := &wholeFolder{folder: newFolder(ff.world, ff.linker), root: root, steps: planSteps(ff), cache: map[string]*compound{}}
	for i, n := range f.Nodes {
		if n.Op == formula.OpVariable || n.Op == formula.OpInput || n.Op == formula.OpIs || n.Op == formula.OpColumn || n.Op.ReadsUnit() && n.Side != formula.Candidate {
			fo.inputs = append(fo.inputs, fo.Node(int32(i)))
		}
	}
	find := fo.findCached
	return func() float64 {
		if x, folded := fo.asOneRoll(find); folded {
			return x
		}
		return root()
	}
}

func appendNumber(key []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(key, math.Float64bits(x))
}

func (fo *wholeFolder) findCached(b *Brancher) (*compound, error) {
	fo.key = fo.key[:0]
	for _, input := range fo.inputs {
		fo.key = appendNumber(fo.key, input())
	}
	if fo.failure() != nil { // The input may be in a branch that is never taken.
		return fo.find(b)
	}
	if c := fo.cache[string(fo.key)]; c != nil {
		return c, nil
	}
	key := string(fo.key)
	c, err := fo.find(b)
	if err == nil {
		if fo.results += len(c.results); fo.results > 2*maxResults {
			fo.cache, fo.results = map[string]*compound{}, len(c.results)
		}
		fo.cache[key] = c
	}
	return c, err
}

func (fo *wholeFolder) find(b *Brancher) (*compound, error) {
	if fo.steps != nil {
		if c, err := fo.steps.find(b); !errors.Is(err, ErrInexact) {
			return c, err
		}
		fo.steps = nil
	}
	before := *fo.terms
	found, err := fo.follow(b, fo.root)
	return &compound{found, *fo.terms - before}, err
}
