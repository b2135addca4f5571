package inventory_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gasctl/internal/testkit/seeded"
	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
)

// itemCounts counts items, keyed by everything that distinguishes them.
type itemCounts map[string]int64

func (l itemCounts) add(item *inventory.Item, sign int64) {
	if item != nil {
		key := fmt.Sprint(item.ID, item.Rarity, item.Rolls, item.Affixes)
		if l[key] += sign * item.Count; l[key] == 0 {
			delete(l, key)
		}
	}
}

// checkAndCount checks the grid cell by cell, and counts all the items of the inventory.
func (g game) checkAndCount(t *rapid.T, bag *inventory.Inventory) itemCounts {
	found, covered := itemCounts{}, map[inventory.Cell]bool{}
	for _, p := range bag.Contents() {
		asset := &g.Items[p.ID]
		if p.Count < 1 || p.Count > int64(asset.Stack) || p.Rarity != model.None && p.Count > 1 {
			t.Fatalf("a stack of %d %s", p.Count, asset.Name)
		}
		for i := range asset.Shape.Width * asset.Shape.Height {
			x, y := i%asset.Shape.Width, i/asset.Shape.Width
			if at := (inventory.Cell{X: p.X + x, Y: p.Y + y}); asset.Shape.Has(x, y) {
				if covered[at] || bag.At(at) != p.Item || !bag.Shape().Has(at.X, at.Y) {
					t.Fatalf("%s is wrongly at %v", asset.Name, at)
				}
				covered[at] = true
			}
		}
		found.add(p.Item, 1)
	}
	for id := range model.ItemID(len(g.Items)) {
		first, found := bag.FirstFree(id)
		for i := range bag.Shape().Width * bag.Shape().Height {
			at := inventory.Cell{X: i % bag.Shape().Width, Y: i / bag.Shape().Width}
			if fits := bag.Fits(id, at); fits != (found && at == first) {
				t.Fatalf("%s fits at %v: %v, but its first place is %v, %v", g.Items[id].Name, at, fits, first, found)
			} else if fits {
				break
			}
		}
	}
	if len(covered) != bag.Used() {
		t.Fatalf("%d cells are covered, and %d used", len(covered), bag.Used())
	}
	for _, item := range slices.Concat(bag.Held(), bag.Equipped()) {
		found.add(item, 1)
	}
	return found
}

func TestNoStepLosesCopiesOrOverlapsAnItem(t *testing.T) {
	g := load(t, armory)
	seeded.Check(t, func(t *rapid.T) {
		var hero *gas.Unit
		if rapid.Bool().Draw(t, "worn") {
			hero = g.hero()
		}
		g.Seed(1, 0)
		bag, expected := g.bag(hero), itemCounts{}
		cell := func() inventory.Cell {
			return inventory.Cell{X: rapid.Int32Range(-1, 5).Draw(t, "x"), Y: rapid.Int32Range(-1, 4).Draw(t, "y")}
		}
		addNew := func(put func(*inventory.Item) (left *inventory.Item, done bool)) bool {
			item := g.drop(rapid.SampledFrom(model.Names(g.Items)).Draw(t, "item"), rapid.SampledFrom([]string{"", "", "Magic"}).Draw(t, "rarity"))
			item.Count = rapid.Int64Range(1, 2*int64(g.Items[item.ID].Stack)).Draw(t, "count")
			expected.add(item, 1)
			left, done := put(item)
			expected.add(left, -1)
			return done
		}
		leftOver := func(o inventory.Outcome) (*inventory.Item, bool) { return o.Left, o.Result != inventory.Refused }
		steps := []func() (done bool){
			func() bool {
				return addNew(func(item *inventory.Item) (*inventory.Item, bool) { return leftOver(bag.Add(item)) })
			},
			func() bool {
				return addNew(func(item *inventory.Item) (*inventory.Item, bool) { return leftOver(bag.Place(item, cell())) })
			},
			func() bool {
				return addNew(func(item *inventory.Item) (*inventory.Item, bool) {
					if bag.Pack(t.Context(), item) == inventory.Fit {
						return nil, true
					}
					return item, false
				})
			},
			func() bool { return bag.Take(cell()) != nil },
			func() bool { return bag.Put(cell()).Result != inventory.Refused },
			func() bool { return bag.Identify(cell()) },
			func() bool { done, _, err := bag.Equip(cell()); return must(done, err) },
			func() bool { return must(bag.Unequip(model.SlotID(rapid.IntRange(0, 1).Draw(t, "slot")))) != nil },
		}
		for range 80 {
			before := bag.Save()
			if done := rapid.SampledFrom(steps).Draw(t, "step")(); !done && !reflect.DeepEqual(before, bag.Save()) {
				t.Fatal("a step that was refused changed something")
			}
			if found := g.checkAndCount(t, bag); !maps.Equal(found, expected) {
				t.Fatalf("it has %v, and should have %v", found, expected)
			}
			if hero != nil && len(hero.Equipment()) != len(bag.Equipped()) || len(bag.Equipped()) > 3 {
				t.Fatalf("%d items are equipped", len(bag.Equipped()))
			}
		}
		if again := must(g.RestoreInventory(bag.Save(), bag.Shape(), nil)); !reflect.DeepEqual(again.Save(), bag.Save()) {
			t.Fatal("saving and restoring changed something")
		}
	})
}

func TestAnItemIsInOnePlace(t *testing.T) {
	g := load(t, armory)
	bag, other, potion := g.bag(nil), g.bag(nil), g.drop("Potion", "")
	bag.Add(potion)
	if bag.Add(potion).Result != inventory.Refused || other.Place(potion, inventory.Cell{}).Result != inventory.Refused {
		t.Error("an item that is in a grid went in again")
	}
	if bag.Take(inventory.Cell{}); other.Add(potion).Result != inventory.Refused || other.Add(bag.Release()).Result != inventory.Put {
		t.Error("an item should move only once it is released")
	}
}

func TestStacksLoseNothing(t *testing.T) {
	g := load(t, armory)
	for item, want := range map[string]inventory.Result{"Potion": inventory.Stacked, "Dart": inventory.Put} {
		bag, higher := g.bag(nil), g.drop(item, "")
		higher.Level = 9
		if bag.Add(g.drop(item, "")); bag.Add(higher).Result != want {
			t.Errorf("a %s of another level was not %s", item, want)
		}
	}
}

func TestEquippingActsOnTheWearerUnderEachOrigin(t *testing.T) {
	g := load(t, armory)
	hero, sword := g.hero(), g.drop("Sword", "Magic")
	bag, sharp := g.bag(hero), sword.Save(g.Game).Affixes[0].Rolls["add.Attack"]
	bag.Add(sword)
	if done, _, _ := bag.Equip(inventory.Cell{}); done || must(g.Modifiers(sword)) != nil {
		t.Fatal("it is worn or read before it is identified")
	}
	bag.Identify(inventory.Cell{})
	if done, _, _ := bag.Equip(inventory.Cell{}); !done || sharp < 5 || g.attack(hero) != 101+sharp {
		t.Fatalf("Attack is %v with a roll of %v", g.attack(hero), sharp)
	}
	var origins []string
	for _, m := range must(hero.Explain(model.Find[model.AttributeID](g.Attributes, "Attack"))).Modifiers {
		origins = append(origins, m.Origin)
	}
	if !slices.Equal(origins, []string{"items.Sword", "affixes.Sharp"}) {
		t.Errorf("the origins are %v", origins)
	}
	bag.Add(g.drop("Sword", ""))
	if _, replaced, _ := bag.Equip(inventory.Cell{}); replaced != sword || g.attack(hero) != 101 || bag.Release() != sword {
		t.Error("the first sword was not replaced and held")
	}
}

func TestARollbackGivesNoHandleOutAgain(t *testing.T) {
	g := load(t, armory)
	w := gas.NewWorld(g.Game)
	hero := must(w.Spawn(gas.Recruit{}))
	bag, sword := g.bag(hero), g.drop("Sword", "")
	bag.Add(sword)
	var before gas.Snapshot
	w.Save(&before)
	_, _, _ = bag.Equip(inventory.Cell{})
	must(0, w.Restore(&before))
	must(hero.Equip(gas.Gear{Item: model.Find[model.ItemID](g.Items, "Ring")}))
	if off := must(bag.Unequip(g.Items[sword.ID].Slot)); off != sword || len(hero.Equipment()) != 1 {
		t.Errorf("%v came off, and the hero wears %v", off, hero.Equipment())
	}
}

func TestNoItemIsRefused(t *testing.T) {
	bag := load(t, armory).bag(nil)
	if bag.Add(nil).Result != inventory.Refused || bag.Place(nil, inventory.Cell{}).Result != inventory.Refused || bag.Pack(t.Context(), nil) != inventory.NoFit {
		t.Error("nil was taken")
	}
}

func TestDropsShareNothing(t *testing.T) {
	g := load(t, armory)
	first, second := g.drop("Hook", "Magic"), g.drop("Hook", "Magic")
	clone, want := second.Clone(), second.Save(g.Game)
	for _, item := range []*inventory.Item{first, clone} {
		clear(append(item.Rolls, 0))
		clear(item.Affixes[0].Rolls)
	}
	if !reflect.DeepEqual(second.Save(g.Game), want) {
		t.Error("changing one item changed another")
	}
}

func TestASaveOutlivesARebuild(t *testing.T) {
	g := load(t, armory)
	hero, hook := g.hero(), g.drop("Hook", "Magic")
	bag := g.bag(hero)
	hook.Identified = true
	bag.Add(hook)
	_, _, _ = bag.Equip(inventory.Cell{X: 1})
	bag.Place(g.drop("Shield", ""), inventory.Cell{X: 3})
	var saved inventory.SavedInventory
	if err := json.Unmarshal(must(json.Marshal(bag.Save())), &saved); err != nil {
		t.Fatal(err)
	}

	// Every id moves, the affix's modifiers are written another way and gain a roll, and the shield grows.
	rebuilt := load(t, strings.NewReplacer(
		"items:", "items:\n  Axe: {}", "affixes:", "affixes:\n  Blunt: {kind: suffix}", "rarities:", "rarities:\n  Common: {}", "size: 2x2", "size: 3x1",
		`add: {Attack: "randint(5, 15)", Armor: "randint(100, 900)"}`,
		`modifiers: [{attribute: Attack, op: add_final, magnitude: "randint(1000, 3000)"}, {attribute: Attack, magnitude: "randint(5, 15)"}]`,
	).Replace(armory))
	wearer := rebuilt.hero()
	again := must(rebuilt.RestoreInventory(saved, &rebuilt.Containers[0].Shape, wearer))
	if got, want := rebuilt.attack(wearer), g.attack(hero)+2000; got != want || want < 2016 {
		t.Errorf("Attack is %v, and should be %v", got, want)
	}
	if held := again.Held(); len(held) != 1 || rebuilt.Items[held[0].ID].Name != "Shield" {
		t.Error("what no longer fits is not held")
	}
	if got := kinds(again.Adjustments()); got != "held removed added" {
		t.Errorf("the adjustments are %s", got)
	}
}

func TestALootTableThatContainsItselfStops(t *testing.T) {
	g := load(t, "gasctl: 1\nloot: {A: {always: [{loot: B}]}, B: {}}")
	g.Game.Loot[0].Always[0].Loot = 0 // as a damaged bundle might have it
	if items, err := must(g.Dropper.Loot(0, inventory.Terms{})).Roll(nil); codeOf(err) != gas.Limit || items != nil {
		t.Errorf("it gives %v", err)
	}
}

func TestTheLimitOnLootCountsStacks(t *testing.T) {
	g := load(t, "gasctl: 1\nitems: {Gold: {stack: 10}}\nloot: {A: {params: {n: 1}, always: [{item: Gold, count: n}]}}")
	roll := func(n float64) ([]*inventory.Item, error) {
		return must(g.Dropper.Loot(0, inventory.Terms{With: map[string]float64{"n": n}})).Roll(nil)
	}
	if items, err := roll(1_000_000); err != nil || len(items) != 1 || items[0].Count != 1_000_000 {
		t.Errorf("100,000 stacks give %v, %v", items, err)
	}
	if _, err := roll(1_000_001); codeOf(err) != gas.Limit {
		t.Errorf("one more gives %v", err)
	}
}
