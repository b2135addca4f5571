package sheet

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
)

// A Mapping says how to read a sheet that has a layout of its own. The zero Mapping says nothing.
type Mapping struct {
	Header, First int32 // row numbers, or 0
	IgnoreOthers  bool
	Transpose     bool     // the caller turns the grid
	Join          bool     // the rows add to the lists of entries that are defined elsewhere
	HeaderPos     diag.Pos // where Header is written

	// Each is a key and a Text.
	Columns []value.Field // a header or $F, and the field it holds
	Set     []value.Field // a field and its value, either of which may have placeholders
	Skip    []value.Field // a header or $F, and the value that disables a row
	Keep    []value.Field // a header or $F, and a value of the rows that are read
	Expect  []value.Field // a cell's address, and the header that it must have

	// Each key is a header or $F.
	Words  []value.Field // a Map of what texts stand for
	Scale  []value.Field // a Number
	Sep    []value.Field // raw separators
	Fields []value.Field // a Text: one entry for each part of a packed record, with the field that it fills
}

// NewMapping reads a typed item of `sheets`.
func NewMapping(item *value.Node) *Mapping {
	const lastRow = 1e9
	m := &Mapping{
		Header:       int32(max(0, min(item.Get("header").NumberOr(0), lastRow))),
		First:        int32(max(0, min(item.Get("first").NumberOr(0), lastRow))),
		IgnoreOthers: item.Get("other_columns").TextOr("") == "ignore",
		Columns:      item.Get("columns").Entries(),
		Expect:       item.Get("expect").Entries(),
		Set:          flatten(nil, item.Get("set").Entries(), true),
		Words:        item.Get("words").Entries(),
		Scale:        item.Get("scale").Entries(),
		Sep:          item.Get("sep").Entries(),
		Fields:       flatten(nil, item.Get("fields").Entries(), false),
		Transpose:    item.Get("transpose").BoolOr(false),
		Join:         item.Get("join").BoolOr(false),
		Keep:         flatten(nil, item.Get("keep").Entries(), false),
		Skip:         flatten(nil, item.Get("skip").Entries(), false),
	}
	if header := item.Get("header"); header != nil {
		m.HeaderPos = header.Pos
	}
	return m
}

// Equal reports whether two mappings would make the same of a sheet.
func (m *Mapping) Equal(other *Mapping) bool {
	return m.Header == other.Header && m.First == other.First && sameEntries(m.Columns, other.Columns) && sameEntries(m.Set, other.Set) &&
		sameEntries(m.Skip, other.Skip) && sameEntries(m.Words, other.Words) && sameEntries(m.Scale, other.Scale) &&
		sameEntries(m.Keep, other.Keep) && sameEntries(flatten(nil, m.Sep, true), flatten(nil, other.Sep, true)) &&
		sameEntries(m.Fields, other.Fields) && m.Transpose == other.Transpose && m.Join == other.Join
}

func sameEntries(a, b []value.Field) bool {
	return slices.EqualFunc(a, b, func(a, b value.Field) bool {
		return a.Key == b.Key && a.Value.Text == b.Value.Text && sameEntries(a.Value.Fields, b.Value.Fields)
	})
}

// headers lists the columns that the mapping names, by header or by letter.
func (m *Mapping) headers() (names []string) {
	for _, entry := range slices.Concat(m.Columns, m.Skip, m.Keep, m.Words, m.columnScales(), m.Sep, m.Fields) {
		if entry.Key != everyColumn {
			names = append(names, entry.Key)
		}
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

// everyColumn is the key of `words` that stands for all columns.
const everyColumn = "*"

// isByLetter reports whether the mapping names a column as $F, or a range of them as $F:H.
func isByLetter(name string) bool {
	first, _ := columnRange(name)
	return first > 0 || columnLetter(name) > 0
}

// columnLetter reads "$F". It gives 0 for anything else.
func columnLetter(name string) int32 {
	letters, found := strings.CutPrefix(name, "$")
	if column, rest := ColumnNumber(letters); found && rest == "" {
		return column
	}
	return 0
}

// FileStem returns a file's name without its folder and its extension.
func FileStem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
