package lint

import (
	"sync"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/validate/internal/check"
)

var frozenCapture = rule{diag.Rule{
	Code:    "frozen-capture",
	Summary: "A permanent effect reads an attribute only once, when the unit is created.",
	Details: []string{
		"An infinite initial or passive effect captures an attribute, or keeps it in a `let`. So it misses later changes from " +
			"equipment or levels. Read the attribute directly in the modifier.",
	},
	Wrong: diag.Example{
		YAML: "attributes: {Power: {}, Armor: {}}\nitems: {Staff: {add: {Power: 5}}}\n" +
			"effects: {Ward: {duration: infinite, add: {Armor: on_apply(source.Power)}}}\n" +
			"abilities: {Aura: {passive: true, effects: [Ward]}}",
	},
	Right: diag.Example{
		YAML: "attributes: {Power: {}, Armor: {}}\nitems: {Staff: {add: {Power: 5}}}\n" +
			"effects: {Ward: {duration: infinite, add: {Armor: source.Power}}}\n" +
			"abilities: {Aura: {passive: true, effects: [Ward]}}",
	},
}, func(p *pass) {
	causes := sync.OnceValue(func() map[model.AttributeID]string { return laterChanges(p) })
	for id := range permanentEffects(p) {
		effect := &p.Game.Effects[id]
		for _, v := range effect.Variables {
			frozen := v.When == model.OnApply || v.When == model.OnCreate || (v.When == model.Let && effect.Period == model.None)
			if !frozen {
				continue
			}
			for _, n := range p.Game.Formulas[v.Formula].Nodes {
				name, cause := "the level", ""
				switch {
				case n.Op == formula.OpLevel && p.summary.highest.Level > 1:
					cause = "experience"
				case n.Op == formula.OpAttribute, n.Op == formula.OpBase && causes()[model.AttributeID(n.ID)] == "levels":
					name, cause = p.Game.Attributes[n.ID].Name, causes()[model.AttributeID(n.ID)]
				}
				if site := p.Site(v.Formula); cause != "" {
					p.Warn(site.Owner, p.at(site.Node.Pos, "this reads %s only once, when the unit is created, but %s can change it later", name, cause).
						WithHelp("read the attribute directly, without a capture or `let`"))
					break
				}
			}
		}
	}
}}

// permanentEffects returns the infinite effects that a profile or a passive ability applies.
func permanentEffects(p *pass) map[model.EffectID]bool {
	found := map[model.EffectID]bool{}
	add := func(applications []model.Application) {
		for _, application := range applications {
			if id := application.Effect; p.Game.Effects[id].Lasts == model.Infinite && !p.Definitions[schema.Effects][id].Tainted {
				found[id] = true
			}
		}
	}
	for i := range p.Game.Profiles {
		add(p.Game.Profiles[i].InitialEffects)
	}
	for i := range p.Game.Abilities {
		if p.Game.Abilities[i].Passive {
			add(p.Game.Abilities[i].Effects)
		}
	}
	return found
}

// laterChanges gives the attributes that can change after a unit is made, each with "levels" or "equipment".
func laterChanges(p *pass) map[model.AttributeID]string {
	dependents := map[model.AttributeID][]model.AttributeID{}
	for i := range p.Game.Attributes {
		for _, d := range check.Dependencies(p.Game, new(model.Unit), check.Quantity{Attribute: model.AttributeID(i), Base: true}) {
			if d.Via != model.None && !d.On.Base {
				dependents[d.On.Attribute] = append(dependents[d.On.Attribute], model.AttributeID(i))
			}
		}
	}
	var equipped []model.AttributeID
	add := func(modifiers []model.Modifier) {
		for _, m := range modifiers {
			equipped = append(equipped, m.Attribute)
		}
	}
	for d := range p.each(schema.Items, schema.Affixes) {
		add(p.Bonus(d).Modifiers)
		for _, application := range p.Bonus(d).Effects {
			add(p.Game.Effects[application.Effect].Modifiers)
		}
	}
	causes := map[model.AttributeID]string{}
	for _, id := range graph.Reachable(equipped, func(id model.AttributeID) []model.AttributeID { return dependents[id] }) {
		causes[id] = "equipment"
	}
	for id, stats := range p.summary.attributes {
		if stats.changesByLevel {
			causes[model.AttributeID(id)] = "levels"
		}
	}
	return causes
}
