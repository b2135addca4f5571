package gas

import (
	"cmp"
	"math"

	"gasctl/model"
)

// Rotation lists the steps that the unit follows in a fight, with the abilities of its loadout.
func (u *Unit) Rotation() []model.RotationStep {
	return u.w.game.RotationOf(model.Loadout{Unit: u.archetype.id, Abilities: u.abilities.given})
}

func highestRank(a *model.Ability) int32 { return cmp.Or(a.MaxRank, math.MaxInt32) }

func checkGivenAbilities(w *World, list []model.LoadoutAbility) {
	for _, given := range list {
		if !exists(w, "ability", given.Ability, w.game.Abilities) {
			continue
		}
		if a := &w.game.Abilities[given.Ability]; given.Rank < 1 || given.Rank > highestRank(a) {
			w.fail(OutOfRange, "abilities."+a.Name, "%s cannot have rank %d: its ranks are 1 to %d", a.Name, given.Rank, highestRank(a))
		}
	}
}

// give adds a loadout's abilities to a unit that is being made.
func (as *abilitySet) give(list []model.LoadoutAbility) {
	as.given = list
	for _, given := range list {
		if as.slot(given.Ability) == nil {
			as.slots = append(as.slots, abilitySlot{id: given.Ability, usedAt: -1})
		}
		as.slot(given.Ability).rank = given.Rank
	}
}

// A savedGivenAbility is an ability of the unit's loadout, with the rank that it was given at.
type savedGivenAbility struct {
	Ability string `json:"ability"`
	Rank    int32  `json:"rank"`
}

func (as *abilitySet) saveGiven() (list []savedGivenAbility) {
	for _, given := range as.given {
		list = append(list, savedGivenAbility{as.u.w.game.Abilities[given.Ability].Name, given.Rank})
	}
	return list
}

// restoreGiven gives the abilities that the game still has. They keep the ranks that `learn` has added since.
func (as *abilitySet) restoreGiven(saved *savedUnit) {
	game := as.u.w.game
	var list []model.LoadoutAbility
	for _, given := range saved.Given {
		id := model.Find[model.AbilityID](game.Abilities, given.Ability)
		if id == model.None {
			continue
		}
		list = append(list, model.LoadoutAbility{Ability: id, Rank: min(max(given.Rank, 1), highestRank(&game.Abilities[id]))})
	}
	as.give(list)
	for _, given := range list {
		if s, a := as.slot(given.Ability), &game.Abilities[given.Ability]; !saved.ChoosesRanks {
			s.rank = min(max(saved.Abilities[a.Name].Rank, s.rank), highestRank(a))
		}
	}
}
