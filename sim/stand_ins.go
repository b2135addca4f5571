package sim

import (
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
)

// An Outfitted study has units that may wear items.
type Outfitted interface {
	// RollNotes says which items and affixes have a fixed number in place of their rolls.
	RollNotes() []string
}

// RollNotes says which items and affixes of some loadouts have a mean in place of their rolls, and
// which have only an approximation.
func RollNotes(game *model.Game, loadouts ...model.Loadout) (notes []string) {
	var means, rough []string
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
					rough = append(rough, s.Name)
				}
			}
		}
	}
	list := func(names []string) string {
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
	}
	if means != nil {
		notes = append(notes, "The rolls of "+list(means)+" are not made: each modifier has its mean, so the figures leave out how drops differ.")
	}
	if rough != nil {
		notes = append(notes, "The rolls of "+list(rough)+" cannot all be followed, so this is an approximation.")
	}
	return notes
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

// RollNotes makes Fight Outfitted.
func (f Fight) RollNotes() []string { return RollNotes(f.Game, Wearers(&f.Scenario)...) }

// RollNotes makes Weights Outfitted.
func (w Weights) RollNotes() []string { return w.Fight.RollNotes() }

// RollNotes makes Damage Outfitted.
func (d Damage) RollNotes() []string { return RollNotes(d.Game, d.Source, d.Target) }

// RollNotes makes Eval Outfitted.
func (e Eval) RollNotes() []string { return RollNotes(e.Game, e.loadouts()...) }

// RollNotes makes Matrix Outfitted.
func (m Matrix) RollNotes() []string {
	var loadouts []model.Loadout
	for _, entrant := range slices.Concat(m.Attackers, m.Defenders) {
		loadouts = append(loadouts, entrant.Loadout)
	}
	return RollNotes(m.Game, loadouts...)
}
