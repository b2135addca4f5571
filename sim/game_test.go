package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/table"
	"gasctl/validate"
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
	*validate.Result
	tb testing.TB
}

func load(tb testing.TB, assets string) testGame {
	tb.Helper()
	folder := fstest.MapFS{"gasctl.yaml": {Data: []byte(basics)}, "data/more.yaml": {Data: []byte(assets)}}
	var report diag.List
	result := validate.Project(loader.Read(folder, &report).Resolve(nil, &report), &report)
	if found := report.Sorted(); found.Count(diag.Error) > 0 {
		tb.Fatalf("%v\n%s", found, assets)
	}
	return testGame{result, tb}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (g testGame) loadout(text string) model.Loadout {
	return must(validate.Loadout(g.Game, text, diag.InText("test", text)))
}

func (g testGame) damage(source, name, target string, uses int) Damage {
	return Damage{
		Game: g.Game, Source: g.loadout(source), Target: g.loadout(target), Uses: uses, Duration: model.DefaultDuration,
		Ability: model.Find[model.AbilityID](g.Game.Abilities, name), Effect: model.Find[model.EffectID](g.Game.Effects, name),
	}
}

func (g testGame) duel(attacker, defender string, seconds float64) Fight {
	fight := Fight{Game: g.Game, Scenario: Duel(g.loadout(attacker), g.loadout(defender))}
	fight.Scenario.Duration = seconds
	return fight
}

func (g testGame) eval(text string) Eval {
	f, steps, faults := validate.Formula(g.Game, text, diag.InText("test", text))
	if f == nil {
		panic(faults)
	}
	return Eval{Game: g.Game, Formula: f, Steps: steps}
}

func (g testGame) run(study Study, s Sampling) *Result {
	g.tb.Helper()
	result, err := Run(g.tb.Context(), study, s)
	if err != nil {
		g.tb.Fatal(err)
	}
	return result
}

// solved is a study's only cell.
func (g testGame) solved(study Study) Cell {
	cell := must(study.Cells())[0]
	must(cell.Solve(g.tb.Context()))
	return cell
}

// column takes a path such as "summary.mean".
func column(r *Result, path string) *table.Column {
	name, columnName, _ := strings.Cut(path, ".")
	return r.Tables.Table(name).Column(columnName)
}

func figure(r *Result, path string) Estimate { return r.Estimate(column(r, path), 0) }

// want checks columns to the last digit. Each is written as "kill.probability = 0, 0.5, 1".
func (g testGame) want(r *Result, columns ...string) {
	g.tb.Helper()
	for _, line := range columns {
		path, want, _ := strings.Cut(line, " = ")
		c := column(r, path)
		cells := make([]string, c.Len())
		for row := range cells {
			cells[row] = c.Value(row).String()
		}
		if got := strings.Join(cells, ", "); got != want {
			g.tb.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*math.Abs(want) }

// spelt is every cell of a result, at full precision.
func spelt(r *Result) string {
	var text strings.Builder
	for _, t := range r.Tables {
		for row := range t.Len() {
			fmt.Fprintln(&text, t.Name, table.ListOf(t.Row(row)))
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
