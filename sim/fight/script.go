package fight

import (
	"gasctl/model"
	"gasctl/sim/gas"
)

// A script carries out a scenario's steps at their times, by the same calls that a server would make.
type script struct {
	fight   *Fight
	steps   []scriptStep
	next    int
	onAlarm func() // runNext, kept so that setting the alarm allocates nothing
}

type scriptStep struct {
	*model.ScriptStep
	rank   *gas.Formula // nil is 1
	with   []*gas.Formula
	params []gas.Param
}

func (s *script) link(f *Fight, steps []model.ScriptStep) {
	s.fight, s.onAlarm = f, s.runNext
	for i := range steps {
		step := scriptStep{ScriptStep: &steps[i]}
		if step.By < 0 || max(step.By, step.To) >= len(f.units) {
			f.driver.Fail(gas.Errorf(gas.UnknownName, step.Path, "the step names a unit that is not in the fight"))
		}
		if step.Rank != nil {
			step.rank = f.world.Link(step.Rank)
		}
		for _, argument := range step.With {
			step.with = append(step.with, f.world.Link(argument.Value))
			step.params = append(step.params, gas.Param{Name: f.world.Game().Effects[step.Effect].Variables[argument.Param].Name})
		}
		s.steps = append(s.steps, step)
	}
}

func (s *script) start() {
	s.next = 0
	s.setAlarm()
}

func (s *script) setAlarm() {
	if s.next < len(s.steps) {
		s.fight.driver.SetAlarm(max(gas.FromSeconds(s.steps[s.next].At), 0), s.onAlarm)
	}
}

func (s *script) runNext() {
	step := &s.steps[s.next]
	s.next++
	s.setAlarm()
	if err := step.run(s.fight); err != nil {
		s.fight.driver.Fail(err)
	}
}

func (s *scriptStep) run(f *Fight) error {
	by := f.units[s.By]
	to, aim := by, (*gas.Unit)(nil)
	if s.To >= 0 {
		to, aim = f.units[s.To], f.units[s.To]
	}
	if !by.InWorld() || !to.InWorld() { // Its wave is not the present one.
		return nil
	}
	switch s.Action {
	case model.Apply:
		return s.apply(f.world, by, to)
	case model.Remove:
		return to.RemoveEffect(s.Effect)
	case model.Use:
		if f.driver.UseOrSkip(by, s.Ability, aim) {
			f.scheduler.afterScriptedUse()
		}
		return nil
	case model.Equip:
		_, err := to.Equip(gas.Gear{Item: s.Item})
		return err
	case model.Revive:
		return to.Revive()
	}
	if s.Item == model.None {
		return to.MuteEffect(s.Effect, s.Action == model.Mute)
	}
	// Unequip takes off the oldest copy. Muting is for all copies.
	for _, worn := range to.Equipment() {
		if worn.Item != s.Item {
			continue
		}
		if s.Action == model.Unequip {
			return to.Unequip(worn.ID)
		}
		if err := to.MuteGear(worn.ID, s.Action == model.Mute); err != nil {
			return err
		}
	}
	return nil
}

func (s *scriptStep) apply(w *gas.World, by, to *gas.Unit) (err error) {
	in, rank := gas.Inputs{Source: by, Target: to}, 1.0
	if s.rank != nil {
		rank, err = s.rank.Eval(&in)
	}
	for i := 0; i < len(s.with) && err == nil; i++ {
		s.params[i].Value, err = s.with[i].Eval(&in)
	}
	if err == nil {
		_, err = w.Apply(s.Effect, by, to, rank, s.params...)
	}
	return err
}
