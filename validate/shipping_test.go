package validate_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/bundle"
	"gasctl/diag"
)

const unusedAssets = `gasctl: 1
groups: [client, server]
tags: [Moon.Dark, Other]
curves: {Tide: {values: [1, 2]}}
magnitudes: {Pull: Tide(rank), Borrows: 2 * phase}
effects: {Dusk: {let: {phase: 1}, xp: Pull, tags: [Moon.Dark]}, Spare: {}}
abilities: {Eclipse: {effects: [Dusk]}}
`

func TestWhatIsLeftOutOfABundle(t *testing.T) {
	const fromDusk = "curves.Tide effects.Dusk magnitudes.Pull tags.Moon tags.Moon.Dark"
	const all = "abilities.Eclipse " + fromDusk
	withProfile := strings.Replace(all, "Pull ", "Pull profiles.P ", 1)
	const boss = "units: {Boss: {only: [server], abilities: [Eclipse]}}\n"
	const table = "tables: {T: {key: id, rows: [{id: 1, a: Eclipse, note: Spare}], "
	for _, c := range []struct{ name, file, text, client, server string }{
		{"nothing uses them", "", "", "", ""},
		{"a server's unit", "", boss, all, ""},
		{"a disabled unit", "", "units: {U: {disabled: true, Abilities: Eclipse}}", all, all},
		{"a disabled row", "units.csv", "name,disabled,learn\nU,yes,Eclipse;Missing", all, all},
		{"a misspelt field", "", "units: {U: {disabled: true, abilites: [Eclipse], stats: 5, rotation: [{if: '1 +'}]}}", all, all},
		{"an unfinished formula", "", "effects: {E: {disabled: true, damage: 'source.Spare + T(1).Pull + Tide(2 *', if: 'has(target, Other'}}", "tags.Other", "tags.Other"},
		{"a formula's argument", "", "effects: {E: {disabled: true, if: 'cooldown(Eclipse) > Spare'}}", all, all},
		{"a key", "", "effects: {E: {disabled: true, cooldowns: {Eclipse: 1}}}", all, all},
		{"a disabled unit's template", "", "units: {T: {template: true, abilities: [Eclipse]}, U: {disabled: true, extends: T}}", all, all},
		{"a list that is replaced", "", "units: {T: {template: true, abilities: [Eclipse]}, U: {disabled: true, extends: T, abilities: []}}", "", ""},
		{"disabled units that extend each other", "", "units: {T: {disabled: true, extends: U}, U: {disabled: true, extends: T}}", "", ""},
		{"a server's template", "", "units: {T: {template: true, only: [server], abilities: [Eclipse]}}", all, ""},
		{"a scenario keeps nothing", "", boss + "scenarios: {S: {attackers: [Boss+Dusk]}}", all, ""},
		{"a scenario hides nothing", "", "units: {U: {}}\nscenarios: {S: {attackers: [U+Dusk]}, D: {disabled: true, script: [{apply: Spare}]}}", "", ""},
		{"an item shares the effect", "", boss + "items: {I: {effects: [Dusk]}}", "abilities.Eclipse", ""},
		{"an unused effect needs them", "", boss + "effects: {E: {cooldowns: {Eclipse: 1}}}", "", ""},
		{"a parent tag is needed", "", boss + "effects: {E: {blocked_by: [Moon]}}", strings.Replace(all, " tags.Moon ", " ", 1), ""},
		{"always_ship", "", "units: {U: {disabled: true, abilities: [A]}}\nabilities: {A: {effects: [E]}}\neffects: {E: {always_ship: true, then: [Spare]}}", "abilities.A", "abilities.A"},
		{"a cycle", "", "units: {U: {disabled: true, abilities: [A]}}\nabilities: {A: {effects: [E]}}\neffects: {E: {cooldowns: {A: 1}}}", "abilities.A effects.E", "abilities.A effects.E"},
		{"a parent that is left out", "", boss + "abilities: {Child: {extends: Eclipse, only: [client]}}", "abilities.Eclipse", ""},
		{"a column keeps them", "", boss + table + "columns: {id: int, note: string, a: {type: ref, to: abilities}}}}", "", ""},
		{"a formula's text names them", "", boss + `effects: {E: {if: 'T(1).a == "Eclipse"'}}` + "\nabilities: {A: {}}\n" +
			"tables: {T: {key: id, rows: [{id: 1, a: A}], columns: {id: int, a: {type: ref, to: abilities}}}}", "", ""},
		{"a server's profile", "", "profiles: {P: {initial_effects: [Dusk]}}\n" + strings.Replace(boss, "only:", "profile: P, only:", 1), withProfile, ""},
		{"a disabled unit's profile", "", "profiles: {P: {abilities: [Eclipse]}, Q: {}}\nunits: {U: {disabled: true, profile: P}, V: {profile: Q}}", withProfile, withProfile},
		{"a profile that another unit has", "", "profiles: {P: {abilities: [Eclipse]}}\nunits: {U: {disabled: true, profile: P}, V: {profile: P}}", "", ""},
		{"a server's column", "", table + "columns: {id: int, note: string, a: {type: ref, to: abilities, only: [server]}}}}", all, ""},
		{"a server's table", "", table + "only: [server], columns: {id: int, note: string, a: {type: ref, to: abilities}}}}", all, ""},
		{"a disabled table", "", table + "disabled: true, columns: {id: int, note: string, a: {type: ref, to: abilities}}}}", all, all},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.file == "" {
				c.file = "more.yaml"
			}
			result, found := checkFiles(fstest.MapFS{"gasctl.yaml": {Data: []byte(unusedAssets)}, "data/" + c.file: {Data: []byte(c.text)}})
			if found.Count(diag.Error) > 0 {
				t.Fatal(found)
			}
			for i, want := range []string{c.client, c.server} {
				shipment := result.Shipments()[i]
				data, err := bundle.Encode(shipment.Game)
				if _, openErr := bundle.Open(data); err != nil || openErr != nil {
					t.Fatal(err, openErr)
				}
				var got []string
				for _, each := range shipment.LeftOut {
					if got = append(got, each.Asset.Path()); len(each.Asset.Name) > 1 && bytes.Contains(data, []byte(each.Asset.Name)) {
						t.Errorf("the %s's bundle has %s", shipment.Game.Group, each.Asset.Name)
					}
				}
				if !slices.Equal(got, strings.Fields(want)) {
					t.Errorf("the %s lacks %v, want %s", shipment.Game.Group, got, want)
				}
			}
		})
	}
}

func TestASkippedRowOfATableIsAUserThatDoesNotShip(t *testing.T) {
	result, found := checkFiles(fstest.MapFS{
		"gasctl.yaml": {Data: []byte(`gasctl: 1
sheets: [{file: data/T.csv, skip: {live: 0}}]
effects: {A: {}, B: {}, C: {}, D: {}, E: {}}
tables: {T: {key: id, columns: {id: {type: ref, to: effects}, more: {type: ref, to: effects, list: true}, note: string}}}`)},
		"data/T.csv": {Data: []byte("id,live,more,note\nA,1,B,\nC,0,B;D;Missing,E")},
	})
	var got []string
	for _, each := range result.Shipments()[0].LeftOut {
		start, _ := each.At.Range()
		got = append(got, each.Asset.Name+" "+start.Cell.String())
	}
	if want := []string{"C A3", "D C3"}; len(found) > 0 || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, found, want)
	}
}

func TestADisabledUnitLeavesNoTraceWithoutGroups(t *testing.T) {
	encode := func(yaml string) []byte {
		result, _ := check("gasctl: 1\n" + yaml)
		data, err := bundle.Encode(result.Shipments()[0].Game)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	with := encode(`
tags: [Moon]
effects: {Dusk: {title: secret, extra: {icon: secret.png}, tags: [Moon]}, Hit: {xp: 1d6}}
abilities: {Eclipse: {effects: [Dusk, Hit]}, Slash: {effects: [Hit]}}
units: {Knight: {abilities: [Slash]}, Next: {disabled: true, abilities: [Eclipse, Slash]}}`)
	if !bytes.Equal(with, encode("effects: {Hit: {xp: 1d6}}\nabilities: {Slash: {effects: [Hit]}}\nunits: {Knight: {abilities: [Slash]}}")) {
		t.Error("the bundle is not that of a project without the disabled unit and its abilities")
	}
}
