package balance_test

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"gasctl/internal/balance"
	"gasctl/internal/project"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/internal/study/matrix"
	"gasctl/internal/testkit/workload"
	"gasctl/loader"
	"gasctl/sim/sample"
)

func largeProject(b *testing.B) *project.Project {
	root := b.TempDir()
	if err := os.CopyFS(root, workload.Assets(10000)); err != nil {
		b.Fatal(err)
	}
	p, found := project.Read(root).Check(nil)
	if p == nil {
		b.Fatal(found)
	}
	return p
}

func timed(b *testing.B, work func() error) time.Duration {
	runtime.GC()
	start := time.Now()
	if err := work(); err != nil {
		b.Fatal(err)
	}
	return time.Since(start)
}

// survey is a study with its default flags.
func survey(d *study.Definition, o sample.Options, heroes ...int) balance.Survey {
	s := balance.Survey{Study: d, Planner: d.Flags(new(pflag.FlagSet)), Call: study.Call{Sampling: o}}
	for _, hero := range heroes {
		s.Call.Args = append(s.Call.Args, fmt.Sprint("Hero", hero))
	}
	return s
}

// BenchmarkSweep sweeps a project of 10,000 effects, beside the same fights on games that are ready.
// On one core, time is CPU time.
func BenchmarkSweep(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p, sampling := largeProject(b), sample.Options{Seed: 1}
	for _, path := range []string{"units.Hero0.stats.Attack", "effects.H0S0Buff.duration", "curves.H0S0.keys.1", "attributes.Armor.default"} {
		b.Run(path, func(b *testing.B) {
			sweep, _ := balance.ParseSweep(path + "=41..50")
			var fighting time.Duration
			plain, swept := survey(fight.Study, sampling, 0, 1), survey(fight.Study, sampling, 0, 1)
			swept.Sweeps = balance.Sweeps{sweep}
			var sweeping time.Duration
			for b.Loop() {
				sweeping += timed(b, func() error {
					_, err := swept.Run(b.Context(), p)
					return err
				})
				for _, x := range sweep.Values {
					override, _ := project.ParseOverride("--set", fmt.Sprint(path, "=", x))
					ready, _ := p.With(override)
					fighting += timed(b, func() error {
						_, err := plain.Run(b.Context(), ready)
						return err
					})
				}
			}
			b.ReportMetric(float64(sweeping)/float64(fighting), "x-fights")
			b.ReportMetric(float64(fighting.Milliseconds())/float64(b.N*len(sweep.Values)), "ms/fight")
		})
	}
}

// BenchmarkWith is the cost of one point, beside that of a whole validation.
func BenchmarkWith(b *testing.B) {
	p := largeProject(b)
	for _, text := range []string{"units.Hero0.stats.Attack=50", "effects.H0S0Buff.duration=5", "attributes.Armor.default=5"} {
		b.Run(text, func(b *testing.B) {
			override, _ := project.ParseOverride("--set", text)
			whole := timed(b, func() error {
				if whole, found := p.Folder.Check([]loader.Override{override}); whole == nil {
					return found
				}
				return nil
			})
			b.ReportAllocs()
			for b.Loop() {
				if _, err := p.With(override); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(whole), "x-whole")
		})
	}
}

// BenchmarkMatrix plays 50 heroes against each other on all cores, beside a sample of its fights on one.
func BenchmarkMatrix(b *testing.B) {
	const heroes = 50
	p, sampling := largeProject(b), sample.Options{Seed: 1, Runs: 200, Workers: 1}
	all := make([]int, heroes)
	for i := range all {
		all[i] = i
	}
	var whole, some time.Duration
	for b.Loop() {
		whole += timed(b, func() error {
			_, err := survey(matrix.Study, sample.Options{Seed: 1, Runs: sampling.Runs}, all...).Run(b.Context(), p)
			return err
		})
		some += timed(b, func() (err error) {
			for i := 0; i < 5*heroes && err == nil; i++ {
				_, err = survey(fight.Study, sampling, i%heroes, (i+7*(i/heroes))%heroes).Run(b.Context(), p)
			}
			return err
		})
	}
	b.ReportMetric(float64(whole)*float64(runtime.GOMAXPROCS(0))/float64(some*heroes/5), "x-fights")
}
