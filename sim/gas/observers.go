package gas

import "gasctl/model"

// An observerList caches which units have a trigger for the events of others.
type observerList struct {
	units   []*Unit
	isValid bool
}

// relationOf is what a unit is to another one, which holds a trigger.
func relationOf(u, holder *Unit) relation {
	if u.team != holder.team {
		return enemy
	}
	return otherAlly
}

// notify fires the triggers of other units that hear an event of this one.
func (l *observerList) notify(u *Unit, when model.Event, other *Unit, event *frame, used *ability) {
	w := u.w
	mark := len(w.event.units)
	for _, holder := range l.near(u) {
		if holder.effects.triggers[relationOf(u, holder)][when] > 0 && holder != u {
			w.event.units = append(w.event.units, holder)
		}
	}
	if len(w.event.units) > mark {
		for _, holder := range w.event.units[mark:] {
			holder.effects.fireFor(u, relationOf(u, holder), when, other, event, used)
		}
		w.event.units = w.event.units[:mark]
	}
}

// near lists at least all the units that may hear an event of another one.
func (l *observerList) near(u *Unit) []*Unit {
	w := u.w
	if w.neighbours != nil || w.plain {
		return u.nearby()
	}
	if !l.isValid {
		l.units, l.isValid = l.units[:0], true
		for _, other := range w.units {
			if other.effects.sideTriggers > 0 {
				l.units = append(l.units, other)
			}
		}
	}
	return l.units
}
