package validate

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A figure is an attribute's base or its value. They are apart because a bound may read the base
// that it bounds, as in `min: base(Speed) / 2`.
type figure struct {
	attribute model.AttributeID
	base      bool
}

// A reading says that one figure of a unit is worked out from another.
type reading struct {
	of  figure
	via model.FormulaID // None if the rules say so, and no formula
}

// figureRead returns the figure that a node reads, if it reads one.
func figureRead(n *formula.Node) (figure, bool) {
	return figure{model.AttributeID(n.ID), n.Op == formula.OpBase}, n.Op == formula.OpAttribute || n.Op == formula.OpBase
}

// A cycleSearch follows what figures are worked out from.
type cycleSearch struct {
	readings func(figure) []reading
	found    func(cycle []figure, via []model.FormulaID) // each formula leads from its figure to the next

	trail trail[figure]
	via   []model.FormulaID
	done  map[figure]bool
}

func (s *cycleSearch) visit(f figure) {
	if s.done[f] {
		return
	}
	if cycle := s.trail.enter(f); cycle != nil {
		s.found(cycle, s.via[len(s.via)-len(cycle):])
		return
	}
	for _, next := range s.readings(f) {
		s.via = append(s.via, next.via)
		s.visit(next.of)
		s.via = s.via[:len(s.via)-1]
	}
	if s.trail.leave(); s.done == nil {
		s.done = map[figure]bool{}
	}
	s.done[f] = true
}

// chainFrom names the attributes of a cycle, each once, from one of its figures on.
func (c *compiler) chainFrom(cycle []figure, start int) []string {
	var chain []string
	for _, f := range slices.Concat(cycle[start:], cycle[:start]) {
		chain = append(chain, c.game.Attributes[f.attribute].Name)
	}
	if chain = slices.Compact(chain); len(chain) > 1 && chain[0] == chain[len(chain)-1] {
		return chain[:len(chain)-1]
	}
	return chain
}
