package gas

// The state of a world is declared in three structs: worldState, unitState and instance. A Snapshot
// copies them, AppendKey compares them, and SaveUnits stores them by names. TestEveryFieldOfTheState
// changes each of their fields in turn, and fails unless all three notice. A field is excused by a tag:
//
//	state:"nokey", state:"nosave"  it is left out of the key, or of a save; a comment says why
//	state:"derived"                it follows from other fields, or cannot affect a key's future; it is only copied
//	state:"fixed"                  it does not change once it is set
//	state:"scratch"                it means nothing between two calls of the world
//	state:"apart"                  it is restored in its own way

// A Snapshot is the state of one world at one moment, with its tallies but not its random streams.
// The zero Snapshot is ready for Save, and one that is used again allocates nothing.
type Snapshot struct {
	world     *World
	state     worldState
	units     []unitState // of state.units
	instances []instance  // the live ones
	rows      []rowState
	removed   []removedUnit // that those instances still read
}

// A removedUnit is the state in which a unit left the world. After a Restore to an earlier time, it may leave in another.
type removedUnit struct {
	unit  *Unit
	state unitState
}

// MarshalJSON fails, because a snapshot points into its world. World.SaveUnits gives a value that can be stored.
func (Snapshot) MarshalJSON() ([]byte, error) {
	return nil, Errorf(Conflict, "", "a Snapshot cannot be stored; use World.SaveUnits")
}

// Save copies the world's state into a snapshot.
func (w *World) Save(s *Snapshot) {
	s.world, s.units, s.instances, s.rows, s.removed = w, s.units[:0], s.instances[:0], s.rows[:0], s.removed[:0]
	s.state.copyFrom(&w.worldState)
	for _, u := range w.units {
		extend(&s.units).copyFrom(&u.unitState)
	}
	for _, in := range w.instances.all {
		if in.live {
			extend(&s.instances).copyFrom(in)
			s.saveIfRemoved(in.source)
			s.saveIfRemoved(in.target)
		}
	}
	for _, row := range w.tallies.rows {
		s.rows = append(s.rows, row.rowState)
	}
}

func (s *Snapshot) saveIfRemoved(u *Unit) {
	if u.removed {
		saved := extend(&s.removed)
		saved.unit = u
		saved.state.copyFrom(&u.unitState)
	}
}

// Restore takes the world back to a snapshot of itself. Its units are the same *Unit as they were
// then, and those made since are removed. A handle that was given out since leads to nothing.
func (w *World) Restore(s *Snapshot) error {
	if s == nil || s.world != w {
		w.fail(Conflict, "", "the snapshot belongs to another world")
		return w.takeError()
	}
	for _, u := range w.units {
		u.removed, u.vitality = true, dead
	}
	w.copyFrom(&s.state)
	for i, u := range w.units {
		u.copyFrom(&s.units[i])
	}
	for i := range s.removed {
		s.removed[i].unit.copyFrom(&s.removed[i].state)
	}
	for i, row := range w.tallies.rows {
		if row.rowState = (rowState{}); i < len(s.rows) {
			row.rowState = s.rows[i]
		}
	}
	w.observers.isValid = false
	w.timers.Clear()
	pool := &w.instances
	for _, in := range pool.all {
		in.live = false
	}
	for i := range s.instances {
		in := s.instances[i].timer.Owner
		if in.copyFrom(&s.instances[i]); in.timer.Queued() {
			w.timers.Reinsert(&in.timer)
		}
	}
	pool.free, pool.ended = pool.free[:0], pool.ended[:0]
	for _, in := range pool.all {
		if !in.live {
			pool.free = append(pool.free, in)
		}
	}
	return nil
}

// Each copyFrom assigns the whole struct, and gives the copy slices of its own.

func (s *worldState) copyFrom(from *worldState) {
	units, readers := refill(s.units, from.units), refill(s.clockReaders, from.clockReaders)
	turns := s.turns
	*s = *from
	s.units, s.clockReaders, s.turns = units, readers, turns
	s.turns.copyFrom(&from.turns)
}

func (s *unitState) copyFrom(from *unitState) {
	attributes, pools, tags := refill(s.attributes.all, from.attributes.all), refill(s.pools.all, from.pools.all), refill(s.tags.counts, from.tags.counts)
	slots, grants, readers := refill(s.abilities.slots, from.abilities.slots), refill(s.grants.all, from.grants.all), refill(s.dependents.instances, from.dependents.instances)
	e, f := &s.effects, &from.effects
	all, holders, reactors, stacked := refill(e.all, f.all), refill(e.withModifiers, f.withModifiers), refill(e.reactive, f.reactive), refill(e.stacked, f.stacked)
	summons := refill(s.summoning.summons, from.summoning.summons)
	*s = *from
	s.summoning.summons = summons
	s.attributes.all, s.pools.all, s.tags.counts, s.abilities.slots, s.grants.all, s.dependents.instances = attributes, pools, tags, slots, grants, readers
	e.all, e.withModifiers, e.reactive, e.stacked = all, holders, reactors, stacked
}

func (in *instance) copyFrom(from *instance) {
	vars, ready, muted := refill(in.vars, from.vars), refill(in.triggerReadyAt, from.triggerReadyAt), refill(in.mutedModifiers, from.mutedModifiers)
	causes, captures := refill(in.causes, from.causes), refill(in.captures, from.captures)
	picks := in.picks
	picks.copyFrom(&from.picks)
	*in = *from
	in.picks = picks
	in.vars, in.triggerReadyAt, in.mutedModifiers, in.causes, in.captures = vars, ready, muted, causes, captures
}
