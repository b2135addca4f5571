package player

import (
	"cmp"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/inventory"
)

// A Roll is a loot table that is ready to roll, with the level and the parameters that it was given.
type Roll struct {
	Table model.LootTableID
	Terms inventory.Terms
	Loot  *inventory.Loot
}

// activityLoot is the `loot`, `with` and `level` of an activity.
type activityLoot struct {
	activity *Activity
	terms    []Formula // the level, and then each of With
	tables   []lootTable
	rolls    []Roll
}

type lootTable struct {
	placeholders []Formula
	prepared     cacheClient[Roll]
}

// ownLevel is the formula `level`.
var ownLevel = &model.PlayerFormula{Reads: []model.Quantity{model.PlayerLevel}, Formula: formula.Formula{
	Nodes: []formula.Node{{Op: formula.OpVariable, A: formula.None, B: formula.None, C: formula.None}},
}}

func newActivityLoot(a *Activity) activityLoot {
	p, terms := a.player, []*model.PlayerFormula{cmp.Or(a.Level, ownLevel)}
	for _, argument := range a.With {
		terms = append(terms, argument.Value)
	}
	l := activityLoot{activity: a, terms: p.linkAll(terms)}
	for _, t := range a.Loot {
		l.tables = append(l.tables, lootTable{p.linkAll(t.Placeholders), cacheClient[Roll]{cache: &p.loot}})
	}
	return l
}

// prepare returns the tables to roll for the player as it is now.
func (l *activityLoot) prepare() ([]Roll, error) {
	l.rolls = l.rolls[:0]
	for i := range l.tables {
		t := &l.tables[i]
		t.prepared.begin(l.activity.index, i)
		if err := cmp.Or(t.prepared.add(t.placeholders), t.prepared.add(l.terms)); err != nil {
			return nil, err
		}
		roll, err := t.prepared.get(func() (Roll, error) { return l.create(i) })
		if err != nil {
			return nil, err
		}
		if roll.Loot != nil {
			l.rolls = append(l.rolls, roll)
		}
	}
	return l.rolls, nil
}

// create uses the last values of the formulas.
func (l *activityLoot) create(i int) (roll Roll, err error) {
	a, level := l.activity, &l.terms[0]
	if level.value < 1 || level.value > math.MaxInt32 || level.value != math.Trunc(level.value) {
		return roll, level.refuse("a whole number, 1 or more")
	}
	if roll.Table, err = fill(a.Loot[i], l.tables[i].placeholders); err != nil || roll.Table == model.None {
		return roll, err
	}
	roll.Terms = inventory.Terms{Level: int32(level.value), With: map[string]float64{}}
	params := inventory.Params(a.player.game, roll.Table)
	for j, argument := range a.With {
		if slices.Contains(params, argument.Param) {
			roll.Terms.With[argument.Param] = l.terms[1+j].value
		}
	}
	roll.Loot, err = a.player.dropper.Loot(roll.Table, roll.Terms)
	return roll, err
}
