// Package sheet finds what the rows and columns of one sheet mean, whether it comes from a workbook
// or a CSV file.
//
//   - A Grid is the filled cells of the sheet.
//   - A Shape is the type and the key of what the sheet holds: assets of a kind, or rows of a table.
//   - A Mapping is an item of the setting `sheets`.
//   - A Layout says which field each column fills. It comes from the header, the shape and the mapping.
//   - A slot is an index into Layout.Columns.
//   - An Entry is a row that has a key, together with the rows below it that add to its lists.
package sheet

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// MaxColumns is the number of the last column that a sheet can have: XFD.
const MaxColumns = 16384

// A Grid holds the filled cells of a sheet at twelve bytes each, plus their text.
type Grid struct {
	*Locator
	Merges []Merge
	Shared string // a workbook's shared texts, end to end

	// Unchecked holds what to report about some cells if they are read. Their values can still be used.
	Unchecked map[diag.Cell]diag.Diagnostic

	rows  []gridRow
	cells []gridCell
	own   strings.Builder // the text of every other cell
}

type gridRow struct{ number, start int32 }

type gridCell struct {
	start, end uint32
	column     uint16
	form       cell.Form
	shared     bool
}

// A Merge is a block of cells that shows the value of its first.
type Merge struct{ First, Last diag.Cell }

// NewGrid returns an empty grid. Cells are added to it in reading order.
func NewGrid(source *diag.Source) *Grid { return &Grid{Locator: &Locator{Source: source}} }

// Reserve makes room for so many more cells and bytes of text.
func (g *Grid) Reserve(cells, bytes int) {
	g.cells = slices.Grow(g.cells, cells)
	g.own.Grow(bytes)
}

// Add appends a cell, and copies its text.
func (g *Grid) Add(at diag.Cell, c cell.Cell) {
	start := g.own.Len()
	g.own.WriteString(c.Text)
	g.add(at, gridCell{start: uint32(start), end: uint32(g.own.Len()), form: c.Form})
}

// AddShared appends a text cell whose text is Shared[start:end].
func (g *Grid) AddShared(at diag.Cell, start, end uint32) {
	g.add(at, gridCell{start: start, end: end, form: cell.Typed, shared: true})
}

func (g *Grid) add(at diag.Cell, c gridCell) {
	if n := len(g.rows); n == 0 || g.rows[n-1].number != at.Row {
		g.rows = append(g.rows, gridRow{at.Row, int32(len(g.cells))})
	}
	c.column = uint16(at.Column)
	g.cells = append(g.cells, c)
}

// All yields the cells in reading order.
func (g *Grid) All(yield func(diag.Cell, cell.Cell) bool) {
	for i, row := range g.rows {
		for _, c := range g.row(i) {
			if !yield(diag.Cell{Row: row.number, Column: int32(c.column)}, g.cell(c)) {
				return
			}
		}
	}
}

// With returns a copy of the grid in which some cells have other contents.
func (g *Grid) With(changes map[diag.Cell]cell.Cell) *Grid {
	changed := &Grid{Locator: g.Locator, Merges: g.Merges, Shared: g.Shared}
	changed.Reserve(len(g.cells), g.own.Len())
	order := func(a, b diag.Cell) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column)) }
	waiting := slices.SortedFunc(maps.Keys(changes), order)
	changed.own.WriteString(g.own.String()) // so that the other cells find their texts
	for i, row := range g.rows {
		for _, c := range g.row(i) {
			at, replaced := diag.Cell{Row: row.number, Column: int32(c.column)}, false
			for ; len(waiting) > 0 && order(waiting[0], at) <= 0; waiting = waiting[1:] {
				changed.Add(waiting[0], changes[waiting[0]])
				replaced = waiting[0] == at
			}
			if !replaced {
				changed.add(at, c)
			}
		}
	}
	for _, at := range waiting {
		changed.Add(at, changes[at])
	}
	return changed
}

// IsEmpty reports whether every cell is blank.
func (g *Grid) IsEmpty() bool {
	return !slices.ContainsFunc(g.cells, func(c gridCell) bool { return !g.cell(c).IsBlank() })
}

// At returns one cell, with no regard to merges.
func (g *Grid) At(at diag.Cell) cell.Cell {
	cells := g.numbered(at.Row)
	i, found := slices.BinarySearchFunc(cells, at.Column, func(c gridCell, column int32) int {
		return cmp.Compare(int32(c.column), column)
	})
	if !found {
		return cell.Cell{}
	}
	return g.cell(cells[i])
}

// from returns the index of the first row whose number is at least the one given.
func (g *Grid) from(number int32) int {
	return sort.Search(len(g.rows), func(i int) bool { return g.rows[i].number >= number })
}

func (g *Grid) numbered(number int32) []gridCell {
	if i := g.from(number); i < len(g.rows) && g.rows[i].number == number {
		return g.row(i)
	}
	return nil
}

func (g *Grid) row(i int) []gridCell {
	if i+1 < len(g.rows) {
		return g.cells[g.rows[i].start:g.rows[i+1].start]
	}
	return g.cells[g.rows[i].start:]
}

func (g *Grid) cell(c gridCell) cell.Cell {
	if c.shared {
		return cell.Cell{Text: g.Shared[c.start:c.end], Form: c.form}
	}
	return cell.Cell{Text: g.own.String()[c.start:c.end], Form: c.form}
}

type jump struct{ row, line int32 }

// ColumnNumber reads a column's letters, and returns what follows them. It gives 0 if there are
// none, or if they lie past the last column.
func ColumnNumber[T string | []byte](text T) (column int32, rest T) {
	i := 0
	for ; i < len(text) && 'a' <= text[i]|0x20 && text[i]|0x20 <= 'z'; i++ {
		if column = column*26 + int32(text[i]|0x20-'a') + 1; column > MaxColumns {
			return 0, text
		}
	}
	return column, text[i:]
}

// Height is the number of rows that have a cell.
func (g *Grid) Height() int { return len(g.rows) }

// TextSizes returns how many bytes of text each column has, by its number.
func (g *Grid) TextSizes() (sizes []int) {
	for _, c := range g.cells {
		for int(c.column) >= len(sizes) {
			sizes = append(sizes, 0)
		}
		sizes[c.column] += int(c.end - c.start)
	}
	return sizes
}
