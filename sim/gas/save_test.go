package gas_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"gasctl/model"
	"gasctl/sim/gas"
)

// throughJSON saves units as a server would store them.
func throughJSON(w *gas.World, units ...*gas.Unit) (saved gas.SavedUnits) {
	ok(json.Unmarshal(must(json.Marshal(must(w.SaveUnits(units...)))), &saved))
	return saved
}

// playAtRandom makes a server's calls, and returns all that can be seen of their results.
func playAtRandom(g game, w *gas.World, units []*gas.Unit, seed uint64) (lines []string, failed bool) {
	random := newGenerator(seed)
	w.Seed(seed, 0)
	w.Listen(func(e gas.Event) {
		lines = append(lines, fmt.Sprint(e.Time, e.Kind, e.Source.Place(), e.Target.Place(), " ", e.Name, " ", e.Amount, e.Reason))
	})
	defer w.Listen(nil)
	for range 25 {
		u := units[random.IntN(len(units))]
		var err error
		switch worn := u.Equipment(); random.IntN(12) {
		case 0:
			err = u.Revive()
		case 1:
			err = u.GainXP(30)
		case 2:
			err = u.Interrupt()
		case 3:
			if len(worn) > 0 {
				err = u.Unequip(worn[0].ID)
			} else {
				_, err = u.Equip(gas.Gear{Item: g.item("Staff")})
			}
		case 4:
			var id gas.ModifierID
			if id, err = u.AddModifier(gas.Modifier{Attribute: g.attribute("Power"), Magnitude: 2}); err == nil {
				err = u.MuteModifier(id, random.IntN(2) == 0)
			}
		case 5:
			err = u.MuteEffect(model.EffectID(random.IntN(generatedEffects)), random.IntN(2) == 0)
		default:
			_, err = u.Use(model.AbilityID(random.IntN(generatedAbilities)), nil)
		}
		if err != nil || w.Advance(170*time.Millisecond) != nil {
			return lines, true
		}
		for _, u := range units {
			lines = append(lines, fmt.Sprint(u.Tags(), u.Progress(), u.Busy(), len(u.Effects())))
			for id := range g.Game.Attributes {
				lines = append(lines, fmt.Sprint(u.Value(model.AttributeID(id))))
			}
		}
	}
	return lines, false
}

func TestRestoredUnitsPlayOnAsTheyWould(t *testing.T) {
	checked := 0
	defer atLeastHalf(t, &checked)
	forGames(t, func(g game, seed uint64) {
		chooser := g.recruit("U@3", 1)
		chooser.ChoosesRanks = true
		w := gas.NewWorld(g.Game)
		units, err := w.SpawnAll(g.recruit("U+Staff", 0), g.recruit("V@2", 1), g.recruit("V", 0), chooser)
		if err != nil || units[3].SpendPoint(g.ability("Passive")) != nil {
			return
		}
		if _, failed := playAtRandom(g, w, units, seed); failed {
			return
		}
		checked++
		later := gas.NewWorld(g.Game)
		ok(later.Advance(w.Now()))
		later.Listen(func(e gas.Event) { g.t.Fatalf("restoring caused %+v", e) })
		restored, adjustments, err := later.RestoreUnits(throughJSON(w, units...))
		if err != nil || len(adjustments) > 0 {
			g.t.Fatalf("restoring gave %v and %v", adjustments, err)
		}
		got, _ := playAtRandom(g, later, restored, seed+1)
		want, _ := playAtRandom(g, w, units, seed+1)
		same(g.t, "after restoring", got, want)
	})
}

const beforePatch = `
attributes: {Luck: {}}
curves: {XP: {values: [0, 100, 300]}}
profiles: {Hero: {total_xp: XP}}
effects:
  Mark: {duration: 60, add: {Speed: on_apply(source.Power) + on_apply(target.MaxMana)}}
  Rage: {duration: 60, add: {Power: 1}, stacking: {by: target, limit: 5}}
  Aura: {params: {size: 1}, duration: infinite, add: {Count: size}}
  Vow: {duration: infinite, add: {MaxMana: 7}}
abilities:
  Recall: {cooldown: 600, effects: [Note]}
  Aura: {passive: true, effects: [{effect: Aura, with: {size: 3}}]}
items: {Ring: {slot: neck, add: {MaxHealth: "randint(50, 100)"}, effects: [Vow]}}
units:
  Knight: {profile: Hero, abilities: [Recall, Aura]}
  Witch: {stats: {Power: 33}}`

// savedKnight has 120 of 200 life, 540 s of a cooldown, and a Mark from a Witch who is not saved.
func savedKnight(t *testing.T) gas.SavedUnits {
	g := load(t, common, beforePatch)
	w, knight, witch := g.duel("Knight", "Witch")
	must(knight.Equip(gas.Gear{Item: g.item("Ring"), Drop: []float64{100}}))
	must(knight.Use(g.ability("Recall"), witch))
	ok(w.Advance(time.Minute))
	must(w.Apply(g.effect("Mark"), witch, knight, 1))
	for range 4 {
		must(w.Apply(g.effect("Rage"), knight, knight, 1))
	}
	ok(knight.SetBase(g.Game.Life, 120))
	ok(knight.SetBase(g.attribute("Luck"), 5))
	ok(knight.GainXP(150))
	ok(w.Advance(10 * time.Second))
	return throughJSON(w, knight)
}

func TestRestoringIntoALaterBundle(t *testing.T) {
	const unchanged = "Health=120 MaxHealth=200 MaxMana=107 Speed=240 Power=14 Count=3 level=2 xp=150"
	saved := savedKnight(t)
	for _, c := range []struct{ name, from, to, want, adjusted string }{
		{"nothing changes", "", "", unchanged + " Luck=5", ""},
		{"ids move", "{Luck: {}}", "{Luck: {}, Aa: {}}", unchanged, ""},
		{"captures change places", "on_apply(source.Power) + on_apply(target.MaxMana)", "on_apply(target.MaxMana) - on_apply(source.Power)", "Speed=174", ""},
		{"a capture reads something else", "on_apply(source.Power) +", "on_apply(source.Speed) +", "Speed=307", "effects.Mark"},
		{"the source's kind is gone", "Witch: {", "Hag: {", unchanged, ""},
		{"the stack limit falls", "limit: 5", "limit: 2", "Power=12", "effects.Rage"},
		{"an effect is gone", "Rage: {", "Fury: {", "Power=10", "effects.Rage"},
		{"an effect gains a parameter", "Rage: {", "Rage: {params: {more: 2}, ", "Power=14", "effects.Rage"},
		{"an attribute is gone", "{Luck: {}}", "{Fate: {}}", "Fate=0", "attributes.Luck"},
		{"a pool is new", "{Luck: {}}", "{Luck: {}, Breath: {pool: MaxHealth}}", "Breath=200", "attributes.Breath"},
		{"a maximum grows", "profile: Hero,", "profile: Hero, stats: {MaxHealth: 300},", "Health=240 MaxHealth=400", "attributes.Health"},
		{"a passive gives more", "size: 3", "size: 8", "Count=8", "abilities.Aura"},
		{"a passive is gone", "[Recall, Aura]", "[Recall]", "Count=0", "abilities.Aura effects.Aura"},
		{"the profile gains effects", "total_xp: XP", "total_xp: XP, initial_effects: [Vow, Hurt]", "MaxMana=114 Health=120", "attributes.Mana units.Knight.profile"},
		{"a roll is another roll", `"randint(50, 100)"`, `"100 * random(10%, 30%)"`, "MaxHealth=120", "attributes.Health items.Ring"},
		{"an item is gone", "{Ring:", "{Band:", "MaxHealth=100 MaxMana=100", "attributes.Health attributes.Mana effects.Vow items.Ring"},
		{"levels come sooner", "[0, 100, 300]", "[0, 100, 140]", "level=3 xp=150", "units.Knight"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := load(t, common, strings.Replace(beforePatch, c.from, c.to, 1))
			w := gas.NewWorld(g.Game)
			units, adjustments, err := w.RestoreUnits(saved)
			ok(err)
			var paths []string
			for _, a := range adjustments {
				paths = append(paths, a.Path)
			}
			if slices.Sort(paths); strings.Join(slices.Compact(paths), " ") != c.adjusted {
				t.Errorf("adjusted %v, want %s", adjustments, c.adjusted)
			}
			g.want(units[0], strings.Fields(c.want)...)
			if cooldown, left := units[0].Cooldown(g.ability("Recall")), units[0].Remaining(g.effect("Mark")); cooldown != 530*time.Second || left != 50*time.Second || len(w.Units()) != 1 {
				t.Errorf("the cooldown has %v left and the mark %v, among %d units", cooldown, left, len(w.Units()))
			}
		})
	}
}

func TestASaveOfTheFirstFormatOpens(t *testing.T) {
	g := load(t, common, beforePatch)
	var saved gas.SavedUnits
	ok(json.Unmarshal(must(os.ReadFile("testdata/units-format1.json")), &saved))
	units, adjustments, err := gas.NewWorld(g.Game).RestoreUnits(saved)
	if err != nil || len(adjustments) > 0 {
		t.Fatal(adjustments, err)
	}
	g.want(units[0], "Health=120", "MaxHealth=200", "MaxMana=107", "Speed=240", "Power=14", "Count=3", "Luck=5", "level=2")
}

func TestARestoredItemIsReclaimedOnce(t *testing.T) {
	g := load(t, common, beforePatch)
	units, _, err := gas.NewWorld(g.Game).RestoreUnits(savedKnight(t))
	ok(err)
	ring := gas.Gear{Item: g.item("Ring"), Drop: []float64{60}}
	id, found, _ := units[0].ReclaimGear(ring)
	_, again, _ := units[0].ReclaimGear(ring)
	if !found || again {
		t.Fatalf("found is %v, and then %v", found, again)
	}
	g.want(units[0], "MaxHealth=160", "MaxMana=107")
	ok(units[0].Unequip(id))
	g.want(units[0], "MaxHealth=100", "MaxMana=100")
}

func TestARestoredEffectFindsANamedSource(t *testing.T) {
	g := load(t, common, "effects: {Link: {duration: 9, add: {Speed: source.Power + time - on_apply(time)}, stacking: {by: source, limit: 1}}}")
	w, u, _ := g.duel("Post", "Post")
	priest := must(w.Spawn(gas.Recruit{Loadout: model.Loadout{Unit: u.ID()}, Name: "Ann"}))
	must(w.Apply(g.effect("Link"), priest, u, 1))
	ok(w.Advance(2 * time.Second))
	saved := throughJSON(w, u)
	ok(w.Remove(u))
	ok(w.Advance(time.Hour))
	units, _, err := w.RestoreUnits(saved)
	ok(err)
	ok(priest.SetBase(g.attribute("Power"), 30))
	g.want(units[0], "Speed=132")
}

func TestBadSaves(t *testing.T) {
	g, text := load(t, common, beforePatch), string(must(json.Marshal(savedKnight(t))))
	for _, c := range []struct{ from, to, code string }{
		{`"format":1`, `"format":2`, gas.Conflict},
		{`"unit":"Knight"`, `"unit":"Squire"`, gas.UnknownName},
		{`"source":1`, `"source":7`, gas.OutOfRange},
		{`"remaining":5`, `"remaining":-5`, gas.OutOfRange},
		{`"amount":120`, `"amount":900`, gas.OutOfRange},
	} {
		var saved gas.SavedUnits
		ok(json.Unmarshal([]byte(strings.Replace(text, c.from, c.to, 1)), &saved))
		w := gas.NewWorld(g.Game)
		_, _, err := w.RestoreUnits(saved)
		if wantError(t, err, c.code, "", ""); len(w.Units()) > 0 {
			t.Errorf("%s left a unit behind", c.to)
		}
	}
	if _, err := json.Marshal(gas.Snapshot{}); err == nil {
		t.Error("a snapshot was marshalled")
	}
}

func TestAnItemOfAnotherBundleIsRefused(t *testing.T) {
	g, other := load(t, common, beforePatch), load(t, common, beforePatch)
	_, u, _ := g.duel("Post", "Post")
	wantError(t, second(u.Equip(gas.Gear{Game: other.Game})), gas.Conflict, "", "another bundle")
	wantError(t, second(u.Equip(gas.Gear{Extras: []gas.ExtraBonus{{Bonus: &other.Game.Items[0].Bonus}}})), gas.Conflict, "", "another bundle")
}
