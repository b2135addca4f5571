package serve

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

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
	for _, root := range append(examples(b), "large") {
		b.Run(filepath.Base(root), func(b *testing.B) {
			if root == "large" {
				root = largeProject(b)
			}
			for b.Loop() {
				b.ReportMetric(float64(len(reportOf(b, root)))/1e6, "MB")
			}
		})
	}
}

// painted is a script that resolves after the browser has painted the next frame.
const painted = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"

// BenchmarkLargeReport opens the report of 10,000 effects, and searches it. The goals are 5 s and 200 ms.
func BenchmarkLargeReport(b *testing.B) {
	origin := servePageOnly(b, reportOf(b, largeProject(b)))
	page := newTab(b, origin)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			page.do(chromedp.Navigate(origin + "/"))
			page.eval(painted)
		}
	})
	b.Run("search", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			page.eval(setValueScript("#search", []string{"h", "hit", "H499S9 buff", "attack"}[i%4]) + "," + painted)
		}
	})
}

// timedMove is a script that moves a slider and waits for all studies. It returns the time until the first one.
const timedMove = `new Promise(done => {
	const began = performance.now();
	let first;
	%s;
	const observer = new MutationObserver(() => {
		first ??= performance.now() - began;
		if (document.querySelector('[data-state=stale]')) return;
		observer.disconnect();
		` + painted + `.then(() => done(first));
	});
	observer.observe($('view'), {childList: true, subtree: true});
})`

// BenchmarkSlider is the time from a move until every study on the page has answered and been
// painted, and in ms/first until the asset's own has answered. The goal is 200 ms.
func BenchmarkSlider(b *testing.B) {
	for name, unit := range map[string]string{"moba": "Pyra", "large": "Hero1"} {
		b.Run(name, func(b *testing.B) {
			root, _ := filepath.Abs("../../../examples/moba")
			if name == "large" {
				root = largeProject(b)
			}
			page := open(b, start(b, root), "units."+unit)
			page.shows("[data-state=done]", "level")
			page.keys("#tray .card > input", "units."+unit+".stats.Attack\r")
			page.shows(".what-if", "saved")
			first := 0.0
			for i := 0; b.Loop(); i++ {
				took, _ := strconv.ParseFloat(page.eval(fmt.Sprintf(timedMove, setValueScript(".slider [type=number]", strconv.Itoa(71+i%20)))), 64)
				first += took
			}
			b.ReportMetric(first/float64(b.N), "ms/first")
		})
	}
}

// BenchmarkSave is the time from the save of a workbook until the page shows it. The goal is 1 s.
func BenchmarkSave(b *testing.B) {
	root := sampleProject(b)
	page := open(b, start(b, root), "units.Soldier")
	page.shows(attack, "20")
	for i := 21; b.Loop(); i++ {
		saveUnits(b, root, strconv.Itoa(i))
		page.shows(attack, strconv.Itoa(i))
		page.waitForEmpty("[data-state=stale]")
	}
}
