package search_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"gasctl/internal/project"
	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/fight"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// randomItems gives each item some attack and some chance of a critical hit. Each is worth up to a share of the damage.
func randomItems(slots, each int, share float64) (items []item) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range slots * each {
		items = append(items, item{i / each, math.Round(7500*share*random.Float64()) / 100, math.Round(2500*share*random.Float64()) / 10000})
	}
	return items
}

func (a armory) setUp(tb testing.TB, build string) *fight.Fight {
	attacker, _ := a.Loadout(build)
	defender, _ := a.Loadout("Dummy")
	s := &model.Scenario{Duration: 59, Attackers: []model.Loadout{attacker}, Defenders: []model.Loadout{defender}}
	f, err := fight.New(exact.NewWorld(a.Game), s, fight.LineUp(a.Game, s, 1))
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

// stagedSearch is the scheme of Raidbots' Top Gear. It plays every build that is left to an error of
// 1%, 0.2% and then 0.05%, on independent rolls. After each stage it drops those whose interval lies
// below that of the leader.
func stagedSearch(b *testing.B, a armory) (best string, runs int64) {
	builds, seed := a.builds(), uint64(0)
	for _, precision := range []float64{0.01, 0.002, 0.0005} {
		means := map[string]float64{}
		for _, build := range builds {
			f, m := a.setUp(b, build), stats.Moments{}
			for seed++; m.N < 20 || 1.96*m.StdDev()/math.Sqrt(float64(m.N)) > precision*m.Mean; runs++ {
				if _, err := f.Run(seed, uint64(m.N+1)); err != nil {
					b.Fatal(err)
				}
				m = m.Plus(stats.MomentsOf([]float64{f.Rows()[0].Damage}))
			}
			if means[build] = m.Mean; m.Mean > means[best] {
				best = build
			}
		}
		builds = slices.DeleteFunc(builds, func(build string) bool { return means[build]*(1+precision) < means[best]*(1-precision) })
	}
	return best, runs
}

// BenchmarkBestOf4096 compares the runs with those of stagedSearch. The goal is a twentieth. Each iteration has another seed.
func BenchmarkBestOf4096(b *testing.B) {
	b.Run("items worth up to 4%", func(b *testing.B) { compareRuns(b, newArmory(b, randomItems(4, 8, 0.04))) })
	b.Run("items worth up to 40%", func(b *testing.B) { compareRuns(b, newArmory(b, randomItems(4, 8, 0.4))) })
}

func compareRuns(b *testing.B, a armory) {
	baseline, baselineRuns := stagedSearch(b, a)
	var seed uint64
	var runs float64
	for b.Loop() {
		seed++
		r := simulate(b, a.Project, "gear Hunter --vs Dummy --duration 59 --by damage --top 1", sample.Options{Seed: seed, Error: 0.0005})
		more, _ := first(r, "summary", "runs").Value.Number()
		if best := first(r, "best", "choice").Value.Text; a.meanHit(best) < 0.9995*a.bestHit() || a.meanHit(baseline) < 0.999*a.bestHit() {
			b.Errorf("with seed %d the search has found %s, and the baseline %s", seed, best, baseline)
		}
		runs += more
	}
	b.ReportMetric(runs/float64(b.N), "runs")
	b.ReportMetric(float64(baselineRuns)*float64(b.N)/runs, "times-fewer")
}

// BenchmarkSetUp compares the cost of a new candidate with that of one of its fights. The goal is ten fights.
func BenchmarkSetUp(b *testing.B) {
	const fights = 10
	a := newArmory(b, randomItems(4, 8, 0.4))
	var settingUp, fighting time.Duration
	for b.Loop() {
		start := time.Now()
		f := a.setUp(b, "Hunter+I0+I8+I16+I24")
		_, _ = f.Run(1, 1) // links the effects
		ready := time.Now()
		for run := range uint64(fights) {
			_, _ = f.Run(1, run+2)
		}
		settingUp, fighting = settingUp+ready.Sub(start), fighting+time.Since(ready)
	}
	b.ReportMetric(fights*float64(settingUp)/float64(fighting)-1, "fights/set-up")
}

// BenchmarkTeamsOfFour searches the 210 teams of ten heroes. The goal is 5 seconds.
func BenchmarkTeamsOfFour(b *testing.B) {
	const heroes = "Archer,Assassin,Dancer,Duelist,Frostweaver,Poisoner,Priest,Pyromancer,Stormcaller,Warden"
	p, found := project.Read("../../../examples/squad").Check(nil)
	if p == nil {
		b.Fatal(found)
	}
	for b.Loop() {
		r := simulate(b, p, "teams --pick 4 --levels 40 --in Stage8 --from "+heroes, sample.Options{Seed: 1, Workers: 1})
		runs, _ := first(r, "summary", "runs").Value.Number()
		b.ReportMetric(runs, "runs")
	}
}

// BenchmarkMemoryOf100000 reports what the process has taken from the system. The goal is 200 MB.
func BenchmarkMemoryOf100000(b *testing.B) {
	a := newArmory(b, randomItems(5, 10, 0.4))
	for b.Loop() {
		simulate(b, a.Project, "gear Hunter --vs Dummy --duration 19", sample.Options{Seed: 1, Error: 0.005})
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys>>20), "MB")
}
