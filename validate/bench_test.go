package validate_test

import (
	"runtime"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"gasctl/diag"
	"gasctl/internal/testkit/workload"
	"gasctl/loader"
	"gasctl/validate"
)

// BenchmarkAssets validates 10,000 effects beside only parsing their files. On one core, time is CPU time.
func BenchmarkAssets(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	files := workload.Assets(10000)
	var parsing, validating time.Duration
	for b.Loop() {
		runtime.GC()
		start := time.Now()
		for _, file := range files {
			if err := yaml.Unmarshal(file.Data, new(yaml.Node)); err != nil {
				b.Fatal(err)
			}
		}
		parsing += time.Since(start)
		runtime.GC()
		start = time.Now()
		var report diag.List
		validate.Project(loader.Read(files, &report).Resolve(nil, &report), &report)
		validating += time.Since(start)
		if faults := report.Sorted(); len(faults) > 0 {
			b.Fatal(faults)
		}
	}
	b.ReportMetric(float64(validating.Milliseconds())/float64(b.N), "validate-ms")
	b.ReportMetric(float64(validating)/float64(parsing), "x-baseline")
}
