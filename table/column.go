package table

// Type says what a column holds. Bundles store these numbers, so they never change.
type Type uint8

// The types, each with the slice of Column that holds its elements.
const (
	Int    Type = iota + 1 // Ints
	Float                  // Floats
	Bool                   // Codes: 0 or 1
	Text                   // Codes: an index into Strings
	Date                   // Codes: days since 1970-01-01
	Enum                   // Codes: an index into Words
	Ref                    // Codes: a row of the table To
	Record                 // Fields: a column for each field, with a row for each element
	Mixed                  // Values: anything, row by row; only in results

	DateTime // Ints: seconds since 1970-01-01T00:00:00, in no time zone
	Flags    // Ints: a sum of some of the Numbers
	Nested   // Fields: one list or map column, with a row for each element
	Map      // Fields: a column of keys and one of values, with a row for each entry; always a List
	Union    // Codes: an index into Words and Fields, or -1 in a null row; see Column.Case
)

// HasFields reports whether the type is made of other columns that have a row for each of its elements.
func (t Type) HasFields() bool { return t == Record || t == Nested || t == Map }

// MaxDepth is how deep columns may lie in columns.
const MaxDepth = 256

// A Column is a named run of values of one type. A row is one element, or in a list column a
// range of elements.
type Column struct {
	Name        string
	Description string
	Type        Type
	List        bool
	Optional    bool // whether a row may be null

	// TypeName is the name that an Enum, Flags or Record has under types. Columns with one TypeName
	// have the same words or fields. It is empty for a type that is written in place.
	TypeName string

	Words            []string // of an Enum, Flags or Union, in declared order
	Numbers          []int64  // of each word; if it is nil, a word's number is its index
	WordDescriptions []string // of each word, or nil

	To      string   // the table that a Ref points into
	Keys    *Column  // the key column of that table, which a Ref is shown as
	Strings *Strings // of Text; columns may share one
	Fields  []*Column

	Ints   []int64
	Floats []float64
	Codes  []int32
	Values []Value

	CaseRows []int32 // of a Union: each element's row in the column of its case

	Ends  []uint32 // of a list: where each row's elements end; a row starts where the one before ends
	Nulls []byte   // a bit for each row, set if it is null; rows beyond its end are not null
}

// NewColumn returns an empty column.
func NewColumn(name string, of Type) *Column {
	column := &Column{Name: name, Type: of}
	if of == Text {
		column.Strings = new(Strings)
	}
	return column
}

// NewList returns an empty column whose rows are lists.
func NewList(name string, of Type) *Column {
	column := NewColumn(name, of)
	column.List = true
	return column
}

// Len is the number of rows.
func (c *Column) Len() int {
	if c.List {
		return len(c.Ends)
	}
	return c.Elements()
}

// Elements is the number of elements in all rows together.
func (c *Column) Elements() int {
	if c.Type.HasFields() && len(c.Fields) > 0 {
		return c.Fields[0].Len()
	}
	return len(c.Ints) + len(c.Floats) + len(c.Codes) + len(c.Values)
}

// Span returns the range of elements that a row holds.
func (c *Column) Span(row int) (start, end int) {
	switch {
	case !c.List:
		return row, row + 1
	case row == 0:
		return 0, int(c.Ends[0])
	}
	return int(c.Ends[row-1]), int(c.Ends[row])
}

// IsNull reports whether a row has no value.
func (c *Column) IsNull(row int) bool {
	return row/8 < len(c.Nulls) && c.Nulls[row/8]&(1<<(row%8)) != 0
}

// SetNull marks a row as having no value.
func (c *Column) SetNull(row int) {
	for len(c.Nulls) <= row/8 {
		c.Nulls = append(c.Nulls, 0)
	}
	c.Nulls[row/8] |= 1 << (row % 8)
}

// Field returns the column of that name among the Fields, or nil.
func (c *Column) Field(name string) *Column {
	return (&Table{Columns: c.Fields}).Column(name)
}

// Value returns a row. An Enum or a Union gives its word, Flags a list of words, and a Ref the key
// of the row that it points to. A Map gives a record whose names are the keys as text.
func (c *Column) Value(row int) Value {
	if c.IsNull(row) {
		return Null
	}
	if !c.List {
		return c.Element(row)
	}
	start, end := c.Span(row)
	if c.Type == Map {
		return c.entries(start, end)
	}
	items := make([]Value, 0, end-start)
	for i := start; i < end; i++ {
		items = append(items, c.Element(i))
	}
	return ListOf(items)
}

// Element returns one element, counted over all rows. That of a Map is a record of a key and a value.
func (c *Column) Element(i int) Value {
	switch c.Type {
	case Int:
		return IntOf(c.Ints[i])
	case Float:
		return FloatOf(c.Floats[i])
	case Bool:
		return BoolOf(c.Codes[i] != 0)
	case Text:
		return TextOf(c.Strings.At(c.Codes[i]))
	case Date:
		return DateOf(c.Codes[i])
	case DateTime:
		return DateTimeOf(c.Ints[i])
	case Enum, Union:
		return TextOf(c.Words[c.Codes[i]])
	case Flags:
		return TextsOf(c.FlagWords(c.Ints[i]))
	case Nested:
		return c.Fields[0].Value(i)
	case Ref:
		if c.Keys == nil {
			return IntOf(c.Codes[i])
		}
		return c.Keys.Value(int(c.Codes[i]))
	case Record, Map:
		return recordOf(c.Fields, i)
	default:
		return c.Values[i]
	}
}
