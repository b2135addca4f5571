package datatable

import (
	"cmp"
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/table"
)

// Finish joins the rows that the sheets hold with those of the declaration.
func (t *Table) Finish(parts []*Part, report *diag.List) {
	if t.Key == nil {
		t.Columns = newColumns(t.Columns, 0)
		return
	}
	if len(parts) == 0 || t.decl.Value.Get("rows") != nil {
		parts = append(parts, t.readYAML(report))
	}
	for _, part := range parts {
		t.sheets = append(t.sheets, part.sheet)
		t.Incomplete, t.Faulty = t.Incomplete || part.incomplete, t.Faulty || part.faulty
		t.SkippedRows = append(t.SkippedRows, part.skippedRows...)
		if t.omitted == nil {
			t.omitted = part.omitted
		} else {
			maps.Copy(t.omitted, part.omitted)
		}
	}
	t.sortRows(parts)
	faults := &sheet.Reporter{Report: report}
	defer faults.Close()
	t.checkKeys(faults)
	for _, column := range t.Columns {
		t.checkUnique(column, faults)
		t.checkPaths(column, faults)
		t.checkFractions(column, report)
	}
	t.Faulty = t.Faulty || t.Incomplete || faults.Count > 0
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
		sorted[i] = newColumn(column.columnDecl, len(order))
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
	if slices.ContainsFunc(t.Columns, func(c *Column) bool { return c.isList() && c.Fields != nil }) {
		help = sheet.AddToListHelp
	}
	reportRepeats(rows, same, t.RowPos, faults, help, func(row int) string { return t.RowName(row) + " appears twice" })
}

// checkUnique reports each repeated value in a unique column, or in the unique fields of a record.
func (t *Table) checkUnique(c *Column, faults *sheet.Reporter) {
	for _, field := range c.Fields {
		t.checkUnique(field, faults)
	}
	isKey := len(t.Key) == 1 && t.Columns[t.Key[0]] == c
	if !c.Declared.Get("unique").BoolOr(false) || c.Fields != nil || isKey {
		return
	}
	var elements []int
	for i := range c.places.len() {
		if c.isList() || !c.Data.IsNull(i) {
			elements = append(elements, i)
		}
	}
	order := func(a, b int) int { return table.Compare(c.Data, a, c.Data, b) }
	slices.SortStableFunc(elements, order)
	pos := func(i int) diag.Pos {
		if c.IsDefault(i) && !c.isList() && slices.Contains(t.Columns, c) {
			return t.RowPos(i)
		}
		return t.Pos(c, i)
	}
	reportRepeats(elements, func(a, b int) bool { return order(a, b) == 0 }, pos, faults, "", func(i int) string {
		return c.Name + " of " + t.Name + ` must be unique, but "` + c.Data.Element(i).String() + `" appears twice`
	})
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
