package render

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/table"
)

// A shownTable is a table as people read it.
type shownTable struct {
	columns  []shownColumn
	statuses []results.Status // by row; nil if no row is marked
}

// A shownColumn is a column as people read it.
type shownColumn struct {
	source  *results.Column
	name    string
	numeric bool
	cells   []string
	errors  []string // "± 2%", a range or "" for each cell; nil if the column is not sampled
}

func (c *shownColumn) withError(row int) string {
	if c.errors == nil || c.errors[row] == "" {
		return c.cells[row]
	}
	return c.cells[row] + " " + c.errors[row]
}

// readable turns a table into text, with the rows that need attention first. Unless it is exact,
// figures are rounded and followed by their errors.
func readable(t *results.Table, exact bool, language locale.Language) (shown shownTable) {
	if marked(t) > 0 {
		t = byStatus(t)
		shown.statuses = t.Statuses()
	}
	for _, c := range t.Visible() {
		if exact || c.Type != table.Float || c.List {
			shown.columns = append(shown.columns, verbatim(c, language))
		} else {
			shown.columns = append(shown.columns, rounded(c, language))
		}
	}
	keepOrder(slices.DeleteFunc(slices.Clone(shown.columns), func(c shownColumn) bool { return !c.source.Percentile }))
	return shown
}

// marks are the signs before the rows that need attention.
var marks = map[results.Status]string{results.Changed: "*", results.Unclear: "?", results.Failed: "!"}

// marked counts the rows that need attention.
func marked(t *results.Table) int {
	return len(slices.DeleteFunc(t.Statuses(), func(s results.Status) bool { return marks[s] == "" }))
}

// byStatus returns a table that has marks with its failed rows first, then the unclear ones, and then the changed ones.
func byStatus(t *results.Table) *results.Table {
	rows, statuses := t.Rows().Index, t.Statuses()
	slices.SortStableFunc(rows, func(a, b int) int {
		return cmp.Compare(max(statuses[b], results.Passed), max(statuses[a], results.Passed))
	})
	return t.Select(rows)
}

// status is Neutral for a row that has no mark.
func (t shownTable) status(row int) results.Status {
	if t.statuses == nil || marks[t.statuses[row]] == "" {
		return results.Neutral
	}
	return t.statuses[row]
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

func header(c *results.Column, language locale.Language) string {
	return c.Header().Capitalized().In(language)
}

// shownValue is a row of a column with its title, or its label in a language.
func shownValue(c *results.Column, row int, language locale.Language) table.Value {
	if label := c.LabelAt(row); label != nil {
		return table.TextOf(label.In(language))
	}
	return c.Shown(row)
}

func verbatim(c *results.Column, language locale.Language) shownColumn {
	shown := shownColumn{source: c, name: header(c, language), numeric: true, cells: make([]string, c.Data.Len())}
	filled := false
	for row := range shown.cells {
		value := shownValue(c, row, language)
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
func rounded(c *results.Column, language locale.Language) shownColumn {
	shown := shownColumn{source: c, name: header(c, language), numeric: true, cells: make([]string, c.Data.Len())}
	if c.Errors != nil {
		shown.errors = make([]string, len(shown.cells))
	}
	for row := range shown.cells {
		if q := c.Quantity(row); !math.IsNaN(q.Value) {
			var margin string
			if shown.cells[row], margin = q.Parts(); margin != "" {
				shown.errors[row] = margin
			}
		}
	}
	return shown
}

// startsGroup reports whether the column makes a row, other than the first, start a new group.
func (c *shownColumn) startsGroup(row int) bool {
	return c.source.Groups && row > 0 && c.cells[row] != c.cells[row-1]
}

// varies reports whether the column has two different texts.
func (c shownColumn) varies() bool {
	return slices.ContainsFunc(c.cells, func(cell string) bool { return cell != c.cells[0] })
}
