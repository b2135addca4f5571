package gas

import "gasctl/model"

// A scriptStep is a linked model.ScriptStep.
type scriptStep struct {
	*model.ScriptStep
	at     Time
	rank   expr
	with   []expr
	params []Param
}

func (f *Fight) linkScript(script []model.ScriptStep) {
	w := f.w
	for i := range script {
		def := &script[i]
		s := scriptStep{ScriptStep: def, at: max(FromSeconds(def.At), 0), rank: expr{term: term{number: 1}}}
		if def.By < 0 || max(def.By, def.To) >= len(f.units) {
			w.fail(UnknownName, def.Path, "the step names a unit that is not in the line-up")
		}
		if def.Rank != nil {
			s.rank = w.linkFormula(def.Rank, scope{})
		}
		for _, argument := range def.With {
			s.with = append(s.with, w.linkFormula(argument.Value, scope{}))
			s.params = append(s.params, Param{Name: w.game.Effects[def.Effect].Variables[argument.Param].Name})
		}
		f.script = append(f.script, s)
	}
}

func (f *Fight) cueNext() {
	if f.next < len(f.script) {
		f.w.schedule(&f.cue, f.script[f.next].at, scripting)
	} else {
		f.w.timers.cancel(&f.cue)
	}
}

// step carries out the next step of the script.
func (f *Fight) step() {
	w, s := f.w, &f.script[f.next]
	f.next++
	f.cueNext()
	by := f.units[s.By]
	to, aim := by, (*Unit)(nil)
	if s.To >= 0 {
		to, aim = f.units[s.To], f.units[s.To]
	}
	switch s.Action {
	case model.Apply:
		w.applyScripted(s, by, to)
	case model.Remove:
		to.removeEffect(s.Effect)
	case model.Use:
		a := w.abilityOf(s.Ability)
		if readiness := by.attempt(a, aim, true); readiness != Ready {
			w.emitBecause(readiness.String(), EventSkip, by, aim, a.Name, 0)
		}
		by.wake()
	case model.Equip:
		to.equip(Gear{Item: s.Item}, true)
	case model.Unequip, model.Mute, model.Unmute:
		to.changeScripted(s)
	case model.Revive:
		to.revive()
	}
	w.settle()
	w.happened()
}

func (w *World) applyScripted(s *scriptStep, by, to *Unit) {
	f := w.push(by, to, 1, 0)
	rank := s.rank.eval(f)
	for i := range s.with {
		s.params[i].Value = s.with[i].eval(f)
	}
	w.pop()
	w.applyPlain(w.effectOf(s.Effect), by, to, rank, s.params)
}

// changeScripted takes off the oldest copy of an item, or mutes all copies of an item or effect.
func (u *Unit) changeScripted(s *scriptStep) {
	if s.Item == model.None {
		u.muteEffect(s.Effect, s.Action == model.Mute)
		return
	}
	for _, in := range u.effects {
		switch {
		case !in.isItem() || in.item != s.Item:
		case s.Action == model.Unequip:
			u.unequip(in)
			return
		default:
			u.muteGear(in, s.Action == model.Mute)
		}
	}
}
