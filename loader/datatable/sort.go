package datatable

import (
	"cmp"
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/table"
)

// Finish joins the rows that the sheets hold with those of the declaration.
func (t *Table) Finish(parts []*Part, report *diag.List) {
	if t.Key == nil {
		t.Columns = newColumns(t.Columns, 0)
		return
	}
	var joined []joinedRow
	for _, part := range parts {
		joined = append(joined, part.joined...)
	}
	if len(parts) == 0 || t.Single || t.decl.Value.Get("rows") != nil {
		parts = append(parts, t.readYAML(report))
	}
	for _, part := range parts {
		t.sheets = append(t.sheets, part.sheet)
		t.Incomplete, t.Faulty = t.Incomplete || part.incomplete, t.Faulty || part.faulty
		t.Mentions = append(t.Mentions, part.Mentions...)
		if t.omitted == nil {
			t.omitted = part.omitted
		} else {
			maps.Copy(t.omitted, part.omitted)
		}
	}
	faults := &sheet.Reporter{Report: report}
	defer faults.Close()
	if t.Single {
		t.keepOneRow(parts, faults)
	} else {
		t.sortRows(parts)
		t.checkKeys(faults)
	}
	t.join(joined, faults)
	for _, column := range t.Columns {
		t.checkUnique(column, faults)
		t.checkPaths(column, faults)
		t.checkFractions(column, report)
	}
	t.Faulty = t.Faulty || t.Incomplete || faults.Count > 0
}

// keepOneRow makes the first row of the parts that of a single table, and reports any others. With no row at all,
// each column is blank.
func (t *Table) keepOneRow(parts []*Part, faults *sheet.Reporter) {
	t.Columns = newColumns(t.Columns, 1)
	found := false
	for p, part := range parts {
		for row, pos := range part.rowPositions {
			if found {
				faults.Add(pos, cell.Faultf(diag.Duplicate, "is `single`, and already has its row at %s", t.singlePos).
					WithHelp(`delete this row, or start it with "#" if it is a note`), t.Name)
				continue
			}
			for i, column := range t.Columns {
				column.appendRow(part.columns[i], row, p)
			}
			t.singlePos, found = pos, true
		}
	}
	if found {
		return
	}
	row := &value.Node{Kind: value.Map, Pos: t.decl.Pos}
	if t.row.required || t.Incomplete {
		if row.Kind = value.Invalid; !t.Incomplete {
			faults.Add(t.decl.Pos, cell.Faultf(diag.MissingField, "is `single`, so it needs a row").WithHelp("write it under `rows`, or in a sheet"), t.Name)
		}
	}
	newWriter(t, faults.Report, func() string { return t.Name }).putFields(t.Columns, row)
}

// sortRows merges the rows of the parts in the order of their keys, so that the table does not depend on which
// file holds a row, or where.
func (t *Table) sortRows(parts []*Part) {
	type origin struct{ part, row int32 }
	var order []origin
	for p, part := range parts {
		rows := part.columns[0].Data.Len()
		order = slices.Grow(order, rows)
		for row := range rows {
			order = append(order, origin{int32(p), int32(row)})
		}
	}
	byKey := func(a, b origin) int {
		return cmp.Or(t.compareKeys(parts[a.part].columns, int(a.row), parts[b.part].columns, int(b.row)),
			cmp.Compare(a.part, b.part), cmp.Compare(a.row, b.row))
	}
	if len(order) == parts[0].columns[0].Data.Len() && slices.IsSortedFunc(order, byKey) {
		t.Columns = parts[0].columns
		return
	}
	slices.SortFunc(order, byKey)
	sorted := make([]*Column, len(t.Columns))
	for i, column := range t.Columns {
		sorted[i] = newColumn(column.columnDecl, len(order), nil)
		if texts, size := sorted[i].Data.Strings, 0; texts != nil {
			for _, part := range parts {
				size += len(part.columns[i].Data.Strings.Bytes)
			}
			texts.Bytes = make([]byte, 0, size)
		}
		for _, from := range order {
			sorted[i].appendRow(parts[from.part].columns[i], int(from.row), int(from.part))
		}
		for _, part := range parts {
			part.columns[i] = nil // so that only one column is ever in memory twice
		}
	}
	t.Columns = sorted
}

func (t *Table) compareKeys(a []*Column, i int, b []*Column, j int) int {
	for _, key := range t.Key {
		if order := table.Compare(a[key].Data, i, b[key].Data, j); order != 0 {
			return order
		}
	}
	return 0
}

// checkKeys reports each repeated key, at its later position.
func (t *Table) checkKeys(faults *sheet.Reporter) {
	var rows []int
	for row := range t.Len() {
		if slices.ContainsFunc(t.Key, func(key int) bool { return t.Columns[key].Data.IsNull(row) }) {
			t.Incomplete = true
		} else {
			rows = append(rows, row)
		}
	}
	same := func(a, b int) bool { return t.compareKeys(t.Columns, a, t.Columns, b) == 0 }
	help := ""
	if slices.ContainsFunc(t.Columns, func(c *Column) bool { return c.isList() && len(c.fields) > 0 }) {
		help = sheet.AddToListHelp
	}
	reportRepeats(rows, same, t.RowPos, faults, help, func(row int) string { return t.RowName(row) + " appears twice" })
}

// checkFractions warns of a number in a scaled column, or in those of a record, that seems not to have been scaled.
func (t *Table) checkFractions(c *Column, report *diag.List) {
	for _, field := range c.Fields {
		t.checkFractions(field, report)
	}
	if c.Element.Scale == 1 || c.Element.Refers != "" {
		return
	}
	var warnings []diag.Diagnostic
	for i, x := range c.Data.Floats {
		if sheet.IsUnscaled(x, c.Element.Scale) && len(warnings) < sheet.MaxListed {
			warnings = append(warnings, sheet.Unscaled(t.Pos(c, i), x, c.Element.Scale))
		}
	}
	t.warn(report, warnings...)
}

// reportRepeats takes sorted items. In each run of equal ones, it reports all but the one that is written first.
func reportRepeats(items []int, same func(a, b int) bool, pos func(int) diag.Pos, faults *sheet.Reporter, help string, what func(int) string) {
	for len(items) > 0 {
		n := 1
		for n < len(items) && same(items[0], items[n]) {
			n++
		}
		if run := items[:n]; n > 1 {
			slices.SortStableFunc(run, func(a, b int) int { return pos(a).Compare(pos(b)) })
			for _, item := range run[1:] {
				faults.AddDiagnostic(pos(item), diag.Duplicate, func() diag.Diagnostic {
					return diag.New(pos(item), diag.Duplicate, "%s; it is also at %s", what(item), pos(run[0])).WithHelp("%s", help)
				})
			}
		}
		items = items[n:]
	}
}
