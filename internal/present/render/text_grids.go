package render

import (
	"bufio"
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
)

// boardText gives each piece a letter, as a spreadsheet names its columns, and lists them beside the grid.
func boardText(board *chart.Board, options Options) string {
	side := len(strconv.Itoa(board.Size.Y - 1))
	each := 1 + max(len(strconv.Itoa(board.Size.X-1)), len(diag.ColumnLetters(max(1, len(board.Pieces)))))
	marks := map[image.Point]string{}
	for _, cell := range board.Cells {
		marks[cell] = options.paint(faint, padLeft(".", each))
	}
	for i, piece := range board.Pieces {
		for _, cell := range piece.Cells {
			marks[cell] = options.paint(cyan, padLeft(diag.ColumnLetters(i+1), each))
		}
	}

	var out strings.Builder
	header := spaces(side + 1)
	for x := range board.Size.X {
		header += padLeft(strconv.Itoa(x), each)
	}
	out.WriteString(options.paint(faint, header) + "\n")
	for y := range max(board.Size.Y, len(board.Pieces)) {
		line := spaces(len(header))
		if y < board.Size.Y {
			line = options.paint(faint, padLeft(strconv.Itoa(y), side)) + " "
			for x := range board.Size.X {
				line += cmp.Or(marks[image.Pt(x, y)], spaces(each))
			}
		}
		if y < len(board.Pieces) {
			line += gutter + gutter + diag.ColumnLetters(y+1) + gutter + Printable(board.Pieces[y].Tip)
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// heatText lays each Y of a heat map out as a table, with X across and the series down.
func (p *plot) heatText(options Options) string {
	if p.varying == nil {
		return ""
	}
	heads, across := distinctCells(verbatim(p.x, p.language).cells)
	labels, rows := distinctCells(p.groups)
	if len(heads) < 2 || len(heads)*len(labels) > 4*len(rows) { // the grid would be mostly blank
		return ""
	}
	legend := p.shortenHeads(heads, across, labels, options.Width)
	var grids []string
	for _, name := range p.ys() {
		y := p.columns[name]
		if !verbatim(y, p.language).numeric {
			continue
		}
		grid := shownTable{columns: []shownColumn{{source: y, cells: slices.Clone(labels)}}}
		for _, head := range heads {
			grid.columns = append(grid.columns, shownColumn{source: y, name: head, numeric: true, cells: make([]string, len(labels))})
		}
		for row := range rows {
			if q := y.Quantity(row); !math.IsNaN(q.Value) {
				grid.columns[1+across[row]].cells[rows[row]] = q.Short()
			}
		}
		var out strings.Builder
		w := bufio.NewWriter(&out)
		w.WriteString(options.remark(p.table.Titled(locale.Msg("{0}, with a column for each {1}", y.Header(), p.x.Words()))))
		writeTable(w, grid, options)
		_ = w.Flush() // a Builder never fails
		grids = append(grids, out.String()+legend)
	}
	return strings.Join(grids, "\n")
}

// shortenHeads takes the titles off the heads of a grid if they would not fit on one line. It returns
// a line with those that the labels of the rows do not show either.
func (p *plot) shortenHeads(heads []string, across []int, labels []string, room int) (legend string) {
	widest := slices.MaxFunc(labels, func(a, b string) int { return width(a) - width(b) })
	if width(widest+gutter+strings.Join(heads, gutter)) <= room {
		return ""
	}
	var missing []string
	for row, i := range across {
		if name := p.x.Data.Value(row).String(); heads[i] != name {
			if !slices.ContainsFunc(labels, func(label string) bool { return strings.Contains(label, heads[i]) }) {
				missing = append(missing, heads[i])
			}
			heads[i] = name
		}
	}
	if missing == nil {
		return ""
	}
	return Printable(locale.Msg("({0}: {1})", p.x.Words(), locale.List(missing)).In(p.language)) + "\n"
}

// distinctCells lists the texts in the order that they are met, and gives each cell's place among them.
func distinctCells(cells []string) (texts []string, places []int) {
	known := map[string]int{}
	for _, cell := range cells {
		if _, seen := known[cell]; !seen {
			known[cell], texts = len(texts), append(texts, cell)
		}
		places = append(places, known[cell])
	}
	return texts, places
}
