package lint

import (
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/check"
	"gasctl/validate/internal/compile"
)

var neverTicks = rule{diag.Rule{
	Code:    "never-ticks",
	Summary: "An effect's period is longer than its duration, so it ends before its first tick.",
	Wrong:   diag.Example{YAML: "effects:\n  Study: {duration: 1, period: 2, xp: 5}"},
	Right:   diag.Example{YAML: "effects:\n  Study: {duration: 6, period: 2, xp: 5}"},
}, func(p *pass) {
	const grace = 0.1e-3 // a tick this soon after expiry still runs
	for d := range p.each(schema.Effects) {
		effect := &p.Game.Effects[d.ID]
		period, hasPeriod := p.Constant(effect.Period)
		duration, hasDuration := p.Constant(effect.Duration)
		unit := "s"
		if p.Game.TurnBased() {
			period, duration, unit = formula.Ceil(period), formula.Ceil(duration), "turns"
		}
		// The turns of the target, those of the source and rounds need not come equally often.
		sameClock := effect.TicksAt.AtStart() == effect.CountsAt.AtStart()
		if hasPeriod && hasDuration && sameClock && period > duration+grace && !effect.TickOnApply {
			p.Warn(d, p.at(d.Get("period").Pos, "the first tick would be after %s %s, but the effect ends after %s %[2]s", rounded(period), unit, rounded(duration)).
				WithHelp("shorten the period, or add tick_on_apply: true"))
		}
	}
}}

var negativeAmount = rule{diag.Rule{
	Code: "negative-amount", Group: diag.Implausible,
	Summary: "A `damage`, `heal` or `absorb` is below 0, so it counts as 0.",
	Details: []string{
		"Write damage as a positive number.",
	},
	Wrong: diag.Example{YAML: "attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}\neffects:\n  Cut: {damage: -20}"},
	Right: diag.Example{YAML: "attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}\neffects:\n  Cut: {damage: 20}"},
}, func(p *pass) {
	lifeAmounts(p, func(field string, amount float64, site compile.Site) {
		if amount >= 0 {
			return
		}
		if _, reported := formula.Shorthand(site.Node.TextOr("")); !reported {
			p.Warn(site.Owner, p.at(site.Node.Pos, "%s is %s, but a value below 0 counts as 0", field, rounded(amount)).
				WithHelp("remove the minus sign: damage already lowers life, and heal raises it"))
		}
	})
}}

// lifeAmounts visits each constant `damage`, `heal` and `absorb` that is an amount of life. It skips
// those that their type's formula may scale by the source, the target's life or a level.
func lifeAmounts(p *pass, visit func(field string, amount float64, site compile.Site)) {
	g := p.Game
	scales := func(id model.FormulaID) bool {
		return id != model.None && slices.ContainsFunc(g.Formulas[id].Nodes, func(n formula.Node) bool {
			read := model.AttributeID(n.ID)
			ofLife := n.Op.Asset() == formula.Attributes && g.Life != model.None && (read == g.Life || read == g.Attributes[g.Life].Pool)
			return ofLife || n.Op == formula.OpCurve || n.Op == formula.OpLevel || n.ReadsUnit() && n.Side == formula.Source
		})
	}
	try := func(field string, id model.FormulaID) {
		if amount, constant := p.Constant(id); constant {
			visit(field, amount, p.Site(id))
		}
	}
	for d := range p.each(schema.Effects) {
		e := &g.Effects[d.ID]
		if e.DamageType == model.None || !scales(g.DamageTypes[e.DamageType].Formula) {
			try("damage", e.Damage)
		}
		if e.HealType == model.None || !scales(g.HealTypes[e.HealType].Formula) {
			try("heal", e.Heal)
		}
		try("absorb", e.Absorb)
	}
}

var triggerHelpsEnemy = rule{diag.Rule{
	Code: "trigger-helps-enemy", Group: diag.Implausible,
	Summary: "A trigger heals or shields the other unit in the event, not the unit that has the trigger.",
	Details: []string{
		"This is what a trigger with no `to` does. Write `to: self`.",
	},
	Wrong: diag.Example{
		YAML: "attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}\neffects:\n  Drain: {heal: 5}\n" +
			"  Vampire: {duration: 9, triggers: [{when: damage_dealt, effect: Drain}]}",
	},
	Right: diag.Example{
		YAML: "attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}\neffects:\n  Drain: {heal: 5}\n" +
			"  Vampire: {duration: 9, triggers: [{when: damage_dealt, effect: Drain, to: self}]}",
	},
}, func(p *pass) {
	search := check.NewHealSearch(p.Program)
	for d := range p.each(schema.Effects) {
		for i, written := range d.Get("triggers").Elements() {
			trigger := p.Game.Effects[d.ID].Triggers[i]
			if written.Get("to") != nil || trigger.When == model.AbilityUsed || trigger.When.IsOfTurn() {
				continue
			}
			if heal := search.Find(trigger.Application); heal != nil {
				p.Warn(d, p.at(written.Pos, "%q goes to the other unit in the event, not to the unit that has this trigger", heal.Name).
					WithHelp("write to: self, or to: target if that is meant"))
			}
		}
	}
}}

var neverGranted = rule{diag.Rule{
	Code:    "never-granted",
	Summary: "A tag is in `requires` or `active_while`, but nothing gives it to a unit.",
	Wrong:   diag.Example{YAML: "tags: [State.Calm]\neffects:\n  Study: {requires: [State.Calm], xp: 5}"},
	Right: diag.Example{
		YAML: "tags: [State.Calm]\neffects:\n  Study: {requires: [State.Calm], xp: 5}\n" +
			"  Meditate: {duration: 5, grants: [State.Calm]}",
	},
}, func(p *pass) {
	if !p.complete(schema.Effects, schema.Units, schema.Attributes) {
		return
	}
	given := make([]bool, len(p.Game.Tags))
	give := func(tags ...model.TagID) {
		for _, tag := range tags {
			for ; tag != model.None; tag = p.Game.Tags[tag].Parent {
				given[tag] = true
			}
		}
	}
	for i := range p.Game.Effects {
		give(p.Game.Effects[i].Grants...)
	}
	for i := range p.Game.Units {
		give(p.Game.Units[i].Tags...)
	}
	for i := range p.Game.Attributes {
		give(p.Game.Attributes[i].FullTag, p.Game.Attributes[i].EmptyTag)
	}
	for d := range p.each(schema.Effects, schema.Abilities) {
		for _, required := range slices.Concat(d.Get("requires").Elements(), d.Get("active_while").Elements()) {
			if tag := p.Lookup(schema.Tags, required.TextOr("")); tag != nil && !given[tag.ID] {
				p.Warn(d, p.at(required.Pos, "the tag %q is required here, but nothing gives it to a unit", tag.Name).
					WithHelp("an effect gives tags with `grants`, and a unit has its own `tags`"), tag)
			}
		}
	}
}}

var doubleScaling = rule{diag.Rule{
	Code:    "double-scaling",
	Summary: "A value is multiplied by `stacks`, but it already counts once for each stack.",
	Details: []string{
		"Three stacks would give nine times the value. Write the value for one stack.",
	},
	Wrong: diag.Example{
		YAML: "attributes: {Armor: {}}\neffects:\n" +
			"  Guard: {duration: 5, stacking: {limit: 3}, add: {Armor: 2 * stacks}}",
	},
	Right: diag.Example{YAML: "attributes: {Armor: {}}\neffects:\n  Guard: {duration: 5, stacking: {limit: 3}, add: {Armor: 2}}"},
}, func(p *pass) {
	for d := range p.each(schema.Effects) {
		effect := &p.Game.Effects[d.ID]
		if !effect.Stacking.Scale || effect.Stacking.Limit == 1 {
			continue
		}
		var scaled []model.FormulaID
		if effect.Period != model.None {
			scaled = append(scaled, effect.Damage, effect.Heal)
		}
		for _, m := range effect.Modifiers {
			if m.Op != model.Override {
				scaled = append(scaled, m.Magnitude)
			}
		}
		for _, id := range scaled {
			if _, constant := p.Constant(id); id != model.None && !constant && multipliesByStacks(p.parts(id).Whole()) {
				p.Warn(d, p.at(p.Site(id).Node.Pos, "this is multiplied by stacks, but it already counts once for each stack").
					WithHelp("leave stacks out, or write scale: false under stacking"))
			}
		}
	}
}}

// multipliesByStacks follows `stacks` through the arithmetic of a formula, up to a product.
func multipliesByStacks(f formula.Formula) bool {
	grows, steps := make([]bool, len(f.Nodes)), stepValues(&f)
	for i, n := range f.Nodes {
		switch step, isStep := steps[n.ID]; n.Op {
		case formula.OpInput:
			grows[i] = formula.Input(n.ID) == formula.InputStacks
		case formula.OpLocal:
			grows[i] = isStep && grows[step]
		case formula.OpStep:
			grows[i] = grows[n.B]
		case formula.OpNegate, formula.OpDivide, formula.OpSubtract, formula.OpPow:
			grows[i] = grows[n.A]
		case formula.OpAdd, formula.OpMin, formula.OpMax, formula.OpMultiply:
			if grows[i] = grows[n.A] || grows[n.B]; grows[i] && n.Op == formula.OpMultiply {
				return true
			}
		default:
		}
	}
	return f.Root().Op == formula.OpInput && grows[len(grows)-1]
}
