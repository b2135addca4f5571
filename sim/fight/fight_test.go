package fight_test

import (
	"testing"
	"testing/fstest"
	"time"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/sim/fight"
	"gasctl/sim/gas"
	"gasctl/validate"
)

// The tests of the rules, in sim/gas, are played as fights too.
const project = `
gasctl: 1
attributes:
  MaxHealth: {default: 100}
  Health: {pool: MaxHealth}
effects:
  Jab: {damage: 50}
  Bite: {damage: 10}
abilities:
  Jab: {cooldown: 1, target: weakest_enemy, effects: [Jab]}
  Bite: {cooldown: 10, effects: [Bite]}
units:
  Knight: {abilities: [Jab]}
  Rat: {}
  Wolf: {rotation: [{ability: Bite, if: target.Health > 85}], abilities: [Bite]}
scenarios:
  S: {duration: 20, attackers: [Knight], defenders: [Rat]}`

func newFight(t *testing.T) *fight.Fight {
	var report diag.List
	result := validate.Project(loader.Read(fstest.MapFS{"gasctl.yaml": {Data: []byte(project)}}, &report).Resolve(nil, &report), &report)
	if found := report.Sorted(); found.Count(diag.Error) > 0 {
		t.Fatal(found)
	}
	s := &result.Scenarios[0]
	f, err := fight.New(gas.NewWorld(result.Game), s, fight.LineUp(result.Game, s, 1))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func wolf(w *gas.World, team int) gas.Recruit {
	return gas.Recruit{Loadout: model.Loadout{Unit: model.Find[model.UnitID](w.Game().Units, "Wolf")}, Team: team}
}

func TestUnitsMayJoinARun(t *testing.T) {
	f := newFight(t)
	w, knight := f.World(), f.Units()[0]
	w.Listen(func(e gas.Event) {
		if e.Kind == gas.EventDeath && e.Target == f.Units()[1] {
			if _, err := w.SpawnAll(wolf(w, fight.Defenders), wolf(w, fight.Defenders), wolf(w, fight.Defenders)); err != nil {
				t.Error(err)
			}
		}
	})
	// The rat dies at 1 s. Two wolves bite at once, the third finds the knight too low, and each takes two jabs.
	for run := range uint64(3) {
		outcome, err := f.Run(1, run)
		if outcome != fight.Win || err != nil || w.Now() != 7*time.Second || f.Tally(knight).Taken != 20 {
			t.Errorf("%v, %v at %v, with %+v", outcome, err, w.Now(), f.Tally(knight))
		}
	}
	w.Listen(nil)
	if outcome, err := f.Run(1, 0); outcome != fight.Win || err != nil || w.Now() != time.Second || len(w.Units()) != 2 {
		t.Errorf("with no wolves: %v, %v at %v", outcome, err, w.Now())
	}
}

func TestUnitsMayLeaveARun(t *testing.T) {
	f := newFight(t)
	f.World().Listen(func(e gas.Event) {
		if e.Kind == gas.EventDamage {
			if err := f.World().Remove(e.Source); err != nil {
				t.Error(err)
			}
		}
	})
	for run := range uint64(2) {
		if outcome, err := f.Run(1, run); outcome != fight.Loss || err != nil || f.World().Now() != 0 {
			t.Errorf("%v, %v at %v", outcome, err, f.World().Now())
		}
	}
}

func TestAUnitOfAThirdTeamIsRefused(t *testing.T) {
	f := newFight(t)
	if err := f.Start(1, 0); err != nil {
		t.Fatal(err)
	}
	if _, err := f.World().Spawn(wolf(f.World(), 2)); err == nil || len(f.World().Units()) != 2 {
		t.Errorf("got %v, and %d units", err, len(f.World().Units()))
	}
}
