package loader

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A tablePart is the rows of a table that one sheet, or the declaration, holds, in the order written.
type tablePart struct {
	table       *Table
	columns     []*Column
	sheet       *sheet.Locator           // nil for YAML
	leftOut     map[string]sheet.LeftOut // by key
	conversions []sheet.Conversion
	skippedRows []*value.Node
	incomplete  bool
	faulty      bool
}

// A columnFeed says how a sheet fills a column of a table.
type columnFeed struct {
	direct  int  // the one column of the layout that holds it whole, or -1
	nested  bool // it is spread over several, so it has to go through a tree
	unknown bool // a fault in the header hides its values
}

// readSheet reads one sheet of the table's rows. It changes nothing in t, so sheets can be read side by side.
func (t *Table) readSheet(grid *sheet.Grid, m *sheet.Mapping, groups []string, report *diag.List) *tablePart {
	var layout *sheet.Layout
	var entry *sheet.Entry
	w := newRowWriter(t, report, func() string { return t.Asset.Name + " " + layout.Name(entry) })
	defer w.faults.Close()
	part := &tablePart{table: t, columns: newColumns(t.Columns, grid.Height()), sheet: grid.Locator}
	shape := t.sheetShape()
	if layout = sheet.NewLayout(grid, shape, m, w.faults); layout == nil {
		part.incomplete = true
		return part
	}
	part.checkLayout(layout, shape.Fields, groups, report)
	feeds := make([]columnFeed, len(t.Columns))
	for i, column := range part.columns {
		feeds[i] = feedOf(column, layout, report)
	}
	t.checkAboveHeader(layout, feeds)
	w.source, part.conversions = grid.Source, layout.Conversions()
	var keys []*Column // to read those of the rows that are left out into
	leaveOut := func(row sheet.LeftOut, cellOf func(part int) cell.Cell) {
		if keys == nil {
			keys, part.leftOut = newColumns(t.Columns, 0), map[string]sheet.LeftOut{}
		}
		if key, ok := t.appendKey(keys, cellOf); ok {
			part.leftOut[table.ListOf(key).String()] = row
		}
	}
	for key, row := range layout.AboveFirst {
		leaveOut(row, func(i int) cell.Cell { return key[i] })
	}
	for entry = range layout.Entries {
		w.rowPlace = placeOfCell(diag.Cell{Row: entry.Row, Column: max(1, entry.Rows[0][layout.Keys[0]].At.Column)})
		if entry.Skipped {
			leaveOut(sheet.LeftOut{Pos: layout.Pos(w.rowPlace.cell())}, func(i int) cell.Cell { return entry.Rows[0][layout.Keys[i]].Cell })
			part.skippedRows = append(part.skippedRows, t.rawRow(layout, entry))
			continue
		}
		for i, column := range part.columns {
			w.putEntry(column, feeds[i], layout, entry)
		}
	}
	t.warn(report, layout.Doubts...)
	if layout.Ignores {
		t.warnOfMissingColumns(layout, feeds, report)
	}
	part.faulty = layout.Faulty || w.faults.Count > 0 || slices.ContainsFunc(feeds, func(f columnFeed) bool { return f.unknown })
	return part
}

// rawRow returns a row with its key, and ignores its faults.
func (t *Table) rawRow(layout *sheet.Layout, entry *sheet.Entry) *value.Node {
	row := layout.Tree(entry, "", &sheet.Tally{Report: new(diag.List)})
	for i, slot := range layout.Keys {
		key := &value.Node{Kind: value.Raw, Pos: layout.ValuePos(slot, &entry.Rows[0][slot]), Cell: entry.Rows[0][slot].Cell}
		row.Fields = append(row.Fields, value.Field{Key: t.Columns[t.Key[i]].Name, Value: key})
	}
	return row
}

func (w *rowWriter) putEntry(c *Column, feed columnFeed, layout *sheet.Layout, entry *sheet.Entry) {
	v := &sheet.Value{}
	if feed.direct >= 0 {
		v = &entry.Rows[0][feed.direct]
		if field := layout.Columns[feed.direct].Field; c.List || c.Fields != nil {
			feed.nested = feed.nested || len(entry.Rows) > 1 || sheet.HoldsYAML(v.Cell, field.Type)
		}
	}
	at := w.rowPlace
	if v.At.Column > 0 {
		at = placeOfCell(v.At)
	}
	switch {
	case feed.unknown:
		c.appendNull(at)
	case feed.nested:
		w.putNode(c, layout.Tree(entry, c.Name, w.faults).Get(c.Name), layout.Pos(at.cell()))
	default:
		if v.At.Column > 0 {
			w.blank = at | blankCell
		}
		if fault := w.putCell(c, v.Cell, at); fault != nil {
			w.fail(c, layout.Pos(at.cell()), fault)
		}
		w.blank = atDefault
	}
}

// feedOf also reports a column that the sheet lacks, once and not at every row.
func feedOf(c *Column, layout *sheet.Layout, report *diag.List) columnFeed {
	feed := columnFeed{direct: -1}
	for _, i := range layout.Feeding(c.Name) {
		source := &layout.Columns[i]
		if source.IsDynamic() { // any row may add to the column
			feed.nested = true
			continue
		}
		if source.Field.Type == nil { // a key
			return columnFeed{direct: i}
		}
		feed.unknown = feed.unknown || source.Broken && c.Fields == nil
		if feed.direct < 0 && len(source.Field.Path) == 1 {
			feed.direct = i
		} else {
			feed.nested = true
		}
	}
	if feed.direct < 0 && !feed.nested && c.needsValue() {
		report.Add(diag.New(layout.HeaderPos(), diag.MissingField, "the header has no column %q", c.Name).
			WithHelp("%s, or give the column a `default`, or make it `optional`", layout.AddColumnHelp(c.Name)))
		feed.unknown = true
	}
	feed.nested = feed.nested || c.Type == "record"
	return feed
}

// warnOfMissingColumns is for a sheet with ignored columns. One of them may be a column that the table
// declares, under a header that is nothing like its name.
func (t *Table) warnOfMissingColumns(layout *sheet.Layout, feeds []columnFeed, report *diag.List) {
	var check func(c *ColumnType, name string, sources []*sheet.Field)
	check = func(c *ColumnType, name string, sources []*sheet.Field) {
		if len(sources) == 0 {
			t.warn(report, diag.New(layout.HeaderPos(), diag.MissingColumn, "the header has no column %q, so it is blank in every row", name).
				WithHelp("%s; if the blanks are meant, add `allow: [missing-column]` to the table", layout.AddColumnHelp(name)))
			return
		}
		for _, field := range c.fields {
			inner := name + "." + field.Name
			holding := slices.DeleteFunc(slices.Clone(sources), func(source *sheet.Field) bool { return source != nil && !source.Overlaps(inner) })
			if len(holding) > 0 || !field.needsValue() { // or else each record has an error
				check(field, inner, holding)
			}
		}
	}
	for i, column := range t.Columns {
		var sources []*sheet.Field // nil for a column whose field depends on the row
		for _, source := range layout.Feeding(column.Name) {
			sources = append(sources, layout.Columns[source].Field)
		}
		if column.Type != "" && !feeds[i].unknown {
			check(column.ColumnType, column.Name, sources)
		}
	}
}

// checkAboveHeader reports rows of the table that are above the sheet's header.
func (t *Table) checkAboveHeader(layout *sheet.Layout, feeds []columnFeed) {
	var columns []*Column
	w := newRowWriter(t, new(diag.List), func() string { return "" })
	w.source = layout.Source
	layout.CheckAboveHeader(func(entry *sheet.Entry) bool {
		if columns == nil {
			columns = newColumns(t.Columns, 0)
		}
		before := w.faults.Count
		for i, column := range columns {
			w.putEntry(column, feeds[i], layout, entry)
		}
		return w.faults.Count == before
	})
}

// needsValue reports whether a blank is a fault.
func (c *ColumnType) needsValue() bool {
	if c.Optional || c.fallback != nil || c.List || c.Type == "string" || c.Type == "" {
		return false
	}
	return c.Type != "record" || slices.ContainsFunc(c.fields, (*ColumnType).needsValue)
}

// groupsIn narrows groups by the `only` of a declaration, if it has one.
func groupsIn(groups []string, declared *value.Node) []string {
	only := declared.Get("only").Texts()
	if len(only) == 0 {
		return groups
	}
	return slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return !slices.Contains(only, group) })
}

// columnsOn returns the column that a field lies in, then that of its record, and so on.
func columnsOn(field *sheet.Field, columns []*Column, names *schema.Names) (on []*Column) {
	for _, step := range field.Path {
		if i, found := names.Index(step.Key); found && step.Index == 0 && columns != nil {
			on, columns, names = append(on, columns[i]), columns[i].Fields, columns[i].names
		}
	}
	return on
}

// checkLayout reports where a sheet and its mapping say otherwise than the table's declaration.
func (p *tablePart) checkLayout(layout *sheet.Layout, names *schema.Names, groups []string, report *diag.List) {
	layout.CheckGroups(groups, func(field *sheet.Field) []string {
		narrowed := groupsIn(groups, p.table.Asset.Value)
		for _, column := range columnsOn(field, p.columns, names) {
			narrowed = groupsIn(narrowed, column.Declared)
		}
		return narrowed
	})
	for _, source := range layout.Columns {
		if source.Scale() > 0 && source.Field != nil && slices.ContainsFunc(columnsOn(source.Field, p.columns, names), func(c *Column) bool { return c.scale != 1 }) {
			report.Add(diag.New(source.Pos, diag.Conflict, "%s has a `scale` in its table, and another in this sheet's item of `sheets`", source.Field.Name).
				WithHelp("keep one, or the numbers are divided twice"))
		}
	}
}
