package render

import (
	"bufio"
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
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
	heads, across := distinctCells(verbatim(p.x).cells)
	labels, rows := distinctCells(p.groups)
	if len(heads) < 2 || len(heads)*len(labels) > 4*len(rows) { // the grid would be mostly blank
		return ""
	}
	var grids []string
	for _, name := range p.ys() {
		y := p.columns[name]
		if !verbatim(y).numeric {
			continue
		}
		cells, columns := make([]results.Cell, len(heads)*len(labels)), []results.Column{results.Texts("")}
		for row := range rows {
			cells[rows[row]*len(heads)+across[row]] = y.Cell(row)
		}
		for _, head := range heads {
			columns = append(columns, results.Column{Name: head})
		}
		grid := results.NewTable("", columns...)
		for i, label := range labels {
			grid.Add(slices.Concat([]results.Cell{results.Text(label)}, cells[i*len(heads):][:len(heads)])...)
		}
		var out strings.Builder
		w := bufio.NewWriter(&out)
		w.WriteString(options.paint(faint, Printable(y.Header()+", with "+p.X+" across")) + "\n")
		writeTable(w, grid, false, options)
		_ = w.Flush() // a Builder never fails
		grids = append(grids, out.String())
	}
	return strings.Join(grids, "\n")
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
