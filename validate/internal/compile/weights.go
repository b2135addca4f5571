package compile

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
	"gasctl/validate/internal/index"
)

// weight compiles how likely one choice is, relative to the others of its draw.
func (s scope) weight(n *value.Node, path string) model.FormulaID {
	id := s.number(n, path)
	if weight, _ := s.owner.c.Constant(id); weight < 0 {
		s.owner.fail(diag.New(n.Pos, diag.OutOfRange, "a weight must be at least 0, but this one is %s", table.FormatFloat(weight)))
	}
	return id
}

// A Draw is a set of choices, of which one is picked by weight.
type Draw struct {
	Choices   []Choice
	Remainder string // for messages: the choice that stands for "none of the others"
}

// A Choice is one option of a Draw.
type Choice struct {
	Weight      model.FormulaID // None is 1
	Conditional bool            // whether it has an `if`
}

// Draws lists the weighted draws in a loot table or a rarity.
func (p *Program) Draws(d *index.Definition) (draws []Draw) {
	if d.Kind == schema.Rarities {
		counts := Draw{Remainder: "a count with no affixes"}
		for _, count := range p.Game.Rarities[d.ID].Counts {
			counts.Choices = append(counts.Choices, Choice{Weight: count.Weight})
		}
		return []Draw{counts}
	}
	loot, entries := &p.Game.Loot[d.ID], Draw{Remainder: "`nothing`"}
	for _, entry := range loot.Entries {
		entries.Choices = append(entries.Choices, Choice{entry.Weight, entry.If != model.None})
	}
	if d.Get("nothing") != nil && len(loot.Entries) > 0 {
		entries.Choices = append(entries.Choices, Choice{Weight: loot.Nothing})
	}
	for _, entry := range slices.Concat(loot.Always, loot.Entries) {
		rarities := Draw{Remainder: "another rarity"}
		for _, rarity := range entry.Rarities {
			rarities.Choices = append(rarities.Choices, Choice{Weight: rarity.Weight})
		}
		draws = append(draws, rarities)
	}
	return append(draws, entries)
}

// checkDraws refuses a draw whose weights are all 0.
func checkDraws(c *compiler) {
	mayBeDrawn := func(choice Choice) bool {
		weight, constant := c.Constant(choice.Weight)
		return !constant || weight != 0
	}
	for _, d := range slices.Concat(c.due[schema.Rarities], c.due[schema.Loot]) {
		for _, draw := range c.Draws(d) {
			if len(draw.Choices) > 0 && !slices.ContainsFunc(draw.Choices, mayBeDrawn) {
				c.Fail(d, diag.New(c.sites[draw.Choices[0].Weight].Node.Pos, diag.OutOfRange, "the weights here are all 0, so nothing can be drawn").
					WithHelp("give at least one a weight above 0"))
			}
		}
	}
}
