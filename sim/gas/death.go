package gas

import "gasctl/model"

// SetUndying lets the unit's life reach 0 without its dying. What is beyond that is still overkill.
func (u *Unit) SetUndying(undying bool) { u.undying = undying }

func (u *Unit) mortal() bool { return u.state == alive && !u.undying && !u.making && !u.immortal }

// checkLife has a unit die whose life was emptied by something other than damage.
func (u *Unit) checkLife(by *frame) {
	if u.mortal() && u.life().amount == 0 {
		u.die(by)
	}
}

// die deals with a unit at 0 life. The frame is that of what brought it there.
func (u *Unit) die(by *frame) {
	w, killer := u.w, by.source
	u.state = dying
	w.settle()
	u.fire(model.Death, killer, by, nil)
	if u.life().amount > 0 {
		u.state = alive
		return
	}
	u.state = dead
	if u.tally.Deaths++; u.tally.Deaths == 1 {
		u.tally.DiedAt = w.now
	}
	name := ""
	if by.effect != nil {
		name = by.effect.Name
	}
	w.emit(EventDeath, killer, u, name, 0)
	u.fateChanged()
	if killer != u {
		killer.fire(model.Kill, u, by, nil)
	}
	u.interrupt()
	u.removeWhere(func(e *effect) bool { return e.Lasts == model.Timed })
	w.settle()
	u.applyOwn(u.kind.profile.DeathEffect, deathGrant)
}

// Revive brings a dead unit back with full pools. It does nothing to one that lives.
func (u *Unit) Revive() error {
	if u.w.begin(u) {
		u.revive()
	}
	return u.w.finish()
}

func (u *Unit) revive() {
	w := u.w
	if u.state != dead {
		return
	}
	w.emit(EventRevive, u, u, "", 0)
	u.state = dying // things land on it again, but its empty life does not kill it
	u.revoke(deathGrant)
	u.revoke(fullStatsGrant)
	w.settle()
	u.applyOwn(u.kind.profile.FullStatsEffect, fullStatsGrant)
	u.fillPools()
	u.state = alive
	u.fateChanged()
}
