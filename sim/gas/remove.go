package gas

import (
	"cmp"
	"slices"
)

// Remove takes a unit out of the world. What it has put on others goes on, and reads the values that it had.
// Its summons leave.
func (w *World) Remove(u *Unit) error {
	if w.begin(u) {
		u.remove()
	}
	return w.finish()
}

func (u *Unit) remove() {
	w := u.w
	err := w.err
	u.attributes.calculateAll()
	w.err = err // A unit with a broken value can be removed too.
	u.abilities.interrupt()
	u.removed = true
	u.setPresence(dead)
	if u.summoning.dismissAll(); u.summoning.summoner != nil {
		u.summoning.summoner.summoning.summons = without(u.summoning.summoner.summoning.summons, u)
	}
	for len(u.effects.all) > 0 {
		u.effects.all[len(u.effects.all)-1].end()
	}
	u.dependents.setReadsClock(false)
	if i, found := w.indexOf(u); found {
		w.units = slices.Delete(w.units, i, i+1)
	}
}

// indexOf says where a unit is in the world's list, or would be.
func (w *World) indexOf(u *Unit) (int, bool) {
	return slices.BinarySearchFunc(w.units, u.place, func(u *Unit, place int) int { return cmp.Compare(u.place, place) })
}
