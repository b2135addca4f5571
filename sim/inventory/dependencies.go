package inventory

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// reads reports whether a formula, or a variable that it depends on, has a node that matches.
func reads(game *model.Game, id model.FormulaID, variables []model.Variable, match func(formula.Node) bool) bool {
	matches := func(id model.FormulaID) bool { return slices.ContainsFunc(game.Formulas[id].Nodes, match) }
	return id != model.None && (matches(id) ||
		slices.ContainsFunc(game.VariablesRead(id, variables), func(i int) bool { return matches(variables[i].Formula) }))
}

// hasRolls reports whether two drops of an item or an affix can differ.
func hasRolls(game *model.Game, bonus *model.Bonus) bool {
	return slices.ContainsFunc(bonus.Variables, func(v model.Variable) bool { return hasRoll(game, v.Formula) })
}

func isRoll(n formula.Node) bool { return n.Op.IsRoll() }

// hasRoll reports whether a formula has a roll of its own.
func hasRoll(game *model.Game, id model.FormulaID) bool {
	return id != model.None && game.Formulas[id].HasRoll()
}

// readsLevel reports whether a bonus may depend on the item's level.
func readsLevel(game *model.Game, bonus *model.Bonus) bool {
	isLevel := func(n formula.Node) bool {
		return n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputItemLevel
	}
	return len(bonus.Effects) > 0 || slices.ContainsFunc(bonus.Modifiers, func(m model.Modifier) bool {
		return reads(game, m.Magnitude, bonus.Variables, isLevel)
	})
}
