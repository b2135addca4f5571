package datatable

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A RowEdit is what an override changes in a row, in the terms of its file: numbers are before
// their scale, and defaults are left out.
type RowEdit struct {
	Before, After *value.Node  // Maps that have at most the one column, or the fields of a case
	Type          *schema.Type // of a row
	Pos           diag.Pos     // of the row's key

	// These are set for a row that is written in YAML.
	Rows  *value.Field // the table's `rows`, as a List
	Index int          // of the row in that list
	Key   string       // the column's name, as the row spells it
}

// Edit returns what putting a raw value at a path would change, if the path leads to a value.
func (ts Set) Edit(path []string, raw *value.Node) (edit RowEdit, ok bool) {
	t := ts[path[0]]
	row, index, rest, fault := t.locate(path[1:])
	if fault != nil {
		return edit, false
	}
	c, pos := t.Columns[index], t.RowPos(row)
	own := beforeScale(c.Type, treeReader{t, true}.field(c, row, pos))
	after, fault := replacement{raw, c.Name}.in(c.Type, own, beforeScale(c.Type, treeReader{Table: t}.row(c, row, pos)), rest)
	if fault != nil {
		return edit, false
	}
	rowOf := func(n *value.Node) *value.Node {
		if c.layout == table.Union && n != nil {
			return n
		}
		return (&value.Node{Kind: value.Map}).With(value.Field{Key: c.Name, Value: n})
	}
	edit = RowEdit{Before: rowOf(own), After: rowOf(after), Type: t.rowType, Pos: pos, Key: t.rowType.Field(path[1+len(t.Key)]).Name}
	rows := t.decl.Value.Field("rows")
	if edit.Pos.Column == 0 || rows == nil {
		return edit, edit.Pos.Column == 0
	}
	edit.Rows = &value.Field{Pos: rows.Pos, Value: &value.Node{Kind: value.List, Items: slices.Clone(t.writtenRows())}}
	edit.Index = slices.IndexFunc(edit.Rows.Value.Items, func(row *value.Node) bool {
		return t.Single || slices.ContainsFunc(row.Fields, func(f value.Field) bool {
			i, found := t.rowType.Index.Index(f.Key)
			return found && f.Value.Pos == edit.Pos && slices.Contains(t.Key, i)
		})
	})
	if edit.Index < 0 {
		return edit, false
	}
	for _, key := range edit.Rows.Value.Items[edit.Index].Keys() {
		if name, _ := t.rowType.Index.Match(key); name == t.rowType.Field(edit.Key).Name {
			edit.Key = key
		}
	}
	return edit, true
}
