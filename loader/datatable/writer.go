package datatable

import (
	"cmp"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A writer appends rows to the columns of a table. A plain cell is decoded straight into its column.
// A nested value is decoded to a typed tree first. Each put method appends exactly one row to a
// column, which is null if the value is at fault.
type writer struct {
	table   *Table
	faults  *sheet.Reporter
	decoder *decode.Decoder

	source    *diag.Source // of the sheet being read, if any
	rowPlace  place        // of the row's key in that sheet
	inDefault bool         // a column's default is being stored
	blank     place        // the blank cell that the default is for, with blankCell; or else atDefault
	items     []cell.Cell  // reused for each list
}

func newWriter(t *Table, report *diag.List, rowName func() string) *writer {
	faults := &sheet.Reporter{Report: report}
	return &writer{table: t, faults: faults, decoder: &decode.Decoder{Row: rowName, Report: func(d diag.Diagnostic) {
		faults.AddDiagnostic(d.Pos, d.Code, func() diag.Diagnostic { return d })
	}}}
}

func (w *writer) fail(c *Column, pos diag.Pos, fault *cell.Fault) {
	w.faults.AddDiagnostic(pos, fault.Code, func() diag.Diagnostic {
		return fault.At(pos, w.decoder.Describe(decode.Subject{Name: c.Name}))
	})
}

func (w *writer) placeOf(pos diag.Pos) place {
	switch {
	case w.inDefault:
		return w.blank
	case w.source == nil:
		w.table.yamlPositions = append(w.table.yamlPositions, pos)
		return -place(len(w.table.yamlPositions))
	case pos.Source == w.source && pos.Cell.Column > 0:
		return placeOfCell(pos.Cell)
	}
	return w.rowPlace
}

var blankFault = cell.Faultf(diag.MissingField, "is blank").WithHelp("fill it in, or give the column a `default`, or make it `optional`")

// putCell appends a cell that is blank, a scalar or a list of scalars. It returns the fault for the caller to report.
func (w *writer) putCell(c *Column, v cell.Cell, at place) (fault *cell.Fault) {
	switch blank := decode.IsBlank(v, c.Type); {
	case c.Element.Form == schema.Invalid:
		fault = v.Broken()
	case blank && c.defaultValue != nil:
		outer := w.inDefault
		w.inDefault = true
		w.putTyped(c, c.defaultValue, c.defaultValue.Pos)
		w.inDefault = outer
		return nil
	case blank && c.optional:
	case c.isList():
		w.items, fault = v.AppendSplit(w.items[:0], c.Element.Form == schema.Number)
		for _, item := range w.items {
			fault = cmp.Or(fault, c.appendCell(w.decoder, item, at))
		}
		c.endList(fault == nil)
		return fault
	case blank && !c.Type.KeepsSpaces():
		fault = blankFault
	default:
		if fault = c.appendCell(w.decoder, v, at); fault == nil {
			return nil
		}
	}
	c.appendNull(at)
	return fault
}

// putRaw decodes a raw tree, appends it and returns it typed. A nil tree is a blank at pos.
func (w *writer) putRaw(c *Column, n *value.Node, pos diag.Pos) *value.Node {
	if n != nil {
		n = w.decoder.Optional(n, c.Type, decode.Subject{Name: c.Name})
	}
	w.putTyped(c, n, pos)
	return n
}

// putTyped appends a typed tree. A nil tree is a blank at pos.
func (w *writer) putTyped(c *Column, n *value.Node, pos diag.Pos) {
	if n != nil {
		pos = n.Pos
	}
	switch blank := n == nil || n.Kind == value.Null; {
	case n.Is(value.Invalid) || c.Element.Form == schema.Invalid:
		c.appendNull(w.placeOf(pos))
	case blank && c.Type.Form == schema.Record && !c.optional && c.defaultValue == nil:
		w.appendElement(c, &value.Node{Kind: value.Map, Pos: pos}) // each field is blank
	case blank:
		if fault := w.putCell(c, cell.Cell{}, w.placeOf(pos)); fault != nil {
			w.fail(c, pos, fault)
		}
	case c.isList():
		complete := true
		for _, item := range n.Items {
			if item.Kind == value.Invalid {
				complete = false
			} else {
				w.appendElement(c, item)
			}
		}
		c.endList(complete)
	default:
		w.appendElement(c, n)
	}
}

func (w *writer) appendElement(c *Column, n *value.Node) {
	if c.Fields == nil {
		c.appendScalar(n, w.placeOf(n.Pos))
		return
	}
	w.putFields(c.Fields, c.Element, n)
	c.places.add(w.placeOf(n.Pos))
}

// putFields appends a typed record to the columns of a table, or to the fields of a record column.
func (w *writer) putFields(columns []*Column, t *schema.Type, record *value.Node) {
	values := make([]*value.Node, len(columns))
	for _, field := range record.Fields {
		i, _ := t.Index.Index(field.Key)
		values[i] = field.Value
	}
	for i, column := range columns {
		w.putTyped(column, values[i], record.Pos)
	}
}
