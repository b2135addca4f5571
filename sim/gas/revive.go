package gas

// mayBeRevived reports whether `revive` can land: on the dead, and on a unit whose death triggers are firing.
func (u *Unit) mayBeRevived() bool {
	return !u.removed && (u.vitality == dead || u.vitality == dying && u.pools.life().amount == 0)
}

// reviveTarget carries out the `revive` of the effect that a frame executes.
func (x *execution) reviveTarget(f *frame, row *Row, share float64) {
	u, w := f.target, f.target.w
	switch {
	case share <= 0:
		x.revive.fail(f, OutOfRange, "the share of life is %s, but must be above 0", show(share))
	case w.assets.life == nil:
		w.fail(MissingField, f.effect.path, "%s revives, but the game has no life pool", f.effect.Name)
	}
	if w.err != nil || !u.mayBeRevived() {
		return
	}
	wasDead := u.vitality == dead
	w.log.emit(EventRevive, f.source, u, f.effect.Name, 0)
	u.vitality = dying // Its life can be set again, and being empty does not kill it.
	u.grants.revoke(deathGrant)
	w.settle()
	life := u.pools.life()
	u.pools.set(w.assets.life, float64(max(share, 2*poolTolerance)*life.max))
	row.Healing += life.amount
	row.addTagged(f.tagged, Tally{Healing: life.amount})
	if wasDead {
		u.setPresence(alive)
		w.settle()
		u.checkLife(f) // Its maximum may be 0.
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
