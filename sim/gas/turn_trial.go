package gas

import (
	"slices"

	"gasctl/model"
)

// emptyTurns follows a Trial in a game with turns. The use is the source's turn. In each later unit
// of time the target takes an empty turn, the round ends, the source takes an empty turn, and each summon takes a turn.
type emptyTurns struct {
	source, target *Unit // nil until a Trial has begun
	next           Time  // of the target's next turn
	endless        bool  // as in the Trial
	playing        bool  `state:"derived"` // whether an empty turn is in progress
}

func (e *emptyTurns) active() bool { return e.source != nil }

// startTurn freezes every effect, and begins the turn of the use.
func (t *Trial) startTurn(w *World) {
	for _, u := range w.units {
		for _, in := range u.effects.all {
			in.lifetime.frozen = true
		}
	}
	w.turns.extra, w.turns.trial = w.turns.extra[:0], emptyTurns{source: t.Source, target: t.Target, next: w.now + Turn, endless: t.Endless}
	w.turns.start(t.Source)
}

// pending reports whether an effect that is not frozen has yet to end, or if asked, is endless and may harm.
func (e *emptyTurns) pending(w *World, endless bool) bool {
	isTurnTrigger := func(t model.Trigger) bool { return t.When.IsOfTurn() }
	goesOn := func(in *instance) bool {
		l := &in.lifetime
		return !l.frozen && (l.expires != never ||
			endless && (l.period > 0 && in.effect.execution.mayHarm(w.game.Life) || slices.ContainsFunc(in.effect.Triggers, isTurnTrigger)))
	}
	return endless && w.trialSummonActs() || slices.ContainsFunc(w.units, func(u *Unit) bool { return slices.ContainsFunc(u.effects.all, goesOn) })
}

// run takes the empty turns that are due up to a time.
func (e *emptyTurns) run(w *World, until Time) {
	e.playing = true
	for e.next <= until && w.err == nil {
		w.moveTo(e.next)
		e.next += Turn
		if w.limits.events++; w.limits.events+w.limits.applications > maxEvents {
			w.fail(Limit, "", "the run has passed the limit of %d events", maxEvents)
		}
		e.take(e.target)
		if e.pending(w, e.endless) {
			w.moments.play(w, model.RoundEnd, nil)
		}
		summons := w.summons() // Those that come later in this round wait for the next.
		if e.source != e.target && e.pending(w, e.endless) {
			e.take(e.source)
		}
		for _, u := range summons {
			if e.pending(w, e.endless) {
				e.take(u)
			}
		}
		w.idle()
	}
	e.playing = false
}

func (e *emptyTurns) take(u *Unit) {
	if u.vitality != dead {
		if u.w.turns.start(u); u.w.driver != nil {
			u.w.driver.scheduler.Act()
		}
		u.w.turns.end(u.w)
	}
}

// summons lists those that are in the world, oldest first.
func (w *World) summons() (list []*Unit) {
	for _, u := range w.units {
		if u.summoning.summoner != nil {
			list = append(list, u)
		}
	}
	return list
}
