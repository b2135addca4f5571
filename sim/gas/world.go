package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/internal/hook"
	"gasctl/sim/internal/queue"
	"gasctl/table"
)

// A World is units, what is on them, and a clock.
type World struct {
	game *model.Game
	err  *Error

	// What a Snapshot holds.
	now     Time
	units   []*Unit // by place
	timers  queue.Queue[*instance]
	clocked []*Unit // whose values follow the clock
	places  int     // given out so far

	serial      int64       // of the last instance; it never goes back, so no handle is given out twice
	instances   []*instance // all that were ever made
	free, spent []*instance // the spent may still be looked at, until the present event is over

	// What the present event is part of.
	context
	causes []cause

	unsettled, fallen []*Unit
	holding           int // settling waits while this is above 0
	events, applied   int // towards the limits
	mostApplied       int // that the present instant allows

	// Of a fight.
	driver *Driver
	nested bool
	rows   []*Row
	fated  bool // whether a unit has died or been revived

	// A plain world takes no shortcut. The tests hold every shortcut to it.
	plain bool

	// Stacks of scratch space.
	frames  []*frame
	depth   int
	numbers []float64
	picked  []*instance
	crowd   []*Unit
	working []working

	// Evaluation.
	lenient  bool
	missed   fault
	itemTags []model.TagID
	asked    struct {
		Table *table.Table
		Row   int
	}
	nobody Unit // the source of a formula that has none

	// Chance.
	roller Roller
	luck   uint64
	drew   bool // whether a stream was opened

	// What has been linked.
	attributes    []attribute
	bare          kind             // with no stats of its own
	fresh         []attributeState // of a new unit of that kind
	pools         []model.AttributeID
	kinds         map[model.UnitID]*kind
	effects       map[model.EffectID]*effect
	bonuses       map[bonusKey]*effect
	ownBonuses    map[*model.Bonus]bool // whether each extra that has been seen is part of the game
	abilities     map[model.AbilityID]*ability
	magnitudes    map[model.MagnitudeID]*Formula
	texts         []string
	textNumbers   map[string]float64
	streamKeys    []uint64
	streamNumbers map[uint64]uint

	// Those who look on.
	listener   func(Event)
	unheard    []Event
	telling    bool
	neighbours func(*Unit) []*Unit
	spareRow   Row // takes the tallies when there is no fight

	// Of an exact world.
	hooks       hook.Hooks
	folded      *frame
	checkpoints int // that have been linked
	legs        []leg
	legDepth    int // the frames that are lent if nothing is under way but the legs
	asideLodged int // plus 1
	lodged      int // how often a lasting effect has been added or stacked
}

// context is what an application passes on to those that it leads to at once, but not through a trigger.
type context struct {
	memory   []memo
	grantor  *Unit
	grantKey int64
}

// NewWorld returns an empty world at time 0. It costs the same for a game of any size.
func NewWorld(game *model.Game) *World {
	w := &World{game: game}
	w.nobody.w, w.nobody.place, w.nobody.streams = w, -1, new(streams)
	w.Seed(1, 0)
	return w
}

// Game is the game that the world runs.
func (w *World) Game() *model.Game { return w.game }

// Now is the world's time.
func (w *World) Now() Time { return w.now }

// Units lists the units in the order they were made. The list is the world's own: do not change or keep it.
func (w *World) Units() []*Unit { return w.units }

// SetNeighbours says who is near a unit, for `to: enemies`, `to: allies` and the choice of a
// target. The list includes the unit itself. Without it, everyone is near. The function must not
// call the world, and may return the same slice each time.
func (w *World) SetNeighbours(near func(*Unit) []*Unit) { w.neighbours = near }

func (w *World) around(u *Unit) []*Unit {
	if w.neighbours != nil {
		return w.neighbours(u)
	}
	return w.units
}

// begin starts a call that changes the world, and reports whether its units can take part.
func (w *World) begin(units ...*Unit) bool {
	if !w.telling && !w.nested {
		w.resetLimits()
	}
	for _, u := range units {
		switch {
		case u == nil:
			w.fail(MissingField, "", "no unit is given")
		case u.w != w:
			w.fail(Conflict, "", "%s belongs to another world", u.name)
		case u.gone:
			w.fail(Conflict, "", "%s has been removed from the world", u.name)
		}
	}
	return w.err == nil
}

// finish ends a call that changes the world.
func (w *World) finish() error {
	err := w.takeError()
	w.settle()
	if err == nil {
		err = w.takeError()
	}
	w.err = nil
	w.tidy()
	return err
}

// tidy follows an event: nothing is under way, so instances can be used again and a listener may act.
func (w *World) tidy() {
	for last := len(w.spent) - 1; last >= 0; last-- {
		w.free, w.spent = append(w.free, w.spent[last]), w.spent[:last]
	}
	if len(w.unheard) > 0 && !w.telling && w.err == nil {
		w.tell()
	}
}

// put adds to a map that is made on demand.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// without removes an element and keeps the order of the rest.
func without[E comparable](list []E, element E) []E {
	i, last := slices.Index(list, element), len(list)-1
	if i < 0 {
		return list
	}
	if i < last {
		copy(list[i:], list[i+1:])
	}
	return list[:last]
}
