package datatable

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A treeReader turns the rows of columns back into typed trees. Its numbers are after their scale.
type treeReader struct {
	*Table
	ownOnly bool // it leaves out what the row does not write itself: defaults, nulls and empty lists
}

// field is row for a column or the field of a record. It returns nil for what is left out.
func (r treeReader) field(c *Column, row int, pos diag.Pos) *value.Node {
	if start, end := c.Data.Span(row); r.ownOnly && (c.Data.IsNull(row) || start == end || c.IsDefault(start)) {
		return nil
	}
	return r.row(c, row, pos)
}

// row returns one row of a column as a new tree. A value with no position of its own gets pos.
func (r treeReader) row(c *Column, row int, pos diag.Pos) *value.Node {
	start, end := c.Data.Span(row)
	if start < end {
		pos = r.writePos(c, start, pos)
	}
	switch {
	case c.Data.IsNull(row):
		return &value.Node{Kind: value.Null, Pos: pos}
	case !c.isList():
		return r.element(c, row, pos)
	}
	n := &value.Node{Kind: value.List, Pos: pos}
	if c.layout == table.Map {
		n.Kind = value.Map
	}
	for i := start; i < end; i++ {
		if c.layout == table.Map {
			key := r.element(c.Fields[0], i, pos)
			n.Fields = append(n.Fields, value.Field{Key: beforeScale(c.Type.Key, key).Text, Pos: key.Pos, Value: r.row(c.Fields[1], i, key.Pos)})
		} else {
			n.Items = append(n.Items, r.element(c, i, pos))
		}
	}
	return n
}

func (r treeReader) element(c *Column, i int, pos diag.Pos) *value.Node {
	node := &value.Node{Kind: value.Text, Pos: r.writePos(c, i, pos)}
	switch c.Data.Type {
	case table.Nested:
		return r.row(c.Fields[0], i, node.Pos)
	case table.Record:
		node.Kind, node.Fields = value.Map, r.appendFields(nil, c.Fields, i, node.Pos)
	case table.Union:
		node.Kind, node.Fields = value.Map, r.appendFields(nil, []*Column{c}, i, node.Pos)
	case table.Flags:
		node.Cell = decode.FlagsCell(c.Data.Ints[i], c.Element)
	default:
		v := c.Data.Element(i)
		node.Cell = cell.Cell{Text: v.String(), Form: cell.Typed}
		if number, isNumber := v.Number(); isNumber {
			node.Kind, node.Number = value.Number, number
		} else if v.Kind == table.BoolKind {
			node.Kind, node.Bool = value.Bool, v.Int != 0
		}
	}
	return node
}

func (r treeReader) appendFields(fields []value.Field, columns []*Column, row int, pos diag.Pos) []value.Field {
	for _, c := range columns {
		if c.layout != table.Union {
			if n := r.field(c, row, pos); n != nil {
				fields = append(fields, value.Field{Key: c.Name, Pos: pos, Value: n})
			}
		} else if record, ownRow := c.Data.Case(row); record != nil {
			word := &value.Node{Kind: value.Text, Pos: r.writePos(c, row, pos), Cell: cell.Cell{Text: record.Name, Form: cell.Typed}}
			fields = append(fields, value.Field{Key: c.Name, Pos: pos, Value: word})
			fields = r.appendFields(fields, c.Fields[c.Data.Codes[row]].Fields, ownRow, pos)
		}
	}
	return fields
}

// beforeScale returns a copy of a value with its numbers as cells would have them. Its packed texts are unpacked.
func beforeScale(t *schema.Type, n *value.Node) *value.Node {
	if n == nil || t == nil {
		return n
	}
	if d := decode.Quiet(); n.Kind == value.Raw && t.IsPacked() && !n.IsBlank() {
		unpacked := d.Unpack([]*value.Node{n}, t, decode.Subject{}, nil)
		if d.Faulty {
			return n // reading it reports the fault
		}
		n = unpacked
	}
	written := *n
	written.Items, written.Fields = slices.Clone(n.Items), slices.Clone(n.Fields)
	for i, item := range n.Items {
		written.Items[i] = beforeScale(t.Element, item)
	}
	for i, field := range n.Fields {
		written.Fields[i].Value = beforeScale(decode.EntryType(t, n, field.Key), field.Value)
	}
	single := t
	for single.Form == schema.List {
		single = single.Element
	}
	if single.Scale == 1 || n.Kind != value.Raw && n.Kind != value.Number {
		return &written
	}
	numbers := []cell.Cell{n.Cell}
	if split, fault := n.SplitFloats(); single != t && fault == nil {
		numbers = split
	}
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		x, fault := number.Float()
		if fault != nil {
			return n
		}
		texts[i] = cell.Multiply(x, single.Scale)
	}
	written.Text = strings.Join(texts, ";")
	return &written
}

// A step is one part of a path into a value.
type step struct {
	key   string // of a map or a record, in its standard spelling
	index int    // of a list, from 0
	into  *schema.Type
}

// stepInto reads a part of a path into a value, which may be nil. The step may lead to something that the value
// does not have yet: a key, a field, or the entry after a list's last.
func stepInto(t *schema.Type, n *value.Node, part, name string) (step, *cell.Fault) {
	switch t.Form {
	case schema.List:
		if place, err := strconv.Atoi(part); err == nil && place >= 1 && place <= len(n.Elements())+1 {
			return step{index: place - 1, into: t.Element}, nil
		}
	case schema.Map:
		if key, ok := decode.Quiet().Key(part, diag.Pos{}, t.Key, decode.Subject{}); ok {
			return step{key: key, into: t.Element}, nil
		}
	case schema.Flags:
		if i, found := t.WordIndex(part); found {
			return step{key: t.Words[i], into: newType(schema.Bool)}, nil
		}
	case schema.Record:
		record := decode.RecordType(t, n)
		i, fault := fieldNamed(record, part)
		if fault != nil {
			return step{}, noField(t, record, part, name)
		}
		return step{key: record.Fields[i].Name, into: record.Fields[i].Type}, nil
	}
	return step{}, noPart(part, name)
}

func noPart(part, name string) *cell.Fault {
	return cell.Faultf(diag.UnknownName, "has no %q in this row's %s", part, name)
}

// noField is the fault for a field that a record lacks. If t is a union, record is the value's case.
func noField(t, record *schema.Type, part, name string) *cell.Fault {
	fault := cell.Faultf(diag.UnknownField, "has no field %q in this row's %s", part, name)
	if slices.ContainsFunc(t.Cases, func(other *schema.Type) bool { return other.HasField(part) }) {
		return fault.WithHelp("that is a field of another case; set `type` first, or set the whole value")
	}
	return fault.Suggesting(part, record.FieldNames())
}

// fieldNamed returns the index of a field of a row or a record.
func fieldNamed(record *schema.Type, name string) (int, *cell.Fault) {
	if i, found := record.Index.Index(name); found && record.Form == schema.Record {
		return i, nil
	}
	return 0, cell.Faultf(diag.UnknownField, "has no column named %q", name).Suggesting(name, record.FieldNames())
}

// in returns what the step leads to in a value of a type, or nil.
func (s step) in(t *schema.Type, n *value.Node) *value.Node {
	switch {
	case t.Form == schema.Flags && n != nil:
		set := flagsIn(t, n)&s.flag(t) == s.flag(t)
		return &value.Node{Kind: value.Bool, Pos: n.Pos, Bool: set, Cell: cell.Cell{Text: strconv.FormatBool(set), Form: cell.Typed}}
	case t.Form != schema.List:
		return n.Get(s.key)
	case s.index < len(n.Elements()):
		return n.Items[s.index]
	}
	return nil
}

func (s step) flag(t *schema.Type) int64 { return t.Numbers[slices.Index(t.Words, s.key)] }

func flagsIn(t *schema.Type, n *value.Node) int64 {
	if n == nil {
		return 0
	}
	return decode.Quiet().Value(n, t, decode.Subject{}).Integer
}

// A replacement puts a raw value at a path in a column. It changes no tree, and shares what it leaves alone.
type replacement struct {
	with   *value.Node // its numbers are after their scale
	column string
}

// in returns a row's own value with the replacement at a path. whole is that value with its defaults; if the row has
// no value of its own, that is copied. Either may be nil.
func (r replacement) in(t *schema.Type, own, whole *value.Node, path []string) (*value.Node, *cell.Fault) {
	if len(path) == 0 {
		return beforeScale(t, r.with), nil
	}
	if own == nil {
		own = whole
	}
	s, fault := stepInto(t, whole, path[0], r.column)
	if fault != nil {
		return nil, fault
	}
	inner, fault := r.in(s.into, s.in(t, own), s.in(t, whole), path[1:])
	if fault != nil {
		return nil, fault
	}
	result := &value.Node{Kind: value.Map, Pos: r.with.Pos, Fields: own.Entries()}
	if own != nil && own.Kind != value.Null {
		result.Pos = own.Pos
	}
	removes := inner.Kind == value.Null
	switch t.Form {
	case schema.List:
		result.Kind, result.Items = value.List, slices.Clone(own.Elements())
		if result.Items = slices.Replace(result.Items, s.index, min(s.index+1, len(result.Items)), inner); removes {
			result.Items = slices.Delete(result.Items, s.index, s.index+1)
		}
		return result, nil
	case schema.Flags:
		sum := flagsIn(t, own) &^ s.flag(t)
		set, fault := inner.Cell.Bool()
		if set {
			sum |= s.flag(t)
		} else if fault != nil && !removes {
			return nil, cell.Faultf(fault.Code, "has the flag %s, which %s", s.key, fault.Message)
		}
		return &value.Node{Kind: value.Raw, Pos: r.with.Pos, Cell: decode.FlagsCell(sum, t)}, nil
	case schema.Map:
		if removes {
			inner = nil
		}
	}
	result = result.With(value.Field{Key: s.key, Pos: r.with.Pos, Value: inner})
	if record := decode.RecordType(t, result); t.Cases != nil { // a new case does not have the fields of the old one
		result.Fields = slices.DeleteFunc(slices.Clone(result.Fields), func(f value.Field) bool { return !record.HasField(f.Key) })
	}
	return result, nil
}
