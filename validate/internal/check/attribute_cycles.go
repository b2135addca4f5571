package check

import (
	"iter"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
)

// A Quantity is an attribute's base or its final value. They are separate nodes of the dependency
// graph, because a bound may read the base that it bounds, as in `min: base(Speed) / 2`.
type Quantity struct {
	Attribute model.AttributeID
	Base      bool
}

// A Dependency says that one quantity of a unit is calculated from another.
type Dependency struct {
	On  Quantity
	Via model.FormulaID // None if the game's rules make it so, and no formula
}

// quantityOf returns the quantity that a node reads, if it reads one.
func quantityOf(n *formula.Node) (Quantity, bool) {
	return Quantity{model.AttributeID(n.ID), n.Op == formula.OpBase}, n.Op.Asset() == formula.Attributes
}

// Dependencies lists what a quantity may be calculated from, in a unit without modifiers.
func Dependencies(game *model.Game, unit *model.Unit, q Quantity) (found []Dependency) {
	attribute := &game.Attributes[q.Attribute]
	formulas := [...]model.FormulaID{attribute.Min, attribute.Max}
	if q.Base {
		formulas = [...]model.FormulaID{model.StatOr(unit.Stats, q.Attribute, attribute.Default), model.StatOr(unit.Growth, q.Attribute, model.None)}
	} else {
		found = append(found, Dependency{Quantity{q.Attribute, true}, model.None})
	}
	for _, id := range formulas {
		for i := 0; id != model.None && i < len(game.Formulas[id].Nodes); i++ {
			if read, is := quantityOf(&game.Formulas[id].Nodes[i]); is {
				found = append(found, Dependency{read, id})
			}
		}
	}
	if q.Base && attribute.IsPool() {
		found = append(found, Dependency{Quantity{Attribute: attribute.Pool}, model.None})
	}
	return found
}

// quantityCycles yields each cycle, with the formula that leads from each of its quantities to the next.
func quantityCycles(roots []Quantity, dependencies func(Quantity) []Dependency) iter.Seq2[[]Quantity, []model.FormulaID] {
	successors := func(q Quantity) (next []Quantity) {
		for _, d := range dependencies(q) {
			next = append(next, d.On)
		}
		return next
	}
	return func(yield func([]Quantity, []model.FormulaID) bool) {
		for cycle := range graph.Cycles(roots, successors) {
			via := make([]model.FormulaID, len(cycle))
			for i, q := range cycle {
				via[i] = dependencies(q)[slices.Index(successors(q), cycle[(i+1)%len(cycle)])].Via
			}
			if !yield(cycle, via) {
				return
			}
		}
	}
}

// cycleNames names the attributes of a cycle, each once, starting at one of its quantities.
func cycleNames(game *model.Game, cycle []Quantity, start int) (names []string) {
	for _, q := range slices.Concat(cycle[start:], cycle[:start]) {
		names = append(names, game.Attributes[q.Attribute].Name)
	}
	if names = slices.Compact(names); len(names) > 1 && names[0] == names[len(names)-1] {
		return names[:len(names)-1]
	}
	return names
}

// attributeCycles finds attributes that are calculated from themselves, by their defaults or in some unit.
func attributeCycles(p *compile.Program) {
	search := func(unit *model.Unit, roots []Quantity) {
		for cycle, via := range quantityCycles(roots, func(q Quantity) []Dependency { return Dependencies(p.Game, unit, q) }) {
			reportAttributeCycle(p, cycle, via)
		}
	}
	var roots []Quantity
	for id := range p.Game.Attributes {
		roots = append(roots, Quantity{Attribute: model.AttributeID(id)})
	}
	search(new(model.Unit), roots)
	for i := range p.Game.Units {
		unit := &p.Game.Units[i]
		roots = roots[:0]
		for _, stats := range [][]model.Stat{unit.Stats, unit.Growth} {
			for _, stat := range stats {
				if _, constant := p.Constant(stat.Value); !constant {
					roots = append(roots, Quantity{stat.Attribute, true})
				}
			}
		}
		search(unit, roots)
	}
}

// reportAttributeCycle reports a cycle at the unit's own formula, if it has one, and otherwise at its first.
func reportAttributeCycle(p *compile.Program, cycle []Quantity, via []model.FormulaID) {
	blamed := -1
	for i, id := range slices.Backward(via) {
		switch {
		case id == model.None:
		case p.Site(id).Owner.Broken:
			return
		case blamed < 0 || p.Site(via[blamed]).Owner.Kind != schema.Units:
			blamed = i
		}
	}
	if blamed >= 0 {
		site := p.Site(via[blamed])
		p.Fail(site.Owner, compile.CycleError(site.Node.Pos, "the attribute", cycleNames(p.Game, cycle, blamed)))
	}
}
