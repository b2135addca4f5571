package gas

import (
	"slices"

	"gasctl/model"
)

// A grant is an application that lasts only as long as what made it: an item, a passive's rank, a
// channel or being dead. The key of an item or a channel is its serial.
type grant struct {
	key int64
	to  ref
}

const (
	deathGrant     = -1
	fullStatsGrant = -2
	initialGrant   = -3
)

func passiveGrant(id model.AbilityID) int64 { return -4 - int64(id) }

// sendGranted carries out applications whose lasting effects end when the key is revoked.
func (u *Unit) sendGranted(key int64, first *application, from *frame) {
	w, outer := u.w, u.w.context
	w.context = context{grantor: u, grantKey: key}
	w.sendAll(first, from)
	w.context = outer
}

// applyOwn applies an effect of the unit's profile, if it has that one.
func (u *Unit) applyOwn(id model.EffectID, key int64) {
	if id == model.None {
		return
	}
	w, outer := u.w, u.w.context
	w.context = context{grantor: u, grantKey: key}
	w.applyPlain(w.effectOf(id), u, u, 1, nil)
	w.context = outer
}

// landsOnDead reports whether an effect is the death effect, or belongs to the equipment and ranks
// that a unit keeps through death.
func (w *World) landsOnDead(e *effect, u *Unit) bool {
	switch {
	case u.gone || w.grantor != u:
		return false
	case w.grantKey == deathGrant:
		return e.id == u.kind.profile.DeathEffect
	}
	isChannel := w.grantKey > 0 && u.instanceOf(w.grantKey) == nil
	return e.Lasts == model.Infinite && !isChannel
}

// revoke takes back the stack that each application under a key added. The caller settles.
func (u *Unit) revoke(key int64) {
	for _, g := range u.grants {
		in := g.to.get()
		if g.key != key || in == nil {
			continue
		}
		switch left := in.stacks() - 1; {
		case in.effect.stacks && u.grantsOf(g.to, key) > left: // a limit has kept it from counting them all
		case left > 0:
			in.setStacks(left)
			u.w.emit(EventExpire, in.source, in.target, in.effect.Name, left)
		default:
			u.w.remove(in)
		}
	}
	u.forgetGrants(key)
}

// grantsOf counts the unit's grants that an instance is part of, but for those under one key.
func (u *Unit) grantsOf(in ref, but int64) (count float64) {
	for _, g := range u.grants {
		if g.to == in && g.key != but {
			count++
		}
	}
	return count
}

func (u *Unit) forgetGrants(key int64) {
	u.grants = slices.DeleteFunc(u.grants, func(g grant) bool { return g.key == key || g.to.get() == nil })
}
