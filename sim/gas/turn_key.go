package gas

import (
	"cmp"

	"gasctl/model"
)

// turns adds what a world has in addition if its game has turns.
func (k *key) turns(w *World) {
	t := &w.turns
	for _, u := range w.units {
		for _, in := range u.effects.all {
			k.flags(in.marks.landed, in.marks.refreshed)
			for _, other := range t.offTarget {
				k.ints(int64(cmp.Compare(in.marks.age, other.marks.age)))
			}
		}
	}
	k.places(t.unit, t.trial.source, t.trial.target)
	if k.flags(t.isExtra, t.acted, t.order.roundOpen, t.trial.endless); t.trial.active() {
		k.ints(int64(t.trial.next - w.now))
		return // The order of turns no longer matters.
	}
	k.places(t.extra...)
	k.places(t.order.queue...)
	k.ints(int64(t.order.nextRound(w) - w.now))
	for _, u := range w.units {
		k.flags(u.pace.hasInitiative, u.pace.gauge.advanced > 0)
		if k.floats(u.pace.initiative, u.pace.priority); w.game.Turns.Order == model.Gauge {
			k.floats(t.order.left(u))
		}
		for i := range u.abilities.slots {
			k.flags(t.usedThisTurn(&u.abilities.slots[i]))
		}
	}
}

// places adds a list of units, of which some may be nil.
func (k *key) places(units ...*Unit) {
	k.ints(int64(len(units)))
	for _, u := range units {
		if k.flags(u != nil); u != nil {
			k.ints(int64(u.place))
		}
	}
}
