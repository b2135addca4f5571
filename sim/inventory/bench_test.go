package inventory_test

import (
	"fmt"
	"strings"
	"testing"

	"gasctl/model"
	"gasctl/sim/inventory"
)

// BenchmarkLootRoll rolls nested tables among 600 affixes, each with a roll. Monster is a typical
// table, with affixes on about a third of its rolls. Every roll of Weapons has affixes.
func BenchmarkLootRoll(b *testing.B) {
	var text strings.Builder
	text.WriteString(`
gasctl: 1
attributes: {Attack: {}}
items: {Sword: {}, Axe: {}, Potion: {stack: 10}}
rarities:
  Magic: {counts: [{prefixes: 1}, {suffixes: 1, weight: 2}, {prefixes: 1, suffixes: 1}]}
  Rare: {counts: [{prefixes: 3, suffixes: 3}]}
loot:
  Monster: {picks: 2, nothing: 50, entries: [{loot: Weapons, weight: 20}, {item: Potion, weight: 30, count: 1..3}]}
  Weapons: {entries: [{item: Sword, rarity: &rarity {Magic: 4, Rare: 1}}, {item: Axe, rarity: *rarity}]}
affixes:
`)
	for i := range 600 {
		fmt.Fprintf(&text, "  A%d: {kind: %s, weight: %d, group: g%d, add: {Attack: 1d20}}\n", i, model.Prefix.Words()[i/300], 1+i%17, i/5)
	}
	g := load(b, text.String())
	for id, table := range g.Game.Loot {
		b.Run(table.Name, func(b *testing.B) {
			loot := must(g.Dropper.Loot(model.LootTableID(id), inventory.Terms{}))
			var items []*inventory.Item
			b.ReportAllocs()
			for b.Loop() {
				items = must(loot.Roll(items[:0]))
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "rolls/s")
		})
	}
}
