package gas

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A turnOrder is who acts next, apart from extra turns.
type turnOrder struct {
	// In rounds, the queue is those who have yet to take their turn in this round. Under the gauge it
	// is all the living, by their arrival. It is up to date once stale is empty.
	queue []*Unit
	stale []*Unit `state:"derived"` // whose speed must be calculated before the next turn

	lastRound Time `state:"derived"` // when the last round began; keys and saves hold the wait for the next
	roundOpen bool // whether a round has begun and not ended

	// Of the gauge.
	clock    preciseTime `state:"derived"` // see preciseNow; gauges are compared and saved by what they have left
	advances int64       `state:"derived"` // how often a unit has been advanced to 0
}

// turnPosition is what places one unit in the order of turns.
type turnPosition struct {
	speed float64 `state:"derived"` // as it was last calculated
	stale bool    `state:"derived"` // whether the unit is in turnOrder.stale

	initiative    float64
	hasInitiative bool
	priority      float64 // in the next round
	gauge         gauge
}

// A ScheduledTurn is a turn that is to come.
type ScheduledTurn struct {
	Unit    *Unit
	At      Time
	IsExtra bool
	Left    float64 // under the gauge, the distance that the unit has to go
}

// Schedule lists the turns that are to come if nothing changes. Extra turns are first. Then come the
// rest of the round, or under the gauge the next turn of each unit, with MaxTime for one that waits.
// In rounds the list is empty between two rounds.
func (w *World) Schedule() (turns []ScheduledTurn, _ error) {
	if !w.begin() || !w.turnBased {
		return nil, w.finish()
	}
	o := &w.turns.order
	o.refresh(w)
	for _, u := range w.turns.extra {
		turns = append(turns, ScheduledTurn{Unit: u, At: w.now, IsExtra: true})
	}
	for _, u := range o.queue {
		turn := ScheduledTurn{Unit: u, At: w.now}
		if w.game.Turns.Order == model.Gauge {
			turn.At, turn.Left = min(max(u.turn.gauge.arrives.at, w.now), MaxTime), o.left(u)
		}
		turns = append(turns, turn)
	}
	return turns, w.finish()
}

// Plan says which ability the unit is going to use in the next round, so that it goes by that
// ability's priority. It does not bind the unit. With a nil target, the ability chooses its own.
func (u *Unit) Plan(id model.AbilityID, target *Unit) error {
	if w := u.w; w.begin(u) && (target == nil || w.begin(target)) && exists(w, "ability", id, w.game.Abilities) {
		a := w.assets.ability(id)
		if target == nil {
			target = cmp.Or(a.chooseTarget(u, float64(u.Rank(id)), nil), u)
		}
		a.plan(w.eval.push(u, target, float64(u.Rank(id)), len(a.variables)))
		w.eval.pop()
	}
	return u.w.finish()
}

// plan gives the frame's source the ability's priority in the next round.
func (a *ability) plan(f *frame) {
	if priority := a.priority.eval(f); a.w.err == nil {
		f.source.turn.priority = priority
	}
}

// enter adds a unit that has been made or revived. In rounds it acts from the next one.
func (o *turnOrder) enter(u *Unit) {
	if turns := &u.w.game.Turns; turns.Order == model.Gauge {
		u.turn.speed, u.turn.gauge = 0, gauge{left: turns.Distance, arrives: preciseTime{at: never}}
		o.queue = append(without(o.queue, u), u)
	}
	o.markStale(u)
}

func (o *turnOrder) leave(u *Unit) {
	o.preciseNow(u.w) // The unit may be the one whose arrival it is.
	o.queue, u.turn.priority, u.turn.gauge = without(o.queue, u), 0, gauge{}
}

// markStale has a unit's speed calculated before the next turn, where the order needs that.
func (o *turnOrder) markStale(u *Unit) {
	if order := u.w.game.Turns.Order; !u.turn.stale && (order == model.Gauge || order == model.Initiative && !u.turn.hasInitiative) {
		u.turn.stale, o.stale = true, append(o.stale, u)
	}
}

// refresh calculates the initiative of newcomers, and follows changes of speed under the gauge.
// It waits until now so that a unit is complete, and so that a study of a lone unit makes no roll.
func (o *turnOrder) refresh(w *World) {
	done := 0
	for ; done < len(o.stale); done++ {
		u := o.stale[done]
		if u.vitality != dead && !u.turn.hasInitiative {
			speed := speedOf(u)
			if w.err != nil {
				break
			}
			if w.game.Turns.Order == model.Initiative {
				u.turn.initiative, u.turn.hasInitiative = speed, true
			} else if speed != u.turn.speed {
				o.setGauge(u, o.left(u), speed)
			}
		}
		u.turn.stale = false
	}
	if done > 0 {
		o.stale = slices.Delete(o.stale, 0, done)
	}
}

// speedOf calculates the speed formula of the setting `turns`. It rounds off the last bits, so that 100 * 1.1 ties with 110.
func speedOf(u *Unit) float64 { return formula.Snap(u.w.assets.speed.eval(&u.self)) }

// next says when the next turn is, and whose. The unit is nil if a round must end or begin first.
func (o *turnOrder) next(w *World) (Time, *Unit) {
	switch isGauge := w.game.Turns.Order == model.Gauge; {
	case len(o.queue) > 0 && isGauge:
		return max(o.queue[0].turn.gauge.arrives.at, w.now), o.queue[0]
	case len(o.queue) > 0:
		return w.now, o.queue[0]
	case o.roundOpen:
		return w.now, nil
	case isGauge || !slices.ContainsFunc(w.units, (*Unit).Alive):
		return never, nil
	}
	return o.nextRound(w), nil
}

func (o *turnOrder) nextRound(w *World) Time { return wholeTurns(max(o.lastRound+Turn, w.now)) }

// take returns the unit whose turn begins, and moves it to its next.
func (o *turnOrder) take(w *World) *Unit {
	u := o.queue[0]
	if turns := &w.game.Turns; turns.Order != model.Gauge {
		o.queue = slices.Delete(o.queue, 0, 1)
	} else {
		o.clock, u.turn.gauge.advanced = u.turn.gauge.arrives, 0
		o.setGauge(u, turns.Distance, u.turn.speed)
	}
	return u
}

// openRound begins a round at the present time.
func (o *turnOrder) openRound(w *World) {
	for _, u := range w.units {
		if u.vitality == dead {
			continue
		}
		if u.turn.speed = u.turn.initiative; w.game.Turns.Order == model.Rounds {
			u.turn.speed = speedOf(u)
		}
		o.queue = append(o.queue, u)
	}
	if w.err != nil {
		o.queue = o.queue[:0]
		return
	}
	slices.SortFunc(o.queue, func(a, b *Unit) int {
		if a.turn.priority != b.turn.priority {
			return cmp.Compare(b.turn.priority, a.turn.priority)
		}
		if a.turn.speed != b.turn.speed {
			return cmp.Compare(b.turn.speed, a.turn.speed)
		}
		return a.order - b.order
	})
	for _, u := range o.queue {
		u.turn.priority = 0
	}
	o.lastRound, o.roundOpen = w.now, true
}

// closeRound ends the round if all its turns are over, and reports whether it did.
func (s *turnState) closeRound(w *World) bool {
	if !s.order.roundOpen || len(s.order.queue)+len(s.extra) > 0 || w.halted() {
		return false
	}
	s.order.roundOpen = false
	w.moments.play(w, model.RoundEnd, nil)
	return true
}

// wholeTurns rounds a time that is not negative up to whole turns.
func wholeTurns(t Time) Time { return (t + Turn - 1) / Turn * Turn }
