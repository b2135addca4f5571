package gas

import "gasctl/model"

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

// A Fight is a scenario that is set up once and run many times. Once each effect has occurred, a
// run allocates nothing. Each worker needs a Fight of its own.
type Fight struct {
	w        *World
	lineUp   []Recruit
	units    []*Unit
	inOrder  []*Unit // in which they act within an instant of this run
	sides    [2]side
	duration Time

	script []scriptStep
	next   int // in the script
	cue    timer

	// Runs start from ready, unless making the units draws on chance; then they start from bare.
	bare, ready Snapshot
	isReady     bool
	readyRows   []figures
	rows        []*Row

	outcome   Outcome
	seed, run uint64
	previewed bool // whether the world stands between two events, with values that have followed the clock
}

// LineUp names the units of a scenario and gives them their teams. Those with no level of their
// own get the one given.
func LineUp(game *model.Game, s *model.Scenario, level int32) []Recruit {
	loadouts := s.LineUp()
	recruits := make([]Recruit, len(loadouts))
	for i, name := range game.UnitNames(loadouts) {
		recruits[i] = Recruit{Loadout: loadouts[i].At(level), Name: name, Team: Attackers}
		if i >= len(s.Attackers) {
			recruits[i].Team = Defenders
		}
	}
	return recruits
}

// NewFight sets up a scenario's duration and script for a line-up, which is usually that of LineUp.
func NewFight(game *model.Game, s *model.Scenario, lineUp []Recruit) (*Fight, error) {
	return newFight(NewWorld(game), s, lineUp)
}

func newFight(w *World, s *model.Scenario, lineUp []Recruit) (*Fight, error) {
	f := &Fight{w: w, lineUp: lineUp, duration: FromSeconds(s.Duration), outcome: Timeout}
	w.fight, f.cue.unit = f, &w.nobody
	switch {
	case f.duration < 0:
		w.fail(OutOfRange, "", "a fight cannot last %s seconds", show(s.Duration))
	case f.duration > MaxTime:
		w.fail(Limit, "", "%s seconds is longer than the limit of 1e9", show(s.Duration))
	}
	f.units = w.enlist(lineUp)
	f.inOrder = make([]*Unit, len(f.units))
	for _, u := range f.units {
		if u.team != Attackers && u.team != Defenders {
			w.fail(OutOfRange, "", "%s is of team %d, and a fight has only attackers and defenders", u.name, u.team)
			break
		}
		f.sides[u.team].units = append(f.sides[u.team].units, u)
		u.takeRotation()
	}
	f.linkScript(s.Script)
	if err := w.takeError(); err != nil {
		return nil, err
	}
	w.Save(&f.bare)
	return f, nil
}

// World is the world that the fight takes place in: to listen to, and to read.
func (f *Fight) World() *World { return f.w }

// Units is the line-up. The units are the same in every run.
func (f *Fight) Units() []*Unit { return f.units }

// Rows are the tallies of the present run. A row is added when its effect first lands in any run of
// this Fight, and keeps its index. So the order differs between Fights: key sums by Place, Effect and Tag.
func (f *Fight) Rows() []*Row { return f.rows }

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
	w := f.w
	w.begin()
	for _, row := range f.rows {
		row.figures = figures{}
	}
	// A listener must hear the units being made.
	reuse, from := f.isReady && w.listener == nil && !w.plain, &f.bare
	if reuse {
		from = &f.ready
	}
	if err := w.Restore(from); err != nil {
		return err
	}
	w.Seed(seed, run)
	f.seed, f.run, f.previewed = seed, run, false
	w.restless, w.impatient, w.lookouts = w.restless[:0], w.impatient[:0], w.lookouts[:0]
	if reuse {
		for i := range f.readyRows {
			f.rows[i].figures = f.readyRows[i]
		}
	} else {
		f.outfit()
	}
	f.sides[Attackers].muster(&f.sides[Defenders])
	f.sides[Defenders].muster(&f.sides[Attackers])
	f.drawOrder()
	f.outcome, f.next, f.cue.slot = Undecided, 0, 0
	f.cueNext()
	w.wakeAll()
	return w.finish()
}

func (f *Fight) outfit() {
	w := f.w
	w.drew = false
	w.outfit(f.units, f.lineUp)
	w.resetLimits()
	if f.isReady || w.drew || w.err != nil || w.roller != nil {
		return
	}
	w.Save(&f.ready)
	f.isReady = true
	for _, row := range f.rows {
		f.readyRows = append(f.readyRows, row.figures)
	}
}

func (f *Fight) drawOrder() {
	state := mix(f.w.luck)
	for i, u := range f.units {
		state += golden
		other := f.units[below(mix(state), int64(i+1))]
		u.order = other.order
		other.order = i
	}
	for _, u := range f.units {
		f.inOrder[u.order] = u
	}
	f.w.timers.reorder()
	f.w.turns.reorder()
}

// RunUntil plays on to the end of an instant, or of the fight if that comes first. Stopping on the
// way does not change how the run goes on.
func (f *Fight) RunUntil(at Time) error {
	w := f.w
	if f.outcome != Undecided {
		return nil
	}
	if f.previewed {
		if err := f.replay(); err != nil {
			return err
		}
	}
	at = min(at, f.duration)
	switch f.playEvents(at); {
	case w.err != nil:
		return w.finish()
	case f.decided():
	case at == f.duration:
		if w.moveTo(at); !f.decided() {
			f.outcome = Timeout
		}
	case at > w.now && len(w.clocked) > 0:
		listener := w.listener
		defer w.Listen(listener)
		w.tidy()
		w.listener, f.previewed = nil, true
		w.moveTo(at)
	default:
		w.moveTo(at)
	}
	if f.outcome != Undecided {
		for _, row := range f.rows {
			row.open(w.now, 0)
		}
		for _, u := range f.units {
			u.noteShort(false)
		}
	}
	return w.finish()
}

func (f *Fight) playEvents(until Time) {
	f.w.run(f.w.now)
	for more := true; more && f.w.err == nil && !f.decided(); {
		more = f.w.run(until)
	}
}

// replay goes back to the last event. A value that reads the clock changes at each instant that the
// world visits, and a pool may be cut to such a maximum, so an extra instant would change the run.
func (f *Fight) replay() error {
	w, until := f.w, f.w.now
	defer w.Listen(w.listener)
	w.listener = nil
	if err := f.Start(f.seed, f.run); err != nil {
		return err
	}
	f.playEvents(until)
	return w.finish()
}

// decided sets the outcome if a side that had units has none alive.
func (f *Fight) decided() bool {
	switch lost, won := f.sides[Attackers].beaten(), f.sides[Defenders].beaten(); {
	case lost && won:
		f.outcome = Draw
	case lost:
		f.outcome = Loss
	case won:
		f.outcome = Win
	}
	return f.outcome != Undecided
}
