package gas

import (
	"slices"
	"time"

	"gasctl/model"
)

// By the rules a unit decides whenever anything has happened. To skip the tries that cannot
// succeed, a unit that finds nothing to do notes why. It sets its timer to the end of the next
// cooldown, or to when the clock may change a condition's answer. It awaits the facts about itself
// that stopped a step, and leaves those about a target to a lookout. What cannot be told from
// those makes it impatient, so that it tries again after an event in any later instant, or even
// restless, so that it does after every event.

// pollPeriod is how often a condition that reads the clock is tried.
const pollPeriod = 50 * time.Millisecond

// A wait is why a unit could use none of the abilities that are off cooldown.
type wait struct {
	stopped             bool // whether there was one
	impatient, restless bool
	short               bool // of a cost
	polled              bool // whether the clock may change an answer
	own                 facts
	sure                Time // up to which the clock cannot, if polled
}

type waiter struct {
	wait                wait
	impatient, restless bool // whether it is among the fight's
	short               bool
	since, shortSince   Time // that it has been impatient, and short
}

// A vigil is who waits for something to happen in a fight.
type vigil struct {
	restless   []*Unit
	impatient  []*Unit    // longest first
	lookouts   []*lookout // at which somebody has waited in this run
	newsworthy []*Unit    // whose changes the lookouts have yet to take in
	hasNews    bool       // of those, of a new target, or of a changed answer that some have yet to hear
	heeding    bool       // whether there is any of this
}

func (v *vigil) notify() { v.hasNews, v.heeding = true, true }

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
	w, why, read := u.w, &u.wait, on.reads.either()
	why.stopped = true
	// A value that follows the clock changes unseen.
	why.restless = why.restless || u.foes == nil || len(w.clocked) > 0
	why.impatient = why.impatient || on.reads.rolls
	if read&factClock != 0 || len(w.clocked) > 0 && read&factAttributes != 0 {
		sure := w.now
		if on.steady != nil && !why.restless && !why.impatient {
			sure = w.sureUntil(on.steady, &st.frame)
		}
		if !why.polled || sure < why.sure {
			why.polled, why.sure = true, sure
		}
	}
	switch why.own |= on.reads.source; {
	case why.restless || on.reads.rolls:
	case st.aim == model.Self:
		why.own |= on.reads.target
	case on.loose != 0 || len(on.clauses) > 0:
		u.side.lookouts[st.aim].post(u, st.frame.target, on)
	}
}

// waitForAnotherInstant is for a step that is ready again in the instant of its use. It returns when
// its cooldown would have ended, so that a reset never leaves the unit idle for longer than none.
func (u *Unit) waitForAnotherInstant(st *stepState) Time {
	why, unmoved := &u.wait, st.state.unmoved
	why.stopped, why.restless = true, true
	why.polled = why.polled || st.condition.reads.either()&factClock != 0
	if unmoved <= u.w.now { // It had no cooldown this time.
		why.polled, unmoved = true, never
	}
	return unmoved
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
	case why.restless || why.impatient || why.sure < w.now+near:
		why.impatient, until = true, w.now-w.now%pollPeriod+pollPeriod
	default: // The rules make no try at this time, but it is sure to fail.
		until = why.sure
	}
	u.awaited |= why.own &^ factClock
	switch {
	case (why.restless || w.plain) && !u.restless:
		u.restless, w.restless, w.heeding = true, append(w.restless, u), true
	case why.impatient && !u.impatient:
		u.impatient, u.since, w.impatient, w.heeding = true, w.now, append(w.impatient, u), true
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
	if w.heeding {
		w.wakeWaiters()
	}
}

//go:noinline // so that happened is inlined
func (w *World) wakeWaiters() {
	for _, u := range w.restless {
		u.restless = false
		u.wake()
	}
	w.restless = w.restless[:0]
	woken := 0
	for ; woken < len(w.impatient) && w.impatient[woken].since < w.now; woken++ {
		w.impatient[woken].impatient = false
		w.impatient[woken].wake()
	}
	if woken > 0 {
		w.impatient = slices.Delete(w.impatient, 0, woken)
	}
	w.lookOut()
	w.heeding = len(w.impatient) > 0 || w.hasNews
}
