package gas

import "slices"

// A settler keeps the units whose pools or effects have yet to follow a change.
type settler struct {
	queue     []*Unit
	emptied   []*Unit // whose maximum life has fallen to 0; they die once the rest has settled
	suspended int     // Settling waits while this is above 0.
}

func (s *settler) add(u *Unit) {
	if !u.dependents.unsettled {
		u.dependents.unsettled, s.queue = true, append(s.queue, u)
	}
}

func (w *World) settle() {
	if len(w.settler.queue) > 0 && w.settler.suspended == 0 {
		w.settler.run(w)
	}
}

// run goes on until pools and paused effects no longer change each other.
func (s *settler) run(w *World) {
	s.suspended++
	limit := 1000 + 100*len(w.units)
	for done := 0; done < len(s.queue); done++ { //nolint:intrange // The queue grows on the way.
		u := s.queue[done]
		if u.dependents.unsettled = false; done >= limit {
			w.fail(Cycle, pathOfUnsettled(u), "the tags, pools and effects of %s keep changing each other", u.name)
			continue
		}
		if u.effects.mustCompare { // before the pools, so that none is cut while one copy takes over from another
			u.effects.compareCopies()
		}
		if u.pools.stale {
			u.pools.followMaxima()
		}
		if u.tags.changed {
			u.tags.changed = false
			u.abilities.followTags()
			u.effects.followTags()
		}
	}
	s.queue = s.queue[:0]
	s.suspended--
	for len(s.emptied) > 0 {
		u := s.emptied[0]
		s.emptied = slices.Delete(s.emptied, 0, 1)
		u.checkLife(&u.self)
	}
}

// pathOfUnsettled names the likeliest cause of a unit that does not settle.
func pathOfUnsettled(u *Unit) string {
	for _, in := range slices.Backward(u.effects.all) {
		if in.effect.followsTags || in.effect.heldReads.Any() != 0 {
			return in.effect.path
		}
	}
	return u.archetype.path
}
