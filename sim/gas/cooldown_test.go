package gas_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"gasctl/model"
	"gasctl/sim/gas"
)

const rogue = `
abilities:
  Dash: {cooldown: 10, charges: 3, shared_cooldowns: {Global: 1}, effects: [Note]}
  Stab: {shared_cooldowns: {Global: 2}, max_rank: 5, effects: [Note]}
units: {Rogue: {abilities: [Dash]}}`

// savedRogue has used two charges, at 0 and 1 s, and is saved at 1.25 s.
func savedRogue(t *testing.T) gas.SavedUnits {
	g := load(t, common, rogue)
	w, u, _ := g.duel("Rogue+Stab@4", "Post")
	for _, wait := range []time.Duration{time.Second, time.Second / 4} {
		if why := must(u.Use(g.ability("Dash"), nil)); why != gas.Ready {
			t.Fatalf("Dash is %s", why)
		}
		ok(w.Advance(wait))
	}
	if why := must(u.CanUse(g.ability("Stab"), nil)); why != gas.OnCooldown {
		t.Fatalf("Stab is %s while its timer runs", why)
	}
	return throughJSON(w, u)
}

func TestChargesAndTimersAreRestored(t *testing.T) {
	saved := savedRogue(t)
	for _, c := range []struct {
		old, now, want string
	}{
		// Charges, cooldown and shared cooldown of Dash; rank of Stab; charges 9 s later; adjustments.
		{"", "", "1 0s 750ms 4 2 0"},
		{"charges: 3", "charges: 1", "0 8.75s 750ms 4 1 1"},
		{"charges: 3, ", "", "1 0s 750ms 4 1 1"},
		{"cooldown: 10, ", "", "1 0s 750ms 4 1 0"},
		{"shared_cooldowns: {Global: 1}, ", "", "1 0s 0s 4 2 0"},
		{"cooldown: 10", "cooldown: 4", "1 0s 750ms 4 3 1"},
		{"cooldown: 10", "cooldown: 20", "1 0s 750ms 4 2 0"},
		{"{Global: 2}", "{Global: 0.25}", "1 0s 750ms 4 2 0"},
		{"max_rank: 5", "max_rank: 2", "1 0s 750ms 2 2 1"},
	} {
		g := load(t, common, strings.Replace(rogue, c.old, c.now, 1))
		w, dash := gas.NewWorld(g.Game), g.ability("Dash")
		units, adjustments, err := w.RestoreUnits(saved)
		ok(err)
		u := units[0]
		got := fmt.Sprint(u.Charges(dash), u.Cooldown(dash), u.SharedCooldown(dash), u.Rank(g.ability("Stab")))
		ok(w.Advance(9 * time.Second))
		if got += fmt.Sprint(" ", u.Charges(dash), len(adjustments)); got != c.want {
			t.Errorf("with %q for %q: got %s, want %s", c.now, c.old, got, c.want)
		}
		if first := u.Rotation()[0].Ability; first != g.ability("Stab") {
			t.Errorf("the rotation starts with ability %d", first)
		}
	}
}

func TestALoadoutsAbilityIsChecked(t *testing.T) {
	g := load(t, common, rogue)
	for _, given := range []model.LoadoutAbility{{Ability: 99, Rank: 1}, {Ability: g.ability("Stab")}, {Ability: g.ability("Stab"), Rank: 6}} {
		r := g.recruit("Rogue", 0)
		r.Abilities = []model.LoadoutAbility{given}
		if _, err := gas.NewWorld(g.Game).Spawn(r); err == nil {
			t.Errorf("%v is accepted", given)
		}
	}
}

func TestASavedWaitIsCutToAShorterCooldown(t *testing.T) {
	const before = `
curves: {Wait: {values: [600]}}
effects:
  Delay: {cooldowns: {Recall: 100}}
  Guard: {duration: infinite, triggers: [{when: ability_used, effect: Note, to: self, cooldown: 50}]}
abilities:
  Recall: {cooldown: Wait(rank) * 100 / source.Speed + 1d2, shared_cooldowns: {Global: 30}, effects: [{effect: Delay, to: self}]}
units: {Knight: {abilities: [Recall]}}`
	g := load(t, common, before)
	w, knight, _ := g.duel("Knight+Guard", "Post")
	w.SetRoller(gas.MinRoll)
	must(knight.Use(g.ability("Recall"), nil))
	ok(w.Advance(10 * time.Second))
	saved := throughJSON(w, knight)
	for _, c := range []struct{ old, now, want string }{
		{"", "", "11m31s 20s []"}, // An effect has made the wait longer than the cooldown.
		{"[600]", "[900]", "11m31s 20s []"},
		{"[600]", "[60]", "1m2s 20s [Knight: abilities.Recall: its cooldown is cut from 691 to 62 seconds]"},
		{"Knight: {", "Knight: {stats: {Speed: 200}, ", "5m2s 20s [Knight: abilities.Recall: its cooldown is cut from 691 to 302 seconds]"},
		{"Global: 30", "Global: 25", "11m31s 20s []"},
		{"Global: 30", "Global: 5", "11m31s 5s [Knight: abilities.Recall: its shared cooldown is cut from 20 to 5 seconds]"},
		{"cooldown: 50", "cooldown: 8", "11m31s 20s [Knight: effects.Guard: the cooldown of its trigger is cut from 40 to 8 seconds]"},
	} {
		g := load(t, common, strings.Replace(before, c.old, c.now, 1))
		units, adjustments, err := gas.NewWorld(g.Game).RestoreUnits(saved)
		ok(err)
		if got := fmt.Sprint(units[0].Cooldown(g.ability("Recall")), units[0].SharedCooldown(g.ability("Recall")), adjustments); got != c.want {
			t.Errorf("with %q for %q: got %s, want %s", c.now, c.old, got, c.want)
		}
	}
}
