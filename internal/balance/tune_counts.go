package balance

import (
	"slices"
	"strings"

	"gasctl/loader"
	"gasctl/model"
	"gasctl/schema"
)

// These fields count something, but round a fraction where others refuse it, because they may hold a
// formula or a time. A star stands for any name or position.
var (
	countFields = []string{"activities.*.limit", "activities.*.tries", "effects.*.summon.level"}

	// In a game with turns.
	turnFields = []string{
		"abilities.*.cooldown", "abilities.*.shared_cooldowns.*", "effects.*.duration", "effects.*.period",
		"effects.*.cooldowns.*", "effects.*.summon.duration", "effects.*.triggers.*.cooldown",
	}

	// In a game with rounds.
	roundFields = []string{"scenarios.*.duration", "scenarios.*.script.*.at", "activities.*.fight.duration", "activities.*.fight.script.*.at"}
)

// isRounded reports whether the runtime rounds the value at a path to a whole number.
func isRounded(game *model.Game, path string) bool {
	fields := countFields
	if game.TurnBased() {
		fields = slices.Concat(fields, turnFields)
		if game.Turns.Order != model.Gauge {
			fields = slices.Concat(fields, roundFields)
		}
	}
	parts, _ := loader.ParsePath(path)
	return slices.ContainsFunc(fields, func(field string) bool {
		return slices.EqualFunc(strings.Split(field, "."), parts, func(want, part string) bool {
			return want == "*" || schema.Fold(want) == schema.Fold(part)
		})
	})
}
