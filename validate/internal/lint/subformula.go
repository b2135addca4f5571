package lint

import (
	"slices"

	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// A subformula is a part of a formula that can be evaluated on its own.
type subformula struct {
	formula.Formula
	linked *gas.Formula
	world  *gas.World // that it is linked into
}

var knownInputs = formula.InputsOf(formula.InputRank, formula.InputStacks, formula.InputLevel, formula.InputItemLevel)

// newSubformula returns nil for a formula that needs more than a probe is given.
func newSubformula(f formula.Formula, ok bool) *subformula {
	if !ok || slices.ContainsFunc(f.Nodes, func(n formula.Node) bool {
		return n.Op == formula.OpVariable || n.Op == formula.OpIs || n.Side == formula.Item || n.Op == formula.OpInput && !knownInputs.Has(formula.Input(n.ID))
	}) {
		return nil
	}
	return &subformula{Formula: f}
}

func (s *subformula) has(match func(formula.Node) bool) bool {
	return slices.ContainsFunc(s.Nodes, match)
}

func readsTarget(n formula.Node) bool { return n.ReadsUnit() && n.Side == formula.Target }

func isRank(n formula.Node) bool {
	return n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputRank
}

// eval evaluates the subformula, if the inputs have the units that it needs.
func (s *subformula) eval(world *gas.World, in *gas.Inputs) (float64, bool) {
	if isRank(*s.Root()) {
		return in.Rank, true // by far the most common case, and not worth linking
	}
	if in.Source == nil && s.has(formula.Node.ReadsUnit) {
		return 0, false
	}
	if s.world != world {
		s.linked, s.world = world.Link(&s.Formula), world
	}
	x, err := s.linked.Eval(in)
	return x, err == nil
}
