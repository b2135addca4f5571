package datatable

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A writer appends rows to the columns of a table. A plain cell is decoded straight into its column.
// A nested value is decoded to a typed tree first. Each put method appends exactly one row to a
// column, which is null if the value is at fault.
type writer struct {
	table   *Table
	faults  *sheet.Reporter
	decoder *decode.Decoder

	sheet     *sheet.Locator // the one being read, if any
	rowPlace  place          // of the row's key in that sheet
	inDefault bool           // a column's default is being stored
	blank     place          // the blank cell that the default is for, with blankCell; or else atDefault
	items     []cell.Cell    // reused for each list
	entries   []mapEntry     // those of the maps that are being stored
	packed    value.Node     // reused for each packed cell
	depth     int            // of the record that is being stored
	refused   bool           // the value that is being stored has been refused for its depth or its size
	expanded  int            // how many columns the values of recursive types have added
}

func newWriter(t *Table, report *diag.List, rowName func() string) *writer {
	w := &writer{table: t, faults: &sheet.Reporter{Report: report}}
	w.decoder = &decode.Decoder{Row: rowName, Report: func(d diag.Diagnostic) { w.faults.AddBuilt(d) }}
	return w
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
	case w.sheet == nil:
		w.table.yamlPositions = append(w.table.yamlPositions, pos)
		return -place(len(w.table.yamlPositions))
	case pos.Source == w.sheet.Source && pos.Cell.Column > 0:
		return placeOfCell(w.sheet.Address(pos))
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
	case blank && !c.Type.KeepsSpaces() && c.Type.Form != schema.Flags:
		fault = blankFault
	default:
		if fault = c.appendCell(w.decoder, v, at); fault == nil {
			return nil
		}
	}
	c.appendNull(at)
	return fault
}

// putRaw decodes a raw tree and appends it. A nil tree is a blank at pos.
func (w *writer) putRaw(c *Column, n *value.Node, pos diag.Pos) {
	if n != nil {
		n = w.decoder.Optional(n, c.Type, decode.Subject{Name: c.Name})
	}
	w.putTyped(c, n, pos)
}

// putTyped appends a typed tree. A nil tree is a blank at pos.
func (w *writer) putTyped(c *Column, n *value.Node, pos diag.Pos) {
	if n != nil {
		pos = n.Pos
	}
	switch blank := n == nil || n.Kind == value.Null; {
	case n.Is(value.Invalid) || c.Element.Form == schema.Invalid:
		c.appendNull(w.placeOf(pos))
	case blank && c.blankMeansBlankFields():
		w.appendElement(c, &value.Node{Kind: value.Map, Pos: pos}, 0)
	case blank:
		if fault := w.putCell(c, cell.Cell{}, w.placeOf(pos)); fault != nil {
			w.fail(c, pos, fault)
		}
	case c.layout == table.Map:
		w.putMap(c, n)
	case c.isList():
		complete := true
		for i, item := range n.Items {
			if item.Kind == value.Invalid {
				complete = false
			} else {
				w.appendElement(c, item, i+1)
			}
		}
		c.endList(complete)
	default:
		w.appendElement(c, n, 0)
	}
}

// blankMeansBlankFields reports whether a blank is a record whose fields are all blank. A packed record that needs a
// value is one fault, and not one for each field.
func (c *columnDecl) blankMeansBlankFields() bool {
	t := c.Type
	return t.Form == schema.Record && t.Cases == nil && !c.optional && c.defaultValue == nil && (!c.required || !t.IsPacked())
}

// appendElement appends one element, which is the entry-th of its list.
func (w *writer) appendElement(c *Column, n *value.Node, entry int) {
	switch c.Data.Type {
	case table.Record:
		if w.depth++; w.expand(c, n.Pos) {
			w.decoder.Enter(decode.Subject{Name: c.Name, Entry: entry})
			w.putFields(c.Fields, n)
			w.decoder.Leave()
			c.places.add(w.placeOf(n.Pos))
		}
		if w.depth--; w.depth == 0 {
			w.refused = false
		}
	case table.Nested:
		w.putTyped(c.Fields[0], n, n.Pos)
		c.places.add(w.placeOf(n.Pos))
	case table.Union:
		word := n.Get(table.CaseColumn)
		own := c.appendCase(int(word.Integer))
		if w.putFields(own.Fields, n); len(own.Fields) == 0 {
			own.Data.Codes = append(own.Data.Codes, 0)
		}
		c.places.add(w.placeOf(word.Pos))
		own.places.add(c.places.at(c.places.len() - 1))
	default:
		c.appendScalar(n, w.placeOf(n.Pos))
	}
}

// maxExpanded is how many columns the values in one sheet may add. A recursive type gets new columns for each path that its data takes.
const maxExpanded = 500_000

var tooManyShapes = cell.Faultf(diag.Limit, "has a type that contains itself, and the values so far need more than the limit of %d columns", maxExpanded).
	WithHelp("give each node of a tree a row of its own, and refer to its children by key")

// expand makes a record column ready for a value. If that would nest too deeply or take too many columns, it
// reports so, and leaves the value out.
func (w *writer) expand(c *Column, pos diag.Pos) bool {
	switch {
	case w.refused || !c.Data.IsCollapsed():
	case w.expanded > maxExpanded:
		w.refused = true
		w.fail(c, pos, tooManyShapes)
	default:
		c.expand()
		w.expanded += c.size()
		if w.refused = c.depth()+c.height() > table.MaxDepth; w.refused {
			w.fail(c, pos, decode.TooDeep)
		}
	}
	if w.refused && !c.isList() {
		c.appendNull(w.placeOf(pos))
	}
	return !w.refused
}

// putFields appends a typed record to the columns of a table, or to the fields of a record column.
func (w *writer) putFields(columns []*Column, record *value.Node) {
	var byName map[string]*value.Node // only for many fields that are not in the order of the columns
	next := 0
	for _, column := range columns {
		const few = 16
		var n *value.Node
		switch fields := record.Fields; {
		case column.layout == table.Union && record.Kind == value.Map:
			n, next = record, 1
		case record.Kind == value.Invalid:
			n = record
		case next < len(fields) && fields[next].Key == column.Name:
			n, next = fields[next].Value, next+1
		case len(fields) <= few:
			n = record.Get(column.Name)
		default:
			if byName == nil {
				byName = make(map[string]*value.Node, len(fields))
				for _, field := range fields {
					byName[field.Key] = field.Value
				}
			}
			n = byName[column.Name]
		}
		w.putTyped(column, n, record.Pos)
	}
}

// A mapEntry is a decoded key, and the index of its entry.
type mapEntry struct {
	text    string
	number  float64
	integer int64
	truth   bool
	index   int
}

// putMap appends a typed map, in the order of its keys.
func (w *writer) putMap(c *Column, n *value.Node) {
	keys, values := c.Fields[0], c.Fields[1]
	start, complete := len(w.entries), true
	for i, field := range n.Fields {
		key := value.Node{Cell: cell.Cell{Text: field.Key, Form: cell.Typed}}
		if field.Value.Kind == value.Invalid || w.decoder.Scalar(&key, keys.Element) != nil {
			complete = false
			continue
		}
		w.entries = append(w.entries, mapEntry{key.Text, key.Number, key.Integer, key.Bool, i})
	}
	entries := w.entries[start:]
	slices.SortFunc(entries, func(a, b mapEntry) int {
		switch keys.Data.Type {
		case table.Text:
			return strings.Compare(a.text, b.text)
		case table.Enum:
			return cmp.Compare(keys.Data.Number(int32(a.integer)), keys.Data.Number(int32(b.integer)))
		default:
			return cmp.Or(cmp.Compare(a.integer, b.integer), cmp.Compare(a.number, b.number), cmp.Compare(table.BoolOf(a.truth).Int, table.BoolOf(b.truth).Int))
		}
	})
	w.decoder.Enter(decode.Subject{Name: c.Name})
	for _, entry := range entries {
		field := &n.Fields[entry.index]
		pos := field.Pos
		if pos.Column == 0 { // in a sheet the key may be a header, which all rows share
			pos = field.Value.Pos
		}
		at := w.placeOf(pos)
		keys.appendScalar(&value.Node{Cell: cell.Cell{Text: entry.text}, Number: entry.number, Integer: entry.integer, Bool: entry.truth}, at)
		w.putTyped(values, field.Value, field.Pos)
		c.places.add(at)
	}
	w.decoder.Leave()
	w.entries = w.entries[:start]
	c.endList(complete)
}
