package sheet

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
)

// A Mapping says how to read a sheet that has a layout of its own. The zero Mapping says nothing.
type Mapping struct {
	Header, First int32 // row numbers, or 0
	IgnoreOthers  bool
	HeaderPos     diag.Pos // where Header is written

	// Each is a key and a Text.
	Columns []value.Field // a header or $F, and the field it holds
	Set     []value.Field // a field and its value, either of which may have placeholders
	Skip    []value.Field // a header or $F, and the value that disables a row
}

// NewMapping reads a typed item of `sheets`.
func NewMapping(item *value.Node) *Mapping {
	const lastRow = 1e9
	m := &Mapping{
		Header:       int32(max(0, min(item.Get("header").NumberOr(0), lastRow))),
		First:        int32(max(0, min(item.Get("first").NumberOr(0), lastRow))),
		IgnoreOthers: item.Get("other_columns").TextOr("") == "ignore",
		Columns:      item.Get("columns").Entries(),
		Set:          flatten(nil, item.Get("set").Entries(), true),
		Skip:         flatten(nil, item.Get("skip").Entries(), false),
	}
	if header := item.Get("header"); header != nil {
		m.HeaderPos = header.Pos
	}
	return m
}

// Equal reports whether two mappings would make the same of a sheet.
func (m *Mapping) Equal(other *Mapping) bool {
	same := func(a, b value.Field) bool { return a.Key == b.Key && a.Value.Text == b.Value.Text }
	return m.Header == other.Header && m.First == other.First && slices.EqualFunc(m.Columns, other.Columns, same) &&
		slices.EqualFunc(m.Set, other.Set, same) && slices.EqualFunc(m.Skip, other.Skip, same)
}

// headers lists the columns that the mapping names, by header or by letter.
func (m *Mapping) headers() (names []string) {
	for _, entry := range slices.Concat(m.Columns, m.Skip) {
		names = append(names, entry.Key)
	}
	for _, entry := range m.Set {
		names = append(names, placeholders(entry.Key+" "+entry.Value.TextOr(""))...)
	}
	return names
}

// flatten appends an entry for each single value among the entries, however deep it lies. If nest
// is set, its key is its path, as a header would have it: `tags: [A]` becomes `tags.1: A`.
func flatten(flat, entries []value.Field, nest bool) []value.Field {
	for _, entry := range entries {
		inner := slices.Clone(entry.Value.Fields)
		for i, item := range entry.Value.Items {
			inner = append(inner, value.Field{Key: strconv.Itoa(i + 1), Pos: item.Pos, Value: item})
		}
		for i := range inner {
			if key := inner[i].Key; nest {
				inner[i].Key = entry.Key + "." + key
			} else {
				inner[i].Key = entry.Key
			}
		}
		switch entry.Value.Kind {
		case value.List, value.Map:
			flat = flatten(flat, inner, nest)
		case value.Null:
			entry.Value = &value.Node{Kind: value.Text, Pos: entry.Value.Pos}
			flat = append(flat, entry)
		default:
			entry.Value = &value.Node{Kind: value.Text, Pos: entry.Value.Pos, Cell: entry.Value.Cell}
			flat = append(flat, entry)
		}
	}
	return flat
}

// columnLetter reads "$F". It gives 0 for anything else.
func columnLetter(name string) int32 {
	letters, found := strings.CutPrefix(name, "$")
	if column, rest := ColumnNumber(letters); found && rest == "" {
		return column
	}
	return 0
}

// A skipRule disables the rows that have a value in a column.
type skipRule struct {
	slot  int
	value cell.Cell
}

// matches takes 0, 0.0, FALSE and 否 for the same.
func (r skipRule) matches(c cell.Cell) bool {
	if c.IsBlank() || r.value.IsBlank() {
		return c.IsBlank() && r.value.IsBlank()
	}
	if strings.EqualFold(cell.Trim(c.Text), cell.Trim(r.value.Text)) {
		return true
	}
	return sameAs(c, r.value, cell.Cell.Float) || sameAs(c, r.value, cell.Cell.Bool)
}

func sameAs[T comparable](a, b cell.Cell, read func(cell.Cell) (T, *cell.Fault)) bool {
	y, fault := read(b)
	if fault != nil {
		return false
	}
	x, fault := read(a)
	return fault == nil && x == y
}
