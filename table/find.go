package table

import (
	"cmp"
	"strings"
)

// Find returns the row that has the key, which is one value for each key column. An Enum is found
// by its word and a Ref by the key that it points to. Find allocates nothing.
func (t *Table) Find(key ...Value) (row int, found bool) {
	if len(key) != len(t.Key) || len(key) == 0 {
		return 0, false
	}
	low, high := 0, t.Len()
	for low < high {
		middle := int(uint(low+high) >> 1)
		order := 0
		for i := 0; i < len(key) && order == 0; i++ {
			order = t.Columns[t.Key[i]].compareKey(middle, &key[i])
		}
		switch {
		case order == 0:
			return middle, true
		case order < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return 0, false
}

// compareKey orders a row of a key column against a wanted value. A value of the wrong kind equals no row.
func (c *Column) compareKey(row int, want *Value) int {
	switch {
	case c.Type == Ref && c.Keys != nil:
		return c.Keys.compareKey(int(c.Codes[row]), want)
	case c.Type == Int && want.Kind == IntKind, c.Type == DateTime && want.Kind == DateTimeKind:
		return cmp.Compare(c.Ints[row], want.Int)
	case c.Type == Int && want.Kind == FloatKind:
		return cmp.Compare(float64(c.Ints[row]), want.Float)
	case c.Type == Float && want.Kind == IntKind:
		return cmp.Compare(c.Floats[row], float64(want.Int))
	case c.Type == Float && want.Kind == FloatKind:
		return cmp.Compare(c.Floats[row], want.Float)
	case c.Type == Text && want.Kind == TextKind:
		return strings.Compare(c.Strings.At(c.Codes[row]), want.Text)
	case c.Type == Enum && want.Kind == TextKind:
		return strings.Compare(c.Words[c.Codes[row]], want.Text)
	case c.Type == Bool && want.Kind == BoolKind, c.Type == Date && want.Kind == DateKind:
		return cmp.Compare(int64(c.Codes[row]), want.Int)
	}
	return 1
}

// Compare orders an element of one column against an element of another of the same type, as a key
// is ordered. Rows of a table are in the order of their keys, so a Ref is ordered by its row.
func Compare(a *Column, i int, b *Column, j int) int {
	switch a.Type {
	case Int, DateTime:
		return cmp.Compare(a.Ints[i], b.Ints[j])
	case Float:
		return cmp.Compare(a.Floats[i], b.Floats[j])
	case Text:
		return strings.Compare(a.Strings.At(a.Codes[i]), b.Strings.At(b.Codes[j]))
	case Enum:
		return strings.Compare(a.Words[a.Codes[i]], b.Words[b.Codes[j]])
	default:
		return cmp.Compare(a.Codes[i], b.Codes[j])
	}
}
