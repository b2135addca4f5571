package gas

import "gasctl/model"

// A Unit is one hero, minion or dummy in a world.
type Unit struct {
	unitState

	w         *World     `state:"fixed"`
	archetype *archetype `state:"fixed"`
	name      string     `state:"fixed"`
	team      int        `state:"fixed"`
	place     int        `state:"fixed"`
	self      frame      `state:"fixed"` // for its own formulas
	streams   []stream   `state:"apart"` // by roll; Seed resets them

	group  *summonGroup   `state:"fixed"` // of a summon
	groups []*summonGroup `state:"fixed"` // that it is the owner of; the list only grows
}

type unitState struct {
	vitality     vitality
	undying      bool `state:"nosave"`  // Only a study sets it.
	initializing bool `state:"derived"` // It is false once the unit has been spawned.
	removed      bool `state:"derived"` // from the world's list of units
	order        int  `state:"derived"` // among units in one instant: that of their arrival, unless a driver has drawn another
	position     int  // in its side

	attributes attributeSet
	pools      poolSet
	effects    effectSet
	abilities  abilitySet
	experience experience
	grants     grantList
	summoning  summonState
	turn       turnPosition
	turnClock  Time       `state:"derived"` // Keys and saves hold cooldowns relative to it.
	tags       tagSet     `state:"derived"` // from its archetype, effects and pools
	dependents dependents `state:"derived"`
	tally      UnitTally  `state:"derived"` // It does not affect what happens.
}

// Name is the name that the unit was made with.
func (u *Unit) Name() string { return u.name }

// ID is the unit's row in the game, or model.None.
func (u *Unit) ID() model.UnitID { return u.archetype.id }

// Place counts the units that the world made before this one. In a fight it is the place in the line-up.
func (u *Unit) Place() int { return u.place }

// Team is the unit's side. Units of any other are its enemies.
func (u *Unit) Team() int { return u.team }

// Alive reports whether the unit has neither died nor been removed.
func (u *Unit) Alive() bool { return u.vitality != dead }
