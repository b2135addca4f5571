package gas

// SpawnOver is Spawn, but it makes the new unit in the memory of one that is no longer needed. It is for
// tools that make very many units, one after the other.
//
// The old unit must be of this world, and must have left it through Restore of a snapshot that was saved before it was made.
func (w *World) SpawnOver(old *Unit, r Recruit) (*Unit, error) {
	if old == nil || old.w != w || !old.removed {
		return w.Spawn(r)
	}
	w.begin()
	var units []*Unit
	if r.check(w) {
		r.createIn(old, w, w.assets.archetype(r.Unit), w.takePlace())
		units = []*Unit{old}
	}
	initializeUnits(w, units, []Recruit{r})
	if _, err := finishSpawning(w, units); err != nil {
		return nil, err
	}
	return old, nil
}
