package gas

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
	for _, u := range ps.u.w.units {
		if u != ps.u && u.team == ps.u.team {
			u.pools.copyShared(a, &ps.all[a.pool])
		}
	}
}

func (ps *poolSet) copyShared(a *attribute, from *pool) {
	p := &ps.all[a.pool]
	if changed := !p.started || p.amount != from.amount; changed {
		p.amount, p.started = from.amount, true
		ps.u.attributes.invalidate(a.id, basePart|valuePart)
	}
	p.max, p.lastShare = from.max, from.lastShare
	ps.updateTags(a, p.amount, p.max)
}

// keepsShared reports whether the unit's shared pools are closed to change, because it is arriving or being revived.
func (ps *poolSet) keepsShared() bool {
	return ps.u.initializing && !ps.leads || ps.reviving || ps.u.removed
}
