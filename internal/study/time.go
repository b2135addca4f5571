package study

import (
	"gasctl/internal/results"
	"gasctl/model"
)

// TimeUnit is what the times of a game's fights count. The time of a gauge has no name.
func TimeUnit(game *model.Game) results.Unit {
	switch game.Turns.Order {
	case model.RealTime:
		return results.Seconds
	case model.Gauge:
		return results.Plain
	default:
		return results.Rounds
	}
}

// DurationUnit is what a game's durations and cooldowns count.
func DurationUnit(game *model.Game) results.Unit {
	if game.TurnBased() {
		return results.Turns
	}
	return results.Seconds
}
