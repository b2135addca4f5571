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
