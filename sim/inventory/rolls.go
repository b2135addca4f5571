package inventory

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// dependencies lists the variables that a formula reads, directly or through other variables, in ascending order.
func dependencies(game *model.Game, id model.FormulaID, variables []model.Variable) (indexes []int) {
	read := make([]bool, len(variables))
	markReads := func(id model.FormulaID) {
		for _, n := range game.Formulas[id].Nodes {
			if n.Op == formula.OpVariable {
				read[n.ID] = true
			}
		}
	}
	markReads(id)
	for i, v := range slices.Backward(variables) { // a variable reads only earlier ones
		if read[i] {
			indexes = append(indexes, i)
			markReads(v.Formula)
		}
	}
	slices.Reverse(indexes)
	return indexes
}

// reads reports whether a formula, or a variable that it depends on, has a node that matches.
func reads(game *model.Game, id model.FormulaID, variables []model.Variable, match func(formula.Node) bool) bool {
	matches := func(id model.FormulaID) bool { return slices.ContainsFunc(game.Formulas[id].Nodes, match) }
	return id != model.None && (matches(id) ||
		slices.ContainsFunc(dependencies(game, id, variables), func(i int) bool { return matches(variables[i].Formula) }))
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

// readsLevel reports whether what an item gives may depend on its level.
func readsLevel(game *model.Game, bonus *model.Bonus) bool {
	isLevel := func(n formula.Node) bool {
		return n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputItemLevel
	}
	return len(bonus.Effects) > 0 || slices.ContainsFunc(bonus.Modifiers, func(m model.Modifier) bool {
		return reads(game, m.Magnitude, bonus.Variables, isLevel)
	})
}

// A Modifier is what one of an item's modifiers has come to.
type Modifier struct {
	model.Modifier
	Affix  model.AffixID // model.None for the item's own
	Rolled bool          // whether it depends on a roll
	Value  float64       // NaN if it depends on the wearer
}

// Modifiers lists those of an item and then of its affixes, as a tooltip would. It lists none of
// an item that is not identified.
func (d *Dropper) Modifiers(item *Item) ([]Modifier, error) {
	if item == nil || !item.Identified {
		return nil, nil
	}
	if !item.belongsTo(d.game) {
		return nil, gas.Errorf(gas.Conflict, "", "the item belongs to another bundle; save it, and restore it with this one")
	}
	var all []Modifier
	for _, part := range append([]Affix{{ID: model.None, Rolls: item.Rolls}}, item.Affixes...) {
		bonus := &d.game.Items[item.ID].Bonus
		if part.ID != model.None {
			bonus = &d.game.Affixes[part.ID].Bonus
		}
		for _, m := range bonus.Modifiers {
			value, err := d.magnitude(m.Magnitude, bonus, &gas.Inputs{ItemLevel: gas.Given(float64(item.Level)), Variables: slices.Clone(part.Rolls)})
			if err != nil {
				return nil, err
			}
			all = append(all, Modifier{m, part.ID, reads(d.game, m.Magnitude, bonus.Variables, isRoll), value})
		}
	}
	return all, nil
}

func (d *Dropper) magnitude(id model.FormulaID, bonus *model.Bonus, in *gas.Inputs) (float64, error) {
	needsWearer := func(n formula.Node) bool { return n.Op.ReadsUnit() }
	if reads(d.game, id, bonus.Variables, needsWearer) {
		return math.NaN(), nil
	}
	for i, v := range bonus.Variables {
		// A capture that reads no wearer is known too. One that fails is an error only if it is read.
		if v.When != model.OnDrop && i < len(in.Variables) {
			var err error
			if in.Variables[i], err = d.eval(v.Formula, in); err != nil {
				in.Variables[i] = math.NaN()
			}
		}
	}
	return d.eval(id, in)
}
