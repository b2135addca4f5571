package gas

import (
	"math"

	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// A Unit is one hero, minion or dummy in a world.
type Unit struct {
	unitState

	w         *World     `state:"fixed"`
	archetype *archetype `state:"fixed"`
	name      string     `state:"fixed"`
	team      int        `state:"fixed"`
	place     int        `state:"fixed"`
	self      frame      `state:"fixed"` // for its own formulas
	streams   []stream   `state:"apart"` // by roll; Seed resets them

	group  *summonGroup   `state:"fixed"` // of a summon
	groups []*summonGroup `state:"fixed"` // that it is the owner of; the list only grows
}

type unitState struct {
	vitality     vitality
	undying      bool `state:"nosave"`  // Only a study sets it.
	initializing bool `state:"derived"` // It is false once the unit has been spawned.
	removed      bool `state:"derived"` // from the world's list of units
	order        int  `state:"derived"` // among units in one instant: that of their arrival, unless a driver has drawn another
	position     int  // in its side

	summoner *Unit   // or nil
	summons  []*Unit `state:"derived"` // that are in the world, oldest first

	attributes attributeSet
	pools      poolSet
	effects    effectSet
	abilities  abilitySet
	experience experience
	grants     grantList
	pace       pace
	turnClock  Time       `state:"derived"` // Keys and saves hold cooldowns relative to it.
	tags       tagSet     `state:"derived"` // from its archetype, effects and pools
	dependents dependents `state:"derived"`
	tally      UnitTally  `state:"derived"` // It does not affect what happens.
}

type vitality uint8

const (
	alive  vitality = iota
	downed          // at 0 life, while damage triggers fire; nothing can heal it
	dying           // while death triggers may still save it
	dead
)

// Name is the name that the unit was made with.
func (u *Unit) Name() string { return u.name }

// ID is the unit's row in the game, or model.None.
func (u *Unit) ID() model.UnitID { return u.archetype.id }

// Place counts the units that the world made before this one. In a fight it is the place in the line-up.
func (u *Unit) Place() int { return u.place }

// Team is the unit's side. Units of any other are its enemies.
func (u *Unit) Team() int { return u.team }

// Alive reports whether the unit has neither died nor been removed.
func (u *Unit) Alive() bool { return u.vitality != dead }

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
	if u.removed { // A summon may leave in the middle of the blow.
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
	u.dismissSummons()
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
		u.tellOthers(model.Death, killer, by, nil)
	}
	if u.summoner != nil && u.vitality == dead && !u.removed {
		u.depart()
		w.settle()
	}
}

// Revive brings a dead unit back with full pools, apart from shared ones. It does nothing to one that lives.
func (u *Unit) Revive() error {
	if w := u.w; w.begin(u) && u.vitality == dead {
		w.log.emit(EventRevive, u, u, "", 0)
		u.vitality = dying // Effects land on it again, but its empty life does not kill it.
		u.pools.reviving = true
		u.grants.revoke(deathGrant)
		u.grants.revoke(fullStatsGrant)
		w.settle()
		u.grants.applyToSelf(fullStatsGrant, u.archetype.profile.FullStatsEffect)
		u.pools.fill()
		u.pools.reviving = false
		u.setPresence(alive)
	}
	return u.w.finish()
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

// nearby lists the units that this one's effects can reach. The list is valid until the next call.
func (u *Unit) nearby() []*Unit {
	if u.w.neighbours != nil {
		return u.w.neighbours(u)
	}
	return u.w.units
}

// canTarget reports whether another unit is alive, and an ally or else an enemy.
func (u *Unit) canTarget(other *Unit, ally bool) bool {
	return (other.team == u.team) == ally && other.vitality != dead
}

// chooseTarget picks an ability's target, or nil. Of equally weak ones it takes the first.
func (u *Unit) chooseTarget(how model.Targeting) (chosen *Unit) {
	if how == model.Self {
		return u
	}
	least := math.Inf(1)
	for _, other := range u.nearby() {
		switch {
		case !u.canTarget(other, how == model.WeakestAlly):
		case how == model.Enemy:
			return other
		case other.pools.lifeShare() < least:
			chosen, least = other, other.pools.lifeShare()
		}
	}
	return chosen
}
