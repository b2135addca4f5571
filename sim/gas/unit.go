package gas

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// A Unit is one hero, minion or dummy in a world.
type Unit struct {
	w     *World
	kind  *kind
	name  string
	team  int
	place int
	order int // among units in one instant

	state    vitality
	making   bool
	gone     bool
	undying  bool
	immortal bool
	chooses  bool
	level    int32
	xp       float64
	spent    int64 // upgrade points

	values    []attributeState // by attribute
	pools     []pool
	tags      []tagCount
	abilities []abilityState
	effects   []*instance // with items and single modifiers; oldest first
	grants    []grant
	cast      *instance

	// Some of its effects again, so that nothing has to go through them all.
	holders  []*instance // of modifiers
	reactors []*instance // with triggers, an absorb or an immunity
	stacked  []*instance // those that stack by target, and on any unit its own that stack by source

	// How many of its effects have each feature.
	triggers                 [model.Death + 1]int32
	shields, wards, vigilant int32

	// Who must hear of a change.
	watched    facts.Set   // by its own attributes and its watchers
	subscribed facts.Set   // by the driver
	watchers   []*instance // whose held modifiers read this unit

	queued, maxMoved, tagsMoved bool // what there is to settle

	tally   UnitTally
	self    frame    // of its own formulas
	streams *streams // no part of a snapshot
}

type vitality uint8

const (
	alive   vitality = iota
	falling          // at 0 life, while damage triggers fire
	dying            // while death triggers may still save it
	dead
)

// Name is the name that the unit was made with.
func (u *Unit) Name() string { return u.name }

// ID is the unit's row in the game, or model.None.
func (u *Unit) ID() model.UnitID { return u.kind.id }

// Place counts the units that the world made before this one. In a fight it is the place in the line-up.
func (u *Unit) Place() int { return u.place }

// Team is the unit's side. Units of any other are its enemies.
func (u *Unit) Team() int { return u.team }

// Alive reports whether the unit has neither died nor been removed.
func (u *Unit) Alive() bool { return u.state != dead }

// Busy reports whether the unit is casting or channelling.
func (u *Unit) Busy() bool { return u.cast != nil }

// Remove takes a unit out of the world. What it has put on others goes on, and reads the values that it had.
func (w *World) Remove(u *Unit) error {
	if w.begin(u) {
		w.removeUnit(u)
	}
	return w.finish()
}

func (w *World) removeUnit(u *Unit) {
	for id := range u.values {
		u.value(model.AttributeID(id))
	}
	w.err = nil // a unit with a broken value can be removed too
	u.interrupt()
	u.gone, u.state = true, dead
	for len(u.effects) > 0 {
		w.end(u.effects[len(u.effects)-1])
	}
	u.watchClock(false)
	u.fateChanged()
	if i, found := slices.BinarySearchFunc(w.units, u.place, func(u *Unit, place int) int { return cmp.Compare(u.place, place) }); found {
		w.units = slices.Delete(w.units, i, i+1)
	}
}
