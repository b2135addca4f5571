package gas

import "gasctl/sim/internal/facts"

// dependents is what must be told when something about a unit changes.
type dependents struct {
	u          *Unit       `state:"fixed"`
	instances  []*instance // on any unit, whose held modifiers read this one
	watched    facts.Set   // by those, and by the unit's own attributes; it may hold more
	subscribed facts.Set   // by the driver
	unsettled  bool        // whether the unit is in the settler's queue
}

// changed invalidates whatever reads some facts about the unit.
func (u *Unit) changed(what facts.Set) {
	if d := &u.dependents; (d.watched|d.subscribed)&what != 0 {
		d.notify(what)
	}
}

func (d *dependents) notify(what facts.Set) {
	u := d.u
	if d.subscribed&what != 0 {
		u.w.driver.onChange(u, what)
	}
	if d.watched&what == 0 {
		return
	}
	if u.archetype.reads&what != 0 {
		if u.w.assets.gaugeReads&what != 0 {
			u.w.turns.order.markStale(u)
		}
		if u.w.assets.counted&what != 0 {
			u.w.sidesChanged()
		}
		for _, reader := range u.archetype.readers {
			if reader.reads&what != 0 {
				u.attributes.invalidate(reader.attribute, basePart|valuePart)
			}
		}
	}
	for _, in := range d.instances {
		if in.readsOf(u, in.effect.heldReads)&what == 0 {
			continue
		}
		for i := range in.effect.held {
			if m := &in.effect.held[i]; in.readsOf(u, m.magnitude.reads)&what != 0 {
				in.target.attributes.invalidate(m.Attribute, valuePart)
			}
		}
	}
}

// readsOf is what a formula of the instance reads of one unit. The clock and the sides count
// as the target's, because the source may have been removed.
func (in *instance) readsOf(u *Unit, r facts.Reads) (what facts.Set) {
	if in.source == u {
		what = r.Source &^ facts.Clock
	}
	if in.target == u {
		what |= r.Target | r.Source&(facts.Clock|facts.Sides)
	}
	return what
}

// watch has an instance's held modifiers follow what they read, or stop doing so.
func (in *instance) watch(on bool) {
	if in.target.dependents.set(in, on); in.source != in.target {
		in.source.dependents.set(in, on)
	}
}

func (d *dependents) set(in *instance, on bool) {
	what := in.readsOf(d.u, in.effect.heldReads)
	switch {
	case what == 0:
		return
	case on:
		d.instances, d.watched = append(d.instances, in), d.watched|what
	default:
		// Watching too much does no harm, except for the clock, which makes a fight poll its conditions.
		if d.instances = without(d.instances, in); len(d.instances) > 0 && what&facts.Clock == 0 {
			return
		}
		d.watched = d.u.archetype.reads
		for _, other := range d.instances {
			d.watched |= other.readsOf(d.u, other.effect.heldReads)
		}
	}
	if what&facts.Clock != 0 {
		d.setReadsClock(d.watched&facts.Clock != 0)
	}
}

func (d *dependents) setReadsClock(reads bool) {
	w := d.u.w
	before := len(w.clockReaders) > 0
	if w.clockReaders = without(w.clockReaders, d.u); reads {
		w.clockReaders = append(w.clockReaders, d.u)
	}
	// Whether any value reads the clock decides how every unit waits.
	if w.driver != nil && before != (len(w.clockReaders) > 0) {
		for _, u := range w.units {
			u.changed(facts.Readiness)
		}
	}
}
