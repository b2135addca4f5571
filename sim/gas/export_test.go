package gas

import (
	"fmt"

	"gasctl/model"
)

// NewPlainWorld is NewWorld with no shortcut: units are made anew for each run, decide after every
// event and look for their targets themselves, and formulas and effects are linked in their general form.
func NewPlainWorld(game *model.Game) *World {
	w := NewWorld(game)
	w.plain = true
	return w
}

// StaleValue recalculates every value of a world, and describes one that differs from the cache.
func StaleValue(w *World) string {
	var cached []float64
	for _, u := range w.units {
		for id := range u.attributes.all {
			cached = append(cached, u.attributes.value(model.AttributeID(id)))
		}
	}
	for _, u := range w.units {
		for id := range u.attributes.all {
			u.attributes.all[id].cached = 0
		}
	}
	for _, u := range w.units {
		for id := range u.attributes.all {
			if fresh := u.attributes.value(model.AttributeID(id)); fresh != cached[0] {
				return fmt.Sprintf("%s of %s was cached as %v, and is %v", w.assets.attributes[id].Name, u.name, cached[0], fresh)
			}
			cached = cached[1:]
		}
	}
	return ""
}

// StateRoots lists pointers to the world, its units and its live instances.
func StateRoots(w *World) []any {
	roots := []any{w}
	for _, u := range w.units {
		roots = append(roots, u)
	}
	for _, in := range w.instances.all {
		if in.live {
			roots = append(roots, in)
		}
	}
	return roots
}
