package render

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gasctl/table"
)

// A shownColumn is a column as people read it.
type shownColumn struct {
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

// readable turns a table into text. Unless it is exact, figures are rounded, and a column
// NAME_error goes into the column NAME.
func readable(t *table.Table, exact bool) []shownColumn {
	byName := make(map[string]*table.Column, len(t.Columns))
	for _, column := range t.Columns {
		if !exact && column.Type == table.Float && !column.List {
			byName[column.Name] = column
		}
	}
	var columns []shownColumn
	for _, column := range t.Columns {
		figure, isError := strings.CutSuffix(column.Name, table.ErrorSuffix)
		if isError && byName[figure] != nil && byName[column.Name] != nil {
			continue
		}
		if byName[column.Name] != nil {
			columns = append(columns, figures(column, byName[column.Name+table.ErrorSuffix]))
		} else {
			columns = append(columns, verbatim(column))
		}
	}
	for i := range max(0, len(columns)-2) {
		if stem, is := strings.CutSuffix(columns[i].name, "_p10"); is && columns[i+1].name == stem+"_p50" && columns[i+2].name == stem+"_p90" &&
			byName[stem+"_p10"] != nil && byName[stem+"_p50"] != nil && byName[stem+"_p90"] != nil {
			keepOrder(columns[i:i+3], byName)
		}
	}
	return columns
}

// keepOrder gives percentiles the same decimals in each row where their own have put them out of order.
func keepOrder(percentiles []shownColumn, byName map[string]*table.Column) {
	for row := range percentiles[0].cells {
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
			column.cells[row] = fixed(byName[column.name].Value(row).Float, decimals)
		}
	}
}

func verbatim(column *table.Column) shownColumn {
	shown := shownColumn{name: column.Name, numeric: true, cells: make([]string, column.Len())}
	filled := false
	for row := range shown.cells {
		value := column.Value(row)
		shown.cells[row] = value.String()
		if value.Kind != table.NullKind {
			_, isNumber := value.Number()
			shown.numeric, filled = shown.numeric && isNumber, true
		}
	}
	shown.numeric = shown.numeric && filled
	return shown
}

// figures rounds a column of numbers, each no finer than its error, if it has one, makes worth reading.
func figures(column, errors *table.Column) shownColumn {
	shown := shownColumn{name: column.Name, numeric: true, cells: make([]string, column.Len())}
	if errors != nil {
		shown.errors = make([]string, column.Len())
	}
	mayBeChance := slices.Contains(shares, column.Name) || slices.Contains([]string{"value", "before", "after"}, column.Name)
	for row := range shown.cells {
		x, known := column.Value(row).Number()
		if !known {
			continue
		}
		if errors == nil {
			shown.cells[row] = Rounded(x)
		} else {
			spread, _ := errors.Value(row).Number()
			shown.cells[row], shown.errors[row] = withSpread(x, spread)
		}
		if shown.cells[row] == "1" && x < 1 && mayBeChance { // in which what looks like dust is none
			shown.cells[row] = table.FormatFloat(x)
		}
	}
	return shown
}

// withSpread rounds a figure and its error alike. The error is "" if there is none to speak of.
func withSpread(x, spread float64) (figure, margin string) {
	if spread > dust*math.Abs(x) && spread > dust {
		decimals := decimalsFor(spread, 2)
		return fixed(x, decimals), fixed(spread, decimals)
	}
	return Rounded(x), ""
}

// dust is the relative size of what arithmetic in binary leaves behind.
const dust = 1e-12

// Rounded gives a figure to four significant digits, and to two decimals if that is more.
func Rounded(x float64) string {
	size := math.Abs(x)
	switch {
	case x == 0:
		return "0"
	case size < 1e-6 || size >= 1e15:
		return strconv.FormatFloat(x, 'g', 4, 64)
	}
	decimals := max(2, decimalsFor(size, 4))
	if gap := 1 - size; gap > dust {
		decimals = max(decimals, decimalsFor(gap, 1)) // nearly certain must not read as certain
	}
	return strings.TrimSuffix(strings.TrimRight(fixed(x, decimals), "0"), ".")
}

// decimalsFor is how many decimals show so many significant digits of a positive number.
func decimalsFor(size float64, digits int) int {
	return max(0, digits-1-int(math.Floor(math.Log10(size))))
}

// fixed rounds halves away from zero, as a designer's spreadsheet does.
func fixed(x float64, decimals int) string {
	text := strconv.FormatFloat(math.Nextafter(x, 2*x), 'f', decimals, 64)
	if math.Abs(x) >= 1e12 {
		text = strconv.FormatFloat(x, 'f', decimals, 64) // here the next number may differ in a digit that is shown
	}
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}
