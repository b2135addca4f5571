package gas

import "gasctl/sim/internal/facts"

// A phase is a part of an instant. Units act after them all.
type phase uint8

const (
	ticking phase = iota
	expiring
	landing // of abilities, and the end of casts and channels
	alarming
)

// priority orders the timers of one instant: by phase, and then by the order of their units.
func (p phase) priority(order int) int64 { return int64(p)<<56 | int64(order) }

// Advance moves time on, and does everything that falls due up to and including the new time.
// After an error the world stands at the time of that error. In turns, it cannot pass the next one.
func (w *World) Advance(by Time) error {
	switch {
	case w.log.delivering:
		w.fail(Conflict, "", "a listener cannot advance time")
	case by < 0:
		w.fail(OutOfRange, "", "time cannot go back")
	case by > MaxTime-w.now:
		w.fail(Limit, "", "time cannot pass the limit of 1e9 seconds")
	default:
		w.begin()
		until := w.now + by
		if w.turnBased {
			w.turns.checkAdvance(w, until)
		}
		if w.run(until); w.err == nil {
			w.moveTo(until)
		}
	}
	return w.finish()
}

// run does what falls due up to a time. It stops early if the driver asks for that.
func (w *World) run(until Time) {
	if w.turns.trial.active() {
		w.turns.trial.run(w, until)
		return
	}
	for d := w.driver; w.err == nil; {
		at, actor := w.timers.Next(), (*Unit)(nil)
		if d != nil {
			if turn, u := d.scheduler.Next(); turn < at {
				at, actor = turn, u
			}
		}
		switch {
		case at > until, d != nil && d.lineUpChanged && d.running && at > w.now:
			return
		case len(w.clockReaders) > 0 && at > w.now:
			w.moveTo(at)
			continue // The new values may have made something else due first.
		}
		w.setTime(at)
		switch w.limits.events++; {
		case w.limits.events+w.limits.applications > maxEvents:
			w.fail(Limit, w.pathOfNext(actor), "the run has passed the limit of %d events", maxEvents)
		case actor != nil:
			d.scheduler.Act()
		case w.timers.All()[0].Owner == nil:
			d.fireAlarm()
		default:
			w.timers.All()[0].Owner.onTimer()
		}
		if len(w.instances.ended) > 8 || len(w.log.pending) > 0 {
			w.idle()
		}
	}
}

// pathOfNext names what is due next, as the likely cause of a run that is too long.
func (w *World) pathOfNext(actor *Unit) string {
	if actor != nil {
		return actor.archetype.path + ".rotation"
	}
	if in := w.timers.All()[0].Owner; in != nil {
		return in.path()
	}
	return ""
}

// moveTo moves on to a time before which nothing is due.
func (w *World) moveTo(at Time) {
	if at > w.now {
		w.setTime(at)
		for _, u := range w.clockReaders {
			u.changed(facts.Clock)
		}
		if w.settle(); w.driver != nil && w.driver.lineUpChanged { // A death is an event.
			w.afterEvent()
		}
	}
}

// setTime is written so that it compiles to no branch. Whether the next event is in a new instant is hard to predict.
func (w *World) setTime(at Time) {
	allowed, renewed := w.limits.allowed, w.limits.applications+maxApplications
	if at > w.now {
		allowed = renewed
	}
	w.now, w.limits.allowed = at, allowed
}

func (w *World) afterEvent() {
	if w.driver != nil {
		w.driver.scheduler.AfterEvent()
	}
}
