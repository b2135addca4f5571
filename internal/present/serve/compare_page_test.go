package serve

import (
	"testing"

	"gasctl/internal/testkit/testbrowser"
)

// Soldier has 20 Attack and gains 5 a level, up to level 3. Post has none, and no highest level.
// Both always have 100 MaxHealth, so that comes last.
func TestAComparisonFollowsWhatIfsAndSaves(t *testing.T) {
	const soldier = "Soldier 士兵 </script><script>hacked=1</script><img src=x><b class=x>=1+1"
	testbrowser.Each(t, func(t *testing.T, browser testbrowser.Browser) {
		root := sampleProject(t)
		page := browser.Open(t, start(t, root)+"/#compare/units?of=Post&of=Soldier&at=2")
		page.Reads(".compared td", soldier+"|25|100|Post|0|100")

		try(page, attackPath, "30")
		page.Reads(".compared td", soldier+"|25 35|100|Post|0|100") // the saved figure, and then the what-if's
		page.Reads(".compared .line.saved", "Soldier, saved")
		page.CheckControls()

		saveUnits(t, root, "30")
		page.Reads(".compared td", soldier+"|35|100|Post|0|100")

		page.Set(".choice [type=number]", "500") // a file would not hold this level
		page.Reads(".compared td", "Post|0|100|"+soldier+"|It has no level 500.")
	})
}

func TestBackRestoresTheScrollPositionOnceTheStudiesHaveCome(t *testing.T) {
	page := open(t, start(t, sampleProject(t)), "units.Soldier")
	page.Resize(1200, 400)
	page.Shows(`[data-study="scenarios.Duel"][data-state=done]`, "Post")
	page.Eval("(scrollTo(0, 700), new Promise(done => addEventListener('scroll', done)))")
	goTo(page, "items.Gold")
	page.Shows("h1", "Gold")
	page.Eval("history.back()")
	page.Shows(`[data-study="scenarios.Duel"][data-state=done]`, "Post")
	page.Becomes("scrollY", "700")
}
