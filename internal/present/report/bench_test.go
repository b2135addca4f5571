package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"gasctl/internal/locale"
	"gasctl/internal/testkit/testbrowser"
	"gasctl/internal/testkit/workload"
)

func largeProject(b *testing.B) string {
	root := b.TempDir()
	if err := os.CopyFS(root, workload.Assets(10_000)); err != nil {
		b.Fatal(err)
	}
	return root
}

// BenchmarkReport reads, checks, simulates and writes. The goal for an example is 2 s and 2 MB.
func BenchmarkReport(b *testing.B) {
	for _, name := range []string{"arpg", "moba", "squad", "large"} {
		b.Run(name, func(b *testing.B) {
			root := filepath.Join("../../../examples", name)
			if name == "large" {
				root = largeProject(b)
			}
			for b.Loop() {
				b.ReportMetric(float64(len(fileOf(b, reportOfFolder(b, root))))/1e6, "MB")
			}
		})
	}
}

// BenchmarkCatalog lists 10,000 effects and encodes them for the page: at first, and again after a save.
func BenchmarkCatalog(b *testing.B) {
	r := reportOfFolder(b, largeProject(b))
	for name, earlier := range map[string]*Catalog{"first": nil, "again": r.Catalog} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				text, _ := json.Marshal(newCatalog(r.project, locale.English, earlier).Since(earlier))
				b.ReportMetric(float64(len(text))/1e6, "MB")
			}
		})
	}
}

// painted is a script that resolves after the browser has painted the next frame.
const painted = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"

// BenchmarkLargeReport opens the report of 10,000 effects, and searches it. The goals are 5 s and 200 ms.
func BenchmarkLargeReport(b *testing.B) {
	address := host(b, fileOf(b, reportOfFolder(b, largeProject(b))))
	page := testbrowser.Chromium.Open(b, address)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			page.Navigate(address)
			page.Eval(painted)
		}
	})
	b.Run("search", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			page.Eval(testbrowser.SetScript("#search", []string{"h", "hit", "H499S9 buff", "attack"}[i%4]) + "," + painted)
		}
	})
}
