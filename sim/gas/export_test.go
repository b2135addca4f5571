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

// StaleValue works every value of a world out afresh, and describes one that was kept and differs.
func StaleValue(w *World) string {
	var kept []float64
	for _, u := range w.units {
		for id := range u.values {
			kept = append(kept, u.value(model.AttributeID(id)))
		}
	}
	for _, u := range w.units {
		for id := range u.values {
			u.values[id].known = 0
		}
	}
	for _, u := range w.units {
		for id := range u.values {
			if fresh := u.value(model.AttributeID(id)); fresh != kept[0] {
				return fmt.Sprintf("%s of %s was kept as %v, and is %v", w.attributes[id].Name, u.name, kept[0], fresh)
			}
			kept = kept[1:]
		}
	}
	return ""
}
