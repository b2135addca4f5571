package model

import "gasctl/model/formula"

// A Target is bounds on the figures of one study. It does not ship, so it holds its own formulas.
// The fields that only its study can explain, such as `table` and `where`, are not here.
type Target struct {
	Name  string
	Study string // the field that names it, such as "fight"

	// The assets that its arguments name. An id is None if there is no such argument.
	Scenario Scenario // it has no name if it is made of two loadouts
	Loadouts []Loadout
	Ability  AbilityID
	Effect   EffectID
	Loot     LootTableID
	With     map[string]float64 // the loot table's params
	Economy  *Economy           // the project's activities and players

	RelativeTo string // the name of another target, or empty
	Expect     []Expectation
}

// An Expectation is the bounds on one column. They read the level, and one of them may be nil.
type Expectation struct {
	Metric   string
	Min, Max *formula.Formula
}
