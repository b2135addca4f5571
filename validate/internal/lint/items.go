package lint

import (
	"cmp"
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/inventory"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
	"gasctl/validate/internal/loadout"
)

var neverFits = rule{diag.Rule{
	Code:    "never-fits",
	Summary: "An item is too large for every container of the project.",
	Details: []string{
		"A size is width x height, and items do not rotate.",
	},
	Wrong: diag.Example{YAML: "containers: {Belt: {size: 4x1}}\nitems: {Sword: {size: 1x3}}"},
	Right: diag.Example{YAML: "containers: {Belt: {size: 4x1}}\nitems: {Sword: {size: 3x1}}"},
}, func(p *pass) {
	if len(p.Game.Containers) == 0 || !p.complete(schema.Containers) {
		return
	}
	for d := range p.each(schema.Items) {
		shape := &p.Game.Items[d.ID].Shape
		if !slices.ContainsFunc(p.Game.Containers, func(container model.Container) bool { return inventory.CanHold(&container.Shape, shape) }) {
			p.Warn(d, p.at(cmp.Or(d.Get("size"), d.Get("shape"), d.Value).Pos, "the item %q is %d wide and %d high, and fits no container", d.Name, shape.Width, shape.Height).
				WithHelp("a size is width x height, and items do not rotate"))
		}
	}
}}

var neverRolls = rule{diag.Rule{
	Code:    "never-rolls",
	Summary: "An affix can never appear, because no item has the tags that it needs.",
	Wrong:   diag.Example{YAML: "tags: [Weapon]\nitems: {Sword: {}}\naffixes: {Sharp: {kind: prefix, requires: [Weapon]}}"},
	Right:   diag.Example{YAML: "tags: [Weapon]\nitems: {Sword: {tags: [Weapon]}}\naffixes: {Sharp: {kind: prefix, requires: [Weapon]}}"},
}, func(p *pass) {
	if len(p.Game.Affixes) == 0 || !p.complete(schema.Items) {
		return
	}
	// An affix sees only an item's tags, so one item is enough for each set of tags.
	items := slices.Clone(p.Game.Items)
	slices.SortFunc(items, func(a, b model.Item) int { return slices.Compare(a.Tags, b.Tags) })
	items = slices.CompactFunc(items, func(a, b model.Item) bool { return slices.Equal(a.Tags, b.Tags) })
	tester := loadout.NewAffixTester(p.Game)
	for d := range p.each(schema.Affixes) {
		if !slices.ContainsFunc(items, func(item model.Item) bool { return tester.CanRoll(&p.Game.Affixes[d.ID], &item) }) {
			p.Warn(d, p.at(d.Pos, "the affix %q fits no item", d.Name).WithHelp("compare its `requires`, `blocked_by` and `if` with the `tags` of the items"))
		}
	}
}}

var blankWeight = rule{diag.Rule{
	Code: "blank-weight", Group: diag.Implausible,
	Summary: "A weight is blank and counts as 1, while the other weights are much larger.",
	Details: []string{
		"gasctl warns if most other rows have a weight and all of those are 10 or more, because you probably forgot it.",
	},
	Wrong: diag.Example{
		YAML: "sheets: [{file: data/Shop.csv, as: affixes}]\nitems: {Sword: {}}",
		CSV:  "name,kind,weight\nSharp,prefix,100\nHeavy,prefix,50\nSwift,prefix,",
	},
	Right: diag.Example{CSV: "name,kind,weight\nSharp,prefix,100\nHeavy,prefix,50\nSwift,prefix,80"},
}, func(p *pass) {
	for d := range p.each(schema.Loot, schema.Rarities) {
		var draw []weightedRow
		for _, record := range cmp.Or(d.Get("entries"), d.Get("counts")).Elements() {
			draw = append(draw, weightedRow{d, record.Get("weight"), record.Pos})
		}
		checkBlankWeights(p, draw)
	}
	affixes := map[model.AffixKind][]weightedRow{}
	for _, d := range p.Definitions[schema.Affixes] {
		kind := p.Game.Affixes[d.ID].Kind
		affixes[kind] = append(affixes[kind], weightedRow{d, d.Get("weight"), d.Pos})
	}
	for _, draw := range affixes {
		checkBlankWeights(p, draw)
	}
}}

type weightedRow struct {
	owner  *index.Definition
	weight *value.Node // nil if it is blank
	pos    diag.Pos
}

func checkBlankWeights(p *pass, draw []weightedRow) {
	least := math.Inf(1)
	var blank []weightedRow
	for _, row := range draw {
		if row.weight == nil {
			blank = append(blank, row)
		} else if weight := row.weight.NumberOr(0); weight != 0 {
			least = min(least, weight)
		}
	}
	for _, row := range blank {
		if least >= 10 && formula.Finite(least) && 2*len(blank) < len(draw) && row.pos.Cell != (diag.Cell{}) {
			p.Warn(row.owner, p.at(row.pos, "this row's weight is blank, which counts as 1, and the others are %s or more", rounded(least)).
				WithHelp("write its weight, even if that is 1; a weight of 0 is never drawn"))
		}
	}
}

var percentWeights = rule{diag.Rule{
	Code: "percent-weights", Group: diag.Implausible,
	Summary: "Weights are written as percentages, but do not add up to 100%, or are mixed with plain numbers.",
	Details: []string{
		"A weight only counts relative to the other weights. So a single entry with `weight: 5%` always drops. To drop nothing " +
			"in the other cases, give the rest of the weight to `nothing`.",
		"If the entry is the only one, its weight has no effect at all, and this is an error.",
	},
	Wrong: diag.Example{YAML: "items: {Gem: {}, Ore: {}}\nloot:\n  Chest: {entries: [{item: Gem, weight: 5%}, {item: Ore, weight: 20%}]}"},
	Right: diag.Example{YAML: "items: {Gem: {}, Ore: {}}\nloot:\n  Chest: {nothing: 75%, entries: [{item: Gem, weight: 5%}, {item: Ore, weight: 20%}]}"},
}, func(p *pass) {
	for d := range p.each(schema.Loot, schema.Rarities) {
		for _, draw := range p.Draws(d) {
			checkPercentWeights(p, d, draw)
		}
	}
}}

func checkPercentWeights(p *pass, d *index.Definition, draw compile.Draw) {
	const slack = 0.0015 // for thirds that are written 33.3%
	var first *value.Node
	var always, atMost float64
	var plain, varies bool
	for _, choice := range draw.Choices {
		weight, constant := p.Constant(choice.Weight)
		if !constant {
			plain, varies = plain || choice.Weight == model.None, true
			continue
		}
		switch literal, percent := p.Literal(p.Site(choice.Weight).Node); {
		case literal && percent:
			first = cmp.Or(first, p.Site(choice.Weight).Node)
		case literal && weight >= 1:
			plain = true
		}
		if atMost += weight; !choice.Conditional {
			always += weight
		}
	}
	const why = "a weight only counts relative to the other weights"
	switch {
	case first == nil:
	case plain:
		p.Warn(d, p.at(first.Pos, "this weight is a percentage, and others beside it are plain numbers").
			WithHelp("%s, and a missing weight is 1; write all as plain numbers, or all as percentages that add up to 100%%", why))
	case always > 1+slack:
		p.Warn(d, p.at(first.Pos, "these weights look like chances, but add up to %.6g%%", 100*always).
			WithHelp("%s; make them add up to 100%%, or write them as plain numbers", why))
	case atMost < 1-slack && !varies:
		found := p.at(first.Pos, "these weights look like chances, but add up to %.6g%%", 100*atMost).
			WithHelp("%s; give the rest to %s (%.6g%%), or write them as plain numbers", why, draw.Remainder, 100*(1-atMost))
		if len(draw.Choices) == 1 { // it is always drawn, so the percentage cannot be meant as a weight
			found.Severity = diag.Error
		}
		p.Warn(d, found)
	}
}
