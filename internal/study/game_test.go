package study_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

// basics is what the tests' games share.
const basics = `
gasctl: 1
tags: [Hit.Crit, State.Marked]
attributes:
  MaxHealth: {default: 100}
  Health: {pool: MaxHealth}
  Attack: {default: 10}
  Armor: {default: 20}
damage_types:
  physical:
    formula: amount * 100 / (100 + target.Armor)
units:
  Post: {}
  Dummy: {immortal: true}
`

type testGame struct {
	*project.Project
	tb testing.TB
}

func load(tb testing.TB, assets string) testGame {
	tb.Helper()
	p, found := project.ReadFS(fstest.MapFS{"gasctl.yaml": {Data: []byte(basics)}, "data/more.yaml": {Data: []byte(assets)}}).Check(nil)
	if p == nil {
		tb.Fatalf("%v\n%s", found, assets)
	}
	return testGame{p, tb}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A call is the name of a study, and its arguments and flags.
type call []string

func (testGame) damage(source, name, target string, uses int) call {
	return call{"damage", source, name, target, "--uses", fmt.Sprint(uses)}
}

func (testGame) duel(attacker, defender string, seconds float64) call {
	return call{"fight", attacker, defender, "--duration", fmt.Sprint(seconds)}
}

func (testGame) eval(text string) call { return call{"eval", text} }

func (g testGame) plan(ctx context.Context, asked call, o sample.Options) (*study.Plan, error) {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, name := range []string{"runs", "error", "workers"} {
		set.String(name, "", "")
	}
	table, planner := set.String("table", "", ""), registry.Named(asked[0]).Flags(set)
	if err := set.Parse(asked[1:]); err != nil {
		return nil, err
	}
	return planner(ctx, g.Call(study.Call{Args: flags.Args(set), Sampling: o, Table: *table}))
}

func (g testGame) try(ctx context.Context, asked call, o sample.Options) (*results.Result, error) {
	plan, err := g.plan(ctx, asked, o)
	if err != nil {
		return nil, err
	}
	return plan.Run(ctx, o)
}

func (g testGame) run(asked call, o sample.Options) *results.Result {
	g.tb.Helper()
	result, err := g.try(g.tb.Context(), asked, o)
	if err != nil {
		g.tb.Fatal(err)
	}
	return result
}

// cell is the first of a study. It has not been solved.
func (g testGame) cell(asked call) study.Cell {
	return must(g.plan(g.tb.Context(), asked, sample.Options{})).Cells[0]
}

func reported(cell study.Cell, sums *sample.Sums) *results.Result {
	r := new(results.Result)
	cell.Report(r, sums)
	return r
}

// column takes a path such as "summary.mean" or "summary.mean_error".
func column(r *results.Result, path string) *results.Column {
	name, columnName, _ := strings.Cut(path, ".")
	return cmp.Or(r.Table(name).Column(columnName), results.Wrap(r.Table(name).Plain()).Column(columnName))
}

func figure(r *results.Result, path string) stats.Estimate { return column(r, path).Estimate(0) }

// want checks columns to the last digit. Each is written as "kill.probability = 0, 0.5, 1".
func (g testGame) want(r *results.Result, columns ...string) {
	g.tb.Helper()
	for _, line := range columns {
		path, want, _ := strings.Cut(line, " = ")
		c := column(r, path)
		cells := make([]string, c.Data.Len())
		for row := range cells {
			cells[row] = c.Shown(row).String()
		}
		if got := strings.Join(cells, ", "); got != want {
			g.tb.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*math.Abs(want) }

// spelt is every cell of a result, at full precision.
func spelt(r *results.Result) string {
	var text strings.Builder
	for _, t := range r.Tables {
		for row := range t.Len() {
			fmt.Fprintln(&text, t.Name, table.ListOf(t.Plain().Row(row)))
		}
	}
	return text.String()
}

// generate writes a game at random. Its rolls are few and discrete, so that most uses are exact,
// and some of its effects are rare, so that workers meet them in different orders.
func generate(seed uint64) string {
	const effects = 6
	random := rand.New(rand.NewPCG(seed, 0))
	one := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	later := func(i int) string { return fmt.Sprint("E", i+1+random.IntN(effects-i-1)) }
	text := `
scenarios:
  S: {duration: 15, attackers: [U, V], defenders: [V, U+Shield+Thorns]}
units:
  U: {abilities: [A0, A1]}
  V: {abilities: [A1], stats: {MaxHealth: 35}}
abilities:
  A0: {cooldown: 1, effects: [E0]}
  A1: {cooldown: 2.5, ` + one("", "cast_time: 0.5, ", "delay: 1, ") + `effects: [E1, ` + later(1) + `]}
effects:
  Shield: {duration: 60, absorb: 12}
  Thorns: {duration: infinite, triggers: [{when: damage_taken, effect: Sting, chance: 50%, cooldown: 5}]}
  Sting: {damage: 2}
`
	for i := range effects {
		fields := []string{
			"damage: " + one("1d3", "2d2 + 0.1", "source.Attack", `"if(chance(30%), 9, 2)"`, "target.Health / 10"),
			one("", "damage_type: physical"), one("", "", "chance: 60%", "heal: 1d2", "tags_if: {Hit.Crit: chance(25%)}"),
			one("", "", "duration: 2, period: 1", "duration: 1d2, period: 1, stacking: {by: target, limit: 2}", "duration: 2, add: {Armor: -5}"),
		}
		if i < effects-1 {
			fields = append(fields, one("", "", "then: [{effect: "+later(i)+", chance: 0.3%}]", "then: [{effect: Sting, to: self}]"))
		}
		text += fmt.Sprintf("  E%d:\n    {", i)
		for _, field := range fields {
			if field != "" {
				text += field + ", "
			}
		}
		text += "}\n"
	}
	return text
}

func forGeneratedGames(t *testing.T, games uint64, check func(t *testing.T, g testGame)) {
	for seed := range games {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { check(t, load(t, generate(seed))) })
	}
}
