// Package table holds named tables of typed columns. A project's own data, the content of a
// bundle and the result of a study are all tables, so each output format is written once.
//
// A column keeps its values in flat slices of fixed-size numbers, which may point straight into
// the bytes of a bundle. Text is a number too: an index into a Strings pool. A Value is one cell
// taken out of its column, for code where clarity matters more than speed.
package table

// A Table is a name and columns of equal length.
type Table struct {
	Name        string
	Description string
	Columns     []*Column

	// Key lists the columns, by index, whose values identify a row. A table that has a key is
	// sorted by it: numbers by size and text by its UTF-8 bytes.
	Key []int

	TypeName string // of the named record or union that the rows are, if any
	Single   bool   // whether it is declared as exactly one row, with no key
}

// MaxKeyChain is how many times a key may refer to a table whose key refers on.
const MaxKeyChain = 100

// New returns a table with the columns, which are usually empty.
func New(name string, columns ...*Column) *Table {
	return &Table{Name: name, Columns: columns}
}

// Len is the number of rows.
func (t *Table) Len() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return t.Columns[0].Len()
}

// Column returns the column of that name, or nil.
func (t *Table) Column(name string) *Column {
	for _, column := range t.Columns {
		if column.Name == name {
			return column
		}
	}
	return nil
}

// ColumnNames lists the names of the columns.
func (t *Table) ColumnNames() []string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return names
}

// Append adds a row, which has one value for each column.
func (t *Table) Append(row ...Value) {
	for i, column := range t.Columns {
		column.Append(row[i])
	}
}

// Row returns the values of one row.
func (t *Table) Row(row int) []Value {
	values := make([]Value, len(t.Columns))
	for i, column := range t.Columns {
		values[i] = column.Value(row)
	}
	return values
}

// A Set is the tables of one result, the main one first.
type Set []*Table

// Table returns the table of that name, or nil.
func (s Set) Table(name string) *Table {
	for _, t := range s {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// Names lists the names of the tables.
func (s Set) Names() []string {
	names := make([]string, len(s))
	for i, t := range s {
		names[i] = t.Name
	}
	return names
}
