package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/internal/project"
)

func TestEveryKindOfReferenceIsListed(t *testing.T) {
	c := reportOf(t, fstest.MapFS{"gasctl.yaml": {Data: []byte(`gasctl: 1
slots: {hand: 1}
blocks_abilities: [State.Stunned]
tags: [State, State.Stunned, Role]
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}, Attack: {default: 10}}
curves: {Limit: {keys: {1: 10, 2: 20}}}
effects:
  Blow: {template: true, damage: source.Attack}
  Hit: {extends: Blow}
abilities: {Hit: {cooldown: 1, effects: [Hit]}}
units: {Hero: {abilities: [Hit], tags: [Role]}, Rat: {}, Bat: {}, Cat: {}}
items: {Sword: {slot: hand, add: {Attack: 1}}, Axe: {slot: hand, add: {Attack: 2}}, Coin: {}, Gem: {}}
counters: {Gold: {}, Plus: {}}
loot: {Chest: {entries: [Coin, Gem]}}
activities: {Forge: {cost: {Gold: 1}, gain: {Plus: 1}, limit: 1}}
players: {Free: {routine: [Forge]}}
scenarios: {Den: {attackers: [Hero], defenders: [Rat, Rat]}}
types:
  Goods: {type: record, sep: ":", columns: {count: int, row: {type: ref, to: Rows}}}
  Reward: {type: union, sep: ":", cases: {some: {columns: {goods: Count}}}}
  Count: {type: int, min: 1}
tables:
  Rows: {key: id, columns: {id: int}, rows: [{id: 1}], checks: [id < Limit(1)]}
  Shop: {key: id, columns: {id: int, price: Goods}, rows: [{id: 1, price: "1:1"}]}
targets:
  Item: {loot: Chest, where: {item: Coin}, expect: {probability: 0..1}}
  Effect: {fight: Den, table: breakdown, where: {unit: Hero, effect: Hit}, expect: {damage: {min: 0}}}
  Unit: {fight: Den, table: units, where: {unit: "Rat#2"}, expect: {damage_taken: {min: 0}}}
  Columns: {unit: Hero, expect: {Attack: 10, rank.Hit: 1}}
  Gear: {gear: Hero, vs: ["Rat,Bat@2"], from: [Sword@3, Axe], expect: {value: {min: 0}}}
  AnyGear: {gear: Hero, vs: [Rat], expect: {value: {min: 0}}}
  Teams: {teams: 2, vs: [Rat], from: [tags.Role], always: [Cat], expect: {value: {min: 0}}}
  Until: {until: [Forge, Plus >= 1], start: {Gem: 1}, table: totals, where: {name: Gold}, expect: {spent: 1}}
  Progress: {progress: Free, table: flows, where: {activity: Forge, name: Plus}, expect: {gained: {min: 0}}}
`)}}).Catalog
	for path, want := range map[string]string{
		"targets.Item":       "items.Coin loot.Chest",
		"targets.Effect":     "effects.Hit units.Hero scenarios.Den",
		"targets.Unit":       "units.Rat scenarios.Den",
		"targets.Columns":    "attributes.Attack abilities.Hit units.Hero",
		"targets.Gear":       "units.Bat units.Hero units.Rat items.Axe items.Sword",
		"targets.AnyGear":    "units.Hero units.Rat items.Axe items.Sword",
		"targets.Teams":      "tags.Role units.Cat units.Hero units.Rat",
		"targets.Until":      "items.Gem counters.Gold counters.Plus activities.Forge",
		"targets.Progress":   "counters.Plus activities.Forge players.Free",
		"effects.Blow":       "attributes.Attack",
		"effects.Hit":        "attributes.Attack effects.Blow",
		"tags.State.Stunned": "tags.State",
		"tables.Rows":        "curves.Limit",
		"tables.Shop":        "types.Goods tables.Rows",
		"types.Goods":        "tables.Rows",
		"types.Reward":       "types.Count",
	} {
		var uses []string
		for _, used := range c.byPath[path].Uses {
			uses = append(uses, c.Assets[used].path())
		}
		if got := strings.Join(uses, " "); got != want {
			t.Errorf("%s uses %s, not %s", path, got, want)
		}
	}
	for _, e := range c.Assets {
		if want := e.Name == "Health" || e.Name == "State.Stunned"; e.InSettings != want {
			t.Errorf("that the settings use %s is %v", e.path(), e.InSettings)
		}
	}
}

func TestTheNextCatalogReusesOnlyWhatHasNotChanged(t *testing.T) {
	root := t.TempDir()
	save := func(name, text string) {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	save("gasctl.yaml", "gasctl: 1\nsources: ['*.yaml']\nattributes: {MaxHealth: {default: 9}, Health: {pool: MaxHealth}}\neffects: {Hit: {extends: Blow}}\n")
	save("blow.yaml", "effects: {Blow: {template: true, damage: 1}}\n")
	folder := project.Read(root)
	p, found := folder.Check(nil)
	if p == nil {
		t.Fatal(found)
	}
	before := newCatalog(p, "", nil)
	save("blow.yaml", "effects: {Blow: {template: true, damage: 2}}\n")
	if p, found = folder.ReadAgain(os.DirFS(root)).Check(nil); p == nil {
		t.Fatal(found)
	}
	after := newCatalog(p, "", before)

	got, _ := json.Marshal(after)
	if want, _ := json.Marshal(newCatalog(p, "", nil)); !slices.Equal(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if &after.byPath["attributes.Health"].Fields[0] != &before.byPath["attributes.Health"].Fields[0] {
		t.Error("the fields of an unchanged asset were listed again")
	}
	for _, e := range after.Since(before).Assets {
		if changed := e.Kind == "effects"; e.SameFields == changed || (e.Fields != nil) != changed {
			t.Errorf("%s is sent with %d fields", e.path(), len(e.Fields))
		}
	}
}
