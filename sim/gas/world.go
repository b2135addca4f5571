package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/internal/hook"
	"gasctl/sim/internal/queue"
)

// A World is units, what is on them, and a clock.
type World struct {
	worldState
	instances instancePool           `state:"apart"`
	timers    queue.Queue[*instance] `state:"apart"` // Restore rebuilds it from the instances.
	tallies   rowTable               `state:"apart"`
	random    randomness             `state:"apart"` // Seed sets it.

	game       *model.Game         `state:"fixed"`
	assets     library             `state:"fixed"`
	turnBased  bool                `state:"fixed"`
	plain      bool                `state:"fixed"`
	nobody     Unit                `state:"fixed"` // the source of a formula that has none
	neighbours func(*Unit) []*Unit `state:"fixed"`
	driver     *Driver             `state:"fixed"`
	hooks      hook.Hooks          `state:"fixed"`
	compared   []float64           `state:"fixed"` // see ComparedNumbers

	err       *Error       `state:"scratch"`
	event     event        `state:"scratch"`
	eval      evaluator    `state:"scratch"`
	settler   settler      `state:"scratch"`
	moments   momentPlayer `state:"scratch"`
	limits    limits       `state:"scratch"`
	observers observerList `state:"scratch"`
	log       eventLog     `state:"scratch"`
}

type worldState struct {
	now          Time    `state:"nokey"`   // Keys hold times relative to it.
	units        []*Unit `state:"nosave"`  // by place
	nextPlace    int     `state:"derived"` // Keys are compared only between states with the same units.
	turns        turnState
	nextOrder    int                     `state:"derived"` // of the next unit to arrive
	sideTriggers [model.EventCount]int32 `state:"derived"` // how many hear the events of others than their holder
	clockReaders []*Unit                 `state:"derived"` // those with a value that changes with the time
}

// event is what the event in progress passes on to the applications that it leads to.
type event struct {
	origin
	causes      []cause
	checkpoints checkpointStack

	// Stacks of temporary lists, so that an event allocates nothing.
	instances []*instance
	units     []*Unit
}

// origin is the part of an event that a trigger does not inherit.
type origin struct {
	captures []capture
	grantor  *Unit // or nil
	grantKey int64
}

// NewWorld returns an empty world at time 0. It costs the same for a game of any size.
func NewWorld(game *model.Game) *World {
	w := &World{game: game, turnBased: game.TurnBased()}
	w.assets.w, w.nobody = w, Unit{w: w, place: -1}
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
func (w *World) SetNeighbours(near func(*Unit) []*Unit) {
	if w.neighbours = nil; near == nil {
		return
	}
	var list []*Unit
	w.neighbours = func(u *Unit) []*Unit {
		list = slices.DeleteFunc(refill(list, near(u)), func(other *Unit) bool { return other == nil || other.w != w })
		return list
	}
}

// begin starts a public call that changes the world, and reports whether its units can take part.
// A call from a listener or an alarm counts towards the limits of the call that it is part of.
func (w *World) begin(units ...*Unit) bool {
	if !w.log.delivering && !w.limits.inAlarm {
		w.limits.reset()
	}
	for _, u := range units {
		switch {
		case u == nil:
			w.fail(MissingField, "", "no unit is given")
		case u.w != w:
			w.fail(Conflict, "", "%s belongs to another world", u.name)
		case u.removed:
			w.fail(Conflict, "", "%s has been removed from the world", u.name)
		}
	}
	return w.err == nil
}

// finish ends a public call that changes the world, and returns its first error.
func (w *World) finish() error {
	err := w.takeError()
	if w.settle(); err == nil {
		err = w.takeError()
	}
	w.err = nil
	w.idle()
	return err
}

// idle is called when no event is in progress. Ended instances can then be reused, and a listener may act.
func (w *World) idle() {
	w.instances.recycle()
	if len(w.log.pending) > 0 && !w.log.delivering && w.err == nil {
		w.log.deliver()
	}
}
