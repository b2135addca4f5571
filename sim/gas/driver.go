package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
	"gasctl/sim/internal/queue"
)

// A Scheduler decides who acts next in a world that has a Driver. Within an instant, units act
// after all ticks, expiries and landings.
type Scheduler interface {
	// Next says which unit acts next, and when.
	Next() (Time, *Unit)
	// Act has that unit act. The world's time is the one that Next gave.
	Act()
	// AfterEvent follows every use, tick, expiry, landing and alarm.
	AfterEvent()
}

// A Driver plays a world many times from the same start, with units that act by themselves. It is
// what package fight needs of the rules; a server does not need one.
//
// Its methods and those of Action are parts of one long call. After an error they do nothing more,
// and Finish returns it.
type Driver struct {
	w             *World
	scheduler     Scheduler
	onChange      func(*Unit, facts.Set)
	alarm         queue.Timer[*instance]
	onAlarm       func()
	running       bool // whether Run is in progress
	lineUpChanged bool // since it began
	halted        bool // see Turns.Halt

	started  bool    // whether the scheduler is ready to hear of new units
	summoned []*Unit // in this run
	reserves []*Unit // of later waves

	trialPlace int // of the first unit that the present Trial summons

	recruits []Recruit
	units    []*Unit
	// Runs start from initialized, unless initializing the units takes a roll. Then they start from created.
	created, initialized Snapshot
}

// NewDriver takes over a new world. It calls onChange when a unit is spawned, and when a fact
// changes that has been subscribed to. That function must not change the world.
func NewDriver(w *World, s Scheduler, onChange func(*Unit, facts.Set)) *Driver {
	w.driver = &Driver{w: w, scheduler: s, onChange: onChange}
	w.driver.alarm.Priority = alarming.priority(0)
	return w.driver
}

// SetUp creates the units that every run starts with.
func (d *Driver) SetUp(recruits []Recruit) []*Unit {
	d.recruits, d.units = recruits, createUnits(d.w, recruits)
	d.w.Save(&d.created)
	return d.units
}

// Reset starts a run: it initializes the units, and draws their order within an instant. It ends all subscriptions.
func (d *Driver) Reset(seed, run uint64) {
	w := d.w
	w.begin()
	d.halted = false
	d.forgetRun()
	// A listener must hear the units being initialized.
	if d.initialized.world != nil && w.log.listener == nil && !w.plain {
		w.abort(w.Restore(&d.initialized))
		w.Seed(seed, run)
	} else {
		w.abort(w.Restore(&d.created))
		w.Seed(seed, run)
		w.random.drew = false
		initializeUnits(w, d.units, d.recruits)
		if w.limits.reset(); d.initialized.world == nil && !w.random.drew && len(d.summoned) == 0 && w.random.roller == nil && w.err == nil {
			w.Save(&d.initialized)
		}
	}
	shuffle := w.random.OrderStream()
	for i, u := range d.units {
		other := d.units[w.random.Below(&shuffle, int64(i+1))]
		u.order = other.order
		other.order = i
	}
	w.timers.Rebuild(func(t *queue.Timer[*instance]) int64 { return t.Owner.priority() })
}

// Run does what falls due up to a time. It stops early after an instant in which a unit has died,
// been revived or been removed, and reports whether there was one.
func (d *Driver) Run(until Time) (lineUpChanged bool) {
	d.running, d.lineUpChanged = true, false
	d.w.run(until)
	d.running = false
	return d.lineUpChanged
}

// MoveTo moves on to a time before which nothing is due.
func (d *Driver) MoveTo(at Time) { d.w.moveTo(at) }

// SetAlarm has a function called at a time, after the landings of that instant and before anyone
// acts. The function may call the world as a server would. There is one alarm.
func (d *Driver) SetAlarm(at Time, call func()) {
	d.onAlarm = call
	d.w.timers.Set(&d.alarm, at)
}

func (d *Driver) fireAlarm() {
	d.w.timers.Cancel(&d.alarm)
	d.w.limits.inAlarm = true
	d.onAlarm()
	d.w.limits.inAlarm = false
	d.w.afterEvent()
}

// UseOrSkip is Unit.Use for an alarm. If the ability is not ready, it emits a skip.
func (d *Driver) UseOrSkip(u *Unit, id model.AbilityID, target *Unit) (used bool) {
	readiness := u.abilities.try(id, target, true)
	if readiness != Ready && d.w.err == nil {
		d.w.log.emitBecause(readiness.String(), EventSkip, u, target, d.w.game.Abilities[id].Name, 0)
	}
	u.changed(facts.Readiness)
	d.w.settle()
	return readiness == Ready
}

// Quietly calls a function whose events the listener does not hear.
func (d *Driver) Quietly(call func()) {
	d.w.idle()
	listener := d.w.log.listener
	d.w.log.listener = nil
	call()
	d.w.log.listener = listener
}

// Fail stops the run with an *Error, unless it has already failed.
func (d *Driver) Fail(err error) { d.w.abort(err) }

// Failed reports whether the run has met an error.
func (d *Driver) Failed() bool { return d.w.err != nil }

// Finish lets the listener hear the last events, and returns the error, if there was one.
func (d *Driver) Finish() error { return d.w.finish() }

// Subscribe adds to the facts about a unit whose changes are reported.
func (d *Driver) Subscribe(u *Unit, what facts.Set) { u.dependents.subscribed |= what }

// Order is a unit's place among those that do something in the same instant.
func (d *Driver) Order(u *Unit) int { return u.order }

// LifeShare is how full a unit's life is. It may be called from onChange.
func (d *Driver) LifeShare(u *Unit) float64 { return u.pools.lifeShare() }

// ReadsClock reports whether some unit has a value that changes with the time.
func (d *Driver) ReadsClock() bool { return len(d.w.clockReaders) > 0 }

// AllowsShortcuts is false if every decision must be made in full, because the world is plain or has neighbours.
func (d *Driver) AllowsShortcuts() bool { return !d.w.plain && d.w.neighbours == nil }

// Rows are the tallies of each effect of each source.
func (d *Driver) Rows() []*Row { return d.w.tallies.rows }

// CloseRows brings the uptime of each row up to the present.
func (d *Driver) CloseRows() {
	for _, row := range d.w.tallies.rows {
		row.countActive(d.w.now, 0)
	}
}

// Link links a formula that has no roll, variable or step. A failure gives NaN, and is no error.
func (d *Driver) Link(f *formula.Formula) func(source, target *Unit, rank float64) float64 {
	w, e, in, why := d.w, scope{w: d.w}.linkFormula(f), new(frame), new(failure)
	in.in[formula.InputStacks] = 1
	return func(source, target *Unit, rank float64) float64 {
		if w.err != nil {
			return unset
		}
		in.source, in.target, in.in[formula.InputRank] = source, target, rank
		x := w.eval.try(&e, in, why)
		if w.err != nil {
			x, w.err = unset, nil
		}
		return x
	}
}
