package report

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/internal/testkit/testbrowser"
)

func TestMain(m *testing.M) { testbrowser.Main(m) }

// sampleReport is the report of testdata/arena.yaml.
func sampleReport(tb testing.TB, language locale.Language) *Report {
	settings, err := os.ReadFile("testdata/arena.yaml")
	if err != nil {
		tb.Fatal(err)
	}
	r := reportOf(tb, fstest.MapFS{"gasctl.yaml": {Data: settings}})
	if r, err = r.Next(r.project, r.warnings, language); err != nil {
		tb.Fatal(err)
	}
	return r
}

func reportOfFolder(tb testing.TB, root string) *Report {
	p, found := project.Read(root).Check(nil)
	if p == nil {
		tb.Fatal(found)
	}
	r, err := New(p, found, locale.English)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func fileOf(tb testing.TB, r *Report) []byte {
	var page bytes.Buffer
	if err := r.Write(tb.Context(), &page, "gasctl report", func(_, _ int64) {}); err != nil {
		tb.Fatal(err)
	}
	return page.Bytes()
}

// host serves one page and returns its address. The test fails if the page asks for anything else.
func host(tb testing.TB, page []byte) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			tb.Errorf("the report asked for %s", r.URL)
		}
		_, _ = w.Write(page)
	}))
	tb.Cleanup(server.Close)
	return server.URL + "/"
}

func hostSample(tb testing.TB) string { return host(tb, fileOf(tb, sampleReport(tb, locale.English))) }

// goTo follows a link to an address, and waits for the heading of its page.
func goTo(page testbrowser.Tab, address, heading string) {
	page.Eval("location.hash = '" + address + "'")
	page.Shows("h1", heading)
}

func TestTheReportIsReadAndSearched(t *testing.T) {
	address := hostSample(t)
	testbrowser.Each(t, func(t *testing.T, browser testbrowser.Browser) {
		page := browser.Open(t, address)
		page.Reads(".targets a", "Pace|Broken|Coins")
		page.Shows("h1 + div > .answer.fail:first-child", "1 target meets an error")
		page.Reads("#list [data-verdict=fail]", "Pace")

		page.Press("/")
		page.Becomes("document.activeElement.id", "search")
		page.Set("#search", "") // Chromium's test protocol types the slash whatever the page does
		page.Press("士兵" + testbrowser.Enter)
		page.Shows("h1", "Soldier", "</script>")
		page.Shows(".place", "gasctl.yaml:23:3")
		page.Reads("#verdicts.fail > *", "1 target that depends on this fails.|Pace")
		page.Shows("figcaption", "Attack by level")
		page.Reads("#users a", "Duel|Pace")

		page.Click(`#facts a[data-path="abilities.Swing"]`)
		page.Click(`#facts a[data-path="effects.火球"]`)
		page.Shows(".fields", "source.Attack * rank", "from Blow")
		page.Reads("#view .answer", "火球 is used by Swing.")
		page.Becomes("document.querySelectorAll('img, b.x').length + ' ' + window.hacked", "0 undefined")

		page.Set("#search", "青")
		page.Reads("#list a > span", "1002 来自遥远北方冰封山脉的远古青色巨龙之王及其全部随从|7001 青锋剑|7002 青木杖")
		page.Set("#search", "７００２") // as a Chinese input method may type it
		page.Reads("#list a > span", "7002 青木杖")
	})
}

func TestAnUnknownAddressGetsAMessage(t *testing.T) {
	page := testbrowser.Chromium.Open(t, hostSample(t)+"#items.Soldier")
	page.Reads("h1", "No such page")
	page.Shows("#view", "nothing at #items.Soldier")
	page.Shows(".assets li:first-child", "Soldier", "Unit")
	for _, address := range []string{"units.%E5%A3", "compare/effects", "nothing", "search"} {
		goTo(page, "", "arena")
		goTo(page, address, "No such page")
	}
	goTo(page, "units", "Units 5")
}

func TestBackRestoresTheScrollPosition(t *testing.T) {
	address := hostSample(t)
	testbrowser.Each(t, func(t *testing.T, browser testbrowser.Browser) {
		page := browser.Open(t, address+"#scenarios.Duel")
		page.Resize(1200, 400)
		const closed = "document.querySelectorAll('#view details:not([open])').length"
		page.Click("#view details:not([open]) summary")
		left := page.Eval(closed)
		page.Eval("scrollTo(0, 333)")
		page.Eval("document.querySelector('#home').click()") // a link to "#" also scrolls by itself
		page.Shows("h1", "arena")
		page.Becomes("scrollY", "0")
		page.Eval("(scrollTo(0, 120), new Promise(done => addEventListener('scroll', done)))")

		page.Eval("history.back()")
		page.Shows("h1", "Duel")
		page.Becomes("scrollY + ' ' + "+closed, "333 "+left)
		page.Eval("history.forward()")
		page.Shows("h1", "arena")
		page.Becomes("scrollY", "120")
	})
}

func TestLongChineseNamesStayOnOneLine(t *testing.T) {
	page := testbrowser.Chromium.Open(t, hostSample(t))
	const tallest = `Math.max(...[...document.querySelectorAll('#list a, #users a, .boxes label, .compared td a')].map(node => node.offsetHeight)) < 40`
	for _, width := range []int{1440, 960, 375} {
		page.Resize(width, 800)
		for address, heading := range map[string]string{"profiles.Beast": "Beast", "compare/units": "Compare", "units.1002": "1002 来自", "": "arena"} {
			goTo(page, address, heading)
			page.Becomes("document.querySelector('.comparison:not(:has(td.n))')", "null")
			if got := page.Eval("[" + tallest + ", document.documentElement.scrollWidth <= innerWidth]"); got != "true,true" {
				t.Errorf("#%s at %d px: whether names have one line, and whether the page fits: %s", address, width, got)
			}
		}
	}
}

func TestEveryControlHasItsOwnNameInBothLanguages(t *testing.T) {
	for _, language := range []locale.Language{locale.English, locale.Chinese} {
		page := testbrowser.Chromium.Open(t, host(t, fileOf(t, sampleReport(t, language))))
		for _, address := range []string{
			"", "units", "units.Soldier", "abilities.Swing", "effects.火球", "scenarios.Duel", "targets.Pace", "loot.Chest", "no.Soldier",
			"compare/units", "compare/abilities", "compare/items", "compare/curves",
		} {
			page.Eval("(location.hash = '" + address + "', new Promise(done => setTimeout(() => requestAnimationFrame(() => setTimeout(done)))))")
			page.CheckControls()
		}
		page.Resize(375, 700)
		page.Keys("#menu", testbrowser.Enter)
		page.Becomes("$('list').checkVisibility()", "true")
		page.CheckControls()
	}
}

func TestTheFrameIsTranslated(t *testing.T) {
	page := testbrowser.Chromium.Open(t, host(t, fileOf(t, sampleReport(t, locale.Chinese)))+"#units.Soldier")
	page.Becomes("document.documentElement.lang + $('search').placeholder", "zh-Hans搜索")
	page.Reads("#facts h2", "字段|引用了|被谁引用")
	page.Shows("#verdicts", "有 1 个未通过")
	goTo(page, "compare/units?of=Soldier&of=Monk&at=2&sort=Attack", "对比")
	page.Reads(".compared .answer", "等级 2 时，Attack 最高的是 Soldier（25），最低的是 Monk（24）。")
}

func TestTheKeyboardSkipsTheSideBar(t *testing.T) {
	page := testbrowser.Chromium.Open(t, hostSample(t))
	page.Press(testbrowser.TabKey + testbrowser.Enter + testbrowser.TabKey + testbrowser.Enter)
	page.Shows("h1", "Pace")
	page.Becomes("document.activeElement.id", "view")
}

func TestEveryAssetOfTheExamplesOpens(t *testing.T) {
	for _, example := range []string{"moba", "arpg", "squad"} {
		t.Run(example, func(t *testing.T) {
			file := fileOf(t, reportOfFolder(t, "../../../examples/"+example))
			if len(file) > 3_000_000 {
				t.Errorf("the report has %d bytes", len(file))
			}
			page := testbrowser.Chromium.Open(t, host(t, file))
			page.CheckControls()
			broken := page.Eval(`catalog.assets.filter(asset => {
				history.replaceState(null, '', addressOf(asset));
				show();
				const view = $('view');
				return !view.querySelector('h1').textContent.startsWith(asset.name) || view.querySelector('.diagnostic') ||
					Boolean(asset.studied) !== Boolean(view.querySelector('.panel')) || !view.querySelector('.answer')?.textContent;
			}).map(asset => asset.path)`)
			if broken != "" {
				t.Errorf("these are not shown as they should be: %s", broken)
			}
			for kind := range strings.SplitSeq(page.Eval("comparedKinds()"), ",") {
				goTo(page, "compare/"+kind, "Compare")
				page.Shows(".tabs [aria-current]", kind[1:])
				page.Click(".choice button")
				page.Shows(".compared .answer", "At ")
				page.WaitForEmpty(".sources .diagnostic")
			}
		})
	}
}
