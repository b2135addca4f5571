package datatable

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
)

// writtenRows returns the raw `rows` of the table's declaration. One row needs no brackets.
func (t *Table) writtenRows() []*value.Node {
	rows := t.decl.Value.Get("rows")
	if rows != nil && !rows.Is(value.List) && !rows.Is(value.Null) {
		return []*value.Node{rows}
	}
	return rows.Elements()
}

// readYAML reads the `rows` of the table's declaration.
func (t *Table) readYAML(report *diag.List) *Part {
	declared := t.decl.Value.Get("rows")
	rows := t.writtenRows()
	part := &Part{Table: t, columns: newColumns(t.Columns, len(rows))}
	var row *value.Node
	w := newWriter(t, report, func() string { return t.nameOfWritten(row) })
	w.decoder.Unsplit = func(n *value.Node) { t.checkUnsplit(n, report) }
	defer w.faults.Close()
	for _, row = range rows {
		if row.Is(value.Map) {
			w.putFields(part.columns, w.decoder.Value(row, t.rowType, decode.Subject{}))
			part.addRow(row.Pos)
			continue
		}
		part.incomplete = true
		if !row.Is(value.Invalid) {
			w.faults.Add(row.Pos, cell.Faultf(diag.WrongType, "must be a map, as in {column: value}"), "a row of "+t.Name)
		}
	}
	part.faulty = w.faults.Count > 0 || declared != nil && declared.HasInvalid()
	return part
}

func (t *Table) nameOfWritten(row *value.Node) string {
	name, separator := t.Name, " "
	for _, key := range t.keyNames() {
		if !row.Get(key).Is(value.Raw) {
			return "a row of " + t.Name
		}
		name, separator = name+separator+row.Get(key).Text, ", "
	}
	return name
}

// checkUnsplit warns of a list of strings such as `a, b`, which YAML gives as one text. It stays
// silent if the text is quoted or looks like a sentence.
func (t *Table) checkUnsplit(n *value.Node, report *diag.List) {
	line, at := n.Pos.Excerpt()
	quoted := at >= 0 && strings.IndexAny(line[at:], `"'|>`) == 0
	isProse := func(part cell.Cell) bool {
		return strings.ContainsFunc(cell.Trim(part.Text), func(r rune) bool { return !schema.IsNameRune(r) })
	}
	if parts, _ := n.Split(); !quoted && len(parts) > 1 && !slices.ContainsFunc(parts, isProse) {
		t.warn(report, diag.New(n.Pos, diag.UnsplitList, "%s is read as one string", n.Shown()).
			WithHelp("for one string, put it in quotes; for several, use brackets: [a, b]"))
	}
}
