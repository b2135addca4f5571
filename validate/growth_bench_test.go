package validate_test

import (
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/validate"
)

// BenchmarkGrowth validates projects that grow in one way each. Ten times the size should take at
// most thirteen times as long.
func BenchmarkGrowth(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	row := func(n int, format string) string { return strings.ReplaceAll(lines(n, format), "\n", "") }
	const table = "tables:\n  T:\n    key: id\n    columns:\n      id: int\n"
	for name, shape := range map[string]func(n int) (yaml, csv string){
		"chain-of-effects": func(n int) (string, string) {
			return "effects:\n  E0: {}\n" + lines(n, "  E%d: {then: E%d}") + "abilities:\n" + lines(n, "  A%d: {effects: E%d}"), ""
		},
		"columns": func(n int) (string, string) {
			return table + lines(n, "      c%[1]d: int"), "id" + row(n, ",C%[1]d") + "\n1" + row(n, ",%[1]d")
		},
		"unknown-headers": func(n int) (string, string) {
			return table + lines(n, "      col%[1]d: string"), "id" + row(n, ",cl%[1]d")
		},
		"enum": func(n int) (string, string) {
			return table + "      k: {type: enum, values: [" + row(n, "word%[1]d, ") + "]}", "id,k\n" + lines(n, "%[1]d,WORD%[1]d\n-%[1]d,wrd%[1]d")
		},
		"text-keys": func(n int) (string, string) {
			return "tables: {T: {key: id, columns: {id: string, v: int}}}\neffects:\n" + lines(n, `  E%[1]d: {xp: 'T("k%[1]d").v + (T("none%[1]d").v ?? 0)'}`), "id,v\n" + lines(n, "k%[1]d,1")
		},
		"faults-on-a-line":    func(n int) (string, string) { return "effects: {" + row(n, "E%[1]d: {xp: source.X}, ") + "}", "" },
		"faults-in-a-formula": func(n int) (string, string) { return "effects: {E: {xp: 1" + row(n, " + source.X%[1]d") + "}}", "" },
		"disabled-names": func(n int) (string, string) {
			return "effects:\n" + lines(n, "  D%[1]d: {disabled: true}\n  E%[1]d: {then: D%[1]d}"), ""
		},
	} {
		timed := func(n int) time.Duration {
			yaml, csv := shape(n)
			files := fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1\n" + yaml)}}
			if csv != "" {
				files["data/T.csv"] = &fstest.MapFile{Data: []byte(csv)}
			}
			runtime.GC()
			start := time.Now()
			var report diag.List
			validate.Project(loader.Read(files, &report).Resolve(nil, &report), &report)
			return time.Since(start)
		}
		b.Run(name, func(b *testing.B) {
			var small, large time.Duration
			for b.Loop() {
				small, large = small+timed(1000), large+timed(10_000)
			}
			b.ReportMetric(float64(large)/float64(small), "x-a-tenth")
		})
	}
}
