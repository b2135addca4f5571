package progress

import (
	"gasctl/internal/locale"
	"gasctl/internal/study"
	"gasctl/schema"
)

var form = &study.Form{
	Title:    locale.Msg("Player progress"),
	Question: locale.Msg("On which day does a player reach each milestone?"),
	Inputs: []study.Input{
		{Label: locale.Msg("Players##form"), Entry: study.NameEntry, Count: study.Repeated, Default: locale.Msg("Every player"), Choices: playerChoices},
		study.StartInput,
		{
			Label: locale.Msg("Show only"), Flag: "name", Entry: study.NameEntry, Count: study.Joined,
			Default: locale.Msg("Every counter and item"), Choices: changedChoices, ReadsArguments: true, Advanced: true,
		},
	},
}

func playerChoices(c *study.Call) (choices []study.Choice) {
	for i := range c.Economy.Players {
		choices = append(choices, study.ChoiceOf(schema.Players, &c.Economy.Players[i].Asset))
	}
	return choices
}

// changedChoices lists what the chosen players can change.
func changedChoices(c *study.Call) (choices []study.Choice) {
	for _, q := range changesOf(playersOf(c)...) {
		choices = append(choices, study.QuantityChoice(c.Game, q))
	}
	return choices
}
