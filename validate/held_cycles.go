package validate

import (
	"slices"
	"sync"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// checkHeldCycles finds a held modifier that follows the very value that it changes, which would
// stop the first run that reads it. It reports only a cycle that is sure to form: one that needs
// two effects, a condition or certain units is left to the runtime.
func (c *compiler) checkHeldCycles() {
	h := heldCycles{c: c, stated: sync.OnceValue(c.statedAttributes), feeding: sync.OnceValue(c.feedingAttributes), onSelf: sync.OnceValue(c.selfApplied)}
	for _, a := range c.due(schema.Effects) {
		modifiers := c.game.Effects[a.id].Modifiers
		if blamed, chain := h.among(a, modifiers, true); blamed == nil {
			continue
		} else if own, ownChain := h.among(a, modifiers, false); own != nil {
			h.fail(a, own, ownChain, "")
		} else if by := h.onSelf()[model.EffectID(a.id)]; by != nil {
			h.fail(a, blamed, chain, ", when the "+by.Kind.Noun()+" "+quoted(by.Name)+" puts this effect on its own source")
		}
	}
	for _, a := range slices.Concat(c.due(schema.Items), c.due(schema.Affixes)) {
		if blamed, chain := h.among(a, c.bonusOf(a).Modifiers, true); blamed != nil {
			h.fail(a, blamed, chain, "")
		}
	}
}

// Most projects have no modifier that comes near a cycle, so the lists are made on demand.
type heldCycles struct {
	c       *compiler
	stated  func() map[model.AttributeID]bool
	feeding func() map[model.AttributeID]bool
	onSelf  func() map[model.EffectID]*asset
}

func (h *heldCycles) fail(a *asset, blamed *formula.Formula, chain []string, when string) {
	d := cycleAt(h.c.project.Place(blamed.Path), "the attribute", chain)
	d.Message += when
	a.fail(d.WithHelp("a held modifier follows what it reads; put on_apply(...) around that to read it once, or write a percent"))
}

// among returns the formula of a modifier that closes a cycle, and the attributes of that cycle.
// With sameUnit, the source is the one that holds the modifiers.
func (h *heldCycles) among(a *asset, modifiers []model.Modifier, sameUnit bool) (blamed *formula.Formula, chain []string) {
	if a.tainted {
		return nil, nil
	}
	held := map[figure][]reading{}
	var changed []figure
	for _, m := range modifiers {
		if value := (figure{attribute: m.Attribute}); m.Held {
			if readings := h.sureReadings(m.Magnitude, value, sameUnit); readings != nil {
				held[value], changed = append(held[value], readings...), append(changed, value)
			}
		}
	}
	feeds := slices.ContainsFunc(changed, func(f figure) bool { return h.feeding()[f.attribute] })
	search := cycleSearch{
		readings: func(f figure) []reading {
			if !feeds { // no attribute's own formula leads back to these
				return held[f]
			}
			return slices.Concat(held[f], h.sharedReadings(f))
		},
		found: func(cycle []figure, via []model.FormulaID) {
			for i, f := range cycle {
				if blamed == nil && slices.ContainsFunc(held[f], func(r reading) bool { return r.via == via[i] }) {
					blamed, chain = &h.c.game.Formulas[via[i]], h.c.chainFrom(cycle, i)
				}
			}
		},
	}
	for _, value := range changed {
		search.visit(value)
	}
	return blamed, chain
}

// sharedReadings lists what a figure is sure to be worked out from in every unit.
func (h *heldCycles) sharedReadings(f figure) []reading {
	attribute := &h.c.game.Attributes[f.attribute]
	switch {
	case attribute.IsPool(): // it keeps its amount
		return nil
	case !f.base:
		return slices.Concat([]reading{{figure{f.attribute, true}, model.None}}, h.sureReadings(attribute.Min, f, true), h.sureReadings(attribute.Max, f, true))
	}
	if readings := h.sureReadings(attribute.Default, f, true); readings != nil && !h.stated()[f.attribute] {
		return readings
	}
	return nil
}

// sureReadings lists the holder's figures that a formula for one of them reads whatever its
// conditions come to. A branch in which the target's figure reads itself counts too, since taking it
// can only fail.
func (h *heldCycles) sureReadings(id model.FormulaID, own figure, sameUnit bool) (readings []reading) {
	if id == model.None {
		return nil
	}
	f := &h.c.game.Formulas[id]
	var conditional []bool
	for i := range f.Nodes {
		read, is := figureRead(&f.Nodes[i])
		ofTarget := f.Nodes[i].Side == formula.Target
		if !is || !ofTarget && !sameUnit {
			continue
		}
		if conditional == nil {
			conditional = f.Conditional()
		}
		if !conditional[i] || ofTarget && read == own {
			readings = append(readings, reading{read, id})
		}
	}
	return readings
}

// statedAttributes are those whose default some unit replaces.
func (c *compiler) statedAttributes() map[model.AttributeID]bool {
	stated := map[model.AttributeID]bool{}
	for i := range c.game.Units {
		for _, stat := range c.game.Units[i].Stats {
			stated[stat.Attribute] = true
		}
	}
	return stated
}

// feedingAttributes are those that the default or a bound of some attribute reads.
func (c *compiler) feedingAttributes() map[model.AttributeID]bool {
	feeding, nobody := map[model.AttributeID]bool{}, new(model.Unit)
	for i := range c.game.Attributes {
		id := model.AttributeID(i)
		for _, r := range slices.Concat(c.ownReadings(nobody, figure{id, true}), c.ownReadings(nobody, figure{id, false})) {
			feeding[r.of.attribute] = feeding[r.of.attribute] || r.via != model.None
		}
	}
	return feeding
}
