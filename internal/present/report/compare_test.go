package report

import (
	"fmt"
	"strings"
	"testing"

	"gasctl/internal/locale"
	"gasctl/internal/testkit/testbrowser"
	"gasctl/loader"
)

// The expected values follow from testdata/arena.yaml by hand.
func TestMeasurements(t *testing.T) {
	r := sampleReport(t, locale.English)
	for path, want := range map[string]string{
		"level/units.Soldier":   "[1 2 3 4] MaxHealth[100 100 100 100] Attack[20 25 30 35] Zero[0 0 0 0]",
		"level/units.1002":      "[1 2] MaxHealth[100 100] Attack[9 9] Zero[0 0]",
		"level/units.Post":      "[1 2 3 4] MaxHealth[100 100 100 100] Attack[0 2 4 6] Zero[0 0 0 0]", // it has no highest level
		"level=250/units.Post":  "[250] MaxHealth[100] Attack[498] Zero[0]",
		"level=5/units.Soldier": "[]",
		"level=1.5/units.Post":  "[]",

		"level/abilities.Swing":  "[1 2 3 4] damage[20 50 60 70] cooldown[1 1 1 1] rank[1 2 2 2]",
		"rank/abilities.Swing":   "[1 2] damage[35 70] cooldown[1 1]",
		"level=2/abilities.Mend": "[2] damage[0] heal[7] cooldown[100]",
		"level=2/abilities.Pray": "[2] damage[0] heal[9] cooldown[200]", // another effect, and the same figure

		"item_level/items.7001": "[1 2 3 4] Attack[3 6 9 12]",
		"level/items.7002":      "[1 2 3 4] Attack[2 2.5 3 3.5]",

		"x/curves.Power":     "[1 2 3 4] value[10 20 30 30]",
		"x=2.5/curves.Power": "[2.5] value[25]",
	} {
		m, err := r.saved[Thorough].measure(t.Context(), comparePrefix+path)
		if err != nil || m == nil {
			t.Fatalf("%s: %v", path, err)
		}
		got := fmt.Sprint(m.X)
		for _, f := range m.Figures {
			got += fmt.Sprintf(" %s%.6g", f.Name, f.Values)
		}
		if got != want {
			t.Errorf("%s is %s, not %s", path, got, want)
		}
	}
	for _, path := range []string{"", "level", "level/units.Nobody", "rank/units.Post", "level/items.Coin", "level=x/units.Post", "x=NaN/curves.Power"} {
		if html, err := r.Study(t.Context(), Slot{Path: comparePrefix + path}, nil, Quick); html != "" || err != nil {
			t.Errorf("%s gives %s, %v", path, html, err)
		}
	}
}

func TestAWhatIfIsMeasuredBesideTheSavedFiles(t *testing.T) {
	r := sampleReport(t, locale.English)
	whatIf, err := r.project.With(loader.Override{Flag: "--set", Path: "units.Soldier.stats.Attack", Value: "21"})
	if err != nil {
		t.Fatal(err)
	}
	html, err := r.Study(t.Context(), Slot{Path: "compare/level/units.Soldier"}, whatIf, Quick)
	now, saved, _ := strings.Cut(string(html), `"saved"`)
	if err != nil || !strings.Contains(now, "[21,26,31,36]") || !strings.Contains(saved, "[20,25,30,35]") || strings.Contains(saved, "gasctl simulate") {
		t.Errorf("got %s, %v", html, err)
	}
}

func TestUnitsAreComparedFromTheKeyboard(t *testing.T) {
	const soldier = "Soldier 士兵 </script><script>hacked=1</script><img src=x><b class=x>=1+1"
	address := hostSample(t)
	testbrowser.Each(t, func(t *testing.T, browser testbrowser.Browser) {
		page := browser.Open(t, address+"#units.Soldier")
		page.Keys(".actions a", testbrowser.Enter)
		page.Reads(".compared td", soldier+"|100|35")
		page.Keys("[value=Monk]", " ")
		page.Reads(".compared .answer", "At level 4, the highest MaxHealth is 130 (Monk) and the lowest is 100 (Soldier).")
		page.Reads(".compared figcaption", "MaxHealth by level|Attack by level")
		page.Reads(".compared figure:last-child .line", "Soldier|Monk")

		page.Keys("[data-sort=Attack]", testbrowser.Enter)
		page.Reads(".compared td", soldier+"|100|35|Monk|130|26")
		page.Press(testbrowser.Enter) // the heading has kept the focus
		page.Reads(".compared td", "Monk|130|26|"+soldier+"|100|35")
		page.Keys(".choice [type=range]", strings.Repeat(testbrowser.ArrowLeft, 3))
		page.Reads(".compared td", soldier+"|100|20|Monk|100|23")

		const kept = "#compare/units?of=Soldier&of=Monk&by=level&at=1&sort=Attack&order=rising"
		page.Becomes("location.hash", kept)
		browser.Open(t, address+kept).Reads(".compared td", soldier+"|100|20|Monk|100|23")
	})
}

func TestAComparisonSaysWhatItLacks(t *testing.T) {
	page := testbrowser.Chromium.Open(t, hostSample(t)+"#compare/units?of=1002&of=Post&of=Gone&at=3&sort=Attack")
	page.Shows(".compared .answer", "The address names Gone", "At level 3, only Post has a value for Attack: 4.")
	page.Shows(".compared tr:last-child", "1002 来自", "It has no level 3.")
	page.Set(".choice [type=number]", "250")
	page.Shows(".sources", "gasctl serve shows them")

	goTo(page, "compare/abilities?of=Fizzle&of=Swing", "Compare")
	page.Shows(".compared td", "Swing|70|2|1|Fizzle|No figures") // the cooldown never changes, so it is last
	page.Shows(".sources .diagnostic", "gasctl.yaml:14")
	page.Set(".choice select", "rank")
	page.Set(".choice [type=number]", "1")
	page.Shows(".compared td", "Swing|35|1|Fizzle")

	goTo(page, "compare/items?by=item_level&of=7001&of=7002", "Compare")
	page.Reads(".compared td", "7001 青锋剑|12|7002 青木杖|3.5")
	page.Set(".choice [type=number]", "2")
	page.Shows(".sources code", "+items.7001@2", "+items.7002@2")
	page.Click(".choice button + button")
	page.Shows(".compared .answer", "Choose two or more")

	goTo(page, "compare/curves?of=Power&of=Stairs&at=3", "Compare")
	page.Reads(".compared td", "Power|30|Stairs|5")
	page.Becomes("[...document.querySelectorAll('.compared .line')].map(line => line.getAttribute('d').includes('V'))", "false,true")
}
