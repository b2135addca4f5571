package gas

import (
	"math"
	"slices"

	"gasctl/model/formula"
)

// A gauge is how far one unit has to go until its turn.
type gauge struct {
	left  float64     // at since
	since preciseTime `state:"derived"` // Keys and saves hold what is left now.

	arrives  preciseTime `state:"derived"` // never, if it waits
	advanced int64       // If it has been advanced to 0, turnOrder.advances counted this; otherwise 0.
}

// A preciseTime is a Time with the part of a nanosecond that rounding took from it. The next turn
// is calculated from both, so that rounding does not accumulate.
type preciseTime struct {
	at   Time
	rest float64 // in nanoseconds, from -0.5 to 0.5
}

// plus is the time that is some units of time later, or never if that is beyond all time.
func (t preciseTime) plus(units float64) preciseTime {
	nanoseconds := float64(units*1e9) + t.rest
	if !(nanoseconds <= float64(MaxTime)) {
		return preciseTime{at: never}
	}
	whole := math.Round(nanoseconds)
	return preciseTime{t.at + Time(whole), nanoseconds - whole}
}

// minus is how many units of time have passed since an earlier time.
func (t preciseTime) minus(earlier preciseTime) float64 {
	return (float64(t.at-earlier.at) + (t.rest - earlier.rest)) / 1e9
}

// preciseNow is the present time. If time has moved on to an arrival, it is the time of that arrival,
// also for an interrupt before the turn. So it must be called before the queue changes.
func (o *turnOrder) preciseNow(w *World) preciseTime {
	if o.clock.at != w.now {
		if o.clock = (preciseTime{at: w.now}); len(o.queue) > 0 && o.queue[0].turn.gauge.arrives.at == w.now {
			o.clock = o.queue[0].turn.gauge.arrives
		}
	}
	return o.clock
}

// left is how far a unit has to go now.
func (o *turnOrder) left(u *Unit) float64 {
	g := &u.turn.gauge
	if g.arrives.at <= u.w.now {
		return 0
	}
	return max(g.left-float64(max(u.turn.speed, 0)*o.preciseNow(u.w).minus(g.since)), 0)
}

// setGauge gives a living unit a distance to go from now, and moves it to its place in the queue.
func (o *turnOrder) setGauge(u *Unit, left, speed float64) {
	g := &u.turn.gauge
	g.since = o.preciseNow(u.w)
	switch u.turn.speed, g.left = speed, left; {
	case left == 0: // It has arrived, whatever its speed.
		g.arrives = g.since
	case speed > 0:
		g.arrives = g.since.plus(left / speed)
	default:
		g.arrives = preciseTime{at: never}
	}
	o.reorder(u)
}

// reorder moves a unit to its place in the queue, in which all others are in order.
func (o *turnOrder) reorder(u *Unit) {
	at := slices.Index(o.queue, u)
	if at < 0 {
		at, o.queue = len(o.queue), append(o.queue, u)
	}
	queue := o.queue
	if last := len(queue) - 1; at < last && arrivesBefore(queue[last], u) { // as it mostly does after its turn
		at += copy(queue[at:], queue[at+1:])
	}
	for ; at+1 < len(queue) && arrivesBefore(queue[at+1], u); at++ {
		queue[at] = queue[at+1]
	}
	for ; at > 0 && arrivesBefore(u, queue[at-1]); at-- {
		queue[at] = queue[at-1]
	}
	queue[at] = u
}

func arrivesBefore(u, other *Unit) bool {
	x, y := &u.turn.gauge, &other.turn.gauge
	if x.arrives.at != y.arrives.at {
		return x.arrives.at < y.arrives.at
	}
	if x.advanced != y.advanced {
		return y.advanced == 0 || x.advanced != 0 && x.advanced < y.advanced
	}
	return u.order < other.order
}

// advance carries out the `advance` of the effect that a frame executes.
func advance(f *frame, share float64) {
	u, w := f.target, f.target.w
	t, g, distance := &w.turns, &u.turn.gauge, w.game.Turns.Distance
	if share == 0 || w.err != nil || u.vitality == dead || t.trial.active() {
		return
	}
	left := t.order.left(u) - float64(share*distance)
	switch {
	case !formula.Finite(left):
		w.fail(NotFinite, f.effect.path+".advance", "the distance that %s has to go is too large to be a number", u.name)
	case share < 0 || left > poolTolerance*distance:
		g.advanced = 0
		t.order.setGauge(u, left, u.turn.speed)
	case g.advanced == 0 && t.countGained(f, "advance", 1):
		t.order.advances++
		g.advanced = t.order.advances
		t.order.setGauge(u, 0, u.turn.speed)
	}
}
