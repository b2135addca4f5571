package datatable

import (
	"cmp"

	"sort"

	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A Column is a declared column and its values.
type Column struct {
	*columnDecl

	Data   *table.Column // for a reference, it holds the keys or names as they are written
	Fields []*Column     // those that it is made of; Data.Fields are their Data

	parent *Column // the one that has it among its Fields, or nil
	owners []int32 // of a union's case: for each of its rows, the union's element
	places places
}

// storedAs returns how the values of a type are kept in memory and in a bundle.
func storedAs(t *schema.Type) table.Type {
	if t.Form == schema.Enum && t.Refers == "" {
		return table.Enum
	}
	return cmp.Or(storedTypes[t.Form], table.Text)
}

var storedTypes = map[schema.Form]table.Type{
	schema.Integer: table.Int, schema.Number: table.Float, schema.Bool: table.Bool, schema.Date: table.Date, schema.Record: table.Record,
	schema.DateTime: table.DateTime, schema.Flags: table.Flags,
}

// newColumns returns empty columns of the same types, with room for some rows.
func newColumns(like []*Column, rows int) []*Column {
	columns := make([]*Column, len(like))
	for i, c := range like {
		columns[i] = newColumn(c.columnDecl, rows, nil)
	}
	return columns
}

func newColumn(of *columnDecl, rows int, parent *Column) *Column {
	data := table.NewColumn(of.Name, cmp.Or(of.layout, storedAs(of.Element)))
	if of.Element.Form == schema.Invalid {
		data = table.NewColumn(of.Name, table.Text)
	}
	data.Description, data.List, data.Optional, data.TypeName = of.description, of.isList(), of.optional, of.typeName
	c := &Column{columnDecl: of, Data: data, parent: parent, places: places{room: int32(rows)}}
	switch data.Type {
	case table.Int, table.DateTime, table.Flags:
		data.Ints = make([]int64, 0, rows)
	case table.Float:
		data.Floats = make([]float64, 0, rows)
	case table.Union:
		data.Words, data.Fields = of.caseWords.Words, c.newFields(0)
	case table.Record, table.Nested, table.Map:
		if !c.isInsideItsType() {
			data.Fields = c.newFields(rows)
		}
	default:
		data.Codes = make([]int32, 0, rows)
	}
	if data.Type == table.Enum || data.Type == table.Flags {
		data.Words, data.Numbers, data.WordDescriptions = of.Element.Words, of.Element.Numbers, of.wordDescriptions
	}
	if data.Type == table.Text {
		data.Strings.Ends = make([]uint32, 0, rows)
	}
	if of.isList() {
		data.Ends = make([]uint32, 0, rows)
	}
	return c
}

// newFields gives the column its Fields, and returns their Data.
func (c *Column) newFields(rows int) (data []*table.Column) {
	for _, field := range c.fields {
		c.Fields = append(c.Fields, newColumn(field, rows, c))
		data = append(data, c.Fields[len(c.Fields)-1].Data)
	}
	return data
}

func (c *Column) isInsideItsType() bool {
	for outer := c.parent; outer != nil && c.typeName != ""; outer = outer.parent {
		if outer.typeName == c.typeName {
			return true
		}
	}
	return false
}

// expand gives a collapsed record its fields, before its first value.
func (c *Column) expand() {
	if c.Data.IsCollapsed() {
		c.Data.Expand(c.newFields(0))
		c.padPlaces(atDefault)
	}
}

// height is how many levels of columns this one is made of, and depth how many are around it.
func (c *Column) height() (levels int) {
	for _, field := range c.Fields {
		levels = max(levels, field.height())
	}
	return levels + 1
}

// size counts the column and all that it is made of.
func (c *Column) size() int {
	count := 1
	for _, field := range c.Fields {
		count += field.size()
	}
	return count
}

func (c *Column) depth() (levels int) {
	for outer := c.parent; outer != nil; outer = outer.parent {
		levels++
	}
	return levels
}

// rowOf returns the row that has an element.
func (c *Column) rowOf(element int) int {
	if !c.isList() {
		return element
	}
	return sort.Search(len(c.Data.Ends), func(row int) bool { return int(c.Data.Ends[row]) > element })
}

// ownerOf returns the element of the parent that a row belongs to.
func (c *Column) ownerOf(row int) int {
	if c.parent.layout == table.Union {
		return int(c.owners[row])
	}
	return row
}

// appendCase adds an element to a union, and returns the column of its case, which then needs a row.
func (c *Column) appendCase(index int) *Column {
	own := c.Fields[index]
	own.owners = append(own.owners, int32(c.Data.Len()))
	c.Data.AppendCase(index)
	return own
}

// appendScalar appends a decoded value as one element.
func (c *Column) appendScalar(n *value.Node, at place) {
	switch data := c.Data; data.Type {
	case table.Int, table.DateTime, table.Flags:
		data.Ints = append(data.Ints, n.Integer)
	case table.Float:
		data.Floats = append(data.Floats, n.Number)
	case table.Text:
		data.Codes = append(data.Codes, data.Strings.Add(n.Text))
	case table.Bool:
		data.Codes = append(data.Codes, int32(table.BoolOf(n.Bool).Int))
	default:
		data.Codes = append(data.Codes, int32(n.Integer))
	}
	c.places.add(at)
}

// appendCell decodes a cell and appends it as one element. After a fault it has appended nothing.
func (c *Column) appendCell(d *decode.Decoder, v cell.Cell, at place) *cell.Fault {
	n := value.Node{Cell: v}
	fault := d.Scalar(&n, c.Element)
	if fault == nil {
		c.appendScalar(&n, at)
	}
	return fault
}

// appendNull appends a row that has no value.
func (c *Column) appendNull(at place) {
	c.Data.Append(table.Null)
	c.padPlaces(at)
}

func (c *Column) padPlaces(at place) {
	for c.places.len() < c.Data.Elements() {
		c.places.add(at)
	}
	for i := 0; i < len(c.Fields) && c.layout != table.Union; i++ {
		c.Fields[i].padPlaces(at)
	}
}

// endList ends a row of a list column. The row is null if a faulty element was left out.
func (c *Column) endList(complete bool) {
	if !complete {
		c.Data.SetNull(len(c.Data.Ends))
	}
	c.Data.Ends = append(c.Data.Ends, uint32(c.places.len()))
}

// appendRow copies a row from a column of the same type. sheets is added to the sheet index of its places.
func (c *Column) appendRow(from *Column, row, sheets int) {
	if from.Data.IsNull(row) {
		c.Data.SetNull(c.Data.Len())
	}
	start, end := from.Data.Span(row)
	for i := start; i < end; i++ {
		at := from.places.at(i)
		if at > 0 {
			at += place(sheets) << sheetShift
		}
		c.places.add(at)
		switch c.Data.Type {
		case table.Int, table.DateTime, table.Flags:
			c.Data.Ints = append(c.Data.Ints, from.Data.Ints[i])
		case table.Float:
			c.Data.Floats = append(c.Data.Floats, from.Data.Floats[i])
		case table.Text:
			c.Data.Codes = append(c.Data.Codes, c.Data.Strings.Add(from.Data.Strings.At(from.Data.Codes[i])))
		case table.Record, table.Nested, table.Map:
			c.appendFieldsOf(from, i, sheets)
		case table.Union:
			if own, row := from.Data.Case(i); own == nil {
				c.Data.AppendCase(table.NoCase)
			} else {
				c.appendCase(int(from.Data.Codes[i])).appendRow(from.Fields[from.Data.Codes[i]], row, sheets)
			}
		default:
			c.Data.Codes = append(c.Data.Codes, from.Data.Codes[i])
		}
	}
	if c.isList() {
		c.endList(true)
	}
}

// appendFieldsOf copies the fields of an element from a column of the same type.
func (c *Column) appendFieldsOf(from *Column, element, sheets int) {
	if len(from.Fields) == 0 { // it is collapsed, so the element is null; or it has no fields at all
		for _, field := range c.Fields {
			field.appendNull(atDefault)
		}
	} else {
		c.expand()
	}
	for f, field := range from.Fields {
		c.Fields[f].appendRow(field, element, sheets)
	}
	if len(c.Fields) == 0 {
		c.Data.Codes = append(c.Data.Codes, 0)
	}
}
