package gas_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"gasctl/model"
	"gasctl/sim/gas"
)

// largeGame adds attributes, of which a tenth are formulas, and effects that roll.
func largeGame(tb testing.TB, size int) game {
	var text strings.Builder
	text.WriteString("attributes:\n  A: {}\n")
	for i := range size {
		start := fmt.Sprint(i)
		if i%10 == 9 {
			start = fmt.Sprintf("2 * A%d + level", i-1)
		}
		fmt.Fprintf(&text, "  A%d: {default: %s}\n", i, start)
	}
	text.WriteString("effects:\n  E: {damage: 1}\n")
	for i := range size {
		fmt.Fprintf(&text, "  E%d: {duration: 5, add: {A%[1]d: 1d6}}\n", i)
	}
	return benchmarkGame(tb, text.String())
}

// BenchmarkServer times a server's calls in a small game with 10 units, and in one of 2,000 more
// attributes and effects with 2,000 units.
func BenchmarkServer(b *testing.B) {
	for _, size := range []struct {
		name          string
		assets, units int
	}{{"Small", 0, 10}, {"Large", 2000, 2000}} {
		g := largeGame(b, size.assets)
		hero, blow, sunder, armor, attack := g.recruit("Hero+Axe", 0), g.effect("Blow"), g.effect("Sunder"), g.attribute("Armor"), g.ability("Attack")
		hero.Boosts = []gas.Boost{{Attribute: g.attribute("MaxHealth"), Amount: 1e15}}
		w := gas.NewWorld(g.Game)
		for i := range size.units {
			hero.Team = i % 2
			must(w.Spawn(hero))
		}
		a, z := w.Units()[0], w.Units()[size.units-1]
		for i := range size.assets {
			must(w.Apply(g.effect(fmt.Sprint("E", i)), a, w.Units()[i], 1))
		}
		ok(w.Advance(time.Minute))
		var start, scratch gas.Snapshot
		w.Save(&start)
		run := func(name string, call func()) {
			b.Run(size.name+"/"+name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					call()
				}
			})
			ok(w.Restore(&start))
		}
		run("NewWorldAndSpawn", func() { must(gas.NewWorld(g.Game).Spawn(hero)) })
		run("SpawnAndRemove", func() { ok(w.Remove(must(w.Spawn(hero)))) })
		run("ApplyAHit", func() { must(w.Apply(blow, a, z, 1)) })
		run("ApplyReadAndRemoveABuff", func() {
			must(w.Apply(sunder, a, z, 1))
			must(z.Value(armor))
			ok(z.RemoveEffect(sunder))
		})
		run("Read", func() { must(z.Value(armor)) })
		run("UseAndAdvance", func() {
			must(a.Use(attack, z))
			ok(w.Advance(2 * time.Second))
		})
		run("AdvanceIdle", func() { ok(w.Advance(time.Millisecond)) })
		run("BleedOnEveryUnitFor12s", func() {
			for i, u := range w.Units() {
				must(w.Apply(g.effect("Bleed"), w.Units()[size.units-1-i], u, 1))
			}
			ok(w.Advance(12 * time.Second))
		})
		run("Save", func() { w.Save(&scratch) })
	}
}

func BenchmarkExplain(b *testing.B) {
	g := benchmarkGame(b)
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			u, attack := must(gas.NewWorld(g.Game).Spawn(g.recruit("Hero", 0))), g.attribute("Attack")
			for i := range size {
				must(u.AddModifier(gas.Modifier{Attribute: attack, Op: model.Op(i % 2), Magnitude: 0.1}))
			}
			for b.Loop() {
				must(u.Explain(attack))
			}
		})
	}
}
