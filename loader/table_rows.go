package loader

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// mostGuesses bounds the searches for the column that is meant, each of which reads them all.
const mostGuesses = 100

// A rowWriter appends values to the columns of a table: a cell of a sheet directly, and anything
// nested by way of a raw tree. Each put appends one row to a column, whatever is wrong with the value.
type rowWriter struct {
	table   *Table
	faults  *sheet.Tally
	rowName func() string

	source    *diag.Source // of the sheet being read, if one is
	rowPlace  place        // in that sheet
	inRows    bool         // of the declaration
	inDefault bool
	blank     place             // the blank cell being read, with blankCell; or else atDefault
	guesses   map[string]string // the column that is meant by each unknown one
	items     []cell.Cell
}

func newRowWriter(t *Table, report *diag.List, rowName func() string) *rowWriter {
	return &rowWriter{table: t, faults: &sheet.Tally{Report: report}, rowName: rowName, guesses: map[string]string{}}
}

func (w *rowWriter) fail(c *Column, pos diag.Pos, fault *cell.Fault) {
	w.faults.AddDiagnostic(pos, fault.Code, func() diag.Diagnostic { return fault.At(pos, c.Name+" of "+w.rowName()) })
}

func (w *rowWriter) placeOf(pos diag.Pos) place {
	switch {
	case w.inDefault:
		return w.blank
	case w.source == nil:
		w.table.elsewhere = append(w.table.elsewhere, pos)
		return -place(len(w.table.elsewhere))
	case pos.Source == w.source && pos.Cell.Column > 0:
		return placeOfCell(pos.Cell)
	}
	return w.rowPlace
}

// isBlank tells a blank from an empty text, which in a string column is a value.
func (c *Column) isBlank(v cell.Cell) bool {
	return v.Form == cell.Blank || (c.Type != "string" || c.List) && v.IsBlank()
}

var blankFault = cell.Faultf(diag.MissingField, "is blank").WithHelp("fill it in, or give the column a `default`, or make it `optional`")

// putCell appends a cell, and returns its fault for the caller to report.
func (w *rowWriter) putCell(c *Column, v cell.Cell, at place) *cell.Fault {
	blank := c.isBlank(v)
	var fault *cell.Fault
	switch {
	case c.Type == "":
		fault = v.Broken()
	case blank && c.fallback != nil:
		outer := w.inDefault
		w.inDefault = true
		w.putNode(c, c.fallback, c.fallback.Pos)
		w.inDefault = outer
		return nil
	case blank && c.Optional:
	case c.List:
		return w.putList(c, v, at)
	case blank && c.Type != "string":
		fault = blankFault
	case c.Type == "record":
		fault = notARecord(c, v)
	default:
		if fault = c.appendCell(v, at); fault == nil {
			return nil
		}
	}
	c.appendNull(at)
	return fault
}

func notARecord(c *Column, v cell.Cell) *cell.Fault {
	if fault := v.Broken(); fault != nil {
		return fault
	}
	return cell.Faultf(diag.WrongType, "must be a record, but is %s", v.Shown()).
		WithHelp("write {" + c.Fields[0].Name + ": ...}, or head a column " + c.Name + "." + c.Fields[0].Name)
}

func (w *rowWriter) putList(c *Column, v cell.Cell, at place) (fault *cell.Fault) {
	w.items, fault = v.AppendSplit(w.items[:0], c.reads.Type == "float")
	if c.Type == "record" && len(w.items) > 0 {
		w.items, fault = w.items[:0], notARecord(c, v)
	}
	for _, item := range w.items {
		if itemFault := c.appendCell(item, at); fault == nil {
			fault = itemFault
		}
	}
	c.endList(fault == nil)
	return fault
}

// putNode appends a value of a tree. A nil node is a blank at pos.
func (w *rowWriter) putNode(c *Column, node *value.Node, pos diag.Pos) {
	if node != nil {
		pos = node.Pos
	}
	absent := node == nil || node.Kind == value.Null && !isNamedNull(node, c.cells)
	switch {
	case node.Is(value.Invalid) || c.Type == "":
		c.appendNull(w.placeOf(pos))
	case absent && (c.Type != "record" || c.List || c.Optional || c.fallback != nil):
		if fault := w.putCell(c, cell.Cell{}, w.placeOf(pos)); fault != nil {
			w.fail(c, pos, fault)
		}
	case absent:
		w.putElement(c, &value.Node{Kind: value.Map, Pos: pos})
	case node.Kind == value.Raw && c.List && c.Type == "string" && w.inRows && !w.inDefault && !node.IsBlank():
		c.endList(w.putBareText(c, node))
	case node.Kind != value.List && node.Kind != value.Map:
		if fault := w.putCell(c, node.Cell, w.placeOf(pos)); fault != nil {
			w.fail(c, pos, fault)
		}
	case !c.List:
		if !w.putElement(c, node) {
			c.appendNull(w.placeOf(pos))
		}
	case node.Kind == value.Map:
		c.endList(w.putElement(c, node))
	default:
		sound := true
		for _, item := range node.Items {
			sound = w.putElement(c, item) && sound
		}
		c.endList(sound)
	}
}

// putBareText appends a list of one text that YAML has without brackets. Unlike a cell it is not
// split, which is worth a warning if it has no quotes and is nothing but names.
func (w *rowWriter) putBareText(c *Column, node *value.Node) bool {
	line, at := node.Pos.Excerpt()
	quoted := at >= 0 && strings.IndexAny(line[at:], `"'|>`) == 0
	isProse := func(part cell.Cell) bool {
		return strings.ContainsFunc(cell.Trim(part.Text), func(r rune) bool { return !IsNameRune(r) })
	}
	if parts, _ := node.Split(); !quoted && len(parts) > 1 && !slices.ContainsFunc(parts, isProse) {
		w.table.warn(w.faults.Report, diag.New(node.Pos, diag.UnsplitList, "%s is read as one text", node.Shown()).
			WithHelp("put one text in quotes, or several in brackets: [a, b]"))
	}
	return w.putElement(c, node)
}

// putElement appends one element, or reports why not.
func (w *rowWriter) putElement(c *Column, node *value.Node) bool {
	var fault *cell.Fault
	switch {
	case node.Kind == value.Invalid:
		return false
	case node.Kind == value.Map && c.Type == "record":
		w.putRecord(c.Fields, c.names, node, c.Name)
		c.places.add(w.placeOf(node.Pos))
	case node.Kind == value.List:
		fault = cell.Faultf(diag.WrongType, "must be one value, but is a list")
	case node.Kind == value.Map:
		fault = cell.Faultf(diag.WrongType, "must be one value, but is a map")
	case node.Kind == value.Null && !isNamedNull(node, c.cells):
		fault = cell.Faultf(diag.MissingField, "has a blank in its list")
	case c.Type == "record":
		fault = notARecord(c, node.Cell)
	default:
		fault = c.appendCell(node.Cell, w.placeOf(node.Pos))
	}
	if fault != nil {
		w.fail(c, node.Pos, fault)
	}
	return fault == nil
}

// putRecord appends a Map to the columns of a table or of a record.
func (w *rowWriter) putRecord(columns []*Column, index *schema.Names, record *value.Node, owner string) {
	names := index.List()
	values := make([]*value.Node, len(columns))
	for _, field := range record.Fields {
		switch i, found := index.Index(field.Key); {
		case !found:
			fault := diag.New(field.Pos, diag.UnknownField, "%s has no column named %q", owner, field.Key)
			meant, known := w.guesses[field.Key]
			if !known && len(w.guesses) < mostGuesses {
				meant, _ = diag.Nearest(field.Key, names)
				w.guesses[field.Key] = meant
			}
			if i, near := index.Index(meant); near && meant != "" {
				fault.Help = diag.DidYouMean(meant)
				values[i] = cmp.Or(values[i], &value.Node{Pos: field.Pos}) // so that it is not missed as well
			}
			w.faults.AddDiagnostic(field.Pos, diag.UnknownField, func() diag.Diagnostic { return fault })
		case values[i] != nil && !values[i].Is(value.Invalid):
			w.fail(columns[i], field.Pos, cell.Faultf(diag.Duplicate, "is given twice; it is also at %s", values[i].Pos))
		default:
			values[i] = field.Value
		}
	}
	for i, column := range columns {
		w.putNode(column, values[i], record.Pos)
	}
}

// readYAML reads the `rows` of the table's declaration.
func (t *Table) readYAML(report *diag.List) *tablePart {
	declared := t.Asset.Value.Get("rows")
	rows := declared.Elements()
	if declared != nil && !declared.Is(value.List) && !declared.Is(value.Null) {
		rows = []*value.Node{declared}
	}
	part := &tablePart{table: t, columns: newColumns(t.Columns, len(rows))}
	names := schema.NewNames(t.columnNames())
	var row *value.Node
	w := newRowWriter(t, report, func() string { return t.nameOfWritten(row) })
	w.inRows = true
	defer w.faults.Close()
	for _, row = range rows {
		if row.Is(value.Map) {
			w.putRecord(part.columns, names, row, t.Asset.Name)
			continue
		}
		part.incomplete = true
		if !row.Is(value.Invalid) {
			w.faults.Add(row.Pos, cell.Faultf(diag.WrongType, "must be a map of column to value"), "a row of "+t.Asset.Name)
		}
	}
	part.faulty = w.faults.Count > 0 || declared != nil && holdsInvalid(declared)
	return part
}

func (t *Table) nameOfWritten(row *value.Node) string {
	name, separator := t.Asset.Name, " "
	for _, key := range t.keyNames() {
		if !row.Get(key).Is(value.Raw) {
			return "a row of " + t.Asset.Name
		}
		name, separator = name+separator+row.Get(key).Text, ", "
	}
	return name
}
