package inventory_test

import (
	"strings"
	"testing"

	"gasctl/internal/testkit/testjson"
	"gasctl/sim/inventory"
)

// FuzzRestoreInventory restores a damaged save into the same game, or into one with other formulas. No item may be lost.
func FuzzRestoreInventory(f *testing.F) {
	g := load(f, armory)
	games := []game{g, load(f, strings.NewReplacer("10 * 1d9", "1d4 * 1d20", "randint(5, 15)", "random(1, 4) + source.Armor").Replace(armory))}
	bag := g.bag(g.hero())
	bag.Add(g.drop("Hook", ""))
	for _, item := range []string{"Sword", "Hook", "Ring"} {
		bag.Add(g.drop(item, "Magic"))
	}
	bag.Add(g.drop("Dart", ""))
	_, _, _ = bag.Equip(inventory.Cell{X: 1})
	good := bag.Save()
	f.Add(false, []byte{})
	f.Add(true, []byte{9, 0, 3, 60, 0, 11})
	count := func(s inventory.SavedInventory) int { return len(s.Contents) + len(s.Equipped) + len(s.Held) }
	f.Fuzz(func(t *testing.T, isLater bool, changes []byte) {
		g, saved := games[0], testjson.Damage(t, good, changes)
		if isLater {
			g = games[1]
		}
		restored, err := g.RestoreInventory(saved, &g.Containers[0].Shape, g.hero())
		if err != nil {
			return
		}
		if again := throughJSON(restored.Save()); count(again) < count(saved) {
			t.Errorf("%d items are left of %d", count(again), count(saved))
		}
	})
}

func FuzzRestoreCounters(f *testing.F) {
	g := load(f, gacha)
	good := g.NewCounters()
	g.pull(good, "Banner", "Spring")
	f.Add([]byte{0, 0, 11, 1, 0, 12})
	f.Fuzz(func(t *testing.T, changes []byte) {
		counters, err := g.RestoreCounters(testjson.Damage(t, good.Save(), changes))
		if err != nil {
			return
		}
		for _, name := range []string{"Banner", "Spring", "Summer"} {
			_, _ = g.loot(name).RollFor(counters, nil)
		}
		throughJSON(counters.Save())
	})
}
