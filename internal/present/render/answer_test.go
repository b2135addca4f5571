package render

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
	"gasctl/internal/testkit/testbrowser"
	"gasctl/model"
)

func TestMain(m *testing.M) { testbrowser.Main(m) }

// checks is a result with a failed row, a column that is a detail, and a table that is one.
func checks() *results.Result {
	r := &results.Result{Answer: results.Answer{Status: results.Failed}}
	r.Answer.Add(locale.Msg("{0} fails", "Duel"))
	t := r.AddTable("targets", results.Names("target", ""), results.Column{Name: "time", Label: locale.Msg("time"), Unit: results.Seconds}, results.Ints("runs").AsDetail(), results.MarkColumn)
	t.Add(results.Text("Clear"), results.Float(4), results.Int(200), results.Marked(results.Passed))
	t.Add(results.Text("Duel"), results.Float(9), results.Int(400), results.Marked(results.Failed))
	r.AddTable("events", results.Ints("count")).AsDetail().Add(results.Int(7))
	return r
}

func TestTheTerminalShowsTheAnswerAndThenWhatFailed(t *testing.T) {
	same(t, written(t, "text", checks(), Options{}), `
Duel fails.

targets
  target  Time (s)
! Duel           9
  Clear          4

For more, add --details, or --table with targets or events.
`)
	same(t, written(t, "text", checks(), Options{Details: true, Language: locale.Chinese}), `
Duel 未通过。

targets
  target  时间（秒）  runs
! Duel             9   400
  Clear            4   200

events
count
    7
`)
}

func TestProgramsGetTheNamesAndTheOrderOfTheStudy(t *testing.T) {
	same(t, written(t, "csv", checks(), Options{Language: locale.Chinese}), "\ntarget,time,runs\nClear,4,200\nDuel,9,400\n")
	if got := written(t, "json", checks(), Options{Language: locale.Chinese}); !strings.HasPrefix(got, "{\n  \"targets\": [\n    {\"target\": \"Clear\", \"time\": 4, \"runs\": 200},") {
		t.Errorf("got %s", got)
	}
}

func TestAWhatIfShowsTheSavedAnswerOnlyIfItDiffers(t *testing.T) {
	saved := checks()
	for _, want := range []bool{false, true} {
		got, err := Options{}.Fragment(checks(), saved)
		if err != nil || !strings.HasPrefix(string(got), `<p class="answer fail"><strong>Duel fails.</strong>`) || strings.Contains(string(got), "With the saved values: Duel passes.") != want {
			t.Errorf("got %v and %s", err, got)
		}
		saved.Answer = results.Answer{}
		saved.Answer.Add(locale.Msg("{0} passes", "Duel"))
	}
}

// drops has some items that drop at every level, and Plate, which comes last and drops from level 10.
func drops(items int) (*results.Table, results.Chart) {
	c := results.Chart{Table: "drops", X: "level", Y: []string{"probability"}, Series: []string{"item"}}
	var rows [][]any
	for level := 1; level <= 20; level++ {
		for item := range items {
			rows = append(rows, []any{level, fmt.Sprint("Item", item), 0.25})
		}
		if c.At = append(c.At, float64(level)); level >= 10 {
			rows = append(rows, []any{level, "Plate", 0.0104})
		}
	}
	return tableOf("drops", "level item probability", rows...), c
}

func TestManyLinesBecomeAHeatMapThatStartsWithWhatUnlocks(t *testing.T) {
	f := figureOf(drops(50))
	plate, svg := f.Series[0], string(f.Draw().SVG)
	if f.Kind != chart.Heat || len(f.Series) != 51 || plate.Name != "Plate" || plate.Points[8].Y != 0 || plate.Points[9].Cell != "1.0" {
		t.Fatalf("got the kind %d and %d series, starting with %+v", f.Kind, len(f.Series), plate)
	}
	if strings.Count(svg, ">Plate<") != 1 || strings.Count(svg, ">1.0<") != 11 {
		t.Errorf("Plate is not one row with 11 values in %s", svg)
	}
}

func TestLinesThatWouldHideEachOtherShareOne(t *testing.T) {
	if f := figureOf(drops(3)); f.Kind != chart.Lines || len(f.Series) != 2 || f.Series[0].Name != "Item0, Item1, Item2" {
		t.Errorf("got %+v", f)
	}
}

func TestTheAxisOfARateEndsAt100(t *testing.T) {
	rows := tableOf("targets", "level win_rate win_rate_error", []any{1, 1.0, 0.02}, []any{2, 1.0, 0.02})
	svg := string(figureOf(rows, results.Chart{Kind: results.Bands, Table: "targets", X: "level"}).Draw().SVG)
	if ticks := regexp.MustCompile(`>(\d+)%</text>`).FindAllStringSubmatch(svg, -1); ticks[len(ticks)-1][1] != "100" {
		t.Errorf("the ticks are %v", ticks)
	}
}

// heroes is a 6 by 6 matrix of numbered units with long Chinese titles, and many columns.
func heroes() *results.Result {
	r := &results.Result{Charts: []results.Chart{{Kind: results.Heat, Table: "matrix", X: "defender", Y: []string{"figure 0"}, Series: []string{"attacker"}, ReplacesRows: true}}}
	columns := []results.Column{results.Names("attacker", ""), results.Names("defender", "")}
	for i := range 20 {
		columns = append(columns, results.Column{Name: fmt.Sprint("figure ", i)})
	}
	t := r.AddTable("matrix", columns...)
	hero := func(i int) results.Cell {
		return results.Name(&model.Asset{Name: fmt.Sprint(1001 + i), Title: strings.Repeat("青龙偃月刀传人", 5)})
	}
	for i := range 36 {
		row := []results.Cell{hero(i / 6), hero(i % 6)}
		for range 20 {
			row = append(row, results.Float(float64(i*7%36)-10))
		}
		t.Add(row...)
	}
	return r
}

func TestAMatrixOfLongTitlesIsOneGridInTheTerminal(t *testing.T) {
	got := written(t, "text", heroes(), Options{})
	if !regexp.MustCompile(`(?m)^ +1001 +1002 +1003 +1004 +1005 +1006$`).MatchString(got) || strings.Count(got, "1006 青龙") != 1 {
		t.Errorf("got\n%s", got)
	}
}

func TestTablesAndChartsInABrowser(t *testing.T) {
	page := written(t, "html", heroes(), Options{Language: locale.Chinese})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) }))
	defer server.Close()
	testbrowser.Each(t, func(t *testing.T, b testbrowser.Browser) {
		tab := b.Open(t, server.URL)
		tab.Resize(960, 800)
		tab.Eval(`window.all = selector => [...document.querySelectorAll(selector)], window.box = node => node.getBoundingClientRect(), ''`)

		// The matrix is one block of six columns, whose labels do not overlap.
		tab.Becomes(`new Set(all('.cell').map(cell => box(cell).x)).size + ' by ' + new Set(all('.cell').map(cell => box(cell).y)).size`, "6 by 6")
		tab.Becomes(`all('text.middle.short').filter((label, i, labels) => i === 0 || box(labels[i - 1]).right <= box(label).left).length`, "6")

		tab.Keys("summary", testbrowser.Enter)
		tab.Becomes(`all('tbody tr').every(row => box(row).height > 0 && box(row).height < 36)`, "true") // each name is on one line
		tab.CheckControls()

		const header, firstRows = "th:nth-child(3) button", `all('tbody tr').slice(0, 3).map(row => row.cells[2].textContent).join()`
		for _, want := range []string{"-10,-9,-8", "25,24,23", "-10,-3,4"} {
			tab.Keys(header, testbrowser.Enter)
			tab.Becomes(firstRows, want)
		}

		tab.Eval(`all('.scroll')[0].scrollLeft = 900`)
		tab.Becomes(`all('.scroll')[0].scrollLeft > 500 && Math.abs(box(all('td')[0]).left - box(all('.scroll')[0]).left) < 2`, "true")
	})
}

func TestEachPartOfAWideTableSaysWhichRowIsWhich(t *testing.T) {
	rows := tableOf("t", "units.Mage.stats.Attack units.Mage.growth.Attack first_long_figure second_long_figure", []any{1, 1, 5, 5}, []any{1, 2, 6, 6})
	if got := written(t, "text", resultOf(rows), Options{Width: 80}); strings.Count(got, "units.Mage.growth.Attack") != 2 {
		t.Errorf("got\n%s", got)
	}
}
