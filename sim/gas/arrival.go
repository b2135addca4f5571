package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// StartFight fires the fight_start triggers of some units, in the order given. Call it once all of
// them are in the world, and again for each later wave. A summon's fire by themselves.
func (w *World) StartFight(units ...*Unit) error {
	if w.begin(units...) {
		for _, u := range slices.Clone(units) { // They may be World.Units, which a summon changes.
			u.startFight()
		}
	}
	return w.finish()
}

func (u *Unit) startFight() {
	if u.vitality != dead {
		u.effects.fire(model.FightStart, u, &u.self, nil)
	}
}

// announce tells a fight that is under way of a new unit.
func (w *World) announce(u *Unit) {
	if d := w.driver; d != nil && d.started && w.err == nil {
		d.onChange(u, facts.Presence)
	}
}

// Reserve makes the units of the waves that enter later. It follows SetUp. They have the next places
// of the line-up, and are outside the world until they Enter.
func (d *Driver) Reserve(recruits []Recruit) []*Unit {
	w := d.w
	for i := range recruits {
		if r := &recruits[i]; r.check(w) {
			u := &Unit{place: w.nextPlace + i}
			r.blank(u, w, w.assets.archetype(r.Unit))
			d.reserves = append(d.reserves, u)
		}
	}
	w.nextPlace += len(recruits)
	w.Save(&d.created)
	return d.reserves
}

// Enter replaces the beaten units of a side with some of those that Reserve has made from these recruits.
func (d *Driver) Enter(units []*Unit, recruits []Recruit) {
	w := d.w
	mark := len(w.event.units)
	for _, u := range w.units {
		if u.team == units[0].team {
			w.event.units = append(w.event.units, u)
		}
	}
	for i, u := range units { // The beaten are still there, so the side keeps its shared pools.
		recruits[i].createIn(u, w, u.archetype, u.place)
		u.position = i + 1
		w.log.emit(EventEnter, u, nil, "", 0)
	}
	for _, u := range w.event.units[mark:] {
		u.remove()
	}
	w.event.units = w.event.units[:mark]
	// What the wave summons as it is made joins after it, so the fight hears of both at the end.
	d.started = false
	initializeUnits(w, units, recruits)
	d.start(units[0].order)
	if w.err == nil {
		w.afterEvent()
	}
}

// Start follows Reset, once the scheduler is ready for the run. It fires the fight_start triggers.
func (d *Driver) Start() {
	if d.started = true; d.w.assets.hasTriggerFor(model.FightStart) || len(d.summoned) > 0 {
		d.start(0)
	}
}

// start announces the units from some order on, unless they are of the first line-up, and fires their fight_start triggers.
func (d *Driver) start(order int) {
	w := d.w
	mark := len(w.event.units)
	for _, u := range w.units {
		if u.order >= order {
			w.event.units = append(w.event.units, u)
		}
	}
	units := w.event.units[mark:]
	slices.SortFunc(units, func(a, b *Unit) int { return a.order - b.order })
	d.started = true
	for _, u := range units {
		if u.order >= len(d.units) {
			w.announce(u)
		}
	}
	for _, u := range units {
		u.startFight()
	}
	w.event.units = w.event.units[:mark]
	w.settle()
}

// forgetRun takes back the summons and the later waves of the last run. The world has been restored, so nothing refers to them.
func (d *Driver) forgetRun() {
	for _, u := range d.summoned {
		u.group.spares = append(u.group.spares, u)
	}
	for _, u := range d.reserves {
		u.tally = UnitTally{}
	}
	d.summoned, d.started = d.summoned[:0], false
}
