package render

import (
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
	"gasctl/internal/testkit/seeded"
	"gasctl/table"
)

const markup = `</title></svg><script>alert("火")</script>`

// everyKind is a result with each kind of chart, and a name wherever a designer's text can stand.
func everyKind(name string) *results.Result {
	rows := tableOf("rows", "unit level damage probability probability_error",
		[]any{name, 1, 10.0, 0.25, 0.01}, []any{name, 2, 20.0, 0.75, 0.02}, []any{"Mage", 1, 15.0, 0.5, 0.01}, []any{"Mage", 2, 30.0, 0.5, 0.01})
	targets := tableOf("targets", "target level metric value error min max verdict",
		[]any{name, 1, "win_rate", 0.5, 0.01, 0.4, table.Null, "pass"}, []any{name, 2, "win_rate", 0.3, 0.01, 0.4, table.Null, "fail"})
	events := tableOf("events", "time event source target name amount",
		[]any{0.0, "use", name, "Mage", name, 1.0}, []any{1.0, "damage", name, "Mage", name, 5.0}, []any{1.0, "death", "Mage", name, "", 0.0})
	text := locale.Verbatim(name)
	rows.Label, rows.Subject, rows.Columns[2].Label = text, text, text
	cells := []image.Point{{0, 0}, {1, 0}}
	return &results.Result{Tables: []*results.Table{rows, targets, events}, Notes: []locale.Message{text}, Answer: results.Answer{Sentences: []locale.Message{text, text}}, Charts: []results.Chart{
		{Kind: results.Lines, Table: "rows", Title: text, X: "level", Y: []string{"damage"}, Series: []string{"unit"}},
		{Kind: results.Bars, Table: "rows", X: "damage", Y: []string{"probability"}, Series: []string{"unit"}},
		{Kind: results.Bars, Table: "rows", X: "unit", Y: []string{"damage"}, Series: []string{"level"}},
		{Kind: results.Heat, Table: "rows", X: "unit", Y: []string{"probability"}, Series: []string{"level"}},
		{Kind: results.Picture, Table: "rows", Figure: &chart.Figure{Kind: chart.Grid, Board: &chart.Board{Cells: cells, Pieces: []chart.Piece{{Name: name, Tip: name, Cells: cells}}}}},
		{Kind: results.Shares, Table: "rows", Title: text, Y: []string{"probability"}, Names: []locale.Message{text}, Series: []string{"unit", "level"}},
		targetChart,
		{Kind: results.Picture, Table: "events", Figure: &chart.Figure{Kind: chart.Timeline, Lanes: []chart.Lane{{Unit: text, Name: text, Marks: []chart.Mark{{Tip: text}}}}}},
	}}
}

func TestAPageKeepsTextAsText(t *testing.T) {
	page := written(t, "html", everyKind(markup), Options{Title: markup})
	if got := strings.Count(page, "<svg"); got != 8 {
		t.Errorf("there are %d charts", got)
	}
	fault := diag.New(diag.InText(markup, markup), diag.Syntax, "%s", markup).WithHelp("%s", markup).Inside(markup, 8, 14)
	for _, page := range []string{page, written(t, "html", Report(diag.Diagnostics{fault}), Options{})} {
		if strings.Count(page, "<script") != 1 || !strings.Contains(page, "&lt;script&gt;alert(&#34;火&#34;)") {
			t.Errorf("the text is not escaped in\n%s", page)
		}
		if outside := regexp.MustCompile(`https?:|url\(|src=|@import`).FindString(page); outside != "" {
			t.Errorf("the page has %s", outside)
		}
	}
}

func TestAWhatIfStandsBesideTheSavedFigures(t *testing.T) {
	levels := func(second float64) *results.Result {
		rows := tableOf("levels", "unit level Attack", []any{"Mage", 1, 50.0}, []any{"Mage", 2, second})
		return &results.Result{Tables: []*results.Table{rows}, Charts: []results.Chart{{Kind: results.Lines, Table: "levels", X: "level", Y: []string{"Attack"}}}}
	}
	got, err := Options{}.Fragment(levels(70), levels(60))
	if page := string(got); err != nil || strings.Count(page, "<del") != 1 || !strings.Contains(page, ">60</del> 70") || !strings.Contains(page, "line saved") {
		t.Errorf("got %v and\n%s", err, page)
	}
}

func TestAHistogramOfManyValuesKeepsItsSum(t *testing.T) {
	var rows [][]any
	for damage := range 600 {
		rows = append(rows, []any{float64(damage), 1.0 / 600})
	}
	result := &results.Result{Tables: []*results.Table{tableOf("distribution", "damage probability", rows...)}, Charts: []results.Chart{damageChart}}
	f := figures(result, nil, "")[0]
	if !strings.Contains(f.Note, "a range of 10.") {
		t.Errorf("the note is %q", f.Note)
	}
	points := f.Series[0].Points
	if len(points) != 60 || points[0].X != 4.5 || points[0].Label != "0 to 9" {
		t.Fatalf("there are %d columns, and the first is %+v", len(points), points[0])
	}
	for _, p := range points {
		if math.Abs(p.Y-1.0/60) > 1e-12 {
			t.Errorf("%s has %v", p.Label, p.Y)
		}
	}
}

func TestAnyNumbersCanBeDrawn(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, 1 + 1e-15, 5e-324, 1e300, math.MaxFloat64, -math.MaxFloat64}))
	notANumber := regexp.MustCompile(`="[^"]*(NaN|Inf)`)
	seeded.Check(t, func(t *rapid.T) {
		var rows [][]any
		for range rapid.SampledFrom([]int{1, 2, 3, 70}).Draw(t, "rows") {
			rows = append(rows, []any{number.Draw(t, "x"), number.Draw(t, "y"), number.Draw(t, "min"), table.Null, "pass"})
		}
		result := resultOf(tableOf("rows", "x value min max verdict", rows...))
		for _, kind := range []results.ChartKind{results.Lines, results.Bars, results.Heat, results.Bands} {
			result.Charts = append(result.Charts, results.Chart{Kind: kind, Table: "rows", X: "x", Y: []string{"value"}})
		}
		for _, f := range figures(result, nil, "") {
			svg := string(f.Draw().SVG)
			tokens, err := xml.NewDecoder(strings.NewReader(svg)), error(nil)
			for err == nil {
				_, err = tokens.Token()
			}
			if odd := notANumber.FindString(svg); !errors.Is(err, io.EOF) || odd != "" {
				t.Fatalf("%v, or %s", err, odd)
			}
		}
	})
}
