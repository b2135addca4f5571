package until

import (
	"slices"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/inventory"
)

var form = &study.Form{
	Title:    locale.Msg("Pull count"),
	Question: locale.Msg("How many tries does it take to get something, and what do they cost?"),
	Inputs: []study.Input{
		{Label: locale.Msg("Repeat"), Entry: study.NameEntry, Choices: repeatedChoices},
		{Label: locale.Msg("Until the player has"), Entry: study.ConditionEntry, Choices: conditionChoices, ReadsArguments: true},
		study.StartInput,
		{
			Label: locale.Msg("Loot parameters"), Flag: "with", Entry: study.AmountEntry, Count: study.Repeated,
			Default: locale.Msg("Their defaults"), Choices: paramChoices, ReadsArguments: true, Advanced: true,
		},
	},
}

// repeatedChoices lists the activities and the loot tables.
func repeatedChoices(c *study.Call) (choices []study.Choice) {
	for i := range c.Economy.Activities {
		a := &c.Economy.Activities[i]
		choice := study.ChoiceOf(schema.Activities, &a.Asset)
		choice.Value, choice.Name = fullName(a), fullName(a)
		choices = append(choices, choice)
	}
	for i := range c.Game.Loot {
		choice := study.ChoiceOf(schema.Loot, &c.Game.Loot[i].Asset)
		if c.Economy.Named(choice.Name) != nil {
			choice.Value = "loot." + choice.Name
		}
		choices = append(choices, choice)
	}
	return choices
}

// chosenActivity returns what a call repeats. It is empty if the call names nothing, or something unknown.
func chosenActivity(c *study.Call) *model.Activity {
	if len(c.Args) > 0 {
		if activity, err := findActivity(c.Game, c.Economy, c.Args[0], diag.Pos{}); err == nil {
			return activity
		}
	}
	return new(model.Activity)
}

// conditionChoices lists what the chosen activity can change, as a formula writes it.
func conditionChoices(c *study.Call) (choices []study.Choice) {
	for _, q := range chosenActivity(c).Changes {
		choice, name := study.QuantityChoice(c.Game, q), formula.Quote(c.Game.QuantityAsset(q).Name)
		switch {
		case q.Rarity != model.None:
			choice.Value = "owned(" + name + ", " + formula.Quote(c.Game.Rarities[q.Rarity].Name) + ")"
		case readsOnly(c, name, q):
			choice.Value = name
		case q.Kind == model.ItemQuantity:
			choice.Value = "owned(" + name + ")"
		default:
			choice.Value = "counters." + name
		}
		choices = append(choices, choice)
	}
	return choices
}

// readsOnly reports whether a bare name means a quantity in a condition, and not something else of the same name.
func readsOnly(c *study.Call, name string, q model.Quantity) bool {
	condition, err := c.Economy.Condition("argument", name+" >= 1")
	return err == nil && slices.Equal(condition.Reads, []model.Quantity{q})
}

func paramChoices(c *study.Call) (choices []study.Choice) {
	var names []string
	for _, id := range chosenActivity(c).LootTables {
		names = append(names, inventory.Params(c.Game, id)...)
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		choices = append(choices, study.Choice{Value: name, Name: name})
	}
	return choices
}
