package recalc

import (
	"math/bits"

	"gasctl/diag"
	"gasctl/loader/sheet"
)

const maxRows = 1 << 20

// An area is a block of cells on one sheet.
type area struct {
	sheet       *worksheet
	first, last diag.Cell
}

func (a area) height() int { return int(a.last.Row-a.first.Row) + 1 }

func (a area) width() int { return int(a.last.Column-a.first.Column) + 1 }

func (a area) holds(at diag.Cell) bool {
	return a.first.Row <= at.Row && at.Row <= a.last.Row && a.first.Column <= at.Column && at.Column <= a.last.Column
}

// part returns the block that starts so many rows and columns from the area's first cell.
func (a area) part(row, column, height, width int) area {
	first := diag.Cell{Row: a.first.Row + int32(row), Column: a.first.Column + int32(column)}
	return area{a.sheet, first, diag.Cell{Row: first.Row + int32(height) - 1, Column: first.Column + int32(width) - 1}}
}

// trimmed cuts whole columns and whole rows down to the part of the sheet that has cells.
func (a area) trimmed() area {
	if a.height() == maxRows {
		a.last.Row = int32(max(len(a.sheet.rows)-1, 1))
	}
	if a.width() == sheet.MaxColumns {
		a.last.Column = max(a.sheet.columns, 1)
	}
	return a
}

// cells yields the area's cells that are stored, in reading order.
func (a area) cells(yield func(diag.Cell, *storedCell) bool) {
	for row := a.first.Row; row <= a.last.Row && int(row) < len(a.sheet.rows); row++ {
		start, _ := a.sheet.search(diag.Cell{Row: row, Column: a.first.Column})
		for _, c := range a.sheet.rows[row][start:] {
			if c.column > a.last.Column {
				break
			}
			if !yield(diag.Cell{Row: row, Column: c.column}, c) {
				return
			}
		}
	}
}

// A reference is an area as a formula writes it. One formula serves every cell that it is filled
// into, so a row or a column without $ is kept as a distance from the formula's own cell.
type reference struct {
	sheet         *worksheet
	rows, columns [2]bound
}

type bound struct {
	n        int32
	relative bool
}

// resolve gives a row or column number. Excel goes round the end of the sheet.
func (b bound) resolve(own, size int32) int32 {
	if !b.relative {
		return b.n
	}
	return ((b.n+own-1)%size+size)%size + 1
}

// from returns the area that the reference means in a cell.
func (r *reference) from(at diag.Cell) area {
	top, bottom := r.rows[0].resolve(at.Row, maxRows), r.rows[1].resolve(at.Row, maxRows)
	left, right := r.columns[0].resolve(at.Column, sheet.MaxColumns), r.columns[1].resolve(at.Column, sheet.MaxColumns)
	return area{r.sheet, diag.Cell{Row: min(top, bottom), Column: min(left, right)}, diag.Cell{Row: max(top, bottom), Column: max(left, right)}}
}

// An areaIndex finds the formulas that refer to a cell of one sheet. An area of up to 2^n rows
// touches at most two bands of 2^n rows, and is listed in those, so a search looks at one band of each size.
type areaIndex struct {
	byArea map[area]*readers
	byBand map[band][]*readers
}

type band struct{ level, number int32 }

type readers struct {
	area
	formulas []*formula
}

func (x *areaIndex) add(a area, f *formula) {
	if x.byArea == nil {
		x.byArea, x.byBand = map[area]*readers{}, map[band][]*readers{}
	}
	r := x.byArea[a]
	if r == nil {
		r = &readers{area: a}
		x.byArea[a] = r
		level := int32(bits.Len(uint(a.height() - 1)))
		for number := a.first.Row >> level; number <= a.last.Row>>level; number++ {
			x.byBand[band{level, number}] = append(x.byBand[band{level, number}], r)
		}
	}
	r.formulas = append(r.formulas, f)
}

// each calls visit for every area that holds a cell.
func (x *areaIndex) each(at diag.Cell, visit func(*readers)) {
	for level := range int32(bits.Len(maxRows)) {
		for _, r := range x.byBand[band{level, at.Row >> level}] {
			if r.holds(at) {
				visit(r)
			}
		}
	}
}
