package validate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/validate"
)

func check(yaml string) (*validate.Result, diag.Diagnostics) {
	return checkFiles(fstest.MapFS{"gasctl.yaml": {Data: []byte(yaml)}})
}

func checkFiles(files fstest.MapFS, overrides ...loader.Override) (*validate.Result, diag.Diagnostics) {
	var report diag.List
	project := loader.Read(files, &report).Resolve(overrides, &report)
	result := validate.Project(project, &report)
	return result, validate.Settle(project, report.Sorted())
}

func game(tb testing.TB, yaml string) *model.Game {
	result, found := check("gasctl: 1\n" + yaml)
	if found.Count(diag.Error) > 0 {
		tb.Fatal(found)
	}
	return result.Game
}

var expectation = regexp.MustCompile(`^([a-z-]+)( one line up)?(?: at (.+))?$`)

// Each file under testdata/faults is a project whose comments list all that is wrong with it, as
// "# code" or "# code at TEXT", where TEXT is what the line has at the reported column.
func TestEveryFaultIsFoundAtItsPlace(t *testing.T) {
	files, _ := filepath.Glob("testdata/faults/*.yaml")
	if len(files) == 0 {
		t.Fatal("no projects")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			_, found := check(string(text))
			for i, line := range strings.Split(string(text), "\n") {
				_, comment, _ := strings.Cut(line, " # ")
				for want := range strings.SplitSeq(comment, "; ") {
					if parts := expectation.FindStringSubmatch(want); parts != nil {
						found = expect(t, found, diag.Code(parts[1]), i+1-min(1, len(parts[2])), parts[3])
					}
				}
			}
			for _, d := range found {
				t.Errorf("unexpected: %v", d)
			}
		})
	}
}

// expect takes one diagnostic out of those found.
func expect(t *testing.T, found diag.Diagnostics, code diag.Code, line int, at string) diag.Diagnostics {
	i := slices.IndexFunc(found, func(d diag.Diagnostic) bool {
		return d.Code == code && int(d.Pos.Line) == line && strings.HasPrefix(string([]rune(d.Pos.Source.Line(line))[d.Pos.Column-1:]), at)
	})
	if i < 0 {
		t.Errorf("line %d: no %s at %q", line, code, at)
		return found
	}
	return slices.Delete(found, i, i+1)
}

func TestMessagesSayWhy(t *testing.T) {
	for _, c := range []struct{ yaml, want string }{
		{"attributes: {Attack: {}, B: {default: Atack}}", `did you mean "Attack"?`},
		{"attributes: {Attack: {}}\nunits: {U: {stats: {attack: 1}}}", `did you mean "Attack"?`},
		{"effects: {Old: {disabled: true}, New: {then: [Old]}}", `"Old" is disabled`},
		{"attributes: {A: {default: B}, B: {default: C}, C: {default: A}}", "A -> B -> C -> A"},
		{"attributes: {M: {}, P: {pool: M}}\neffects: {E: {duration: 1, add: {P: 1}}}", "its maximum, M"},
		{"attributes: {A: {}}\nprofiles: {P: {max_level: 9}}\nunits: {U: {profile: P, stats: {A: 1 / (7 - level)}}}", "U at level 7"},
		{"units: {1001: {title: 青龙}}\nscenarios: {S: {attackers: [青龙]}}", "title of 1001"},
		{"units: {Goblin: {}}\nscenarios: {S: {attackers: [Goblin x3]}}", "[Goblin, Goblin]"},
		{"magnitudes: {D20: d20 + 1}", "1d20"},
		{"tags: [T]\neffects: {E: {if: 'has(self, T)'}}", "write source"},
		{"attributes: {A: {}}\neffects: {E: {duration: 1, add: {A: source.A}}}\nabilities: {Roar: {target: self, effects: [E]}}", `A -> A, when the ability "Roar"`},
		{"groups: [a, b]\nattributes: {M: {}, Health: {pool: M, only: [a]}}\neffects: {E: {damage: 1}}", `"Health" is only for some groups`},
	} {
		_, found := check("gasctl: 1\n" + c.yaml)
		if len(found) != 1 || !strings.Contains(found[0].Message+found[0].Help, c.want) {
			t.Errorf("%s\ngave %+v\nwant one that says %s", c.yaml, found, c.want)
		}
	}
}

func TestTheWarningsSetting(t *testing.T) {
	const project = "gasctl: 1\neffects: {E: {duration: 1, period: 2}}\n"
	for setting, want := range map[string]string{"": "[warning]", "warnings: {never-ticks: error}": "[error]", "warnings: {never-ticks: off}": "[]", "warnings: {implausible: off}": "[warning]"} {
		_, found := check(project + setting)
		severities := []diag.Severity{}
		for _, d := range found {
			severities = append(severities, d.Severity)
		}
		if got := fmt.Sprint(severities); got != want {
			t.Errorf("with %q: got %s, want %s", setting, got, want)
		}
	}
}

func TestABlankWeightBesideLargeOnes(t *testing.T) {
	for weights, want := range map[[3]string]string{
		{"1237", "", "8600"}: "[blank-weight at 3]", {"5", "", "30"}: "[]", {"", "", ""}: "[]", {"50", "", ""}: "[]", {"1237", "1", "8600"}: "[]",
	} {
		sheet := fmt.Sprintf("name,entries.item,entries.weight\nPool,A,%s\n,B,%s\n,C,%s\n", weights[0], weights[1], weights[2])
		_, found := checkFiles(fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1\nitems: {A: {}, B: {}, C: {}}")}, "data/loot.csv": {Data: []byte(sheet)}})
		if codesAndLines(found) != want {
			t.Errorf("%q: got %v, want %s", weights, found, want)
		}
	}
}

func TestSheetsThatAreRight(t *testing.T) {
	const scaled = "sheets: [{file: data/abilities.csv, scale: {cooldown: 1000}}]\nwarnings: {no-effects: off}\nabilities: {Odd: {template: true, allow: [implausible]}}"
	const cooldowns = "name,cooldown,allow,extends,disabled\nA,2000\nB,3000\nC,0.5,"
	for _, c := range []struct{ yaml, file, sheet, want string }{
		{scaled, "abilities", cooldowns, "[already-scaled at 4]"},
		{scaled, "abilities", cooldowns + "implausible", "[]"},
		{scaled, "abilities", cooldowns + ",Odd", "[]"},
		{scaled, "abilities", cooldowns + ",,yes", "[]"},
		{"sheets: [{file: data/T.csv, scale: {v: 1000}}]\ntables: {T: {key: id, allow: [implausible], columns: {id: int, v: float}}}", "T", "id,v\n1,2000\n2,0.5", "[]"},
		{"tables: {T: {key: id, columns: {id: int, v: {type: float, scale: 100}}}}", "T", "id,v\n1,30\n2,0.5", "[]"},
		{"items: {A: {}}", "affixes", "name,kind,weight\na,prefix,100\nb,prefix,50\nc,suffix,", "[]"},
		{"sheets: [{file: data/items.csv, skip: {name: name}}]", "items", "name,level\nA,1\nname,level\nB,2", "[]"},
		{`sheets: [{file: data/effects.csv, set: {xp: "{amount}{unit} * rank"}}]`, "effects", "name,amount,unit\nA,20,%\nB,3,", "[]"},
		{"", "effects", "name,xp\nA,2027/3/4\nB,12/4/2027\nC,1000-10-5", "[wrong-type at 2 wrong-type at 3]"},
	} {
		_, found := checkFiles(fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1\n" + c.yaml)}, "data/" + c.file + ".csv": {Data: []byte(c.sheet)}})
		if got := codesAndLines(found); got != c.want {
			t.Errorf("%s\n%s\ngave %v, want %s", c.yaml, c.sheet, found, c.want)
		}
	}
}

func codesAndLines(found diag.Diagnostics) string {
	all := []string{}
	for _, d := range found {
		all = append(all, fmt.Sprint(d.Code, " at ", d.Pos.Line))
	}
	return fmt.Sprint(all)
}

func TestATableUsesWhatItsReferencesLeadTo(t *testing.T) {
	result, _ := check(`gasctl: 1
items: {Axe: {}, Bow: {}, Cap: {}}
tables:
  Shops: {key: id, columns: {id: int}}
  Wares: {key: id, columns: {id: int, shop: {type: ref, to: Shops, optional: true}, item: {type: ref, to: items, optional: true}}, rows: [{id: 1, item: Bow}, {id: 2}]}`)
	var got []string
	result.References(func(user, used *loader.Asset, _ diag.Pos) { got = append(got, user.Name+" uses "+used.Name) })
	if want := []string{"Wares uses Shops", "Wares uses Bow"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A magnitude without parameters is compiled once for all that use it, which must not show.
func TestAMagnitudeAloneIsAsItIsInAnEffect(t *testing.T) {
	g := game(t, `
attributes: {A: {}}
magnitudes: {M0: source.A + 1, M1: M0 * M0, M2: 1d6 + M1, M3: M2 - M2, M4: s = M1; s * s, M5: M4 + M4 + M3, Z: M5 / M1}
effects: {E: {add: {A: Z}}}`)
	alone, used := g.Magnitudes[6].Formula, g.Effects[0].Modifiers[0].Magnitude
	if got, want := g.Describe(alone, nil), g.Describe(used, nil); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	streams := map[uint64]bool{0: true}
	for _, n := range g.Formulas[alone].Nodes {
		streams[n.Stream] = true
	}
	if len(streams) != 3 {
		t.Errorf("its two rolls have %d streams", len(streams)-1)
	}
}

func TestDefaultsAreFilledIn(t *testing.T) {
	g := game(t, `
layers: [first, middle, last]
slots: {hand: 1}
tags: [A.B.C]
attributes: {Speed: {}}
curves: {Cost: {values: [100, 300]}}
effects:
  Born: {duration: infinite, add: {Speed: 1}}
  Buff: {duration: 1, add: {Speed: 1}, modifiers: [{attribute: Speed, magnitude: 1, layer: middle}]}
abilities: {Attack: {}, Own: {}, Late: {}, Aura: {passive: true}}
profiles: {Hero: {xp_to_next: Cost, initial_effects: [Born], abilities: [Attack]}}
units: {Mage: {profile: Hero, abilities: [Aura, Own], learn: [Late, Own, Late]}}
items: {Sword: {slot: hand, add: {Speed: 1}, shape: [XX, X.]}}`)
	var rotation []string
	for _, step := range g.Units[0].Rotation {
		rotation = append(rotation, g.Abilities[step.Ability].Name)
	}
	born, buff := g.Effects[0].Modifiers, g.Effects[1].Modifiers
	for _, c := range []struct{ what, got, want string }{
		{"tags", fmt.Sprint(model.Names(g.Tags)), "[A A.B A.B.C]"},
		{"layers", fmt.Sprint(born[0].Layer, buff[0].Layer, buff[1].Layer, g.Items[0].Modifiers[0].Layer), "0 2 1 0"},
		{"experience", fmt.Sprint(g.Profiles[0].TotalXP, g.Profiles[0].MaxLevel), "[0 100 400] 3"},
		{"rotation", fmt.Sprint(rotation), "[Late Own Attack]"},
		{"shape", fmt.Sprint(g.Items[0].Shape), "{2 2 [true true true false] false}"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s, want %s", c.what, c.got, c.want)
		}
	}
}

func TestCapturesAndHeldRollsAreLifted(t *testing.T) {
	const prefix = "attributes: {A: {default: 1}, B: {}}\neffects:\n  X: {}\n  E: "
	for effect, want := range map[string]string{
		"{add: {A: 1d6 + source.B}}":                                                   "roll(1, 6) + source.B",
		"{duration: 1, add: {A: 1d6 + source.B}}":                                      "on_apply(roll(1, 6)) + source.B",
		"{duration: 1, add: {A: a = source.A; on_apply(a * 2)}}":                       "on_apply(v1 = source.A; v1 * 2)",
		"{duration: 1, add: {A: 'sum(i, 1, 3, 1d6)'}}":                                 "on_apply(sum(v1, 1, 3, roll(1, 6)))",
		"{add: {A: {attribute: B, capture: on_create, use: base}}}":                    "on_create(base(source.B))",
		"{add: {A: {per_level: B, coefficient: 2, pre_add: 1}}}":                       "2 * ((target.level - 1) * source.B + 1)",
		"{duration: 1, triggers: [{when: kill, effect: X, rank: on_apply(source.B)}]}": "on_apply(target.B)",
	} {
		g := game(t, prefix+effect)
		e := g.Effects[0]
		var id model.FormulaID
		if len(e.Modifiers) > 0 {
			id = e.Modifiers[0].Magnitude
		} else {
			id = e.Triggers[0].Rank
		}
		if got := g.Describe(id, e.Variables); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", effect, got, want)
		}
	}
}

func TestTheSizeOfAFormulaIsLimited(t *testing.T) {
	doubling := func(times int) string {
		yaml := "gasctl: 1\nmagnitudes:\n  M0: rank\n"
		for i := 1; i <= times; i++ {
			yaml += fmt.Sprintf("  M%d: M%d + M%[2]d\n", i, i-1)
		}
		return yaml
	}
	if _, found := check(doubling(15)); len(found) > 0 { // 65,535 nodes
		t.Error(found)
	}
	if _, found := check(doubling(60)); len(found) != 1 || found[0].Code != diag.Limit {
		t.Errorf("got %v, want one limit", found)
	}
}

const armoury = `
slots: {hand: 1}
profiles: {Hero: {max_level: 9}}
units: {法师: {profile: Hero}, Mage: {}}
items: {Rage: {slot: hand}}
effects: {Rage: {}, Calm: {}}`

func TestLoadout(t *testing.T) {
	g := game(t, armoury)
	for text, want := range map[string]string{
		"Mage":                            "0 0 []",
		"法师 ＠６＋ Calm":                     "1 6 [{-1 0}]",
		"Mage@70+items.Rage+effects.Rage": "0 70 [{0 -1} {-1 1}]",
		"Mage+Rage":                       "ambiguous",
		"mage":                            "unknown-name",
		"Mage@2*5":                        "unknown-name",
		"Mage+":                           "unknown-name",
		"Mage@":                           "wrong-type",
		"Mage@0":                          "out-of-range",
		"法师@10":                           "out-of-range",
	} {
		loadout, err := validate.Loadout(g, text, diag.InText("argument", text))
		var extras []string
		for _, extra := range loadout.Extras {
			extras = append(extras, fmt.Sprintf("{%d %d}", extra.Item, extra.Effect))
		}
		got := fmt.Sprint(loadout.Unit, loadout.Level, extras)
		if err != nil {
			got = strings.Trim(err.Error()[strings.LastIndex(err.Error(), "["):], "[]")
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzLoadout(f *testing.F) {
	g := game(f, armoury)
	f.Add("法师@6+items.Rage+Calm")
	f.Fuzz(func(t *testing.T, text string) {
		if loadout, err := validate.Loadout(g, text, diag.InText("argument", text)); err == nil && loadout.Unit == model.None {
			t.Errorf("%q has no unit and no fault", text)
		}
	})
}

func FuzzProject(f *testing.F) {
	files, _ := filepath.Glob("testdata/faults/*.yaml")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, found := check(text)
		for _, d := range found {
			if d.Pos.File() == "" || d.Message == "" {
				t.Errorf("%+v lacks a place or a message", d)
			}
		}
	})
}
