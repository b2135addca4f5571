package model

import (
	"slices"
	"strconv"

	"gasctl/model/formula"
)

// A Scenario is two teams and a script. It does not ship, so it holds its own formulas.
type Scenario struct {
	Name      string
	Duration  float64 // seconds
	Attackers []Loadout
	Defenders []Loadout    // of all waves, in order
	Waves     []int        // how many of the defenders each wave has; empty if they all start the fight
	Script    []ScriptStep // by time, and then as written
}

// DefaultDuration is how many seconds or rounds something is followed for. For a fight, see Settings.FightDuration.
const DefaultDuration = 300

// A ScriptStep is something that is done at a set time. Ids that its action does not use are None.
type ScriptStep struct {
	Path   string  // "scenarios.Gank.script.1"
	At     float64 // seconds
	Action Action

	// Places in the line-up, which is the attackers and then the defenders.
	By int
	To int // None for a Use that is aimed at the ability's own target

	Effect  EffectID // of Apply and Remove; of Mute and Unmute, unless they name an item
	Ability AbilityID
	Item    ItemID

	// Of Apply. They read By as the source and To as the target.
	Rank *formula.Formula // nil is 1
	With []ScriptArgument
}

// A ScriptArgument gives a parameter of the effect that a script applies.
type ScriptArgument struct {
	Param int32 // an index into that effect's Variables
	Value *formula.Formula
}

// Action is what a script step does.
type Action uint8

// The actions.
const (
	Apply Action = iota
	Remove
	Use
	Equip
	Unequip
	Mute
	Unmute
	Revive
)

// Words are the names of the values, in order.
func (Action) Words() []string {
	return []string{"apply", "remove", "use", "equip", "unequip", "mute", "unmute", "revive"}
}

// LineUp is the attackers and then the defenders.
func (s *Scenario) LineUp() []Loadout { return slices.Concat(s.Attackers, s.Defenders) }

// Starting is how many units of the line-up are there from the start. The rest are of later waves.
func (s *Scenario) Starting() int {
	if len(s.Waves) > 0 {
		return len(s.Attackers) + s.Waves[0]
	}
	return len(s.Attackers) + len(s.Defenders)
}

// UnitNames names each place in a line-up: Minion, Minion#2.
func (g *Game) UnitNames(lineUp []Loadout) []string {
	names := make([]string, len(lineUp))
	seen := map[UnitID]int{}
	for i, loadout := range lineUp {
		names[i] = g.Units[loadout.Unit].Name
		if seen[loadout.Unit]++; seen[loadout.Unit] > 1 {
			names[i] += "#" + strconv.Itoa(seen[loadout.Unit])
		}
	}
	return names
}
