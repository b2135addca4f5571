package lint

import (
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
)

var noEffects = rule{diag.Rule{
	Code:    "no-effects",
	Summary: "An ability has no effects, so using it does nothing.",
	Wrong:   diag.Example{YAML: "abilities:\n  Read: {cooldown: 1}"},
	Right:   diag.Example{YAML: "effects: {Study: {xp: 1}}\nabilities:\n  Read: {cooldown: 1, effects: [Study]}"},
}, func(p *pass) {
	for d := range p.each(schema.Abilities) {
		if len(p.Game.Abilities[d.ID].Effects) == 0 {
			p.Warn(d, p.at(d.Pos, "the ability %q has no effects, so it does nothing", d.Name).
				WithHelp("list them under `effects`; if the game's code does the work, write allow: [no-effects]"))
		}
	}
}}

var noCooldown = rule{diag.Rule{
	Code: "no-cooldown", Group: diag.Implausible,
	Summary: "An ability has no cooldown, cost, cast time or channel, so a unit would use it without end.",
	Details: []string{
		"gasctl refuses to play such a fight in real time. It warns if a scenario or a target has a unit with this ability.",
	},
	Wrong: diag.Example{
		YAML: "effects: {Study: {xp: 1}}\nabilities: {Read: {effects: [Study]}}\nunits: {Monk: {abilities: [Read]}}\n" +
			"scenarios: {Alone: {attackers: [Monk]}}",
	},
	Right: diag.Example{
		YAML: "effects: {Study: {xp: 1}}\nabilities: {Read: {cooldown: 1, effects: [Study]}}\n" +
			"units: {Monk: {abilities: [Read]}}\nscenarios: {Alone: {attackers: [Monk]}}",
	},
}, func(p *pass) {
	if p.Game.TurnBased() { // A turn has one action, and each free ability is used once in it.
		return
	}
	mayBeAboveZero := func(id model.FormulaID) bool {
		x, constant := p.Constant(id)
		return id != model.None && (!constant || x != 0)
	}
	warned := map[model.AbilityID]bool{}
	for _, member := range fighters(p) {
		unit := &p.Game.Units[member.Unit]
		for _, step := range p.Game.RotationOf(member) {
			d, ability := p.Definitions[schema.Abilities][step.Ability], &p.Game.Abilities[step.Ability]
			limited := mayBeAboveZero(ability.Cooldown) || mayBeAboveZero(ability.CastTime) || mayBeAboveZero(ability.Channel) || ability.Charges > 0 ||
				slices.ContainsFunc(ability.SharedCooldowns, func(c model.SharedCooldown) bool { return mayBeAboveZero(c.Seconds) }) ||
				slices.ContainsFunc(ability.Cost, func(cost model.Cost) bool { return mayBeAboveZero(cost.Amount) })
			if !limited && !warned[step.Ability] {
				warned[step.Ability] = true
				p.Warn(d, p.at(d.Pos, "%q has no cooldown, cost, cast time or channel, so %s would use it without end and cannot fight", d.Name, unit.Name).
					WithHelp("give it one of those, or write a rotation without it"))
			}
		}
	}
}}

// fighters lists the loadouts that fight in some scenario or target.
func fighters(p *pass) (all []model.Loadout) {
	for i := range p.Scenarios {
		all = append(all, p.Scenarios[i].LineUp()...)
	}
	for i := range p.Targets {
		all = append(all, p.Targets[i].Scenario.LineUp()...)
	}
	return slices.DeleteFunc(all, func(l model.Loadout) bool { return l.Unit == model.None })
}

var abilityNotOwned = rule{diag.Rule{
	Code: "ability-not-owned", Group: diag.Implausible,
	Summary: "A unit's rotation contains an ability that the unit never gets, so it is never used.",
	Wrong: diag.Example{
		YAML: "effects: {Study: {xp: 1}}\nabilities: {Read: {cooldown: 1, effects: [Study]}}\n" +
			"units: {Monk: {rotation: [Read]}}",
	},
	Right: diag.Example{
		YAML: "effects: {Study: {xp: 1}}\nabilities: {Read: {cooldown: 1, effects: [Study]}}\n" +
			"units: {Monk: {abilities: [Read], rotation: [Read]}}",
	},
}, func(p *pass) {
	if p.Project.IsPart() { // a scenario outside it may give the ability
		return
	}
	given := map[model.UnitID][]model.LoadoutAbility{}
	for _, member := range fighters(p) {
		given[member.Unit] = append(given[member.Unit], member.Abilities...)
	}
	for d := range p.each(schema.Units) {
		has := p.Game.AbilitiesWith(model.Loadout{Unit: model.UnitID(d.ID), Abilities: given[model.UnitID(d.ID)]})
		for _, step := range d.Get("rotation").Elements() {
			name := step.Get("ability")
			if ability := p.Lookup(schema.Abilities, name.TextOr("")); ability != nil && !slices.Contains(has, model.AbilityID(ability.ID)) {
				p.Warn(d, p.at(name.Pos, "%q is in the rotation of %q, but that unit never gets the ability", name.Text, d.Name).WithHelp("add it to the unit's `abilities` or `learn`"))
			}
		}
	}
}}

var stepAfterEnd = rule{diag.Rule{
	Code: "step-after-end", Group: diag.Implausible,
	Summary: "A step of a script comes after the end of its scenario, so it never happens.",
	Wrong: diag.Example{
		YAML: "effects: {Study: {xp: 1}}\nunits: {Monk: {}}\nscenarios:\n" +
			"  Short: {duration: 5, attackers: [Monk], script: [{at: 6, apply: Study}]}",
	},
	Right: diag.Example{
		YAML: "effects: {Study: {xp: 1}}\nunits: {Monk: {}}\nscenarios:\n" +
			"  Short: {duration: 10, attackers: [Monk], script: [{at: 6, apply: Study}]}",
	},
}, func(p *pass) {
	for d := range p.each(schema.Scenarios) {
		for _, step := range d.Get("script").Elements() {
			if at, end := step.Get("at"), p.Scenarios[d.ID].Duration; at.NumberOr(0) > end {
				p.Warn(d, p.at(at.Pos, "this step is never reached: the scenario ends at %s", table.FormatFloat(end)))
			}
		}
	}
}}

var unaffordable = rule{diag.Rule{
	Code:    "unaffordable",
	Summary: "An ability costs more than the unit's maximum, at the level where the unit gets that rank.",
	Wrong: diag.Example{
		YAML: "attributes: {MaxMana: {default: 10}, Mana: {pool: MaxMana}}\neffects: {Study: {xp: 1}}\n" +
			"abilities: {Read: {cost: {Mana: 15}, effects: [Study]}}\nunits: {Monk: {abilities: [Read]}}",
	},
	Right: diag.Example{
		YAML: "attributes: {MaxMana: {default: 10}, Mana: {pool: MaxMana}}\neffects: {Study: {xp: 1}}\n" +
			"abilities: {Read: {cost: {Mana: 5}, effects: [Study]}}\nunits: {Monk: {abilities: [Read]}}",
	},
}, func(p *pass) {
	reported := map[model.FormulaID]bool{}
	for _, id := range p.summary.units {
		unit := p.Definitions[schema.Units][id]
		for _, high := range p.survey[unit.Name].unaffordable {
			ability := p.Lookup(schema.Abilities, high.ability)
			if cost := p.Game.Abilities[ability.ID].Cost[high.index]; !reported[cost.Amount] && !unit.Allows(p.code) {
				reported[cost.Amount] = true
				p.Warn(ability, p.at(p.Site(cost.Amount).Node.Pos, "rank %d of %q costs %s %s, but %s has at most %s when it gets that rank at level %d",
					high.rank, ability.Name, rounded(high.amount), p.Game.Attributes[cost.Attribute].Name, unit.Name, rounded(high.most), high.level))
			}
		}
	}
}}
