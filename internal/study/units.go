package study

import (
	"slices"

	"gasctl/internal/locale"
	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
)

// Pools lists the attributes that are pools.
func Pools(game *model.Game) (pools []model.AttributeID) {
	for id := range game.Attributes {
		if game.Attributes[id].IsPool() {
			pools = append(pools, model.AttributeID(id))
		}
	}
	return pools
}

// Wearers are the loadouts of a scenario, and one more for each item that its script puts on.
func Wearers(s *model.Scenario) []model.Loadout {
	loadouts := s.LineUp()
	for _, step := range s.Script {
		if step.Action == model.Equip {
			loadouts = append(loadouts, model.Loadout{Extras: []model.LoadoutExtra{{Item: step.Item, Effect: model.None}}})
		}
	}
	return loadouts
}

// RollNotes says which items and affixes of some loadouts have a mean in place of their rolls, and
// which have only an approximation.
func RollNotes(game *model.Game, loadouts ...model.Loadout) (notes []locale.Message) {
	var means, approximate []string
	for _, loadout := range loadouts {
		for _, extra := range loadout.Extras {
			if extra.Item == model.None {
				continue
			}
			for _, s := range exact.FixedParts(game, extra) {
				if s.Roll == gas.MeanRoll {
					means = append(means, s.Name)
				}
				if s.Approximate {
					approximate = append(approximate, s.Name)
				}
			}
		}
	}
	list := func(names []string) locale.Message {
		return locale.List(slices.Compact(slices.Sorted(slices.Values(names))))
	}
	if means != nil {
		notes = append(notes, locale.Msg("The random modifiers of {0} are set to their means, so the figures do not show how one drop differs from another.", list(means)))
	}
	if approximate != nil {
		notes = append(notes, locale.Msg("The random modifiers of {0} have too many outcomes, so their means are approximate.", list(approximate)))
	}
	return notes
}
