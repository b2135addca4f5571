package study_test

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"gasctl/examples"
	"gasctl/internal/project"
	"gasctl/internal/study/fight"
	"gasctl/internal/testkit/workload"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

func loadFolder(tb testing.TB, files fs.FS) testGame {
	tb.Helper()
	p, found := project.ReadFS(files).Check(nil)
	if p == nil {
		tb.Fatal(found)
	}
	return testGame{p, tb}
}

// benchmarkGame has the scenarios Swings, which is the simple fight, and Hero.
func benchmarkGame(tb testing.TB) testGame {
	return loadFolder(tb, fstest.MapFS{"gasctl.yaml": {Data: must(os.ReadFile("../../sim/gas/testdata/benchmark.yaml"))}})
}

// gain is how many times the runs an estimate would need for its margin, if they were independent.
func gain(e stats.Estimate) float64 {
	return math.Pow(stats.NormalQuantile(stats.Confidence)*e.StandardError/e.Margin(stats.Confidence), 2)
}

func TestStratifiedRollsReachAPrecisionSoon(t *testing.T) {
	g := benchmarkGame(t)
	// The goal is the time of 750,000 fights of the baseline, and a run takes as long as 11 or 12 of them.
	e := figure(g.run(call{"fight", "Swings"}, sample.Options{Seed: 1, Error: 0.0001}), "summary.damage")
	if e.Runs > 60_000 || e.Margin(stats.Confidence) > 0.0001*e.Value || math.Abs(e.Value-20790.75) > e.Margin(0.999) {
		t.Errorf("the simple fight: %+v", e)
	}
	if e = figure(g.run(call{"fight", "Hero"}, sample.Options{Seed: 1, Error: 0.0005}), "summary.damage"); gain(e) < 6 {
		t.Errorf("the hero gains %v: %+v", gain(e), e)
	}
}

func TestEverySampledStudyIsStratified(t *testing.T) {
	g := load(t, fighters)
	for _, c := range []struct {
		asked call
		path  string
		least float64
	}{
		{g.eval("random(0, 1) + 5d6"), "summary.mean", 20},
		{g.damage("Post", "effects.Wild", "Post", 1), "summary.mean", 20},
		{g.duel("Gambler", "Dummy", 20), "summary.dps", 20},
		{g.duel("Gambler", "Post", 300), "summary.time_to_kill", 2},
		{g.duel("Soldier", "Soldier", 60), "summary.win_rate", 20}, // the order of the units decides it
		{call{"matrix", "Gambler", "--vs", "Post", "--duration", "8"}, "matrix.win_rate", 2},
		{call{"weights", "Gambler", "Post", "--duration", "0", "--step", "Attack=40"}, "weights.change", 20},
	} {
		if e := figure(g.run(c.asked, sample.Options{Seed: 1, Runs: 20_000}), c.path); !(gain(e) >= c.least) {
			t.Errorf("%v gains %v in %s", c.asked, gain(e), c.path)
		}
	}
}

// A roll from 0 to 20 kills a unit with 100 health in n uses if n uniform numbers add up to 5 or more.
func TestSampledChancesToKillCoverTheTruth(t *testing.T) {
	const seeds = 60
	g := load(t, fighters)
	misses := 0
	for seed := range uint64(seeds) {
		kills := column(g.run(g.damage("Post", "effects.Wild", "Post", 10), sample.Options{Seed: seed, Runs: 1000, Workers: 1}), "kill.probability")
		for uses, truth := range map[int]float64{5: 0, 6: 1.0 / 720, 7: 121.0 / 5040, 10: 0.5} { // by the Irwin-Hall distribution
			if e := kills.Estimate(uses - 1); !(math.Abs(e.Value-truth) <= e.Margin(stats.Confidence)) {
				misses++
			}
		}
	}
	if misses > 4*seeds*6/100 {
		t.Errorf("%d of %d intervals miss the truth", misses, 4*seeds)
	}
}

func TestAJackpotIsAllowedForInAFewRunsOfAFormula(t *testing.T) {
	g := load(t, fighters)
	for _, runs := range []int64{20, 200, 2000} {
		for seed := range uint64(20) {
			e := figure(g.run(g.eval("random(0, 1) + if(chance(0.01%), 10000, 0)"), sample.Options{Seed: seed, Runs: runs}), "summary.mean")
			if !(math.Abs(e.Value-1.5) <= e.Margin(stats.Confidence)) {
				t.Errorf("seed %d: %+v", seed, e)
			}
		}
	}
}

// timeBaseline returns how long the hand-written loop takes for some fights, and their hits.
func timeBaseline(fights int) (spent time.Duration, hits int) {
	var state uint64
	start := time.Now()
	for range fights {
		_, some := workload.BaselineFight(&state)
		hits += some
	}
	return time.Since(start), hits
}

// BenchmarkPrecision measures the time to an error of 0.01% on one worker, in fights of the baseline.
func BenchmarkPrecision(b *testing.B) {
	const fights = 100_000
	g := benchmarkGame(b)
	for _, name := range []string{"Swings", "Hero"} {
		b.Run(name, func(b *testing.B) {
			var ours, baseline time.Duration
			var seed uint64
			var runs, gains float64
			for b.Loop() {
				seed++
				start := time.Now()
				e := figure(g.run(call{"fight", name}, sample.Options{Seed: seed, Error: 0.0001, Workers: 1}), "summary.damage")
				ours += time.Since(start)
				spent, _ := timeBaseline(fights)
				baseline, runs, gains = baseline+spent, runs+float64(e.Runs), gains+gain(e)
			}
			b.ReportMetric(runs/float64(b.N), "runs")
			b.ReportMetric(gains/float64(b.N), "x-fewer-runs")
			b.ReportMetric(fights*float64(ours)/float64(baseline), "baseline-fights")
		})
	}
}

// BenchmarkExampleFights compares a hit in each scenario of the example games with a hit of the baseline.
func BenchmarkExampleFights(b *testing.B) {
	for _, folder := range must(examples.Files.ReadDir(".")) {
		g := loadFolder(b, must(fs.Sub(examples.Files, folder.Name())))
		var calls []call
		for _, scenario := range g.Scenarios {
			calls = append(calls, call{"fight", scenario.Name})
		}
		if folder.Name() == "moba" {
			calls = append(calls, call{"fight", "Sable@6", "Pyra@6"}, call{"fight", "Wren@6", "Brann@6"})
		}
		for _, asked := range calls {
			b.Run(fmt.Sprint(folder.Name(), "/", strings.Join(asked[1:], "-")), func(b *testing.B) { benchmarkHits(b, g, asked) })
		}
	}
}

func benchmarkHits(b *testing.B, g testGame, asked call) {
	const runs = sample.GroupRuns
	played, hits := must(must(g.cell(asked).Solve(b.Context())).(fight.Experiment).SetUp()), 0
	play := func() {
		for run := range uint64(runs) {
			must(played.Run(1, run+1))
		}
	}
	played.World().Listen(func(e gas.Event) {
		if e.Kind == gas.EventDamage {
			hits++
		}
	})
	play()
	played.World().Listen(nil)
	var ours, baseline time.Duration
	var baselineHits int
	for b.Loop() {
		start := time.Now()
		play()
		ours += time.Since(start)
		spent, some := timeBaseline(runs)
		baseline, baselineHits = baseline+spent, some
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(ours)/float64(baseline)*float64(baselineHits)/float64(hits), "x-baseline/hit")
}
