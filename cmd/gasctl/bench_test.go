package main

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"gasctl/internal/testkit/workload"
)

// BenchmarkValidateProcess times the whole process on the example, also as a multiple of a program
// that only starts with the same four libraries. The goal is 3.
func BenchmarkValidateProcess(b *testing.B) {
	programs := b.TempDir()
	if out, err := exec.Command("go", "build", "-o", programs, ".", "./testdata/baseline").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	timed := func(program string, args ...string) time.Duration {
		began := time.Now()
		if out, err := exec.Command(filepath.Join(programs, program), args...).CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, out)
		}
		return time.Since(began)
	}
	var ours, baseline time.Duration
	for b.Loop() {
		ours += timed("gasctl", "validate", filepath.Join(repository, "examples", "moba"))
		baseline += timed("baseline")
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours)/float64(baseline), "x-baseline")
}

// BenchmarkFightCommand times the whole command on one core, with every table, as a multiple of
// the baseline loop. The goal is 11.
func BenchmarkFightCommand(b *testing.B) {
	const runs = 100_000
	root := b.TempDir()
	unpack(b, filepath.Join(repository, "testdata", "cases", "benchmark-fight.txtar"), root)
	var ours, baseline time.Duration
	var state uint64
	for b.Loop() {
		began := time.Now()
		if done := call(b, root, "simulate", "fight", "Warrior", "Dummy", "--duration", "180", "--runs", strconv.Itoa(runs), "--workers", "1"); done.status != 0 {
			b.Fatal(done.stderr)
		}
		middle := time.Now()
		for range runs {
			workload.BaselineFight(&state)
		}
		ours, baseline = ours+middle.Sub(began), baseline+time.Since(middle)
	}
	b.ReportMetric(float64(b.N*runs)/ours.Seconds(), "fights/s")
	b.ReportMetric(float64(b.N*runs)/baseline.Seconds(), "baseline-fights/s")
	b.ReportMetric(float64(ours)/float64(baseline), "x-baseline")
}
