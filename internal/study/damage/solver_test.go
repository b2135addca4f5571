package damage

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"gasctl/diag"
	"gasctl/internal/testkit/seeded"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/validate"
)

// A writer draws the text of games that have few enough outcomes to follow one by one.
type writer struct{ *rapid.T }

func (w writer) one(choices ...string) string { return rapid.SampledFrom(choices).Draw(w.T, "") }

// applications lists effects from first on, so that no chain is endless.
func (w writer) applications(first, count int, fields ...string) string {
	var list []string
	for range count {
		more := w.one(append(fields, "", "", "", "chance: 50%, ", "to: self, ", "to: enemies, ", "rank: 1d2, ")...)
		list = append(list, fmt.Sprintf("{%seffect: E%d}", more, rapid.IntRange(first, 3).Draw(w.T, "")))
	}
	return "[" + strings.Join(list, ", ") + "]"
}

func (w writer) game() string {
	text := fmt.Sprintf(`
units:
  V: {stats: {MaxHealth: %s}}
abilities:
  X: {%seffects: %s}
effects:
  Shield: {duration: 60, absorb: 3}
  Thorns: {duration: infinite, triggers: [{when: %s, %seffect: E%s}]}
`, w.one("4", "7", "12", "100"), w.one("", "", "delay: 1, ", "channel: 1, "), w.applications(0, 3),
		w.one("damage_taken", "damage_dealt", "death", "ability_used"), w.one("cooldown: 5, ", "", "to: enemies, ", "to: self, "), w.one("3", "2", "1"))
	for i := range 4 {
		text += fmt.Sprintf("  E%d: {let: {n: %s}, damage: %s, %s%s", i, w.one("1", "2", "1d2"),
			w.one("1d2", "n", "rank", "stacks", "target.Health / 4", "on_create(target.Health) / 4", `"if(1d2 > 1, 1d2, 1)"`),
			w.one("", "", "damage_type: physical, ", "heal: 1, "), w.one("", "", "", "chance: 60%, "))
		if i < 3 {
			two := func(fields ...string) string {
				return w.applications(i+1, 2, append(fields, "if: n > 1, ", "rank: n, ")...)
			}
			text += w.one("", "then: "+w.applications(i+1, 1)+", ", "then: "+two("if: dealt > 1, ", "rank: 1 + dealt, ", "if: absorbed > 0, ")+", ")
			text += w.one("", "", "add: {MaxHealth: -1}", "duration: 1, add: {Armor: -5}", "duration: 1, period: 1", "duration: 1, on_expire: "+two(),
				"duration: 1, stacking: {by: target, limit: 2}", "duration: 1, stacking: {by: target, limit: 2, on_full: "+two()+"}")
		}
		text += "}\n"
	}
	return text
}

// fewOutcomes starts a Brancher near its limit, so that it soon gives up on what is too large for a test.
const fewOutcomes = exact.MaxOutcomes - 20_000

// procs is a game in which triggers set off lists of rolls, and what goes on after them reads what came before.
func (w writer) procs() string {
	trigger := func() string {
		return fmt.Sprintf("{when: %s, %seffect: %s}", w.one("damage_taken", "damage_dealt", "damage_dealt", "kill", "death", "ability_used"),
			w.one("", "cooldown: 5, ", "chance: 50%, ", "to: enemies, ", "rank: 1 + dealt, "), w.one("Volley", "Volley", "Bolt", "Mend"))
	}
	part := func() string { return w.one("Bolt", "Bolt", "Mend", "Wipe", "Dot", "{effect: Thorns, to: self}") }
	return fmt.Sprintf(`
units:
  V: {stats: {MaxHealth: %s}}
abilities:
  X: {target: enemy, effects: [%s]}
effects:
  Shield: {duration: 60, absorb: 3, triggers: [%s]}
  Thorns: {duration: infinite, tags: [State.Marked], stacking: {by: target}, triggers: [%s]}
  Hit: {let: {n: 1d2}, damage: %s, then: [{effect: Echo, if: %s}]}
  Dot: {duration: 1, period: 1, damage: 1, stacking: {by: target}, then: [{effect: Echo, if: stacks > 1}]}
  Echo: {add: {MaxHealth: -1}}
  Volley: {then: [%s, %s, %s]}
  Bolt: {chance: 50%%, damage: rank}
  Mend: {heal: 1d2}
  Wipe: {chance: 50%%, removes: [State.Marked]}
`, w.one("3", "6", "50"), w.one("Hit", "Hit", "Dot", "Mend, Hit"), trigger(), trigger(),
		w.one("n", "1", "1d2"), w.one("n > 1", "dealt > 1", "overkill > 0"), part(), part(), part())
}

func TestMergingWithinAnInstantChangesNoResult(t *testing.T) {
	t.Run("lists", func(t *testing.T) { checkMerging(t, writer.game) })
	t.Run("triggers", func(t *testing.T) { checkMerging(t, writer.procs) })
}

func checkMerging(t *testing.T, write func(writer) string) {
	seeded.Check(t, func(r *rapid.T) {
		w := writer{r}
		text := write(w)
		game := load(t, text)
		source, target := w.one("Post", "Post+Thorns", "Post+Shield+Thorns"), w.one("V", "V+Shield", "V+Shield+Thorns")
		c := &cell{rank: 1, readsClock: func() bool { return readsClock(game) }, damage: &damage{
			game: game, source: must(validate.Loadout(game, source, diag.Pos{})), target: must(validate.Loadout(game, target, diag.Pos{})),
			effect: model.None, uses: 2, duration: model.DefaultDuration,
		}}
		solve := func(merging bool, followed int) (figures []float64, err error) {
			s := must(c.setUp(merging))
			f := newSolver(c, s)
			f.rolls.Followed = followed
			bins, err := f.distribution(t.Context())
			if err != nil {
				return nil, err
			}
			for _, bin := range bins {
				figures = append(figures, bin.Value, bin.P.Value)
			}
			f = newSolver(c, s)
			f.rolls.Followed = followed
			kills, err := f.kills(t.Context())
			for _, kill := range kills {
				figures = append(figures, kill.Value)
			}
			return figures, err
		}
		plain, err := solve(false, fewOutcomes)
		if err != nil {
			r.Skip(err)
		}
		if merged, err := solve(true, 0); err != nil || !allNear(merged, plain) {
			r.Fatalf("%s\nmerged: %v, %v\nplain:  %v", text, merged, err, plain)
		}
	})
}

func allNear(got, want []float64) bool {
	return slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-10*max(math.Abs(b), 1e-3) })
}

const basics = `
gasctl: 1
tags: [State.Marked]
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}, Armor: {default: 20}}
damage_types: {physical: {formula: amount * 100 / (100 + target.Armor)}}
units: {Post: {}}
`

func load(t *testing.T, assets string) *model.Game { return loadWith(t, basics, assets) }

func loadWith(t *testing.T, settings, assets string) *model.Game {
	folder := fstest.MapFS{"gasctl.yaml": {Data: []byte(settings)}, "data/more.yaml": {Data: []byte(assets)}}
	var report diag.List
	result := validate.Project(loader.Read(folder, &report).Resolve(nil, &report), &report)
	if found := report.Sorted(); found.Count(diag.Error) > 0 {
		t.Fatalf("%v\n%s", found, assets)
	}
	return result.Game
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
