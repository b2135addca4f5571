package gas_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"gasctl/internal/testkit/workload"
	"gasctl/model"
	"gasctl/sim/fight"
	"gasctl/sim/gas"
)

func benchmarkGame(tb testing.TB, more ...string) game {
	tb.Helper()
	return load(tb, append([]string{string(must(os.ReadFile("testdata/benchmark.yaml")))}, more...)...)
}

func totalDamage(f *fight.Fight) (total float64) {
	for _, row := range f.Rows() {
		if row.Tag == model.None {
			total += row.Damage
		}
	}
	return total
}

// The exact mean is 20,790.75, and the deviation about 1,073.
func TestTheEngineAndTheBaselinePlayTheSameFight(t *testing.T) {
	const runs = 20_000
	f, state := benchmarkGame(t).fight("Swings"), uint64(1)
	var engine, baseline float64
	for run := range uint64(runs) {
		must(f.Run(1, run))
		damage, _ := workload.BaselineFight(&state)
		engine, baseline = engine+totalDamage(f)/runs, baseline+damage/runs
	}
	if tolerance := 4 * 1073 / math.Sqrt(runs); math.Abs(engine-20790.75) > tolerance || math.Abs(baseline-20790.75) > tolerance {
		t.Errorf("the engine's mean is %v and the baseline's %v", engine, baseline)
	}
}

func TestAFightAllocatesNothing(t *testing.T) {
	g := benchmarkGame(t)
	for _, name := range []string{"Swings", "Hero", "Five", "Deadly"} {
		f := g.fight(name)
		play := func() {
			for run := range uint64(20) {
				must(f.Run(1, run))
			}
		}
		play()
		if n := testing.AllocsPerRun(2, play); n > 0 {
			t.Errorf("%s: %v allocations in 20 fights", name, n)
		}
	}
}

// benchmarkFight plays the engine and the baseline in turns, and reports how many times as long
// the engine takes for a fight and for a hit.
func benchmarkFight(b *testing.B, g game, name string) {
	const batch = 50
	f, hits, events := g.fight(name), 0, 0
	f.World().Listen(func(e gas.Event) {
		if events++; e.Kind == gas.EventDamage {
			hits++
		}
	})
	for run := range uint64(batch) {
		must(f.Run(1, run))
	}
	f.World().Listen(nil)
	var engine, baseline time.Duration
	var state, run uint64
	var baselineHits int
	b.ReportAllocs()
	for b.Loop() {
		start := time.Now()
		for range batch {
			run++
			must(f.Run(1, run))
		}
		middle := time.Now()
		for range batch {
			_, baselineHits = workload.BaselineFight(&state)
		}
		engine, baseline = engine+middle.Sub(start), baseline+time.Since(middle)
	}
	ratio := float64(engine) / float64(baseline)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(run)/engine.Seconds(), "fights/s")
	b.ReportMetric(float64(run)/baseline.Seconds(), "baseline-fights/s")
	b.ReportMetric(float64(engine)/float64(b.N*events), "ns/event")
	b.ReportMetric(ratio, "x-baseline/fight")
	b.ReportMetric(ratio*float64(batch*baselineHits)/float64(hits), "x-baseline/hit")
}

func BenchmarkFight(b *testing.B) {
	for _, name := range []string{"Swings", "Hero", "One", "Five"} {
		b.Run(name, func(b *testing.B) { benchmarkFight(b, benchmarkGame(b), name) })
	}
	b.Run("SwingsAmong10000Effects", func(b *testing.B) {
		var more strings.Builder
		more.WriteString("effects:\n")
		for i := range 10_000 {
			fmt.Fprintf(&more, "  E%d: {duration: 5, grants: [T.N%d], add: {SwingBonus: %d}}\n", i, i, i)
		}
		more.WriteString("tags:\n")
		for i := range 10_000 {
			fmt.Fprintf(&more, "  - T.N%d\n", i)
		}
		benchmarkFight(b, benchmarkGame(b, more.String()), "Swings")
	})
}

// BenchmarkOutcome is one step of an exact enumeration.
func BenchmarkOutcome(b *testing.B) {
	g := benchmarkGame(b)
	w, hero, target := g.duel("Warrior", "Warrior")
	trial := gas.Trial{Source: hero, Target: target, Ability: model.None, Effect: g.effect("Echo"), Rank: 1}
	var start gas.Snapshot
	var key []byte
	w.Save(&start)
	b.ReportAllocs()
	for b.Loop() {
		ok(w.Restore(&start))
		ok(w.Try(trial))
		key = w.AppendKey(key[:0])
	}
}
