package study_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gasctl/model"
	"gasctl/sim/inventory"
	"gasctl/sim/sample"
)

// generateLootWithMemory returns a table T0 and a table T1 in it, with every feature at random.
func generateLootWithMemory(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 17))
	oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	var text strings.Builder
	text.WriteString("items: {A: {}, B: {}, C: {}, D: {}}\nrarities: {Common: {}, Rare: {}}\n" +
		"counters: {Heat: {min: -1, max: 2}, Shared: {}, Pulls: {}}\nloot:\n")
	for id := range 2 {
		entry := func(i int, drawn bool) string {
			fields := "item: " + "ABCD"[i:i+1] + oneOf("", "", ", count: 0..2", ", rarity: {Common: 2, Rare: luck}")
			if id == 0 && i == 1 {
				fields = fmt.Sprint("loot: T", id+1) + oneOf("", ", count: 1..2", ", with: {luck: 3}", ", with: {luck: Heat + 2}")
			}
			fields += oneOf("", "", "", "", ", gain: {Heat: 1d3 - 2}", ", gain: {Pulls: 1}", ", gain: {Heat: 1}, set: {Shared: 0}")
			if !drawn {
				return "{" + fields + oneOf("", ", if: chance(30%)", ", if: Heat > 0") + "}"
			}
			switch i {
			case 0:
				fields += oneOf("", ", pity: {hard: 3}", ", pity: {soft: 2, step: 30%}", ", pity: {hard: 3, counter: Shared}")
			case 2:
				fields += oneOf("", "", ", pity: {hard: 2, counter: Shared}", ", if: Pulls >= 2", `, if: "mod(Pulls, 2) == 0"`)
			}
			return "{" + fields + oneOf("", "", "", ", weight: 2", ", weight: luck", ", weight: Heat + 2") + "}"
		}
		fmt.Fprintf(&text, "  T%d:\n    params: {luck: 1}\n    picks: %s\n    nothing: %s\n    unique: %s\n%s    always: [%s]\n    entries: [%s, %s, %s, %s]\n",
			id, oneOf("1", "2", "0..3"), oneOf("0", "1"), oneOf("true", "false"), oneOf("", "", "    max_drops: 2\n", "    max_drops: 3\n"),
			oneOf("", entry(r.IntN(4), false)), entry(0, true), entry(1, true), entry(2, true), entry(3, true))
	}
	return text.String()
}

// dropCounts counts items by their name and rarity.
type dropCounts struct {
	game   *model.Game
	counts map[string]float64
}

func (d *dropCounts) AddItems(item model.ItemID, rarity model.RarityID, count int64) {
	name := d.game.Items[item].Name
	if rarity != model.None {
		name += d.game.Rarities[rarity].Name
	}
	d.counts[name] += float64(count)
}

func (*dropCounts) UpdateCounter(inventory.CounterUpdate) {}

func TestLootWithMemoryAgreesWithTheRuntime(t *testing.T) {
	const runs, rolls = 10_000, 3
	for seed := range uint64(40) {
		text := generateLootWithMemory(seed)
		g := load(t, text)
		dropper := inventory.NewDropper(g.Game, seed)
		loot, player, got := must(dropper.Loot(0, inventory.Terms{})), dropper.NewCounters(), &dropCounts{g.Game, map[string]float64{}}
		sums, squares, hits := map[string]float64{}, map[string]float64{}, map[string]float64{}
		for range runs {
			player.Reset()
			clear(got.counts)
			for range rolls {
				if err := loot.Count(player, got); err != nil {
					t.Fatal(err, text)
				}
			}
			for name, n := range got.counts {
				sums[name], squares[name], hits[name] = sums[name]+n, squares[name]+n*n, hits[name]+1
			}
		}
		drops := g.run(call{"loot", "T0", "--rolls", fmt.Sprint(rolls)}, sample.Options{}).Table("drops")
		for row := range drops.Len() {
			name := drops.Column("item").Cell(row).Value.Text + drops.Column("rarity").Cell(row).Value.Text
			expected, p, mean := drops.Column("expected").Estimate(row).Value, drops.Column("probability").Estimate(row).Value, sums[name]/runs
			if math.Abs(mean-expected) > 4.5*math.Sqrt((squares[name]/runs-mean*mean)/runs)+10.0/runs || math.Abs(hits[name]/runs-p) > 4.5*math.Sqrt(p*(1-p)/runs)+3.0/runs {
				t.Errorf("%s: calculated %v and %v, rolled %v and %v\n%s", name, expected, p, mean, hits[name]/runs, text)
			}
			delete(sums, name)
		}
		if len(sums) > 0 {
			t.Errorf("rolled %v, which have no row\n%s", sums, text)
		}
	}
}

func TestTheLongRunIsTheLimitOfManyRolls(t *testing.T) {
	for seed := range uint64(8) {
		g := load(t, generateLootWithMemory(seed))
		expected := func(flags ...string) float64 {
			return figure(g.run(append(call{"loot", "T1", "--item", "A"}, flags...), sample.Options{}), "any.expected").Value
		}
		if longRun, late := expected(), (expected("--rolls", "1200")-expected("--rolls", "1140"))/60; math.Abs(longRun-late) > 1e-6 {
			t.Errorf("seed %d: %v in the long run, and %v in late rolls", seed, longRun, late)
		}
	}
}

func TestALargeUniqueTableOfEqualEntries(t *testing.T) {
	var names []string
	for i := range 100 {
		names = append(names, fmt.Sprint("Card", i))
	}
	g := load(t, fmt.Sprintf("items: {%s: {}}\nloot:\n  Pack: {picks: 10, unique: true, entries: [%s]}", strings.Join(names, ": {}, "), strings.Join(names, ", ")))
	r := g.run(call{"loot", "Pack", "--item", "Card1,Card2"}, sample.Options{})
	if one, either := figure(r, "drops.probability").Value, figure(r, "any.probability").Value; !near(one, 0.1) || !near(either, 1-90.0/100*89/99) {
		t.Errorf("one card: %v; either of two: %v", one, either)
	}
}
