package lint

import (
	"slices"

	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/validate/internal/compile"
)

// A highCost is the first rank at which one of an ability's costs is above a unit's maximum.
type highCost struct {
	ability      string
	index        int // among its costs
	rank, level  int32
	amount, most float64
}

// costlyAbilities lists a unit's abilities that have a cost. Of those that are tainted, it gives the names instead.
func costlyAbilities(p *compile.Program, unit model.UnitID) (costly []model.AbilityID, tainted []string) {
	all := p.Game.AbilitiesOf(unit)
	slices.Sort(all)
	for _, id := range slices.Compact(all) {
		switch d := p.Definitions[schema.Abilities][id]; {
		case len(p.Game.Abilities[id].Cost) == 0:
		case d.Tainted:
			tainted = append(tainted, d.Name)
		default:
			costly = append(costly, id)
		}
	}
	return costly, tainted
}

// addHighCosts tries the costs of an ability, at the rank that a unit has just got.
func (s *surveyor) addHighCosts(found []highCost, unit *gas.Unit, id model.AbilityID) []highCost {
	ability, rank := &s.Game.Abilities[id], unit.Rank(id)
	for i, cost := range ability.Cost {
		pool := &s.Game.Attributes[cost.Attribute]
		if !pool.IsPool() || slices.ContainsFunc(found, func(h highCost) bool { return h.ability == ability.Name && h.index == i }) {
			continue
		}
		if s.prices[cost.Amount] == nil {
			s.prices[cost.Amount] = &subformula{Formula: s.Game.Formulas[cost.Amount]}
		}
		amount, known := s.prices[cost.Amount].eval(s.spawner.World, &gas.Inputs{Source: unit, Target: unit, Rank: float64(rank)})
		if most, _ := unit.Value(pool.Pool); known && amount > most*(1+1e-10) {
			found = append(found, highCost{ability.Name, i, rank, unit.Level(), amount, most})
		}
	}
	return found
}
