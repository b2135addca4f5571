package render

import (
	"cmp"
	"image"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/chart"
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
