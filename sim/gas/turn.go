package gas

import (
	"time"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// Turn is one turn as a Time. In a game with turns, every duration and cooldown is a multiple of it,
// so a cooldown with two turns left is 2 * Turn.
const Turn Time = time.Second

// maxGainedTurns is how many turns effects may give or advance to 0 before time has to move on.
const maxGainedTurns = 10_000

// turnState is the turn that is in progress, and the turns that are to come.
type turnState struct {
	unit    *Unit // whose turn it is, or nil between turns
	isExtra bool
	acted   bool  // whether its action is over
	serial  int64 `state:"derived"` // counts the turns that have begun; see abilitySlot.usedInTurn

	extra  []*Unit // that have been given an extra turn, first given first
	gained int     `state:"derived"` // towards maxGainedTurns, at gainedAt
	// gainedAt is the time of the last turn that an effect gave.
	gainedAt Time `state:"derived"`

	order turnOrder
	trial emptyTurns `state:"nosave"` // Only a study makes a Trial.

	// offTarget are the effects that tick or count down in their source's turn, or at the end of a round.
	offTarget []*instance `state:"derived"`
}

func (s *turnState) copyFrom(from *turnState) {
	extra, offTarget, queue, stale := refill(s.extra, from.extra), refill(s.offTarget, from.offTarget), refill(s.order.queue, from.order.queue), refill(s.order.stale, from.order.stale)
	*s = *from
	s.extra, s.offTarget, s.order.queue, s.order.stale = extra, offTarget, queue, stale
}

// now is the clock of the unit's cooldowns. In turns, it moves only at the start of the unit's own.
func (u *Unit) now() Time {
	if u.w.turnBased {
		return u.turnClock
	}
	return u.w.now
}

// span turns the value of a duration or a cooldown into a Time. Turns are rounded up.
func (w *World) span(x float64) Time {
	if w.turnBased {
		x = formula.Ceil(x)
	}
	return FromSeconds(x)
}

// timeUnit names what durations and cooldowns count.
func (w *World) timeUnit() string {
	if w.turnBased {
		return "turns"
	}
	return "seconds"
}

// Acting says whose turn it is, and whether that is an extra turn. Between turns the unit is nil.
func (w *World) Acting() (u *Unit, isExtra bool) { return w.turns.unit, w.turns.isExtra }

// NextTurn moves time on to the next turn, plays its start, and returns whose turn it is. That unit
// may have died in the start, or be blocked; the turn lasts until EndTurn all the same. The unit is
// nil if nobody will ever have a turn, because all are dead or have no speed.
func (w *World) NextTurn() (*Unit, error) {
	if !w.mayMoveTurns() {
		return nil, w.finish()
	}
	if u := w.turns.unit; u != nil {
		w.fail(Conflict, "", "the turn of %s has not ended; call EndTurn first", u.name)
	}
	for w.err == nil && w.turns.unit == nil {
		w.turns.closeRound(w)
		switch at, u := w.turns.next(w); {
		case at > MaxTime:
			return nil, w.finish()
		case at > w.now:
			w.moveTo(at) // Values that read the time may change who is next.
		case u == nil:
			w.turns.order.openRound(w)
		default:
			w.turns.startNext(w)
		}
	}
	u := w.turns.unit
	return u, w.finish()
}

// EndTurn plays the end of the turn that is in progress, and after the last turn of a round, the end of that round.
func (w *World) EndTurn() error {
	if w.mayMoveTurns() {
		if w.turns.unit == nil {
			w.fail(Conflict, "", "it is nobody's turn; call NextTurn first")
		} else {
			w.turns.end(w)
			w.turns.closeRound(w)
		}
	}
	return w.finish()
}

// mayMoveTurns begins a public call that starts or ends a turn.
func (w *World) mayMoveTurns() bool {
	switch {
	case !w.turnBased:
		w.fail(Conflict, "", "the game runs in real time, so it has no turns; call Advance")
	case w.log.delivering:
		w.fail(Conflict, "", "a listener cannot start or end a turn")
	case w.driver != nil:
		w.fail(Conflict, "", "a fight controls the turns of this world")
	}
	return w.begin()
}

// next says when the next turn is, and whose. The unit is nil if a round must end or begin first.
func (s *turnState) next(w *World) (Time, *Unit) {
	if s.order.refresh(w); len(s.extra) > 0 {
		return w.now, s.extra[0]
	}
	return s.order.next(w)
}

// startNext begins the turn that next has named. The world's time is that of the turn.
func (s *turnState) startNext(w *World) {
	if len(s.extra) == 0 {
		s.start(s.order.take(w))
		return
	}
	u := s.extra[0]
	s.extra = append(s.extra[:0], s.extra[1:]...)
	s.begin(u, true)
	w.log.emitBecause("extra", EventTurn, u, nil, "", 0)
}

// number is that of the turn in progress, or 0.
func (s *turnState) number() int64 {
	if s.unit == nil {
		return 0
	}
	return s.serial
}

func (s *turnState) begin(u *Unit, isExtra bool) {
	s.unit, s.isExtra, s.acted = u, isExtra, false
	s.serial++
	u.w.limits.allowed = u.w.limits.applications + maxApplications
}

// start begins a turn that is not an extra one.
func (s *turnState) start(u *Unit) {
	w := u.w
	s.begin(u, false)
	w.log.emit(EventTurn, u, nil, "", 0)
	u.tally.Turns++
	u.turnClock += Turn
	u.changed(facts.Cooldowns)
	w.settle()
	w.moments.play(w, model.TargetStart, u)
	fireTurnTriggers(model.TurnStart, u)
	s.clearTurnFlags(u)
}

// end plays the end of the turn that is in progress.
func (s *turnState) end(w *World) {
	if u := s.unit; !s.isExtra {
		fireTurnTriggers(model.TurnEnd, u)
		w.moments.play(w, model.TargetEnd, u)
	}
	s.unit, s.isExtra, s.acted = nil, false, false
}

func fireTurnTriggers(when model.Event, u *Unit) {
	if u.vitality != dead && !u.w.halted() {
		u.effects.fire(when, u, &u.self, nil)
	}
}

// hearsTurns reports whether an effect's turn_start and turn_end triggers can fire. In an empty
// turn, only those that the Trial has led to can.
func (in *instance) hearsTurns() bool {
	w := in.effect.w
	return !w.halted() && (!w.turns.trial.playing || !in.lifetime.frozen)
}

// halted reports whether an error or the end of a fight has cut the turn short.
func (w *World) halted() bool { return w.err != nil || w.driver != nil && w.driver.halted }

// giveExtraTurns carries out the `extra_turns` of the effect that a frame executes.
func giveExtraTurns(f *frame, count float64) {
	u, t := f.target, &f.target.w.turns
	if count = formula.Floor(count); count >= 1 && u.vitality != dead && !t.trial.active() && t.countGained(f, "extra_turns", count) {
		for range int(count) {
			t.extra = append(t.extra, u)
		}
	}
}

// countGained counts turns that a field of an effect makes due at once, and reports whether they are within the limit.
func (s *turnState) countGained(f *frame, field string, count float64) bool {
	w := f.target.w
	if s.gainedAt != w.now {
		s.gained, s.gainedAt = 0, w.now
	}
	if float64(s.gained)+count > maxGainedTurns {
		w.fail(Limit, f.effect.path+"."+field, "effects have given more than the limit of %d turns with no time passing; the last is %s on %s",
			maxGainedTurns, f.effect.Name, f.target.name)
	}
	if w.err == nil {
		s.gained += int(count)
	}
	return w.err == nil
}

// leave takes a unit that has died or been removed out of all turns that are to come.
func (s *turnState) leave(u *Unit) {
	kept := s.extra[:0]
	for _, other := range s.extra {
		if other != u {
			kept = append(kept, other)
		}
	}
	s.extra, s.acted = kept, s.acted || s.unit == u
	s.order.leave(u)
}

// checkAdvance refuses to move time past a turn, which would be lost.
func (s *turnState) checkAdvance(w *World, until Time) {
	if s.trial.active() || until == w.now {
		return
	}
	if at, _ := s.next(w); s.unit != nil || at < until {
		w.fail(Conflict, "", "time cannot move past a turn; call NextTurn and EndTurn")
	}
}

// readinessInTurns says whether the turns let a unit use an ability now.
func (s *turnState) readinessInTurns(u *Unit, a *ability, slot *abilitySlot) Readiness {
	switch {
	case u.w.limits.inAlarm: // A script may use anything between turns.
	case a.Action != model.AnyTimeAction && s.unit != u:
		return NotItsTurn
	case a.Action != model.AnyTimeAction && s.acted:
		return HasActed
	case s.usedThisTurn(slot):
		return UsedThisTurn
	}
	return Ready
}

// usedThisTurn reports whether an ability has been used since the last turn began.
func (s *turnState) usedThisTurn(slot *abilitySlot) bool { return slot.usedInTurn == s.serial+1 }

// noteUse follows the start of an ability's use.
func (s *turnState) noteUse(u *Unit, a *ability, slot *abilitySlot) {
	slot.usedInTurn = s.serial + 1
	s.acted = s.acted || s.unit == u && a.Action == model.TurnAction
}
