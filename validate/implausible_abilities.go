package validate

import (
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/schema"
)

// warnImplausibleAbilities finds abilities that cannot do what they seem to be for.
func (c *compiler) warnImplausibleAbilities() {
	for _, a := range c.assets[schema.Abilities] {
		c.warnBrokenChannel(a)
	}
	c.warnEndlessRotations()
}

// warnBrokenChannel finds an ability that gives its user a tag which blocks it. That breaks the
// channel as it starts, and a broken channel ends the effects that it has applied.
func (c *compiler) warnBrokenChannel(a *asset) {
	g, ability := c.game, &c.game.Abilities[a.id]
	if a.tainted || c.isZero(ability.Channel) || !c.isZero(ability.Delay) {
		return
	}
	for i := range ability.Effects {
		application := &ability.Effects[i]
		if application.If != model.None || application.Chance != model.None || !c.reachesSource(application, ability.Target) {
			continue
		}
		effect := &g.Effects[application.Effect]
		for j, tag := range effect.Grants {
			granted := effect.Grants[j : j+1]
			if g.AnyTagMatches(granted, ability.BlockedBy) || g.AnyTagMatches(granted, g.BlocksAbilities) && !g.AnyTagMatches(granted, ability.Ignores) {
				a.warn(diag.New(a.get("channel").Pos, diag.Implausible, "%q breaks its own channel: its effect %q grants %s, which blocks it", a.Name, effect.Name, g.Tags[tag].Name).
					WithHelp("a broken channel ends the effects that it applied; to wait for the effect's end, write a rotation's `if`, or leave the channel out"))
				return
			}
		}
	}
}

// warnEndlessRotations finds an ability that a fight refuses, in the rotation of a unit that a
// scenario or a target makes fight. It is no error, since the game may use the ability in its own way.
func (c *compiler) warnEndlessRotations() {
	warned := map[model.AbilityID]bool{}
	for _, id := range slices.Sorted(maps.Keys(c.fighters)) {
		unit := &c.game.Units[id]
		for _, step := range unit.Rotation {
			a, ability := c.assets[schema.Abilities][step.Ability], &c.game.Abilities[step.Ability]
			if !warned[step.Ability] && c.isZero(ability.Cooldown) && c.isZero(ability.CastTime) && c.isZero(ability.Channel) && c.isFree(ability) {
				warned[step.Ability] = true
				a.warn(diag.New(a.Pos, diag.Implausible, "%q has no cooldown, cost, cast time or channel, so every fight with %s in it is refused", a.Name, unit.Name).
					WithHelp("give it one of those, or write a rotation without it"))
			}
		}
	}
}

// enlist notes the units of a scenario as ones that fight.
func (c *compiler) enlist(s *model.Scenario) {
	for _, loadout := range s.LineUp() {
		if loadout.Unit != model.None {
			c.fighters[loadout.Unit] = true
		}
	}
}

// isFree reports whether all of an ability's costs are always 0.
func (c *compiler) isFree(ability *model.Ability) bool {
	return !slices.ContainsFunc(ability.Cost, func(cost model.Cost) bool { return !c.isZero(cost.Amount) })
}

// warnNoEffects finds an ability that does nothing.
func (c *compiler) warnNoEffects() {
	for _, a := range c.assets[schema.Abilities] {
		if len(c.game.Abilities[a.id].Effects) == 0 {
			a.warn(diag.New(a.Pos, diag.NoEffects, "the ability %q has no effects, so it does nothing", a.Name).
				WithHelp("list them under `effects`; if the game's code does the work, write allow: [no-effects]"))
		}
	}
}

// isZero reports whether a time is left out or always 0.
func (c *compiler) isZero(id model.FormulaID) bool {
	x, fixed := c.constant(id)
	return id == model.None || fixed && x == 0
}
