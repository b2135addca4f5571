package search

import (
	"gasctl/internal/locale"
	"gasctl/internal/study"
)

var gearForm = &study.Form{
	Title:    locale.Msg("Best gear"),
	Question: locale.Msg("Which items are the best for a unit's free slots?"),
	Inputs: append([]study.Input{
		{Label: locale.Msg("Wearer"), Entry: study.LoadoutEntry, Choices: study.UnitChoices},
		{
			Label: locale.Msg("Choose from"), Flag: "from", Entry: study.LevelEntry, Count: study.Joined,
			Default: locale.Msg("Every item that has a slot"), Choices: study.ItemAndTagChoices,
		},
	}, sharedInputs...),
}

var teamsForm = &study.Form{
	Title:    locale.Msg("Best team"),
	Question: locale.Msg("Which units make the best team?"),
	Inputs: append([]study.Input{
		{
			Label: locale.Msg("Choose from"), Flag: "from", Entry: study.LoadoutEntry, Count: study.Joined,
			Default: locale.Msg("Every unit"), Choices: study.UnitAndTagChoices,
		},
		{
			Label: locale.Msg("Always in the team"), Flag: "always", Entry: study.LoadoutEntry, Count: study.Joined,
			Default: locale.Msg("Nobody"), Choices: study.UnitChoices,
		},
	}, sharedInputs...),
}

var sharedInputs = []study.Input{
	{
		Label: locale.Msg("Opponents"), Flag: "vs", Entry: study.LoadoutEntry, Count: study.Joined,
		Mode: locale.Msg("Choose the opponents"), Choices: study.UnitChoices,
	},
	{Label: locale.Msg("Scenario##form"), Flag: "in", Entry: study.NameEntry, Mode: locale.Msg("Use a scenario"), Choices: study.ScenarioChoices},
	{Label: locale.Msg("Rank by"), Flag: "by", Entry: study.NameEntry, Default: locale.Msg("Automatic"), Choices: figureChoices, Advanced: true},
}

func figureChoices(*study.Call) (choices []study.Choice) {
	titles := map[string]locale.Message{
		winRate: locale.Msg("Highest win rate"), dps: locale.Msg("Most damage per second"),
		damage: locale.Msg("Most damage"), timeToKill: locale.Msg("Shortest time to kill"),
	}
	for _, figure := range figures {
		choices = append(choices, study.Choice{Value: figure, Title: titles[figure]})
	}
	return choices
}
