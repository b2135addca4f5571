package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/internal/facts"
	"gasctl/sim/internal/queue"
)

// A Trial is one use of an ability, or one application of an effect, on its own.
type Trial struct {
	Source, Target *Unit
	Ability        model.AbilityID // or model.None, for the effect
	Effect         model.EffectID
	Rank           float64
	Duration       Time // for which it is followed at most
	Endless        bool // whether an endless effect whose ticks may harm is followed as a timed one is
}

// Try uses an ability, ready or not, at no cost and with no cooldown, or applies an effect. It then
// moves time on until the timed effects that this led to have ended. Effects that were there before
// neither tick nor expire from now on, unless they are stacked again. An ability that is aimed at
// its caster or an ally goes to the source. In turns, the use is the source's turn, and the target
// and the source then take empty turns, one each in each Turn of time. Summons take their turns after
// the source. They use abilities only in a world with a Driver; see fight.Trial.
//
// The damage is the change in the target's Tally; see also Unit.SetUndying.
func (w *World) Try(t Trial) error {
	if !w.begin(t.Source, t.Target) || !w.finite(t.Rank) {
		return w.finish()
	}
	t.start(w)
	until := min(w.now+min(t.Duration, MaxTime), MaxTime)
	for next, more := w.Pending(t.Endless); more && w.err == nil; next, more = w.Pending(t.Endless) {
		if next > until {
			w.moveTo(until)
			break
		}
		w.run(next)
	}
	return w.finish()
}

func (t *Trial) start(w *World) {
	if d := w.driver; d != nil {
		d.summoned, d.trialPlace = d.summoned[:0], w.nextPlace
	}
	// Freeze every effect, and drop the uses that are in progress.
	for len(w.timers.All()) > 0 {
		timer := w.timers.All()[len(w.timers.All())-1].Timer
		switch w.timers.Cancel(timer); {
		case timer.Owner == nil:
		case timer.Owner.effect == nil:
			timer.Owner.source.abilities.endCast(timer.Owner)
		default:
			timer.Owner.lifetime.frozen, timer.Owner.lifetime.frozenAt = true, w.now
		}
	}
	if w.turnBased {
		t.startTurn(w)
		defer w.turns.end(w)
	}
	w.event.checkpoints.depth = 1 // the frame of the use or the effect
	if t.Ability == model.None {
		if exists(w, "effect", t.Effect, w.game.Effects) {
			w.assets.effect(t.Effect).apply(t.Source, t.Target, t.Rank, nil)
		}
	} else if exists(w, "ability", t.Ability, w.game.Abilities) && t.Source.Alive() {
		a, target := w.assets.ability(t.Ability), t.Target
		if a.AimsAtAllies() {
			target = t.Source
		}
		a.chooseTarget(t.Source, t.Rank, target)
		a.use(nil, w.eval.push(t.Source, target, t.Rank, len(a.variables)))
		w.eval.pop()
	}
	w.event.checkpoints.depth = 0
}

// Pending says when the next thing is due, and whether a use or a timed effect is in progress, or if asked,
// an endless one that may harm, or a summon that acts. With it and Advance, a Trial of no duration can be followed an instant at a time.
func (w *World) Pending(endless bool) (next Time, more bool) {
	if trial := &w.turns.trial; trial.active() {
		return trial.next, trial.pending(w, endless)
	}
	if next = w.timers.Next(); w.driver != nil {
		decision, _ := w.driver.scheduler.Next()
		next = min(next, decision)
	}
	return next, endless && w.trialSummonActs() || slices.ContainsFunc(w.timers.All(), func(t queue.Entry[*instance]) bool {
		in := t.Owner
		return in != nil && (in.effect == nil || in.lifetime.expires != never || endless && in.effect.execution.mayHarm(w.game.Life))
	})
}

// NewTrialDriver is NewDriver for a world that plays Trials, and is set up and reset by its own calls.
func NewTrialDriver(w *World, s Scheduler, onChange func(*Unit, facts.Set)) *Driver {
	d := NewDriver(w, s, onChange)
	d.started = true
	return d
}

// HasActorFrom reports whether a unit with this Place or a later one has a rotation to follow.
func (w *World) HasActorFrom(place int) bool {
	isActive := func(step model.RotationStep) bool { return !w.game.Abilities[step.Ability].Passive }
	for i := len(w.units) - 1; i >= 0 && w.units[i].place >= place; i-- {
		if slices.ContainsFunc(w.units[i].Rotation(), isActive) {
			return true
		}
	}
	return false
}

// trialSummonActs reports whether the present Trial has made a summon that is still using abilities.
func (w *World) trialSummonActs() bool { return w.driver != nil && w.HasActorFrom(w.driver.trialPlace) }
