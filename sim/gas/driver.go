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
	w         *World
	scheduler Scheduler
	onChange  func(*Unit, facts.Set)
	alarm     queue.Timer[*instance]
	onAlarm   func()
	rotations map[*kind][]*linkedStep

	recruits []Recruit
	units    []*Unit
	// Runs start from initialized, unless initializing the units takes a roll. Then they start from created.
	created, initialized Snapshot
}

// NewDriver takes over a new world. It calls onChange when a unit is spawned, and when a fact
// changes that has been subscribed to. That function must not change the world.
func NewDriver(w *World, s Scheduler, onChange func(*Unit, facts.Set)) *Driver {
	w.driver = &Driver{w: w, scheduler: s, onChange: onChange, rotations: map[*kind][]*linkedStep{}}
	w.driver.alarm.Priority = priority(alarming, 0)
	return w.driver
}

// Game is the game that the world runs.
func (d *Driver) Game() *model.Game { return d.w.game }

// SetUp creates the units that every run starts with.
func (d *Driver) SetUp(recruits []Recruit) []*Unit {
	d.recruits, d.units = recruits, d.w.enlist(recruits)
	d.w.Save(&d.created)
	return d.units
}

// Reset starts a run: it initializes the units, and draws their order within an instant. It ends all subscriptions.
func (d *Driver) Reset(seed, run uint64) {
	w := d.w
	w.begin()
	// A listener must hear the units being initialized.
	if d.initialized.world != nil && w.listener == nil && !w.plain {
		w.restore(&d.initialized)
		w.Seed(seed, run)
	} else {
		w.restore(&d.created)
		w.Seed(seed, run)
		w.drew = false
		w.outfit(d.units, d.recruits)
		if w.resetLimits(); d.initialized.world == nil && !w.drew && w.roller == nil && w.err == nil {
			w.Save(&d.initialized)
		}
	}
	state := mix(w.luck)
	for i, u := range d.units {
		state += golden
		other := d.units[below(mix(state), int64(i+1))]
		u.order = other.order
		other.order = i
	}
	w.timers.Rebuild(func(t *queue.Timer[*instance]) int64 { return t.Owner.priority() })
}

// Run does what falls due up to a time. It stops early after an instant in which a unit has died,
// been revived, joined or left, and then reports that there is more.
func (d *Driver) Run(until Time) (more bool) { return d.w.run(until) }

// MoveTo moves on to a time before which nothing is due.
func (d *Driver) MoveTo(at Time) { d.w.moveTo(at) }

// SetAlarm has a function called at a time, after the landings of that instant and before anyone
// acts. The function may call the world as a server would. There is one alarm.
func (d *Driver) SetAlarm(at Time, call func()) {
	d.onAlarm = call
	d.w.timers.Set(&d.alarm, at)
}

// UseOrSkip uses an ability, or emits a skip if it is not ready.
func (d *Driver) UseOrSkip(u *Unit, id model.AbilityID, target *Unit) {
	a := d.w.abilityOf(id)
	if readiness := u.attempt(a, target, true); readiness != Ready {
		d.w.emitBecause(readiness.String(), EventSkip, u, target, a.Name, 0)
	}
	u.changed(facts.Readiness)
	d.w.settle()
}

// Quietly calls a function whose events the listener does not hear.
func (d *Driver) Quietly(call func()) {
	d.w.tidy()
	listener := d.w.listener
	d.w.listener = nil
	call()
	d.w.listener = listener
}

// Fail stops the run with an *Error, unless it has already failed.
func (d *Driver) Fail(err error) { d.w.abort(err) }

// Failed reports whether the run has met an error.
func (d *Driver) Failed() bool { return d.w.err != nil }

// Finish lets the listener hear the last events, and returns the error, if there was one.
func (d *Driver) Finish() error { return d.w.finish() }

// Subscribe adds to the facts about a unit whose changes are reported.
func (d *Driver) Subscribe(u *Unit, what facts.Set) { u.subscribed |= what }

// Order is a unit's place among those that do something in the same instant.
func (d *Driver) Order(u *Unit) int { return u.order }

// LifeShare is how full a unit's life is. It may be called from onChange.
func (d *Driver) LifeShare(u *Unit) float64 { return u.lifeShare() }

// ReadsClock reports whether some unit has a value that changes with the time.
func (d *Driver) ReadsClock() bool { return len(d.w.clocked) > 0 }

// AllowsShortcuts is false if every decision must be made in full, because the world is plain or has neighbours.
func (d *Driver) AllowsShortcuts() bool { return !d.w.plain && d.w.neighbours == nil }

// Rows are the tallies of each effect of each source.
func (d *Driver) Rows() []*Row { return d.w.rows }

// CloseRows brings the uptime of each row up to the present.
func (d *Driver) CloseRows() {
	for _, row := range d.w.rows {
		row.open(d.w.now, 0)
	}
}

// Link links a formula that has no roll, variable or step. A failure gives NaN, and is no error.
func (d *Driver) Link(f *formula.Formula) func(source, target *Unit, rank float64) float64 {
	w, e, in := d.w, d.w.linkFormula(f, scope{}), new(frame)
	in.in[formula.InputStacks] = 1
	return func(source, target *Unit, rank float64) float64 {
		if w.err != nil {
			return unset
		}
		in.source, in.target, in.in[formula.InputRank] = source, target, rank
		w.lenient = true
		x := e.eval(in)
		if w.lenient = false; w.missed.linker != nil || w.err != nil {
			x, w.missed, w.err = unset, fault{}, nil
		}
		return x
	}
}
