package gas

import (
	"gasctl/sim/internal/facts"
)

// changed tells whatever reads some facts about the unit that they have changed.
func (u *Unit) changed(what facts.Set) {
	if (u.watched|u.subscribed)&what != 0 {
		u.spread(what)
	}
}

func (u *Unit) spread(what facts.Set) {
	if u.subscribed&what != 0 {
		u.w.driver.onChange(u, what)
	}
	if u.watched&what == 0 {
		return
	}
	if u.kind.watched&what != 0 {
		for _, follower := range u.kind.followers {
			if follower.reads&what != 0 {
				u.forget(follower.attribute, baseKnown|valueKnown)
			}
		}
	}
	for _, in := range u.watchers {
		if in.watches(u, in.effect.reads)&what == 0 {
			continue
		}
		for i := range in.effect.held {
			if m := &in.effect.held[i]; in.watches(u, m.magnitude.reads)&what != 0 {
				in.target.forget(m.Attribute, valueKnown)
			}
		}
	}
}

// watches is what an instance's formula reads of a unit.
func (in *instance) watches(u *Unit, r facts.Reads) facts.Set {
	var what facts.Set
	if in.source == u {
		what = r.Source &^ facts.Clock
	}
	if in.target == u {
		what |= r.Target | r.Source&facts.Clock
	}
	return what
}

// watch has an instance's held modifiers follow what they read, or stop doing so.
func (in *instance) watch(on bool) {
	in.target.setWatcher(in, on)
	if in.source != in.target {
		in.source.setWatcher(in, on)
	}
}

func (u *Unit) setWatcher(in *instance, on bool) {
	what := in.watches(u, in.effect.reads)
	switch {
	case what == 0:
		return
	case on:
		u.watchers = append(u.watchers, in)
		u.watched |= what
	default:
		// To watch too much does no harm, except with the clock, which has conditions polled.
		if u.watchers = without(u.watchers, in); len(u.watchers) > 0 && what&facts.Clock == 0 {
			return
		}
		u.watched = u.kind.watched
		for _, other := range u.watchers {
			u.watched |= other.watches(u, other.effect.reads)
		}
	}
	if what&facts.Clock != 0 {
		u.watchClock(u.watched&facts.Clock != 0)
	}
}

func (u *Unit) watchClock(on bool) {
	w := u.w
	was := len(w.clocked) > 0
	if w.clocked = without(w.clocked, u); on {
		w.clocked = append(w.clocked, u)
	}
	if was != (len(w.clocked) > 0) {
		for _, u := range w.units {
			u.changed(facts.Readiness)
		}
	}
}
