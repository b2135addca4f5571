package gas

import (
	"time"

	"gasctl/model"
)

// tickGrace is how long after expiry a tick may be due and still run, so that a period of 2/3 s
// ticks three times in 2 s.
const tickGrace = 100 * time.Microsecond

func (in *instance) start(t terms, now Time) {
	in.duration, in.period, in.absorb, in.absorbSize = t.duration, t.period, t.absorb, t.absorb
	if t.duration != never {
		in.expires = now + t.duration
	}
	if t.period > 0 {
		in.nextTick = now + t.period
	}
}

// due is an effect's next tick, or else its expiry.
func (in *instance) due() (Time, phase) {
	p := ticking
	if in.nextTick-tickGrace > in.expires {
		p = expiring
	}
	if in.lastTick == in.expires {
		p = expiring
	}
	return min(in.nextTick, in.expires), p
}

func (in *instance) ticks() bool { return !in.paused && in.target.state != dead }

func (w *World) tick(in *instance) {
	e := in.effect
	in.lastTick = w.now
	in.nextTick += in.period
	at, p := in.due()
	w.schedule(in, at, p)
	if !in.ticks() {
		return
	}
	if e.hasLet {
		w.rebind(e.variables, &in.frame, model.Let)
		in.touch()
		w.settle()
	}
	w.emit(EventTick, in.source, in.target, e.Name, in.stacks())
	w.execute(&in.frame, in.row, in.scale())
	w.happened()
}

func (w *World) expire(in *instance) {
	e := in.effect
	if e.Stacking.Expire == model.ExpireOne && in.stacks() > 1 {
		in.setStacks(in.stacks() - 1)
		in.expires = w.now + in.duration
		at, p := in.due()
		w.schedule(in, at, p)
		w.emit(EventExpire, in.source, in.target, e.Name, in.stacks())
		w.settle()
	} else {
		w.emit(EventExpire, in.source, in.target, e.Name, 0)
		w.end(in)
		w.settle()
		w.sendAll(e.onExpire, &in.frame)
	}
	w.happened()
}
