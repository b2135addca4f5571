package lint

import (
	"cmp"
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
)

var chanceAboveOne = rule{diag.Rule{
	Code: "chance-above-one", Group: diag.Implausible,
	Summary: "A chance is above 1, which is 100%, so it always happens.",
	Details: []string{
		"Usually a `%` is missing. gasctl checks each unit without items or added effects.",
	},
	Wrong: diag.Example{YAML: "attributes: {Luck: {default: 25}}\nunits: {Monk: {}}\neffects:\n  Study: {chance: source.Luck, xp: 5}"},
	Right: diag.Example{YAML: "attributes: {Luck: {default: 25%}}\nunits: {Monk: {}}\neffects:\n  Study: {chance: source.Luck, xp: 5}"},
}, func(p *pass) {
	for _, probe := range p.probes {
		if probe.node.Op == formula.OpChance && formula.Snap(probe.max) > 1 {
			p.Warn(probe.Owner, p.at(probe.Node.Pos, "this chance is %s%s, but 1 already means 100%%", rounded(probe.max), probe.describeMax(p.Game)).
				WithHelp("for a percentage, add a %% sign: 25%%"))
		}
	}
}}

var percentOfZero = rule{diag.Rule{
	Code: "percent-of-zero", Group: diag.Implausible,
	Summary: "A `percent` changes an attribute that is 0 in every unit, so it does nothing.",
	Details: []string{
		"20% more than 0 is still 0. To add percentage points, use `add`.",
	},
	Wrong: diag.Example{YAML: "attributes: {Crit: {}}\nunits: {Monk: {}}\neffects:\n  Focus: {duration: 5, percent: {Crit: 20%}}"},
	Right: diag.Example{YAML: "attributes: {Crit: {}}\nunits: {Monk: {}}\neffects:\n  Focus: {duration: 5, add: {Crit: 20%}}"},
}, func(p *pass) {
	if len(p.summary.units) == 0 || len(p.summary.units) < len(p.Game.Units) || !p.complete(schema.Units) {
		return
	}
	for m, site := range p.modifiers {
		if attribute := p.Definitions[schema.Attributes][m.Attribute]; m.Op == model.Percent && !p.summary.attributes[m.Attribute].nonZero {
			p.Warn(site.Owner, p.at(site.Node.Pos, "%s is 0 in every unit, and a percent of 0 is 0", attribute.Name).
				WithHelp("to give percentage points, use add"), attribute)
		}
	}
}}

var hugePercent = rule{diag.Rule{
	Code: "huge-percent", Group: diag.Implausible,
	Summary: "A `percent` is always above 1000%.",
	Details: []string{
		"1 means 100%, so 20 means 2000%. Usually a `%` is missing.",
	},
	Wrong: diag.Example{
		YAML: "attributes: {Attack: {default: 5}}\ncurves: {Boost: {values: [20, 30]}}\neffects:\n" +
			"  Rage: {duration: 5, percent: {Attack: Boost(rank)}}",
	},
	Right: diag.Example{
		YAML: "attributes: {Attack: {default: 5}}\ncurves: {Boost: {values: [20%, 30%]}}\neffects:\n" +
			"  Rage: {duration: 5, percent: {Attack: Boost(rank)}}",
	},
}, func(p *pass) {
	for m, site := range p.modifiers {
		if m.Op != model.Percent {
			continue
		}
		if least := lowerBound(p, m.Magnitude); least > 10 {
			p.Warn(site.Owner, p.at(site.Node.Pos, "this percent is always at least %s%%", rounded(least*100)).
				WithHelp("1 means 100%%; add a %% sign to the values, or divide by 100"))
		}
	}
}}

// lowerBound returns a value that a formula is never below. It is -Inf if the formula's structure shows none.
func lowerBound(p *pass, id model.FormulaID) float64 {
	if x, constant := p.Constant(id); constant {
		return x
	}
	f := p.parts(id).Whole()
	bounds, steps := make([]float64, len(f.Nodes)), stepValues(&f)
	for i, n := range f.Nodes {
		bounds[i] = math.Inf(-1)
		switch step, isStep := steps[n.ID]; {
		case n.Op == formula.OpNumber:
			bounds[i] = n.Number
		case n.Op == formula.OpLocal && isStep:
			bounds[i] = bounds[step]
		case n.Op == formula.OpStep:
			bounds[i] = bounds[n.B]
		case n.Op == formula.OpLevel, n.Op == formula.OpInput && formula.InputsOf(formula.InputRank, formula.InputStacks).Has(formula.Input(n.ID)):
			bounds[i] = 1
		case n.Op == formula.OpCurve:
			bounds[i] = slices.MinFunc(p.Game.Curves[n.ID].Keys, func(a, b curve.Key) int { return cmp.Compare(a.Value, b.Value) }).Value
		case n.Op == formula.OpRandInt, n.Op == formula.OpRandom, n.Op == formula.OpRoll:
			bounds[i] = bounds[n.A]
		case n.Op == formula.OpIf:
			bounds[i] = min(bounds[n.B], bounds[n.C])
		case n.Op == formula.OpSubtract && f.Nodes[n.B].Op == formula.OpNumber,
			n.Op == formula.OpDivide && f.Nodes[n.B].Op == formula.OpNumber && bounds[n.B] > 0,
			n.Op == formula.OpMultiply && min(bounds[n.A], bounds[n.B]) >= 0,
			n.Op == formula.OpAdd, n.Op == formula.OpMin, n.Op == formula.OpMax:
			bounds[i] = n.Op.Func()(bounds[n.A], bounds[n.B], 0)
		}
	}
	return bounds[len(bounds)-1]
}

var percentAsAmount = rule{diag.Rule{
	Code: "percent-as-amount", Group: diag.Implausible,
	Summary: "A percentage is written where an amount is needed: `damage: 120%` deals 1.2 damage.",
	Details: []string{
		"Multiply the percentage by an attribute. gasctl checks `damage`, `heal`, `absorb`, `add`, growth, costs and a pool's " +
			"start, if the attribute reaches 10 or more in some unit.",
	},
	Wrong: diag.Example{
		YAML: "attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}\nunits: {Monk: {}}\neffects:\n" +
			"  Cut: {damage: 120%}",
	},
	Right: diag.Example{
		YAML: "attributes: {Attack: {}, MaxHealth: {default: 100}, Health: {pool: MaxHealth}}\nunits: {Monk: {}}\n" +
			"effects:\n  Cut: {damage: 120% * source.Attack}",
	},
}, func(p *pass) {
	try := func(id model.AttributeID, site compile.Site, help string) {
		attribute, scale := &p.Game.Attributes[id], id
		if attribute.IsPool() {
			scale = attribute.Pool
		}
		if p.summary.attributes[scale].max < 10 { // the attribute itself may be a percentage
			return
		}
		if literal, percent := p.Literal(site.Node); literal && percent {
			p.Warn(site.Owner, p.at(site.Node.Pos, "this percentage is used as a plain amount of %s, so 20%% means 0.2", attribute.Name).
				WithHelp("%s", help), p.Definitions[schema.Attributes][id])
		}
	}
	for m, site := range p.modifiers {
		if m.Op == model.Add || m.Op == model.AddFinal {
			try(m.Attribute, site, "for a percentage of it, use `percent`, or multiply by the attribute")
		}
	}
	lifeAmounts(p, func(_ string, amount float64, site compile.Site) {
		if amount >= 0 && p.Game.Life != model.None {
			try(p.Game.Life, site, "multiply it by the value that it is a percentage of, such as an attribute of the source")
		}
	})
	startingValues(p, func(id model.AttributeID, x, clamped float64, site compile.Site) {
		if pool := &p.Game.Attributes[id]; pool.IsPool() && x == clamped && x != 0 {
			try(id, site, "for a percentage, multiply by the maximum: 50% * "+formula.Quote(p.Game.Attributes[pool.Pool].Name))
		}
	})
	for _, id := range p.summary.units {
		for _, stat := range p.Game.Units[id].Growth {
			try(stat.Attribute, p.Site(stat.Value), "for a percentage of the base, write a formula in `stats`")
		}
	}
	for d := range p.each(schema.Abilities) {
		for _, cost := range p.Game.Abilities[d.ID].Cost {
			try(cost.Attribute, p.Site(cost.Amount), "for a percentage of it, multiply by the maximum")
		}
	}
}}

var beyondBound = rule{diag.Rule{
	Code: "beyond-bound", Group: diag.Implausible,
	Summary: "A value is far outside its attribute's `min` or `max`, or a pool starts outside its range.",
	Details: []string{
		"The value is cut to the bound. Usually a `%` is missing.",
	},
	Wrong: diag.Example{YAML: "attributes:\n  Crit: {default: 5, max: 1}"},
	Right: diag.Example{YAML: "attributes:\n  Crit: {default: 5%, max: 1}"},
}, func(p *pass) {
	startingValues(p, func(id model.AttributeID, x, bound float64, site compile.Site) {
		// A base that is somewhat beyond its bound is common, as a reserve against penalties.
		farBeyond := bound != 0 && (x/bound >= 10 || math.Abs(bound) <= 1 && x/bound >= 3) && !site.Node.IsPercent()
		if attribute := &p.Game.Attributes[id]; x != bound && (attribute.IsPool() || farBeyond) {
			p.Warn(site.Owner, p.at(site.Node.Pos, "%s is %s here, but is limited to %s", attribute.Name, rounded(x), rounded(bound)), p.Definitions[schema.Attributes][id])
		}
	})
}}

// startingValues visits each constant default and stat, with its value before and after the attribute's bounds apply.
func startingValues(p *pass, visit func(id model.AttributeID, x, clamped float64, site compile.Site)) {
	try := func(id model.AttributeID, start model.FormulaID, poolMaximum float64) {
		x, constant := p.Constant(start)
		clamped, attribute := x, &p.Game.Attributes[id]
		if low, has := p.Constant(attribute.Min); has {
			clamped = max(clamped, low)
		}
		if high, has := p.Constant(attribute.Max); has {
			clamped = min(clamped, high)
		}
		if attribute.IsPool() {
			clamped = min(max(x, 0), poolMaximum)
		}
		if constant {
			visit(id, x, clamped, p.Site(start))
		}
	}
	for d := range p.each(schema.Attributes) {
		try(model.AttributeID(d.ID), p.Game.Attributes[d.ID].Default, math.Inf(1))
	}
	for _, id := range p.summary.units {
		for _, stat := range p.Game.Units[id].Stats {
			try(stat.Attribute, stat.Value, p.survey[p.Game.Units[id].Name].maximum[stat.Attribute])
		}
	}
}
