package fight

import (
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
)

// A Trial plays one use of an ability as World.Try does, but the units that the use summons follow their rotations.
type Trial struct {
	fight   Fight
	playing bool
}

// NewTrial takes over a world of two teams. Its owner still spawns the units, and restores the world between runs.
func NewTrial(w *gas.World) *Trial {
	t := &Trial{fight: Fight{world: w}}
	f := &t.fight
	if f.scheduler = (&realTime{world: w, roster: &f.roster, clauses: clauseTable{}}); w.Game().TurnBased() {
		f.scheduler = trialTurns{&turnBased{fight: f, turns: w.Turns()}}
	}
	f.driver = gas.NewTrialDriver(w, f.scheduler, func(u *gas.Unit, what facts.Set) {
		if t.playing {
			f.changed(u, what)
		}
	})
	f.roster.driver, f.roster.known = f.driver, map[*gas.Unit]*member{}
	return t
}

// Try is World.Try. The units that were there before do not act.
func (t *Trial) Try(trial gas.Trial) error {
	f := &t.fight
	f.scheduler.remove(0)
	f.roster.start(0)
	clear(f.roster.known)
	f.scheduler.start()
	for _, u := range f.world.Units() {
		m := f.roster.add(u, false)
		m.actor, m.turnActor = &actor{member: m}, &turnActor{member: m} // with no rotation
		m.actor.timer.Owner = m.actor
		m.side.update(m)
		f.scheduler.add(m)
	}
	t.playing = true
	defer func() { t.playing = false }()
	return f.world.Try(trial)
}

// trialTurns is the scheduler of a Trial in turns. The rules start and end each turn, and no side is ever beaten.
type trialTurns struct{ *turnBased }

// Act plays the action of the turn that is in progress.
func (s trialTurns) Act() {
	u, _ := s.fight.world.Acting()
	s.interrupt()
	s.act(s.actors[s.fight.roster.memberOf(u).index], false)
}

// AfterEvent implements gas.Scheduler.
func (trialTurns) AfterEvent() {}
