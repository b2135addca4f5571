package validate

import (
	"slices"

	"gasctl/model"
	"gasctl/schema"
)

// checkAttributeCycles finds attributes that are worked out from themselves, by their defaults or in some unit.
func (c *compiler) checkAttributeCycles() {
	searchIn := func(unit *model.Unit) *cycleSearch {
		return &cycleSearch{readings: func(f figure) []reading { return c.ownReadings(unit, f) }, found: c.failAttributeCycle}
	}
	defaults := searchIn(new(model.Unit))
	for id := range c.game.Attributes {
		defaults.visit(figure{attribute: model.AttributeID(id)})
	}
	for i := range c.game.Units {
		unit := &c.game.Units[i]
		search := searchIn(unit)
		for _, stat := range slices.Concat(unit.Stats, unit.Growth) {
			if _, fixed := c.constant(stat.Value); !fixed {
				search.visit(figure{attribute: stat.Attribute, base: true})
			}
		}
	}
}

// ownReadings lists what a figure of a unit that holds no modifiers may be worked out from.
func (c *compiler) ownReadings(unit *model.Unit, f figure) []reading {
	attribute := &c.game.Attributes[f.attribute]
	var readings []reading
	formulas := [...]model.FormulaID{attribute.Min, attribute.Max}
	if f.base {
		formulas = [...]model.FormulaID{model.StatOr(unit.Stats, f.attribute, attribute.Default), model.StatOr(unit.Growth, f.attribute, model.None)}
	} else {
		readings = append(readings, reading{figure{f.attribute, true}, model.None})
	}
	for _, id := range formulas {
		for i := 0; id != model.None && i < len(c.game.Formulas[id].Nodes); i++ {
			if read, is := figureRead(&c.game.Formulas[id].Nodes[i]); is {
				readings = append(readings, reading{read, id})
			}
		}
	}
	if f.base && attribute.IsPool() {
		readings = append(readings, reading{figure{attribute: attribute.Pool}, model.None})
	}
	return readings
}

// failAttributeCycle blames the unit's own formula in a cycle, if it has one, and else the first.
func (c *compiler) failAttributeCycle(cycle []figure, via []model.FormulaID) {
	blamed := -1
	for i, id := range slices.Backward(via) {
		if id == model.None {
			continue
		}
		if c.sites[id].owner.broken {
			return
		}
		if blamed < 0 || c.sites[via[blamed]].owner.Kind != schema.Units {
			blamed = i
		}
	}
	if blamed >= 0 {
		at := c.sites[via[blamed]]
		at.owner.fail(cycleAt(at.node.Pos, "the attribute", c.chainFrom(cycle, blamed)))
	}
}
