package serve

import (
	"fmt"
	"os"
	"strconv"
	"testing"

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

// painted is a script that resolves after the browser has painted the next frame.
const painted = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"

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
			root := example("moba")
			if name == "large" {
				root = largeProject(b)
			}
			page := open(b, start(b, root), "units."+unit)
			page.Shows("[data-state=done]", "level")
			openSlider(page, "units."+unit+".stats.Attack")
			first := 0.0
			for i := 0; b.Loop(); i++ {
				took, _ := strconv.ParseFloat(page.Eval(fmt.Sprintf(timedMove, testbrowser.SetScript(".slider [type=number]", strconv.Itoa(71+i%20)))), 64)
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
	page.Shows(attack, "20")
	for i := 21; b.Loop(); i++ {
		saveUnits(b, root, strconv.Itoa(i))
		page.Shows(attack, strconv.Itoa(i))
		page.WaitForEmpty("[data-state=stale]")
	}
}
