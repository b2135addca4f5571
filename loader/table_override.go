package loader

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

// At returns the place and the typed value of a path that starts with a table's name, given in
// its parts: Quests, 1001, level. It returns nil if there is no such value. A number is given as
// results show it, after any scale, which is also how an override takes it.
func (ts Tables) At(path []string) *value.Node {
	if len(path) == 0 || ts[path[0]] == nil {
		return nil
	}
	t := ts[path[0]]
	row, column, rest, fault := t.locate(path[1:])
	if fault != nil {
		return nil
	}
	node, _ := descend(t.Columns[column], t.node(t.Columns[column], row, t.RowPos(row)), rest)
	return node
}

// column returns the column, or the column of a record, that such a path leads into, or nil.
func (ts Tables) column(path []string) *Column {
	if len(path) == 0 || ts[path[0]] == nil {
		return nil
	}
	_, index, rest, fault := ts[path[0]].locate(path[1:])
	if fault != nil {
		return nil
	}
	c := ts[path[0]].Columns[index]
	for _, part := range rest {
		if i, fault := columnNamed(c.Fields, part); fault == nil { // or else it is the number of a list's entry
			c = c.Fields[i]
		}
	}
	return c
}

// scale returns the scale of that column, or 1.
func (ts Tables) scale(path []string) float64 {
	if c := ts.column(path); c != nil {
		return c.reads.scale
	}
	return 1
}

// with returns the tables with a raw value in place of the one at a path whose first part names
// one of them. A fault in the path is reported at pos. ts itself stays as it is.
func (ts Tables) with(path []string, pos diag.Pos, raw *value.Node, report *diag.List) Tables {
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
			report.Add(fault.At(pos, old.Asset.Name))
		}
		return ts
	}
	*target = *raw

	t := *old
	t.Columns, t.elsewhere = slices.Clone(old.Columns), slices.Clip(old.elsewhere)
	column := newColumn(old.Columns[index].ColumnType, old.Len())
	w := newRowWriter(&t, report, func() string { return old.RowName(row) })
	defer w.faults.Close()
	for i := range old.Len() {
		if i == row {
			w.putNode(column, beforeScale(column, whole), pos)
		} else {
			column.appendRow(old.Columns[index], i, 0)
		}
	}
	if t.Columns[index] = column; slices.Contains(t.Key, index) {
		t.sortRows([]*tablePart{{columns: slices.Clone(t.Columns)}})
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
		if at, fault := columnNamed(c.Fields, field.Key); fault == nil {
			written.Fields[i].Value = beforeScale(c.Fields[at], field.Value)
		}
	}
	if c.reads.scale == 1 || n.Kind != value.Raw && n.Kind != value.Number {
		return &written
	}
	numbers := []cell.Cell{n.Cell}
	if split, fault := n.SplitFloats(); c.List && fault == nil {
		numbers = split
	}
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		x, fault := number.Float()
		if fault != nil {
			return n // reading it reports the fault
		}
		texts[i] = multiply(x, c.reads.scale)
	}
	written.Text = strings.Join(texts, ";")
	return &written
}

// locate finds the row and the column that a path starts with, and returns the rest of it.
func (t *Table) locate(path []string) (row, column int, rest []string, fault *cell.Fault) {
	if t.Key == nil || len(path) <= len(t.Key) {
		return 0, 0, nil, cell.Faultf(diag.UnknownName, "needs a row's key and a column after its name").
			WithHelp("write " + strings.Join(slices.Concat([]string{t.Asset.Name}, t.keyNames(), []string{"column"}), "."))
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
	column, fault = columnNamed(t.Columns, path[len(t.Key)])
	return row, column, path[len(t.Key)+1:], fault
}

func columnNamed(columns []*Column, text string) (int, *cell.Fault) {
	names := columnNames(columns)
	if name, found := schema.Match(text, names); found {
		return slices.Index(names, name), nil
	}
	return 0, cell.Faultf(diag.UnknownField, "has no column named %q", text).Suggesting(text, names)
}

// descend follows a path into a column's value.
func descend(c *Column, node *value.Node, path []string) (*value.Node, *cell.Fault) {
	for _, part := range path {
		n, err := strconv.Atoi(part)
		switch {
		case node.Is(value.List) && err == nil && n >= 1 && n <= len(node.Items):
			node = node.Items[n-1]
		case node.Is(value.Map):
			i, fault := columnNamed(c.Fields, part)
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

// node returns a row of a column as a new typed tree. What has no place of its own is put at pos.
func (t *Table) node(c *Column, row int, pos diag.Pos) *value.Node {
	start, end := c.Data.Span(row)
	if start < end {
		pos = t.writePos(c, start, pos)
	}
	switch {
	case c.Data.IsNull(row):
		return &value.Node{Kind: value.Null, Pos: pos}
	case !c.List:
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
