package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// HoldsYAML reports whether a cell of a field with that type is written in YAML.
func HoldsYAML(c cell.Cell, t *schema.Type) bool {
	text := cell.Trim(c.Text)
	if isLeaf(t) || !c.IsText() || text == "" || t.Separator != nil {
		return false
	}
	if inside, _, _ := strings.Cut(text, "}"); t.ShortIsList() && text[0] == '{' && !strings.Contains(inside, ":") {
		return false // "{Stages(Stage).scenario}" is a text that starts with a formula
	}
	switch t.Form {
	case schema.Raw:
		return !slices.ContainsFunc(t.Alternatives, func(t *schema.Type) bool { return t.KeepsSpaces() }) &&
			slices.ContainsFunc(t.Alternatives, func(t *schema.Type) bool { return HoldsYAML(c, t) })
	case schema.Magnitude:
		return text[0] == '{' || text[0] == '['
	case schema.List:
		if t.Element.Form == schema.Text { // "[boss] roars" is a text
			return text[0] == '[' && text[len(text)-1] == ']'
		}
		return text[0] == '[' || text[0] == '{' || strings.HasPrefix(text, "- ") && !isLeaf(t.Element)
	}
	return text[0] == '{' || text[0] == '[' || t.Form == schema.Map && strings.Contains(text, ": ")
}

// Tree returns an entry, without its key, as a raw Map; if only is not "", with that field alone. A
// blank cell has no place in it. Faults go to the reporter, and leave Invalid nodes.
func (l *Layout) Tree(e *Entry, only string, faults *Reporter) *value.Node {
	pos := l.ValuePos(l.Keys[0], &e.Rows[0][l.Keys[0]])
	if pos.Source != l.Source {
		pos = l.Pos(diag.Cell{Row: e.Row, Column: 1})
	}
	b := treeBuilder{Layout: l, entry: e, faults: faults, root: &value.Node{Kind: value.Map, Pos: pos}}
	columns := l.ColumnsOf(only)
	for i, row := range e.Rows {
		b.row, b.further = row, i > 0
		// What a row repeats only completes the list elements that its new values have made.
		for _, repeated := range []bool{false, true} {
			for _, column := range columns {
				if v := &row[column]; v.repeated == repeated && v.Form != cell.Blank && (l.Columns[column].span == nil || !v.IsBlank() && b.startsSpan(column)) {
					b.add(column, v, only)
				}
			}
		}
		b.endRow()
	}
	return b.root
}

type treeBuilder struct {
	*Layout
	entry    *Entry
	faults   *Reporter
	root     *value.Node
	decoder  *decode.Decoder // made for the first packed cell
	row      []Value         // the current one
	further  bool            // the current row is not the entry's first
	elements []element       // those that it makes
	highest  int             // of their numbers
}

type element struct {
	list  *value.Node
	index int
	node  *value.Node
	field *Field // of the column that made it
}

func (b *treeBuilder) fail(pos diag.Pos, fault *cell.Fault, what string) *value.Node {
	b.faults.Add(pos, fault, what+" of "+strconv.Quote(b.Name(b.entry)))
	return &value.Node{Pos: pos}
}

func (b *treeBuilder) add(column int, v *Value, only string) {
	field, pos, header := b.field(column, v), b.ValuePos(column, v), b.Columns[column].named
	if v.own != nil {
		if header = b.Pos(v.own.at); v.own.fault != nil {
			b.fail(header, v.own.fault, "the name of a field")
		}
	}
	if field == nil || field.Type == nil || only != "" && field.Path[0].Key != only || v.IsBlank() && field.Type.Form != schema.Text {
		return
	}
	if v.IsBlank() && (field.Grows || b.isFurther(v)) || v.repeated && field.element() == "" {
		return
	}
	node := b.root
	for i, step := range field.Path {
		last := i == len(field.Path)-1
		child := b.child(node, step, last)
		if child == nil && step.Index == eachRow && len(node.Items) > 0 && b.continuesElement(field, i, v) {
			child = node.Items[len(node.Items)-1]
		}
		if child == nil {
			if v.repeated && step.Index == eachRow || v.repeated && i <= slices.IndexFunc(field.Path, func(step Step) bool { return step.Index != 0 }) {
				return
			}
			child = &value.Node{Kind: value.Null, Pos: pos}
			switch {
			case step.Index != 0:
				b.elements, b.highest = append(b.elements, element{node, step.Index, child, field}), max(b.highest, step.Index)
			case step.Chosen:
				node.Fields = append(node.Fields, value.Field{Key: step.Key, Pos: header, Value: child})
			default:
				node.Fields = append(node.Fields, value.Field{Key: step.Key, Pos: pos, Value: child})
			}
		}
		next := &value.Node{Kind: value.Map, Pos: pos}
		if last {
			next = b.leaf(column, field, v.Cell, pos)
		} else if field.Path[i+1].Index != 0 {
			next.Kind = value.List
		}
		if !b.join(child, next, field) {
			return
		}
		node = child
	}
}

// continuesElement reports whether a value belongs to the last element of the list that the i-th step of its field
// leads into. It does if it is for a list inside that element, and the row has none of the element's other fields.
func (b *treeBuilder) continuesElement(field *Field, i int, v *Value) bool {
	isInInnerList := func(f *Field) bool {
		return slices.ContainsFunc(f.Path[i+1:], func(step Step) bool { return step.Index == eachRow })
	}
	if !b.further || !b.shape.Type.InTable || !isInInnerList(field) && (v.repeated || !grows(field.Type)) {
		return false
	}
	canStart := false
	for _, slot := range b.ColumnsOf(field.Path[0].Key) {
		other := b.Columns[slot].Field
		if other == nil || len(other.Path) <= i || !slices.Equal(other.Path[:i+1], field.Path[:i+1]) || isInInnerList(other) || grows(other.Type) {
			continue
		}
		if canStart = true; b.hasNewValue([]int{slot}) {
			return false
		}
	}
	return canStart
}

// isFurther reports whether a value is in a row below the entry's first.
func (b *treeBuilder) isFurther(v *Value) bool { return v.At.Row > b.entry.Row }

// child returns what a step leads to, if an earlier value has made it.
func (b *treeBuilder) child(node *value.Node, step Step, last bool) *value.Node {
	if step.Index == 0 && last && !b.overlaps && !b.further || step.Index > b.highest {
		return nil // a wide row would take quadratic time to learn so
	}
	if step.Index == 0 {
		return node.Get(step.Key)
	}
	for _, e := range slices.Backward(b.elements) {
		if e.list == node && e.index == step.Index {
			return e.node
		}
	}
	return nil
}

// join puts a value into a node, which is Null if it has none yet, and reports whether it fits.
func (b *treeBuilder) join(node, more *value.Node, field *Field) bool {
	switch {
	case node.Kind == value.Null:
		*node = *more
	case node.Kind == value.Invalid:
		return false
	case more.Kind == value.Invalid:
		*node = *more
	case node.Kind == value.List && more.Kind == value.List:
		node.Items = append(node.Items, more.Items...)
	case node.Kind == value.Map && more.Kind == value.Map && (grows(field.Type) || // decoding a map reports its repeated keys
		!slices.ContainsFunc(more.Fields, func(f value.Field) bool { return node.Field(f.Key) != nil })):
		node.Fields = append(node.Fields, more.Fields...)
	default:
		*node = *b.fail(more.Pos, cell.Faultf(diag.Conflict, "is also given at %s", node.Pos), field.Name)
	}
	return node.Kind != value.Invalid
}

func (b *treeBuilder) leaf(column int, field *Field, c cell.Cell, pos diag.Pos) *value.Node {
	// A word may stand for YAML even in a packed column. That is the way to write what separators cannot.
	isYAML := b.Columns[column].span == nil && HoldsYAML(c, field.Type) ||
		b.row[column].translated && len(b.Columns[column].span) <= 1 && (strings.HasPrefix(c.Text, "[") || strings.HasPrefix(c.Text, "{"))
	switch {
	case b.Columns[column].Broken:
		return &value.Node{Pos: pos, Cell: c}
	case c.Broken() != nil:
		return b.fail(pos, c.Broken(), field.Name)
	case !isYAML && (b.Columns[column].span != nil || field.Type.IsPacked()):
		return b.unpack(column, field)
	case isYAML:
		var found diag.List
		node := yaml.ReadValue(c.Text, pos, &found)
		for _, d := range found.Sorted() {
			b.faults.AddBuilt(d)
		}
		if field.isList() && node.Kind == value.Map {
			return &value.Node{Kind: value.List, Pos: pos, Items: []*value.Node{node}}
		}
		return node
	case !field.isList() || field.Type.Element.Form == schema.Record && field.Type.Element.Short == "" && field.Type.Element.Cases == nil:
		return &value.Node{Kind: value.Raw, Pos: pos, Cell: c}
	case field.Type.Element.Element != nil, field.Type.Element.Form == schema.Condition: // the cell is one inner list, or one condition with its commas
		return &value.Node{Kind: value.List, Pos: pos, Items: []*value.Node{{Kind: value.Raw, Pos: pos, Cell: c}}}
	}
	items, fault := c.AppendSplit(nil, field.Type.Element.Form == schema.Number)
	if fault != nil {
		return b.fail(pos, fault, field.Name)
	}
	list := &value.Node{Kind: value.List, Pos: pos}
	for _, item := range items {
		list.Items = append(list.Items, &value.Node{Kind: value.Raw, Pos: pos, Cell: item})
	}
	return list
}

// endRow adds the row's elements to their lists, in the order of their numbers.
func (b *treeBuilder) endRow() {
	slices.SortStableFunc(b.elements, func(x, y element) int { return cmp.Compare(x.index, y.index) })
	leading := map[*value.Node]int{} // how many elements have been put at the front of each list
	for _, e := range b.elements {
		// A curve's values stand for x = 1, 2, 3, so closing a gap would move the rest.
		if b.shape.Name == string(schema.Curves) && e.index != eachRow && e.index-1 > len(e.list.Items)+1 && e.list.Kind == value.List {
			*e.list = *b.fail(e.node.Pos, cell.Faultf(diag.MissingField, "has a blank before it"), e.field.Name)
		}
		// Columns that are numbered from the start come before a cell that holds a whole list.
		const numberOne = 2
		place, leads := leading[e.list]
		if leads = e.index != eachRow && (leads || b.overlaps && !b.further && e.index <= numberOne); leads {
			e.list.Items, leading[e.list] = slices.Insert(e.list.Items, place, e.node), place+1
		} else {
			e.list.Items = append(e.list.Items, e.node)
		}
	}
	b.elements, b.highest = b.elements[:0], 0
}
