package model

import (
	"cmp"
	"slices"
)

// A Profile is what a group of units share.
type Profile struct {
	Asset
	TotalXP         []float64 // the experience at which level 1, 2, ... is reached; empty if it has no curve
	MaxLevel        int32     // 0 is none
	PointsPerLevel  int32     // None if PointsAtLevel says
	PointsAtLevel   FormulaID // of formula.InputLevel; None if every level earns the same
	Growth          FormulaID // of formula.InputLevel and InputRate; None is (level - 1) * rate
	InitialEffects  []Application
	FullStatsEffect EffectID
	DeathEffect     EffectID
	Abilities       []AbilityID
}

// A Unit is a row of the base-stat table. Its formulas read the unit as formula.Source.
type Unit struct {
	Asset
	Profile   ProfileID
	Tags      []TagID
	Stats     []Stat // by attribute
	Growth    []Stat // by attribute; each is the rate of the profile's growth
	Abilities []AbilityID
	Learn     []AbilityID    // one rank for each upgrade point
	Rotation  []RotationStep // the default is filled in; see Game.RotationOf
	Immortal  bool

	// WrittenAsDefault tells the default rotation from a written one with the same steps. A bundle does not hold it.
	WrittenAsDefault bool `bundle:"-"`
}

// A Stat is a unit's own value for an attribute.
type Stat struct {
	Attribute AttributeID
	Value     FormulaID
}

// StatOr returns the formula that a list of stats has for an attribute, or else the fallback.
func StatOr(stats []Stat, attribute AttributeID, fallback FormulaID) FormulaID {
	if i, found := slices.BinarySearchFunc(stats, attribute, func(s Stat, id AttributeID) int { return cmp.Compare(s.Attribute, id) }); found {
		return stats[i].Value
	}
	return fallback
}

// A RotationStep is an ability that a unit uses when it is ready and the condition, if any, holds.
type RotationStep struct {
	Ability AbilityID
	If      FormulaID
}

// MaxLevel is the highest level of a unit, or 0 if it has none.
func (g *Game) MaxLevel(unit UnitID) int32 {
	if profile := g.Units[unit].Profile; profile != None {
		return g.Profiles[profile].MaxLevel
	}
	return 0
}

// AbilitiesOf lists the abilities that a unit learns, has, or gets from its profile. One may appear twice.
func (g *Game) AbilitiesOf(id UnitID) []AbilityID {
	unit := &g.Units[id]
	all := slices.Concat(unit.Learn, unit.Abilities)
	if unit.Profile != None {
		all = append(all, g.Profiles[unit.Profile].Abilities...)
	}
	return all
}
