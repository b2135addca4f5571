package gas

import (
	"cmp"
	"slices"

	"gasctl/model"
)

// In turns, an effect has no timer. Its lifetime is read against a clock that stays at 0, so
// `expires` and `nextTick` are the turns that are left, and each moment takes one off them.

// effectTime is the time that the lifetimes of effects are read against.
func (w *World) effectTime() Time {
	if w.turnBased {
		return 0
	}
	return w.now
}

// roundToTurns rounds up what is left, which may come from a share of a duration or from a save of real time.
func (l *lifetime) roundToTurns() {
	for _, left := range [...]*Time{&l.expires, &l.nextTick} {
		if *left != never {
			*left = wholeTurns(*left)
		}
	}
}

// turnFlags is what an instance needs in addition in a game with turns.
type turnFlags struct {
	// Whether it has landed, or had its duration refreshed, since the last start of a turn that cleared these.
	landed, refreshed bool
	// age orders the effects of all units, oldest first. It is the serial, unless the effect was restored.
	age int64
}

func byAge(a, b *instance) int { return cmp.Compare(a.turnFlags.age, b.turnFlags.age) }

// isOffTarget reports whether an effect may tick or count down outside its target's turn.
func isOffTarget(e *model.Effect) bool {
	return e.Period != model.None && e.TicksAt > model.TargetEnd || e.Lasts == model.Timed && e.CountsAt > model.TargetEnd
}

// isNow reports whether a moment of the effect is the present one. That is the TargetStart or the
// TargetEnd of a unit's turn, or RoundEnd.
func (in *instance) isNow(of, now model.Moment, u *Unit) bool {
	owner := in.target
	if of == model.SourceStart || of == model.SourceEnd {
		if of -= model.SourceStart - model.TargetStart; in.source.vitality != dead {
			owner = in.source
		}
	}
	return of == now && (now == model.RoundEnd || owner == u)
}

func (in *instance) ticksNow(now model.Moment, u *Unit) bool {
	return in.lifetime.period > 0 && in.isNow(in.effect.TicksAt, now, u) && (now != model.TargetEnd || !in.turnFlags.landed)
}

func (in *instance) countsNow(now model.Moment, u *Unit) bool {
	return in.lifetime.expires != never && in.isNow(in.effect.CountsAt, now, u) && (now != model.TargetEnd || !in.turnFlags.landed && !in.turnFlags.refreshed)
}

// momentsOf is the moments of its target's turn at which an effect ticks or counts down, a bit each.
// It is 0 for one that is off target.
func momentsOf(e *model.Effect) (moments uint8) {
	if e.Period != model.None {
		moments |= 1 << e.TicksAt
	}
	if e.Lasts == model.Timed {
		moments |= 1 << e.CountsAt
	}
	if isOffTarget(e) {
		return 0
	}
	return moments
}

// A momentPlayer has effects tick and count down at the moments of turns.
type momentPlayer struct {
	due []ref // the effects that tick or count down in the moment that is being played
}

// play plays all the ticks of a moment, and then all its count-downs. An effect that lands on
// the way waits for the next such moment.
func (m *momentPlayer) play(w *World, now model.Moment, u *Unit) {
	// A wave that enters on the way may reuse the instances that have ended, so this holds refs.
	m.due = m.due[:0]
	if u != nil {
		if u.vitality == dead {
			return
		}
		bit := uint8(1) << now
		for _, in := range u.effects.all {
			if in.effect.moments&bit != 0 && !in.lifetime.frozen {
				m.due = append(m.due, in.ref())
			}
		}
	}
	if len(w.turns.offTarget) > 0 {
		m.addOffTarget(w, now, u)
	}
	if len(m.due) > 0 {
		m.playDue(w, now, u)
	}
}

func (m *momentPlayer) addOffTarget(w *World, now model.Moment, u *Unit) {
	for _, in := range w.turns.offTarget {
		if !in.lifetime.frozen && (in.ticksNow(now, u) || in.countsNow(now, u)) {
			m.due = append(m.due, in.ref())
		}
	}
	slices.SortFunc(m.due, func(a, b ref) int { return byAge(a.instance, b.instance) })
}

func (m *momentPlayer) playDue(w *World, now model.Moment, u *Unit) {
	due := m.due
	// No key holds what is left of the moment, so outcomes must not be compared within it.
	depth := w.event.checkpoints.depth
	w.event.checkpoints.depth = -1
	for _, r := range due {
		if in := r.get(); in != nil && in.ticksNow(now, u) && !w.halted() {
			in.countDown(&in.lifetime.nextTick, ticking)
		}
	}
	for _, r := range due {
		if in := r.get(); in != nil && in.countsNow(now, u) && !w.halted() {
			in.countDown(&in.lifetime.expires, expiring)
		}
	}
	w.event.checkpoints.depth = depth
}

// countDown takes a turn off the wait for a tick or for the expiry, and does that if the wait is over.
func (in *instance) countDown(left *Time, p phase) {
	w := in.source.w
	w.limits.events++
	if *left -= Turn; p == expiring {
		in.target.changed(in.effect.fact) // for remaining(...)
	}
	if *left <= 0 {
		in.phase = p
		in.onTimer()
	} else if len(w.settler.queue) > 0 {
		w.settle()
		w.afterEvent()
	}
}

// clearTurnFlags follows the start of a unit's turn: what has landed so far counts down at its end.
func (s *turnState) clearTurnFlags(u *Unit) {
	for _, in := range u.effects.all {
		in.turnFlags.landed, in.turnFlags.refreshed = false, false
	}
	for _, in := range s.offTarget {
		in.turnFlags.landed, in.turnFlags.refreshed = false, false
	}
}
