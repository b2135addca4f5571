package gas_test

import (
	"math"
	"testing"
	"time"

	"gasctl/model"
	"gasctl/sim/gas"
)

func TestWhatStopsARun(t *testing.T) {
	for _, c := range []struct{ name, effects, code, path, words string }{
		{"a hidden division by zero", `E: {damage: "min(5, source.Power / target.Count)"}`,
			gas.NotFinite, "effects.E.damage", "10 / 0 is not a finite number, with source.Power = 10, target.Count = 0, at 1 s"},
		{"a hidden overflow", `E: {damage: "min(5, source.Power * 1e308)"}`, gas.NotFinite, "effects.E.damage", "source.Power = 10"},
		{"a let", `E: {let: {x: ln(target.Count)}, if: source.Power > 1, damage: 1}`, gas.NotFinite, "effects.E.let.x", "ln(0)"},
		{"a capture that is read", `E: {duration: 2, period: 1, damage: on_apply(1 / target.Count)}`, gas.NotFinite, "effects.E.damage", "1 / 0 is not a finite number, at 2 s"},
		{"a base that grows without end", `E: {duration: infinite, period: 1, modifiers: [{attribute: Power, op: compound, magnitude: 1e100, each_tick: true}]}`,
			gas.NotFinite, "effects.E.modifiers.1.magnitude", "Power too large"},
		{"a loop among live values", `E: {duration: 2, add: {Power: target.Speed, Speed: source.Power}, damage: target.Power}`,
			gas.Cycle, "effects.E.add.Power", "Power -> Speed -> Power"},
		{"an effect that pauses itself", `E: {duration: 2, grants: [State.Frozen], paused_by: [State]}`, gas.Cycle, "effects.E", "keep changing"},
		{"a period of 0", `E: {duration: 2, period: target.Count, damage: 1}`, gas.OutOfRange, "effects.E.period", "target.Count = 0"},
		{"a duration beyond the limit", `E: {duration: source.Power * 1e9}`, gas.Limit, "effects.E.duration", "1e9"},
		{"too many dice", `E: {damage: "roll(source.Power * 1001, 6)"}`, gas.Limit, "effects.E.damage", "10000 dice"},
		{"an empty range", `E: {damage: "randint(source.Power, 5)"}`, gas.OutOfRange, "effects.E.damage", "randint(10, 5)"},
		{"too many terms", `E: {damage: "sum(i, 0, source.Power * 100, sum(j, 0, source.Power * 100, j))"}`, gas.Limit, "effects.E.damage", "terms"},
		{"a runaway chain of triggers", `E: {duration: 2, triggers: [{when: damage_taken, effect: E}], damage: 1}`, gas.Limit, "effects.E.triggers", "chain of triggers"},
		{"too many applications", `E: {then: [{effect: E, if: source.Power > 0}]}`, gas.Limit, "effects.E", "in one instant"},
		{"effects that multiply", `E: {duration: 1, on_expire: [E, E]}`, gas.Limit, "effects.E", "lasting effects"},
		{"too many events", `E: {duration: infinite, period: 0.000001}`, gas.Limit, "effects.E", "events"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := load(t, common, "effects: {"+c.effects+"}\nscenarios: {S: {attackers: [Dummy], script: [{at: 1, apply: E}]}}").fight("S")
			_, err := f.Run(1, 0)
			wantError(t, err, c.code, c.path, c.words)
			ok(f.Start(1, 0))
			ok(f.RunUntil(time.Second - 1))
		})
	}
}

func TestAWorldGoesOnAfterAnError(t *testing.T) {
	g := load(t, common, "effects: {E: {duration: 3, period: 1, damage: 10 / target.Count}}")
	w, u, _ := g.duel("Post+E", "Post")
	wantError(t, w.Advance(9*time.Second), gas.NotFinite, "effects.E.damage", "at 1 s")
	ok(u.SetBase(g.attribute("Count"), 2))
	ok(w.Advance(9 * time.Second))
	g.want(u, "Health=90")
}

func second[T any](_ T, err error) error { return err }

func TestBadCalls(t *testing.T) {
	g := load(t, common, heroes, "items: {Ring: {slot: neck}, Rock: {}}")
	w, u, gone := g.duel("Knight", "Post")
	_, stranger, _ := g.duel("Post", "Post")
	ok(w.Remove(gone))
	hurt, ring := g.effect("Hurt"), model.LoadoutExtra{Item: g.item("Ring"), Effect: model.None}
	for _, c := range []struct {
		err               error
		code, path, words string
	}{
		{second(w.Apply(model.None, u, u, 1)), gas.UnknownName, "", "no effect"},
		{second(w.Apply(hurt, u, nil, 1)), gas.MissingField, "", "no unit"},
		{second(w.Apply(hurt, u, gone, 1)), gas.Conflict, "", "removed"},
		{second(w.Apply(hurt, stranger, u, 1)), gas.Conflict, "", "another world"},
		{second(w.Apply(hurt, u, u, 1, gas.Param{Name: "amont"})), gas.UnknownName, "effects.Hurt", "amont"},
		{second(w.Apply(hurt, u, u, math.NaN())), gas.NotFinite, "", "NaN"},
		{second(u.Value(99)), gas.UnknownName, "", "no attribute"},
		{second(u.Use(99, nil)), gas.UnknownName, "", "no ability"},
		{second(u.AddModifier(gas.Modifier{Attribute: g.Game.Life})), gas.Conflict, "attributes.Health", "MaxHealth"},
		{second(u.Equip(gas.Gear{Item: g.item("Rock")})), gas.Conflict, "items.Rock", "no slot"},
		{second(w.Spawn(gas.Recruit{Loadout: model.Loadout{Unit: u.ID(), Level: 5}})), gas.OutOfRange, "units.Knight", "1 to 4"},
		{second(w.Spawn(gas.Recruit{Loadout: model.Loadout{Extras: []model.LoadoutExtra{ring, ring}}})), gas.Conflict, "items.Ring", "no free neck"},
		{second(w.Spawn(gas.Recruit{Loadout: model.Loadout{Unit: model.None}})), gas.UnknownName, "", "no unit"},
		{second(w.Spawn(gas.Recruit{Loadout: model.Loadout{Unit: u.ID(), Extras: []model.LoadoutExtra{{Effect: hurt}}}})), gas.Conflict, "units.Knight", "both an item and an effect"},
		{second(w.Link(nil).Eval(&gas.Inputs{})), gas.MissingField, "", "no formula"},
		{second(w.Evaluate(model.None, &gas.Inputs{})), gas.UnknownName, "", "no magnitude"},
		{w.Restore(nil), gas.Conflict, "", "snapshot"},
		{u.RemoveModifier(gas.ModifierID{}), gas.UnknownName, "", "does not hold"},
		{u.Unequip(1), gas.UnknownName, "", "does not wear"},
		{u.SpendPoint(g.ability("Jab")), gas.Conflict, "", "learn"},
		{w.Advance(-1), gas.OutOfRange, "", "back"},
		{w.Advance(gas.MaxTime + 1), gas.Limit, "", "1e9"},
		{w.Restore(new(gas.Snapshot)), gas.Conflict, "", "snapshot"},
	} {
		wantError(t, c.err, c.code, c.path, c.words)
	}
	g.want(u, "Health=100")
	if len(w.Units()) != 1 {
		t.Errorf("the world has %d units", len(w.Units()))
	}
}
