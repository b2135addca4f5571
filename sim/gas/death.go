package gas

import (
	"gasctl/model"
	"gasctl/sim/internal/facts"
)

type vitality uint8

const (
	alive  vitality = iota
	downed          // at 0 life, while damage triggers fire; nothing can heal it
	dying           // while death triggers may still save it
	dead
)

// SetUndying lets the unit's life reach 0 without its dying. Damage beyond that is still overkill.
func (u *Unit) SetUndying(undying bool) { u.undying = undying }

func (u *Unit) mortal() bool {
	return u.vitality == alive && !u.undying && !u.initializing && !u.archetype.Immortal
}

// checkLife kills a unit whose life was emptied by something other than damage.
func (u *Unit) checkLife(by *frame) {
	if u.mortal() && u.pools.life().amount == 0 {
		u.die(by)
	}
}

// die deals with a unit at 0 life. The frame is that of what brought it there.
func (u *Unit) die(by *frame) {
	w, killer := u.w, by.source
	if u.removed { // A summon may leave in the middle of the hit.
		return
	}
	u.vitality = dying
	w.settle()
	u.effects.fire(model.Death, killer, by, nil)
	if u.removed {
		return
	}
	if u.pools.life().amount > 0 {
		u.vitality = alive
		return
	}
	if u.tally.Deaths++; u.tally.Deaths == 1 {
		u.tally.DiedAt = w.now
	}
	name := ""
	if by.effect != nil {
		name = by.effect.Name
	}
	w.log.emit(EventDeath, killer, u, name, 0)
	u.setPresence(dead)
	u.summoning.dismissAll()
	if killer != u {
		killer.effects.fire(model.Kill, u, by, nil)
	}
	u.abilities.interrupt()
	u.effects.removeWhere(func(e *effect) bool { return e.Lasts == model.Timed })
	w.settle()
	if u.vitality == dead { // A trigger may have revived it.
		u.grants.applyToSelf(deathGrant, u.archetype.profile.DeathEffect)
	}
	if w.sideTriggers[model.Death] > 0 {
		w.observers.notify(u, model.Death, killer, by, nil)
	}
	if u.summoning.summoner != nil && u.vitality == dead && !u.removed {
		u.summoning.remove()
		w.settle()
	}
}

// setPresence completes a death, a revival or a removal.
func (u *Unit) setPresence(v vitality) {
	if u.vitality = v; u.w.driver != nil {
		u.w.driver.lineUpChanged = true
	}
	switch {
	case !u.w.turnBased:
	case v == dead:
		u.w.turns.leave(u)
	default:
		u.w.turns.order.enter(u)
	}
	u.changed(facts.Presence)
}
