package gas

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/hook"
)

// linkedPart is what an effect has in addition if it is the bonus of an item or an affix.
type linkedPart struct {
	bonus   *model.Bonus
	applies []application

	// Of one that has not dropped, and whose rolls are fixed instead.
	fixedRoll FixedRoll
	fixedDrop []float64
}

type bonusKey struct {
	bonus  *model.Bonus
	origin string

	fixed bool
	roll  FixedRoll
	level int32
}

// bonus links one part of an item. Without a Drop, its rolls are fixed for that item level.
func (l *library) bonus(part ExtraBonus, itemName string, level int32) *effect {
	w, key := l.w, bonusKey{bonus: part.Bonus, origin: part.Origin}
	if part.Drop == nil && slices.ContainsFunc(part.Bonus.Variables, func(v model.Variable) bool { return w.game.Formulas[v.Formula].HasRoll() }) {
		key.fixed, key.roll, key.level = true, MeanRoll+part.offset, level
	}
	if e := l.bonuses[key]; e != nil {
		return e
	}
	e, in := newEndlessEffect(w, itemName, cmp.Or(part.Origin, "items."+itemName)), newScope(w, part.Bonus.Variables, false)
	var fixed hook.FixedBonus
	if key.fixed {
		fixed = l.fixRolls(key)
	}
	in.fixed, e.Variables, e.Modifiers, e.variables = fixed.Formulas, part.Bonus.Variables, part.Bonus.Modifiers, in.variables
	e.part = &linkedPart{part.Bonus, in.linkApplications(part.Bonus.Effects), key.roll, fixed.Drop}
	if e.linkHeld(in); w.err == nil {
		put(&l.bonuses, key, e)
	}
	return e
}

// fixRolls asks the hook for the numbers of a bonus, or else fixes each roll by itself.
func (l *library) fixRolls(key bonusKey) (fixed hook.FixedBonus) {
	w := l.w
	var err error
	if w.hooks.FixRolls != nil {
		fixed, err = w.hooks.FixRolls(key.bonus, key.level, float64(key.roll))
	} else {
		defer w.SetRoller(w.random.roller)
		w.SetRoller(key.roll)
		fixed.Drop, err = w.RollDrop(nil, key.bonus, key.level)
	}
	w.abort(err)
	return fixed
}

// RollDrop makes the rolls of one instance of an item or affix, with the world's rolls. It appends
// a number for each of the bonus's variables, which is 0 for those that are not model.OnDrop.
func (w *World) RollDrop(into []float64, bonus *model.Bonus, itemLevel int32) ([]float64, error) {
	variables := w.assets.bonus(ExtraBonus{Origin: "drop", Bonus: bonus, Drop: []float64{}}, "", 0).variables
	f := w.eval.push(&w.nobody, &w.nobody, 1, len(variables))
	f.in[formula.InputItemLevel] = float64(itemLevel)
	variables.rollDrop(f)
	w.eval.pop()
	return append(into, f.vars...), w.takeError()
}

// has reports whether a bonus is part of the game.
func (l *library) has(bonus *model.Bonus) bool {
	if !l.ownBonuses[bonus] {
		item, affix := ownerOf(l.w.game, bonus)
		put(&l.ownBonuses, bonus, item+affix != "")
	}
	return l.ownBonuses[bonus]
}

// ownerOf names the item or the affix of a game that a bonus is part of, if there is one.
func ownerOf(game *model.Game, bonus *model.Bonus) (item, affix string) {
	for i := range game.Affixes {
		if &game.Affixes[i].Bonus == bonus {
			return "", game.Affixes[i].Name
		}
	}
	for i := range game.Items {
		if &game.Items[i].Bonus == bonus {
			return game.Items[i].Name, ""
		}
	}
	return "", ""
}
