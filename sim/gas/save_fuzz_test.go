package gas_test

import (
	"strings"
	"testing"
	"time"

	"gasctl/internal/testkit/testjson"
	"gasctl/model"
	"gasctl/sim/gas"
)

// crowdedSave has every part that a save can have, if CAST is a cast time.
const crowdedSave = `
attributes: {MaxEnergy: {default: 5}, Energy: {pool: MaxEnergy, default: 3, shared: true}}
items: {Ring: {slot: neck, add: {MaxHealth: "randint(50, 100)"}, effects: [Guard]}}
effects:
  Call: {summon: {unit: Wolf, count: 2, duration: 5, stats: {Power: 3}}}
  Guard: {duration: infinite, absorb: 500, triggers: [{when: damage_taken, effect: Burn, cooldown: 3}]}
  Burn: {duration: 4, period: 1, damage: on_create(source.Power) + time, stacking: {limit: 3}}
  Slow: {params: {by: 1}, duration: 6, add: {Speed: -by * source.Power}, strongest: by}
abilities:
  Call: {cooldown: 2, charges: 2, shared_cooldowns: {Global: 0.1}, target: self, effects: [Call]}
  Pair: {cooldown: 9 + rank, CAST, target: {pick: random, count: 2}, effects: [Burn, Slow]}
  Guard: {passive: true, effects: [Guard]}
units:
  Druid: {abilities: [Call, Guard]}
  Wolf: {abilities: [Pair]}`

// FuzzRestoreUnits holds the checks of a save to what the runtime relies on. An error is a fine answer; a panic or a hang is not.
func FuzzRestoreUnits(f *testing.F) {
	var games []game
	var saves []gas.SavedUnits
	for i, turns := range []string{"", "turns: {order: rounds, speed: Speed}", "turns: {order: gauge, speed: Speed}"} {
		g, saved := crowdedWorld(f, turns)
		games, saves = append(games, g), append(saves, saved)
		f.Add(uint8(i), []byte{})
		f.Add(uint8(i+3), []byte{40, 0, 2, 200, 0, 1})
	}
	f.Fuzz(func(t *testing.T, which uint8, changes []byte) {
		g, from := games[which%3], saves[(which+which/3)%3]
		w := gas.NewWorld(g.Game)
		if _, _, err := w.RestoreUnits(testjson.Damage(t, from, changes)); err != nil {
			if len(w.Units()) > 0 {
				t.Errorf("%v, but %d units are in the world", err, len(w.Units()))
			}
			return
		}
		for step := 0; step < 6 && len(w.Units()) > 0; step++ {
			u := w.Units()[step%len(w.Units())]
			_, _ = u.Use(model.AbilityID(step%len(g.Game.Abilities)), nil)
			_, _ = u.Explain(g.attribute("Speed"))
			_ = w.Advance(time.Second)
			_ = w.EndTurn()
			_, _ = w.NextTurn()
		}
		_, _ = w.SaveUnits(w.Units()...)
	})
}

func crowdedWorld(f *testing.F, turns string) (game, gas.SavedUnits) {
	f.Helper()
	cast := "cast_time: 1, delay: 1, channel: 2"
	if turns != "" {
		cast = "action: any_time"
	}
	g := load(f, common+turns, strings.Replace(crowdedSave, "CAST", cast, 1))
	w, druid, foe := g.duel("Druid+Ring+Pair", "Druid")
	if turns != "" {
		must(w.NextTurn())
	}
	must(druid.Use(g.ability("Call"), nil))
	must(druid.AddModifier(gas.Modifier{Attribute: g.attribute("Power"), Magnitude: 2}))
	for _, effect := range []string{"Burn", "Slow", "Hurt"} {
		must(w.Apply(g.effect(effect), druid.Summons()[0], foe, 1))
	}
	must(druid.Summons()[1].Use(g.ability("Pair"), nil))
	ok(w.Remove(druid.Summons()[0]))
	if turns == "" {
		ok(w.Advance(1500 * time.Millisecond))
	}
	return g, must(w.SaveUnits(w.Units()...))
}
