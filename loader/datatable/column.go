package datatable

import (
	"cmp"

	"gasctl/diag"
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
	Fields []*Column     // of a record; Data.Fields are their Data

	places places
}

// A columnDecl is the declaration of a column. All copies of the column share it.
type columnDecl struct {
	Name     string
	Pos      diag.Pos
	Declared *value.Node  // the typed Map that declares it
	Type     *schema.Type // of a row's value
	Element  *schema.Type // of one element: the same as Type, unless that is a list

	optional     bool
	defaultValue *value.Node // typed; nil if there is none
	fields       []*columnDecl
}

func (c *columnDecl) isList() bool { return c.Type.Form == schema.List }

// storedAs returns how the values of a type are kept in memory and in a bundle.
func storedAs(t *schema.Type) table.Type {
	if t.Form == schema.Enum && t.Refers == "" {
		return table.Enum
	}
	return cmp.Or(storedTypes[t.Form], table.Text)
}

var storedTypes = map[schema.Form]table.Type{
	schema.Integer: table.Int, schema.Number: table.Float, schema.Bool: table.Bool, schema.Date: table.Date, schema.Record: table.Record,
}

// newColumns returns empty columns of the same types, with room for some rows.
func newColumns(like []*Column, rows int) []*Column {
	columns := make([]*Column, len(like))
	for i, c := range like {
		columns[i] = newColumn(c.columnDecl, rows)
	}
	return columns
}

func newColumn(of *columnDecl, rows int) *Column {
	data := table.NewColumn(of.Name, storedAs(of.Element))
	data.Description, data.List, data.Optional = of.Declared.Get("description").TextOr(""), of.isList(), of.optional
	c := &Column{columnDecl: of, Data: data, places: places{room: int32(rows)}}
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
		data.Words = of.Element.Words
	}
	if data.Type == table.Text {
		const shortText = 16
		data.Strings.Ends, data.Strings.Bytes = make([]uint32, 0, rows), make([]byte, 0, shortText*rows)
	}
	if of.isList() {
		data.Ends = make([]uint32, 0, rows)
	}
	return c
}

// appendScalar appends a decoded value as one element.
func (c *Column) appendScalar(n *value.Node, at place) {
	switch data := c.Data; data.Type {
	case table.Int:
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
	for _, field := range c.Fields {
		field.padPlaces(at)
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
		case table.Int:
			c.Data.Ints = append(c.Data.Ints, from.Data.Ints[i])
		case table.Float:
			c.Data.Floats = append(c.Data.Floats, from.Data.Floats[i])
		case table.Text:
			c.Data.Codes = append(c.Data.Codes, c.Data.Strings.Add(from.Data.Strings.At(from.Data.Codes[i])))
		case table.Record:
			for f, field := range c.Fields {
				field.appendRow(from.Fields[f], i, sheets)
			}
		default:
			c.Data.Codes = append(c.Data.Codes, from.Data.Codes[i])
		}
	}
	if c.isList() {
		c.endList(true)
	}
}
