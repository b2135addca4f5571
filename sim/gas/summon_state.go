package gas

import (
	"slices"

	"gasctl/model"
)

// A summonState ties a unit to its summoner and to its own summons.
type summonState struct {
	u        *Unit   `state:"fixed"`
	summoner *Unit   // or nil
	summons  []*Unit `state:"derived"` // that are in the world, oldest first
}

// Summoner is the unit that summoned this one, or nil.
func (u *Unit) Summoner() *Unit { return u.summoning.summoner }

// Owner is the unit that this one's results belong to: itself, or for a summon, the first of its
// chain of summoners.
func (u *Unit) Owner() *Unit {
	if u.group != nil {
		return u.group.owner
	}
	return u
}

// Summons lists the units that this one has summoned and that are still there, oldest first.
func (u *Unit) Summons() []*Unit { return slices.Clone(u.summoning.summons) }

// A summonGroup is all the summons of one owner that are made from one archetype. They share a name and their rows.
type summonGroup struct {
	owner     *Unit
	archetype *archetype
	name      string
	rows      map[*effect]*Row
	spares    []*Unit // from earlier runs of a fight
}

func (s *summonState) groupFor(k *archetype) *summonGroup {
	owner := s.u.Owner()
	for _, g := range owner.groups {
		if g.archetype == k {
			return g
		}
	}
	g := &summonGroup{owner: owner, archetype: k, name: model.SummonName(owner.name, k.Name)}
	owner.groups = append(owner.groups, g)
	return g
}

// newUnit returns a unit to fill in. In a fight it may be one from an earlier run, which nothing refers to any more.
func (g *summonGroup) newUnit() (u *Unit) {
	if last := len(g.spares) - 1; last >= 0 {
		u, g.spares = g.spares[last], g.spares[:last]
	} else {
		u = new(Unit)
	}
	if d := g.owner.w.driver; d != nil {
		d.summoned = append(d.summoned, u)
	}
	return u
}

// newLifespan makes the instance whose expiry has a summon leave.
func newLifespan(u *Unit, left Time) *instance {
	w := u.w
	if w.assets.lifespan == nil {
		w.assets.lifespan = newEndlessEffect(w, "", "")
		w.assets.lifespan.Lasts, w.assets.lifespan.CountsAt = model.Timed, model.TargetEnd
		w.assets.lifespan.moments = 1 << model.TargetEnd
	}
	in := w.instances.create(w.assets.lifespan, &u.self)
	in.lifetime.start(timing{duration: left}, w.effectTime())
	return in
}

// Lifespan is how long a summon has until its duration is over. It is MaxTime for a unit that has none.
func (u *Unit) Lifespan() Time {
	for _, in := range u.effects.all {
		if in.effect == u.w.assets.lifespan {
			return in.lifetime.until(in.lifetime.expires, u.w.effectTime())
		}
	}
	return MaxTime
}

// leave takes a summon out of the world. It does not count as a death.
func (s *summonState) leave(reason string) {
	if !s.u.removed {
		s.u.w.log.emitBecause(reason, EventLeave, s.u, nil, "", 0)
		s.remove()
	}
}

// remove removes a summon that has left or died, and ends what its passives have put on others.
func (s *summonState) remove() {
	u := s.u
	u.abilities.interrupt()
	for len(u.grants.all) > 0 {
		u.grants.revoke(u.grants.all[0].key)
	}
	u.remove()
}

// dismissAll has all the unit's summons leave, when it has died or been removed.
func (s *summonState) dismissAll() {
	for len(s.summons) > 0 {
		s.summons[0].summoning.leave("summoner")
	}
}
