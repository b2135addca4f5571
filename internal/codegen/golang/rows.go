//nolint:unused // it is there for the generated code beside it
package golang

import (
	"iter"
	"time"

	"gasctl/model"
	"gasctl/table"
)

// A column is one of the bundle's, or a whole table, bound to the generated code.
type column struct {
	*table.Column
	table     *table.Table // if it is one
	game      *model.Game  // of a table
	fields    []*column    // in the order of the generated code
	target    *column      // of a reference
	constants []int32      // for each of an enum's words, or each attribute or tag
	rows      []int32      // for each constant of an attribute or tag
}

// A cell is a row or an element of a column.
type cell struct {
	*column
	index int
}

type row struct {
	record *column
	index  int
}

// RowIndex is the row's place in its table. That of an asset is its id in package model.
// It holds for this bundle only. For a row that was not found, it is model.None.
func (r row) RowIndex() int {
	if r.record == nil {
		return model.None
	}
	return r.index
}

func (r row) cell(field int) cell { return cell{r.record.fields[field], r.index} }

// A List is the rows of a table, or the elements of a cell.
type List[T any] struct {
	column     *column
	start, end int
	read       func(cell) T
}

// Len is the number of elements.
func (l List[T]) Len() int { return l.end - l.start }

// At returns an element. Like a slice, it panics if there is none.
func (l List[T]) At(i int) T {
	if i < 0 || i >= l.Len() {
		panic("index out of range")
	}
	return l.read(cell{l.column, l.start + i})
}

// All yields the elements in order.
func (l List[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := range l.Len() {
			if !yield(l.At(i)) {
				return
			}
		}
	}
}

func (l List[T]) find(key ...table.Value) (found T, ok bool) {
	index, ok := l.column.table.Find(key...)
	if ok {
		found = l.At(index)
	}
	return found, ok
}

func listOf[T any](c cell, read func(cell) T) List[T] {
	start, end := c.Span(c.index)
	return List[T]{c.column, start, end, read}
}

func optional[T any](c cell, read func(cell) T) (value T, ok bool) {
	if c.IsNull(c.index) {
		return value, false
	}
	return read(c), true
}

func optionalList[T any](c cell, read func(cell) T) (List[T], bool) {
	return listOf(c, read), !c.IsNull(c.index)
}

const secondsInADay = 24 * 60 * 60

func intAt(c cell) int64     { return c.Ints[c.index] }
func floatAt(c cell) float64 { return c.Floats[c.index] }
func boolAt(c cell) bool     { return c.Codes[c.index] != 0 }
func textAt(c cell) string   { return c.Strings.At(c.Codes[c.index]) }

func dateAt(c cell) time.Time { return time.Unix(int64(c.Codes[c.index])*secondsInADay, 0).UTC() }

func enumAt[E ~uint8 | ~int32](c cell) E { return E(c.constants[c.Codes[c.index]]) }

func recordAt[R ~struct{ row }](c cell) R { return R{row{c.column, c.index}} }

func refAt[R ~struct{ row }](c cell) R { return R{row{c.target, int(c.Codes[c.index])}} }

// dateKey is the day that a time is on, in its own zone.
func dateKey(t time.Time) table.Value {
	year, month, day := t.Date()
	return table.Value{Kind: table.DateKind, Int: time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsInADay}
}
