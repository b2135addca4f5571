package loader

import (
	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/schema"
)

// sheetShape describes the table as the schema does a kind, so that the same headers serve.
func (t *Table) sheetShape() *sheet.Shape {
	shape := &sheet.Shape{Name: t.Asset.Name, Type: &schema.Type{Form: schema.Record}, KeyAliases: []string{"---"}, Guesses: new(diag.Suggester)}
	shape.Keys, shape.Fields = t.keyNames(), schema.NewNames(t.columnNames())
	shape.Type.Fields = make([]schema.Field, 0, len(t.Columns))
	for _, column := range t.Columns {
		shape.Type.Fields = append(shape.Type.Fields, schema.Field{Name: column.Name, Type: column.cells})
	}
	return shape
}

// The types of single values, as far as a sheet tells them apart.
var (
	nameCells    = &schema.Type{Form: schema.Name}
	boolCells    = &schema.Type{Form: schema.Bool}
	textCells    = &schema.Type{Form: schema.Text}
	integerCells = &schema.Type{Form: schema.Integer}
	numberCells  = &schema.Type{Form: schema.Number}
)

func (c *ColumnType) schemaType() *schema.Type {
	of := nameCells
	switch {
	case c.reads.Type == "string":
		of = textCells
	case c.reads.Type == "float":
		of = numberCells
	case c.reads.Type == "int":
		of = integerCells
	case c.reads.Type == "bool":
		of = boolCells
	case c.reads.Type == "enum":
		of = &schema.Type{Form: schema.Name, Words: c.reads.names.List()}
	case c.fields != nil:
		of = &schema.Type{Form: schema.Record}
		for _, field := range c.fields {
			of.Fields = append(of.Fields, schema.Field{Name: field.Name, Type: field.cells})
		}
	}
	if c.ToTable != "" {
		of = &schema.Type{Form: of.Form, Refers: schema.Tables}
	}
	if c.List {
		of = &schema.Type{Form: schema.List, Element: of}
	}
	return of
}
