package bundle

import (
	"errors"
	"slices"

	"gasctl/model"
)

// checkTurns checks that nothing in a game belongs to another kind of time than its own.
func checkTurns(game *model.Game, turns *model.Turns) error {
	if turns.Order == model.RealTime {
		return nil // The runtime then reads none of the fields of turns.
	}
	takesTime := func(a model.Ability) bool {
		return a.CastTime != model.None || a.Delay != model.None || a.Channel != model.None
	}
	advances := func(e model.Effect) bool { return e.Advance != model.None }
	isGauge := turns.Order == model.Gauge
	return errors.Join(
		require(!isGauge || turns.Distance > 0, "the distance is not above 0"),
		require(!slices.ContainsFunc(game.Abilities, takesTime), "an ability takes seconds"),
		require(isGauge || !slices.ContainsFunc(game.Effects, advances), "an effect advances a gauge, but the game has no gauge"),
	)
}
