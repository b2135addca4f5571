package adopt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
)

// A worksheet holds the filled cells of a sheet. Rows and columns count from 1.
type worksheet struct {
	file, name string
	hidden     bool
	encoding   string
	siblings   []*worksheet // all the sheets of its file

	rows       []row
	merges     []sheet.Merge
	transposed bool
	locator    *sheet.Locator
}

type row struct {
	number int
	cells  []filledCell
}

type filledCell struct {
	cell.Cell
	column int
}

func newWorksheet(file string, grid *sheet.Grid) *worksheet {
	s := &worksheet{file: file, merges: grid.Merges, locator: grid.Locator}
	for at, c := range grid.All {
		if c.IsBlank() {
			continue
		}
		if n := len(s.rows); n == 0 || s.rows[n-1].number != int(at.Row) {
			s.rows = append(s.rows, row{number: int(at.Row)})
		}
		last := &s.rows[len(s.rows)-1]
		last.cells = append(last.cells, filledCell{c, int(at.Column)})
	}
	return s
}

// transpose returns the sheet with its rows as columns. Positions still name the real cells.
func (s *worksheet) transpose() *worksheet {
	turned, columns := *s, map[int][]filledCell{}
	turned.rows, turned.merges, turned.transposed = nil, nil, true
	for _, r := range s.rows {
		for _, c := range r.cells {
			columns[c.column] = append(columns[c.column], filledCell{c.Cell, r.number})
		}
	}
	for number, cells := range columns {
		turned.rows = append(turned.rows, row{number, cells})
	}
	slices.SortFunc(turned.rows, func(a, b row) int { return cmp.Compare(a.number, b.number) })
	for _, m := range s.merges {
		turned.merges = append(turned.merges, sheet.Merge{First: transposedCell(m.First), Last: transposedCell(m.Last)})
	}
	return &turned
}

func transposedCell(at diag.Cell) diag.Cell { return diag.Cell{Row: at.Column, Column: at.Row} }

func (s *worksheet) pos(row, column int) diag.Pos {
	at := diag.Cell{Row: int32(row), Column: int32(column)}
	if s.transposed {
		at = transposedCell(at)
	}
	return s.locator.Pos(at)
}

// place is the position of the sheet as a whole.
func (s *worksheet) place() diag.Pos { return diag.Pos{Source: s.locator.Source} }

// from returns the rows whose number is at least the one given.
func (s *worksheet) from(number int) []row {
	i, _ := slices.BinarySearchFunc(s.rows, number, func(r row, number int) int { return cmp.Compare(r.number, number) })
	return s.rows[i:]
}

func (s *worksheet) row(number int) row {
	if rows := s.from(number); len(rows) > 0 && rows[0].number == number {
		return rows[0]
	}
	return row{number: number}
}

// lastMerged returns the last column of the merge that starts at a cell, or else the cell's own.
func (s *worksheet) lastMerged(row, column int) int {
	for _, merge := range s.merges {
		if int(merge.First.Row) == row && int(merge.First.Column) == column {
			return int(merge.Last.Column)
		}
	}
	return column
}

// sample returns the start of the first text that is not ASCII.
func (s *worksheet) sample() string {
	for _, r := range s.rows {
		for _, c := range r.cells {
			if runes := []rune(c.Text); !isASCII(c.Text) {
				return string(runes[:min(len(runes), 20)])
			}
		}
	}
	return ""
}

// between returns the filled cells from one column to another.
func (r row) between(first, last int) []filledCell {
	index := func(column int) int {
		i, _ := slices.BinarySearchFunc(r.cells, column, func(c filledCell, column int) int { return cmp.Compare(c.column, column) })
		return i
	}
	return r.cells[index(first):index(last+1)]
}

func (r row) cell(column int) cell.Cell {
	if cells := r.between(column, column); len(cells) > 0 {
		return cells[0].Cell
	}
	return cell.Cell{}
}

func (r row) text(column int) string { return textOf(r.cell(column)) }

func textOf(c cell.Cell) string { return sheet.TrimmedText(c) }

func isNumber(c cell.Cell) bool {
	_, fault := c.Float()
	return fault == nil
}

func isTrue(text string) bool {
	yes, _ := cell.Cell{Text: text, Form: cell.Typed}.Bool()
	return yes
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func isNote(c cell.Cell) bool { return c.IsText() && sheet.MarksNotes(c.Text) && c.Broken() == nil }

// split returns the parts of a text that are not blank, without the spaces around them.
func split(text, separators string) (parts []string) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if part = cell.Trim(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// parseInteger reads a decimal number, or a hexadecimal one after 0x.
func parseInteger(text string) (int64, error) {
	if digits, found := strings.CutPrefix(strings.ToLower(text), "0x"); found {
		return strconv.ParseInt(digits, 16, 64)
	}
	return strconv.ParseInt(text, 10, 64)
}
