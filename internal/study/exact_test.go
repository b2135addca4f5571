package study_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gasctl/diag"
	"gasctl/internal/testkit/seeded"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/validate"
)

// A writer draws the text of formulas and games that have few enough outcomes to follow one by one.
type writer struct{ *rapid.T }

func (w writer) one(choices ...string) string { return rapid.SampledFrom(choices).Draw(w.T, "") }

func (w writer) formula(depth int) string {
	if depth == 0 {
		return w.one("1d2", "1d3", "2d2", "0.1 * 1d2", "3", "if(chance(0.3), 2, 1)", "Swing", "shared", "other", "third")
	}
	shape := w.one("A + B", "A - B", "A * B", "A / (B - 2)", "max(A, B)", "if(A > B, 1d2, 0)", "clamp(A, 1, B + 9)", "if(A > 1 or B > 2, shared, 1d2)", "roll(1, 1 + ceil(abs(A) / 9))",
		"sum(i#, 1, 2, i# * A)", "sum(i#, 1, 1d3 - 1, A)", "floor(A / 2)")
	return strings.NewReplacer("A", "("+w.formula(depth-1)+")", "B", "("+w.formula(depth-1)+")", "#", fmt.Sprint(depth)).Replace(shape)
}

// fewOutcomes starts a Brancher near its limit, so that it soon gives up on what is too large for a test.
const fewOutcomes = exact.MaxOutcomes - 20_000

func TestFoldingRollsChangesNoBit(t *testing.T) {
	g := load(t, "magnitudes: {Swing: \"die = 1d3; if(die > 1, die, 0)\"}")
	seeded.Check(t, func(r *rapid.T) {
		text := "shared = 1d2; other = " + writer{r}.one("1d3", "shared * 1d2", "2", "1 / (1d3 - 3)") + "; third = " + writer{r}.one("1d2", "other + shared", "Swing") + "; " + writer{r}.formula(rapid.IntRange(1, 3).Draw(r, "depth"))
		f, _, faults := validate.Formula(g.Game, text, diag.InText("test", text))
		if f == nil {
			r.Skip(faults)
		}
		odds := func(world *gas.World, followed int) (map[float64]float64, error) {
			rolls, linked, x, all := exact.Brancher{Followed: followed}, world.Link(f), 0.0, map[float64]float64{}
			world.SetRoller(&rolls)
			return all, rolls.Each(t.Context(), func() (err error) {
				x, err = linked.Eval(&gas.Inputs{})
				return err
			}, func(p float64) error { all[x] += p; return nil })
		}
		plain, plainErr := odds(gas.NewWorld(g.Game), fewOutcomes)
		if errors.Is(plainErr, exact.ErrInexact) {
			r.Skip(plainErr)
		}
		world := gas.NewWorld(g.Game)
		exact.NewMerger(world)
		folded, err := odds(world, 0)
		if (err == nil) != (plainErr == nil) || err == nil && !maps.EqualFunc(folded, plain, near) {
			r.Fatalf("%s\nfolded: %v, %v\nplain:  %v, %v", text, folded, err, plain, plainErr)
		}
	})
}

// The expected figures come from counting: a die hits on 10 or more, and doubles its dice on 20.
func TestWhatADesignerWritesWithManyRollsIsExact(t *testing.T) {
	g := load(t, `
magnitudes:
  Hit: {params: [die], formula: "if(die == 20, 2d4, if(die >= 10, 1d4, 0))"}
effects:
  Named: {damage: "a=1d6; b=1d6; c=1d6; d=1d6; e=1d6; f=1d6; g=1d6; h=1d6; i=1d6; j=1d6; a+b+c+d+e+f+g+h+i+j - min(a,b,c,d,e,f,g,h,i,j)"}
  Advantage: {damage: "a=1d20; b=1d20; c=1d20; d=1d20; e=1d20; f=1d20; Hit(max(a, b)) + Hit(max(c, d)) + Hit(max(e, f))"}
  Rider: {damage: "a=1d20; b=1d20; c=1d20; d=1d20; e=1d20; f=1d20; Hit(a)+Hit(b)+Hit(c)+Hit(d)+Hit(e)+Hit(f) + if(max(a,b,c,d,e,f) >= 10, 1d6, 0)"}
  Lets:
    let: {a: 1d20 >= 10, b: 1d20 >= 10, c: 1d20 >= 10, d: 1d20 >= 10, e: 1d20 >= 10, f: 1d20 >= 10}
    damage: if(a or b or c or d or e or f, 1, 0)
  Bolt: {damage: 1d10}
  Chain: {then: [Bolt, Bolt, Bolt, Bolt, Bolt, Bolt, Bolt, Bolt]}
  Volley: {then: [{effect: Chain, to: enemies}, {effect: Bolt, to: enemies}]}
  Storm: {duration: infinite, triggers: [{when: damage_dealt, effect: Chain, chance: 20%}]}
`)
	lowest, anyHit := 0.0, 1-math.Pow(0.45, 6)
	for atLeast := 1.0; atLeast <= 6; atLeast++ {
		lowest += math.Pow(atLeast/6, 10)
	}
	for _, c := range []struct {
		source, effect string
		mean           float64
	}{
		{"Post", "Named", 35 - lowest},
		{"Post", "Advantage", 3 * 2.5 * (1 - 0.45*0.45 + 1 - 0.95*0.95)},
		{"Post", "Rider", 6*2.5*0.6 + 3.5*anyHit},
		{"Post", "Lets", anyHit},
		{"Post", "Volley", 9 * 5.5},
		{"Post+Storm", "Bolt", 5.5 + 0.2*8*5.5},
	} {
		r := g.run(g.damage(c.source, c.effect, "Dummy", 1), sample.Options{Runs: 10})
		if mean := figure(r, "summary.mean"); mean.Kind != stats.Exact || !near(mean.Value, c.mean) {
			t.Errorf("%s: got %+v, want %v", c.effect, mean, c.mean)
		}
	}
}

// BenchmarkMultiAttack is ten uses of four attack rolls, against 300 life.
func BenchmarkMultiAttack(b *testing.B) {
	g := load(b, `
effects: {H: {damage: "if(1d20 > 8, 2d6 + 3, 0)"}}
abilities: {X: {effects: [H, H, H, H]}}
units: {Ogre: {stats: {MaxHealth: 300}}}
`)
	for b.Loop() {
		g.run(g.damage("Post", "X", "Ogre", 10), sample.Options{})
	}
}
