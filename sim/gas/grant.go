package gas

import (
	"slices"

	"gasctl/model"
)

// A grantList is the grants that one unit has made, on any unit.
type grantList struct {
	u   *Unit `state:"fixed"`
	all []grant
}

// A grant is the stacks that one application added, which end when its key is revoked. The key of an item
// or a channel is the serial of its instance.
type grant struct {
	key    int64
	to     ref
	stacks float64
}

const (
	deathGrant     = -1
	fullStatsGrant = -2
	initialGrant   = -3
)

func passiveGrant(id model.AbilityID) int64 { return -4 - int64(id) }

// send carries out applications from an origin. If that has a key, their lasting effects are the unit's grants.
func (gl *grantList) send(from origin, list []application, f *frame) {
	outer := gl.setOrigin(from)
	sendAll(list, f)
	gl.u.w.event.origin = outer
}

// setOrigin gives the event in progress an origin, and returns the one that it had.
func (gl *grantList) setOrigin(from origin) (outer origin) {
	event := &gl.u.w.event
	if from.grantKey != 0 {
		from.grantor = gl.u
	}
	outer, event.origin = event.origin, from
	return outer
}

// applyToSelf applies an effect of the unit's profile, if it has that one.
func (gl *grantList) applyToSelf(key int64, id model.EffectID) {
	if u, w := gl.u, gl.u.w; id != model.None {
		outer := w.event.origin
		w.event.origin = origin{grantor: u, grantKey: key}
		w.assets.effect(id).apply(u, u, 1, nil)
		w.event.origin = outer
	}
}

// landsOnDead reports whether an effect revives, is the unit's death effect, or comes from the items and
// passives that it keeps through death.
func (o *origin) landsOnDead(e *effect, u *Unit) bool {
	switch {
	case e.execution.revive.given():
		return !u.removed
	case u.removed || o.grantor != u:
		return false
	case o.grantKey == deathGrant:
		return e.id == u.archetype.profile.DeathEffect
	}
	isChannel := o.grantKey > 0 && u.effects.bySerial(o.grantKey) == nil
	return e.Lasts == model.Infinite && !isChannel
}

// revoke takes back the stacks that each grant of a key added. The caller settles.
func (gl *grantList) revoke(key int64) {
	for _, g := range gl.all {
		in := g.to.get()
		if g.key != key || in == nil {
			continue
		}
		left := in.stacks() - g.stacks
		if in.effect.stacks { // If the stack limit was reached, the other grants may still fill it.
			left = max(left, gl.countOthers(g))
		}
		if left < in.stacks() {
			in.dropStacksTo(left)
		}
	}
	gl.forget(key)
}

// countOthers counts the granted stacks of the same instance under other keys.
func (gl *grantList) countOthers(of grant) (count float64) {
	for _, g := range gl.all {
		if g.to == of.to && g.key != of.key {
			count += g.stacks
		}
	}
	return count
}

// forget lets the effects of a key go on by themselves.
func (gl *grantList) forget(key int64) {
	gl.all = slices.DeleteFunc(gl.all, func(g grant) bool { return g.key == key || g.to.get() == nil })
}
