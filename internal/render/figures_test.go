package render

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"gasctl/internal/chart"
	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/sim"
	"gasctl/table"
)

func figureOf(t *table.Table, charts ...Chart) *chart.Figure {
	return &(&Result{Tables: table.Set{t}, Charts: charts}).figures(nil)[0]
}

func TestAWinRateIsColouredByWinsLessLosses(t *testing.T) {
	rows := tableOf("matrix", "defender win_rate win_rate_error loss_rate",
		[]any{"Twin", 0.16, 0.05, 0.16}, []any{"Ogre", 0.0, 0.0, 0.25}, []any{"Rat", 0.0001, 0.0, 0.0})
	f := figureOf(rows, Chart{Kind: Heat, Table: "matrix", X: "defender", Y: []string{"win_rate"}})
	var got []string
	for _, p := range f.Series[0].Points {
		got = append(got, fmt.Sprint(p.Cell, " ", p.Lead))
	}
	if fmt.Sprint(got) != "[16.0% 0 0.0% -0.25 0.01% 0.0001]" || !strings.Contains(f.Note, "wins less losses") || f.Title != "the attackers' win rate by defender" {
		t.Errorf("got %v in %+v", got, f)
	}
}

func TestAWideHeatMapFits(t *testing.T) {
	for _, columns := range []int{18, 150} {
		var rows [][]any
		for i := range columns {
			rows = append(rows, []any{"A long name " + strconv.Itoa(i), float64(i)})
		}
		svg := figureOf(tableOf("t", "x y", rows...), Chart{Kind: Heat, Table: "t", X: "x"}).Draw().SVG
		width, _ := strconv.ParseFloat(regexp.MustCompile(` width="(.*?)"`).FindStringSubmatch(string(svg))[1], 64)
		if cells := strings.Count(string(svg), `class="cell`); width > 720 || cells != columns {
			t.Errorf("%d of %d cells take %v pixels", cells, columns, width)
		}
	}
}

func TestWhatLastsIsABarUnderTheUnitThatHasIt(t *testing.T) {
	var events []event
	for line := range strings.SplitSeq("0 apply Mage Stun,0 apply Mage Hit,1 apply Mage Stun,1 apply Mage Burn,2 expire Mage Stun,"+
		"2 apply Monk Burn,3 expire Mage Stun,4 remove Monk Burn,5 apply Mage Burn,9 apply Mage Hit", ",") {
		e := event{target: "Post"}
		_, _ = fmt.Sscan(line, &e.time, &e.kind, &e.source, &e.name)
		events = append(events, e)
	}
	var got []string
	for _, lane := range lanes(events, map[string]model.StackBy{"Stun": model.NoStacking, "Burn": model.ByTarget}) {
		for _, mark := range lane.Marks {
			got = append(got, fmt.Sprint(lane.Unit, " ", lane.Name, " ", mark.From, mark.To))
		}
	}
	if want := "Post Stun 0 2, Post Stun 1 3, Post Burn 1 4, Post Burn 5 9"; strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestAStepIsDrawnLevel(t *testing.T) {
	game := &model.Game{Curves: []model.Curve{{Asset: model.Asset{Name: "y"}, Curve: curve.Curve{Keys: []curve.Key{{Interp: curve.Step}, {X: 1}, {X: 2}}}}}}
	f := figureOf(tableOf("curve", "x y", []any{0.0, 5.0}, []any{1.0, 7.0}, []any{2.0, 9.0}), CurveCharts(game, 0)...)
	if got := fmt.Sprint(newBlock(f).rows); got != "[[0 5] [1 5] [1 7] [2 9]]" {
		t.Errorf("the line goes through %s", got)
	}
}

func TestExcelHasAHistogramForEachSeriesOnOneScale(t *testing.T) {
	rows := tableOf("distribution", "level damage probability", []any{1, 0.0, 0.1}, []any{1, 1000.0, 0.9}, []any{2, 10.0, 1.0})
	f := figureOf(rows, DamageCharts(1)...)
	if low, high, _ := f.Across(); low < -100 || high > 1100 {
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
	shown := readable(tableOf("t", "t_p10 t_p10_error t_p50 t_p90", []any{9.87, 1.5, 9.87, 12.0}), false)
	if got := shown[0].cells[0] + " " + shown[1].cells[0]; got != "9.87 9.87" {
		t.Errorf("got %s", got)
	}
}

func TestATextChartKeepsANarrowPeak(t *testing.T) {
	points := []point{{x: 1, y: 1}, {x: 500, y: 1}, {x: 503, y: 100}, {x: 506, y: 1}, {x: 1000, y: 1}}
	if marks := sparklines([]series{{points: points}})[0].marks; strings.Count(marks, "█") != 1 {
		t.Errorf("got %s", marks)
	}
}

func TestAWeightIsNamedWithItsStep(t *testing.T) {
	rows := tableOf("weights", "attribute step metric change", []any{"Attack", 5.0, "time_to_kill", -0.5}, []any{"Armor", -10.0, "time_to_kill", 0.1})
	f := figureOf(rows, Chart{Kind: Bars, Table: "weights", X: "attribute", Y: []string{"change"}, Series: []string{"step"}, Each: "metric", Step: "step"})
	if got := fmt.Sprint(f.Labels()); got != "[Armor -10 Attack +5]" || !strings.Contains(string(f.Draw().SVG), `class="zero"`) || !strings.HasSuffix(f.Title, "in seconds") {
		t.Errorf("got %s in %+v", got, f)
	}
}

func TestATraceLeavesOutWhatNeverChanges(t *testing.T) {
	rows := tableOf("state", "time unit Armor Health",
		[]any{0.0, "A", 1.0, 9.0}, []any{0.0, "B", 2.0, 9.0}, []any{3.0, "A", 1.0, 9.0}, []any{3.0, "B", 2.0, 4.0})
	if f := figureOf(rows, TraceCharts(sim.Fight{Game: new(model.Game)})...); f.Title != "Health by time" {
		t.Errorf("the first chart is %s", f.Title)
	}
}

func TestAChanceShortOfCertainNeverReadsAsCertain(t *testing.T) {
	const almost = 0.9999999999999988
	got := readable(tableOf("kill", "probability mean", []any{almost, almost}), false)
	if got[0].cells[0] != "0.9999999999999988" || got[1].cells[0] != "1" || (point{y: almost}).drawn(true).Text != "over 99.99%" {
		t.Errorf("got %+v", got)
	}
}

func TestNothingIsDrawnThroughLevelsThatWereNotPlayed(t *testing.T) {
	rows := tableOf("targets", "target level metric value min max verdict",
		[]any{"Duel", 1, "win_rate", 0.6, 0.5, 0.9, "pass"}, []any{"Duel", 2, "win_rate", 0.7, 0.5, 0.9, "pass"}, []any{"Duel", 9, "win_rate", 0.8, 0.5, 0.9, "pass"})
	f := figureOf(rows, TargetCharts(nil)...)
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
	if got := fmt.Sprint(newBlock(figureOf(rows, OddsChart([]int32{1, 2, 3}, "drops", "item"))).rows); got != "[[1 0.5] [2 0] [3 0.5]]" {
		t.Errorf("the line goes through %s", got)
	}
}

func TestMergedBinsAreLabelledWithTheirEdges(t *testing.T) {
	var rows [][]any
	for i := range 32 {
		rows = append(rows, []any{10*float64(i) + 5, 10 * float64(i), 10*float64(i) + 9, 1.0 / 32})
	}
	result := &Result{Tables: table.Set{tableOf("histogram", "time_to_kill min max probability", rows...)}, Charts: FightCharts}
	if got := written(t, "text", result, Options{}); !strings.Contains(got, "from 0 to 319\n0 to 19 ") || !strings.Contains(got, "\n300 to 319 ") {
		t.Errorf("got\n%s", got)
	}
}
