package study_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

const fighters = `
effects:
  Hit: {damage: source.Attack, damage_type: physical}
  Flip: {chance: 50%, damage: 2 * source.Attack}
  Wild: {damage: "random(0, 2) * source.Attack"}
  Fault: {damage: 1 / (1d500 - 1)}
  Tap: {damage: 1, then: [{effect: Jackpot, chance: source.Attack / 20000}]}
  Jackpot: {damage: 1000}
  Guard: {duration: 1, add: {Armor: 1}}
  Swing:
    let:
      table: random(0, 1)
      crit: table >= 5% and table < 30%
    damage: if(table < 5%, 0, random(100, 200) * source.Attack / 10 * if(crit, 2, 1))
    then: [{effect: Frenzy, to: self, if: crit}]
  Frenzy: {duration: 5, percent: {Attack: 20%}, stacking: {by: target, limit: 1}}
  Rend: {duration: 15, period: 3, damage: 50}
abilities:
  Hit: {cooldown: 1, effects: [Hit]}
  Flip: {cooldown: 1, effects: [Flip]}
  Wild: {cooldown: "random(0.5, 1.5)", effects: [Wild]}
  Fault: {cooldown: 1, effects: [Fault]}
  Tap: {cooldown: 1, effects: [Tap]}
  Guard: {cooldown: 4, target: self, effects: [Guard]}
  Swing: {cooldown: 2, effects: [Swing]}
  Rend: {cooldown: 15, effects: [Rend]}
units:
  Soldier: {abilities: [Hit]}
  Sentry: {abilities: [Guard]}
  Gambler: {abilities: [Flip]}
  Brawler: {abilities: [Wild]}
  Hopeful: {abilities: [Tap]}
  Clumsy: {abilities: [Fault]}
  Warrior: {abilities: [Rend, Swing]}
`

func TestAFightWithNoChanceInItHasNoError(t *testing.T) {
	g := load(t, fighters)
	for _, runs := range []int64{1, 777} {
		g.want(g.run(g.duel("Soldier", "Post", 60), sample.Options{Runs: runs}),
			"summary.win_rate = 1", "summary.win_rate_error = 0", "summary.damage = 100", "summary.damage_error = 0",
			"summary.damage_stddev = 0", "summary.dps_error = 0", "summary.time_to_kill_p90 = 11", "summary.time_to_kill_p90_error = 0",
			"units.death_time = , 11", "units.Health = 100, 0", "histogram.time_to_kill = 11", "histogram.probability = 1")
	}
	g.want(g.run(g.duel("Sentry", "Post", 8), sample.Options{Runs: 3}),
		"breakdown.uptime = 0.25", "summary.time_to_kill = ", "summary.time_to_kill_error = ", "summary.dps = 0")
}

func TestWhatChanceCouldChangeIsNeverSure(t *testing.T) {
	g := load(t, fighters)
	// The order of two soldiers decides their fight.
	if r := g.run(g.duel("Soldier", "Soldier", 60), sample.Options{Runs: 1}); figure(r, "summary.win_rate").Margin(stats.Confidence) < 0.5 {
		t.Error("one run settles a mirror match")
	}
	r := g.run(g.duel("Brawler", "Post", 300), sample.Options{Runs: 1000})
	g.want(r, "summary.win_rate = 1", "summary.damage = 100", "summary.damage_error = 0", "summary.damage_stddev = 0")
	if got, z := column(r, "summary.win_rate_error").Data.Floats[0], 1.959963984540054; !near(got, z*z/(1000+z*z)) {
		t.Errorf("a rate of 1 has the error %v", got)
	}
}

// A gambler needs five heads, one flip a second from 0: the time is 4 s more than a negative binomial.
func TestIntervalsCoverTheTruth(t *testing.T) {
	const seeds = 100
	g := load(t, fighters)
	kill, flips := g.duel("Gambler", "Post", 300), g.duel("Gambler", "Dummy", 9)
	for _, c := range []struct {
		asked call
		truth map[string]float64
	}{
		{kill, map[string]float64{"time_to_kill": 9, "dps": 100.0 / 9}},
		{flips, map[string]float64{"damage": 100, "damage_stddev": 20 * math.Sqrt(2.5)}},
		{g.duel("Gambler", "Post", 8), map[string]float64{"win_rate": 0.5}},
	} {
		covered := map[string]int{}
		for seed := range uint64(seeds) {
			r := g.run(c.asked, sample.Options{Runs: 1200, Seed: seed, Workers: 1})
			for name, truth := range c.truth {
				if math.Abs(figure(r, "summary."+name).Value-truth) <= column(r, "summary."+name+"_error").Data.Floats[0] {
					covered[name]++
				}
			}
		}
		for name := range c.truth {
			if share := float64(covered[name]) / seeds; share < 0.94 {
				t.Errorf("%s is covered %v of the time", name, share)
			}
		}
	}
}

// A jackpot comes once in 2,000 hits, so many samples have none, or too few.
func TestIntervalsAllowForRareRuns(t *testing.T) {
	const seeds = 100
	g := load(t, fighters)
	for _, hits := range []float64{1, 10} {
		for name, truth := range map[string]float64{"damage": 1.5 * hits, "damage_stddev": 1000 * math.Sqrt(hits*0.0005*0.9995)} {
			covered := 0
			for seed := range uint64(seeds) {
				e := figure(g.run(g.duel("Hopeful", "Dummy", hits-1), sample.Options{Runs: 1000, Seed: seed, Workers: 1}), "summary."+name)
				if math.Abs(e.Value-truth) <= e.Margin(stats.Confidence) {
					covered++
				}
			}
			if covered < 90 {
				t.Errorf("with %v hits, %s is covered in %d of %d samples", hits, name, covered, seeds)
			}
		}
	}
}

func TestAFewRunsGiveNoErrorForAFarPercentile(t *testing.T) {
	g := load(t, fighters)
	r := g.run(g.duel("Brawler", "Post", 300), sample.Options{Runs: 10})
	if g.want(r, "summary.time_to_kill_p10_error = ", "summary.time_to_kill_p90_error = "); !(column(r, "summary.time_to_kill_p50_error").Data.Floats[0] > 0) {
		t.Error("the median has no error")
	}
}

func TestSamplingStopsAtThePrecisionAskedFor(t *testing.T) {
	g := load(t, fighters)
	asked := g.duel("Gambler", "Post", 8)
	wins := figure(g.run(asked, sample.Options{Error: 0.01}), "summary.win_rate")
	if wins.Margin(stats.Confidence) > 0.01 || wins.Runs > 10_000 { // an even rate takes 9,604
		t.Errorf("got %+v", wins)
	}
	g.want(g.run(asked, sample.Options{Error: 1e-6, Runs: 500}), "summary.runs = 500")
	_, err := g.try(t.Context(), asked, sample.Options{Error: 1e-6})
	if fault, is := errors.AsType[*gas.Error](err); !is || fault.Code != gas.Limit {
		t.Errorf("got %v", err)
	}
}

func TestATraceReplaysTheFirstRunThatFails(t *testing.T) {
	g := load(t, fighters)
	asked := g.duel("Clumsy", "Dummy", 1)
	plan := must(g.plan(t.Context(), asked, sample.Options{}))
	plan.Explain = nil
	_, err := plan.Run(t.Context(), sample.Options{Seed: 9, Workers: 8})
	failed, is := errors.AsType[*study.RunError](err)
	if !is || !strings.Contains(err.Error(), fmt.Sprintf("in run %d of seed 9", failed.Run)) {
		t.Fatalf("got %v", err)
	}
	g.run(asked, sample.Options{Seed: 9, Runs: int64(failed.Run) - 1})
	_, again := g.try(t.Context(), call{"trace", "Clumsy", "Dummy", "--duration", "1", "--run", fmt.Sprint(failed.Run)}, sample.Options{Seed: 9})
	if partial, is := errors.AsType[*study.PartialError](again); !is || again.Error() != err.Error() || partial.Result.Table("events").Len() == 0 {
		t.Errorf("the trace gives %v, and the fight %v", again, err)
	}
}

func TestAPairSharesItsRolls(t *testing.T) {
	g := load(t, fighters+"  Veteran: {abilities: [Flip], stats: {Attack: 10.1}}")
	calls := []call{g.duel("Gambler", "Dummy", 99), g.duel("Veteran", "Dummy", 99)}
	play := func(before, after call) *sample.Sums {
		sampler := sample.Sampler{Experiment: sample.Pair{must(g.cell(before).Solve(t.Context())), must(g.cell(after).Solve(t.Context()))}}
		for _, runs := range []int64{400, 1000} {
			if err := sampler.Until(t.Context(), runs, nil); err != nil {
				t.Fatal(err)
			}
		}
		return &sampler.Sums
	}
	sums, apart := play(calls[0], calls[1]), 0.0
	for side, asked := range calls {
		r := reported(g.cell(asked), sums.Sides[side])
		if apart = math.Hypot(apart, figure(r, "summary.damage").Margin(stats.Confidence)); spelt(r) != spelt(g.run(asked, sample.Options{Runs: 1000})) {
			t.Errorf("side %d is not what the study gives alone", side)
		}
	}
	// Each of the fifty hits does 0.2 more.
	if change, _ := sums.Change("damage"); math.Abs(change.Value-10) > change.Margin(0.999) || change.Margin(stats.Confidence) > apart/100 {
		t.Errorf("paired: %+v; the margin apart: %v", change, apart)
	}
	if none, _ := play(calls[0], calls[0]).Change("dps"); none.Value != 0 || none.Margin(stats.Confidence) != 0 {
		t.Errorf("a fight differs from itself: %+v", none)
	}
}

// BenchmarkCollecting compares a study on one worker with its fights alone, and with two workers.
func BenchmarkCollecting(b *testing.B) {
	const runs = 20_000
	g := load(b, fighters)
	asked := g.duel("Warrior", "Dummy", 180)
	played := must(must(g.cell(asked).Solve(b.Context())).(fight.Experiment).SetUp())
	var spent [3]time.Duration // by the number of workers
	for b.Loop() {
		for workers := range spent {
			start := time.Now()
			if workers > 0 {
				g.run(asked, sample.Options{Runs: runs, Workers: workers})
			}
			for run := uint64(1); workers == 0 && run <= runs; run++ {
				must(played.Run(0, run))
			}
			spent[workers] += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N*runs)/spent[1].Seconds(), "fights/s")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "x-fights-alone")
	b.ReportMetric(float64(spent[1])/float64(spent[2]), "speedup-of-two")
}
