package render

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"gasctl/internal/present/chart"
	"gasctl/internal/results"
)

var (
	targetChart = results.Chart{Kind: results.Bands, Table: "targets", X: "level", Y: []string{"value"}}
	damageChart = results.Chart{Kind: results.Bars, Table: "distribution", X: "damage", Y: []string{"probability"}, Series: []string{"level"}}
)

func figureOf(t *results.Table, charts ...results.Chart) *chart.Figure {
	return &figures((&results.Result{Tables: []*results.Table{t}, Charts: charts}), nil, "")[0]
}

func TestAWinRateIsColouredByWinsLessLosses(t *testing.T) {
	rows := tableOf("matrix", "defender win_rate win_rate_error loss_rate",
		[]any{"Twin", 0.16, 0.05, 0.16}, []any{"Ogre", 0.0, 0.0, 0.25}, []any{"Rat", 0.0001, 0.0, 0.0})
	f := figureOf(rows, results.Chart{Kind: results.Heat, Table: "matrix", X: "defender", Y: []string{"win_rate"}})
	var got []string
	for _, p := range f.Series[0].Points {
		got = append(got, fmt.Sprint(p.Cell, " ", p.Lead))
	}
	if fmt.Sprint(got) != "[16.0% 0 0.0% -0.25 0.01% 0.0001]" || !strings.Contains(f.Note, "wins minus losses") || f.Title != "Win rate by defender" {
		t.Errorf("got %v in %+v", got, f)
	}
}

func TestAWideHeatMapFits(t *testing.T) {
	for _, columns := range []int{18, 150} {
		var rows [][]any
		for i := range columns {
			rows = append(rows, []any{"A long name " + strconv.Itoa(i), float64(i)})
		}
		svg := figureOf(tableOf("t", "x y", rows...), results.Chart{Kind: results.Heat, Table: "t", X: "x"}).Draw().SVG
		width, _ := strconv.ParseFloat(regexp.MustCompile(` width="(.*?)"`).FindStringSubmatch(string(svg))[1], 64)
		if cells := strings.Count(string(svg), `class="cell`); width > 720 || cells != columns {
			t.Errorf("%d of %d cells take %v pixels", cells, columns, width)
		}
	}
}

func TestAStepIsDrawnLevel(t *testing.T) {
	f := figureOf(tableOf("curve", "x y", []any{0.0, 5.0}, []any{1.0, 7.0}, []any{2.0, 9.0}), results.Chart{Table: "curve", X: "x", Steps: map[string][]results.Range{"y": {{Max: 1}}}})
	if got := fmt.Sprint(newBlock(f).rows); got != "[[0 5] [1 5] [1 7] [2 9]]" {
		t.Errorf("the line goes through %s", got)
	}
}

func TestExcelHasAHistogramForEachSeriesOnOneScale(t *testing.T) {
	rows := tableOf("distribution", "level damage probability", []any{1, 0.0, 0.1}, []any{1, 1000.0, 0.9}, []any{2, 10.0, 1.0})
	f := figureOf(rows, damageChart)
	if low, high, _ := f.XRange(); low < -100 || high > 1100 {
		t.Errorf("the axis goes from %v to %v", low, high)
	}
	blocks := blocksOf(f)
	if len(blocks) != 2 || fmt.Sprint(blocks[1].rows) != "[[10 0] [10 1] [10 0]]" {
		t.Fatalf("got %v", blocks)
	}
	for _, k := range blocks {
		if c := excelChart(f, k); c.Type != excelize.Scatter || *c.XAxis.Minimum != 0 || *c.XAxis.Maximum != 1200 || *c.YAxis.Maximum != 1 {
			t.Errorf("got %+v", c)
		}
	}
}

func TestPercentilesStayInOrder(t *testing.T) {
	shown := readable(tableOf("t", "t_p10 t_p10_error t_p50 t_p90", []any{9.87, 1.5, 9.87, 12.0}), false, "").columns
	if got := shown[0].cells[0] + " " + shown[1].cells[0]; got != "9.87 9.87" {
		t.Errorf("got %s", got)
	}
}

func TestATextChartKeepsANarrowPeak(t *testing.T) {
	points := []point{{x: 1, y: 1}, {x: 500, y: 1}, {x: 503, y: 100}, {x: 506, y: 1}, {x: 1000, y: 1}}
	if marks := new(plot).sparklines([]series{{points: points}})[0].marks; strings.Count(marks, "█") != 1 {
		t.Errorf("got %s", marks)
	}
}

func TestAChanceShortOfCertainNeverReadsAsCertain(t *testing.T) {
	const almost = 0.9999999999999988
	got := readable(tableOf("kill", "probability mean", []any{almost, almost}), false, "").columns
	if got[0].cells[0] != ">99.999999%" || got[1].cells[0] != "1" {
		t.Errorf("got %+v", got)
	}
}

func TestNothingIsDrawnThroughLevelsThatWereNotPlayed(t *testing.T) {
	rows := tableOf("targets", "target level metric value min max verdict",
		[]any{"Duel", 1, "win_rate", 0.6, 0.5, 0.9, "pass"}, []any{"Duel", 2, "win_rate", 0.7, 0.5, 0.9, "pass"}, []any{"Duel", 9, "win_rate", 0.8, 0.5, 0.9, "pass"})
	f := figureOf(rows, targetChart)
	svg := string(f.Draw().SVG)
	if lines := regexp.MustCompile(`class="line c0" d="M(.*?)"`).FindAllStringSubmatch(svg, -1); len(lines) != 1 || len(strings.Fields(lines[0][1])) != 4 ||
		strings.Count(svg, `class="band"`) != 2 || strings.Count(svg, "<circle") != 3 {
		t.Errorf("got %s", svg)
	}
	k := newBlock(f)
	if got := fmt.Sprint(k.rows); got != "[[1 0.6 0.5 0.9] [2 0.7 0.5 0.9] [3 <nil> <nil> <nil>] [9 0.8 0.5 0.9]]" || excelChart(f, k).ShowBlanksAs != "gap" {
		t.Errorf("Excel draws %s", got)
	}
}

func TestAnItemIsDrawnAtZeroWhereItCannotDrop(t *testing.T) {
	rows := tableOf("drops", "level item probability", []any{1, "Gem", 0.5}, []any{3, "Gem", 0.5})
	if got := fmt.Sprint(newBlock(figureOf(rows, results.Chart{Table: "drops", X: "level", Series: []string{"item"}, At: []float64{1, 2, 3}})).rows); got != "[[1 0.5] [2 0] [3 0.5]]" {
		t.Errorf("the line goes through %s", got)
	}
}

func TestMergedBinsAreLabelledWithTheirEdges(t *testing.T) {
	var rows [][]any
	for i := range 32 {
		rows = append(rows, []any{10*float64(i) + 5, 10 * float64(i), 10*float64(i) + 9, 1.0 / 32})
	}
	result := &results.Result{Tables: []*results.Table{tableOf("histogram", "time_to_kill min max probability", rows...)}, Charts: []results.Chart{{Kind: results.Bars, Table: "histogram", X: "time_to_kill", Y: []string{"probability"}}}}
	if got := written(t, "text", result, Options{}); !strings.Contains(got, "\n0 to 19 ") || !strings.Contains(got, "\n300 to 319 ") {
		t.Errorf("got\n%s", got)
	}
}

func TestBlankCellsDoNotReorderTheColumnsOfAHeatMap(t *testing.T) {
	rows := tableOf("matrix", "attacker defender time", []any{"Ant", "Ant", 3.0}, []any{"Ant", "Bear", math.NaN()}, []any{"Ant", "Cat", 9.0},
		[]any{"Bear", "Ant", 1.0}, []any{"Bear", "Bear", 5.0}, []any{"Bear", "Cat", 2.0})
	f := figureOf(rows, results.Chart{Kind: results.Heat, Table: "matrix", X: "defender", Y: []string{"time"}, Series: []string{"attacker"}})
	if got := fmt.Sprint(f.Labels()); got != "[Ant Bear Cat]" {
		t.Errorf("the columns are %s", got)
	}
}

func TestTheAxisHasRoomForTheMarginsOfError(t *testing.T) {
	rows := tableOf("summary", "level win_rate win_rate_error", []any{1, 0.50, 0.1}, []any{2, 0.51, 0.1})
	svg := string(figureOf(rows, results.Chart{Table: "summary", X: "level"}).Draw().SVG)
	if !strings.Contains(svg, ">40%<") || !strings.Contains(svg, ">60%<") {
		t.Errorf("the axis does not reach from 40%% to 60%% in %s", svg)
	}
}
