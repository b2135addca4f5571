package datatable

import (
	"cmp"
	"slices"
	"strconv"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A RowEdit is what an override changes in a row, in the terms of its file: numbers are before
// their scale, and defaults are left out.
type RowEdit struct {
	Before, After *value.Node  // Maps that have at most the one column
	Type          *schema.Type // of a row
	Pos           diag.Pos     // of the row's key

	// These are set for a row that is written in YAML.
	Rows  *value.Field // the table's `rows`, as a List
	Index int          // of the row in that list
	Key   string       // the column's name, as the row spells it
}

// Edit returns what putting a raw value at a path would change, if the path leads to a value.
func (ts Set) Edit(path []string, raw *value.Node) (edit RowEdit, ok bool) {
	target, fault := ts.Find(path)
	if fault != nil {
		return edit, false
	}
	t := ts[path[0]]
	row, index, rest, _ := t.locate(path[1:])
	c := t.Columns[index]
	written := func() *value.Node { return beforeScale(c, t.node(c, row, target.RowPos)) }
	rowOf := func(n *value.Node) *value.Node {
		return (&value.Node{Kind: value.Map}).With(value.Field{Key: c.Name, Value: n})
	}
	own := withoutDefaults(c, row, written())
	edit = RowEdit{Before: rowOf(own), Type: t.rowType, Pos: target.RowPos, Key: c.Name}
	edit.After = rowOf(replaced(c, own, written(), rest, beforeScale(target.Column, raw)))
	rows := t.decl.Value.Field("rows")
	if edit.Pos.Column == 0 || rows == nil {
		return edit, edit.Pos.Column == 0
	}
	edit.Rows = &value.Field{Pos: rows.Pos, Value: &value.Node{Kind: value.List, Items: slices.Clone(t.writtenRows())}}
	edit.Index = slices.IndexFunc(edit.Rows.Value.Items, func(row *value.Node) bool {
		return slices.ContainsFunc(row.Fields, func(f value.Field) bool {
			i, found := t.rowType.Index.Index(f.Key)
			return found && f.Value.Pos == edit.Pos && slices.Contains(t.Key, i)
		})
	})
	if edit.Index < 0 {
		return edit, false
	}
	for _, key := range edit.Rows.Value.Items[edit.Index].Keys() {
		if name, _ := t.rowType.Index.Match(key); name == c.Name {
			edit.Key = key
		}
	}
	return edit, true
}

// withoutDefaults takes out of a column's value what the row does not write itself. It changes n.
func withoutDefaults(c *Column, row int, n *value.Node) *value.Node {
	start, end := c.Data.Span(row)
	if n.Kind == value.Null || start == end || c.IsDefault(start) {
		return nil
	}
	records := n.Items
	if !c.isList() {
		records = []*value.Node{n}
	}
	for i, record := range records {
		for f, field := range c.Fields {
			record.Fields[f].Value = withoutDefaults(field, start+i, record.Fields[f].Value)
		}
		record.Fields = slices.DeleteFunc(record.Fields, func(f value.Field) bool { return f.Value == nil })
	}
	return n
}

// replaced returns a row's own value with another at a path in it. A default is copied whole.
func replaced(c *Column, own, withDefaults *value.Node, path []string, with *value.Node) *value.Node {
	own = cmp.Or(own, withDefaults)
	if len(path) == 0 {
		return with
	}
	if own.Kind == value.List {
		n, _ := strconv.Atoi(path[0])
		list := &value.Node{Kind: value.List, Pos: own.Pos, Items: slices.Clone(own.Items)}
		list.Items[n-1] = replaced(c, own.Items[n-1], withDefaults.Items[n-1], path[1:], with)
		return list
	}
	i, _ := fieldNamed(c.Element, path[0])
	name := c.Fields[i].Name
	return own.With(value.Field{Key: name, Value: replaced(c.Fields[i], own.Get(name), withDefaults.Get(name), path[1:], with)})
}
