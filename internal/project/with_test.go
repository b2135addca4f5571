package project_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/spf13/pflag"
	"pgregory.net/rapid"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/internal/testkit/seeded"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/sample"
	"gasctl/table"
)

// A bench is a project, and the paths at which it is tried with other values.
type bench struct {
	*project.Project
	paths []string
}

func open(t *testing.T, root string, more ...string) bench {
	root, _ = filepath.Abs(root)
	p, found := project.Read(root).Check(nil)
	if p == nil {
		t.Fatal(found)
	}
	b := bench{p, more}
	var walk func(n *value.Node, path ...string)
	walk = func(n *value.Node, path ...string) {
		if n.Kind != value.Map && n.Kind != value.List {
			b.paths = append(b.paths, loader.FormatPath(path...))
		}
		for i, item := range n.Items {
			walk(item, append(path, strconv.Itoa(i+1))...)
		}
		for _, field := range n.Fields {
			walk(field.Value, append(path, field.Key)...)
		}
	}
	for _, kind := range schema.Kinds {
		for _, a := range slices.Concat(p.Values.Assets[kind], p.Values.Inactive[kind]) {
			if kind != schema.Tables {
				walk(a.Value, string(kind), a.Name)
			}
		}
	}
	return b
}

func tangled(t *testing.T) bench {
	return open(t, "testdata/revised", "Spoils.1.gold", "Spoils.2.gold", "Spoils.1.id", "units.Rat.stats.Attack", "units.Rat.stats.Luck",
		"units.Knight.stats.Attack", "magnitudes.Scaled", "magnitudes.Hidden", "curves.Xp.values.4", "curves.Ramp.keys.2", "slots.hand",
		"effects.Burn.params.added", "effects.Burn.let.Least", "profiles.Hero.max_level", "attributes.Attack.max")
}

var tried = []string{"0", "1", "2", "-1", "0.5", "3", "150%", "40", "1e308", "null", "Least + 1"}

func TestEachWhatIfIsJudgedAsAWholeValidationJudgesIt(t *testing.T) {
	b, accepted, refused := tangled(t), 0, 0
	for _, path := range b.paths {
		for _, text := range tried {
			if b.compare(t, []loader.Override{{Flag: "--set", Path: path, Value: text}}) {
				accepted++
			} else {
				refused++
			}
		}
	}
	if accepted < 200 || refused < 200 {
		t.Errorf("%d what-ifs were accepted and %d were refused, which tests too little", accepted, refused)
	}
}

func TestSeveralWhatIfsAreJudgedAsAWholeValidationJudgesThem(t *testing.T) {
	benches := []bench{tangled(t), open(t, "../../examples/moba")}
	seeded.Check(t, func(t *rapid.T) {
		b := benches[rapid.IntRange(0, 1).Draw(t, "project")]
		numbers := slices.DeleteFunc(slices.Clone(b.paths), func(path string) bool {
			n, _ := b.Values.Find(path)
			return n != nil && n.Kind != value.Number
		})
		override := rapid.Custom(func(t *rapid.T) loader.Override {
			return loader.Override{Flag: "--set", Path: rapid.SampledFrom(numbers).Draw(t, "path"), Value: rapid.SampledFrom(tried[1:8]).Draw(t, "value")}
		})
		b.compare(t, rapid.SliceOfN(override, 2, 4).Draw(t, "overrides"))
	})
}

func TestWhatIfsLeaveTheProjectAsItIs(t *testing.T) {
	b := tangled(t)
	var all sync.WaitGroup
	for _, path := range b.paths {
		all.Go(func() { _, _ = b.With(loader.Override{Path: path, Value: "0"}) })
		all.Go(func() { _, _ = b.With(loader.Override{Path: path, Value: "3"}) })
	}
	all.Wait()
	if fresh, _ := b.Folder.Check(nil); !reflect.DeepEqual(spelt(b.Project), spelt(fresh)) {
		t.Error("the game has changed")
	}
}

func TestAWarningThatIsTakenForAnErrorStopsAWhatIf(t *testing.T) {
	strict, err := tangled(t).With(loader.Override{Path: "warnings.never-ticks", Value: "error"})
	if err != nil {
		t.Fatal(err)
	}
	_, err = strict.With(loader.Override{Path: "effects.Burn.period", Value: "9"})
	if found, _ := errors.AsType[diag.Diagnostics](err); len(found) != 1 || found[0].Code != "never-ticks" {
		t.Errorf("got %v", err)
	}
}

// compare holds With, in one step and in several, to Check, and reports whether the project is valid.
func (b bench) compare(t rapid.TB, overrides []loader.Override) bool {
	whole, found := b.Folder.Check(overrides)
	revised, err := b.With(overrides...)
	if whole == nil || err != nil {
		faults, _ := errors.AsType[diag.Diagnostics](err)
		if found = slices.DeleteFunc(found, func(d diag.Diagnostic) bool { return d.Severity != diag.Error }); faults.Error() != found.Error() {
			t.Fatalf("%v gives %v, and should give %v", overrides, faults, found)
		}
		return false
	}
	want := spelt(whole)
	if !reflect.DeepEqual(spelt(revised), want) {
		t.Fatalf("%v gives another game", overrides)
	}
	if first, err := b.With(overrides[0]); err == nil && len(overrides) > 1 {
		if stepwise, err := first.With(overrides[1:]...); err != nil || !reflect.DeepEqual(spelt(stepwise), want) {
			t.Fatalf("%v gives another game in two steps: %v", overrides, err)
		}
	}
	if len(overrides) > 1 && !reflect.DeepEqual(fought(revised), fought(whole)) {
		t.Fatalf("%v gives another fight", overrides)
	}
	return true
}

func fought(p *project.Project) any {
	scenario := p.Scenarios[0]
	scenario.Duration = min(scenario.Duration, 30)
	call := p.Call(study.Call{Args: []string{scenario.Name}, Sampling: sample.Options{Seed: 1, Runs: 5}})
	call.Scenarios = []model.Scenario{scenario}
	result, err := call.Run(context.Background(), fight.Study.Flags(new(pflag.FlagSet)))
	if err != nil {
		return err.Error()
	}
	var tables table.Set
	for _, t := range result.Tables {
		tables = append(tables, t.Plain())
	}
	return tables
}

// spelt gives all that a project has compiled to, with each formula in place of its id.
func spelt(p *project.Project) []any {
	return []any{spell(p.Game, reflect.ValueOf([]any{p.Game, p.Scenarios, p.Targets}))}
}

func spell(game *model.Game, v reflect.Value) any {
	var parts []any
	switch {
	case v.Type() == reflect.TypeFor[model.FormulaID]() && v.Int() != model.None:
		return game.Formulas[v.Int()]
	case v.Type() == reflect.TypeOf(game.Formulas), v.Kind() == reflect.Func:
	case v.Type() == reflect.TypeOf(game.Tables):
		for _, t := range game.Tables {
			for row := range t.Len() {
				parts = append(parts, t.Row(row))
			}
		}
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
		if !v.IsNil() {
			return spell(game, v.Elem())
		}
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, spell(game, v.Index(i)))
		}
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			parts = append(parts, spell(game, field))
		}
	case v.CanInterface():
		return v.Interface()
	default:
		return fmt.Sprint(v)
	}
	return parts
}
