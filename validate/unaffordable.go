package validate

import (
	"gasctl/diag"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
)

// warnUnaffordable finds a cost that is more than a unit can hold at the level where it gets the ability, or a rank of it.
func (c *compiler) warnUnaffordable() {
	warned := map[model.FormulaID]bool{}
	prices := map[model.FormulaID]*part{}
	for _, id := range c.bare.units {
		var costly []model.AbilityID
		for _, ability := range distinct(c.game.AbilitiesOf(id)) {
			if len(c.game.Abilities[ability].Cost) > 0 && !c.assets[schema.Abilities][ability].tainted {
				costly = append(costly, ability)
			}
		}
		ranks := map[model.AbilityID]int32{}
		lastPoint := min(c.topLevel(id), int32(len(c.game.Units[id].Learn))+1)
		for level := int32(1); len(costly) > 0 && level <= lastPoint; level++ {
			units, err := c.bare.spawn(specimen{id, level})
			if err != nil {
				break
			}
			for _, ability := range costly {
				rank := units[0].Rank(ability)
				if rank == ranks[ability] {
					continue
				}
				ranks[ability] = rank
				for _, cost := range c.game.Abilities[ability].Cost {
					if prices[cost.Amount] == nil {
						prices[cost.Amount] = &part{Formula: c.game.Formulas[cost.Amount]}
					}
					if !warned[cost.Amount] {
						warned[cost.Amount] = c.warnCost(cost, prices[cost.Amount], units[0], rank)
					}
				}
			}
		}
	}
}

func (c *compiler) warnCost(cost model.Cost, price *part, unit *gas.Unit, rank int32) bool {
	pool, learner := &c.game.Attributes[cost.Attribute], c.assets[schema.Units][unit.ID()]
	if !pool.IsPool() || learner.Allows(diag.Unaffordable) {
		return false
	}
	amount, known := price.value(c.bare.world, &gas.Inputs{Source: unit, Target: unit, Rank: float64(rank)})
	most, _ := unit.Value(pool.Pool) // making the unit has worked it out
	if !known || amount <= most*(1+1e-10) {
		return false
	}
	at := c.sites[cost.Amount]
	at.owner.warn(diag.New(at.node.Pos, diag.Unaffordable, "rank %d of %q costs %s %s, and %s has at most %s when it gets that rank at level %d",
		rank, at.owner.Name, rounded(amount), pool.Name, unit.Name(), rounded(most), unit.Level()))
	return true
}
