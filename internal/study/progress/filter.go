package progress

import (
	"slices"

	"gasctl/internal/study"
	"gasctl/model"
)

// A nameFilter picks the counters and items that a result is about. If it is nil, it allows all.
type nameFilter []string

func (f nameFilter) allows(name string) bool { return f == nil || slices.Contains(f, name) }

// apply deletes the quantities that are not allowed.
func (f nameFilter) apply(game *model.Game, all []model.Quantity) []model.Quantity {
	return slices.DeleteFunc(all, func(q model.Quantity) bool { return !f.allows(game.QuantityName(q)) })
}

// check reports the names that none of the players can change.
func (f nameFilter) check(call *study.Call, players []*model.Player) {
	known := namesOf(call.Game, append([]model.Quantity{model.PlayerLevel}, changesOf(players...)...))
	for _, name := range f {
		if len(players) > 0 && !slices.Contains(known, name) {
			call.Unknown("counter or item that the players change", name, known)
		}
	}
}

// changesOf lists all that the routines of some players can change, sorted and each once.
func changesOf(players ...*model.Player) (changed []model.Quantity) {
	for _, p := range players {
		for _, a := range p.Activities() {
			changed = append(changed, a.Changes...)
		}
	}
	return model.SortedQuantities(changed)
}
