package validate_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"gasctl/bundle"
	"gasctl/diag"
	"gasctl/internal/testkit/seeded"
	"gasctl/internal/testkit/testedit"
	"gasctl/loader"
	"gasctl/validate"
)

// A version is a project after it has been read and validated.
type version struct {
	sources *loader.Sources
	result  *validate.Result
	found   diag.Diagnostics
}

// next reads and validates only what differs from v. The zero version gives a fresh run.
func (v version) next(p testedit.Project) (next version) {
	var report diag.List
	if v.sources == nil {
		next.sources = loader.Read(p.Files, &report)
	} else {
		next.sources = v.sources.ReadAgain(p.Files, &report)
	}
	next.result = v.result.Revise(next.sources.Resolve(nil, &report), &report)
	next.found = report.Sorted()
	return next
}

func TestFollowingEditsGivesWhatAFreshRunGives(t *testing.T) {
	tangled := testedit.InFolder(t, "testdata/tangled")
	if found := (version{}).next(tangled).found; found.Count(diag.Error) > 0 || len(found) == 0 {
		t.Fatalf("the project should start with warnings and no errors, and has\n%v", found)
	}
	for name, projects := range map[string][]testedit.Project{
		"tangled": {tangled},
		"cases":   append(testedit.InArchives(t, "../testdata/cases/*.txtar"), testedit.InFolder(t, "../examples/squad")),
	} {
		t.Run(name, func(t *testing.T) {
			seeded.Check(t, func(t *rapid.T) {
				random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
				followEdits(t, projects[random.IntN(len(projects))], random)
			})
		})
	}
}

// Each of these edits changes how an asset compiles or is checked, although that asset does not name the one that is edited.
func TestFollowingFindsTheDependenciesThatHaveNoName(t *testing.T) {
	tangled := testedit.InFolder(t, "testdata/tangled")
	start := version{}.next(tangled.Split())
	for _, edit := range [][]string{
		{", initial_effects: [Ward]", ""},
		{"Health: {pool: MaxHealth}", "Health: {}"},
		{"Health: {pool: MaxHealth}", "Health: {pool: MaxHealth, only: [server]}"},
		{"{params: [n], formula: n * Gain(rank)}", "{formula: Gain(rank)}"},
		{"{params: {heat: 1}, duration: 3, period: 1, damage: Heated", "{params: {hot: 1}, duration: 3, period: 1, damage: 1", "with: {heat", "with: {hot"},
		{"Luck: {}", "Luck: {default: 5}"},
		{"Luck: {}", "Luck: {default: 1 / (level - 3)}"},
		{"MaxMana: 3,", "MaxMana: 30,"},
		{"{formula: 1}", "{formula: 20}"},
		{", grants: [State.Calm]", ""},
		{"only: [server], effects: [Cheat]", "effects: [Cheat]"},
		{"Pouch: {params: {rich: 1}", "Pouch: {params: {rich: true}"},
		{"Axe: {slot", "Axe: {only: [server], slot"},
	} {
		edited := testedit.Project{Files: maps.Clone(tangled.Files)}
		text := string(tangled.Files[loader.SettingsFile].Data)
		if !strings.Contains(text, edit[0]) {
			t.Fatalf("the project has no %q", edit[0])
		}
		edited.Files[loader.SettingsFile] = &fstest.MapFile{Data: []byte(strings.NewReplacer(edit...).Replace(text))}
		t.Run(edit[0], func(t *testing.T) {
			followed := start.next(edited.Split())
			compareVersions(t, followed, version{}.next(edited.Split()))
			compareVersions(t, followed.next(tangled.Split()), start)
		})
	}
}

func TestFollowingFindsWhatANewNameDoesToOtherAssets(t *testing.T) {
	tangled := testedit.InFolder(t, "testdata/tangled").Split()
	start := version{}.next(tangled)
	for _, text := range []string{
		"magnitudes: {k: {formula: 1}}", "magnitudes: {gold: {formula: 1}}", "magnitudes: {Gain: {formula: 1}}", "counters: {rich: {}}", "tags: [A]",
		"attributes: {A: {}}", "curves: {A: {values: [1]}}", "effects: {A: {}}", "abilities: {A: {}}", "items: {A: {}}", "items: {Z: {}}", "units: {A: {stats: {Luck: 9}}}",
		"tables: {A: {key: id, columns: {id: int}}}", "effects: [",
	} {
		edited := testedit.Project{Files: maps.Clone(tangled.Files)}
		edited.Files["data/new.yaml"] = &fstest.MapFile{Data: []byte(text)}
		t.Run(text, func(t *testing.T) {
			followed := start.next(edited)
			compareVersions(t, followed, version{}.next(edited))
			compareVersions(t, followed.next(tangled), start)
		})
	}
}

func followEdits(t *rapid.T, p testedit.Project, random *rand.Rand) {
	if t.Log(p.Name); random.IntN(5) > 0 {
		p = p.Split()
	}
	followed, good := version{}.next(p), p
	const edits = 8
	for i := range edits {
		what := "undo"
		switch {
		case followed.found.Count(diag.Error) == 0:
			good = p
			p, what = p.Edit(random)
		case random.IntN(2) == 0:
			p, what = p.Edit(random)
		default:
			p = good
		}
		t.Log(what)
		followed = followed.next(p)
		fresh := version{}.next(p)
		if compareVersions(t, followed, fresh); fresh.found.Count(diag.Error) == 0 {
			compareBundles(t, followed, fresh, i == edits-1)
		}
	}
}

func compareVersions(t rapid.TB, got, want version) {
	if a, b := inFull(got.found), inFull(want.found); a != b {
		t.Fatalf("following gives\n%s\nand a fresh run gives\n%s", a, b)
	}
	if a, b := usesOf(got.result), usesOf(want.result); a != b {
		t.Fatalf("following gives the references\n%s\nand a fresh run gives\n%s", a, b)
	}
	if want.found.Count(diag.Error) == 0 && !sameResult(got.result, want.result) {
		t.Fatal("following gives another game")
	}
}

// compareBundles takes versions without errors. Encoding is slow, so it is optional.
func compareBundles(t rapid.TB, got, want version, encode bool) {
	for i, shipment := range want.result.Shipments() {
		if len(shipment.Errors) > 0 {
			t.Fatalf("validation has missed these errors of a bundle:\n%v", shipment.Errors)
		} else if !encode {
			continue
		}
		a, _ := bundle.Encode(got.result.Shipments()[i].Game)
		if b, _ := bundle.Encode(shipment.Game); !bytes.Equal(a, b) {
			t.Fatal("following gives another bundle")
		}
	}
}

// inFull writes out all that a user can see of diagnostics.
func inFull(found diag.Diagnostics) string {
	var text strings.Builder
	for _, d := range found {
		line := ""
		if d.Pos.Source != nil {
			line, _ = d.Pos.Excerpt()
		}
		fmt.Fprintf(&text, "%v (%s) %d %q %d %q\n", d, d.Help, d.Width, d.Quote, d.QuoteAt, line)
	}
	return text.String()
}

func usesOf(result *validate.Result) string {
	var lines []string
	result.References(func(user, used *loader.Asset, at diag.Pos) {
		if user != nil {
			lines = append(lines, fmt.Sprint(user.Path(), user.Pos, at, used.Path(), used.Pos))
		}
	})
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func TestAnActivityMayReadRefsToAKindThatHasNoAssets(t *testing.T) {
	_, found := check(`gasctl: 1
counters: {Day: {}}
types: {Gift: {type: record, columns: {item: {type: ref, to: items}, count: int}}}
tables:
  T:
    key: id
    columns: {id: int, gifts: {type: Gift, list: true}, drops: {type: ref, to: loot, list: true}}
    rows: [{id: 1, gifts: [{item: Gem, count: 1}], drops: [Chest]}]
activities: {Open: {limit: 1, gain: T(Day).gifts, loot: ["{T(Day).drops[1]}"]}}`)
	for _, want := range []string{`no item is named "Gem"`, `no loot table is named "Chest"`} {
		if !strings.Contains(found.Error(), want) {
			t.Errorf("got\n%v\nwant %s", found, want)
		}
	}
}
