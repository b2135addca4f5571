package datatable

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A Part is the rows of a table from one sheet or from YAML, in the order in which they are written.
type Part struct {
	Table       *Table
	Conversions []sheet.Conversion

	columns     []*Column
	sheet       *sheet.Locator              // nil for YAML
	omitted     map[string]sheet.OmittedRow // by key
	skippedRows []*value.Node
	incomplete  bool
	faulty      bool
}

// A columnSource says how a sheet fills a column of a table.
type columnSource struct {
	direct  int  // the one column of the layout that holds it whole, or -1
	nested  bool // it is spread over several, so it has to go through a tree
	unknown bool // a fault in the header hides its values
}

// ReadSheet reads one sheet of the table's rows. It changes nothing in t, so sheets can be read side by side.
func (t *Table) ReadSheet(grid *sheet.Grid, m *sheet.Mapping, groups []string, report *diag.List) *Part {
	var layout *sheet.Layout
	var entry *sheet.Entry
	w := newWriter(t, report, func() string { return t.Name + " " + layout.Name(entry) })
	defer w.faults.Close()
	part := &Part{Table: t, columns: newColumns(t.Columns, grid.Height()), sheet: grid.Locator}
	if layout = sheet.NewLayout(grid, t.Shape(), m, w.faults); layout == nil {
		part.incomplete = true
		return part
	}
	part.checkLayout(layout, t.rowType.Index, groups, report)
	sources := make([]columnSource, len(t.Columns))
	for i, column := range part.columns {
		sources[i] = sourceOf(column, layout, report)
	}
	t.checkAboveHeader(layout, sources)
	w.source, part.Conversions = grid.Source, layout.Conversions()
	var keys []*Column // to read those of the rows that are left out into
	omit := func(row sheet.OmittedRow, cellOf func(part int) cell.Cell) {
		if keys == nil {
			keys, part.omitted = newColumns(t.Columns, 0), map[string]sheet.OmittedRow{}
		}
		if key, ok := t.appendKey(keys, cellOf); ok {
			part.omitted[table.ListOf(key).String()] = row
		}
	}
	for key, row := range layout.AboveFirst {
		omit(row, func(i int) cell.Cell { return key[i] })
	}
	for entry = range layout.Entries {
		w.rowPlace = placeOfCell(diag.Cell{Row: entry.Row, Column: max(1, entry.Rows[0][layout.Keys[0]].At.Column)})
		if entry.Skipped {
			omit(sheet.OmittedRow{Pos: layout.Pos(w.rowPlace.address())}, func(i int) cell.Cell { return entry.Rows[0][layout.Keys[i]].Cell })
			part.skippedRows = append(part.skippedRows, t.rawRow(layout, entry))
			continue
		}
		for i, column := range part.columns {
			w.putEntry(column, sources[i], layout, entry)
		}
	}
	t.warn(report, layout.Warnings...)
	if layout.Ignores {
		t.warnOfMissingColumns(layout, sources, report)
	}
	part.faulty = layout.Faulty || w.faults.Count > 0 || slices.ContainsFunc(sources, func(f columnSource) bool { return f.unknown })
	return part
}

// rawRow returns a row with its key, and ignores its faults.
func (t *Table) rawRow(layout *sheet.Layout, entry *sheet.Entry) *value.Node {
	row := layout.Tree(entry, "", &sheet.Reporter{Report: new(diag.List)})
	for i, slot := range layout.Keys {
		key := &value.Node{Kind: value.Raw, Pos: layout.ValuePos(slot, &entry.Rows[0][slot]), Cell: entry.Rows[0][slot].Cell}
		row.Fields = append(row.Fields, value.Field{Key: t.Columns[t.Key[i]].Name, Value: key})
	}
	return row
}

func (w *writer) putEntry(c *Column, from columnSource, layout *sheet.Layout, entry *sheet.Entry) {
	v := &sheet.Value{}
	if from.direct >= 0 {
		v = &entry.Rows[0][from.direct]
		if field := layout.Columns[from.direct].Field; c.isList() || c.Fields != nil {
			from.nested = from.nested || len(entry.Rows) > 1 || sheet.HoldsYAML(v.Cell, field.Type)
		}
	}
	at := w.rowPlace
	if v.At.Column > 0 {
		at = placeOfCell(v.At)
	}
	switch {
	case from.unknown:
		c.appendNull(at)
	case from.nested:
		w.putRaw(c, layout.Tree(entry, c.Name, w.faults).Get(c.Name), layout.Pos(at.address()))
	default:
		if v.At.Column > 0 {
			w.blank = at | blankCell
		}
		if fault := w.putCell(c, v.Cell, at); fault != nil {
			w.fail(c, layout.Pos(at.address()), fault)
		}
		w.blank = atDefault
	}
}

// sourceOf finds the sheet's columns that fill c. It reports a missing column once, and not at every row.
func sourceOf(c *Column, layout *sheet.Layout, report *diag.List) columnSource {
	from := columnSource{direct: -1}
	for _, i := range layout.ColumnsOf(c.Name) {
		source := &layout.Columns[i]
		if source.IsDynamic() { // any row may add to the column
			from.nested = true
			continue
		}
		if source.Field.Type == nil { // a key
			return columnSource{direct: i}
		}
		from.unknown = from.unknown || source.Broken && c.Fields == nil
		if from.direct < 0 && len(source.Field.Path) == 1 {
			from.direct = i
		} else {
			from.nested = true
		}
	}
	if from.direct < 0 && !from.nested && c.needsValue() {
		report.Add(diag.New(layout.HeaderPos(), diag.MissingField, "the header has no column %q", c.Name).
			WithHelp("%s, or give the column a `default`, or make it `optional`", layout.AddColumnHelp(c.Name)))
		from.unknown = true
	}
	from.nested = from.nested || c.Fields != nil
	return from
}

// warnOfMissingColumns is for a sheet with ignored columns. One of them may be a column that the table
// declares, under a header that is nothing like its name.
func (t *Table) warnOfMissingColumns(layout *sheet.Layout, sources []columnSource, report *diag.List) {
	var check func(c *columnDecl, name string, sources []*sheet.Field)
	check = func(c *columnDecl, name string, sources []*sheet.Field) {
		if len(sources) == 0 {
			t.warn(report, diag.New(layout.HeaderPos(), diag.MissingColumn, "the header has no column %q, so it is blank in every row", name).
				WithHelp("%s; if the blanks are meant, add `allow: [missing-column]` to the table", layout.AddColumnHelp(name)))
			return
		}
		for _, field := range c.fields {
			inner := name + "." + field.Name
			overlapping := slices.DeleteFunc(slices.Clone(sources), func(source *sheet.Field) bool { return source != nil && !source.Overlaps(inner) })
			if len(overlapping) > 0 || !field.needsValue() { // or else each record has an error
				check(field, inner, overlapping)
			}
		}
	}
	for i, column := range t.Columns {
		var fields []*sheet.Field // nil for a column whose field depends on the row
		for _, source := range layout.ColumnsOf(column.Name) {
			fields = append(fields, layout.Columns[source].Field)
		}
		if column.Element.Form != schema.Invalid && !sources[i].unknown {
			check(column.columnDecl, column.Name, fields)
		}
	}
}

// checkAboveHeader reports rows of the table that are above the sheet's header.
func (t *Table) checkAboveHeader(layout *sheet.Layout, sources []columnSource) {
	var columns []*Column
	w := newWriter(t, new(diag.List), func() string { return "" })
	w.source = layout.Source
	layout.CheckAboveHeader(func(entry *sheet.Entry) bool {
		if columns == nil {
			columns = newColumns(t.Columns, 0)
		}
		before := w.faults.Count
		for i, column := range columns {
			w.putEntry(column, sources[i], layout, entry)
		}
		return w.faults.Count == before
	})
}

// needsValue reports whether a blank is a fault.
func (c *columnDecl) needsValue() bool {
	if c.optional || c.defaultValue != nil || c.isList() || c.Type.KeepsSpaces() || c.Type.Form == schema.Invalid {
		return false
	}
	return c.Type.Form != schema.Record || slices.ContainsFunc(c.fields, (*columnDecl).needsValue)
}

// groupsIn narrows groups by the `only` of a declaration, if it has one.
func groupsIn(groups []string, declared *value.Node) []string {
	only := declared.Get("only").Texts()
	if len(only) == 0 {
		return groups
	}
	return slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return !slices.Contains(only, group) })
}

// columnsAlong returns the columns on a field's path, outermost first.
func columnsAlong(field *sheet.Field, columns []*Column, names *schema.Names) (along []*Column) {
	for _, step := range field.Path {
		if i, found := names.Index(step.Key); found && step.Index == 0 && columns != nil {
			along, columns, names = append(along, columns[i]), columns[i].Fields, columns[i].Element.Index
		}
	}
	return along
}

// checkLayout reports where a sheet or its mapping contradicts the table's declaration.
func (p *Part) checkLayout(layout *sheet.Layout, names *schema.Names, groups []string, report *diag.List) {
	layout.CheckGroups(groups, func(field *sheet.Field) []string {
		narrowed := groupsIn(groups, p.Table.decl.Value)
		for _, column := range columnsAlong(field, p.columns, names) {
			narrowed = groupsIn(narrowed, column.Declared)
		}
		return narrowed
	})
	for _, source := range layout.Columns {
		if source.Scale() > 0 && source.Field != nil && slices.ContainsFunc(columnsAlong(source.Field, p.columns, names), func(c *Column) bool { return c.Element.Scale != 1 && c.Element.Refers == "" }) {
			report.Add(diag.New(source.Pos, diag.Conflict, "%s has a `scale` in its table, and another in this sheet's item of `sheets`", source.Field.Name).
				WithHelp("keep one, or the numbers are divided twice"))
		}
	}
}

// Shape returns what the headers of the table's sheets can be.
func (t *Table) Shape() *sheet.Shape {
	return &sheet.Shape{Name: t.Name, Type: t.rowType, Keys: t.keyNames(), KeyAliases: []string{"---"}, Guesses: new(diag.Suggester)}
}

// Source returns the sheet that the rows come from.
func (p *Part) Source() *diag.Source { return p.sheet.Source }
