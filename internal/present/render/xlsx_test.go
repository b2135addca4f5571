package render

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"gasctl/internal/results"
	"gasctl/table"
)

func workbookOf(t *testing.T, result *results.Result) *excelize.File {
	book, err := excelize.OpenReader(strings.NewReader(written(t, "xlsx", result, Options{})))
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestAWorkbookKeepsEachValuesType(t *testing.T) {
	hundred := 100.0
	for _, c := range []struct {
		column     string
		value      any
		raw, shown string
		isText     bool
	}{
		{"damage", 0.29 * hundred, "29", "29", false},
		{"damage", 1234.5678, "1234.5678", "1,234.57", false},
		{"damage", 0.00012, "0.00012", "0.00012", false},
		{"win_rate", 0.512, "0.512", "51.2%", false},
		{"win_rate", 0.999999, "0.999999", "99.9999%", false},
		{"id", 123456789012345, "123456789012345", "123456789012345", false},
		{"id", 1234567890123456789, "1234567890123456789", "1234567890123456789", true},
		{"day", table.DateOf(20881), "46450", "2027-03-04", false},
		{"fits", table.BoolOf(true), "1", "TRUE", false},
		{"title", "=1+1", "=1+1", "=1+1", true},
		{"title", " 007 火\n<b>_x0041_", " 007 火\n<b>_x0041_", " 007 火\n<b>_x0041_", true},
	} {
		book := workbookOf(t, resultOf(tableOf("rows", c.column, []any{c.value})))
		raw, _ := book.GetCellValue("rows", "A2", excelize.Options{RawCellValue: true})
		shown, _ := book.GetCellValue("rows", "A2")
		formula, _ := book.GetCellFormula("rows", "A2")
		kind, _ := book.GetCellType("rows", "A2")
		if raw != c.raw || shown != c.shown || formula != "" || (kind == excelize.CellTypeInlineString) != c.isText {
			t.Errorf("%v is stored as %q of type %d with the formula %q, and shown as %q", c.value, raw, kind, formula, shown)
		}
	}
}

func TestAWorkbookHasFrozenHeadersAndChartsAndNoFormula(t *testing.T) {
	book := workbookOf(t, everyKind("=1+1"))
	if got := book.GetSheetList(); !slices.Equal(got, []string{"rows", "targets", "events", "charts", "chart data", "heat maps", "answer"}) {
		t.Errorf("the sheets are %v", got)
	}
	if panes, err := book.GetPanes("targets"); err != nil || !panes.Freeze || panes.YSplit != 1 {
		t.Errorf("the panes are %+v: %v", panes, err)
	}
	charts := 0
	for name, part := range book.Pkg.Range {
		if strings.HasPrefix(name.(string), "xl/charts/chart") {
			charts++
		} else if strings.HasPrefix(name.(string), "xl/worksheets/") && strings.Contains(string(part.([]byte)), "<f") {
			t.Errorf("%s has a formula", name)
		}
	}
	rows, _ := book.GetRows("chart data")
	if want := [][]string{{"Level", "=1+1", "Mage"}, {"1", "10", "15"}, {"2", "20", "30"}}; charts != 6 || !slices.EqualFunc(rows[1:4], want, slices.Equal) {
		t.Errorf("there are %d charts, and the first has %v", charts, rows[1:4])
	}
}

func TestTextThatACellCannotHoldIsRefused(t *testing.T) {
	result := resultOf(tableOf("rows", "title", []any{strings.Repeat("火", 32768)}))
	if err := writeXLSX(bufio.NewWriter(io.Discard), result, Options{}); err == nil || !strings.Contains(err.Error(), "title in row 1") {
		t.Errorf("got %v", err)
	}
}
