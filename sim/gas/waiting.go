package gas

import (
	"time"

	"gasctl/model"
)

// By the rules a unit decides whenever anything has happened. To skip the tries that cannot
// succeed, a unit that finds nothing to do notes why. It sets its timer to the end of the next
// cooldown, or to when the clock may change a condition's answer. It awaits the facts about itself
// that stopped a step, and leaves those about a target to a lookout. Only if all that cannot be
// told is it restless, and tries again after every event.

// pollPeriod is how often a condition that reads the clock is tried.
const pollPeriod = 50 * time.Millisecond

// A wait is why a unit could use none of the abilities that are off cooldown.
type wait struct {
	stopped  bool // whether there was one
	restless bool
	short    bool // of a cost
	polled   bool // whether the clock may change an answer
	own      facts
	sure     Time // up to which it cannot, if polled
}

type waiter struct {
	wait       wait
	restless   bool             // whether it is among the world's
	posted     [targetings]bool // whether it is among the waiters of each lookout
	short      bool
	shortSince Time
}

// An interest is what could change the answer of a condition, or of some costs.
type interest struct {
	reads   reads
	clauses []*clause // in which it reads the target
	loose   facts     // that it reads of the target elsewhere
	steady  drift     // nil unless it reads the clock in a way that can be foreseen
}

// anyTarget is the interest of a step that has none. With a loose fact, another target wakes it.
var anyTarget = interest{loose: factLevel}

// maxAnalysed is the size up to which a condition is taken apart, which links its parts again.
const maxAnalysed = 200

func interestOf(condition *expr) interest {
	on := interest{reads: condition.reads, loose: condition.reads.target}
	if l := condition.linker; !on.reads.rolls && len(l.formula.Nodes) <= maxAnalysed {
		on.clauses, on.loose = l.clauses()
		if on.reads.either()&factClock != 0 {
			on.steady = l.foresee()
		}
	}
	return on
}

// waitOn notes what could change the answer that stopped a step.
func (u *Unit) waitOn(st *stepState, on *interest) {
	w, why, how := u.w, &u.wait, st.aim
	why.stopped = true
	// Each try of a roll counts, and a value that follows the clock changes unseen.
	if on.reads.rolls || u.foes == nil || len(w.clocked) > 0 {
		why.restless = true
	}
	if read := on.reads.either(); read&factClock != 0 || len(w.clocked) > 0 && read&factAttributes != 0 {
		sure := w.now
		if on.steady != nil && !why.restless {
			sure = w.sureUntil(on.steady, &st.frame)
		}
		if !why.polled || sure < why.sure {
			why.polled, why.sure = true, sure
		}
	}
	switch why.own |= on.reads.source; {
	case why.restless:
	case how == model.Self:
		why.own |= on.reads.target
	case on.loose != 0 || len(on.clauses) > 0:
		u.side.lookouts[how].post(u, how, st.frame.target, on)
	}
}

// startWaiting acts on the unit's wait, and returns when the clock must wake it.
func (u *Unit) startWaiting() Time {
	const near = time.Millisecond
	w, why, until := u.w, &u.wait, never
	if why.short != u.short {
		u.noteShort(why.short)
	}
	switch {
	case !why.polled:
	case why.restless || why.sure < w.now+near:
		why.restless, until = true, w.now-w.now%pollPeriod+pollPeriod
	default: // The rules make no try at this time, but it is sure to fail.
		until = why.sure
	}
	u.awaited |= why.own &^ factClock
	if (why.restless || w.plain) && !u.restless {
		u.restless = true
		w.restless = append(w.restless, u)
	}
	u.forgetWait()
	return until
}

func (u *Unit) forgetWait() { u.wait = wait{stopped: u.w.plain} }

func (u *Unit) noteShort(short bool) {
	if u.short {
		u.tally.Short += u.w.now - u.shortSince
	}
	u.short, u.shortSince = short, u.w.now
}

// wake has the unit decide in this instant.
func (u *Unit) wake() {
	u.stirred, u.awaited = true, 0
	if w := u.w; u.rotation != nil && !u.choosing && w.turns.at(&u.turn) > w.now {
		w.turns.set(&u.turn, w.now)
	}
}

func (w *World) wakeAll() {
	if w.fight != nil {
		for _, u := range w.units {
			u.wake()
		}
	}
}

// happened follows every event.
func (w *World) happened() {
	if len(w.restless) > 0 || w.hasNews {
		w.wakeWaiters()
	}
}

//go:noinline // so that happened is inlined
func (w *World) wakeWaiters() {
	w.wakeRestless()
	w.lookOut()
}

func (w *World) wakeRestless() {
	for _, u := range w.restless {
		u.restless = false
		u.wake()
	}
	w.restless = w.restless[:0]
}
