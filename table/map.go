package table

import (
	"cmp"
	"slices"
	"sort"
)

// NewMap returns an empty Map column. It names the two columns "key" and "value".
func NewMap(name string, keys, values *Column) *Column {
	keys.Name, values.Name = "key", "value"
	return &Column{Name: name, Type: Map, List: true, Fields: []*Column{keys, values}}
}

// NewNested returns an empty column whose rows are lists of what the rows of inner are: lists or
// maps. It names that column "item".
func NewNested(name string, inner *Column) *Column {
	inner.Name = "item"
	return &Column{Name: name, Type: Nested, List: true, Fields: []*Column{inner}}
}

// CanBeKey reports whether a table or a map can be keyed by the type.
func (t Type) CanBeKey() bool { return t >= Int && t <= Ref || t == DateTime }

// CompareMapKeys orders two elements of a Map's column of keys. The entries of a row rise strictly
// by it. It is the order of Compare, except that an Enum is ordered by number.
func CompareMapKeys(keys *Column, i, j int) int {
	if keys.Type == Enum {
		return cmp.Compare(keys.Number(keys.Codes[i]), keys.Number(keys.Codes[j]))
	}
	return Compare(keys, i, keys, j)
}

// FindEntry returns the element of a Map that has the key in a row. The key is given as for
// Table.Find. FindEntry allocates nothing.
func (c *Column) FindEntry(row int, key Value) (element int, found bool) {
	keys := c.Fields[0]
	start, end := c.Span(row)
	order := func(i int) int { return -keys.compareKey(start+i, &key) }
	if keys.Type == Enum {
		code := slices.Index(keys.Words, key.Text)
		if code < 0 || key.Kind != TextKind {
			return 0, false
		}
		order = func(i int) int { return cmp.Compare(keys.Number(int32(code)), keys.Number(keys.Codes[start+i])) }
	}
	i, found := sort.Find(end-start, order)
	return start + i, found
}

func (c *Column) entries(start, end int) Value {
	entries := Value{Kind: RecordKind}
	for i := start; i < end; i++ {
		entries.Names = append(entries.Names, c.Fields[0].Value(i).String())
		entries.Items = append(entries.Items, c.Fields[1].Value(i))
	}
	return entries
}
