// Package datatable reads the tables that a project declares itself, such as quests or shops.
//
// Declare gives each column a schema.Type. Table.ReadSheet decodes the rows of one sheet into a Part.
// Table.Finish adds the rows that are written in YAML, sorts all rows by key and checks them. An
// element is one value in a column: a row of a list column has any number of elements.
package datatable

import (
	"cmp"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// Set holds a project's own active tables, by name. Nothing changes one once it is read.
type Set map[string]*Table

// A Table is one of a project's own tables, with its rows sorted by key.
//
// A cell whose fault has been reported is null, and a row is kept whatever its faults, so that its
// other cells can still be checked.
type Table struct {
	Name    string
	Columns []*Column
	Key     []int // indexes into Columns; empty if it is Single, and nil if the declaration cannot be used

	Single   bool          // it has one row, and no key
	TypeName string        // of the named type of its rows, if any
	Only     []*value.Node // the `only` of that type

	// Incomplete is set if some rows may not have been read. An unknown key is then not reported.
	Incomplete bool
	Faulty     bool // it is incomplete, or a fault has been reported in its rows

	Mentions []Mention // in the rows that `skip` disables; of a disabled table, in all rows

	decl          Declaration
	row           *columnDecl  // a record of the columns
	rowType       *schema.Type // its type
	singlePos     diag.Pos     // of the row of a Single table
	folders       *folderIndex
	sheets        []*sheet.Locator // where its places lie
	yamlPositions []diag.Pos
	omitted       map[string]sheet.OmittedRow // by key
}

// warn reports the warnings that the table does not allow.
func (t *Table) warn(report *diag.List, warnings ...diag.Diagnostic) {
	for _, d := range warnings {
		if !t.decl.Allows(d.Code) {
			report.Add(d)
		}
	}
}

// Len is the number of rows.
func (t *Table) Len() int {
	if t.Key == nil {
		return 0
	}
	return t.Columns[0].Data.Len()
}

// Pos returns where an element of a column is written.
func (t *Table) Pos(c *Column, element int) diag.Pos {
	for outer := c; outer != nil && c.IsDefault(element); outer = outer.parent {
		if outer.defaultValue != nil {
			return outer.defaultValue.Pos
		}
	}
	return t.writePos(c, element, t.decl.Pos)
}

// writePos returns where a designer would write another value for an element. If the element is a default, that is
// its blank cell, or the position `otherwise` if there is no such cell.
func (t *Table) writePos(c *Column, element int, otherwise diag.Pos) diag.Pos {
	switch at := c.places.at(element); {
	case at < 0:
		return t.yamlPositions[-at-1]
	case at == atDefault:
		return otherwise
	default:
		return t.sheets[at&^blankCell>>sheetShift].Pos(at.address())
	}
}

// IsDefault reports whether an element comes from the column's default.
func (c *Column) IsDefault(element int) bool {
	at := c.places.at(element)
	return at == atDefault || at > 0 && at&blankCell != 0
}

// RowPos returns where a row's key is written.
func (t *Table) RowPos(row int) diag.Pos {
	for _, key := range t.Key {
		if !t.Columns[key].IsDefault(row) {
			return t.Pos(t.Columns[key], row)
		}
	}
	return cmp.Or(t.singlePos, t.decl.Pos)
}

// RowName names a row by its key, for messages: "Quests 1001".
func (t *Table) RowName(row int) string {
	key := make([]table.Value, len(t.Key))
	for i, column := range t.Key {
		if key[i] = t.Columns[column].Data.Value(row); key[i].Kind == table.NullKind {
			return "a row of " + t.Name
		}
	}
	return strings.TrimSuffix(t.Name+" "+table.ListOf(key).String(), " ")
}

// Describe names an element of a column, for messages: "item of entry 2 in cost of Recipes 4".
func (t *Table) Describe(c *Column, element int) string {
	var inner []decode.Subject
	for {
		row, s := c.rowOf(element), decode.Subject{Name: c.Name}
		switch start, _ := c.Data.Span(row); {
		case c.layout == table.Map && len(inner) > 0 && inner[len(inner)-1].Name == "value":
			inner[len(inner)-1].Name = c.Fields[0].Data.Value(element).String()
		case c.layout == table.Union:
			s.Name, inner = "", inner[:max(0, len(inner)-1)]
		case c.layout == table.Nested && len(inner) > 0:
			inner[len(inner)-1].Name, s.Entry = "", element-start+1
		case c.isList() && c.layout != table.Map:
			s.Entry = element - start + 1
		}
		if inner = append(inner, s); c.parent == nil {
			d := decode.Decoder{Row: func() string { return t.RowName(row) }}
			for i := len(inner) - 1; i > 0; i-- {
				d.Enter(inner[i])
			}
			return d.Describe(inner[0])
		}
		c, element = c.parent, c.ownerOf(row)
	}
}

// IsCase reports whether the column has the own fields of a union's case.
func (c *Column) IsCase() bool { return c.parent != nil && c.parent.layout == table.Union }

// IsPart reports whether an element of the column is only a part of its row's value in the table.
func (c *Column) IsPart() bool { return c.parent != nil || c.isList() }

// ExplainDisabled improves the diagnostic for an unknown key, if a sheet has a row with that key which is not
// read.
func (t *Table) ExplainDisabled(d diag.Diagnostic, key ...table.Value) (diag.Diagnostic, bool) {
	shown := table.ListOf(key).String()
	row, found := t.omitted[shown]
	if !found {
		return d, false
	}
	return row.Explain(d, "the row "+shown+" of "+t.Name), true
}

// appendKey reads a cell for each part of the key into columns like the table's, and returns their values.
func (t *Table) appendKey(columns []*Column, part func(int) cell.Cell) (key []table.Value, fault *cell.Fault) {
	for i, index := range t.Key {
		column := columns[index]
		if fault = column.appendCell(new(decode.Decoder), part(i), atDefault); fault != nil {
			return nil, fault
		}
		key = append(key, column.Data.Element(column.Data.Elements()-1))
	}
	return key, nil
}

func (t *Table) keyNames() []string {
	names := make([]string, len(t.Key))
	for i, key := range t.Key {
		names[i] = t.Columns[key].Name
	}
	return names
}

// Empty returns the table as it is declared, to read its rows again.
func (t *Table) Empty() *Table {
	return &Table{
		Name: t.Name, Columns: t.Columns, Key: t.Key, Single: t.Single, TypeName: t.TypeName, Only: t.Only, Incomplete: t.Incomplete,
		decl: t.decl, row: t.row, rowType: t.rowType, folders: t.folders,
	}
}

// WithoutRows returns a declared table that stands for one whose rows have not been read.
func (t *Table) WithoutRows() *Table {
	unread := t.Empty()
	unread.Columns, unread.Incomplete = newColumns(t.Columns, 0), true
	return unread
}

// Sources yields the sheets that hold the table's rows.
func (t *Table) Sources(yield func(*diag.Source) bool) {
	for _, s := range t.sheets {
		if s != nil && !yield(s.Source) {
			return
		}
	}
}
