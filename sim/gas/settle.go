package gas

import "slices"

// unsettle notes that the unit has something to settle.
func (u *Unit) unsettle() {
	if !u.queued {
		u.queued = true
		u.w.unsettled = append(u.w.unsettled, u)
	}
}

func (w *World) settle() {
	if len(w.unsettled) > 0 && w.holding == 0 {
		w.settleAll()
	}
}

// settleAll goes on until pools and paused effects have caught up with each other.
func (w *World) settleAll() {
	w.holding++
	rounds := 1000 + 100*len(w.units)
	for done := 0; done < len(w.unsettled); { // the list grows on the way
		u := w.unsettled[done]
		u.queued = false
		if done++; done > rounds {
			w.fail(Cycle, u.unsettledPath(), "the tags, pools and effects of %s keep changing each other", u.name)
			continue
		}
		if u.maxMoved {
			u.followMaxima()
		}
		if u.tagsMoved {
			u.followTags()
		}
	}
	w.unsettled = w.unsettled[:0]
	w.holding--
	for len(w.fallen) > 0 {
		u := w.fallen[0]
		w.fallen = without(w.fallen, u)
		u.checkLife(&u.self)
	}
}

// unsettledPath names the likeliest cause of a unit that does not settle.
func (u *Unit) unsettledPath() string {
	for _, in := range slices.Backward(u.effects) {
		if in.effect.vigilant || in.effect.reads.Any() != 0 {
			return in.effect.path
		}
	}
	return u.kind.path
}
