package bundle

import (
	"errors"
	"fmt"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// What drops is worked out before anyone owns it, so these formulas have no unit to read.

func (c *checker) readNoUnit(ids ...model.FormulaID) error {
	readsUnit := func(n formula.Node) bool { return n.Op.ReadsUnit() && n.Side != formula.Item }
	for _, id := range ids {
		if id != model.None && slices.ContainsFunc(c.game.Formulas[id].Nodes, readsUnit) {
			return fmt.Errorf("the formula of %s reads a unit, where there is none", c.game.Formulas[id].Path)
		}
	}
	return nil
}

func (c *checker) bonus(bonus *model.Bonus) error {
	if err := c.enter(bonus.Variables); err != nil {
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
	return errors.Join(c.enter(t.Variables), c.readNoUnit(ids...))
}

// checkLootCycles takes away the tables that no other rolls, until none is left or only cycles are.
func checkLootCycles(game *model.Game) error {
	inner, users := make([][]model.LootTableID, len(game.Loot)), make([]int, len(game.Loot))
	for id := range game.Loot {
		for _, entry := range slices.Concat(game.Loot[id].Always, game.Loot[id].Entries) {
			if entry.Loot != model.None {
				inner[id] = append(inner[id], entry.Loot)
				users[entry.Loot]++
			}
		}
	}
	var free []model.LootTableID
	for id, count := range users {
		if count == 0 {
			free = append(free, model.LootTableID(id))
		}
	}
	for i := 0; i < len(free); i++ {
		for _, id := range inner[free[i]] {
			if users[id]--; users[id] == 0 {
				free = append(free, id)
			}
		}
	}
	return require(len(free) == len(game.Loot), "a loot table rolls itself")
}
