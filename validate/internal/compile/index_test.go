package compile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

func compileText(tb testing.TB, text string) *Program {
	var report diag.List
	p := Project(loader.Read(fstest.MapFS{"gasctl.yaml": {Data: []byte(text)}}, &report).Resolve(nil, &report), &report)
	if report.HasErrors() {
		tb.Fatal(report.Sorted())
	}
	return p
}

func TestEachReferenceSpansItsName(t *testing.T) {
	const text = `gasctl: 1
tags: [State.Calm]
attributes: {攻击: {}, Armor: {}}
curves: {Gain: {values: [1]}}
magnitudes: {Twice: 2 * Gain(1)}
effects:
  Hit:
    if: has(target, State.Calm)
    add: {Armor: {attribute: 攻击}}
    xp: |
      x = source.攻击
      x + Twice
abilities: {Jab: {effects: ["Hit"]}}
units: {Monk: {abilities: [Jab]}}
scenarios: {Solo: {attackers: [Monk@2 + Hit]}}
tables: {T: {key: id, columns: {id: {type: ref, to: units}}, rows: [{id: Monk}]}}`
	var got []string
	p := compileText(t, text)
	for _, d := range p.Assets() {
		for _, r := range d.References {
			if start, end := r.Range(); d.Kind != schema.Tags {
				written := []rune(start.Source.Line(int(start.Line)))[start.Column-1 : end.Column-1]
				got = append(got, fmt.Sprintf("%d %s %s", start.Line, string(written), p.At(r.To).Path()))
			}
		}
	}
	want := []string{
		"5 Gain curves.Gain", "9 Armor attributes.Armor", "9 攻击 attributes.攻击", "11 攻击 attributes.攻击",
		"12 Twice magnitudes.Twice", "12 Twice curves.Gain", "8 State.Calm tags.State.Calm",
		"13 Hit effects.Hit", "14 Jab abilities.Jab", "16 Monk units.Monk", "15 Monk units.Monk", "15 Hit effects.Hit",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// manyEffects has n effects that each read a curve and a magnitude of their own, and a what-if on the first thousand magnitudes.
func manyEffects(tb testing.TB, n int) (*Program, *loader.Project) {
	var effects, magnitudes strings.Builder
	var overrides []loader.Override
	for i := range n {
		fmt.Fprintf(&effects, "  E%d: {xp: M%[1]d * Gain(rank)}\n", i)
		if fmt.Fprintf(&magnitudes, "  M%d: 1\n", i); i < 1000 {
			overrides = append(overrides, loader.Override{Path: fmt.Sprint("magnitudes.M", i), Value: "2"})
		}
	}
	p := compileText(tb, "gasctl: 1\ncurves: {Gain: {values: [1]}}\neffects:\n"+effects.String()+"magnitudes:\n"+magnitudes.String())
	return p, p.Project.With(overrides, new(diag.List))
}

func TestARevisionCompilesOnlyWhatCopiesFromItsChanges(t *testing.T) {
	p, thousand := manyEffects(t, 1500)
	curve := p.Project.With([]loader.Override{{Path: "curves.Gain.values.1", Value: "2"}}, new(diag.List))
	for project, want := range map[*loader.Project]struct{ formulas, checked int }{thousand: {2000, 1000}, curve: {0, 1500}} {
		revision, changes := p.Revise(project, new(diag.List))
		affected := slices.DeleteFunc(changes.Affected(func(*index.Definition, *index.Reference) bool { return true }), func(d *index.Definition) bool { return d.Kind != schema.Effects })
		if len(revision.sites)-len(p.sites) != want.formulas || len(affected) != want.checked {
			t.Errorf("the revision does not compile %d formulas and check %d effects", want.formulas, want.checked)
		}
	}
}

func BenchmarkReviseAThousandNumbers(b *testing.B) {
	p, project := manyEffects(b, 10_000)
	for b.Loop() {
		if _, changes := p.Revise(project, new(diag.List)); changes == nil {
			b.Fatal("no revision")
		}
	}
}
