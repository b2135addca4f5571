package gas_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gasctl/sim/gas"
)

func TestOnlyAUseDrawsAnAbilitysRolls(t *testing.T) {
	g := load(t, common, caster("cooldown: 1, cost: {Mana: 1}, effects: [{effect: Note, with: {amount: on_create(1d1000)}}]", ""))
	var counts []string
	for tries := range 3 {
		_, mage, post := g.duel("Mage", "Post")
		for range tries {
			must(mage.CanUse(g.ability("A"), post))
		}
		must(mage.Use(g.ability("A"), post))
		counts = append(counts, g.read(post, "Count"))
	}
	if len(slices.Compact(counts)) != 1 {
		t.Errorf("asking changed the roll: %v", counts)
	}
}

func TestSeedingRepeatsTheRollsOfARemovedUnit(t *testing.T) {
	g := load(t, common, "effects: {E: {duration: 9, period: 1, modifiers: [{attribute: Count, magnitude: 1d1000, each_tick: true}]}}")
	w, source, target := g.duel("Post", "Post")
	must(w.Apply(g.effect("E"), source, target, 1))
	ok(w.Remove(source))
	var start gas.Snapshot
	w.Save(&start)
	play := func() string {
		ok(w.Restore(&start))
		w.Seed(3, 0)
		ok(w.Advance(time.Minute))
		return g.read(target, "Count")
	}
	if first, second := play(), play(); first != second {
		t.Errorf("%s and then %s", first, second)
	}
}

func TestEachRollHasItsOwnStream(t *testing.T) {
	var effects, names []string
	for i := range 40 {
		effects, names = append(effects, fmt.Sprintf("E%d: {add: {Count: 1d1000000}}", i)), append(names, fmt.Sprint("E", i))
	}
	g := load(t, common, "effects: {"+strings.Join(effects, ", ")+"}")
	sum := func() string {
		w, u, _ := g.duel("Post", "Post")
		for _, name := range slices.Repeat(names, 3) {
			must(w.Apply(g.effect(name), u, u, 1))
		}
		slices.Reverse(names)
		return g.read(u, "Count")
	}
	if forwards, backwards := sum(), sum(); forwards != backwards {
		t.Errorf("%s forwards and %s backwards", forwards, backwards)
	}
}
