package decode

import (
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A packed cell holds a list, a map or a record as one text: Gold:5;Gem:1. Each list, map, pair and record in it
// is a level. A level with a separator of its own takes one part of the level outside it, and splits that. Any
// other level is inline: it uses up the parts of the level outside it in order, so 1,2,3,4 can be two points.

// A Role says where in a packed value a single value is.
type Role uint8

// The roles.
const (
	AsElement Role = iota // of a list
	AsKey                 // of a map
	AsValue               // of a map
	AsField               // of a record
)

// A PartFunc changes a single value of a packed cell before it is read. index says which of the cells it is in.
type PartFunc func(part cell.Cell, t *schema.Type, role Role, index int) cell.Cell

// Unpack splits some cells that hold one packed value together, and returns it as a raw tree. The edge between two
// cells separates the parts of the outermost level. change may be nil.
func (d *Decoder) Unpack(cells []*value.Node, t *schema.Type, s Subject, change PartFunc) *value.Node {
	u := unpacker{Decoder: d, scanner: &d.scanner, raw: true, change: change}
	return u.whole(cells, t, s)
}

// unpack is Unpack for one cell, and decodes each part as it goes.
func (d *Decoder) unpack(n *value.Node, t *schema.Type, s Subject) *value.Node {
	d.oneCell[0] = n
	u := unpacker{Decoder: d, scanner: &d.scanner}
	return u.whole(d.oneCell[:], t, s)
}

// An unpacker reads one packed value. Its methods return nil for a blank.
type unpacker struct {
	*Decoder
	*scanner
	raw    bool // single values are left as cells
	change PartFunc
	depth  int
	failed bool // the value nests too deeply, so the rest is passed over
}

func (u *unpacker) whole(cells []*value.Node, t *schema.Type, s Subject) *value.Node {
	for _, c := range cells {
		if fault := changedByExcel(c.Cell, t); fault != nil {
			return u.Fail(fault.At(c.Pos, u.Describe(s)))
		}
	}
	u.begin(cells, t.Separator)
	defer func() { u.cells = nil }()
	var n *value.Node
	if t.HasParts() {
		n = u.parts(t, s, false)
	} else {
		n = u.single(t, s, AsElement)
	}
	switch n = u.finish(n, t, s, mark{}); {
	case u.failed:
		return u.Fail(TooDeep.At(cells[0].Pos, u.Describe(s)))
	case n == nil:
		return u.nodes.New(value.Null, cells[0].Pos)
	}
	n.Pos = cells[0].Pos
	return n
}

// TooDeep is the fault of a value that needs more than table.MaxDepth levels of columns.
var TooDeep = cell.Faultf(diag.Limit, "is nested more than %d levels deep", table.MaxDepth).
	WithHelp("each level of a union counts as three levels; split the value over several rows that refer to each other")

// changedByExcel returns the fault of a cell that may have been typed with separators, and saved as something else.
func changedByExcel(c cell.Cell, t *schema.Type) *cell.Fault {
	if fault := c.Broken(); fault != nil || c.IsText() {
		return fault
	}
	const smallestGrouped = 1000
	first, made := firstSingle(t).Form, "the number"
	switch x, _ := c.Float(); {
	case c.Form == cell.Date:
		if made = "the date or time"; first == schema.Date || first == schema.DateTime || !t.SeparatesAt(":-/") {
			return nil
		}
	case c.Form == cell.Thousands && max(x, -x) >= smallestGrouped && t.SeparatesAt(","):
	case x == float64(int64(x)) || c.Form == cell.Percent:
		return nil
	case !t.SeparatesAt(".") && (first == schema.Number || !t.SeparatesAt(":")): // 1000:500 becomes a number of days
		return nil
	}
	return cell.Faultf(diag.Ambiguous, "is %s %s, which Excel may have made from a text with separators", made, c.Shown()).
		WithHelp("format the cell as text, and type it again")
}

// firstSingle returns the type of the first single value in a packed one.
func firstSingle(t *schema.Type) *schema.Type {
	for range table.MaxDepth {
		switch t.Form {
		case schema.List:
			t = t.Element
		case schema.Map:
			t = t.Key
		case schema.Record:
			t = t.Fields[0].Type
		default:
			return t
		}
	}
	return t
}

// value reads the next value of the current level.
func (u *unpacker) value(t *schema.Type, s Subject, role Role) *value.Node {
	switch {
	case !t.HasParts(), t.Separator == nil && t.Short != "": // a built-in kind's short form is one word
		return u.single(t, s, role)
	case t.Separator.Within(u.separator()):
		return u.parts(t, s, true)
	case u.skipBlank():
		return nil
	}
	from := u.push(t.Separator)
	n := u.finish(u.parts(t, s, false), t, s, from)
	u.pop()
	return n
}

// finish reports the parts that are left over at the end of a level.
func (u *unpacker) finish(n *value.Node, t *schema.Type, s Subject, from mark) *value.Node {
	if !u.more() {
		return n
	}
	extra := u.skipLevel()
	if u.failed || n.Is(value.Invalid) {
		return n
	}
	fault := diag.New(u.pos(), diag.WrongType, "%s is %s, which has too many parts; %s is left over", u.Describe(s), u.since(from), extra)
	if t.Form == schema.Record {
		fault.Help = "its fields are " + strings.Join(RecordType(t, n).FieldNames(), ", ")
	}
	return u.refuse(n, t, fault)
}

// refuse reports a fault of a value as a whole. The Invalid node keeps the fields of a record, for those who
// look for names in rows that are disabled.
func (u *unpacker) refuse(n *value.Node, t *schema.Type, fault diag.Diagnostic) *value.Node {
	invalid := u.Fail(fault)
	if t.InTable && t.Form == schema.Record {
		invalid.Fields = n.Entries()
	}
	return invalid
}

// part returns the next single value as a cell, which may be blank.
func (u *unpacker) part(t *schema.Type, role Role) (cell.Cell, diag.Pos) {
	part, index := u.next(!t.KeepsSpaces())
	if u.change != nil && part.Form != cell.Blank {
		part = u.change(part, t, role, index)
	}
	return part, u.cells[index].Pos
}

func (u *unpacker) single(t *schema.Type, s Subject, role Role) *value.Node {
	part, pos := u.part(t, role)
	if part.Form == cell.Blank {
		return nil
	}
	n := u.nodes.New(value.Raw, pos)
	if n.Cell = part; u.raw {
		return n
	}
	if t.Form == schema.Invalid {
		n.Kind = value.Invalid
	} else if fault := u.Scalar(n, t); fault != nil {
		return u.Fail(fault.At(pos, u.Describe(s)))
	}
	return n
}

// parts reads a list, a map or a record from the parts of the current level.
func (u *unpacker) parts(t *schema.Type, s Subject, inline bool) (n *value.Node) {
	if u.failed = u.failed || u.depth == table.MaxDepth; u.failed {
		u.skipLevel()
		return &value.Node{Pos: u.pos()}
	}
	u.depth++
	switch t.Form {
	case schema.List:
		n = u.packedList(t, s)
	case schema.Map:
		n = u.packedMap(t, s)
	default:
		n = u.packedRecord(t, s, inline)
	}
	u.depth--
	return n
}

func (u *unpacker) packedList(t *schema.Type, s Subject) *value.Node {
	list := u.nodes.New(value.List, u.pos())
	if s.Entry > 0 {
		u.Enter(s)
		defer u.Leave()
		s = Subject{}
	}
	for s.Entry = 1; u.more(); {
		if u.skipEnd() {
			continue
		}
		item := u.value(t.Element, s, AsElement)
		if item == nil {
			item = u.Fail(diag.New(u.pos(), diag.WrongType, "%s is blank", u.Describe(s)).
				WithHelp("fill in the empty item, or remove the extra separator"))
		}
		list.Items = u.nodes.AppendItem(list.Items, item)
		s.Entry++
	}
	return list
}

func (u *unpacker) packedMap(t *schema.Type, s Subject) *value.Node {
	n := u.nodes.New(value.Map, u.pos())
	entries := value.Fields{List: u.nodes.Fields(4)}
	if s.Entry > 0 {
		u.Enter(s)
		defer u.Leave()
		s = Subject{}
	}
	for s.Entry = 1; u.more(); {
		if u.skipEnd() {
			continue
		}
		from, inline := u.mark(), t.PairSeparator.Within(u.separator())
		if !inline {
			u.push(t.PairSeparator)
		}
		entry := u.pair(t, s, from)
		if !inline {
			entry.Value = u.finish(entry.Value, t, s, from)
			u.pop()
		}
		if u.raw || entry.Key == "" { // decoding a raw map reports its repeated keys
			entries.List = append(entries.List, entry)
		} else if entries.Add(entry) != nil {
			u.repeatedKey(entry, Subject{Name: s.Name})
		}
		s.Entry++
	}
	n.Fields = entries.List
	return n
}

// pair reads a key and its value. After a fault in the key, the value is Invalid.
func (u *unpacker) pair(t *schema.Type, s Subject, from mark) value.Field {
	part, pos := u.part(t.Key, AsKey)
	entry := value.Field{Pos: pos}
	key, fault := part.Name()
	hasValue := u.more()
	if hasValue {
		u.Enter(Subject{Name: s.Name})
		entry.Value = u.value(t.Element, Subject{Name: key}, AsValue)
		u.Leave()
	}
	ok := true
	switch {
	case part.Form == cell.Date:
		key = part.Text
	case fault != nil:
		entry.Value = u.Fail(fault.At(pos, "the key of "+u.Describe(s)))
		return entry
	case key == "" && entry.Value == nil:
		entry.Value = u.Fail(diag.New(pos, diag.WrongType, "%s is blank", u.Describe(s)).WithHelp("fill in the empty item, or remove the extra separator"))
		return entry
	case key == "":
		entry.Value = u.Fail(diag.New(pos, diag.MissingField, "%s is %s, which has no key", u.Describe(s), u.since(from)))
		return entry
	}
	switch {
	case entry.Value != nil:
	case hasValue && (t.Element.KeepsSpaces() || t.InTable && t.Element.Form == schema.List):
		entry.Value = u.nodes.New(value.Null, pos)
	case t.Short != "":
		entry.Value = &value.Node{Kind: value.Raw, Pos: pos, Cell: cell.Cell{Text: t.Short, Form: cell.Typed}}
	default:
		entry.Value = u.Fail(diag.New(pos, diag.MissingField, "%s is %s, which has a key but no value", u.Describe(s), u.since(from)))
	}
	if entry.Key = key; !u.raw {
		entry.Key, ok = u.Key(key, pos, t.Key, Subject{Name: s.Name})
	}
	if !ok {
		entry.Value = &value.Node{Pos: pos}
	}
	return entry
}

func (u *unpacker) packedRecord(t *schema.Type, s Subject, inline bool) *value.Node {
	n, from, fields := u.nodes.New(value.Map, u.pos()), u.mark(), t.Fields
	if t.Cases != nil {
		part, pos := u.part(fields[0].Type, AsField)
		if part.Form == cell.Blank && (inline || !u.more()) {
			return nil
		}
		word := u.nodes.New(value.Raw, pos)
		word.Cell = part
		if word = u.caseWord(word, t, s); word.Kind == value.Invalid {
			u.skipLevel() // nothing says how many of the parts are its own
			return word
		}
		fields = t.Cases[word.Integer].Fields[1:]
		n.Fields = append(u.nodes.Fields(len(fields)+1), value.Field{Key: table.CaseColumn, Pos: pos, Value: word})
	} else {
		n.Fields = u.nodes.Fields(len(fields))
	}
	for i := range fields {
		field := &fields[i]
		if !u.more() {
			if !field.Required && (!inline || field.Type.Element != nil) {
				continue
			}
			return u.refuse(n, t, diag.New(u.pos(), diag.MissingField, "%s is %s, which has no value for %s", u.Describe(s), u.since(from), field.Name).
				WithHelp("its fields are %s", strings.Join(RecordType(t, n).FieldNames(), ", ")))
		}
		u.Enter(s)
		part := u.value(field.Type, Subject{Name: field.Name}, AsField)
		if u.Leave(); part != nil {
			n.Fields = append(n.Fields, value.Field{Key: field.Name, Pos: part.Pos, Value: part})
		}
	}
	if inline && len(n.Fields) == 0 {
		return nil
	}
	return n
}

// separators reads a raw `sep`. It returns nil after a fault.
func (d *Decoder) separators(sep *value.Node) (levels []*schema.Separator) {
	const help = `put each separator in quotes: sep: [";", ":"]`
	listed := func(n *value.Node) []*value.Node {
		if n.Kind == value.List && len(n.Items) > 0 {
			return n.Items
		}
		return []*value.Node{n}
	}
	for _, level := range listed(sep) {
		var texts []string
		for _, text := range listed(level) {
			if text.Kind == value.Invalid {
				return nil
			}
			if text.Kind != value.Raw || text.Text == "" {
				d.Fail(diag.New(text.Pos, diag.WrongType, "a separator must be text, and cannot be empty").WithHelp(help))
				return nil
			}
			texts = append(texts, text.Text)
		}
		levels = append(levels, schema.NewSeparator(texts...))
	}
	return levels
}

// Packed returns a type with the separators of a raw `sep`. name is what messages call the value. After a fault it
// returns nil.
func (d *Decoder) Packed(t *schema.Type, sep *value.Node, name string) *schema.Type {
	levels := d.separators(sep)
	if levels == nil {
		return nil
	}
	packed, used := t.WithSeparators(levels)
	switch {
	case used == 0:
		d.Fail(diag.New(sep.Pos, diag.Conflict, "%s is a single value, so it has no `sep`", name).WithHelp("`sep` is only for a list, a map, a record or a union"))
	case used < len(levels):
		d.Fail(diag.New(sep.Pos, diag.Conflict, "`sep` has %d levels, and %s has only %d", len(levels), name, used).
			WithHelp(`to allow several separators at one level, put them in a list of their own: sep: [[";", "|"]]`))
	default:
		return packed
	}
	return nil
}
