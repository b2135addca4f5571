package fight

import (
	"time"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
	"gasctl/sim/internal/queue"
)

// pollPeriod is how often the rules try a condition that reads the clock.
const pollPeriod = 50 * time.Millisecond

// A wait is why an actor could use none of its steps that are off cooldown.
type wait struct {
	blocked bool      // whether there was such a step
	short   bool      // whether only a cost stopped one
	own     facts.Set // about the actor, that could change the answer

	retryAfterEvent bool // whether anything could change it
	retryLater      bool // whether a roll could, in a later instant

	polls      bool     // whether the clock could
	nextChange gas.Time // and the earliest time at which it could
}

// waitOn records what could change the answer that stopped a step.
func (s *realTime) waitOn(a *actor, st *step, on *dependencies) {
	why := &a.wait
	// A value that reads the clock changes with no notice.
	clockValues := s.roster.driver.ReadsClock()
	why.blocked, why.own = true, why.own|on.Source
	why.retryAfterEvent = why.retryAfterEvent || !s.skips || clockValues
	why.retryLater = why.retryLater || on.Rolls
	if on.Any()&facts.Clock != 0 || clockValues && on.Any()&facts.Attributes != 0 {
		next := s.world.Now()
		if on.trend != nil && !why.retryAfterEvent && !why.retryLater {
			next = nextChangeTime(on.trend, st.Action, next)
		}
		if !why.polls || next < why.nextChange {
			why.polls, why.nextChange = true, next
		}
	}
	switch {
	case why.retryAfterEvent || on.Rolls:
	case st.targeting == model.Self:
		why.own |= on.Target
	case on.outsideClauses != 0 || len(on.clauses) > 0:
		s.watchers.add(s, a, st.targeting, on)
	}
}

// waitOnCosts is for a step whose condition holds, but that cannot be paid for.
func (s *realTime) waitOnCosts(a *actor, st *step) {
	why := &a.wait
	why.short, why.own = true, why.own|facts.Tags
	// Each try of a cost with a roll counts, and a condition with one has had its try for this instant.
	why.retryAfterEvent = why.retryAfterEvent || st.costs.Rolls || st.condition != nil && st.condition.Rolls
	if st.condition != nil {
		s.waitOn(a, st, st.condition)
	}
	s.waitOn(a, st, &st.costs)
}

// forNextInstant is for a step that is ready again in the instant of its use. It returns when its
// cooldown would have ended, so that a reset never leaves the actor idle for longer than no reset would.
func (why *wait) forNextInstant(st *step, now gas.Time) gas.Time {
	why.blocked, why.retryAfterEvent = true, true
	why.polls = why.polls || st.condition != nil && st.condition.Any()&facts.Clock != 0
	if st.OriginalReadyAt() > now {
		return st.OriginalReadyAt()
	}
	why.polls = true // The use had no cooldown.
	return queue.Never
}

// startWaiting arranges for an actor to be woken, and returns when the clock must do so.
func (s *realTime) startWaiting(a *actor, now gas.Time) gas.Time {
	const tooSoon = time.Millisecond // to be worth a timer of its own
	why, until := &a.wait, queue.Never
	if why.short != a.short.running {
		a.short.set(why.short, now)
	}
	switch {
	case !why.polls:
	case why.retryAfterEvent || why.retryLater || why.nextChange < now+tooSoon:
		why.retryLater, until = true, now-now%pollPeriod+pollPeriod
	default: // The rules make no try at this time, but this one is sure to fail.
		until = why.nextChange
	}
	a.awaited |= why.own &^ facts.Clock
	s.roster.driver.Subscribe(a.unit, a.awaited)
	switch {
	case (why.retryAfterEvent || !s.skips) && !a.inAfterEvent:
		a.inAfterEvent, s.afterEvent = true, append(s.afterEvent, a)
	case why.retryLater && !a.inAfterLater:
		a.inAfterLater, a.waitingSince, s.afterLater = true, now, append(s.afterLater, a)
	}
	return until
}
