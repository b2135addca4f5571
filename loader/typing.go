package loader

import (
	"fmt"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A typer turns raw trees into typed ones. Whatever it reports becomes Invalid.
type typer struct {
	report *diag.List
	nodes  value.Pool
	owner  string // the name of the asset at hand, for messages
	faulty bool   // the asset at hand has an error

	reported map[diag.Pos]diag.Code // so that a fault under an anchor is shown once, not for each alias
}

// A subject is how a message calls a value.
type subject struct {
	name  string // its field or key; empty for a whole asset
	entry int    // its place in that list, from 1; or 0
}

// subjectAt is what is under a key of a record or a map.
func subjectAt(shape *schema.Type, key string) subject {
	if shape.Key != nil && shape.Key.Form == schema.Number {
		return subject{name: "key " + key}
	}
	return subject{name: key}
}

func (t *typer) describe(s subject) string {
	switch {
	case s.name == "" && t.owner == "":
		return "the settings"
	case s.name == "":
		return fmt.Sprintf("%q", t.owner)
	}
	text := s.name
	if s.entry > 0 {
		text = fmt.Sprintf("entry %d in %s", s.entry, s.name)
	}
	if t.owner == "" {
		return text
	}
	return fmt.Sprintf("%s of %q", text, t.owner)
}

func (t *typer) fail(d diag.Diagnostic) *value.Node {
	if d.Pos.Column == 0 || t.reported[d.Pos] != d.Code {
		t.report.Add(d)
	}
	if t.reported == nil {
		t.reported = map[diag.Pos]diag.Code{}
	}
	t.reported[d.Pos], t.faulty = d.Code, true
	return &value.Node{Pos: d.Pos}
}

func (t *typer) twice(pos diag.Pos, first *value.Field) {
	t.fail(diag.New(pos, diag.Duplicate, "%q stands twice; the first is at %s", first.Key, first.Pos))
}

// misshapen reports a list, a map or a single value where another of the three is wanted.
func (t *typer) misshapen(n *value.Node, s subject, wanted string) *value.Node {
	found, help := "a list", ""
	switch {
	case n.Kind == value.Invalid:
		t.faulty = true
		return n
	case n.Broken() != nil:
		return t.fail(n.Broken().At(n.Pos, t.describe(s)))
	case n.Kind == value.Map:
		found = "a map"
	case isBlankNode(n):
		found = "blank"
	case n.Kind == value.Raw:
		if found = n.Shown(); strings.ContainsAny(n.Text, ":：") && n.Pos.Column != 0 {
			help = `a key needs ": " after it, a plain colon and a space`
		}
	}
	return t.fail(diag.New(n.Pos, diag.WrongType, "%s must be %s, but is %s", t.describe(s), wanted, found).WithHelp("%s", help))
}

func isBlankNode(n *value.Node) bool {
	return n.Kind == value.Null || n.Kind == value.Raw && n.IsBlank()
}

// optional types a value that may be left blank, and returns nil if it is.
func (t *typer) optional(n *value.Node, shape *schema.Type, s subject) *value.Node {
	switch {
	case !isBlankNode(n) || isNamedNull(n, shape):
		return t.value(n, shape, s)
	case !shape.KeepsBlank:
		return nil
	case shape.Form == schema.Text:
		return t.nodes.New(value.Text, n.Pos)
	}
	return t.nodes.New(value.Null, n.Pos)
}

// isNamedNull is true of "Null" and "NULL" where a name or text is wanted.
func isNamedNull(n *value.Node, shape *schema.Type) bool {
	return n.Kind == value.Null && strings.HasPrefix(n.Text, "N") &&
		(shape.Form == schema.Name || shape.Form == schema.Text || shape.Form == schema.List || shape.Short != "")
}

func (t *typer) value(n *value.Node, shape *schema.Type, s subject) *value.Node {
	if isNamedNull(n, shape) {
		n = &value.Node{Kind: value.Raw, Pos: n.Pos, Cell: n.Cell}
	}
	switch {
	case n.Kind == value.Invalid:
		t.faulty = true
		return n
	case shape.Form == schema.Raw:
		kept := t.nodes.New(n.Kind, n.Pos) // n would keep in memory all that was allocated with it
		*kept = *n
		return kept
	case shape.Form == schema.List:
		return t.list(n, shape, s)
	case shape.Form == schema.Map:
		return t.dictionary(n, shape, s)
	case shape.Form == schema.Record, n.Kind == value.Map && len(shape.Fields) > 0:
		return t.record(n, shape, s)
	}
	return t.scalar(n, shape, s)
}

// isInSheet tells a cell from YAML, whose every value has a column.
func isInSheet(n *value.Node) bool { return n.Pos.Column == 0 }

func (t *typer) list(n *value.Node, shape *schema.Type, s subject) *value.Node {
	items := n.Items
	if n.Kind != value.List {
		var fault *cell.Fault
		if items, fault = unbracketed(n, shape.Element); fault != nil {
			return t.fail(fault.At(n.Pos, t.describe(s)))
		}
	}
	list := t.nodes.New(value.List, n.Pos)
	list.Items = make([]*value.Node, len(items))
	for i, item := range items {
		if len(items) > 1 {
			s.entry = i + 1
		}
		list.Items[i] = t.value(item, shape.Element, s)
	}
	return list
}

// unbracketed returns the items of a list that is written without brackets. Names have no commas,
// so they are split wherever they stand; numbers and text only in a cell.
func unbracketed(n *value.Node, element *schema.Type) (items []*value.Node, fault *cell.Fault) {
	var cells []cell.Cell
	switch form := element.Form; {
	case n.Kind != value.Raw:
		return []*value.Node{n}, nil
	case form == schema.Name, form == schema.Word, element.Short != "",
		isInSheet(n) && (form == schema.Text || form == schema.Integer):
		cells, fault = n.Split()
	case isInSheet(n) && form == schema.Number:
		cells, fault = n.SplitFloats()
	default:
		return []*value.Node{n}, nil
	}
	offset := 0
	for _, c := range cells {
		item := &value.Node{Kind: value.Raw, Pos: n.Pos, Cell: c}
		if offset += strings.Index(n.Text[offset:], c.Text); offset > 0 && offset < 200 {
			item.Pos = n.Pos.Within(n.Text, offset)
		}
		items, offset = append(items, item), offset+len(c.Text)
	}
	return items, fault
}

// dictionary types a Map, whose keys the designer chooses.
func (t *typer) dictionary(n *value.Node, shape *schema.Type, s subject) *value.Node {
	entries := n.Fields
	if n.Kind == value.Raw && shape.Short != "" && n.Broken() == nil {
		implied := &value.Node{Kind: value.Raw, Pos: n.Pos, Cell: cell.Cell{Text: shape.Short, Form: cell.Typed}}
		entries = []value.Field{{Key: n.Text, Pos: n.Pos, Value: implied}}
	} else if n.Kind != value.Map {
		return t.misshapen(n, s, "a map, as in {key: value}")
	}
	fields := value.NewFields(len(entries))
	for _, entry := range entries {
		key, ok := t.key(entry.Key, entry.Pos, shape.Key, s)
		if !ok {
			// The entry stays, so that what depends on the whole map is not judged without it.
			fields.Add(value.Field{Key: entry.Key, Pos: entry.Pos, Value: &value.Node{Pos: entry.Pos}})
			continue
		}
		if typed := t.optional(entry.Value, shape.Element, subjectAt(shape, key)); typed != nil {
			if first := fields.Add(value.Field{Key: key, Pos: entry.Pos, Value: typed}); first != nil {
				t.twice(entry.Pos, first)
			}
		}
	}
	node := t.nodes.New(value.Map, n.Pos)
	node.Fields = fields.List
	return node
}

// record types a Map with fixed fields, or the bare value that is short for one.
func (t *typer) record(n *value.Node, shape *schema.Type, s subject) *value.Node {
	if n.Kind == value.Raw && shape.Short != "" {
		typed := t.value(n, shape.Field(shape.Short).Type, s)
		node := t.nodes.New(value.Map, n.Pos)
		node.Fields = []value.Field{{Key: shape.Short, Pos: n.Pos, Value: typed}}
		return node
	}
	if n.Kind != value.Map {
		if shape.Short != "" {
			if fault, is := t.listForRange(n, shape.Field(shape.Short).Type, s); is {
				return t.fail(fault)
			}
			return t.misshapen(n, s, wantedFor(shape.Field(shape.Short).Type)+", or a map of fields")
		}
		return t.misshapen(n, s, "a map of fields")
	}
	fields := value.NewFields(len(n.Fields))
	var unknown []value.Field
	for _, entry := range n.Fields {
		field := shape.Field(entry.Key)
		if field == nil {
			unknown = append(unknown, entry)
		} else if typed := t.optional(entry.Value, field.Type, subject{name: field.Name}); typed != nil {
			if first := fields.Add(value.Field{Key: field.Name, Pos: entry.Pos, Value: typed}); first != nil {
				t.twice(entry.Pos, first)
			}
		}
	}
	for _, entry := range unknown {
		// What was probably meant counts as written, so that it is not also reported as missing.
		if meant, placeholder := t.unknownField(entry.Key, entry.Pos, shape, s); meant != "" {
			placeholder.Cell = entry.Value.Cell
			fields.Add(value.Field{Key: meant, Pos: entry.Pos, Value: placeholder})
		}
	}
	node := t.nodes.New(value.Map, n.Pos)
	node.Fields = fields.List
	return node
}

// unknownField reports a field that a Record does not have, and returns the one meant, if any.
func (t *typer) unknownField(key string, pos diag.Pos, shape *schema.Type, s subject) (meant string, invalid *value.Node) {
	names := shape.FieldNames()
	fault := diag.New(pos, diag.UnknownField, "%s has no field %q", t.describe(s), key)
	if s.name == "" && t.owner == "" {
		fault = diag.New(pos, diag.UnknownField, "no setting is called %q", key)
	}
	fault.Width = len([]rune(key))
	if outer, inner, dotted := strings.Cut(key, "."); dotted && slices.Contains(names, outer) {
		return outer, t.fail(fault.WithHelp("dots nest only in a sheet's headers; write %s: {%s: ...}", outer, inner))
	}
	if meant, found := diag.Nearest(key, names); found {
		return meant, t.fail(fault.Suggesting(key, names))
	}
	for _, byAttribute := range []string{"stats", "add"} {
		if slices.Contains(names, byAttribute) {
			return "", t.fail(fault.WithHelp("if it is an attribute, write %s: {%s: ...}; the fields are %s", byAttribute, key, strings.Join(names, ", ")))
		}
	}
	return "", t.fail(fault.WithHelp("its fields are %s", strings.Join(names, ", ")))
}
