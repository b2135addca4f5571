package gas

import (
	"gasctl/sim/internal/facts"
)

// Advance moves time on, and does everything that falls due up to and including the new time.
// After an error the world stands at the time of that error.
func (w *World) Advance(by Time) error {
	switch {
	case w.telling:
		w.fail(Conflict, "", "a listener cannot advance time")
	case by < 0:
		w.fail(OutOfRange, "", "time cannot go back")
	case by > MaxTime-w.now:
		w.fail(Limit, "", "time cannot pass the limit of 1e9 seconds")
	default:
		w.begin()
		until := w.now + by
		for more := true; more; {
			more = w.run(until)
		}
		if w.err == nil {
			w.moveTo(until)
		}
	}
	return w.finish()
}

// spentBatch is how many ended instances may gather before they are made free.
const spentBatch = 8

// run does what falls due up to a time, but stops after an instant in which a unit of a fight has
// died or been revived. It reports whether there is more to do.
func (w *World) run(until Time) (more bool) {
	for w.fated = false; w.err == nil; {
		at, actor := w.timers.Next(), (*Unit)(nil)
		if w.driver != nil {
			if turn, u := w.driver.scheduler.Next(); turn < at {
				at, actor = turn, u
			}
		}
		switch {
		case at > until:
			return false
		case w.fated && at > w.now:
			return true
		case len(w.clocked) > 0 && at > w.now:
			w.moveTo(at)
			continue
		}
		w.tickTo(at)
		switch w.events++; {
		case w.events+w.applied > MaxEvents:
			w.failEvents(actor)
		case actor != nil:
			w.driver.scheduler.Act()
		default:
			w.resume(w.timers.All()[0].Owner)
		}
		if len(w.spent) > spentBatch || len(w.unheard) > 0 {
			w.tidy()
		}
	}
	return false
}

func (in *instance) inherits() bool { return len(in.memory)+len(in.causes) > 0 }

// resume does what an instance has due, as part of whatever brought the instance about. With none,
// it is the script's turn.
func (w *World) resume(in *instance) {
	if in == nil {
		w.timers.Cancel(&w.driver.alarm)
		w.nested = true
		w.driver.onAlarm()
		w.nested = false
		w.happened()
		return
	}
	inherits := in.inherits()
	if inherits {
		w.memory, w.causes = in.memory, append(w.causes, in.causes...)
	}
	switch in.phase {
	case ticking:
		w.tick(in)
	case expiring:
		w.expire(in)
	default:
		w.carryOn(in)
	}
	if inherits {
		w.memory, w.causes = nil, w.causes[:0]
	}
}

// failEvents stops a run that is too long, and blames what is due next.
func (w *World) failEvents(actor *Unit) {
	path := ""
	if actor != nil {
		path = actor.kind.path + ".rotation"
	} else if in := w.timers.All()[0].Owner; in != nil && in.ability != nil {
		path = in.ability.path
	} else if in != nil {
		path = in.effect.path
	}
	w.fail(Limit, path, "the run has passed the limit of %d events", MaxEvents)
}

// moveTo moves on to a time before which nothing is due.
func (w *World) moveTo(at Time) {
	if at > w.now {
		w.tickTo(at)
		w.followClock()
	}
}

// tickTo has no branch, since whether the next event is in a new instant is a poor guess.
func (w *World) tickTo(at Time) {
	most, anew := w.mostApplied, w.applied+MaxApplications
	if at > w.now {
		most = anew
	}
	w.now, w.mostApplied = at, most
}

func (w *World) resetLimits() { w.events, w.applied, w.mostApplied = 0, 0, MaxApplications }

func (w *World) followClock() {
	w.fated = false
	for _, u := range w.clocked {
		u.changed(facts.Clock)
	}
	if w.settle(); w.fated {
		w.happened()
	}
}

func (w *World) happened() {
	if w.driver != nil {
		w.driver.scheduler.AfterEvent()
	}
}
