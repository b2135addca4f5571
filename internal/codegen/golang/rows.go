//nolint:unused // it is there for the generated code beside it
package golang

import (
	"iter"
	"math"
	"time"

	"gasctl/model"
	"gasctl/table"
)

// A column is one of the bundle's, or a whole table, bound to the generated code.
type column struct {
	*table.Column
	table  *table.Table // if it is one
	game   *model.Game  // of a table
	fields []*column    // in the order of the generated code
	target *column      // of a reference
	key    []*column    // of a table: the columns of its key

	constants []int32         // for each word of an enum or a union, or each attribute or tag
	indexes   map[int32]int32 // the reverse of constants
	flags     *flagMapping
}

// A flagMapping turns a sum of the bundle's flags into one of the code's, whose numbers may differ.
type flagMapping struct {
	known []struct{ stored, constant int64 }
	kept  int64 // the bits of new flags that the code has no use for
	moved int64 // the bits of new flags that mean something else in the code; they become the sign bit
}

// A cell is a row or an element of a column.
type cell struct {
	*column
	index int
}

// part is the same element in the item of a list of lists.
func (c cell) part() cell { return cell{c.fields[0], c.index} }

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

// get returns the attribute or the tag that a constant stands for, or else a row that was not found.
func (l List[T]) get(constant int32) (found T) {
	if index, ok := l.column.indexes[constant]; ok {
		found = l.At(int(index))
	}
	return found
}

// enumKey is the word that a constant stands for in a part of the table's key.
func (l List[T]) enumKey(part int, constant int32) table.Value {
	c := l.column.key[part]
	for c.target != nil {
		c = c.target.key[0]
	}
	if index, found := c.indexes[constant]; found {
		return table.TextOf(c.Words[index])
	}
	return table.Null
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

// caseAt reads an element of a union as one of its cases, counted as in the generated code.
func caseAt[R ~struct{ row }](c cell, which int) (record R, ok bool) {
	own, index := c.Case(c.index)
	if bound := c.fields[which]; bound != nil && bound.Column == own {
		return R{row{bound, index}}, true
	}
	return record, false
}

const secondsInADay = 24 * 60 * 60

func intAt(c cell) int64     { return c.Ints[c.index] }
func floatAt(c cell) float64 { return c.Floats[c.index] }
func boolAt(c cell) bool     { return c.Codes[c.index] != 0 }
func textAt(c cell) string   { return c.Strings.At(c.Codes[c.index]) }

func dateAt(c cell) time.Time { return time.Unix(int64(c.Codes[c.index])*secondsInADay, 0).UTC() }

func datetimeAt(c cell) time.Time { return time.Unix(c.Ints[c.index], 0).UTC() }

func flagsAt[F ~int64](c cell) F {
	stored := c.Ints[c.index]
	sum := stored & c.flags.kept
	for _, flag := range c.flags.known {
		if stored&flag.stored == flag.stored {
			sum |= flag.constant
		}
	}
	if stored&c.flags.moved != 0 {
		sum |= math.MinInt64
	}
	return F(sum)
}

func enumAt[E ~uint8 | ~int32](c cell) E { return E(c.constants[c.Codes[c.index]]) }

func recordAt[R ~struct{ row }](c cell) R { return R{row{c.column, c.index}} }

func refAt[R ~struct{ row }](c cell) R { return R{row{c.target, int(c.Codes[c.index])}} }

// dateKey is the day that a time is on, in its own zone.
func dateKey(t time.Time) table.Value {
	year, month, day := t.Date()
	return table.Value{Kind: table.DateKind, Int: time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsInADay}
}

// datetimeKey is what a clock shows at a time, in its own zone.
func datetimeKey(t time.Time) table.Value {
	_, offset := t.Zone()
	return table.DateTimeOf(t.Unix() + int64(offset))
}
