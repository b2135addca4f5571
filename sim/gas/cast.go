package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// A stage is how far the use of an ability has come.
type stage uint8

const (
	casting stage = iota
	channelling
	flying
)

// use begins an ability that has been priced. With no state, it is free and starts no cooldown.
func (w *World) use(a *ability, s *abilityState, f *frame) {
	u, cooldown := f.source, a.cooldown.span
	var cast *instance
	if a.prepares {
		// Variables wait until now unless a cost reads them, so that a try does not draw their rolls.
		if !a.priced || s == nil {
			w.bind(a.variables, f, a.path)
		}
		if cooldown == never && s != nil {
			cooldown = w.spanOf(&a.cooldown, f)
		}
		if a.lingers {
			cast = u.prepare(a, f)
		}
		if w.err != nil {
			return
		}
	}
	w.emit(EventUse, u, f.target, a.Name, f.in[formula.InputRank])
	if s != nil {
		s.readyAt, s.unmoved, s.usedAt = w.now+cooldown, w.now+cooldown, w.now
		u.changed(facts.Cooldowns)
		if len(a.amounts) > 0 {
			u.pay(a)
		}
		w.settle()
	}
	u.fire(model.AbilityUsed, f.target, f, a)
	switch {
	case cast == nil:
		if len(a.variables) > 0 {
			w.rebind(a.variables, f, model.OnApply)
		}
		w.sendAll(a.effects, f)
	case !cast.live:
	case cast.castTime > 0:
		w.schedule(cast, w.now+cast.castTime, landing)
	default:
		w.finishCast(cast)
	}
	w.happened()
}

// prepare makes the instance of a use that takes time, or that has something to remember.
func (u *Unit) prepare(a *ability, f *frame) *instance {
	w := u.w
	cast := w.newInstance(nil, f, u)
	cast.ability = a
	cast.memory = w.remember(cast.memory[:0], &a.recall, u, f.target)
	cast.castTime, cast.delay, cast.channel = max(w.span(&a.castTime, f), 0), max(w.span(&a.delay, f), 0), max(w.span(&a.channel, f), 0)
	switch {
	case w.err != nil:
		w.release(cast)
	case cast.castTime+cast.channel > 0:
		u.cast = cast
	}
	return cast
}

// carryOn takes a use to its next stage.
func (w *World) carryOn(in *instance) {
	switch in.stage {
	case casting:
		w.finishCast(in)
	case channelling:
		in.source.forgetGrants(in.timer.Serial)
		in.source.endCast()
		w.release(in)
	case flying:
		w.release(in)
		w.landUse(in, in.partner.get())
	}
	w.happened()
}

func (w *World) finishCast(cast *instance) {
	u := cast.source
	var channel *instance
	if cast.channel > 0 {
		channel, cast.stage = cast, channelling
		w.schedule(cast, w.now+cast.channel, landing)
	} else {
		if u.cast == cast {
			u.endCast()
		}
		w.release(cast)
	}
	if cast.delay == 0 {
		w.landUse(cast, channel)
		return
	}
	flight := w.newInstance(nil, &cast.frame, u)
	flight.ability, flight.stage = cast.ability, flying
	flight.memory = append(flight.memory[:0], cast.memory...)
	flight.partner, cast.partner = cast.ref(), flight.ref()
	w.schedule(flight, w.now+cast.delay, landing)
}

// landUse applies an ability's effects. Those of a channel are noted, to end if it breaks.
func (w *World) landUse(use, channel *instance) {
	a, u, outer := use.ability, use.source, w.context
	w.context = context{memory: use.memory}
	if channel != nil {
		w.grantor, w.grantKey = u, channel.timer.Serial
	}
	w.rebind(a.variables, &use.frame, model.OnApply)
	w.sendAll(a.effects, &use.frame)
	w.context = outer
	if channel != nil && !channel.live {
		u.revoke(channel.timer.Serial)
		w.settle()
	}
}

func (u *Unit) endCast() {
	u.cast = nil
	u.changed(facts.Readiness)
}

// Interrupt breaks the unit's cast or channel, if it has one. The cost and the cooldown stay spent.
func (u *Unit) Interrupt() error {
	if u.w.begin(u) {
		u.interrupt()
	}
	return u.w.finish()
}

func (u *Unit) interrupt() {
	w, cast := u.w, u.cast
	if cast == nil {
		return
	}
	w.emit(EventInterrupt, u, cast.target, cast.ability.Name, 0)
	u.endCast()
	w.release(cast)
	if flight := cast.partner.get(); flight != nil {
		w.release(flight)
	}
	u.revoke(cast.timer.Serial)
}
