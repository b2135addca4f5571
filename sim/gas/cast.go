package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// A use is the state of an ability's use that takes time.
type use struct {
	ability        *ability
	stage          stage
	castTime       Time `state:"derived"` // It is read only when the use begins.
	delay, channel Time
	partner        ref // the flight of a channel, or the channel of a flight
}

type stage uint8

const (
	casting stage = iota
	channelling
	flying // between the end of the cast and the landing
)

// use begins a use whose costs have been calculated. With no slot, it is free and starts no cooldown.
func (a *ability) use(s *abilitySlot, f *frame) {
	var cooldown Time
	var cast *instance
	if !a.isFixed {
		cooldown, cast = a.prepare(s, f)
	} else {
		cooldown = a.cooldown.constant
	}
	u, w := f.source, a.w
	if w.err != nil {
		return
	}
	if w.log.listener != nil {
		w.log.emit(EventUse, u, f.target, a.Name, f.in[formula.InputRank])
	}
	if s != nil {
		if s.readyAt, s.originalReadyAt, s.usedAt = u.now()+cooldown, w.now+cooldown, w.now; w.turnBased {
			w.turns.noteUse(u, a, s)
		}
		if a.Charges > 0 || len(a.shared) > 0 {
			a.startChargesAndTimers(u, s, cooldown)
		}
		if u.changed(facts.Cooldowns); len(a.costs) > 0 {
			a.pay(u)
		}
		w.settle()
	}
	switch u.effects.fire(model.AbilityUsed, f.target, f, a); {
	case cast == nil:
		if len(a.variables) > 0 {
			a.variables.rebind(f, model.OnApply)
		}
		if a.selector == nil { // This saves most uses a call.
			sendAll(a.effects, f)
		} else {
			a.sendToPicks(f, &a.picked)
		}
	case !cast.live: // A trigger has broken it.
	case cast.use.castTime > 0:
		cast.scheduleLanding(w.now + cast.use.castTime)
	default:
		cast.finishCast()
	}
	w.afterEvent()
}

// prepare calculates all that a use needs before it begins. The cast is nil unless it needs an instance.
func (a *ability) prepare(s *abilitySlot, f *frame) (cooldown Time, cast *instance) {
	// Variables wait until now unless a cost reads them, so that a failed try does not draw their rolls.
	if len(a.variables) > 0 && (!a.costsReadVariables || s == nil) {
		a.variables.bind(f, &a.path)
	}
	if s != nil {
		for i := range a.shared {
			a.shared[i].length = a.shared[i].seconds.seconds(f)
		}
		cooldown = a.cooldown.seconds(f)
	}
	if a.needsInstance {
		cast = a.newCast(f)
	}
	return cooldown, cast
}

// pay takes the costs that calculateCosts has found.
func (a *ability) pay(u *Unit) {
	for i := range a.costs {
		if c := &a.costs[i]; c.amount != 0 {
			if a.w.log.listener != nil {
				a.w.log.emitBecause(a.Name, EventCost, u, u, a.w.game.Attributes[c.attribute].Name, c.amount)
			}
			u.attributes.setBase(c.attribute, u.attributes.base(c.attribute)-c.amount, &u.self)
		}
	}
}

func (a *ability) newCast(f *frame) *instance {
	cast := a.w.instances.create(nil, f)
	cast.picks.copyFrom(&a.picked)
	cast.captures = a.captures.take(cast.captures[:0], f.source, f.target)
	cast.use = use{ability: a, castTime: max(a.castTime.seconds(f), 0), delay: max(a.delay.seconds(f), 0), channel: max(a.channel.seconds(f), 0)}
	if a.w.err != nil {
		cast.release()
	} else if cast.use.castTime+cast.use.channel > 0 {
		f.source.abilities.cast = cast
	}
	return cast
}

// continueUse takes a use to its next stage.
func (in *instance) continueUse() {
	switch in.use.stage {
	case casting:
		in.finishCast()
	case channelling:
		in.source.grants.forget(in.timer.Serial)
		in.source.abilities.endCast(in)
	case flying:
		in.release()
		in.landUse(in.use.partner.get())
	}
}

func (in *instance) finishCast() {
	w := in.source.w
	var channel *instance
	if in.use.channel > 0 {
		channel, in.use.stage = in, channelling
		in.scheduleLanding(w.now + in.use.channel)
	} else {
		in.source.abilities.endCast(in)
	}
	if in.use.delay == 0 {
		in.landUse(channel)
		return
	}
	flight := w.instances.create(nil, &in.frame)
	flight.use, flight.captures = use{ability: in.use.ability, stage: flying, partner: in.ref()}, refill(flight.captures, in.captures)
	flight.picks.copyFrom(&in.picks)
	in.use.partner = flight.ref()
	flight.scheduleLanding(w.now + in.use.delay)
}

// landUse applies an ability's effects. Those of a channel are its grants, and end if it breaks.
func (in *instance) landUse(channel *instance) {
	a, u, from := in.use.ability, in.source, origin{captures: in.captures}
	if channel != nil {
		from.grantKey = channel.timer.Serial
	}
	a.variables.rebind(&in.frame, model.OnApply)
	outer := u.grants.setOrigin(from)
	a.sendToPicks(&in.frame, &in.picks)
	if a.w.event.origin = outer; channel != nil && !channel.live {
		u.grants.revoke(from.grantKey)
		a.w.settle()
	}
}

// endCast ends a use, and frees the unit if that use kept it busy.
func (as *abilitySet) endCast(in *instance) {
	if in.release(); as.cast == in {
		as.cast = nil
		as.u.changed(facts.Readiness)
	}
}

// Interrupt breaks the unit's cast or channel, if it has one. The cost and the cooldown stay spent.
func (u *Unit) Interrupt() error {
	if u.w.begin(u) {
		u.abilities.interrupt()
	}
	return u.w.finish()
}

func (as *abilitySet) interrupt() {
	u, cast := as.u, as.cast
	if cast == nil {
		return
	}
	u.w.log.emit(EventInterrupt, u, cast.target, cast.use.ability.Name, 0)
	as.endCast(cast)
	if flight := cast.use.partner.get(); flight != nil {
		flight.release()
	}
	u.grants.revoke(cast.timer.Serial)
}

// followTags breaks a cast that the unit's tags now block.
func (as *abilitySet) followTags() {
	if as.cast != nil && as.u.tags.block(as.cast.use.ability) {
		as.interrupt()
	}
}
