package fight

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
	"gasctl/table"
)

// The teams of a fight.
const (
	Attackers = 0
	Defenders = 1
)

// Outcome is how a fight has gone for the attackers.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	Win
	Loss
	Draw
	Timeout
)

func (o Outcome) String() string {
	return [...]string{"undecided", "win", "loss", "draw", "timeout"}[o]
}

// A scheduler decides who acts next. The rules call the methods of gas.Scheduler, and the fight calls the rest.
type scheduler interface {
	gas.Scheduler
	// add prepares for a new member, and remove drops the members from an index on.
	add(m *member)
	remove(from int)
	// start begins a run.
	start()
	// changed reports facts that the member is subscribed to.
	changed(m *member, what facts.Set)
	// afterScriptedUse follows the use of an ability by the script.
	afterScriptedUse()
}

// A Fight is a scenario that is set up once and run many times. Once each effect has occurred, a
// run allocates nothing. It belongs to one goroutine.
//
// Units may be spawned into its world and removed from it during a run, for example by a listener.
// The next run starts with the first line-up again.
type Fight struct {
	world     *gas.World
	driver    *gas.Driver
	units     []*gas.Unit // the line-up, with all waves
	starting  int         // how many of those each run starts with
	waves     waves
	roster    roster
	scheduler scheduler
	script    script
	duration  gas.Time

	// Of the present run.
	seed, run uint64
	outcome   Outcome
	previewed bool // whether values have followed the clock to a time at which nothing happens
}

// LineUp names the units of a scenario and gives them their teams. Those with no level of their
// own get the one given.
func LineUp(game *model.Game, s *model.Scenario, level int32) []gas.Recruit {
	loadouts := s.LineUp()
	recruits := make([]gas.Recruit, len(loadouts))
	for i, name := range game.UnitNames(loadouts) {
		recruits[i] = gas.Recruit{Loadout: loadouts[i].At(level), Name: name, Team: Attackers}
		if i >= len(s.Attackers) {
			recruits[i].Team = Defenders
		}
	}
	return recruits
}

// New sets a scenario up in a new world. The line-up is usually that of LineUp.
func New(w *gas.World, s *model.Scenario, lineUp []gas.Recruit) (*Fight, error) {
	f := &Fight{world: w, duration: gas.FromSeconds(s.Duration), outcome: Timeout}
	switch {
	case f.duration < 0:
		return nil, gas.Errorf(gas.OutOfRange, "", "a fight cannot have the duration %s", table.FormatFloat(s.Duration))
	case f.duration > gas.MaxTime:
		return nil, gas.Errorf(gas.Limit, "", "a duration of %s is longer than the limit of 1e9", table.FormatFloat(s.Duration))
	}
	if f.scheduler = (&realTime{world: w, roster: &f.roster, clauses: clauseTable{}}); w.Game().TurnBased() {
		f.scheduler = &turnBased{fight: f, turns: w.Turns()}
	}
	var err error
	if f.waves, f.starting, err = newWaves(s, lineUp); err != nil {
		return nil, err
	}
	f.driver = gas.NewDriver(w, f.scheduler, f.changed)
	f.roster.driver, f.roster.known = f.driver, map[*gas.Unit]*member{}
	f.units = f.driver.SetUp(lineUp[:f.starting])
	for _, u := range f.units {
		f.add(u)
	}
	if f.starting < len(lineUp) {
		f.units = slices.Concat(f.units, f.driver.Reserve(lineUp[f.starting:]))
	}
	f.script.link(f, s.Script)
	if err := f.driver.Finish(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Fight) add(u *gas.Unit) *member {
	if u.Team() != Attackers && u.Team() != Defenders {
		f.driver.Fail(gas.Errorf(gas.OutOfRange, "", "%s is in team %d, but a fight has only attackers and defenders", u.Name(), u.Team()))
		return nil
	}
	m := f.roster.add(u, u.Summoner() != nil || u.Place() < len(f.waves.recruits))
	f.scheduler.add(m)
	return m
}

// changed passes a change of a unit on to its side and to the scheduler.
func (f *Fight) changed(u *gas.Unit, what facts.Set) {
	m := f.roster.memberOf(u)
	if m == nil {
		if m = f.add(u); m == nil {
			return
		}
	}
	if what&(facts.Life|facts.Presence) != 0 {
		m.side.update(m)
	}
	f.scheduler.changed(m, what)
}

// World is the world that the fight takes place in.
func (f *Fight) World() *gas.World { return f.world }

// Units is the line-up, with the units of all waves. They are the same in every run.
func (f *Fight) Units() []*gas.Unit { return f.units }

// Rows are the tallies of the present run. A row is added when its effect first lands in any run of
// this Fight, and keeps its index. So the order differs between Fights: key sums by Place, Summon, Effect and Tag.
func (f *Fight) Rows() []*gas.Row { return f.driver.Rows() }

// A UnitTally is what has been done to one unit in a run.
type UnitTally struct {
	gas.UnitTally
	Short gas.Time // for which only a cost kept it from a step of its rotation; complete once the run is over
}

// Tally is what has been done to a unit of the fight.
func (f *Fight) Tally(u *gas.Unit) UnitTally {
	if !f.Entered(u) {
		return UnitTally{}
	}
	return UnitTally{u.Tally(), f.roster.memberOf(u).shortOfCost.total}
}

// Outcome is how the present run has ended. It did so at World().Now().
func (f *Fight) Outcome() Outcome { return f.outcome }

// Run plays one run to its end. It depends only on the seed and the run's number.
func (f *Fight) Run(seed, run uint64) (Outcome, error) {
	if err := f.Start(seed, run); err != nil {
		return Undecided, err
	}
	err := f.RunUntil(f.duration)
	return f.outcome, err
}

// Start begins a run: the units are made, and nothing of the instant 0 has happened yet.
func (f *Fight) Start(seed, run uint64) error {
	f.seed, f.run, f.outcome, f.previewed = seed, run, Undecided, false
	f.driver.Reset(seed, run)
	f.scheduler.remove(f.starting)
	f.roster.start(f.starting)
	f.scheduler.start()
	f.script.start()
	f.waves.cleared = f.waves.cleared[:0]
	f.driver.Start()
	return f.driver.Finish()
}

// RunUntil plays on to the end of an instant, or of the fight if that comes first. Stopping on the
// way does not change how the run goes on.
func (f *Fight) RunUntil(at gas.Time) error {
	d := f.driver
	if f.outcome != Undecided {
		return nil
	}
	if f.previewed {
		d.Quietly(f.replay)
	}
	at = min(at, f.duration)
	f.playEvents(at)
	switch {
	case d.Failed() || f.outcome != Undecided:
	case at == f.duration:
		if d.MoveTo(at); !f.decide() {
			f.outcome = Timeout
		}
	default:
		f.previewed = at > f.world.Now() && d.ReadsClock()
		d.Quietly(func() { d.MoveTo(at) })
	}
	if f.outcome != Undecided {
		d.CloseRows()
		for _, m := range f.roster.members {
			m.shortOfCost.set(false, f.world.Now())
		}
	}
	return d.Finish()
}

func (f *Fight) playEvents(until gas.Time) {
	f.driver.Run(f.world.Now())
	for more := true; !f.driver.Failed() && !f.decide() && more; {
		more = f.driver.Run(until)
	}
}

// replay takes the run back to its last event. A value that reads the clock changes at each instant
// that the world visits, and a pool may be cut to such a maximum, so an extra instant would change the run.
func (f *Fight) replay() {
	until := f.world.Now()
	if err := f.Start(f.seed, f.run); err != nil {
		f.driver.Fail(err)
	}
	f.playEvents(until)
}

// decide lets the next wave enter if it is due. It then sets the outcome if a side that had units has none alive, and reports whether it did.
func (f *Fight) decide() bool {
	if f.followWaves(); f.outcome != Undecided {
		return true
	}
	switch lost, won := f.roster.sides[Attackers].beaten(), f.roster.sides[Defenders].beaten(); {
	case lost && won:
		f.outcome = Draw
	case lost:
		f.outcome = Loss
	case won:
		f.outcome = Win
	}
	return f.outcome != Undecided
}
