package bundle

import (
	"errors"
	"fmt"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
)

// A drop is generated before anyone owns it, so these formulas have no unit to read.

func (c *checker) readNoUnit(ids ...model.FormulaID) error {
	for _, id := range ids {
		if id != model.None && slices.ContainsFunc(c.game.Formulas[id].Nodes, formula.Node.ReadsUnit) {
			return fmt.Errorf("the formula of %s reads a unit, but no unit is available there", c.game.Formulas[id].Path)
		}
	}
	return nil
}

func (c *checker) bonus(bonus *model.Bonus) error {
	if err := c.declareVariables(bonus.Variables); err != nil {
		return err
	}
	comesLater := func(n formula.Node) bool {
		return n.Op == formula.OpVariable && bonus.Variables[n.ID].When != model.OnDrop
	}
	for _, variable := range bonus.Variables {
		switch {
		case variable.When == model.Param:
			return errors.New("it has a parameter, which nothing can give")
		case variable.When != model.OnDrop:
		case slices.ContainsFunc(c.game.Formulas[variable.Formula].Nodes, comesLater):
			return errors.New("a variable of its drop reads one that is calculated later")
		default:
			if err := c.readNoUnit(variable.Formula); err != nil {
				return err
			}
		}
	}
	return nil
}

// lootVariables declares the variables of a loot table or a counter. Its parameters come before the counters that it reads.
func (c *checker) lootVariables(variables []model.Variable, allowed ...model.When) error {
	params := 0
	for i, variable := range variables {
		switch {
		case !slices.Contains(allowed, variable.When) || variable.When == model.Param && i > params:
			return errors.New("it has a variable that is not a parameter")
		case variable.When == model.Param:
			params++
		case c.game.CounterOf(variable) == model.None || variable.Formula != model.None:
			return errors.New("it reads a counter that is not there")
		}
		if err := c.readNoUnit(variable.Formula); err != nil {
			return err
		}
	}
	err := c.declareVariables(variables[:params])
	c.variables = variables
	return err
}

func (c *checker) lootEntry(e *model.LootEntry) error {
	hasItem, hasTable := e.Item != model.None, e.Loot != model.None
	return errors.Join(
		c.readNoUnit(e.If, e.Weight, e.Count, e.Pity.Soft, e.Pity.Step, e.Pity.Hard),
		require(hasItem != hasTable || !hasItem && len(e.Gain)+len(e.Set) > 0, "it is not one item or one table"),
		require(e.Pity == model.NoPity || e.Pity.Counter != model.None || hasItem || hasTable, "its pity has no name"),
	)
}

func checkLootCycles(game *model.Game) error {
	all := make([]model.LootTableID, len(game.Loot))
	for id := range all {
		all[id] = model.LootTableID(id)
	}
	for range graph.Cycles(all, game.NestedLoot) {
		return errors.New("a loot table rolls itself")
	}
	return nil
}
