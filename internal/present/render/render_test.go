package render

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/table"
)

// meanings are those of the tests' columns. A column NAME_error holds the errors of the one before it.
var meanings = map[string]results.Column{
	"level":        {Label: locale.Msg("level"), Role: results.Key, Unit: results.Level},
	"probability":  {Unit: results.Probability},
	"win_rate":     {Unit: results.Probability, Label: locale.Msg("win rate"), Opposite: "loss_rate"},
	"time_to_kill": {Low: "min", High: "max"},
	"value":        {Low: "min", High: "max"},
	"verdict":      {Role: results.Verdict},
	"t_p10":        {Percentile: true}, "t_p50": {Percentile: true}, "t_p90": {Percentile: true},
}

// tableOf makes a table whose columns have the types of the first row's values.
func tableOf(name, header string, rows ...[]any) *results.Table {
	names := strings.Fields(header)
	var columns []results.Column
	for i, name := range names {
		c := meanings[name]
		if _, isFloat := rows[0][i].(float64); !isFloat {
			c.Type = table.Mixed
		}
		if c.Name = name; strings.HasSuffix(name, "_error") {
			columns[len(columns)-1].Error = name
		} else {
			columns = append(columns, c)
		}
	}
	t := results.NewTable(name, columns...)
	for _, row := range rows {
		var cells []results.Cell
		for i, given := range row {
			var value table.Value
			switch given := given.(type) {
			case int:
				value = table.IntOf(given)
			case float64:
				value = table.FloatOf(given)
			case string:
				value = table.TextOf(given)
			case table.Value:
				value = given
			}
			if strings.HasSuffix(names[i], "_error") {
				cells[len(cells)-1].Error = value
			} else {
				cells = append(cells, results.Cell{Value: value})
			}
		}
		t.Add(cells...)
	}
	return t
}

func resultOf(tables ...*results.Table) *results.Result { return &results.Result{Tables: tables} }

func written(t *testing.T, format string, result *results.Result, options Options) string {
	var out strings.Builder
	i := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == format })
	if err := Formats[i].Write(&out, result, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// same compares a text with one that starts after the first line end.
func same(t *testing.T, got, want string) {
	t.Helper()
	if want = want[1:]; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func fights() *results.Table {
	return tableOf("summary", "unit level win_rate win_rate_error time",
		[]any{"Mage", 1, 0.51234, 0.00979, 1.0 / 3}, []any{"法师", 18, 1.0, 0.0, 1234.5678}, []any{"Rogue", 6, 0.25, 0.0123, nil})
}

func TestTextAlignsByWidthAndPoint(t *testing.T) {
	same(t, written(t, "text", resultOf(fights()), Options{}), `
unit   Level         Win rate       time
Mage       1   51.23% ± 0.98%     0.3333
法师      18  100%             1234.57
Rogue      6   25.0%  ± 1.2%      -
`)
}

func TestWideTablesAreWrittenInParts(t *testing.T) {
	same(t, written(t, "text", resultOf(fights()), Options{Width: 30}), `
unit   Level         Win rate
Mage       1   51.23% ± 0.98%
法师      18  100%
Rogue      6   25.0%  ± 1.2%

unit        time
Mage      0.3333
法师   1234.57
Rogue     -
`)
	one := tableOf("summary", "method description", []any{"exact", "never cut short, however narrow"})
	same(t, written(t, "text", resultOf(one, results.NewTable("kill")), Options{Width: 20}), `
summary
method       exact
description  never cut short, however narrow
`)
}

func TestAWideTableThatIsMostlyBlankGoesDownwards(t *testing.T) {
	effects := tableOf("rows", "name damage heal duration period", []any{"Hit", 5, nil, nil, nil}, []any{"Mend", nil, 10, nil, nil})
	same(t, written(t, "text", resultOf(effects), Options{Width: 20}), `
name    Hit
damage  5

name  Mend
heal  10
`)
}

func TestExactResultsAreNotRounded(t *testing.T) {
	rows := tableOf("rows", "aim deviation", []any{52.123456, 0.5})
	same(t, written(t, "text", &results.Result{Tables: []*results.Table{rows}, Exact: true}, Options{}), `
      aim  deviation
52.123456        0.5
`)
}

func TestJSON(t *testing.T) {
	record := table.Value{Kind: table.RecordKind, Names: []string{"on"}, Items: []table.Value{table.BoolOf(true)}}
	rows := tableOf("rows", "x id text day list gone",
		[]any{1.0 / 3, table.IntOf(int64(9007199254740993)), "<\"火\">\n", table.DateOf(20881), table.ListOf([]table.Value{record}), math.NaN()})
	got := written(t, "json", resultOf(rows, results.NewTable("empty")), Options{})
	same(t, got, `
{
  "rows": [
    {"x": 0.3333333333333333, "id": 9007199254740993, "text": "<\"火\">\n", "day": "2027-03-04", "list": [{"on": true}], "gone": null}
  ],
  "empty": []
}
`)
	if !json.Valid([]byte(got)) {
		t.Error("it is not JSON")
	}
}

func TestTextStaysText(t *testing.T) {
	rows := resultOf(tableOf("rows", "=name x",
		[]any{"=1+1", -1.5}, []any{"-5", 0.0}, []any{"-A1", 0.0}, []any{"@all <b>a|b</b>", 0.0}, []any{"_a_b *c*\n\x1b[2J\u202e", 0.0}))
	same(t, written(t, "csv", rows, Options{}), "\n'=name,x\n'=1+1,-1.5\n-5,0\n'-A1,0\n'@all <b>a|b</b>,0\n\"_a_b *c*\n\x1b[2J\u202e\",0\n")
	same(t, written(t, "markdown", rows, Options{}), `
### rows

| =name | x |
| --- | ---: |
| =1+1 | -1.5 |
| -5 | 0 |
| -A1 | 0 |
| @<!---->all &lt;b&gt;a\|b&lt;/b&gt; | 0 |
| \_a_b \*c\*<br>\x1b\[2J\u202e | 0 |
`)
	if got := written(t, "text", rows, Options{}); !strings.Contains(got, `_a_b *c*\n\x1b[2J\u202e`) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAFileThatNeedsItHasAByteOrderMark(t *testing.T) {
	marked := func(text string, file bool) bool {
		return strings.HasPrefix(written(t, "csv", resultOf(tableOf("rows", "name", []any{text})), Options{File: file}), "\uFEFF")
	}
	if !marked("法师", true) || marked("法师", false) || marked("Mage", true) {
		t.Error("the mark is missing, or is where it is not needed")
	}
}

func TestCharts(t *testing.T) {
	levels := tableOf("levels", "unit level Attack Armor", []any{"Mage", 1, 0.0, 5.0}, []any{"Mage", 2, 31.0, 5.0}, []any{"Mage", 32, 31.0, 5.0})
	lines := results.Chart{Table: "levels", X: "level", Series: []string{"unit"}}
	same(t, newPlot(lines, levels, "").text(Options{}), "\nBy level (1 to 32)\nAttack  ▁█"+strings.Repeat("·", 29)+"█  0 to 31\n")

	effects := tableOf("breakdown", "effect damage", []any{"Hit", 2.0}, []any{"Buff", 0.0}, []any{"Burn", 1.0})
	byEffect := results.Chart{Kind: results.Bars, Table: "breakdown", X: "effect", Y: []string{"damage"}}
	if got := newPlot(byEffect, effects, "").text(Options{}); strings.Contains(got, "Buff") || !strings.Contains(got, "Burn") {
		t.Errorf("only what has no damage should lack a bar:\n%s", got)
	}

	odds := tableOf("distribution", "level damage probability", []any{1, 10.0, 0.75}, []any{1, 41.0, 0.1875})
	bars := results.Chart{Kind: results.Bars, Table: "distribution", X: "damage", Y: []string{"probability"}, Series: []string{"level"}}
	same(t, newPlot(bars, odds, "").text(Options{}), `
probability by damage
10  ████████████████████████████████  75%
41  ████████                          18.75%
`)
	odds.Add(results.Int(2), results.Float(41), results.Float(1))
	same(t, newPlot(bars, odds, "").text(Options{}), `
probability by damage
level 1  █                              ▃  10 to 41
level 2                                 █  41
`)
}

func TestAChartMayStandForALongTable(t *testing.T) {
	odds := tableOf("distribution", "damage probability", []any{0.0, 1.0 / 160})
	for damage := 1.0; damage < 160; damage++ {
		odds.Add(results.Float(damage), results.Float(1.0/160))
	}
	result := &results.Result{Tables: []*results.Table{odds}, Charts: []results.Chart{{Kind: results.Bars, Table: "distribution", X: "damage", ReplacesRows: true}}}
	got := written(t, "text", result, Options{Details: true})
	if !strings.HasPrefix(got, "(160 rows; --table distribution lists them)") || strings.Count(got, "█  6.25%\n") != 16 {
		t.Errorf("got\n%s", got)
	}
	only, _ := result.Only("distribution")
	if lines := strings.Count(written(t, "text", only, Options{Details: true}), "\n"); lines < 160 {
		t.Errorf("the table that was asked for has %d lines", lines)
	}
}
