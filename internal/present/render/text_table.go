package render

import (
	"bufio"
	"slices"
	"strings"

	"gasctl/internal/results"
)

const (
	gutter    = "  "
	maxLabels = 3 // columns that are repeated in each part of a wide table
)

// A textColumn is a shownColumn whose cells are printable, and lined up if they are numbers.
type textColumn struct {
	shownColumn
	width int
	blank []bool
}

// writeTable writes a table that is too wide for a line in several parts. If it has one row, or is
// mostly blank, it goes downwards instead.
func writeTable(w *bufio.Writer, t shownTable, options Options) {
	var columns []textColumn
	for _, shown := range t.columns {
		columns = append(columns, layOut(shown))
	}
	rows := len(columns[0].cells)
	if t.statuses != nil {
		options.Width -= len("! ")
	}
	switch {
	case lineWidth(columns) <= options.Width:
		writeRows(w, t, columns, options)
	case rows == 1:
		writeDownwards(w, columns, 0, options)
	case mostlyBlank(columns) && t.statuses == nil:
		for row := range rows {
			if row > 0 {
				w.WriteByte('\n')
			}
			blank := func(column textColumn) bool { return column.blank[row] }
			writeDownwards(w, slices.DeleteFunc(slices.Clone(columns), blank), row, options)
		}
	default:
		labels := labelCount(columns, options.Width*3/4)
		for rest := columns[labels:]; len(rest) > 0; {
			part := slices.Clone(columns[:labels])
			for len(rest) > 0 && (len(part) == labels || lineWidth(part)+len(gutter)+rest[0].width <= options.Width) {
				part, rest = append(part, rest[0]), rest[1:]
			}
			writeRows(w, t, part, options)
			if len(rest) > 0 {
				w.WriteByte('\n')
			}
		}
	}
}

func layOut(shown shownColumn) textColumn {
	shown.name = Printable(shown.name)
	blank := make([]bool, len(shown.cells))
	for row, cell := range shown.cells {
		blank[row] = cell == ""
	}
	if shown.numeric {
		alignPoints(shown.cells)
	}
	column := textColumn{shownColumn: shown, width: width(shown.name), blank: blank}
	widest := 0
	for row := range shown.cells {
		shown.cells[row] = Printable(shown.withError(row))
		widest = max(widest, width(shown.cells[row]))
	}
	for row := range shown.errors {
		shown.cells[row] = padRight(shown.cells[row], widest)
	}
	column.width = max(column.width, widest)
	return column
}

// alignPoints pads numbers to one width, with their decimal points above each other. A figure
// that is not known becomes a dash.
func alignPoints(numbers []string) {
	point := func(number string) int { return strings.IndexAny(number+".", ".e%") }
	before, after := 1, 0
	for _, number := range numbers {
		before, after = max(before, point(number)), max(after, len(number)-point(number))
	}
	for i, number := range numbers {
		if number == "" {
			number = "-"
		}
		numbers[i] = padRight(spaces(before-point(number))+number, before+after)
	}
}

func mostlyBlank(columns []textColumn) bool {
	blanks := 0
	for i := range columns {
		for _, blank := range columns[i].blank {
			if blank {
				blanks++
			}
		}
	}
	return 2*blanks > len(columns)*len(columns[0].blank)
}

func lineWidth(columns []textColumn) int {
	total := -len(gutter)
	for i := range columns {
		total += columns[i].width + len(gutter)
	}
	return total
}

// labelCount is how many of the first columns are needed to tell the rows apart, up to maxLabels.
func labelCount(columns []textColumn, room int) int {
	labels := make([]string, len(columns[0].cells))
	n := 0
	for n < min(maxLabels, len(columns)-1) && (n == 0 || lineWidth(columns[:n+1]) <= room) {
		distinct := map[string]bool{}
		for row := range labels {
			labels[row] += columns[n].cells[row] + "\n"
			distinct[labels[row]] = true
		}
		if n++; len(distinct) == len(labels) {
			break
		}
	}
	return n
}

// writeRows writes some of the columns of a table.
func writeRows(w *bufio.Writer, t shownTable, columns []textColumn, options Options) {
	cells := make([]string, len(columns))
	line := func(text func(column *textColumn) string) string {
		for i := range columns {
			column := &columns[i]
			if column.numeric {
				cells[i] = padLeft(text(column), column.width)
			} else {
				cells[i] = padRight(text(column), min(column.width, options.Width))
			}
		}
		return strings.TrimRight(strings.Join(cells, gutter), " ")
	}
	margin := 0 // for the marks
	if t.statuses != nil {
		margin = len("! ")
	}
	w.WriteString(spaces(margin) + options.paint(faint, line(func(column *textColumn) string { return column.name })) + "\n")
	groups := slices.IndexFunc(columns, func(column textColumn) bool { return column.source.Groups })
	for row := range columns[0].cells {
		if groups >= 0 && columns[groups].startsGroup(row) {
			w.WriteByte('\n')
		}
		text := padRight(marks[t.status(row)], margin) + line(func(column *textColumn) string { return column.cells[row] })
		if t.status(row) != results.Neutral {
			text = options.paint(statusStyles[t.status(row)], text)
		}
		w.WriteString(text + "\n")
	}
}

func writeDownwards(w *bufio.Writer, columns []textColumn, row int, options Options) {
	widest := 0
	for i := range columns {
		widest = max(widest, width(columns[i].name))
	}
	for _, column := range columns {
		line := options.paint(faint, column.name) + spaces(widest-width(column.name)) + gutter + strings.TrimLeft(column.cells[row], " ")
		w.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}
