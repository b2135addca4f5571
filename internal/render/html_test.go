package render

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gasctl/diag"
	"gasctl/internal/chart"
	"gasctl/internal/seeded"
	"gasctl/model"
	"gasctl/sim"
	"gasctl/table"
)

const markup = `</title></svg><script>alert("火")</script>`

// everyKind is a result with each kind of chart, and a name wherever a designer's text can stand.
func everyKind(name string) *Result {
	rows := tableOf("rows", "unit level damage probability probability_error",
		[]any{name, 1, 10.0, 0.25, 0.01}, []any{name, 2, 20.0, 0.75, 0.02}, []any{"Mage", 1, 15.0, 0.5, 0.01}, []any{"Mage", 2, 30.0, 0.5, 0.01})
	targets := tableOf("targets", "target level metric value error min max verdict",
		[]any{name, 1, "win_rate", 0.5, 0.01, 0.4, table.Null, "pass"}, []any{name, 2, "win_rate", 0.3, 0.01, 0.4, table.Null, "fail"})
	events := tableOf("events", "time event source target name amount",
		[]any{0.0, "use", name, "Mage", name, 1.0}, []any{1.0, "damage", name, "Mage", name, 5.0}, []any{1.0, "death", "Mage", name, "", 0.0})
	return &Result{Tables: table.Set{rows, targets, events}, Notes: []string{name}, Charts: []Chart{
		{Kind: Lines, Table: "rows", Title: name, X: "level", Y: []string{"damage"}, Series: []string{"unit"}},
		{Kind: Bars, Table: "rows", X: "damage", Y: []string{"probability"}, Series: []string{"unit"}},
		{Kind: Bars, Table: "rows", X: "unit", Y: []string{"damage"}, Series: []string{"level"}},
		{Kind: Heat, Table: "rows", X: "unit", Y: []string{"probability"}, Series: []string{"level"}},
		{Kind: Grid, Table: "rows", X: "unit", Y: []string{"level"}, Layout: &Layout{Width: 3, Height: 2, Cells: []int{0, 0, 1, 0, EmptyCell, NoCell}}},
		TargetCharts(nil)[0], TraceCharts(sim.Fight{Game: new(model.Game)})[0],
	}}
}

func TestAPageKeepsTextAsText(t *testing.T) {
	page := written(t, "html", everyKind(markup), Options{Title: markup})
	if got := strings.Count(page, "<svg"); got != 7 {
		t.Errorf("there are %d charts", got)
	}
	fault := diag.New(diag.InText(markup, markup), diag.Syntax, "%s", markup).WithHelp("%s", markup).Inside(markup, 8, 14)
	for _, page := range []string{page, written(t, "html", Report(diag.Diagnostics{fault}), Options{})} {
		if strings.Contains(page, "<script") || !strings.Contains(page, "&lt;script&gt;alert(&#34;火&#34;)") {
			t.Errorf("the text is not escaped in\n%s", page)
		}
		if outside := regexp.MustCompile(`https?:|url\(|src=|@import`).FindString(page); outside != "" {
			t.Errorf("the page has %s", outside)
		}
	}
}

func TestAWhatIfStandsBesideTheSavedFigures(t *testing.T) {
	levels := func(second float64) *Result {
		rows := tableOf("levels", "unit level Attack", []any{"Mage", 1, 50.0}, []any{"Mage", 2, second})
		return &Result{Tables: table.Set{rows}, Charts: []Chart{{Kind: Lines, Table: "levels", X: "level", Y: []string{"Attack"}}}}
	}
	got, err := Fragment(levels(70), levels(60))
	if page := string(got); err != nil || strings.Count(page, "<del") != 1 || !strings.Contains(page, ">60</del> 70") || !strings.Contains(page, "line saved") {
		t.Errorf("got %v and\n%s", err, page)
	}
}

func TestAHistogramOfManyValuesKeepsItsSum(t *testing.T) {
	var rows [][]any
	for damage := range 600 {
		rows = append(rows, []any{float64(damage), 1.0 / 600})
	}
	result := &Result{Tables: table.Set{tableOf("distribution", "damage probability", rows...)}, Charts: DamageCharts(1)}
	f := result.figures(nil)[0]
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

func TestANearlyCertainChanceIsNotDrawnAsCertain(t *testing.T) {
	for chance, want := range map[float64]string{1: "100%", 0.999999: "over 99.99%", 0.07: "7%"} {
		if got := (point{y: chance}).drawn(true).Text; got != want {
			t.Errorf("%v reads %s", chance, got)
		}
	}
}

func TestAnEffectLastsFromItsFirstApplicationToItsEnd(t *testing.T) {
	on := func(time float64, kind, name string, amount float64) event {
		return event{time: time, amount: amount, kind: kind, source: "Mage", target: "Post", name: name}
	}
	got := lanes([]event{
		on(0, "apply", "Hit", 1), on(1, "apply", "Burn", 1), on(2, "apply", "Burn", 2), on(3, "expire", "Burn", 1),
		on(4, "expire", "Burn", 0), on(5, "apply", "Hit", 1), on(6, "apply", "Burn", 1), on(7, "tick", "Burn", 1),
	}, map[string]model.StackBy{"Burn": model.BySource})
	if len(got) != 1 || len(got[0].Marks) != 2 {
		t.Fatalf("got %+v", got)
	}
	for i, want := range [][2]float64{{1, 4}, {6, 7}} {
		if m := got[0].Marks[i]; m.Kind != chart.Lasts || m.From != want[0] || m.To != want[1] {
			t.Errorf("got %+v, want %v", m, want)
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
		for _, kind := range []ChartKind{Lines, Bars, Heat, Bands} {
			result.Charts = append(result.Charts, Chart{Kind: kind, Table: "rows", X: "x", Y: []string{"value"}})
		}
		for _, f := range result.figures(nil) {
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
