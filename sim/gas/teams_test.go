package gas_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"gasctl/sim/fight"
	"gasctl/sim/gas"
)

const pack = `
attributes: {MaxEnergy: {default: 5}, Energy: {pool: MaxEnergy, default: 3, shared: true}}
effects:
  Call: {summon: {unit: Wolf, count: 2, limit: 3, duration: 5, stats: {Power: source.Power / 2}}}
  Ready: {duration: infinite, triggers: [{when: fight_start, effect: Note, to: self}]}
abilities:
  Call: {cooldown: 2, target: self, effects: [Call]}
  Bite: {cooldown: 1, target: {pick: random}, effects: [Hurt]}
  Pair: {cooldown: 9, cast_time: 1, cost: {Energy: 1}, target: {if: position(target) > 1, count: 2}, effects: [Hurt]}
  Ready: {passive: true, effects: [Ready]}
units:
  Druid: {abilities: [Call, Pair, Ready]}
  Wolf: {abilities: [Bite, Ready]}
scenarios:
  S: {attackers: [Druid], waves: [[Post, Post], [Druid], [Post]], duration: 60}`

func TestAFightWithSummonsAndWavesAllocatesNothing(t *testing.T) {
	realTime := load(t, common, pack)
	inTurns := load(t, common+"turns: {order: gauge, speed: Speed}", `
effects: {Call: {summon: {unit: Wolf, count: 2, limit: 3, duration: 2}}}
abilities: {Call: {target: self, effects: [Call]}, Bite: {target: {pick: random, count: 2}, effects: [Hurt]}}
units: {Druid: {abilities: [Call]}, Wolf: {abilities: [Bite]}}
scenarios: {S: {attackers: [Druid], waves: [[Post, Post], [Post]]}}`)
	for _, g := range []game{realTime, inTurns} {
		f := g.fight("S")
		run := func() { must(f.Run(1, 1)) }
		run()
		run()
		if allocations := testing.AllocsPerRun(5, run); allocations > 0 || len(f.WavesCleared()) < 1 || f.Outcome() == fight.Undecided {
			t.Errorf("%v allocations, and %d waves cleared", allocations, len(f.WavesCleared()))
		}
	}
}

func TestAServerWithTeams(t *testing.T) {
	g := load(t, common, pack)
	w := gas.NewWorld(g.Game)
	units := must(w.SpawnAll(g.recruit("Druid", 0), g.recruit("Post", 1), g.recruit("Post", 1), g.recruit("Post", 1), g.recruit("Post", 1)))
	druid := units[0]
	ok(w.StartFight(w.Units()...))
	if got := must(druid.Candidates(g.ability("Pair"))); !slices.Equal(got, units[2:]) {
		t.Fatalf("%d candidates, want the last three", len(got))
	}
	must(druid.Use(g.ability("Call"), nil))
	must(druid.Use(g.ability("Pair"), units[4])) // The selector adds position 2.
	ok(w.Advance(time.Second / 2))

	var saved gas.SavedUnits
	ok(json.Unmarshal(must(json.Marshal(must(w.SaveUnits(w.Units()...)))), &saved))
	next := gas.NewWorld(g.Game)
	units, adjustments, err := next.RestoreUnits(saved)
	if err != nil || len(adjustments) > 0 {
		t.Fatal(err, adjustments)
	}
	druid, wolf := units[0], units[6]
	g.want(wolf, "Power=5", "Count=1", "Energy=2")
	if wolf.Summoner() != druid || wolf.Position() != 3 || wolf.Name() != "Druid/Wolf" || wolf.Lifespan() != 4500*time.Millisecond {
		t.Fatal(wolf.Name(), wolf.Position(), wolf.Lifespan())
	}
	ok(wolf.SetBase(g.attribute("Energy"), 4))
	g.want(druid, "Energy=4", "Count=1")
	ok(next.Advance(time.Second))
	for i, life := range []string{"100", "90", "100", "90"} {
		g.want(units[1+i], "Health="+life)
	}
	if ok(next.Advance(3500 * time.Millisecond)); wolf.InWorld() || len(druid.Summons()) > 0 || len(next.Units()) != 5 {
		t.Fatal("the wolves have outlasted their duration")
	}
}

func TestASummonNeedsItsSummoner(t *testing.T) {
	g := load(t, common, pack)
	w, druid, _ := g.duel("Druid", "Post")
	must(druid.Use(g.ability("Call"), nil))
	wolf := druid.Summons()[0]
	units, adjustments, err := gas.NewWorld(g.Game).RestoreUnits(must(w.SaveUnits(wolf)))
	if err != nil || len(adjustments) != 1 || units[0].InWorld() {
		t.Fatal(err, adjustments)
	}
	if ok(w.Remove(druid)); len(w.Units()) != 1 {
		t.Fatalf("%d units are left, want only the enemy", len(w.Units()))
	}
}

// The product is there because it reads an attribute in another way than a sum does.
const drain = `
effects:
  Drain: {duration: 9, period: 1, damage: 2 * source.Energy / 2 + source.Power}
  Lend: {duration: 9, add: {Speed: base(source.Energy)}}`

func TestAUnitThatHasLeftReadsTheSharedPoolOfItsSide(t *testing.T) {
	g := load(t, common, pack, drain)
	w, druid, post := g.duel("Druid", "Post")
	wolf := must(w.Spawn(g.recruit("Wolf", druid.Team())))
	must(w.Apply(g.effect("Drain"), wolf, post, 1))
	must(w.Apply(g.effect("Lend"), wolf, post, 1))
	ok(w.Remove(wolf))
	g.want(post, "Speed=103")
	ok(druid.SetBase(g.attribute("Energy"), 5))
	ok(w.Advance(time.Second))
	g.want(post, "Speed=105", "Health=85")
}

func TestASnapshotAndAKeyHoldWhatARemovedUnitLeftBehind(t *testing.T) {
	g := load(t, common, pack, drain)
	w, wolf, post := g.duel("Wolf", "Post")
	must(w.Apply(g.effect("Drain"), wolf, post, 1))
	var start, weak gas.Snapshot
	w.Save(&start)
	ok(w.Remove(wolf))
	w.Save(&weak)
	weakKey := w.AppendKey(nil)

	ok(w.Restore(&start))
	ok(wolf.SetBase(g.attribute("Power"), 50))
	ok(w.Remove(wolf))
	if slices.Equal(w.AppendKey(nil), weakKey) {
		t.Error("the states have the same key, though their ticks differ")
	}
	ok(w.Restore(&weak))
	ok(w.Advance(time.Second))
	g.want(post, "Health=87")
}
