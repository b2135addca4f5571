package inventory_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"gasctl/bundle"
	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
)

const gacha = `
gasctl: 1
items: {Hero: {}, Scrap: {stack: 100}}
counters:
  Misses: {}
  Vip: {start: 1}
  Stamina: {min: -5, max: 10 * level + Vip}
loot:
  Banner: {entries: [{item: Hero, weight: 0, pity: {hard: 3}}, Scrap]}
  Spring: {entries: [{item: Hero, weight: 0, pity: {hard: 3, counter: Misses}}, {item: Scrap, gain: {Stamina: 4}}]}
  Summer: {extends: Spring}
  Broken: {always: [{gain: {Vip: 1}}, {item: Scrap, count: 1 / (Vip - 2)}]}
`

func (g game) loot(name string) *inventory.Loot {
	return must(g.Dropper.Loot(model.Find[model.LootTableID](g.Game.Loot, name), inventory.Terms{}))
}

func (g game) pull(player *inventory.Counters, tables ...string) (got []string) {
	for _, name := range tables {
		got = append(got, g.Items[must(g.loot(name).RollFor(player, nil))[0].ID].Name)
	}
	return got
}

func TestPitySurvivesASaveAndANewBundle(t *testing.T) {
	g := load(t, gacha)
	player := g.NewCounters()
	g.pull(player, "Banner", "Banner", "Spring")
	var saved inventory.SavedCounters
	if err := json.Unmarshal(must(json.Marshal(player.Save())), &saved); err != nil {
		t.Fatal(err)
	}
	if want := (inventory.SavedCounters{"Banner.Hero": 2, "Misses": 1, "Stamina": 4, "Vip": 1}); !maps.Equal(saved, want) {
		t.Fatalf("saved %v", saved)
	}

	without := load(t, "gasctl: 1\ncounters: {Added: {start: 7}, Vip: {}}")
	meanwhile := must(without.RestoreCounters(saved))
	if aside := meanwhile.SetAside(); meanwhile.Get(0) != 7 || !slices.Equal(aside, []string{"Banner.Hero", "Misses", "Stamina"}) {
		t.Errorf("restored %v, and set aside %v", meanwhile.Values(), aside)
	}

	opened := must(bundle.Open(must(bundle.Encode(g.Game))))
	later := game{opened, inventory.NewDropper(opened, 2)}
	got := later.pull(must(later.RestoreCounters(meanwhile.Save())), "Banner", "Banner", "Summer", "Spring")
	if want := []string{"Hero", "Scrap", "Scrap", "Hero"}; !slices.Equal(got, want) {
		t.Errorf("pulled %v, want %v", got, want)
	}
	if _, err := later.loot("Banner").RollFor(player, nil); codeOf(err) != gas.Conflict {
		t.Errorf("the counters of another bundle gave %v", err)
	}
}

func TestATableWithMemoryNeedsCounters(t *testing.T) {
	if _, err := load(t, gacha).loot("Banner").Roll(nil); codeOf(err) != gas.MissingField {
		t.Errorf("got %v", err)
	}
}

func TestAFailedRollLeavesTheCounters(t *testing.T) {
	g := load(t, gacha)
	player := g.NewCounters()
	if _, err := g.loot("Broken").RollFor(player, nil); codeOf(err) != gas.NotFinite || player.Save()["Vip"] != 1 {
		t.Errorf("got %v, and the counters %v", err, player.Save())
	}
}

func TestCountersStayWithinTheirBounds(t *testing.T) {
	g := load(t, gacha)
	player, stamina := g.NewCounters(), model.Find[model.CounterID](g.Counters, "Stamina")
	for _, c := range []struct {
		level                 int32
		amount, value, wasted float64
	}{{1, 20, 11, 9}, {2, 20, 21, 10}, {1, 3, 21, 3}, {1, -100, -5, 0}, {1, 5.1, 0.1, 0}, {1, 0.2, 0.3, 0}} {
		player.Level = c.level
		if _, wasted, err := g.AddToCounter(player, stamina, c.amount); err != nil || wasted != c.wasted || player.Get(stamina) != c.value {
			t.Errorf("%+v: it is %v, with %v wasted: %v", c, player.Get(stamina), wasted, err)
		}
	}
}

type itemCount int64

func (n *itemCount) AddItems(_ model.ItemID, _ model.RarityID, count int64) { *n += itemCount(count) }
func (*itemCount) UpdateCounter(inventory.CounterUpdate)                    {}

func TestCountingAllocatesNothing(t *testing.T) {
	g := load(t, gacha)
	loot, player, count := g.loot("Spring"), g.NewCounters(), new(itemCount)
	allocations := testing.AllocsPerRun(99, func() {
		if err := loot.Count(player, count); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 || *count != 100 {
		t.Errorf("%v allocations, and %d items", allocations, *count)
	}
}
