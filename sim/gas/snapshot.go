package gas

// A Snapshot is the state of one world at one moment, with its units' tallies but not its streams.
// The zero Snapshot is ready for Save, and one that is used again allocates nothing.
type Snapshot struct {
	world     *World
	now       Time
	places    int
	rows      []figures
	clocked   []*Unit
	units     []Unit
	instances []instance
}

// MarshalJSON fails, because a snapshot is only pointers into its world. World.SaveUnits gives a value that can be stored.
func (Snapshot) MarshalJSON() ([]byte, error) {
	return nil, Errorf(Conflict, "", "a Snapshot cannot be stored; use World.SaveUnits")
}

// Save copies the world's state into a snapshot.
func (w *World) Save(s *Snapshot) {
	s.world, s.now, s.places = w, w.now, w.places
	s.rows = s.rows[:0]
	for _, row := range w.rows {
		s.rows = append(s.rows, row.figures)
	}
	s.clocked = refill(s.clocked, w.clocked)
	s.units = s.units[:0]
	for _, u := range w.units {
		extend(&s.units).copyFrom(u)
	}
	s.instances = s.instances[:0]
	for _, in := range w.instances {
		if in.live {
			extend(&s.instances).copyFrom(in)
		}
	}
}

// Restore takes the world back to a snapshot of itself. Its units are the same *Unit as they were
// then, and those made since are gone. A handle that was given out since leads to nothing.
func (w *World) Restore(s *Snapshot) error {
	if s == nil || s.world != w {
		w.fail(Conflict, "", "the snapshot is not of this world")
		return w.takeError()
	}
	w.restore(s)
	return nil
}

func (w *World) restore(s *Snapshot) {
	w.now, w.places = s.now, s.places
	w.timers.Clear()
	for i, row := range w.rows {
		if row.figures = (figures{}); i < len(s.rows) {
			row.figures = s.rows[i]
		}
	}
	w.clocked = refill(w.clocked, s.clocked)
	for _, u := range w.units {
		u.gone, u.state = true, dead
	}
	w.units = w.units[:0]
	for i := range s.units {
		u := s.units[i].self.source
		u.copyFrom(&s.units[i])
		w.units = append(w.units, u)
	}
	for _, in := range w.instances {
		in.live = false
	}
	for i := range s.instances {
		in := s.instances[i].timer.Owner
		if in.copyFrom(&s.instances[i]); in.timer.Queued() {
			w.timers.Reinsert(&in.timer)
		}
	}
	w.free, w.spent = w.free[:0], w.spent[:0]
	for _, in := range w.instances {
		if !in.live {
			w.free = append(w.free, in)
		}
	}
}

func refill[E any](buffer, from []E) []E {
	if len(from) == 0 {
		return buffer[:0]
	}
	return append(buffer[:0], from...)
}

// extend lengthens a list by an element that keeps the buffers it had before.
func extend[E any](list *[]E) *E {
	if n := len(*list); n < cap(*list) {
		*list = (*list)[:n+1]
	} else {
		var zero E
		*list = append(*list, zero)
	}
	return &(*list)[len(*list)-1]
}

func (u *Unit) copyFrom(from *Unit) {
	values, pools, tags := refill(u.values, from.values), refill(u.pools, from.pools), refill(u.tags, from.tags)
	abilities, effects, grants := refill(u.abilities, from.abilities), refill(u.effects, from.effects), refill(u.grants, from.grants)
	holders, reactors, stacked := refill(u.holders, from.holders), refill(u.reactors, from.reactors), refill(u.stacked, from.stacked)
	watchers := refill(u.watchers, from.watchers)
	*u = *from
	u.values, u.pools, u.tags, u.abilities, u.effects, u.grants = values, pools, tags, abilities, effects, grants
	u.holders, u.reactors, u.stacked, u.watchers = holders, reactors, stacked, watchers
}

func (in *instance) copyFrom(from *instance) {
	vars, ready, silenced := refill(in.vars, from.vars), refill(in.ready, from.ready), refill(in.silenced, from.silenced)
	causes, memory := refill(in.causes, from.causes), refill(in.memory, from.memory)
	*in = *from
	in.vars, in.ready, in.silenced, in.causes, in.memory = vars, ready, silenced, causes, memory
}
