package datatable

import (
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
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
	for _, part := range rest {
		if i, fault := fieldNamed(target.Column.Element, part); fault == nil { // or else it is the number of a list's element
			target.Column = target.Column.Fields[i]
		}
	}
	target.Value, fault = descend(c, t.node(c, row, target.RowPos), rest)
	return target, fault
}

// With returns a copy of the tables with a raw value at a path that starts with a table's name. A fault in the
// path is reported at pos.
func (ts Set) With(path []string, pos diag.Pos, raw *value.Node, report *diag.List) Set {
	old := ts[path[0]]
	if old == nil || old.Key == nil {
		return ts
	}
	row, index, rest, fault := old.locate(path[1:])
	var whole, target *value.Node
	if fault == nil {
		whole = old.node(old.Columns[index], row, old.RowPos(row))
		target, fault = descend(old.Columns[index], whole, rest)
	}
	if fault != nil {
		if !old.Incomplete {
			report.Add(fault.At(pos, old.Name))
		}
		return ts
	}
	*target = *raw

	t := *old
	t.Columns, t.yamlPositions = slices.Clone(old.Columns), slices.Clip(old.yamlPositions)
	column := newColumn(old.Columns[index].columnDecl, old.Len())
	w := newWriter(&t, report, func() string { return old.RowName(row) })
	defer w.faults.Close()
	for i := range old.Len() {
		if i == row {
			w.putRaw(column, beforeScale(column, whole), pos)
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

// beforeScale returns a value of a column with its numbers as the column's cells would have them.
func beforeScale(c *Column, n *value.Node) *value.Node {
	written := *n
	written.Items, written.Fields = slices.Clone(n.Items), slices.Clone(n.Fields)
	for i, item := range n.Items {
		written.Items[i] = beforeScale(c, item)
	}
	for i, field := range n.Fields {
		if at, fault := fieldNamed(c.Element, field.Key); fault == nil {
			written.Fields[i].Value = beforeScale(c.Fields[at], field.Value)
		}
	}
	if c.Element.Scale == 1 || n.Kind != value.Raw && n.Kind != value.Number {
		return &written
	}
	numbers := []cell.Cell{n.Cell}
	if split, fault := n.SplitFloats(); c.isList() && fault == nil {
		numbers = split
	}
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		x, fault := number.Float()
		if fault != nil {
			return n // reading it reports the fault
		}
		texts[i] = cell.Multiply(x, c.Element.Scale)
	}
	written.Text = strings.Join(texts, ";")
	return &written
}

// locate finds the row and the column that a path starts with, and returns the rest of it.
func (t *Table) locate(path []string) (row, column int, rest []string, fault *cell.Fault) {
	if t.Key == nil || len(path) <= len(t.Key) {
		return 0, 0, nil, cell.Faultf(diag.UnknownName, "needs a row's key and a column after its name").
			WithHelp("write " + strings.Join(slices.Concat([]string{t.Name}, t.keyNames(), []string{"column"}), "."))
	}
	noRow := cell.Faultf(diag.UnknownName, "has no row %s", strings.Join(path[:len(t.Key)], ", "))
	wanted := newColumns(t.Columns, 1)
	key, ok := t.appendKey(wanted, func(i int) cell.Cell {
		return beforeScale(t.Columns[t.Key[i]], &value.Node{Kind: value.Raw, Cell: cell.Cell{Text: path[i], Form: cell.Typed}}).Cell
	})
	if !ok {
		return 0, 0, nil, noRow
	}
	row, found := sort.Find(t.Len(), func(i int) int { return t.compareKeys(wanted, 0, t.Columns, i) })
	if !found {
		if d, is := t.ExplainDisabled(diag.Diagnostic{}, key...); is {
			noRow.Help = strings.TrimPrefix(d.Message+"; "+d.Help, "; ")
		}
		return 0, 0, nil, noRow
	}
	column, fault = fieldNamed(t.rowType, path[len(t.Key)])
	return row, column, path[len(t.Key)+1:], fault
}

// fieldNamed returns the index of a column of a row or a record.
func fieldNamed(record *schema.Type, name string) (int, *cell.Fault) {
	if i, found := record.Index.Index(name); found && record.Form == schema.Record {
		return i, nil
	}
	return 0, cell.Faultf(diag.UnknownField, "has no column named %q", name).Suggesting(name, record.FieldNames())
}

// descend follows a path into a column's value.
func descend(c *Column, node *value.Node, path []string) (*value.Node, *cell.Fault) {
	for _, part := range path {
		n, err := strconv.Atoi(part)
		switch {
		case node.Is(value.List) && err == nil && n >= 1 && n <= len(node.Items):
			node = node.Items[n-1]
		case node.Is(value.Map):
			i, fault := fieldNamed(c.Element, part)
			if fault != nil {
				return nil, fault
			}
			c, node = c.Fields[i], node.Fields[i].Value
		default:
			return nil, cell.Faultf(diag.UnknownName, "has no %q in this row's %s", part, c.Name)
		}
	}
	return node, nil
}

// node returns one row of a column as a new typed tree. A value with no position of its own gets pos.
func (t *Table) node(c *Column, row int, pos diag.Pos) *value.Node {
	start, end := c.Data.Span(row)
	if start < end {
		pos = t.writePos(c, start, pos)
	}
	switch {
	case c.Data.IsNull(row):
		return &value.Node{Kind: value.Null, Pos: pos}
	case !c.isList():
		return t.element(c, row, pos)
	}
	list := &value.Node{Kind: value.List, Pos: pos}
	for i := start; i < end; i++ {
		list.Items = append(list.Items, t.element(c, i, pos))
	}
	return list
}

func (t *Table) element(c *Column, i int, pos diag.Pos) *value.Node {
	node := &value.Node{Kind: value.Map, Pos: t.writePos(c, i, pos)}
	for _, field := range c.Fields {
		node.Fields = append(node.Fields, value.Field{Key: field.Name, Pos: node.Pos, Value: t.node(field, i, node.Pos)})
	}
	if c.Fields != nil {
		return node
	}
	v := c.Data.Element(i)
	node.Kind, node.Cell = value.Text, cell.Cell{Text: v.String(), Form: cell.Typed}
	if number, isNumber := v.Number(); isNumber {
		node.Kind, node.Number = value.Number, number
	} else if v.Kind == table.BoolKind {
		node.Kind, node.Bool = value.Bool, v.Int != 0
	}
	return node
}
