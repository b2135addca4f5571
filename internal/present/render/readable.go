package render

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gasctl/internal/results"
	"gasctl/model/formula"
	"gasctl/table"
)

// A shownColumn is a column as people read it.
type shownColumn struct {
	source  *results.Column
	name    string
	numeric bool
	cells   []string
	errors  []string // the half-width of each cell's interval, or ""; nil if the column is not sampled
}

func (c *shownColumn) withError(row int) string {
	if c.errors == nil || c.errors[row] == "" {
		return c.cells[row]
	}
	return c.cells[row] + " ± " + c.errors[row]
}

// readable turns a table into text. Unless it is exact, figures are rounded and followed by their errors.
func readable(t *results.Table, exact bool) (columns []shownColumn) {
	for _, c := range t.Visible() {
		switch {
		case exact || c.Type != table.Float || c.List:
			columns = append(columns, verbatim(c))
		case c.ErrorApart:
			columns = append(columns, rounded(c, nil), rounded(errorColumn(c), nil))
		default:
			columns = append(columns, rounded(c, c.Errors))
		}
	}
	keepOrder(slices.DeleteFunc(slices.Clone(columns), func(c shownColumn) bool { return !c.source.Percentile }))
	return columns
}

// errorColumn returns the errors of a figure as a column of their own.
func errorColumn(c *results.Column) *results.Column {
	errors := &results.Column{Name: c.Error, Type: table.Float, Data: c.Errors}
	if c.Unit.IsPercent() {
		errors.Unit = c.Unit
	}
	return errors
}

// keepOrder gives percentiles the same decimals in each row where rounding has put them out of order.
func keepOrder(percentiles []shownColumn) {
	for row := 0; len(percentiles) > 0 && row < len(percentiles[0].cells); row++ {
		var shown []float64
		decimals := 0
		for _, column := range percentiles {
			if x, err := strconv.ParseFloat(column.cells[row], 64); err == nil {
				_, fraction, _ := strings.Cut(column.cells[row], ".")
				shown, decimals = append(shown, x), max(decimals, len(fraction))
			}
		}
		if len(shown) < len(percentiles) || slices.IsSorted(shown) {
			continue
		}
		for _, column := range percentiles {
			column.cells[row] = results.Fixed(column.source.Data.Value(row).Float, decimals)
		}
	}
}

func verbatim(c *results.Column) shownColumn {
	shown := shownColumn{source: c, name: c.Header(), numeric: true, cells: make([]string, c.Data.Len())}
	filled := false
	for row := range shown.cells {
		value := c.Shown(row)
		shown.cells[row] = value.String()
		if value.Kind != table.NullKind {
			_, isNumber := value.Number()
			shown.numeric, filled = shown.numeric && isNumber, true
		}
	}
	shown.numeric = shown.numeric && filled
	return shown
}

// rounded shows each number with no more digits than its error, if it has one, makes worth reading.
func rounded(c *results.Column, errors *table.Column) shownColumn {
	shown := shownColumn{source: c, name: c.Header(), numeric: true, cells: make([]string, c.Data.Len())}
	if errors != nil {
		shown.errors = make([]string, len(shown.cells))
	}
	for row := range shown.cells {
		x, known := c.Data.Value(row).Number()
		if !known {
			continue
		}
		if errors == nil {
			shown.cells[row] = results.Rounded(x)
		} else {
			shown.cells[row], shown.errors[row] = withMargin(x, errors.Value(row).Float)
		}
		if shown.cells[row] == "1" && x < 1 && (c.Unit.IsPercent() || c.Unit == results.Various) { // nearly certain must not read as certain
			shown.cells[row] = table.FormatFloat(x)
		}
	}
	return shown
}

// withMargin rounds a figure and its error alike. The error is "" if there is none to speak of.
func withMargin(x, margin float64) (figure, plusMinus string) {
	if margin > formula.Epsilon*math.Abs(x) && margin > formula.Epsilon {
		decimals := results.DecimalsFor(margin, 2)
		return results.Fixed(x, decimals), results.Fixed(margin, decimals)
	}
	return results.Rounded(x), ""
}

// startsGroup reports whether the column makes a row, other than the first, start a new group.
func (c *shownColumn) startsGroup(row int) bool {
	return c.source.Groups && row > 0 && c.cells[row] != c.cells[row-1]
}
