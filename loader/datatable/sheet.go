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

// A Part is the rows of a table from one sheet or from YAML, in the order in which they are written.
type Part struct {
	Table       *Table
	Conversions []sheet.Conversion
	Choice      *sheet.Choice // which rows `keep` has chosen
	Mentions    []Mention

	columns      []*Column
	sheet        *sheet.Locator              // nil for YAML
	omitted      map[string]sheet.OmittedRow // by key
	joined       []joinedRow
	rowPositions []diag.Pos // only for a single table, which has no key to find a row by
	incomplete   bool
	faulty       bool
}

func (p *Part) addRow(pos diag.Pos) {
	if p.Table.Single {
		p.rowPositions = append(p.rowPositions, pos)
	}
}

// A columnSource says how a sheet fills a column of a table.
type columnSource struct {
	direct  int  // the one column of the layout that holds it whole, or -1
	nested  bool // it is spread over several, so it has to go through a tree
	packed  bool // its one column has packed cells
	unknown bool // a fault in the header hides its values
}

// ReadSheet reads one sheet of the table's rows. shape is from Shape. It changes nothing in t, so sheets can be read side by side.
func (t *Table) ReadSheet(grid *sheet.Grid, shape *sheet.Shape, m *sheet.Mapping, groups []string, report *diag.List) *Part {
	var layout *sheet.Layout
	var entry *sheet.Entry
	w := newWriter(t, report, func() string { return strings.TrimSpace(t.Name + " " + layout.Name(entry)) })
	defer w.faults.Close()
	part := &Part{Table: t, columns: newColumns(t.Columns, grid.Height()), sheet: grid.Locator}
	if layout = sheet.NewLayout(grid, shape, m, w.faults); layout == nil {
		part.incomplete = true
		return part
	}
	part.Choice = layout.Choice
	part.checkLayout(layout, groups, report)
	sources := make([]columnSource, len(t.Columns))
	for i, column := range part.columns {
		if sources[i].direct = -1; !m.Join {
			sources[i] = sourceOf(column, layout, report)
		}
	}
	part.reserveTexts(layout, sources)
	if !m.Join && !t.Single {
		t.checkAboveHeader(layout, sources)
	}
	w.sheet, part.Conversions = grid.Locator, layout.Conversions()
	var keys []*Column // to read those of the rows that are left out into
	omit := func(row sheet.OmittedRow, cellOf func(part int) cell.Cell) {
		if keys == nil {
			keys, part.omitted = newColumns(t.Columns, 0), map[string]sheet.OmittedRow{}
		}
		if key, fault := t.appendKey(keys, cellOf); fault == nil && !m.Join {
			part.omitted[table.ListOf(key).String()] = row
		}
	}
	for key, row := range layout.AboveFirst {
		omit(row, func(i int) cell.Cell { return key[i] })
	}
	for entry = range layout.Entries {
		w.rowPlace = placeOfCell(diag.Cell{Row: entry.Row, Column: max(1, entry.Rows[0][layout.Keys[0]].At.Column)})
		switch pos := layout.Pos(w.rowPlace.address()); {
		case entry.Skipped || t.decl.Disabled:
			omit(sheet.OmittedRow{Pos: pos}, func(i int) cell.Cell { return entry.Rows[0][layout.Keys[i]].Cell })
			part.Mentions = t.appendMentions(part.Mentions, t.rawRow(layout, entry))
		case m.Join:
			row := joinedRow{pos: pos, value: layout.Tree(entry, "", w.faults)}
			for i := range t.Key {
				row.key = append(row.key, entry.Rows[0][layout.Keys[i]].Cell)
			}
			part.joined = append(part.joined, row)
		default:
			for i, column := range part.columns {
				w.putEntry(column, sources[i], layout, entry)
			}
			part.addRow(pos)
		}
	}
	t.warn(report, layout.Warnings...)
	if layout.Ignores && !m.Join {
		t.warnOfMissingColumns(layout, sources, report)
	}
	part.faulty = layout.Faulty || w.faults.Count > 0 || slices.ContainsFunc(sources, func(f columnSource) bool { return f.unknown })
	return part
}

// reserveTexts gives each column of texts the room that its cells take, since growing it would copy long texts many times.
func (p *Part) reserveTexts(layout *sheet.Layout, sources []columnSource) {
	sizes := layout.TextSizes()
	for i, column := range p.columns {
		if texts, slot := column.Data.Strings, sources[i].direct; texts != nil && slot >= 0 && int(layout.Columns[slot].Number) < len(sizes) {
			texts.Bytes = make([]byte, 0, sizes[layout.Columns[slot].Number])
		}
	}
}

// rawRow returns a row with its key, and ignores its faults.
func (t *Table) rawRow(layout *sheet.Layout, entry *sheet.Entry) *value.Node {
	row := layout.Tree(entry, "", &sheet.Reporter{Report: new(diag.List)})
	for i, slot := range layout.Keys[:len(t.Key)] {
		key := &value.Node{Kind: value.Raw, Pos: layout.ValuePos(slot, &entry.Rows[0][slot]), Cell: entry.Rows[0][slot].Cell}
		row.Fields = append(row.Fields, value.Field{Key: t.Columns[t.Key[i]].Name, Value: key})
	}
	return row
}

func (w *writer) putEntry(c *Column, from columnSource, layout *sheet.Layout, entry *sheet.Entry) {
	v := &sheet.Value{}
	if from.direct >= 0 {
		v = &entry.Rows[0][from.direct]
		if field := layout.Columns[from.direct].Field; field.Type != nil && (field.Type.HasParts() || field.Type.Form == schema.Flags) {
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
	case c.layout == table.Union:
		own := &value.Node{Kind: value.Map, Pos: layout.Pos(at.address())}
		for _, field := range c.Type.Fields {
			if len(layout.ColumnsOf(field.Name)) > 0 {
				own.Fields = append(own.Fields, layout.Tree(entry, field.Name, w.faults).Fields...)
			}
		}
		w.putRaw(c, own, own.Pos)
	case from.nested:
		w.putRaw(c, layout.Tree(entry, c.Name, w.faults).Get(c.Name), layout.Pos(at.address()))
	default:
		if v.At.Column > 0 {
			w.blank = at | blankCell
		}
		if from.packed {
			w.packed = value.Node{Kind: value.Raw, Pos: layout.Pos(at.address()), Cell: v.Cell}
			w.putTyped(c, w.decoder.Optional(&w.packed, layout.Columns[from.direct].Field.Type, decode.Subject{Name: c.Name}), w.packed.Pos)
			w.decoder.Reuse()
		} else if fault := w.putCell(c, v.Cell, at); fault != nil {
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
		from.unknown = from.unknown || source.Broken && len(c.fields) == 0
		if from.direct < 0 && len(source.Field.Path) == 1 && !source.Broken && !source.NeedsUnpacking() {
			from.direct, from.packed = i, source.Field.Type.IsPacked()
		} else {
			from.nested = true
		}
	}
	if from.direct < 0 && !from.nested && c.required {
		report.Add(diag.New(layout.HeaderPos(), diag.MissingField, "the header has no column %q", c.Name).
			WithHelp("%s, or give the column a `default`, or make it `optional`", layout.AddColumnHelp(c.Name)))
		from.unknown = true
	}
	from.nested = from.nested || len(c.fields) > 0 && !from.packed
	return from
}

// warnOfMissingColumns is for a sheet with ignored columns. One of them may be a column that the table
// declares, under a header that is nothing like its name.
func (t *Table) warnOfMissingColumns(layout *sheet.Layout, sources []columnSource, report *diag.List) {
	var check func(c *columnDecl, name string, sources []*sheet.Field)
	check = func(c *columnDecl, name string, sources []*sheet.Field) {
		if len(sources) == 0 {
			t.warn(report, diag.New(layout.HeaderPos(), diag.MissingColumn, "the header has no column %q, so it is blank in every row", name).
				WithHelp("%s; if you want it blank, add `allow: [missing-column]` to the table", layout.AddColumnHelp(name)))
			return
		}
		isWhole := func(source *sheet.Field) bool { return source == nil || !source.IsInside(name) }
		if c.layout != 0 || slices.ContainsFunc(sources, isWhole) {
			return
		}
		for _, field := range c.fields {
			inner := name + "." + field.Name
			overlapping := slices.DeleteFunc(slices.Clone(sources), func(source *sheet.Field) bool { return !source.Overlaps(inner) })
			if len(overlapping) > 0 || !field.required { // or else each record has an error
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
	w.sheet = layout.Locator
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

// groupsIn narrows groups by some `only` lists, which may be nil.
func groupsIn(groups []string, lists ...*value.Node) []string {
	return slices.DeleteFunc(slices.Clone(groups), func(group string) bool {
		return slices.ContainsFunc(lists, func(only *value.Node) bool { return len(only.Texts()) > 0 && !slices.Contains(only.Texts(), group) })
	})
}

// along returns the columns on a field's path, outermost first. Of the cases that have a field, it takes the first.
func (c *columnDecl) along(path []sheet.Step) (columns []*columnDecl) {
	inMap := false
	for {
		for c.layout == table.Nested {
			c = c.fields[0]
			columns = append(columns, c)
		}
		if len(path) == 0 {
			return columns
		}
		step, next := path[0], c.field(path[0].Key)
		if path = path[1:]; c.layout == table.Map && !inMap && step.Index == 0 {
			next = c.fields[1]
		}
		if inMap = c.layout == table.Map && step.Index != 0; step.Index == 0 && next != nil {
			c, columns = next, append(columns, next)
		}
	}
}

// field returns the field with exactly this name, which may be a case's, or nil.
func (c *columnDecl) field(name string) *columnDecl {
	if i := slices.IndexFunc(c.fields, func(field *columnDecl) bool { return field.Name == name }); i >= 0 {
		return c.fields[i]
	}
	for i := 0; c.isUnion() && i < len(c.fields[0].fields); i++ {
		if field := c.fields[0].fields[i].field(name); field != nil {
			return field
		}
	}
	return nil
}

// checkLayout reports where a sheet or its mapping contradicts the table's declaration.
func (p *Part) checkLayout(layout *sheet.Layout, groups []string, report *diag.List) {
	t := p.Table
	layout.CheckGroups(groups, func(field *sheet.Field) []string {
		narrowed := groupsIn(groupsIn(groups, t.Only...), t.decl.Value.Get("only"))
		for _, column := range t.row.along(field.Path) {
			narrowed = groupsIn(narrowed, column.Only...)
		}
		return narrowed
	})
	isScaled := func(t *schema.Type) bool { return t.Form == schema.Number && t.Scale != 1 && t.Refers == "" }
	for _, source := range layout.Columns {
		if source.Scale() > 0 && source.Field != nil && cmp.Or(source.Field.Type, t.rowType.Entry(source.Field.Path[0].Key)).Contains(isScaled) {
			report.Add(diag.New(source.Pos, diag.Conflict, "%s has a `scale` in its table, and another in this sheet's entry in `sheets`", source.Field.Name).
				WithHelp("remove one of them, or the numbers would be divided twice"))
		}
	}
}

// Shape returns what the headers of the table's sheets can be.
func (t *Table) Shape() *sheet.Shape {
	return &sheet.Shape{Name: t.Name, Type: t.rowType, Keys: t.keyNames(), KeyAliases: []string{"---"}, Guesses: new(diag.Suggester)}
}
