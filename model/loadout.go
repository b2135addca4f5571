package model

import "slices"

// A LoadoutAbility is an ability that a loadout gives its unit. The rank replaces the unit's own.
type LoadoutAbility struct {
	Ability AbilityID
	Rank    int32
}

// AbilitiesWith is AbilitiesOf, with those that a loadout gives.
func (g *Game) AbilitiesWith(l Loadout) []AbilityID {
	all := g.AbilitiesOf(l.Unit)
	for _, given := range l.Abilities {
		all = append(all, given.Ability)
	}
	return all
}

// DefaultRotation is that of a unit which has some abilities, and no rotation of its own.
func (g *Game) DefaultRotation(abilities []AbilityID) (steps []RotationStep) {
	for _, id := range abilities {
		if step := (RotationStep{Ability: id, If: None}); !g.Abilities[id].Passive && !slices.Contains(steps, step) {
			steps = append(steps, step)
		}
	}
	return steps
}

// RotationOf is the rotation that a loadout follows. Its new abilities go first in a default
// rotation. A written one keeps the steps whose abilities the loadout has.
func (g *Game) RotationOf(l Loadout) []RotationStep {
	unit, all := &g.Units[l.Unit], g.AbilitiesWith(l)
	own := all[:len(all)-len(l.Abilities)]
	if len(l.Abilities) > 0 && !unit.WrittenAsDefault && slices.Equal(unit.Rotation, g.DefaultRotation(own)) {
		added := slices.DeleteFunc(all[len(own):], func(id AbilityID) bool { return slices.Contains(own, id) })
		return append(g.DefaultRotation(added), unit.Rotation...)
	}
	return slices.DeleteFunc(slices.Clone(unit.Rotation), func(s RotationStep) bool { return !slices.Contains(all, s.Ability) })
}

// A Loadout is a unit with a level and extras: Mage@6+Staff+Rage.
type Loadout struct {
	Text   string // as it was written
	Unit   UnitID
	Level  int32 // 0 if it does not say, which is level 1 unless a study sets it
	Extras []LoadoutExtra

	Abilities []LoadoutAbility
}

// A LoadoutExtra is an item or an effect. The other is None.
type LoadoutExtra struct {
	Item    ItemID
	Effect  EffectID
	Level   int32          // the item's item_level or the effect's rank; 0 is the item's own, or rank 1
	Affixes []LoadoutAffix // of the item
}

// A LoadoutAffix is an affix whose modifiers are not rolled: with a Roll of 0 each has the least
// that its rolls can make it, with 0.5 the mean and with 1 the greatest.
type LoadoutAffix struct {
	Affix AffixID
	Roll  float64
}

// At returns the loadout at a level, unless it states its own.
func (l Loadout) At(level int32) Loadout {
	if l.Level == 0 {
		l.Level = level
	}
	return l
}
