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

// A waitReason is what could let an actor use one of the steps that it has just failed to use.
type waitReason struct {
	own facts.Set // about the actor itself

	retryAfterEvent bool // whether any event could
	retryLater      bool // whether a roll could, in a later instant

	polls      bool     // whether the clock could
	nextChange gas.Time // and the earliest time at which it could
}

// add records what could change the answer that stopped a step.
func (why *waitReason) add(s *realTime, a *actor, st *step, on *dependencies) {
	// A value that reads the clock changes with no notice.
	clockValues := s.roster.driver.ReadsClock()
	why.own |= on.ownOutsideThresholds
	for _, t := range on.thresholds {
		if !s.roster.driver.AwaitAmount(a.unit, t.pool, t.amount(a.unit, a.unit, float64(st.Rank()))) {
			why.own |= facts.Attribute(t.pool)
		}
	}
	why.retryAfterEvent, why.retryLater = why.retryAfterEvent || !s.skips || clockValues, why.retryLater || on.Rolls
	if on.Any()&facts.Clock != 0 || clockValues && on.Any()&facts.Attributes != 0 {
		next := s.world.Now()
		if on.trend != nil && !why.retryAfterEvent && !why.retryLater {
			next = nextChangeTime(on.trend, a.unit, st, next)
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

// addUnpaid records what could let an actor pay for a step, or give it another obstacle than the cost.
func (why *waitReason) addUnpaid(s *realTime, a *actor, st *step) {
	// Each try of a cost with a roll counts, and a condition with one has had its try for this instant.
	why.retryAfterEvent = why.retryAfterEvent || st.costs.Rolls || st.condition != nil && st.condition.Rolls
	if why.own |= facts.Tags; st.condition != nil {
		why.add(s, a, st, st.condition)
	}
	if !s.skips || s.roster.driver.ReadsClock() || !st.AwaitCost() {
		why.add(s, a, st, &st.costs)
	}
}

// startWaiting arranges for an actor to be woken, and returns when the clock must do so.
func (s *realTime) startWaiting(a *actor, now gas.Time) gas.Time {
	const tooSoon = time.Millisecond // to be worth a timer of its own
	s.watchers.update(s)             // so that their answers are those that stopped the steps
	why, until, short := waitReason{}, queue.Never, false
	for _, st := range s.stopped {
		if st.targeting == model.Selected && st.stoppedBy != blockingTag { // Any event may change what it picks.
			why.retryAfterEvent = true
			why.add(s, a, st, &dependencies{Reads: st.SelectorReads(), ownOutsideThresholds: st.SelectorReads().Source})
		}
		switch st.stoppedBy {
		case blockingTag:
			why.own |= facts.Tags
		case noTarget:
			why.add(s, a, st, &onAnyTarget)
		case falseCondition:
			why.add(s, a, st, st.condition)
		case unpaidCost:
			short = true
			why.addUnpaid(s, a, st)
		case usedThisInstant:
			// If its cooldown was reset, the actor waits no longer than it would have with no reset.
			hadCooldown := st.OriginalReadyAt() > now
			why.retryAfterEvent, why.polls = true, why.polls || !hadCooldown || st.condition != nil && st.condition.Any()&facts.Clock != 0
			if hadCooldown {
				until = min(until, st.OriginalReadyAt())
			}
		}
	}
	if why.polls && a.hasCharges { // A condition may read charges, and the return of one is the end of a cooldown.
		until = min(until, s.roster.driver.NextCharge(a.unit))
	}
	if short != a.shortOfCost.running {
		a.shortOfCost.set(short, now)
	}
	switch {
	case !why.polls:
	case why.retryAfterEvent || why.retryLater || why.nextChange < now+tooSoon:
		why.retryLater, until = true, min(until, now-now%pollPeriod+pollPeriod)
	default: // The rules make no try at this time, but this one is sure to fail.
		until = min(until, why.nextChange)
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
