package study_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gasctl/internal/project"
	"gasctl/internal/testkit/seeded"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/inventory"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// lootTables writes levels of tables, each of which leads to the next.
func lootTables(r *rand.Rand, items, entries int, levels ...int) string {
	var text strings.Builder
	text.WriteString("rarities: {Magic: {}, Rare: {}}\nitems:\n")
	for i := range items {
		fmt.Fprintf(&text, "  I%d: {stack: %d}\n", i, 1+i%2*9)
	}
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	amount := func() string { return pick("1", "1", "2", "0..2", "1d2", "luck", `"if(chance(30%), 2, 0)"`) }
	text.WriteString("loot:\n")
	for level, tables := range levels {
		entry := func() string {
			if level+1 < len(levels) && r.IntN(4) > 0 {
				return fmt.Sprintf("loot: T%d_%d, count: %s", level+1, r.IntN(levels[level+1]), amount())
			}
			return fmt.Sprintf("item: I%d, count: %s%s", r.IntN(items), amount(), pick("", ", rarity: Magic", ", rarity: {Magic: 3, Rare: luck}"))
		}
		for i := range tables {
			fmt.Fprintf(&text, "  T%d_%d:\n    params: {luck: 1}\n    picks: %s\n    nothing: %d\n    always: [{%s, if: %s}]\n    entries:\n",
				level, i, amount(), r.IntN(3), entry(), pick("true", "false", "chance(40%)"))
			for range entries {
				fmt.Fprintf(&text, "      - {%s, weight: %s, if: %s}\n", entry(), pick("1", "5", "0.5 + luck"), pick("true", "true", "level > 1"))
			}
		}
	}
	return text.String()
}

func TestLootSamplesAgreeWithTheExactOdds(t *testing.T) {
	const rolls = 3000
	seeded.Check(t, func(rt *rapid.T) {
		g := load(t, lootTables(rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0)), 4, 3, 1, 2, 2))
		r := g.run(call{"loot", "T0_0", "--level", fmt.Sprint(rapid.IntRange(1, 2).Draw(rt, "level")), "--with", "luck=2", "--sample", fmt.Sprint(rolls)}, sample.Options{})
		drop := func(table string, row int) string {
			return column(r, table+".item").Shown(row).Text + "/" + column(r, table+".rarity").Shown(row).Text
		}
		counts := map[string][]float64{}
		for row := range r.Table("drops").Len() {
			counts[drop("drops", row)] = make([]float64, rolls)
		}
		for row, roll := range column(r, "samples.roll").Data.Ints {
			counts[drop("samples", row)][roll-1] += float64(column(r, "samples.count").Data.Ints[row]) // one that has no odds panics
		}
		for row, expected := range column(r, "drops.expected").Data.Floats {
			m, some, probability := stats.MomentsOf(counts[drop("drops", row)]), 0.0, column(r, "drops.probability").Data.Floats[row]
			for _, n := range counts[drop("drops", row)] {
				some += min(n, 1) / rolls
			}
			if !withinChance(some, probability, rolls) || math.Abs(m.Mean-expected) > 5*m.StdDev()/math.Sqrt(rolls)+0.02 {
				rt.Fatalf("%s has %v and %v, but the samples have a mean of %v and a rate of %v", drop("drops", row), expected, probability, m.Mean, some)
			}
		}
	})
}

func withinChance(rate, p, runs float64) bool {
	return math.Abs(rate-p) <= 5*math.Sqrt(max(0, p*(1-p))/runs)+3/runs
}

func TestRareLootKeepsItsDigits(t *testing.T) {
	g := load(t, "items: {Crown: {}}\nloot: {Hoard: {picks: 1000, nothing: 1e18, entries: [Crown]}}")
	drops := g.run(call{"loot", "Hoard"}, sample.Options{}).Tables[0]
	if p := drops.Column("probability").Data.Floats[0]; p != 1e-15 {
		t.Errorf("the probability is %v", p)
	}
}

func TestOddsHaveAllTheirDigits(t *testing.T) {
	g := load(t, `
items: {Gem: {}, Gold: {stack: 9}}
rarities: {Magic: {counts: [{prefixes: 1}]}}
affixes: {A: {kind: prefix}, B: {kind: prefix, weight: 6}}
loot:
  Thirds: {picks: 2, nothing: 2, entries: [Gem]}
  Many: {picks: 9..10, nothing: 1, entries: [Gem]}
  Purse: {always: [{item: Gold, count: 0..99999}]}
  Tenths: {entries: [Gem, Gem, Gem, Gold, Gold, Gold, Gold, Gold, Gold, Gold]}
`)
	for name, want := range map[string][2]float64{
		"Thirds": {2.0 / 3, 5.0 / 9}, "Many": {4.75, 1 - 3.0/2048}, "Purse": {49999.5, 0.99999}, "Tenths": {0.3, 0.3},
	} {
		r := g.run(call{"loot", name}, sample.Options{})
		for i, got := range []float64{column(r, "drops.expected").Data.Floats[0], column(r, "drops.probability").Data.Floats[0]} {
			if math.Abs(got-want[i]) > 3e-16*want[i] || name == "Tenths" && got != want[i] {
				t.Errorf("%s: got %v, want %v", name, got, want[i])
			}
		}
	}
	if got := figure(g.run(call{"affixes", "Gem", "--rarity", "Magic"}, sample.Options{}), "affixes.probability").Value; math.Abs(7*got-1) > 1e-14 {
		t.Errorf("a seventh is %v", got)
	}
}

var rareSword = call{"affixes", "Sword", "--rarity", "Rare"}

// everyOrder follows each order in which affixes can be drawn.
func everyOrder(pool *inventory.AffixPool) map[model.AffixID]float64 {
	odds := map[model.AffixID]float64{}
	var draw func(left [2]int, groups []int32, p float64)
	draw = func(left [2]int, groups []int32, p float64) {
		kind := slices.IndexFunc(left[:], func(n int) bool { return n > 0 })
		if kind < 0 {
			return
		}
		free := slices.DeleteFunc(slices.Clone(pool.Candidates[kind]), func(c inventory.Candidate) bool { return slices.Contains(groups, c.Group) })
		total := 0.0
		for _, c := range free {
			total += c.Weight
		}
		if left[kind]--; len(free) == 0 {
			draw(left, groups, p)
		}
		for _, c := range free {
			odds[c.Affix] += p * c.Weight / total
			draw(left, append(groups, c.Group), p*c.Weight/total)
		}
	}
	for _, count := range pool.Counts {
		draw(count.Of, nil, count.Chance)
	}
	return odds
}

func TestAffixOddsAgreeWithEveryOrderAndWithSamples(t *testing.T) {
	const runs = 2000
	seeded.Check(t, func(rt *rapid.T) {
		text := "items: {Sword: {}}\nrarities:\n  Rare:\n    counts:\n"
		for range 2 {
			text += fmt.Sprintf("      - {prefixes: %d, suffixes: %d, weight: %d}\n",
				rapid.IntRange(0, 4).Draw(rt, "prefixes"), rapid.IntRange(0, 3).Draw(rt, "suffixes"), rapid.IntRange(1, 3).Draw(rt, "weight"))
		}
		text += "affixes:\n"
		for i := range rapid.IntRange(1, 12).Draw(rt, "affixes") {
			text += fmt.Sprintf("  A%d: {kind: %s, weight: %s%s}\n", i, rapid.SampledFrom(model.Prefix.Words()).Draw(rt, "kind"),
				rapid.SampledFrom([]string{"1", "3", "10", "0", "0.001", "1e9"}).Draw(rt, "weight"),
				rapid.SampledFrom([]string{"", ", group: a", ", group: b", ", group: c"}).Draw(rt, "group"))
		}
		g := load(t, text)
		pool := must(inventory.NewDropper(g.Game, 1).AffixPool(0, 0, 0))
		got, want, drawn := map[model.AffixID]float64{}, everyOrder(pool), map[model.AffixID]float64{}
		r := g.run(rareSword, sample.Options{})
		for row, p := range column(r, "affixes.probability").Data.Floats {
			got[model.Find[model.AffixID](g.Game.Affixes, column(r, "affixes.affix").Shown(row).Text)] = p
		}
		for range runs {
			for _, c := range pool.Draw(nil) {
				drawn[c.Affix] += 1.0 / runs
			}
		}
		for id := range model.AffixID(len(g.Game.Affixes)) {
			if !(math.Abs(got[id]-want[id]) <= 1e-13*want[id]) || !withinChance(drawn[id], want[id], runs) {
				rt.Fatalf("%s: %v, by every order %v, and sampled %v\n%s", g.Game.Affixes[id].Name, got[id], want[id], drawn[id], text)
			}
		}
	})
}

// manyAffixes writes 600, of which some pairs of a prefix and a suffix share a group. The others have none.
func manyAffixes(shared int) string {
	var text strings.Builder
	text.WriteString("items: {Sword: {}}\nrarities: {Rare: {counts: [{prefixes: 3, suffixes: 3}]}}\naffixes:\n")
	for i := range 600 {
		group := ""
		if i/2 < shared {
			group = fmt.Sprintf(", group: g%d", i/2)
		}
		fmt.Fprintf(&text, "  A%d: {kind: %s, weight: %d%s}\n", i, model.Prefix.Words()[i%2], 1+i*i%1000, group)
	}
	return text.String()
}

func TestManyAffixesAreExactUnlessManyGroupsAreShared(t *testing.T) {
	for shared, wantExact := range map[int]bool{10: true, 300: false} {
		rows := load(t, manyAffixes(shared)).run(rareSword, sample.Options{Runs: 400}).Tables[0]
		total := 0.0
		for _, p := range rows.Column("probability").Data.Floats {
			total += p
		}
		if exact := slices.Max(rows.Column("probability").Errors.Floats) == 0; exact != wantExact || math.Abs(total-6) > 1e-9 {
			t.Errorf("with %d shared groups, exact is %v and an item has %v affixes", shared, exact, total)
		}
	}
}

// BenchmarkLootOdds has 1,000 tables nested five deep, most of whose entries have formulas.
func BenchmarkLootOdds(b *testing.B) {
	for _, entries := range []int{10, 30} {
		// The first table leads to all of the second level, and once each, which keeps a roll within its limit.
		text := lootTables(rand.New(rand.NewPCG(1, 0)), 1000, entries, 0, 60, 200, 339, 400) + "  T0_0:\n    entries:\n"
		for i := range 60 {
			text += fmt.Sprintf("      - {loot: T1_%d}\n", i)
		}
		b.Run(fmt.Sprint(entries, "-entries"), func(b *testing.B) {
			g := load(b, text)
			for b.Loop() {
				b.ReportMetric(float64(g.run(call{"loot", "T0_0", "--level", "2"}, sample.Options{}).Tables[0].Len()), "drops")
			}
		})
	}
}

func BenchmarkAffixOdds(b *testing.B) {
	g := load(b, manyAffixes(10))
	for b.Loop() {
		g.run(rareSword, sample.Options{})
	}
}

func FuzzInventoryStep(f *testing.F) {
	p, found := project.Read("../../examples/arpg").Check(nil)
	if p == nil {
		f.Fatal(found)
	}
	for _, seed := range []string{"Potion:12", "Dagger/Rare:2@1,0", "Gold：999999999999＠０，０", "Put=0,0", "take=-1,99999999999", "unequip=ring", "=", "@:/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if regexp.MustCompile(`(^|\D)\d{4,6}(\D|$)`).MatchString(formula.Narrow(text)) {
			return // so many separate items are slow
		}
		r, err := testGame{p, t}.try(t.Context(), call{"inventory", "--pack", "--", "Belt", "Ring/Magic", text}, sample.Options{})
		if err == nil && r.Table("steps").Len() != 2 {
			t.Error("a step has no row")
		}
	})
}
