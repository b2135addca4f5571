package matrix

import (
	"gasctl/internal/locale"
	"gasctl/internal/study"
)

var form = &study.Form{
	Title:    locale.Msg("Matrix"),
	Question: locale.Msg("How does each unit do against each of the others?"),
	Inputs: []study.Input{
		{
			Label: locale.Msg("Attackers##form"), Entry: study.LoadoutEntry, Count: study.Repeated,
			Default: locale.Msg("Every unit"), Choices: study.UnitAndTagChoices,
		},
		{
			Label: locale.Msg("Defenders##form"), Flag: "vs", Entry: study.LoadoutEntry, Count: study.Repeated,
			Default: locale.Msg("The same as the attackers"), Choices: study.UnitAndTagChoices,
		},
	},
}
