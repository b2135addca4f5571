package inventory_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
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

// swordGame has one item with the given fields. If they mention Power, Attack has been renamed to that.
func swordGame(tb testing.TB, fields string) game {
	attack := "Attack"
	if strings.Contains(fields, "Power") {
		attack = "Power"
	}
	return load(tb, fmt.Sprintf(`
gasctl: 1
slots: {weapon: 1}
attributes: {%s: {}, Armor: {}, Strength: {default: 7}, Wits: {default: 30}}
units: {Hero: {}}
effects:
  Aura: {duration: infinite, params: {amount: 0}, add: {%[1]s: amount}}
  Ward: {duration: infinite, params: {amount: 0}, add: {Armor: amount}}
items: {Sword: {slot: weapon, %s}}
`, attack, fields))
}

func addsAttack(formula string) string { return fmt.Sprintf("add: {Attack: %q}", formula) }

// script is a gas.Roller that gives a list of results.
type script []float64

func (s *script) next() (x float64) {
	x, *s = (*s)[0], (*s)[1:]
	return x
}

func (s *script) Chance(float64) bool         { return s.next() == 1 }
func (s *script) RandInt(_, _ int64) float64  { return s.next() }
func (s *script) Dice(_, _ int64) float64     { return s.next() }
func (s *script) Random(_, _ float64) float64 { return s.next() }

func throughJSON[T any](saved T) (loaded T) {
	must(0, json.Unmarshal(must(json.Marshal(saved)), &loaded))
	return loaded
}

// worn returns the Attack (or Power) and the Armor of a hero who wears the item.
func (g game) worn(item *inventory.Item) [2]float64 {
	hero := g.hero()
	must(hero.Equip(item.Gear(g.Game)))
	value := func(name string) float64 {
		if id := model.Find[model.AttributeID](g.Attributes, name); id != model.None {
			return must(hero.Value(id))
		}
		return 0
	}
	return [2]float64{value("Attack") + value("Power"), value("Armor")}
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(a)) }

func kinds(adjustments []inventory.Adjustment) string {
	var words []string
	for _, a := range adjustments {
		words = append(words, string(a.Kind))
	}
	return strings.Join(words, " ")
}

// asFirstRelease leaves what the first release would have saved.
func asFirstRelease(saved inventory.SavedItem) inventory.SavedItem {
	saved.Formulas, saved.Stats = nil, nil
	return saved
}

type patchCase struct {
	name, before, after string
	rolls               script
	want                [2]float64 // Attack and Armor
	adjustments         string
}

func (c patchCase) run(t *testing.T, convert func(inventory.SavedItem) inventory.SavedItem) {
	t.Run(c.name, func(t *testing.T) {
		before, after := swordGame(t, c.before), swordGame(t, c.after)
		before.SetRoller(&c.rolls)
		item := must(after.Restore(convert(before.drop("Sword", "").Save(before.Game))))
		if got := after.worn(item); !near(got[0], c.want[0]) || !near(got[1], c.want[1]) || kinds(item.Adjustments()) != c.adjustments {
			t.Errorf("got %v and %+v, want %v and %q", got, item.Adjustments(), c.want, c.adjustments)
		}
		again := must(after.Restore(throughJSON(item.Save(after.Game))))
		if !slices.Equal(again.Rolls, item.Rolls) || again.Adjustments() != nil {
			t.Errorf("the next save gives %v and %+v, want %v", again.Rolls, again.Adjustments(), item.Rolls)
		}
	})
}

func TestRestoringAfterAPatch(t *testing.T) {
	a := addsAttack
	type want = [2]float64
	for _, c := range []patchCase{
		{"whole percents become random", a("randint(3, 8) / 100"), a("random(3%, 8%)"), script{8}, want{0.08}, ""},
		{"the same, inside the range", a("randint(3, 8) / 100"), a("random(3%, 8%)"), script{4}, want{0.04}, ""},
		{"a factor is put in front", a("randint(10, 20)"), a("randint(1, 2) * randint(10, 20)"), script{20}, want{20}, ""},
		{"a chance is put in front", a("randint(10, 20)"), a("if(chance(1%), 50, 0) + randint(10, 20)"), script{20}, want{20}, ""},
		{"the attribute is renamed", a("randint(10, 100)"), `add: {Power: "randint(10, 100)"}`, script{100}, want{100}, "renamed"},
		{"the roll moves into let", a("randint(10, 100)"), `let: {r: "randint(10, 100)"}, add: {Attack: r}`, script{100}, want{100}, ""},
		{"renamed and rebalanced", a("randint(10, 100)"), `add: {Power: "2 * randint(10, 100)"}`, script{90}, want{180}, "renamed changed"},
		{"the roll is mirrored", a("randint(10, 20)"), a("30 - randint(10, 20)"), script{19}, want{19}, ""},
		{"one of two rolls is mirrored", a("1d6 + 1d8"), a("1d6 + 9 - 1d8"), script{2, 7}, want{9}, ""},
		{"equal dice change places", a("1d6 + 10 * 1d6"), a("10 * 1d6 + 1d6"), script{1, 6}, want{61}, ""},
		{"dice become a sum", a("30d6"), a("sum(i, 1, 30, 1d6)"), script{171}, want{171}, ""},
		{"a wide roll is split", a("randint(0, 999999)"), a("1000 * randint(0, 999) + randint(0, 999)"), script{123999}, want{123999}, ""},
		{"a product", a("randint(1, 400)"), a("1d20 * 1d20"), script{221}, want{221}, ""},
		{"a buff applies", a("randint(10, 20)"), a("randint(10, 20) + 5"), script{17}, want{22}, "changed"},
		{"a buff with the rolls reordered", a("1d6 + 10 * 1d8"), a("20 * 1d8 + 1d6"), script{2, 5}, want{102}, "changed"},
		{"the range grows", a("randint(10, 20)"), a("randint(10, 30)"), script{12}, want{12}, ""},
		{"the range shrinks", a("randint(10, 20)"), a("randint(1, 15)"), script{20}, want{15}, "changed"},
		{"random becomes whole", a("random(1, 5)"), a("1d5"), script{3.7}, want{4}, "changed"},
		{"the roll becomes a constant", a("randint(10, 20)"), a("12"), script{20}, want{12}, "changed"},
		{"a constant becomes a roll", a("12"), a("10 * 1d2"), nil, want{10}, "added"},
		{"one modifier replaces another", a("randint(10, 20)"), `add: {Armor: "randint(1, 99)"}`, script{20}, want{0, 50}, "removed added"},
		{
			"modifiers of one attribute change places",
			`modifiers: [{attribute: Attack, magnitude: 1d6}, {attribute: Attack, magnitude: 100 * 1d6}]`,
			`modifiers: [{attribute: Attack, magnitude: 100 * 1d6}, {attribute: Attack, magnitude: 1d6}]`, script{1, 6}, want{601}, "",
		},
		{
			"effects change places",
			`effects: [{effect: Aura, with: {amount: 1d100}}, {effect: Ward, with: {amount: 1d100}}]`,
			`effects: [{effect: Ward, with: {amount: 1d100}}, {effect: Aura, with: {amount: 1d100}}]`, script{90, 3}, want{90, 3}, "",
		},
		{
			"a shared roll is rewritten",
			`let: {q: "random(0, 1)"}, add: {Armor: "q * random(10, 20)", Attack: 100 * q + 5}`,
			`let: {p: "random(0, 100)"}, add: {Armor: "p * random(0.1, 0.2)", Attack: p + 5}`, script{0.83, 11}, want{88, 9.13}, "",
		},
		{"it reads the wearer", a("randint(3, 8) / 100 * source.Wits"), a("source.Wits * random(3%, 8%)"), script{4}, want{1.2}, ""},
		{
			"two rolls read the wearer", a("1d6 * source.Strength + 1d8 * source.Wits"),
			a("source.Wits * random(1, 8) + source.Strength * random(1, 6)"), script{6, 2}, want{102}, "",
		},
		{"it starts to read the wearer", a("1d6"), a("1d6 + source.Wits"), script{6}, want{36}, "changed"},
	} {
		c.run(t, throughJSON[inventory.SavedItem])
	}
}

func TestRestoringASaveOfTheFirstReleaseAfterAPatch(t *testing.T) {
	a := addsAttack
	type want = [2]float64
	for _, c := range []patchCase{
		{"whole percents become random", a("randint(3, 8) / 100"), a("random(3%, 8%)"), script{8}, want{0.08}, "changed"},
		{"a factor is put in front", a("randint(10, 20)"), a("randint(1, 2) * randint(10, 20)"), script{20}, want{20}, "added renamed"},
		{"a chance is put in front", a("randint(10, 20)"), a("if(chance(1%), 50, 0) + randint(10, 20)"), script{20}, want{20}, "added renamed"},
		{"the attribute is renamed", a("randint(10, 100)"), `add: {Power: "randint(10, 100)"}`, script{100}, want{100}, "renamed"},
		{"the roll moves into let", a("randint(10, 100)"), `let: {r: "randint(10, 100)"}, add: {Attack: r}`, script{100}, want{100}, "renamed"},
		{"rolls change places", a("1d6 + randint(10, 20)"), a("randint(10, 20) + 1d6"), script{1, 11}, want{12}, "renamed renamed"},
		{"the range shrinks", a("randint(10, 20)"), a("randint(1, 15)"), script{20}, want{15}, "changed"},
		{"a roll becomes a chance", a("randint(10, 20)"), a("if(chance(1%), 50, 15)"), script{20}, want{15}, "removed added"},
		{"one modifier replaces another", a("randint(10, 20)"), `add: {Armor: "randint(1, 99)"}`, script{20}, want{0, 50}, "removed added"},
	} {
		c.run(t, asFirstRelease)
	}
}

func TestAnAdjustmentSaysWhatChanged(t *testing.T) {
	before, after := load(t, armory), load(t, strings.Replace(armory, "randint(5, 15)", "randint(5, 9)", 1))
	before.SetRoller(gas.MaxRoll)
	got := must(after.Restore(before.drop("Sword", "Magic").Save(before.Game))).Adjustments()
	want := inventory.Adjustment{
		Kind: inventory.StatChanged, Item: "Sword", Affix: "Sharp", Stat: "add.Attack", Saved: 15, Restored: 9,
		Message: "Sword, affix Sharp: add.Attack has changed from 15 to 9",
	}
	if len(got) != 1 || got[0] != want {
		t.Errorf("got %+v", got)
	}
}

// A term is a random number with several spellings, which all have the same possible values.
type term struct {
	spellings []string
	values    []float64
}

func drawTerm(t *rapid.T) term {
	low, count, step := rapid.IntRange(-5, 20).Draw(t, "low"), rapid.IntRange(2, 9).Draw(t, "count"), rapid.SampledFrom([]float64{1, 3, 0.01}).Draw(t, "step")
	high := low + count - 1
	var values []float64
	for i := low; i <= high; i++ {
		values = append(values, float64(i)*step)
	}
	return term{values: values, spellings: []string{
		fmt.Sprintf("randint(%d, %d) * %v", low, high, step),
		fmt.Sprintf("%v * (1d%d + (%d))", step, count, low-1),
		fmt.Sprintf("(%d - randint(%d, %d)) * %v", low+high, low, high, step),
		fmt.Sprintf("min(%d, floor(random(%d, %d))) * %v", high, low, high+1, step),
		fmt.Sprintf("(%d + sum(i, 1, %d, if(chance(30%%), 1, 0))) * %v", low, count-1, step),
	}}
}

// drawSum returns the fields of an item whose Attack is the sum of the terms, spelled in a random way.
func drawSum(t *rapid.T, terms []term) string {
	var lets, parts []string
	for i, term := range rapid.Permutation(terms).Draw(t, "order") {
		text := rapid.SampledFrom(term.spellings).Draw(t, "spelling")
		if rapid.Bool().Draw(t, "in let") {
			lets = append(lets, fmt.Sprintf("r%d: %q", i, text))
			text = fmt.Sprint("r", i)
		}
		parts = append(parts, text)
	}
	attribute := rapid.SampledFrom([]string{"Attack", "Attack", "Power"}).Draw(t, "attribute")
	return fmt.Sprintf("let: {%s}, add: {%s: %q}", strings.Join(lets, ", "), attribute, strings.Join(parts, " + "))
}

func possibleSums(terms []term) []float64 {
	sums := []float64{0}
	for _, term := range terms {
		var next []float64
		for _, sum := range sums {
			for _, x := range term.values {
				next = append(next, sum+x)
			}
		}
		sums = next
	}
	return sums
}

func TestRestoringAfterRandomPatches(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		drawTerms := rapid.SliceOfN(rapid.Custom(drawTerm), 1, 3)
		terms, others := drawTerms.Draw(r, "terms"), drawTerms.Draw(r, "other terms")
		before, rewritten, replaced := swordGame(t, drawSum(r, terms)), swordGame(t, drawSum(r, terms)), swordGame(t, drawSum(r, others))
		before.Seed(rapid.Uint64().Draw(r, "seed"), 0)
		item := before.drop("Sword", "")
		value, saved := before.worn(item)[0], throughJSON(item.Save(before.Game))

		for _, from := range []inventory.SavedItem{saved, asFirstRelease(saved)} {
			if same := must(before.Restore(from)); !reflect.DeepEqual(same, item) {
				r.Fatalf("without a patch, %+v became %+v", item, same)
			}
			got := replaced.worn(must(replaced.Restore(from)))[0]
			if !slices.ContainsFunc(possibleSums(others), func(x float64) bool { return near(x, got) }) {
				r.Fatalf("%v became %v, which the new formula cannot give", value, got)
			}
		}
		if got := rewritten.worn(must(rewritten.Restore(saved)))[0]; !near(got, value) {
			r.Fatalf("after a rewrite, %v became %v", value, got)
		}
		restored := must(replaced.Restore(saved))
		if got := replaced.worn(restored)[0]; near(got, value) == strings.Contains(kinds(restored.Adjustments()), "changed") {
			r.Fatalf("%v became %v, and the adjustments are %+v", value, got, restored.Adjustments())
		}
	})
}

func TestWhatTheGameNoLongerHasIsSetAside(t *testing.T) {
	g := load(t, armory)
	bag := g.bag(nil)
	for _, item := range []*inventory.Item{g.drop("Sword", "Magic"), g.drop("Sword", "Magic"), g.drop("Sword", "Magic"), g.drop("Potion", "")} {
		item.Identified = true
		bag.Add(item)
	}
	_, _, _ = bag.Equip(inventory.Cell{})
	bag.Take(inventory.Cell{X: 1})
	saved := bag.Save()

	for _, name := range []string{"Sword", "Sharp", "Magic"} {
		patched, reused := load(t, strings.Replace(armory, name, "Other", 1)), throughJSON(saved)
		restored := must(patched.RestoreInventory(reused, bag.Shape(), patched.hero()))
		clear(reused.Held[0].Affixes[0].Rolls)
		adjustments, aside := restored.Adjustments(), restored.SetAside()
		if kinds(adjustments) != "set-aside set-aside set-aside" || !strings.Contains(adjustments[0].Message, `named "`+name) {
			t.Errorf("without %s, the adjustments are %+v", name, adjustments)
		}
		if len(restored.Contents()) != 1 || len(restored.Held())+len(restored.Equipped()) != 0 || len(aside.Contents) != 1 {
			t.Errorf("without %s, the bag has %v", name, restored.Contents())
		}
		back := must(g.RestoreInventory(throughJSON(restored.Save()), bag.Shape(), nil))
		if !reflect.DeepEqual(back.Save(), saved) || back.Adjustments() != nil {
			t.Errorf("once %s is back, the bag is %+v", name, back.Save())
		}
		if _, err := patched.Restore(saved.Held[0]); codeOf(err) != gas.UnknownName {
			t.Errorf("without %s, a single item gives %v", name, err)
		}

		// The player fills the places of the missing items, which are then held when they come back.
		restored.Place(patched.drop("Hook", ""), inventory.Cell{Y: 2})
		_, _, _ = restored.Equip(inventory.Cell{X: 1, Y: 2})
		restored.Place(patched.drop("Ring", ""), inventory.Cell{X: aside.Contents[0].X, Y: aside.Contents[0].Y})
		back = must(g.RestoreInventory(restored.Save(), bag.Shape(), nil))
		if len(back.Held()) != 3 || g.Items[back.Equipped()[0].ID].Name != "Hook" || kinds(back.Adjustments()) != "held held" {
			t.Errorf("once %s is back, %d are held, and the adjustments are %+v", name, len(back.Held()), back.Adjustments())
		}
	}
}

func TestAUnitAndItsInventoryAreRestoredTogether(t *testing.T) {
	g := load(t, armory)
	world := gas.NewWorld(g.Game)
	hero := must(world.Spawn(gas.Recruit{}))
	bag := g.bag(hero)
	g.SetRoller(gas.MaxRoll)
	for _, item := range []*inventory.Item{g.drop("Sword", "Magic"), g.drop("Ring", "")} {
		item.Identified = true
		bag.Add(item)
		_, _, _ = bag.Equip(inventory.Cell{})
	}
	savedHero, savedBag := must(world.SaveUnits(hero)), bag.Save()
	for _, c := range []struct {
		old, new string
		attack   float64
		worn     int
	}{
		{"", "", 116, 2},
		{"randint(5, 15)", "4 + 1d11", 116, 2},
		{"Sharp", "Keen", 1, 1},
	} {
		patched := load(t, strings.Replace(armory, c.old, c.new, 1))
		units, _, err := gas.NewWorld(patched.Game).RestoreUnits(savedHero)
		wearer := must(units, err)[0]
		restored := must(patched.RestoreInventory(savedBag, bag.Shape(), wearer))
		if patched.attack(wearer) != c.attack || len(wearer.Equipment()) != c.worn || len(restored.Equipped()) != c.worn {
			t.Errorf("with %q, Attack is %v, and the hero wears %v", c.new, patched.attack(wearer), wearer.Equipment())
		}
	}
}

func TestADamagedSaveIsAnError(t *testing.T) {
	g := load(t, armory)
	for code, item := range map[string]inventory.SavedItem{
		gas.OutOfRange: {Item: "Sword"},
		gas.NotFinite:  {Item: "Hook", Count: 1, Rolls: map[string]float64{"let.edge": math.NaN()}},
	} {
		if _, err := g.RestoreInventory(inventory.SavedInventory{Held: []inventory.SavedItem{item}}, &g.Containers[0].Shape, nil); codeOf(err) != code {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

func TestAnItemOfAnotherBundleIsRefused(t *testing.T) {
	g, other := load(t, armory), load(t, strings.Replace(armory, "items:", "items:\n  Axe: {}", 1))
	sword, bag := g.drop("Sword", ""), other.bag(nil)
	if name := other.Items[sword.ID].Name; name != "Shield" {
		t.Fatalf("the sword's id should be the shield's, and is that of %s", name)
	}
	for _, outcome := range []inventory.Outcome{bag.Add(sword), bag.Place(sword.Clone(), inventory.Cell{})} {
		if outcome.Result != inventory.Refused || outcome.Left == nil {
			t.Errorf("the outcome is %+v", outcome)
		}
	}
	if bag.Pack(t.Context(), sword) != inventory.NoFit || bag.Used() != 0 {
		t.Error("it was packed")
	}
	if _, err := other.Modifiers(sword); codeOf(err) != gas.Conflict {
		t.Errorf("its modifiers give %v", err)
	}
	if _, err := other.hero().Equip(g.drop("Ring", "").Gear(other.Game)); codeOf(err) != gas.Conflict {
		t.Errorf("wearing it gives %v", err)
	}
	stranger := g.bag(other.hero())
	stranger.Add(g.drop("Ring", ""))
	if done, _, err := stranger.Equip(inventory.Cell{}); done || codeOf(err) != gas.Conflict {
		t.Errorf("a wearer of another bundle gives %v", err)
	}
	if saved := sword.Save(other.Game); saved.Item != "Sword" || bag.Add(must(other.Restore(saved))).Result != inventory.Put {
		t.Errorf("it was saved as %s", saved.Item)
	}
	if load(t, armory).bag(nil).Add(sword).Result != inventory.Put {
		t.Error("a second copy of the same bundle refused it")
	}
}

func TestASaveOfTheFirstReleaseOpens(t *testing.T) {
	const folder = "../../testdata/format1/saves/"
	g := load(t, string(must(os.ReadFile(folder+"gasctl.yaml"))))
	var saved inventory.SavedInventory
	if err := json.Unmarshal(must(os.ReadFile(folder+"inventory.json")), &saved); err != nil {
		t.Fatal(err)
	}
	hero := g.hero()
	bag := must(g.RestoreInventory(saved, &g.Containers[0].Shape, hero))
	// The sword rolled 11 and 7, its affix 7, and the ring 5 and 40.
	for name, want := range map[string]float64{"Attack": 10 + 11 + 7, "Crit": 0.07, "Armor": 2 + 5*28, "Speed": 40} {
		if got := must(hero.Value(model.Find[model.AttributeID](g.Attributes, name))); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	// Everything in the file is saved again. The first release would ignore the new fields.
	again := bag.Save()
	strip := func(item *inventory.SavedItem) {
		*item = asFirstRelease(*item)
		for i := range item.Affixes {
			item.Affixes[i].Formulas, item.Affixes[i].Stats = nil, nil
		}
	}
	for i := range again.Contents {
		strip(&again.Contents[i].SavedItem)
	}
	for _, items := range [][]inventory.SavedItem{again.Equipped, again.Held} {
		for i := range items {
			strip(&items[i])
		}
	}
	if !reflect.DeepEqual(again, saved) || bag.Adjustments() != nil {
		t.Errorf("it is saved as %+v, after %+v", again, bag.Adjustments())
	}
}
