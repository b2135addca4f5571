package loader

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/internal/testkit/testtree"
	"gasctl/schema"
)

// folderOf makes a project from the text of its settings, and then names and texts of other files.
func folderOf(settings string, others ...string) fstest.MapFS {
	files := fstest.MapFS{SettingsFile: {Data: []byte(settings)}}
	for pair := range slices.Chunk(others, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func resolved(files fs.FS, sets ...string) (*Project, diag.Diagnostics) {
	var report diag.List
	project := Read(files, &report).Resolve(overridesOf(sets...), &report)
	return project, report.Sorted()
}

func overridesOf(sets ...string) (overrides []Override) {
	for _, set := range sets {
		path, text, _ := strings.Cut(set, "=")
		overrides = append(overrides, Override{"--set", path, text})
	}
	return overrides
}

func outlineAt(p *Project, path string) string {
	node, err := p.Find(path)
	if err != nil {
		return err.Error()
	}
	return testtree.Outline(node)
}

func placesAndCodes(faults diag.Diagnostics) string {
	var parts []string
	for _, d := range faults {
		parts = append(parts, strings.TrimPrefix(d.Pos.String(), SettingsFile+":")+" "+string(d.Code))
	}
	return strings.Join(parts, ", ")
}

func TestTypedForm(t *testing.T) {
	for _, c := range []struct{ yaml, path, want string }{
		{"effects: {A: {Tick On Apply: 是, DURATION: Infinite, period: 010}}", "effects.A", "{tick_on_apply:true duration:infinite period:10}"},
		{"effects: {1001: {tags: no, then: 火球, heal: , title: ' x '}}", "effects.1001", "{tags:[no] then:[{effect:火球}] title:x}"},
		{"effects: {A: {modifiers: {op: Add-Final, magnitude: 1.1%}}}", "effects.A", "{modifiers:[{op:add_final magnitude:0.011}]}"},
		{"effects: {A: {params: {a: null, b: 1d6}, if: yes, tags_if: {A.B: x > 1}}}", "effects.A", "{params:{a:~ b:1d6} if:true tags_if:{A.B:x > 1}}"},
		{"effects: {A: {damage: {attribute: X, coefficient: {curve: C}}}}", "effects.A.damage", "{attribute:X coefficient:{curve:C}}"},
		{"effects:\n  A:\n    damage: a = 1;\n      a\n    grants: A, B", "effects.A", "{damage:a = 1; a grants:[A B]}"},
		{"magnitudes: {A: 5, B: a * 2}", "magnitudes.B", "a * 2"},
		{"curves: {A: {keys: {1.0: 5, 50%: {value: 1, in: 2}}}}", "curves.A.keys", "{1:{value:5} 0.5:{value:1 in:2}}"},
		{"items: {A: {size: 1 × 3}}", "items.A.size", "{width:1 height:3}"},
		{"units: {A: {rotation: [X, {ability: Y, if: a}], profile: Null}}", "units.A", "{rotation:[{ability:X} {ability:Y if:a}] profile:Null}"},
		{"tables: {T: {key: id, columns: {id: int}}}", "tables.T", "{key:[id] columns:{id:{type:int}}}"},
		{"Damage Types: {a: }", "damage_types.a", "{}"},
		{"tags: [A.B, A.B, {C: {title: c}}, C]", "tags.C", "{title:c}"},
		{"warnings: {Never Ticks: OFF}", "warnings", "{never-ticks:off}"},
		{"effects:\n  A: {template: true, add: {X: 1, Y: 1}, tags: [P], damage: {curve: C}}\n  B: {extends: A, add: {Y: 2}, tags: [], damage: {attribute: X}}\n  C: {extends: B, add: {X: }}",
			"effects.C", "{add:{X:1 Y:2} tags:[] damage:{attribute:X} extends:[B]}"},
		{"curves: {A: {keys: {1: 1, 2: 2}}, B: {extends: A, keys: {2.0: 5}}}", "curves.B.keys", "{1:{value:1} 2:{value:5}}"},
		{"effects: {A: {disabled: true, nonsense: [1]}}\n---\neffects: {A: {heal: 1}}", "effects.A", "{heal:1}"},
	} {
		project, faults := resolved(folderOf(c.yaml))
		if got := outlineAt(project, c.path); got != c.want || len(faults) > 0 {
			t.Errorf("%s\ngave %s\nwant %s\n%v", c.yaml, got, c.want, faults)
		}
	}
}

func TestListsAndYAMLInCells(t *testing.T) {
	project, faults := resolved(folderOf("gasctl: 1", "data/effects.csv",
		"name,tags,then,on_expire,damage\nA,X|Y,\"[{effect: B, chance: 20%}]\",B;C,{curve: C}\n"))
	want := "{tags:[X Y] then:[{effect:B chance:0.2}] on_expire:[{effect:B} {effect:C}] damage:{curve:C}}"
	if got := outlineAt(project, "effects.A"); got != want || len(faults) > 0 {
		t.Errorf("got %s\n%v", got, faults)
	}
}

func TestFaultsOfAssets(t *testing.T) {
	for _, c := range []struct{ yaml, want, says string }{
		{"effects: {A: {duraton: 1}}", "1:15 unknown-field", `"duration"`},
		{"effects: {A: {stacking.limit: 1}}", "1:15 unknown-field", "stacking: {limit"},
		{"effects: {A: {period: 1, Period: 2}}", "1:26 duplicate", "1:15"},
		{"effects: {A: {damage: '1,5'}}", "1:23 ambiguous", "point"},
		{"effects: {A: {damage: 1e999}}", "1:23 out-of-range", "large"},
		{"effects: {A: {modifiers: {op: multiply}}}", "1:31 ambiguous", "compound"},
		{"effects: {A: {stacking: {by: sorce, limit: 1.5}}}", "1:30 wrong-type, 1:44 wrong-type", `"source"`},
		{"effects:\n  A:\n    damage:\n      a = 1\n      a * 2", "4:7 formula", `"|"`},
		{"effects:\n  A:\n    damage: >\n      a = 1\n      b = 2; a", "3:13 formula", `"|"`},
		{"effects:\n  A:\n    damage:5", "3:5 wrong-type", "space"},
		{"effects: [A]", "1:10 wrong-type", "map"},
		{"curves: {A: {keys: {1: 1, 1.0: 2, x: 3}}}", "1:27 duplicate, 1:35 wrong-type", "1:21"},
		{"curves: {A: {values: [1, .nan, ~]}}", "1:26 wrong-type, 1:32 wrong-type", "entry 2"},
		{"curves:\n  A:\n    values: 1,000", "3:13 ambiguous", "comma"},
		{"items: {A: {size: 3}}", "1:19 wrong-type", "2x3"},
		{"items: {Long Sword: {}}", "1:9 wrong-type", "letters"},
		{"name: ../x", "1:7 wrong-type", "letters"},
		{"items: {a: {}, A: {}}", "1:16 duplicate", "1:9"},
		{"items: {A: {}}\n---\nitems: {A: {}}", "3:9 duplicate", "1:9"},
		{"tags: [State.A, state.B, X..Y]", "1:17 duplicate, 1:26 wrong-type", `"State"`},
		{"tags: {A: {title: a}}\n---\ntags: {A: {title: b}}", "3:8 duplicate", "twice"},
		{"items: {A: {extends: Swrod}, Sword: {}}", "1:22 unknown-name", `"Sword"`},
		{"items: {A: {extends: B}, B: {disabled: true}}", "1:22 unknown-name", "disabled"},
		{"items: {D: {extends: B}, B: {extends: C}, C: {extends: B}}", "1:39 cycle", "B -> C -> B"},
		{"efects: {A: {}}\n---\neffects: {B: {extends: A}}", "1:1 unknown-field", `"effects"`},
		{"layer: [a]", "1:1 unknown-field", `"layers"`},
		{"gasctl: 2\nnovelty: 1", "1:9 version", "newer"},
		{"sources: [../x, missing]", "1:11 out-of-range", "outside"},
		{"version https://git-lfs.github.com/spec/v1\n", "gasctl.yaml unreadable", "LFS"},
		{"items: {A: &a {stak: 1}, B: *a, C: {<<: *a}}", "1:16 unknown-field", `"stack"`},
		{"sources: missing", "1:10 unreadable", "no file"},
	} {
		_, faults := resolved(folderOf(c.yaml))
		if got := placesAndCodes(faults); got != c.want || !strings.Contains(faults[0].Message+faults[0].Help, c.says) {
			t.Errorf("%s\ngave %s, want %s and %q\n%v", c.yaml, got, c.want, c.says, faults)
		}
	}
}

func TestAFaultLeavesInvalidAndIsInherited(t *testing.T) {
	project, _ := resolved(folderOf("effects: {A: {duraton: 1, period: 1}, B: {extends: A}, C: {}}"))
	if got := outlineAt(project, "effects.B"); got != "{period:1 duration:! extends:[A]}" {
		t.Errorf("got %s", got)
	}
	for name, faulty := range map[string]bool{"A": true, "B": true, "C": false} {
		if project.Asset(schema.Effects, name).Faulty != faulty {
			t.Errorf("%s: Faulty is not %v", name, faulty)
		}
	}
}

func TestABrokenFileMakesItsKindsIncomplete(t *testing.T) {
	project, faults := resolved(folderOf("gasctl: 1", "data/a.yaml", "effects:\n  A: {\nunits:\n  B: {}", "data/b.yaml", "life: X"))
	if !project.Incomplete[schema.Effects] || !project.Incomplete[schema.Units] || project.Incomplete[schema.Curves] || len(faults) != 2 {
		t.Errorf("incomplete: %v\n%v", project.Incomplete, faults)
	}
}

func TestWhichFilesAreSources(t *testing.T) {
	names := []string{"data/a.yaml", "data/b/c.YML", "data/old/d.yaml", "data/.e.yaml", "data/~$f.xlsx", "data/.git/g.yaml", "data/h.png", "i.yaml"}
	for settings, want := range map[string]string{
		"gasctl: 1":                          "data/a.yaml data/b/c.YML data/old/d.yaml",
		"exclude: data/old/**":               "data/a.yaml data/b/c.YML",
		"sources: ./data/\nexclude: data/b":  "data/a.yaml data/old/d.yaml",
		`sources: ['*.yaml', 'data\*.yaml']`: "data/a.yaml i.yaml",
		"sources: [i.yaml, '**']":            "data/a.yaml data/b/c.YML data/old/d.yaml i.yaml",
		"exclude: ['**/old', data/b*]":       "data/a.yaml",
		"sources: []":                        "",
	} {
		files := folderOf(settings)
		for _, name := range names {
			files[name] = &fstest.MapFile{}
		}
		var report diag.List
		sources := Read(files, &report)
		if got := strings.Join(sources.Files()[1:], " "); got != want || len(report.Sorted()) > 0 {
			t.Errorf("%s: got %s\n%v", settings, got, report.Sorted())
		}
		for _, name := range names {
			if sources.IsSource(name) != slices.Contains(sources.Files(), name) {
				t.Errorf("%s: IsSource(%s) disagrees with Files", settings, name)
			}
		}
	}
}

func TestLinksAreFollowedAndHugeFilesRefused(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, folderOf("gasctl: 1", "shared/a.yaml", "items: {A: {}}", "data/huge.yaml", "")); err != nil {
		t.Fatal(err)
	}
	if os.Symlink("../shared", filepath.Join(root, "data", "link")) != nil || os.Symlink(".", filepath.Join(root, "data", "loop")) != nil {
		t.Skip("links cannot be made here")
	}
	if err := os.Truncate(filepath.Join(root, "data", "huge.yaml"), 256<<20+1); err != nil {
		t.Fatal(err)
	}
	project, faults := resolved(os.DirFS(root))
	if project.Asset(schema.Items, "A") == nil || placesAndCodes(faults) != "data/huge.yaml limit" {
		t.Errorf("got %v", faults)
	}
}

func TestASlipInTemplateOrDisabledIsOneFault(t *testing.T) {
	project, faults := resolved(folderOf("items:\n  A: {templat: yes}\n  B: {template: ture}\n  C: {disable: true}\n  D: {templat: no}\n---\nitems: {C: {}}"))
	if got := placesAndCodes(faults); got != "2:7 unknown-field, 3:17 wrong-type, 4:7 unknown-field, 5:7 unknown-field" {
		t.Errorf("got %s", got)
	}
	if project.Asset(schema.Items, "A") != nil || !project.Asset(schema.Items, "B").Partial || project.Asset(schema.Items, "D").Partial {
		t.Errorf("A is to be a template, B to be in doubt, and D to be whole")
	}
}
