package validate

import (
	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// warnFrozenCapture finds an effect that a unit has for good, and that keeps a value from the
// moment when the unit was made, before it wore anything or gained a level.
func (c *compiler) warnFrozenCapture() {
	var changes map[model.AttributeID]string
	for _, id := range c.permanentEffects() {
		effect := &c.game.Effects[id]
		for _, v := range effect.Variables {
			frozen := v.When == model.OnApply || v.When == model.OnCreate || (v.When == model.Let && effect.Period == model.None)
			if !frozen {
				continue
			}
			if changes == nil {
				changes = c.laterChanges()
			}
			for _, n := range c.game.Formulas[v.Formula].Nodes {
				name, cause := "the level", ""
				switch {
				case n.Op == formula.OpLevel && c.bare.highest.level > 1:
					cause = "experience"
				case n.Op == formula.OpAttribute, n.Op == formula.OpBase && changes[model.AttributeID(n.ID)] == byLevels:
					name, cause = c.game.Attributes[n.ID].Name, changes[model.AttributeID(n.ID)]
				}
				if at := c.sites[v.Formula]; cause != "" {
					at.owner.warn(diag.New(at.node.Pos, diag.FrozenCapture, "this keeps %s as it was when the unit was made, and %s can change it later", name, cause).
						WithHelp("read it live, with no capture or `let` around it"))
					break
				}
			}
		}
	}
}

// permanentEffects are the infinite ones that a profile or a passive ability applies.
func (c *compiler) permanentEffects() []model.EffectID {
	var applied []model.Application
	for i := range c.game.Profiles {
		applied = append(applied, c.game.Profiles[i].InitialEffects...)
	}
	for i := range c.game.Abilities {
		if c.game.Abilities[i].Passive {
			applied = append(applied, c.game.Abilities[i].Effects...)
		}
	}
	var ids []model.EffectID
	for _, application := range applied {
		if id := application.Effect; c.game.Effects[id].Lasts == model.Infinite && !c.assets[schema.Effects][id].tainted {
			ids = append(ids, id)
		}
	}
	return distinct(ids)
}

const byLevels, byEquipment = "levels", "equipment"

// laterChanges says of each attribute that levels or equipment change, which does.
func (c *compiler) laterChanges() map[model.AttributeID]string {
	changes := map[model.AttributeID]string{}
	followers := map[model.AttributeID][]model.AttributeID{}
	for i := range c.game.Attributes {
		for _, r := range c.ownReadings(new(model.Unit), figure{model.AttributeID(i), true}) {
			if r.via != model.None && !r.of.base {
				followers[r.of.attribute] = append(followers[r.of.attribute], model.AttributeID(i))
			}
		}
	}
	var spread func(id model.AttributeID)
	spread = func(id model.AttributeID) {
		if changes[id] == "" {
			changes[id] = byEquipment
			for _, follower := range followers[id] {
				spread(follower)
			}
		}
	}
	worn := func(modifiers []model.Modifier) {
		for _, m := range modifiers {
			spread(m.Attribute)
		}
	}
	for _, bonus := range c.bonuses() {
		worn(bonus.Modifiers)
		for _, application := range bonus.Effects {
			worn(c.game.Effects[application.Effect].Modifiers)
		}
	}
	for id, seen := range c.bare.attributes {
		if seen.byLevel {
			changes[model.AttributeID(id)] = byLevels
		}
	}
	return changes
}
