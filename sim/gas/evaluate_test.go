package gas_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/validate"
)

const lookups = `
curves: {Line: {keys: {1: 80, 5: 240}}}
tables:
  Kinds:
    key: name
    columns: {name: string, bonus: {type: float, optional: true}}
    rows: [{name: fire, bonus: 1.5}, {name: ice}]
  Spells:
    key: [id, rank]
    columns: {id: int, rank: int, kind: {type: ref, to: Kinds}, school: {type: enum, values: [old, new]}, code: int}
    rows:
      - {id: 10, rank: 1, kind: fire, school: new, code: 9007199254740993}
      - {id: 10, rank: 2, kind: ice, school: old, code: 7}`

func (g game) link(w *gas.World, text string) (*gas.Formula, []formula.Step) {
	f, steps, err := validate.Formula(g.Game, text, diag.InText("test", text))
	if err != nil {
		g.t.Fatalf("%v", err)
	}
	return w.Link(f), steps
}

func TestFormulas(t *testing.T) {
	g := load(t, common, lookups)
	w, source, target := g.duel("Post", "Post+Freeze+Double")
	in := &gas.Inputs{Source: source, Target: target, Rank: 2}
	for text, want := range map[string]float64{
		"source.Power - target.Power * rank / 8":                           5,
		"Line(rank) + floor(source.Speed * 1.15)":                          235,
		"sum(i, 1, rank * 2, i * i) + sum(i, rank, 1, 9)":                  30,
		"a = source.Power; b = a * a; if(b >= 100 and a <= 10, b, 1 / 1)":  100,
		"if(rank > 2 or rank < 2, 1 / source.Count, 3)":                    3,
		"remaining(target, Freeze) + stack_count(target, Freeze)":          3,
		"if(has(target, State) and not has(source, State), 1, 0)":          1,
		"Kinds(Spells(source.Power, rank - 1).kind).bonus":                 1.5,
		"Kinds(Spells(source.Power, rank).kind).bonus ?? 4":                4,
		"Spells(rank, rank).code ?? 5":                                     5,
		`if(Spells(10, rank).school == "old", Spells(10, rank).code, 0)`:   7,
		`Kinds(if(rank == 2, "fire", "ice")).bonus`:                        1.5,
		"roll(rank, 1) + randint(rank, 2) + if(chance(rank), 1, 0) + time": 5,
	} {
		f, _ := g.link(w, text)
		if got, err := f.Eval(in); got != want || err != nil {
			t.Errorf("%s = %v, %v; want %v", text, got, err, want)
		}
		if n := testing.AllocsPerRun(10, func() { must(f.Eval(in)) }); n > 0 {
			t.Errorf("%s allocates", text)
		}
	}
	for text, want := range map[string][2]string{
		"Spells(rank, rank).code":             {gas.UnknownName, "Spells has no row with the key 2, 2, with rank = 2"},
		"Kinds(Spells(10, rank).kind).bonus":  {gas.UnknownName, "Kinds(ice).bonus is blank"},
		"Spells(10, rank - 1).code ?? 0":      {gas.OutOfRange, "too many digits"},
		"if(sqrt(0 - rank) > 0, 1, 0)":        {gas.NotFinite, "sqrt(-2) is not"},
		"clamp(mod(rank, source.Count), 0,1)": {gas.NotFinite, "mod(2, 0)"},
	} {
		f, _ := g.link(w, text)
		wantError(t, second(f.Eval(in)), want[0], "formula", want[1])
	}
	f, _ := g.link(w, "target.Power")
	wantError(t, second(f.Eval(&gas.Inputs{})), gas.MissingField, "formula", "reads a target")
}

func TestAnInputThatIsLeftOutIsNoZero(t *testing.T) {
	g := load(t, common, `
magnitudes: {Share: {params: [part, whole, spare], formula: rank * stacks * part / whole}}
damage_types: {Hot: {formula: "amount * if(is(Effect.Fire), 2, 1) + 1"}}`)
	w := gas.NewWorld(g.Game)
	if got := must(w.Evaluate(0, &gas.Inputs{Variables: []float64{1, 4, 0}})); got != 0.25 {
		t.Errorf("with no rank and no stacks, 1 of 4 is %v", got)
	}
	wantError(t, second(w.Evaluate(0, &gas.Inputs{Variables: []float64{1, 4}})), gas.MissingField, "magnitudes.Share", "spare")
	wantError(t, second(w.Evaluate(0, &gas.Inputs{Variables: []float64{1, 4, 0, 0}})), gas.OutOfRange, "magnitudes.Share", "3 params")
	wantError(t, second(w.Evaluate(0, nil)), gas.MissingField, "magnitudes.Share", "no inputs")

	hot, path := w.Link(&g.Game.Formulas[g.Game.DamageTypes[0].Formula]), "damage_types.Hot.formula"
	fire, none := gas.Given([]model.TagID{model.Find[model.TagID](g.Game.Tags, "Effect.Fire.Big")}), gas.Given([]model.TagID(nil))
	wantError(t, second(hot.Eval(&gas.Inputs{EffectTags: fire})), gas.MissingField, path, "amount")
	wantError(t, second(hot.Eval(&gas.Inputs{Amount: gas.Given(5.0)})), gas.MissingField, path, "EffectTags")
	for want, in := range map[float64]*gas.Inputs{
		11: {Amount: gas.Given(5.0), EffectTags: fire}, 6: {Amount: gas.Given(5.0), EffectTags: none}, 1: {Amount: gas.Given(0.0), EffectTags: fire},
	} {
		if got := must(hot.Eval(in)); got != want {
			t.Errorf("%v gives %v, want %v", in, got, want)
		}
	}
}

func TestRollsHaveTheirMeansAndEnds(t *testing.T) {
	g := load(t, common)
	for text, want := range map[string]struct{ low, mean, high, deviation float64 }{
		"2d6":                   {2, 7, 12, 2.42},
		"randint(-1, 2)":        {-1, 0.5, 2, 1.12},
		"random(1, 2)":          {1, 1.5, 2, 0.29},
		"if(chance(50%), 1, 0)": {0, 0.5, 1, 0.5},
	} {
		const runs = 10_000
		w := gas.NewWorld(g.Game)
		f, _ := g.link(w, text)
		low, mean, high := math.Inf(1), 0.0, math.Inf(-1)
		for run := range uint64(runs) {
			w.Seed(1, run)
			x := must(f.Eval(&gas.Inputs{}))
			low, mean, high = min(low, x), mean+x/runs, max(high, x)
		}
		if math.Abs(low-want.low) > 0.01 || math.Abs(high-want.high) > 0.01 || math.Abs(mean-want.mean) > 4*want.deviation/math.Sqrt(runs) {
			t.Errorf("%s: from %v to %v, with the mean %v", text, low, high, mean)
		}
		for roll, end := range map[gas.FixedRoll]float64{gas.MinRoll: want.low, gas.MaxRoll: want.high} {
			if w.SetRoller(roll); must(f.Eval(&gas.Inputs{})) != end {
				t.Errorf("%s does not come to %v with the fixed roll %v", text, end, roll)
			}
		}
	}
}

func TestStepsCanBeReadAfterwards(t *testing.T) {
	g := load(t, common)
	f, steps := g.link(gas.NewWorld(g.Game), "a = rank + 1; b = a * a; a + b")
	must(f.Eval(&gas.Inputs{Rank: 2}))
	if len(steps) != 2 || f.Local(steps[0].Slot) != 3 || f.Local(steps[1].Slot) != 9 {
		t.Errorf("the steps %v are not 3 and 9", steps)
	}
}

func TestComparisonsOfVariablesAtTheirBounds(t *testing.T) {
	for condition, want := range map[string]string{
		"x < 2": "1", "x <= 2": "11", "x == 2": "10", "x != 2": "101", "x >= 2": "110", "x > 2": "100",
		"x > 1 and x < 3": "10", "x > 1 and y < 3": "110", "x < 2 or x > 2": "101",
	} {
		g := load(t, common, `
effects:
  E:
    params: {x: 0, y: 0}
    then: [{effect: Note, if: `+condition+`, with: {amount: 10 ^ (x - 1)}}]
    add: {Power: "10 ^ (x - 1) * if(`+condition+`, 1, 0) - if(x == 1, 10, 0)"}`)
		w, u, _ := g.duel("Post", "Post")
		for _, x := range []float64{1, 2, 3} {
			must(w.Apply(g.effect("E"), u, u, 1, gas.Param{Name: "x", Value: x}))
		}
		g.t = prefixed{t, condition + ": "}
		g.want(u, "Count="+want, "Power="+want)
	}
}

// Where an asset has no variables, a capture or a roll must be refused or read in place.
func TestCapturesAndRollsInEveryPlace(t *testing.T) {
	for _, x := range []string{"on_apply(source.Power)", "on_create(source.Power)", "1d6"} {
		for _, assets := range []string{
			"abilities: {A: {cooldown: 1}}\nunits: {U: {abilities: [A], rotation: [{ability: A, if: X > 0}]}}",
			"abilities: {A: {cooldown: X, cast_time: X, cost: {Mana: X}, effects: [{effect: Hurt, rank: X}]}}\nunits: {U: {abilities: [A]}}",
			"profiles: {P: {initial_effects: [{effect: Note, with: {amount: X}}]}}\nunits: {U: {profile: P}}",
			"damage_types: {D: {formula: X}}\neffects: {E: {damage: 1, damage_type: D}}\nprofiles: {P: {initial_effects: [E]}}\nunits: {U: {profile: P}}",
		} {
			result, err := check(common, strings.ReplaceAll(assets, "X", x), "scenarios: {S: {attackers: [U], defenders: [Post], script: [{at: 1, apply: Hurt, rank: 1}]}}")
			if err != nil {
				continue
			}
			if _, err := (game{result, t}).fight("S").Run(1, 0); err != nil {
				t.Errorf("%s in %s: %v", x, assets, err)
			}
		}
	}
}

func TestAnErrorNamesEveryKindOfInput(t *testing.T) {
	g := load(t, common, heroes)
	w, source, target := g.duel("Knight@2", "Post+Freeze")
	f, _ := g.link(w, "(base(source.Power) + source.level + cooldown(Jab) + stack_count(target, Freeze) + remaining(target, Freeze)) / if(has(target, State), time, 1)")
	wantError(t, second(f.Eval(&gas.Inputs{Source: source, Target: target})), gas.NotFinite, "formula", "15 / 0 is not a finite number, with base(source.Power) = 10, "+
		"source.level = 2, cooldown(Jab) = 0, stack_count(target, Freeze) = 1, remaining(target, Freeze) = 2, has(target, State) = true, time = 0")
}

func TestAFormulaReadsARow(t *testing.T) {
	g := load(t, common, lookups)
	kinds := g.Game.Tables.Table("Kinds")
	bonus := formula.Node{Op: formula.OpColumn, A: formula.None, B: formula.None, C: formula.None, ID: int32(slices.Index(kinds.Columns, kinds.Column("bonus")))}
	f := gas.NewWorld(g.Game).Link(&formula.Formula{Path: "check", Nodes: []formula.Node{bonus}})
	if got := must(f.Eval(&gas.Inputs{Table: kinds})); got != 1.5 {
		t.Errorf("got %v", got)
	}
	wantError(t, second(f.Eval(&gas.Inputs{Table: kinds, Row: 1})), gas.UnknownName, "check", "bonus is blank")
}
