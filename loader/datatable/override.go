package datatable

import (
	"maps"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A Target is what a path such as Quests.1001.cost.1.count names.
type Target struct {
	Value  *value.Node // typed; a number is given after its scale, as results show it and overrides take it
	Column *Column     // the innermost one
	RowPos diag.Pos
	Rest   []string // the path from the row's column along
}

// Find follows a path that starts with the name of one of the tables. After a fault, the target
// is as much as was found: Value is nil, and so is Column if there is no such row or column.
func (ts Set) Find(path []string) (Target, *cell.Fault) {
	t := ts[path[0]]
	row, index, rest, fault := t.locate(path[1:])
	if fault != nil {
		return Target{}, fault
	}
	c := t.Columns[index]
	target := Target{Column: c, RowPos: t.RowPos(row), Rest: path[1+len(t.Key):]}
	n, of := treeReader{Table: t}.row(c, row, target.RowPos), c.Type
	for _, part := range rest {
		s, fault := stepInto(of, n, part, c.Name)
		if fault != nil {
			return target, fault
		}
		target.Column = target.Column.inner(of, n, s.key)
		n, of = s.in(of, n), s.into
	}
	if target.Value = n; n == nil {
		return target, noPart(rest[len(rest)-1], c.Name)
	}
	return target, nil
}

// inner returns the column that holds what is under a key of the value n, whose type is t. That may be c itself.
func (c *Column) inner(t *schema.Type, n *value.Node, key string) *Column {
	if c.Data.IsCollapsed() && t.Form == schema.Record {
		c = newColumn(c.columnDecl, 0, nil)
	}
	if c.layout == table.Nested || c.layout == table.Map {
		return c.Fields[len(c.Fields)-1]
	}
	fields := c.Fields
	if t.Cases != nil {
		union := c
		if c.layout != table.Union {
			union = c.Fields[0]
		}
		if i := slices.Index(t.Cases, decode.RecordType(t, n)); i >= 0 {
			fields = slices.Concat(union.Fields[i].Fields, fields)
		}
	}
	if i := slices.IndexFunc(fields, func(field *Column) bool { return field.Name == key }); i >= 0 && t.Form == schema.Record {
		return fields[i]
	}
	return c
}

// Innermost returns the column that holds the single values of a list or a map.
func (c *Column) Innermost() *Column {
	for (c.layout == table.Nested || c.layout == table.Map) && len(c.Fields) > 0 {
		c = c.Fields[len(c.Fields)-1]
	}
	return c
}

// With returns a copy of the tables with a raw value at a path that starts with a table's name. A fault in the
// path is reported at pos.
func (ts Set) With(path []string, pos diag.Pos, raw *value.Node, report *diag.List) Set {
	old := ts[path[0]]
	if old == nil || old.Key == nil {
		return ts
	}
	row, index, rest, fault := old.locate(path[1:])
	var whole *value.Node
	if fault == nil {
		c := old.Columns[index]
		whole = beforeScale(c.Type, treeReader{Table: old}.row(c, row, old.RowPos(row)))
		whole, fault = replacement{raw, c.Name}.in(c.Type, whole, whole, rest)
	}
	if fault != nil {
		if !old.Incomplete {
			report.Add(fault.At(pos, old.Name))
		}
		return ts
	}

	t := *old
	t.Columns, t.yamlPositions = slices.Clone(old.Columns), slices.Clip(old.yamlPositions)
	column := newColumn(old.Columns[index].columnDecl, old.Len(), nil)
	w := newWriter(&t, report, func() string { return old.RowName(row) })
	defer w.faults.Close()
	for i := range old.Len() {
		if i == row {
			w.putRaw(column, whole, pos)
		} else {
			column.appendRow(old.Columns[index], i, 0)
		}
	}
	if t.Columns[index] = column; slices.Contains(t.Key, index) {
		t.sortRows([]*Part{{columns: slices.Clone(t.Columns)}})
		t.checkKeys(w.faults)
	}
	t.checkUnique(t.Columns[index], w.faults)
	t.checkPaths(t.Columns[index], w.faults)
	t.Faulty = t.Faulty || w.faults.Count > 0
	changed := maps.Clone(ts)
	changed[path[0]] = &t
	return changed
}

// locate finds the row and the column that a path starts with, and returns the rest of it.
func (t *Table) locate(path []string) (row, column int, rest []string, fault *cell.Fault) {
	if t.Key == nil || len(path) <= len(t.Key) {
		needed := "a row's key and a column"
		if t.Single {
			needed = "a column"
		}
		return 0, 0, nil, cell.Faultf(diag.UnknownName, "needs %s after its name", needed).
			WithHelp("write " + strings.Join(slices.Concat([]string{t.Name}, t.keyNames(), []string{"column"}), "."))
	}
	noRow := cell.Faultf(diag.UnknownName, "has no row %s", strings.Join(path[:len(t.Key)], ", "))
	wanted := newColumns(t.Columns, 1)
	key, notKey := t.appendKey(wanted, func(i int) cell.Cell {
		return beforeScale(t.Columns[t.Key[i]].Type, &value.Node{Kind: value.Raw, Cell: cell.Cell{Text: path[i], Form: cell.Typed}}).Cell
	})
	if notKey != nil {
		return 0, 0, nil, noRow
	}
	row, found := t.findLast(wanted)
	if !found {
		if d, is := t.ExplainDisabled(diag.Diagnostic{}, key...); is {
			noRow.Help = strings.TrimPrefix(d.Message+"; "+d.Help, "; ")
		}
		return 0, 0, nil, noRow
	}
	rest = path[len(t.Key):]
	if column, fault = fieldNamed(t.rowType, rest[0]); t.row.isUnion() && (column == 0 || column >= len(t.Columns)) {
		return row, 0, rest, fault // the first column holds the case, and its own fields
	}
	return row, column, rest[1:], fault
}
