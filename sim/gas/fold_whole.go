package gas

import (
	"errors"

	"gasctl/model/formula"
)

// A wholeFolder makes one roll of a whole formula. Its odds depend only on what the formula reads,
// and many states of the world agree in that, so they are kept.
type wholeFolder struct {
	folder
	root  term
	steps *stepPlan // or nil

	variables []int32 // that the formula reads
	leaves    []term  // all else that it reads
	key       key
	known     map[string]*compound
	kept      int // results, in all that are known
}

// foldsWhole reports whether the world is exact, and the formula rolls and is more than one bare roll.
func (l *linker) foldsWhole() bool {
	root := int32(len(l.formula.Nodes) - 1)
	return l.folds(root) && (l.rolls[root] > 1 || !l.formula.Nodes[root].Op.IsRoll())
}

func (l *linker) foldedWhole(root term) term {
	fo := &wholeFolder{folder: folder{linker: l}, root: root, steps: planSteps(l)}
	for i, n := range l.formula.Nodes {
		if n.Op == formula.OpVariable {
			fo.variables = append(fo.variables, n.ID)
		} else if n.Op == formula.OpInput || n.Op == formula.OpIs || n.Op == formula.OpColumn || n.Op.ReadsUnit() {
			fo.leaves = append(fo.leaves, l.node(int32(i)))
		}
	}
	return term{run: func(f *frame) float64 {
		if x, folded := fo.asOneRoll(func(b *Brancher) (*compound, error) { return fo.recall(b, f) }); folded {
			return x
		}
		return root.eval(f)
	}}
}

func (fo *wholeFolder) recall(b *Brancher, f *frame) (*compound, error) {
	fo.key = fo.key[:0]
	for _, id := range fo.variables {
		fo.key.number(f.vars[id])
	}
	for _, leaf := range fo.leaves {
		fo.key.number(leaf.eval(f))
	}
	if fo.failure() != nil { // which may be in a branch that is never taken
		return fo.find(b, f)
	}
	if c := fo.known[string(fo.key)]; c != nil {
		return c, nil
	}
	readings := string(fo.key)
	c, err := fo.find(b, f)
	if err == nil {
		if fo.kept += len(c.results); fo.kept > 2*mostResults {
			fo.known, fo.kept = nil, len(c.results)
		}
		put(&fo.known, readings, c)
	}
	return c, err
}

func (fo *wholeFolder) find(b *Brancher, f *frame) (*compound, error) {
	if fo.steps != nil {
		if c, err := fo.steps.find(b, f); !errors.Is(err, ErrInexact) {
			return c, err
		}
		fo.steps = nil
	}
	before := fo.terms
	found, err := fo.follow(b, func() float64 { return fo.root.eval(f) })
	return &compound{found, fo.terms - before}, err
}
