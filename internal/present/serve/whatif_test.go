package serve

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/internal/project"
	"gasctl/model"
)

func projectOf(t *testing.T, assets string) *project.Project {
	p, found := project.ReadFS(fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1\nname: test\n" + assets)}}).Check(nil)
	if p == nil {
		t.Fatal(found)
	}
	return p
}

func TestAFactorScalesACurveEverywhere(t *testing.T) {
	saved := projectOf(t, `
curves:
  Keys: {keys: {0: 0, 0.5: 20%, 2: -3, 4: 7}}
  Cubic: {interp: cubic, keys: {0: {value: 1, out: 9}, 2: 5, 4: {value: 2, in: -3}}}
  List: {values: [4, 9, 11]}
  Mixed: {formula: 10 + x, range: 0..4, keys: {2: 50}}
  Constant: {formula: 7, range: 0..4}
  Child: {extends: Keys, keys: {4: 8}}
  Steps: {formula: "a = max(x,\n  1)\nb = 2; a +\n  b\n", range: 0..4}
`)
	for id, curve := range saved.Game.Curves {
		trial, err := applyWhatIfs(&snapshot{project: saved}, []whatIf{{"curves." + curve.Name, "1.5", holdsCurve}})
		if err != nil {
			t.Fatalf("%s: %v", curve.Name, err)
		}
		for x := 0.0; x <= 4; x += 0.25 {
			if got, want := trial.tried.Game.Curves[id].At(x), 1.5*curve.At(x); math.Abs(got-want) > 1e-9 {
				t.Errorf("%s(%v) is %v, not %v", curve.Name, x, got, want)
			}
		}
	}

	trial, err := applyWhatIfs(&snapshot{project: saved}, []whatIf{{"curves.List", "2", holdsCurve}, {Path: "curves.List.values.1", Value: "5"}})
	if err != nil {
		t.Fatal(err)
	}
	if got := trial.tried.Game.Curves[model.Find[int32](saved.Game.Curves, "List")].At(1); got != 10 {
		t.Errorf("a key that is tried as 5 and doubled is %v", got)
	}
}

func TestAnAnchorFollowsItsEntry(t *testing.T) {
	table := func(entries string) *project.Project {
		return projectOf(t, "items: {A: {}, B: {}, C: {}}\nloot: {T: {entries: ["+entries+"]}}")
	}
	const a, b, moreA = "{item: A, weight: 2}", "{item: B, weight: 2}", "{item: A, weight: 2, count: 5}"
	for _, c := range []struct {
		why           string
		before, after []string
		want          string // the number of the first entry afterwards, or "" if it is lost
	}{
		{"nothing changes", []string{a, b}, []string{a, b}, "1"},
		{"they are swapped", []string{a, b}, []string{b, a}, "2"},
		{"it moves and changes", []string{a, b}, []string{"C", b, moreA}, "3"},
		{"it is removed", []string{a, b}, []string{b}, ""},
		{"another item takes its place", []string{a, b}, []string{"{item: C, weight: 2}", b}, ""},
		{"its item gets a second entry", []string{a, b}, []string{moreA, a, b}, "2"},
		{"two of one item are swapped", []string{a, moreA}, []string{moreA, a}, "2"},
		{"one of two of an item changes", []string{a, moreA}, []string{"{item: A, weight: 2, count: 2}", moreA}, "1"},
		{"one of two of an item is removed", []string{a, moreA}, []string{moreA}, ""},
		{"one of two of an item becomes another", []string{a, moreA}, []string{b, moreA}, ""},
	} {
		const path = "loot.T.entries.1.weight"
		_, anchors := anchorsOf(table(strings.Join(c.before, ", ")).Values, path)
		got, found := followAnchors(table(strings.Join(c.after, ", ")).Values, path, anchors)
		if found != (c.want != "") || found && got != strings.Replace(path, "1", c.want, 1) {
			t.Errorf("%s: it is at %q", c.why, got)
		}
	}
}

func TestEveryListOfRecordsHasAnchors(t *testing.T) {
	game := func(first, second string) *project.Project {
		fill := strings.NewReplacer("FIRST", first, "SECOND", second)
		return projectOf(t, fill.Replace(`
attributes: {A: {}, B: {}}
items: {A: {}, B: {}}
effects: {Buff: {duration: 1, modifiers: [{attribute: FIRST, op: add, magnitude: 1}, {attribute: SECOND, op: add, magnitude: 1}]}}
types: {Cost: {type: record, columns: {item: {type: ref, to: items}, count: int}}}
tables:
  Quests:
    key: id
    columns: {id: int, cost: {type: Cost, list: true}}
    rows: [{id: 1, cost: [{item: FIRST, count: 1}, {item: SECOND, count: 1}]}]
`))
	}
	before, after := game("A", "B"), game("B", "A")
	for path, want := range map[string]string{
		"effects.Buff.modifiers.1.magnitude": "effects.Buff.modifiers.2.magnitude",
		"Quests.1.cost.1.count":              "Quests.1.cost.2.count",
	} {
		label, anchors := anchorsOf(before.Values, path)
		if got, _ := followAnchors(after.Values, path, anchors); got != want || label[3] != "A" {
			t.Errorf("%s is called %v, and moves to %q", path, label, got)
		}
	}
}
