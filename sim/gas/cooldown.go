package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// Cooldowns are read against the unit's own clock, Unit.now.

// charges are the used charges of an ability. They come back with no event, so they are read through at.
type charges struct {
	used   int32
	backAt Time // when the next comes back, or never
	each   Time // how long each later one takes, or never
}

// at gives the charges as they are at a later time.
func (c charges) at(now Time) charges {
	if c.used == 0 || c.backAt > now {
		return c
	}
	if c.each == 0 || (now-c.backAt)/c.each+1 >= Time(c.used) {
		return charges{}
	}
	back := int64((now-c.backAt)/c.each) + 1
	return charges{c.used - int32(back), c.backAt + Time(back)*c.each, c.each}
}

// timeUntil is how long it is until a time: 0 if it has come, and MaxTime if it is never.
func timeUntil(at, now Time) Time {
	if at == never {
		return MaxTime
	}
	return max(at-now, 0)
}

// setCharges also says when an ability with so many charges in all is next ready.
func (s *abilitySlot) setCharges(c charges, all int32) {
	if s.charges, s.readyAt = c, 0; c.used >= all {
		s.readyAt = c.backAt
	}
}

// usableAt is when the ability's own cooldown and all its shared ones are over.
func (s *abilitySlot) usableAt() Time { return max(s.readyAt, s.sharedReadyAt) }

// Cooldown is how long it is until an ability's own cooldown is over. It is 0 while a charge is left,
// and MaxTime if none will come back.
func (u *Unit) Cooldown(id model.AbilityID) Time {
	if s := u.abilities.slot(id); s != nil {
		return timeUntil(s.readyAt, u.now())
	}
	return 0
}

// SharedCooldown is how long it is until all the timers that an ability names are over.
func (u *Unit) SharedCooldown(id model.AbilityID) Time {
	if s := u.abilities.slot(id); s != nil {
		return timeUntil(s.sharedReadyAt, u.now())
	}
	return 0
}

// Charges is how many charges an ability has left. One without `charges` has 1 while it is off cooldown.
func (u *Unit) Charges(id model.AbilityID) int32 {
	switch s := u.abilities.slot(id); {
	case s == nil || s.rank < 1 || s.readyAt > u.now():
		return 0
	default:
		return max(u.w.game.Abilities[id].Charges, 1) - s.charges.at(u.now()).used
	}
}

// HasCharges reports whether one of the unit's abilities has charges.
func (d *Driver) HasCharges(u *Unit) bool {
	return slices.ContainsFunc(u.abilities.slots, func(s abilitySlot) bool { return d.w.game.Abilities[s.id].Charges > 0 })
}

// NextCharge is when one of the unit's abilities next gets a charge back, or queue.Never.
func (d *Driver) NextCharge(u *Unit) Time {
	next := never
	for i := range u.abilities.slots {
		if c := u.abilities.slots[i].charges.at(u.now()); c.used > 0 {
			next = min(next, c.backAt)
		}
	}
	return next
}

// moveCooldown moves the end of a running cooldown, or the return of the next charge.
func (as *abilitySet) moveCooldown(id model.AbilityID, by Time) {
	s, now := as.slot(id), as.u.now()
	if s == nil {
		return
	}
	moved := func(at Time) Time { return min(max(at+by, now), 2*MaxTime) }
	switch c := s.charges.at(now); {
	case c.used > 0 && c.backAt != never:
		c.backAt = moved(c.backAt)
		s.setCharges(c, as.u.w.game.Abilities[id].Charges)
	case c.used == 0 && s.readyAt > now:
		s.readyAt = moved(s.readyAt)
	default:
		return
	}
	as.u.changed(facts.Cooldowns | facts.Readiness)
}

// A sharedCooldown is a linked model.SharedCooldown.
type sharedCooldown struct {
	timer   string
	seconds expr
	length  Time // from the last call of prepare
}

func (in scope) linkSharedCooldowns(list []model.SharedCooldown) (linked []sharedCooldown) {
	for _, c := range list {
		linked = append(linked, sharedCooldown{timer: c.Timer, seconds: in.link(c.Seconds)})
	}
	return linked
}

// mayWait reports whether a use may start a cooldown of any kind, or take a charge.
func (a *ability) mayWait() bool {
	return a.cooldown.constant > 0 || a.Charges > 0 || slices.ContainsFunc(a.shared, func(c sharedCooldown) bool { return c.seconds.constant > 0 })
}

// startChargesAndTimers follows the start of a use, in place of starting a plain cooldown.
func (a *ability) startChargesAndTimers(u *Unit, s *abilitySlot, cooldown Time) {
	now := u.now()
	if a.Charges > 0 {
		c := s.charges.at(now)
		c.each = max(cooldown, 0)
		switch {
		case a.cooldown.constant == 0:
			c.backAt, c.each = never, never
		case c.used == 0:
			c.backAt = now + c.each
		}
		c.used++
		s.setCharges(c, a.Charges)
	}
	// A timer starts only when it is not running, so an ability need only know when the last of its timers ends.
	for i := range a.shared {
		c := &a.shared[i]
		for j := range u.abilities.slots {
			other := &u.abilities.slots[j]
			if slices.ContainsFunc(a.w.game.Abilities[other.id].SharedCooldowns, func(o model.SharedCooldown) bool { return o.Timer == c.timer }) {
				other.sharedReadyAt = max(other.sharedReadyAt, now+c.length)
			}
		}
	}
	s.originalReadyAt = max(s.usableAt(), now)
	u.changed(facts.Readiness)
}
