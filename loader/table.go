package loader

import (
	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/table"
)

// Tables holds a project's own live tables, by name. Nothing changes one once it is read.
type Tables map[string]*Table

// A Table is one of a project's own tables, with its rows sorted by key.
//
// A cell whose fault has been reported is null, and a row is kept whatever its faults, so that its
// other cells can still be checked.
type Table struct {
	Asset   *Asset
	Columns []*Column
	Key     []int // indexes into Columns; nil if the declaration gives no key that can be used

	// Incomplete is set if it may have rows that could not be read. A key that is not found is then
	// no fault of its own.
	Incomplete bool
	Faulty     bool // it is incomplete, or a fault has been reported in its rows

	// SkippedRows are the rows that a sheet's `skip` disables, as raw maps. What only they name does not ship.
	SkippedRows []*value.Node

	folders   *folderIndex
	sheets    []*sheet.Locator // where its places lie
	elsewhere []diag.Pos
	leftOut   map[string]sheet.LeftOut // by key
}

// A Column is a declaration and its values.
type Column struct {
	*ColumnType

	// Data holds the values. Those of a ref are the keys or names as they are written.
	Data   *table.Column
	Fields []*Column // of a record; Data.Fields are their Data

	places   places
	compared int // words of an enum that have been read to find the one that a cell means
}

// warn reports the warnings that the table does not allow.
func (t *Table) warn(report *diag.List, warnings ...diag.Diagnostic) {
	for _, d := range warnings {
		if !t.Asset.Allows(d.Code) {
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
	if c.IsDefault(element) {
		return c.fallbackPos()
	}
	return t.writePos(c, element, diag.Pos{})
}

// writePos returns where to write another value for an element. For a default, which other rows
// share, that is the blank cell or, if there is none, the place given.
func (t *Table) writePos(c *Column, element int, otherwise diag.Pos) diag.Pos {
	switch at := c.places.at(element); {
	case at < 0:
		return t.elsewhere[-at-1]
	case at == atDefault:
		return otherwise
	default:
		return t.sheets[at&^blankCell>>sheetShift].Pos(at.cell())
	}
}

// IsDefault reports whether an element is the column's default, and so no row's own.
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
	return t.Asset.Pos
}

// RowName calls a row by its key, for messages: "Quests 1001".
func (t *Table) RowName(row int) string {
	key := make([]table.Value, len(t.Key))
	for i, column := range t.Key {
		if key[i] = t.Columns[column].Data.Value(row); key[i].Kind == table.NullKind {
			return "a row of " + t.Asset.Name
		}
	}
	return t.Asset.Name + " " + table.ListOf(key).String()
}

// ExplainDisabled words the fault of a key that no row has anew, if a sheet has such a row that is left out.
func (t *Table) ExplainDisabled(d diag.Diagnostic, key ...table.Value) (diag.Diagnostic, bool) {
	shown := table.ListOf(key).String()
	row, found := t.leftOut[shown]
	if !found {
		return d, false
	}
	return row.Explain(d, "the row "+shown+" of "+t.Asset.Name), true
}

// appendKey reads a cell for each part of the key into columns like the table's, and returns their values.
func (t *Table) appendKey(columns []*Column, part func(int) cell.Cell) (key []table.Value, ok bool) {
	for i, index := range t.Key {
		column := columns[index]
		if column.appendCell(part(i), atDefault) != nil {
			return nil, false
		}
		key = append(key, column.Data.Element(column.Data.Elements()-1))
	}
	return key, true
}

func (t *Table) keyNames() []string {
	names := make([]string, len(t.Key))
	for i, key := range t.Key {
		names[i] = t.Columns[key].Name
	}
	return names
}

// newColumns returns empty columns of the same types, with room for some rows.
func newColumns(like []*Column, rows int) []*Column {
	columns := make([]*Column, len(like))
	for i, c := range like {
		columns[i] = newColumn(c.ColumnType, rows)
	}
	return columns
}

func newColumn(of *ColumnType, rows int) *Column {
	data := table.NewColumn(of.Name, of.stored())
	data.Description, data.List, data.Optional = of.Declared.Get("description").TextOr(""), of.List, of.Optional
	c := &Column{ColumnType: of, Data: data, places: places{room: int32(rows)}}
	switch data.Type {
	case table.Int:
		data.Ints = make([]int64, 0, rows)
	case table.Float:
		data.Floats = make([]float64, 0, rows)
	case table.Record:
		for _, field := range of.fields {
			c.Fields = append(c.Fields, newColumn(field, rows))
			data.Fields = append(data.Fields, c.Fields[len(c.Fields)-1].Data)
		}
	default:
		data.Codes = make([]int32, 0, rows)
	}
	if data.Type == table.Enum {
		data.Words = of.names.List()
	}
	if data.Type == table.Text {
		const shortText = 16
		data.Strings.Ends, data.Strings.Bytes = make([]uint32, 0, rows), make([]byte, 0, shortText*rows)
	}
	if of.List {
		data.Ends = make([]uint32, 0, rows)
	}
	return c
}
