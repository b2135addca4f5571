package sheet

import (
	"sort"

	"gasctl/diag"
	"gasctl/loader/value"
)

// A Locator gives the position of a cell. It is all that has to be kept of a grid once it is read.
type Locator struct {
	Source *diag.Source
	jumps  []jump // of a text file: the rows that do not start one line after the row before

	transposed bool
}

// SetLine records the line of a text file on which a row starts. Rows are given in order.
func (l *Locator) SetLine(row, line int32) {
	if n := len(l.jumps); n == 0 || l.jumps[n-1].line-l.jumps[n-1].row != line-row {
		l.jumps = append(l.jumps, jump{row, line})
	}
}

// Pos returns the position of a cell.
func (l *Locator) Pos(at diag.Cell) diag.Pos {
	if l.transposed {
		at = turn(at)
	}
	pos := diag.Pos{Source: l.Source, Cell: at}
	if i := sort.Search(len(l.jumps), func(i int) bool { return l.jumps[i].row > at.Row }); i > 0 {
		pos.Line = l.jumps[i-1].line + at.Row - l.jumps[i-1].row
	}
	return pos
}

// RowExtent returns the extent of some rows.
func (l *Locator) RowExtent(first, last int32) value.Extent {
	return l.extent(value.Rows, value.Columns, first, last)
}

// ColumnExtent returns the extent of one column.
func (l *Locator) ColumnExtent(column int32) value.Extent {
	return l.extent(value.Columns, value.Rows, column, column)
}

func (l *Locator) extent(axis, ifTransposed value.Axis, first, last int32) value.Extent {
	if l.transposed {
		axis = ifTransposed
	}
	return value.Extent{Source: l.Source, Axis: axis, First: int64(first), Last: int64(last)}
}

// Address is the reverse of Pos: it returns the cell of the grid at a position in its sheet.
func (l *Locator) Address(pos diag.Pos) diag.Cell {
	if l != nil && l.transposed {
		return turn(pos.Cell)
	}
	return pos.Cell
}

// IsTransposed reports whether the grid's rows are the columns of its sheet.
func (l *Locator) IsTransposed() bool { return l != nil && l.transposed }
