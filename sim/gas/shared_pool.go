package gas

import "cmp"

// Every unit has its own copy of a shared pool, so that reading one costs the same as any other. A
// change of one copy is written to all the copies of the side. The side's first unit leads: the pool
// starts at its amount and follows its maximum.

// follows reports whether a pool's start and maximum are another unit's.
func (ps *poolSet) follows(a *attribute) bool { return a.Shared && !ps.leads }

// joinSide gives a new unit the shared pools of a teammate. A pool that has not started is left to adopt.
func (ps *poolSet) joinSide(teammate *Unit) {
	if ps.leads = teammate == nil; ps.leads {
		return
	}
	for _, a := range ps.u.w.assets.pools {
		if from := &teammate.pools.all[a.pool]; a.Shared && from.started {
			ps.copyShared(a, from)
		}
	}
}

// leader is the unit whose pools a unit adopts when they are made together.
func (ps *poolSet) leader() *Unit {
	for _, u := range ps.u.w.units {
		if u.team == ps.u.team && u.pools.leads {
			return u
		}
	}
	return nil
}

// adopt starts a shared pool as a copy of the leader's, and reports whether there is a leader.
func (ps *poolSet) adopt(a *attribute) bool {
	leader := ps.leader()
	if leader != nil {
		ps.copyShared(a, leader.pools.get(a.pool))
	}
	return leader != nil
}

// share writes a pool to the rest of the side.
func (ps *poolSet) share(a *attribute) {
	from, team := &ps.all[a.pool], ps.u.team
	for _, u := range ps.u.w.units {
		if u.team == team && u != ps.u {
			u.pools.copyShared(a, from)
		}
	}
	if w := ps.u.w; w.assets.heldSourceReads&a.fact != 0 {
		for _, in := range w.instances.all {
			if in.live && in.source.removed && in.source.team == team {
				in.source.changed(a.fact)
			}
		}
	}
}

// sharedPoolHolder is the unit from which this one's shared pools are read. A removed unit's own
// copies are no longer written, so it reads those of a teammate.
func (u *Unit) sharedPoolHolder() *Unit {
	if u.removed {
		return cmp.Or(u.w.lastOfTeam(u.team), u)
	}
	return u
}

func (ps *poolSet) copyShared(a *attribute, from *pool) {
	p := &ps.all[a.pool]
	if !p.started || p.max != from.max {
		p.amount, p.max, p.started = from.amount, from.max, true
		if ps.u.attributes.invalidate(a.id, basePart|valuePart); p.thresholds.set {
			ps.reportThreshold(p)
		}
	}
	p.lastShare = from.lastShare
	ps.write(a, p, from.amount)
}

// keepsShared reports whether the unit's shared pools are closed to change, because it is arriving or being revived.
func (ps *poolSet) keepsShared() bool {
	return ps.u.initializing && !ps.leads || ps.reviving || ps.u.removed
}
