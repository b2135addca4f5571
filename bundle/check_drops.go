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
			return fmt.Errorf("the formula of %s reads a unit, where there is none", c.game.Formulas[id].Path)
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
			return errors.New("a variable of its drop reads one that is worked out later")
		default:
			if err := c.readNoUnit(variable.Formula); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *checker) lootTable(t *model.LootTable) error {
	ids := []model.FormulaID{t.Picks, t.Nothing}
	for _, variable := range t.Variables {
		if ids = append(ids, variable.Formula); variable.When != model.Param {
			return errors.New("it has a variable that is no parameter")
		}
	}
	return errors.Join(c.declareVariables(t.Variables), c.readNoUnit(ids...))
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
