package loader

import (
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/table"
)

// appendCell reads a cell by the column's type and appends it as one element. After a fault it has
// appended nothing.
func (c *Column) appendCell(v cell.Cell, at place) *cell.Fault {
	var fault *cell.Fault
	switch c.reads.Type {
	case "int":
		var n int64
		if n, fault = v.Int(); fault == nil && c.isBounded() {
			fault = c.outside(table.IntOf(n))
		}
		appendIfSound(&c.Data.Ints, n, fault)
	case "float":
		var x float64
		if x, fault = v.Scaled(c.reads.scale); fault == nil && c.isBounded() {
			fault = c.outside(table.FloatOf(x))
		}
		appendIfSound(&c.Data.Floats, x, fault)
	default:
		var code int32
		code, fault = c.code(v)
		appendIfSound(&c.Data.Codes, code, fault)
	}
	if fault == nil {
		c.places.add(at)
	}
	return fault
}

func appendIfSound[T any](to *[]T, element T, fault *cell.Fault) {
	if fault == nil {
		*to = append(*to, element)
	}
}

// code reads a cell of a type that Data.Codes holds.
func (c *Column) code(v cell.Cell) (int32, *cell.Fault) {
	switch c.reads.Type {
	case "bool":
		yes, fault := v.Bool()
		return int32(table.BoolOf(yes).Int), fault
	case "date":
		day, fault := v.Date()
		if fault == nil {
			fault = c.outside(table.DateOf(day))
		}
		return day, fault
	}
	if c.reads.Type == "string" {
		v = v.AsTyped()
	}
	text, fault := v.String()
	if fault != nil {
		return 0, fault
	}
	if c.Type != "string" {
		text = cell.Trim(text)
	} else if c.isKey && text != cell.Trim(text) {
		return 0, cell.Faultf(diag.Ambiguous, "is %q, with a space at one end, so a look-up of %q would not find it", text, cell.Trim(text)).
			WithHelp("delete the space")
	}
	switch c.reads.Type {
	case "enum":
		i, found := c.reads.names.Index(text)
		if !found {
			return 0, c.unknownWord(text)
		}
		if text = c.reads.names.List()[i]; c.Type == "enum" {
			return int32(i), nil
		}
	case "path":
		text = strings.ReplaceAll(text, `\`, "/")
	}
	if c.pattern != nil && !c.pattern.MatchString(text) {
		return 0, cell.Faultf(diag.OutOfRange, "is %q, which does not match the pattern %s", text, c.pattern)
	}
	return c.Data.Strings.Add(text), nil
}

func (c *Column) unknownWord(text string) *cell.Fault {
	const listed, mostCompared = 12, 200_000
	words := c.reads.names.List()
	fault := cell.Faultf(diag.WrongType, "is %q, which is not one of its values", text)
	if len(words) <= listed {
		fault.Help = "they are " + strings.Join(words, ", ")
	}
	if c.compared < mostCompared {
		c.compared += len(words)
		fault.Suggesting(text, words)
	}
	return fault
}

func (c *ColumnType) isBounded() bool { return c.min != nil || c.max != nil }

// outside is the fault of a value beyond the column's bounds. Of Int and Float, the one that the
// type does not use is 0 in all three.
func (c *ColumnType) outside(v table.Value) *cell.Fault {
	switch {
	case c.min != nil && (v.Int < c.min.Int || v.Float < c.min.Float):
		return cell.Faultf(diag.OutOfRange, "is %s, but must be at least %s", v, c.min)
	case c.max != nil && (v.Int > c.max.Int || v.Float > c.max.Float):
		return cell.Faultf(diag.OutOfRange, "is %s, but must be at most %s", v, c.max)
	}
	return nil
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

// endList ends a row of a list column. One that lacks a faulty element is null.
func (c *Column) endList(sound bool) {
	if !sound {
		c.Data.SetNull(len(c.Data.Ends))
	}
	c.Data.Ends = append(c.Data.Ends, uint32(c.places.len()))
}

// appendRow copies a row of a column of the same type, whose sheets stand further on by some number.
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
	if c.List {
		c.endList(true)
	}
}
