package gas

import (
	"slices"

	"gasctl/model"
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
// its caster or an ally goes to the source.
//
// The damage is the change in the target's Tally; see also Unit.SetUndying.
func (w *World) Try(t Trial) error {
	if !w.begin(t.Source, t.Target) || !w.finite(t.Rank) {
		return w.finish()
	}
	w.freeze()
	w.legDepth = 1
	switch {
	case t.Ability != model.None:
		if exists(w, "ability", t.Ability, w.game.Abilities) && t.Source.state != dead {
			t.Source.useFreely(w.abilityOf(t.Ability), t.Target, t.Rank)
		}
	case exists(w, "effect", t.Effect, w.game.Effects):
		w.applyPlain(w.effectOf(t.Effect), t.Source, t.Target, t.Rank, nil)
	}
	w.legDepth = 0
	until := min(w.now+min(t.Duration, MaxTime), MaxTime)
	for w.err == nil && w.unfinished(t.Endless) && w.timers.Next() <= until {
		w.run(w.timers.Next())
	}
	if w.err == nil && w.unfinished(t.Endless) {
		w.moveTo(until)
	}
	return w.finish()
}

func (u *Unit) useFreely(a *ability, target *Unit, rank float64) {
	w := u.w
	if w.err != nil {
		return
	}
	if a.Target == model.Self || a.Target == model.WeakestAlly {
		target = u
	}
	f := w.push(u, target, rank, len(a.variables))
	w.use(a, nil, f)
	w.pop()
}

// Pending says when the next thing is due, and whether a use or a timed effect is still under way.
// With it and Advance, a Trial of no duration can be followed an instant at a time.
func (w *World) Pending(endless bool) (next Time, more bool) {
	return w.timers.Next(), w.unfinished(endless)
}

// unfinished reports whether a use or a timed effect is under way, or if asked, an endless one that may harm.
func (w *World) unfinished(endless bool) bool {
	for _, t := range w.timers.All() {
		if in := t.Owner; in != nil && (in.ability != nil || in.expires != never || endless && in.effect.mayHarm(w.game.Life)) {
			return true
		}
	}
	return false
}

func (e *effect) mayHarm(life model.AttributeID) bool {
	return e.damage.given() || e.then != nil || slices.ContainsFunc(e.instant, func(m modifier) bool { return m.Attribute == life })
}

// freeze stops the time of every effect, and drops the uses that are under way.
func (w *World) freeze() {
	for len(w.timers.All()) > 0 {
		t := w.timers.All()[len(w.timers.All())-1]
		w.timers.Cancel(t)
		switch in := t.Owner; {
		case in == nil:
		case in.ability == nil:
			in.frozen, in.frozenAt = true, w.now
		default:
			if in.source.cast == in {
				in.source.cast = nil
			}
			w.release(in)
		}
	}
}

func (in *instance) thaw(now Time) {
	if !in.frozen {
		return
	}
	in.frozen = false
	if in.expires != never {
		in.expires += now - in.frozenAt
	}
	if in.nextTick != never {
		in.nextTick += now - in.frozenAt
	}
}
