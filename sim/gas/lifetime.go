package gas

import (
	"time"

	"gasctl/model"
)

// timing is what is calculated once when a lasting effect is applied.
type timing struct {
	duration, period Time // never if it is endless; 0 if it does not tick
	absorb           float64
	strength         float64 // the value of `strongest`
}

func (e *effect) timing(f *frame) timing {
	t := timing{duration: never}
	if e.Lasts == model.Timed {
		if t.duration = e.duration.seconds(f); t.duration <= 0 {
			return t
		}
	}
	if e.period.given() {
		if t.period = e.period.seconds(f); t.period <= 0 {
			e.period.fail(f, OutOfRange, "the period is %s %s, but must be above 0", show(Seconds(t.period)), e.w.timeUnit())
		}
	}
	t.absorb, t.strength = max(e.absorb.eval(f), 0), e.strongest.eval(f)
	return t
}

// A lifetime is when an effect on a unit ticks and ends.
type lifetime struct {
	timing            // with the absorb that is left
	expires, nextTick Time
	lastTick          Time    `state:"nosave"` // It matters only within the instant in which the effect ends.
	absorbSize        float64 `state:"nokey"`  // the most that it has had, which scales the rounding tolerance

	// World.Try stops the time of the effects that were there before it.
	frozen   bool `state:"nosave"`
	frozenAt Time `state:"nosave"`
}

func (l *lifetime) start(t timing, now Time) {
	if l.timing, l.absorbSize = t, t.absorb; t.duration != never {
		l.expires = now + t.duration
	}
	if t.period > 0 {
		l.nextTick = now + t.period
	}
}

// restack follows another application of a stacking effect. A refresh keeps up to carried of the time left.
func (l *lifetime) restack(t timing, rules *model.Stacking, carried, now Time) {
	if l.frozen && l.expires != never {
		l.expires += now - l.frozenAt
	}
	if l.frozen && l.nextTick != never {
		l.nextTick += now - l.frozenAt
	}
	t.absorb += l.absorb
	switch l.timing, l.absorbSize, l.frozen = t, max(l.absorbSize, t.absorb), false; {
	case t.duration == never:
	case rules.Duration == model.RefreshDuration:
		l.expires = now + t.duration + min(l.expires-now, carried)
	case rules.Duration == model.ExtendDuration:
		l.expires = min(l.expires+t.duration, 2*MaxTime)
	}
	if t.period > 0 && rules.Period == model.ResetPeriod {
		l.nextTick = now + t.period
	}
}

// next is the next tick, or else the expiry.
func (l *lifetime) next() (Time, phase) {
	// A tick that is due this soon after the end still runs, so that a period of 2/3 s ticks three times in 2 s.
	const grace = 100 * time.Microsecond
	if l.nextTick-grace > l.expires || l.lastTick == l.expires {
		return min(l.nextTick, l.expires), expiring
	}
	return min(l.nextTick, l.expires), ticking
}

// until is how long the effect has to wait for one of its times, or MaxTime if that is never.
func (l *lifetime) until(at, now Time) Time {
	switch {
	case at == never:
		return MaxTime
	case l.frozen:
		return at - l.frozenAt
	}
	return at - now
}
