package gas_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/sim/fight"
	"gasctl/sim/gas"
	"gasctl/validate"
)

// common is what the tests' games share. A test adds its own assets in a second file.
const common = `
gasctl: 1
blocks_abilities: [State.Stunned]
slots: {hand: 2, neck: 1}
tags: [State.Stunned, State.Silenced, State.Frozen, State.Dead, Life.Full, Life.Empty, Effect.Fire.Big, Hit.Crit]
attributes:
  MaxHealth: {default: 100}
  Health: {pool: MaxHealth}
  MaxMana: {default: 100}
  Mana: {pool: MaxMana}
  Power: {default: 10}
  Speed: {default: 100}
  Count: {}
effects:
  Hurt: {params: {amount: 10}, damage: amount}
  Mend: {params: {amount: 10}, heal: amount}
  Note: {params: {amount: 1}, add: {Count: amount}}
  Double: {percent: {Power: 100%}}
  Stun: {duration: 1, grants: [State.Stunned]}
  Freeze: {duration: 2, grants: [State.Frozen]}
units:
  Post: {}
  Dummy: {immortal: true}
`

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A game is a validated project.
type game struct {
	*validate.Result
	t failer
}

func check(files ...string) (*validate.Result, error) {
	folder := fstest.MapFS{"gasctl.yaml": {Data: []byte(files[0])}}
	for i, text := range files[1:] {
		folder[fmt.Sprintf("data/%d.yaml", i)] = &fstest.MapFile{Data: []byte(text)}
	}
	var report diag.List
	result := validate.Project(loader.Read(folder, &report).Resolve(nil, &report), &report)
	if found := report.Sorted(); found.Count(diag.Error) > 0 {
		return nil, found
	}
	return result, nil
}

func load(t failer, files ...string) game {
	t.Helper()
	result, err := check(files...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return game{result, t}
}

// must is for calls that cannot fail on the tests' own games.
func must[T any](value T, err error) T {
	ok(err)
	return value
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func (g game) effect(name string) model.EffectID {
	return model.Find[model.EffectID](g.Game.Effects, name)
}

func (g game) ability(name string) model.AbilityID {
	return model.Find[model.AbilityID](g.Game.Abilities, name)
}

func (g game) attribute(name string) model.AttributeID {
	return model.Find[model.AttributeID](g.Game.Attributes, name)
}

func (g game) item(name string) model.ItemID { return model.Find[model.ItemID](g.Game.Items, name) }

func (g game) recruit(loadout string, team int) gas.Recruit {
	return gas.Recruit{Loadout: must(validate.Loadout(g.Game, loadout, diag.InText("test", loadout))), Team: team}
}

// duel makes a world with two enemies.
func (g game) duel(first, second string) (w *gas.World, a, b *gas.Unit) {
	w = gas.NewWorld(g.Game)
	return w, must(w.Spawn(g.recruit(first, 0))), must(w.Spawn(g.recruit(second, 1)))
}

func (g game) newFight(w *gas.World, name string) (*fight.Fight, error) {
	s := &g.Scenarios[slices.IndexFunc(g.Scenarios, func(s model.Scenario) bool { return s.Name == name })]
	return fight.New(w, s, fight.LineUp(g.Game, s, 1))
}

func (g game) fight(name string) *fight.Fight { return must(g.newFight(gas.NewWorld(g.Game), name)) }

func (g game) plainFight(name string) *fight.Fight {
	return must(g.newFight(gas.NewPlainWorld(g.Game), name))
}

// read gives a unit's attribute, or its level, xp or tags.
func (g game) read(u *gas.Unit, what string) string {
	switch what {
	case "level":
		return fmt.Sprint(u.Level())
	case "xp":
		return fmt.Sprint(u.Progress().XP)
	case "alive":
		return fmt.Sprint(u.Alive())
	case "tags":
		var names []string
		for _, tag := range u.Tags() {
			names = append(names, g.Game.Tags[tag].Name)
		}
		return strings.Join(names, ",")
	}
	return fmt.Sprint(must(u.Value(g.attribute(what))))
}

// want checks readings such as "Power=20".
func (g game) want(u *gas.Unit, readings ...string) {
	g.t.Helper()
	for _, reading := range readings {
		what, want, _ := strings.Cut(reading, "=")
		got := g.read(u, what)
		x, isNumber := strconv.ParseFloat(got, 64)
		y, _ := strconv.ParseFloat(want, 64)
		if got != want && (isNumber != nil || y == 0 || math.Abs(x-y) > 1e-9) {
			g.t.Fatalf("%s of %s is %s, want %s", what, u.Name(), got, want)
		}
	}
}

func wantError(t *testing.T, err error, code, path, words string) {
	t.Helper()
	fault, is := errors.AsType[*gas.Error](err)
	if !is || fault.Code != code || fault.Path != path || !strings.Contains(fault.Error(), words) {
		t.Fatalf("got %#v (%v), want %s at %q with %q", err, err, code, path, words)
	}
}

// A rule is a small game, a scenario, and what its units are at some instants. In want, instants
// are apart by ";", and each is a time and readings; "1:Health=5" reads place 1, and "Health=5" place 0.
type rule struct{ name, assets, scenario, want string }

func checkRules(t *testing.T, rules []rule) {
	t.Helper()
	for _, r := range rules {
		t.Run(r.name, func(t *testing.T) {
			g := load(t, common, r.assets, "scenarios:\n  S: {"+r.scenario+"}")
			f := g.fight("S")
			for run := range uint64(4) { // with both orders of units, and from the saved start
				if run == 3 {
					f = g.plainFight("S")
				}
				ok(f.Start(1, run))
				for instant := range strings.SplitSeq(r.want, ";") {
					fields := strings.Fields(instant)
					if err := f.RunUntil(gas.FromSeconds(must(strconv.ParseFloat(fields[0], 64)))); err != nil {
						t.Fatal(err)
					}
					g.t = prefixed{t, "at " + fields[0] + " s: "}
					for _, reading := range fields[1:] {
						place := 0
						if reading[1] == ':' {
							place, reading = int(reading[0]-'0'), reading[2:]
						}
						g.want(f.Units()[place], reading)
					}
				}
			}
		})
	}
}

type prefixed struct {
	*testing.T
	prefix string
}

func (p prefixed) Fatalf(format string, args ...any) {
	p.Helper()
	p.T.Fatalf(p.prefix+format, args...)
}
