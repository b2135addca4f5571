package results

import (
	"slices"

	"gasctl/internal/locale"
	"gasctl/table"
)

// A Table is a name and columns of equal length.
type Table struct {
	Name    string // for programs and for --table
	Columns []*Column
	Description
}

// A Description is what is known of a table as a whole.
type Description struct {
	Label   locale.Message // what people call it, in lower case; by default its Name
	Subject locale.Message // what all its rows are about, if that helps to read them: "Sable against Pyra"
	Detail  bool           // whether the terminal shows it only on request
	Missing Missing
	Fold    *Fold // may be nil
}

// Missing says what it means if a table has no row for something.
type Missing uint8

// The meanings.
const (
	NoValue     Missing = iota // the table always has the same rows
	Zero                       // all its figures are 0, as for an item that cannot drop
	ZeroIfExact                // its probability is 0, unless sampling may have merged it with other rows
)

// A Fold lets the text format leave out rows that say little, and list their names in one line.
type Fold struct {
	By     string         // the column with the names; all rows of one name stay or go together
	If     string         // a column of booleans: whether a row may go
	Unless []string       // a row stays if one of these columns is not 0
	Blank  string         // a column that means nothing in the rows that may go
	Note   locale.Message // what the rows that go have in common
}

// NewTable returns an empty table.
func NewTable(name string, columns ...Column) *Table {
	t := &Table{Name: name}
	for _, c := range columns {
		t.Columns = append(t.Columns, c.empty())
	}
	return t
}

// WithLabel gives the table a label, and returns it.
func (t *Table) WithLabel(label locale.Message) *Table {
	t.Label = label
	return t
}

// AsDetail makes the terminal show the table only on request, and returns it.
func (t *Table) AsDetail() *Table {
	t.Detail = true
	return t
}

// Heading is what people see above the table.
func (t *Table) Heading() locale.Message {
	if t.Label.IsZero() {
		return locale.Verbatim(t.Name)
	}
	return t.Titled(t.Label)
}

// Titled puts the table's Subject before a title.
func (t *Table) Titled(title locale.Message) locale.Message {
	if t.Subject.IsZero() {
		return title.Capitalized()
	}
	return locale.Msg("{0}: {1}", t.Subject, title).Capitalized()
}

// Statuses returns the status of each row, or nil if the table has no marks.
func (t *Table) Statuses() (statuses []Status) {
	if i := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Role == Mark }); i >= 0 {
		for row := range t.Len() {
			statuses = append(statuses, Status(t.Columns[i].Shown(row).Int))
		}
	}
	return statuses
}

// Wrap returns a table that shares its data with a plain one.
func Wrap(plain *table.Table) *Table {
	t := &Table{Name: plain.Name}
	for _, data := range plain.WithCaseFields().Columns {
		t.Columns = append(t.Columns, &Column{Name: data.Name, Type: data.Type, List: data.List, Data: data})
	}
	return t
}

// Plain returns the table as programs get it: with a column for each error, and without titles or hidden columns.
func (t *Table) Plain() *table.Table {
	plain := table.New(t.Name)
	for _, c := range t.Visible() {
		if plain.Columns = append(plain.Columns, c.Data); c.Errors != nil {
			plain.Columns = append(plain.Columns, c.Errors)
		}
	}
	return plain
}

// Visible lists the columns that are not hidden.
func (t *Table) Visible() []*Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return c.Role == Hidden || c.Role == Mark })
}

// Len is the number of rows.
func (t *Table) Len() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return t.Columns[0].Data.Len()
}

// Column returns the column of that name, or nil.
func (t *Table) Column(name string) *Column {
	if i := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Name == name }); i >= 0 {
		return t.Columns[i]
	}
	return nil
}

// Add adds a row, which has one cell for each column.
func (t *Table) Add(row ...Cell) {
	for i, c := range t.Columns {
		c.Append(row[i])
	}
}

// Insert adds a column at an index, with the same cell in every row.
func (t *Table) Insert(at int, column Column, cell Cell) {
	c := column.empty()
	for range t.Len() {
		c.Append(cell)
	}
	t.Columns = slices.Insert(t.Columns, at, c)
}

// Select returns a copy of the table that has only some of its rows.
func (t *Table) Select(rows []int) *Table {
	part := *t
	part.Columns = nil
	for _, from := range t.Columns {
		to := from.empty()
		for _, row := range rows {
			to.Append(from.Cell(row))
		}
		part.Columns = append(part.Columns, to)
	}
	return &part
}

// Head returns a copy of the table that has at most its first n rows.
func (t *Table) Head(n int) *Table {
	return t.Select(t.Rows().Index[:min(n, t.Len())])
}

// appendRows matches columns by name. A column that only one of the tables has is blank in the rows
// of the other, as happens when a sweep changes the abilities that a unit has.
func (t *Table) appendRows(from *Table) {
	if !t.Subject.Equal(from.Subject) {
		t.Subject = locale.Message{}
	}
	filled, rows := t.Len(), from.Len()
	pad := func(c *Column, length int) {
		for c.Data.Len() < length {
			c.Append(Cell{})
		}
	}
	for i, source := range from.Columns {
		matches := func(c *Column) bool { return c.Name == source.Name && c.Data.Len() == filled }
		if i >= len(t.Columns) || !matches(t.Columns[i]) {
			if i = slices.IndexFunc(t.Columns, matches); i < 0 {
				i, t.Columns = len(t.Columns), append(t.Columns, source.empty())
				pad(t.Columns[i], filled)
			}
		}
		for row := range rows {
			t.Columns[i].Append(source.Cell(row))
		}
	}
	for _, c := range t.Columns {
		pad(c, filled+rows)
	}
}
