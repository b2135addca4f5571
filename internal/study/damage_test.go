package study_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"testing"

	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

const moves = `
effects:
  Dice: {damage: 100d6}
  Ticks: {duration: 10, period: 1, damage: 1d6, damage_type: physical}
  Twelfth: {damage: 10, damage_type: physical}
  Tenths: {duration: 3, period: 1, damage: 1d3 / 10}
  Coin: {chance: 50%, damage: 50}
  Smooth: {damage: "random(100, 200)"}
  Terms: {damage: "sum(i, 1, 100, 1d6 + 1d1000 / 1000000)"}
  Finisher: {damage: "if(target.Health < 100, 100, 1d2)"}
  Brief: {duration: 1d2, period: 1, damage: 10}
  Lucky: {duration: infinite, add: {Attack: 1d2 * 10}}
  Hit: {damage: source.Attack}
  Clock: {duration: 1d2, period: 1, damage: "if(time > 2.5, 100, 0)"}
  Rare: {chance: 1%, damage: 50}
  Odd: {damage: 1d2 * sqrt(target.Health) / 9}
  Fault: {damage: 1 / (1d1000 - 1000)}
  Move: {damage: "floor(floor(36 * if(chance(1 / 24), 1.5, 1)) * randint(85, 100) / 100)"}
units:
  Ogre: {stats: {MaxHealth: 300}}
  Giant: {stats: {MaxHealth: 700}}
`

func TestExactDamage(t *testing.T) {
	for _, c := range []struct {
		name, source, effect, target string
		uses                         int
		want                         []string
	}{
		{"ticks merge", "Post", "Ticks", "Post", 1, []string{"summary.max = 50", "kill.probability = 0"}},
		{"dice add up", "Post", "Dice", "Post", 1, []string{"summary.mean = 350", "summary.min = 100", "summary.max = 600", "kill.probability = 1"}},
		{"rounding error is no row", "Post", "Tenths", "Post", 1, []string{"distribution.damage = 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9", "summary.mean = 0.6"}},
		{"rounding error saves no life", "Post", "Twelfth", "Post", 12, []string{"kill.probability = 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1", "summary.stddev = 0"}},
		{"two heads kill", "Post", "Coin", "Post", 4, []string{"kill.probability = 0, 0.25, 0.5, 0.6875", "kill.probability_error = 0, 0, 0, 0"}},
		{"a use sees the last", "Post", "Finisher", "Post", 2, []string{"distribution.damage = 1, 2", "kill.probability = 0, 1"}},
		{"uses end apart", "Post", "Brief", "Post", 6, []string{"distribution.damage = 10, 20", "kill.probability = 0, 0, 0, 0, 0.03125, 0.34375"}},
		{"a use may read the clock", "Post", "Clock", "Post", 3, []string{"distribution.damage = 0", "kill.probability = 0, 0.75, 1"}},
		{"a unit is made with a roll", "Post+Lucky", "Hit", "Post", 4, []string{"distribution.damage = 20, 30", "kill.probability = 0, 0, 0, 0.5"}},
		{"the immortal live", "Post", "Dice", "Dummy", 2, []string{"kill.probability = 0, 0", "kill.probability_error = 0, 0"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := load(t, moves)
			g.want(g.run(g.damage(c.source, c.effect, c.target, c.uses), sample.Options{}), append(c.want, "summary.method = exact")...)
		})
	}
}

func TestManyUsesComeByTheSameStates(t *testing.T) {
	g := load(t, moves)
	for i, got := range column(g.run(g.damage("Post", "Rare", "Post", 1000), sample.Options{}), "kill.probability").Data.Floats[1:] {
		n := float64(i + 2) // it takes two hits
		if want := 1 - math.Pow(0.99, n) - n*0.01*math.Pow(0.99, n-1); !near(got, want) {
			t.Fatalf("after %v uses: got %v, want %v", n, got, want)
		}
	}
}

// Each order of the dice leaves another life, so the states are soon too many to remember.
func TestUsesThatNeverMeetAgainAreFollowedToo(t *testing.T) {
	const uses = 15
	g := load(t, moves+"  Rat: {stats: {MaxHealth: 2}}")
	var dead func(life float64, uses int) float64
	dead = func(life float64, uses int) float64 {
		if life <= 0 || uses == 0 {
			return formula.Truth(life <= 0)
		}
		return (dead(life-math.Sqrt(life)/9, uses-1) + dead(life-2*math.Sqrt(life)/9, uses-1)) / 2
	}
	kills := column(g.run(g.damage("Post", "Odd", "Rat", uses), sample.Options{Runs: 1}), "kill.probability").Data.Floats
	if want := dead(2, uses); want == 0 || want == 1 || !near(kills[uses-1], want) {
		t.Errorf("got %v, want %v at last", kills, want)
	}
}

func TestADurationCutsAUseShort(t *testing.T) {
	g := load(t, moves)
	asked := append(g.damage("Post", "Tenths", "Post", 1), "--duration", "2.5")
	g.want(g.run(asked, sample.Options{}), "summary.max = 0.6")
}

// waysToRoll counts the ways to roll each sum, in whole numbers.
func waysToRoll(count, sides int) []*big.Int {
	ways := []*big.Int{big.NewInt(1)}
	for range count {
		next := make([]*big.Int, len(ways)+sides-1)
		for sum := range next {
			next[sum] = new(big.Int)
			for _, w := range ways[max(0, sum-sides+1):min(sum+1, len(ways))] {
				next[sum].Add(next[sum], w)
			}
		}
		ways = next
	}
	return ways
}

func TestDiceKeepTheirDigitsInTheTails(t *testing.T) {
	for _, dice := range [][2]int{{2, 2}, {2, 6}, {3, 7}, {100, 6}, {20, 100}} {
		all := new(big.Int).Exp(big.NewInt(int64(dice[1])), big.NewInt(int64(dice[0])), nil)
		var rolls exact.Brancher
		var odds []float64
		roll := func() error { rolls.Dice(int64(dice[0]), int64(dice[1])); return nil }
		if err := rolls.Each(context.Background(), roll, func(p float64) error { odds = append(odds, p); return nil }); err != nil {
			t.Fatal(err)
		}
		for sum, ways := range waysToRoll(dice[0], dice[1]) {
			if want, _ := new(big.Rat).SetFrac(ways, all).Float64(); !stats.NearlyEqual(odds[sum], want) {
				t.Fatalf("%dd%d: %d has %v, want %v", dice[0], dice[1], dice[0]+sum, odds[sum], want)
			}
		}
	}
}

func TestWhatIsAlmostSureIsNotSure(t *testing.T) {
	g := load(t, moves)
	kills := column(g.run(g.damage("Post", "Dice", "Giant", 7), sample.Options{}), "kill.probability").Data.Floats
	// 200d6 is even about 700, and only seven uses of all ones are enough for certain.
	tie, _ := new(big.Rat).SetFrac(waysToRoll(200, 6)[500], new(big.Int).Exp(big.NewInt(6), big.NewInt(200), nil)).Float64()
	if kills[0] != 0 || !near(kills[1], 0.5+tie/2) || kills[5] >= 1 || kills[6] != 1 {
		t.Errorf("got %v", kills)
	}
}

func TestWhatCannotBeFollowedIsSampled(t *testing.T) {
	g := load(t, moves)
	for effect, mean := range map[string]float64{"Smooth": 150, "Terms": 350.05005} {
		r := g.run(g.damage("Post", effect, "Ogre", 3), sample.Options{Runs: 3000})
		g.want(r, "summary.method = sampled", "summary.min_error = ")
		if e := figure(r, "summary.mean"); e.Margin(stats.Confidence) == 0 || math.Abs(e.Value-mean) > e.Margin(0.999) {
			t.Errorf("%s: %+v", effect, e)
		}
		if sure := column(r, "kill.probability").Estimate(2); sure.Value != 1 || sure.Margin(stats.Confidence) == 0 {
			t.Errorf("%s: %+v", effect, sure)
		}
	}
}

func TestAnOutcomeThatFailsIsFoundHoweverRare(t *testing.T) {
	g := load(t, moves)
	_, err := g.try(t.Context(), g.damage("Post", "Fault", "Post", 1), sample.Options{Runs: 1})
	if fault, is := errors.AsType[*gas.Error](err); !is || fault.Code != gas.NotFinite || fault.Path != "effects.Fault.damage" {
		t.Errorf("got %v", err)
	}
}

func TestStudiesStopWhenTheyAreCancelled(t *testing.T) {
	g := load(t, moves)
	for _, asked := range []call{g.damage("Post", "Dice", "Giant", 10), g.eval("random(0, 1)"), g.duel("Post", "Post", 1)} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := g.try(ctx, asked, sample.Options{Runs: 1 << 50, Progress: func(int64, int64) { cancel() }})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("%T: got %v", asked, err)
		}
	}
}

func TestEval(t *testing.T) {
	g := load(t, "")
	g.want(g.run(g.eval("1d6 - 1d6"), sample.Options{}), "summary.mean = 0", "summary.min = -5", "summary.method = exact")
	g.want(g.run(g.eval("1000000000001"), sample.Options{}), "summary.mean = 1000000000001")
	g.want(g.run(g.eval("a = 1d4; high = a > 3; if(high, 10, a)"), sample.Options{}),
		"summary.mean = 4", "steps.step = a, high", "steps.mean = 2.5, 0.25", "steps.max = 4, 1")
	g.want(g.run(g.eval("a = random(0, 1); 100 + a - a"), sample.Options{}), "summary.method = sampled", "summary.mean = 100", "summary.mean_error = 0")
	sum := call{"eval", "1d2 + 1d2", "--table", "distribution"}
	g.want(g.run(sum, sample.Options{}), "distribution.value = 2, 3, 4", "distribution.probability = 0.25, 0.5, 0.25")
	if e := figure(g.run(g.eval("random(-1, 1)"), sample.Options{Error: 0.01}), "summary.mean"); e.Margin(stats.Confidence) > 0.006 || e.Runs > 50_000 {
		t.Errorf("a mean of 0: %+v", e)
	}
}

func TestExplainShowsWhatIsWrittenAndWhatItReads(t *testing.T) {
	g := load(t, "attributes: {Guard: {default: Armor + base(Attack)}}\neffects: {Ring: {duration: 9, add: {Attack: 5}}}")
	g.want(g.run(call{"explain", "Post+Ring", "Guard"}, sample.Options{}), "summary.formula = Armor + base(Attack)", "summary.place = data/more.yaml:1:31",
		"inputs.attribute = Armor, Attack", "inputs.base = 20, 10", "inputs.value = 20, 15")
}

// BenchmarkKillChance is ten uses of a move with sixteen rolls and a critical hit.
func BenchmarkKillChance(b *testing.B) {
	g := load(b, moves)
	asked := g.damage("Post", "Move", "Ogre", 10)
	for b.Loop() {
		g.run(asked, sample.Options{})
	}
}

func TestMergedBinsOfADistributionKeepTheirEdges(t *testing.T) {
	g := load(t, moves)
	r := g.run(g.damage("Post", "Smooth", "Ogre", 1), sample.Options{})
	from, to := column(r, "distribution.from").Data.Floats, column(r, "distribution.to").Data.Floats
	if from[0] != figure(r, "summary.min").Value || to[len(to)-1] != figure(r, "summary.max").Value || r.Table("distribution").Plain().Column("from") != nil {
		t.Errorf("the bins run from %v to %v", from, to)
	}
}
