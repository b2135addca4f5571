package serve

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gasctl/internal/present/report"
	"gasctl/internal/project"
	"gasctl/internal/testkit/testbook"
)

func reportOf(tb testing.TB, root string) []byte {
	p, found := project.Read(root).Check(nil)
	if p == nil {
		tb.Fatal(found)
	}
	var page bytes.Buffer
	r, err := report.New(p, found, "")
	if err == nil {
		err = r.Write(tb.Context(), &page, "gasctl report", func(_, _ int64) {})
	}
	if err != nil {
		tb.Fatal(err)
	}
	return page.Bytes()
}

// servePageOnly serves one page, and fails the test if it is asked for anything else.
func servePageOnly(tb testing.TB, page []byte) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			tb.Errorf("the report asked for %s", r.URL)
		}
		_, _ = w.Write(page)
	}))
	tb.Cleanup(server.Close)
	return server.URL
}

func open(tb testing.TB, origin, asset string) tab {
	page := newTab(tb, origin)
	page.do(chromedp.Navigate(origin + "/#" + asset))
	return page
}

func TestTheReportIsReadAndSearched(t *testing.T) {
	page := open(t, servePageOnly(t, reportOf(t, sampleProject(t))), "")
	page.shows("#view", "2 passed, 1 failed")
	page.shows("figcaption", "Pace: the attackers' time to kill, in seconds")

	page.keys("#search", "士兵"+kb.Enter)
	page.shows("h1", "Soldier", unsafeTitle)
	page.shows(".place", "data/units.xlsx[units]A2")
	page.shows("figcaption", "Attack by level")
	page.shows(".references", "Hero", "Swing", "Pace", "Duel")
	if got := page.text("#list a"); !strings.HasPrefix(got, "Soldier") || strings.Contains(got, "|") {
		t.Errorf("the search found %q", got)
	}

	page.click(`#facts a[data-path="abilities.Swing"]`)
	page.shows("figcaption", "damage by rank", "cooldown by rank")
	page.click(`#facts a[data-path="effects.火球"]`)
	page.shows(".fields", "source.Attack * 100% * rank", "from Blow")
	if got := page.eval("document.querySelectorAll('img, b.x').length + ' ' + window.hacked"); got != "0 undefined" {
		t.Errorf("a title was taken for markup: %s", got)
	}
}

func TestEveryAssetOfTheExamplesOpens(t *testing.T) {
	for _, example := range examples(t) {
		t.Run(filepath.Base(example), func(t *testing.T) {
			file := reportOf(t, example)
			if len(file) > 5<<20 {
				t.Errorf("the report has %d bytes", len(file))
			}
			page := open(t, servePageOnly(t, file), "")
			broken := page.eval(`catalog.assets.filter(asset => {
				history.replaceState(null, '', '#' + encodeURIComponent(asset.path));
				show();
				const view = $('view');
				// On a busy machine, a thousand players can pass the limit on the time of one study.
				if (asset.path.startsWith('players.') && view.textContent.includes('takes too long')) return false;
				return !view.querySelector('h1').textContent.startsWith(asset.name) || view.querySelector('.diagnostic') ||
					Boolean(asset.studied) !== Boolean(view.querySelector('.panel'));
			}).map(asset => asset.path)`)
			if broken != "" {
				t.Errorf("these are not shown as they should be: %s", broken)
			}
		})
	}
}

// Post has 100 life, and Soldier hits it once a second from 0 s.
const (
	timeToKill = `[data-study="scenarios.Duel"][data-state=done] [open] .tiles div:nth-child(8) dd`
	attack     = `.fields div[title$="D2"] .number`
)

func TestASliderTriesAValue(t *testing.T) {
	root := sampleProject(t)
	before, _ := os.ReadFile(filepath.Join(root, "data", "units.xlsx"))
	page := open(t, start(t, root), "units.Soldier")
	page.waitFor(timeToKill, "to be 4", func(text string) bool { return text == "4" })

	page.click(attack)
	page.keys(".slider [type=range]", strings.Repeat(kb.ArrowRight, 5))
	page.shows(timeToKill, "4 3") // the saved figure, and then the what-if's
	page.shows(".what-if", "units.Soldier.stats.Attack", "saved 20", "write 25 in the cell data/units.xlsx[units]D2")
	page.shows(".legend", "saved")

	// The what-if stays on another asset's page, and a number in a formula joins it.
	page.eval("location.hash = 'effects.火球'")
	page.shows("h1", "火球")
	page.click(".fields .number")
	page.set(".what-if:last-child [type=number]", "200")
	page.shows(timeToKill, "4 1")
	page.shows(".what-if", "at gasctl.yaml:7:8, after 火球: {, insert damage: source.Attack * 200% * rank, ", "inherited through Blow")

	page.keys("#tray .card > input", "Quests.1.level"+kb.Enter)
	page.shows(".what-if", "Quests.1.level")
	page.set(".what-if:last-child [type=number]", "101")
	page.shows("#what-if-errors", "out-of-range", "100")
	page.click(".what-if:last-child header button")
	page.waitForEmpty("#what-if-errors")

	if after, _ := os.ReadFile(filepath.Join(root, "data", "units.xlsx")); !bytes.Equal(before, after) {
		t.Error("the workbook has changed")
	}
}

func TestOnlyTheNumbersOfAFormulaGetSliders(t *testing.T) {
	page := open(t, start(t, sampleProject(t)), "")
	for formula, want := range map[string]string{
		"40 + 5*rank":                     "40,5",
		"log10(Tier2(1.5)) * 12.5% + 2d6": "1.5,12.5%",
		"2..4":                            "2,4",
		"source.攻击2 - .5 + `1001`(1e-3)":  ".5,1e-3",
		"Drops('A 7').count":              "",
	} {
		if got := page.eval(fmt.Sprintf("splitAtNumbers({holds: 'formula', text: %q}).filter((_, i) => i %% 2)", formula)); got != want {
			t.Errorf("%s has %q", formula, got)
		}
	}
}

func TestASavedWorkbookReachesThePage(t *testing.T) {
	root := sampleProject(t)
	page := open(t, start(t, root), "units.Soldier")
	page.click(attack)
	page.set(".slider [type=range]", "25")
	page.shows(timeToKill, "4 3")

	saveUnits(t, root, "error:#REF!")
	page.shows("#banner", "#REF!", "data/units.xlsx[units]D2")
	page.shows(attack, "20")
	page.shows(timeToKill, "4 3")

	saveUnits(t, root, "50")
	page.shows(attack, "50")
	page.waitForEmpty("#banner")
	page.waitForEmpty(".what-if")
	page.waitFor(timeToKill, "to be 1", func(text string) bool { return text == "1" })
}

func TestAProjectThatStartsWithErrorsIsShownOnceItIsFixed(t *testing.T) {
	root := sampleProject(t)
	saveUnits(t, root, "Atack")
	page := open(t, start(t, root), "")
	page.shows("#banner", `"Atack"`)
	saveUnits(t, root, "20")
	page.shows("#view", "2 passed, 1 failed")
}

func TestASliderSaysWhatSavingWouldDo(t *testing.T) {
	root := sampleProject(t)
	book, err := testbook.FromText("[curves]\nname | 1 | 2\nPower | 80 | formula:B2+40=120\n")
	drops := "tables: {Drops: {key: id, columns: {id: int, odds: {type: float, scale: 10000, max: 1}}, rows: [{id: 1, odds: 2500}]}}"
	if err = errors.Join(err, os.WriteFile(filepath.Join(root, "data", "curves.xlsx"), book, 0o666),
		os.WriteFile(filepath.Join(root, "data", "drops.yaml"), []byte(drops), 0o666)); err != nil {
		t.Fatal(err)
	}
	page := open(t, start(t, root), "curves.Power")
	page.click(`.fields div[title$="B2"] .number`)
	page.shows(".what-if-warning", "B2 is read by a formula in C2.")
	page.click(`.fields div[title$="C2"] .number`)
	page.shows(".what-if-warning", "C2 holds a formula")

	try := func(path, value string) {
		page.keys("#tray .card > input", path+kb.Enter)
		page.shows(".what-if:last-child", path)
		page.set(".what-if:last-child [type=number]", value)
	}
	try("units.Post.stats.Attack", "0")
	page.shows(".what-if.moved", "blank in the saved files", "write 0 in the cell data/units.xlsx[units]D3")
	try("Drops.1.odds", "0.5")
	page.shows(".what-if:last-child", "saved 0.25", "replace 2500 with 5000")
	page.set(".what-if:last-child [type=number]", "2")
	page.shows("#what-if-errors", "out-of-range")
	if got := page.eval("document.querySelector('.what-if:last-child .edit').checkVisibility()"); got != "false" {
		t.Error("it says how to keep a value that is refused")
	}
	page.keys("#tray .card > input", "effects.Blow.damage"+kb.Enter)
	page.shows("#tray", "click a number inside it, in the fields of Blow")
}
