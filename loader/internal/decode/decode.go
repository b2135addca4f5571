// Package decode turns raw values into typed ones, as a schema.Type directs. It is the one decoder
// for settings, assets and the cells of tables.
//
// Decoder.Scalar reads one cell. Decoder.Value walks a raw tree of lists, maps and records, and
// calls Scalar for each leaf. A packed cell is split as it is decoded.
package decode

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A Decoder turns raw values into typed ones. A value whose fault it reports becomes Invalid.
// One goroutine at a time may use it.
type Decoder struct {
	Report func(diag.Diagnostic)
	Faulty bool // it has met an error since the caller last cleared this

	// Messages name the asset Owner or, if Row is set, the row that it returns.
	Owner string
	Row   func() string

	// If Unsplit is set, a text that stands for a table's list of strings is one element and not a
	// list with separators. Unsplit is called with each such text.
	Unsplit func(*value.Node)

	nodes    value.Pool
	outer    []Subject // the values around the one that is being read, outermost first
	scanner  scanner
	oneCell  [1]*value.Node
	reported map[diag.Pos]diag.Code // so that a fault under a YAML anchor is shown once, not for each alias
	guesses  map[misspelling]string // the field that each unknown one probably means
	compared int                    // how many words have been compared with misspelt ones
}

// New returns a decoder that reports to a list.
func New(report *diag.List) *Decoder {
	return &Decoder{Report: func(d diag.Diagnostic) { report.Add(d) }}
}

// Quiet returns a decoder that reports nothing. Its Faulty still tells whether it has met an error.
func Quiet() *Decoder { return &Decoder{Report: func(diag.Diagnostic) {}} }

// A Subject names a value in a message.
type Subject struct {
	Name  string // its field or key; empty for a whole asset
	Entry int    // its place in that list, from 1; or 0
}

// SubjectAt returns the subject for the value of a key in a record or a map.
func SubjectAt(t *schema.Type, key string) Subject {
	if t.Key != nil && t.Key.Form == schema.Number {
		return Subject{Name: "key " + key}
	}
	return Subject{Name: key}
}

// Enter makes messages name a value after the subjects that follow, until Leave: `count of entry 2 in cost`.
func (d *Decoder) Enter(s Subject) { d.outer = append(d.outer, s) }

// Leave undoes the last Enter.
func (d *Decoder) Leave() { d.outer = d.outer[:len(d.outer)-1] }

// Reuse lets the decoder use again the memory of all the values that it has returned.
func (d *Decoder) Reuse() { d.nodes.Reuse() }

// Describe names a value in a message: `entry 2 in tags of "Burn"`.
func (d *Decoder) Describe(s Subject) string {
	const most = 8 // of a value that is nested deeply, the innermost levels and the outermost
	subjects := append(slices.Clone(d.outer), s)
	if len(subjects) > most {
		subjects = slices.Replace(subjects, 1, len(subjects)-most+1, Subject{Name: "..."})
	}
	var parts []string
	for _, s := range slices.Backward(subjects) {
		switch {
		case s.Entry > 0 && s.Name != "":
			parts = append(parts, fmt.Sprintf("entry %d in %s", s.Entry, s.Name))
		case s.Entry > 0:
			parts = append(parts, fmt.Sprint("entry ", s.Entry))
		case s.Name != "":
			parts = append(parts, s.Name)
		}
	}
	if d.Row != nil && d.Row() != "" {
		parts = append(parts, d.Row())
	} else if d.Owner != "" {
		parts = append(parts, strconv.Quote(d.Owner))
	}
	return cmp.Or(strings.Join(parts, " of "), "the settings")
}

// Fail reports a fault, and returns an Invalid node at its position.
func (d *Decoder) Fail(fault diag.Diagnostic) *value.Node {
	if d.reported[fault.Pos] != fault.Code || len(d.scanner.cells) > 0 { // the parts of a packed cell share its position
		d.Report(fault)
	}
	if fault.Pos.Column > 0 {
		if d.reported == nil {
			d.reported = map[diag.Pos]diag.Code{}
		}
		d.reported[fault.Pos] = fault.Code
	}
	d.Faulty = true
	return &value.Node{Pos: fault.Pos}
}

// Duplicate reports a key that repeats an earlier one.
func (d *Decoder) Duplicate(pos diag.Pos, first *value.Field) {
	d.Fail(diag.New(pos, diag.Duplicate, "%q appears twice; the first is at %s", first.Key, first.Pos))
}

// WrongShape reports a list, a map or a scalar where another of the three is wanted.
func (d *Decoder) WrongShape(n *value.Node, s Subject, wanted string) *value.Node {
	found, help := "a list", ""
	switch {
	case n.Kind == value.Invalid:
		d.Faulty = true
		return n
	case n.Broken() != nil:
		return d.Fail(n.Broken().At(n.Pos, d.Describe(s)))
	case n.Kind == value.Map:
		found = "a map"
	case n.IsNullOrBlank():
		found = "blank"
	case n.Kind == value.Raw:
		if found = n.Shown(); strings.ContainsAny(n.Text, ":：") && n.Pos.Column != 0 {
			help = `put ": " after a key: an English colon and a space`
		}
	}
	return d.Fail(diag.New(n.Pos, diag.WrongType, "%s must be %s, but is %s", d.Describe(s), wanted, found).WithHelp("%s", help))
}

// Optional decodes a value that may be blank. For a blank it returns nil, unless the type keeps blanks.
func (d *Decoder) Optional(n *value.Node, t *schema.Type, s Subject) *value.Node {
	switch blank := n.Kind == value.Null || n.Kind == value.Raw && IsBlank(n.Cell, t); {
	case !blank || isNamedNull(n, t):
		return d.Value(n, t, s)
	case !t.KeepsBlank:
		return nil
	case t.Form == schema.Text && !t.InTable:
		return d.nodes.New(value.Text, n.Pos)
	}
	return d.nodes.New(value.Null, n.Pos)
}

// isNamedNull reports whether "Null" or "NULL", which YAML reads as null, stands where a name or text is wanted.
func isNamedNull(n *value.Node, t *schema.Type) bool {
	if n.Kind != value.Null || !strings.HasPrefix(n.Text, "N") {
		return false
	}
	switch t.Form {
	case schema.Name, schema.Text, schema.Path, schema.Date, schema.List:
		return true
	case schema.Enum, schema.Flags:
		return t.InTable
	default:
		return t.Short != ""
	}
}

// Value decodes a value that must not be blank.
func (d *Decoder) Value(n *value.Node, t *schema.Type, s Subject) *value.Node {
	if isNamedNull(n, t) {
		n = &value.Node{Kind: value.Raw, Pos: n.Pos, Cell: n.Cell}
	}
	switch {
	case n.Kind == value.Invalid:
		d.Faulty = true
		return n
	case t.Form == schema.Invalid, t.Form == schema.List && t.Element.Form == schema.Invalid:
		return d.nodes.New(value.Invalid, n.Pos)
	case n.Kind == value.Null && t.InTable:
		return d.Fail(diag.New(n.Pos, diag.MissingField, "%s is blank", d.Describe(s)))
	case t.Form == schema.Raw:
		kept := d.nodes.New(n.Kind, n.Pos) // n would keep in memory all that was allocated with it
		*kept = *n
		return kept
	case n.Kind == value.Raw && t.IsPacked():
		return d.unpack(n, t, s)
	case t.Cases != nil:
		return d.union(n, t, s)
	case t.Form == schema.Flags && (n.Kind == value.List || n.Kind == value.Map):
		return d.flagSet(n, t, s)
	case t.Form == schema.List:
		return d.list(n, t, s)
	case t.OrFormula && n.Kind == value.Raw:
		return d.scalar(n, &schema.Type{Form: schema.Formula}, s)
	case t.Form == schema.Map:
		return d.dictionary(n, t, s)
	case t.Form == schema.Record, n.Kind == value.Map && len(t.Fields) > 0:
		return d.record(n, t, s)
	}
	return d.scalar(n, t, s)
}

func (d *Decoder) list(n *value.Node, t *schema.Type, s Subject) *value.Node {
	items := n.Items
	if n.Kind != value.List {
		var fault *cell.Fault
		if items, fault = d.unbracketed(n, t.Element); fault != nil {
			return d.Fail(fault.At(n.Pos, d.Describe(s)))
		}
	}
	list := d.nodes.New(value.List, n.Pos)
	list.Items = make([]*value.Node, len(items))
	if s.Entry > 0 && t.InTable {
		d.Enter(s)
		defer d.Leave()
		s = Subject{}
	}
	for i, item := range items {
		if len(items) > 1 {
			s.Entry = i + 1
		}
		list.Items[i] = d.Value(item, t.Element, s)
	}
	return list
}

// unbracketed returns the elements of a list that is written without brackets. A name has no commas,
// so names are always split. Numbers and texts are split only in a sheet or a table.
func (d *Decoder) unbracketed(n *value.Node, element *schema.Type) (items []*value.Node, fault *cell.Fault) {
	form := element.Form
	splits := form == schema.Name || form == schema.Enum || element.Short != "" || element.InTable ||
		n.InSheet() && (form == schema.Text || form == schema.Integer || form == schema.Number)
	if n.Kind == value.Raw && d.Unsplit != nil && element.KeepsSpaces() {
		d.Unsplit(n)
		splits = false
	}
	if n.Kind != value.Raw || !splits || element.Element != nil {
		return []*value.Node{n}, nil
	}
	cells, fault := n.AppendSplit(nil, form == schema.Number)
	if form == schema.Record && element.Short == "" && element.Cases == nil { // one fault for the cell, not one for each part
		return []*value.Node{n}, fault
	}
	offset := 0
	for _, c := range cells {
		item := &value.Node{Kind: value.Raw, Pos: n.Pos, Cell: c}
		if offset += strings.Index(n.Text[offset:], c.Text); offset > 0 && offset < 200 && !element.InTable {
			item.Pos = n.Pos.Within(n.Text, offset)
		}
		items, offset = append(items, item), offset+len(c.Text)
	}
	return items, fault
}

// dictionary decodes a Map, whose keys the designer chooses.
func (d *Decoder) dictionary(n *value.Node, t *schema.Type, s Subject) *value.Node {
	entries := n.Fields
	switch {
	case n.Kind == value.Raw && t.Short != "" && n.Broken() == nil:
		implied := &value.Node{Kind: value.Raw, Pos: n.Pos, Cell: cell.Cell{Text: t.Short, Form: cell.Typed}}
		entries = []value.Field{{Key: n.Text, Pos: n.Pos, Value: implied}}
	case n.Kind == value.List && t.InTable:
		entries = d.pairs(n, s)
	case n.Kind != value.Map:
		return d.WrongShape(n, s, "a map, as in {key: value}")
	}
	fields := value.NewFields(len(entries))
	for _, entry := range entries {
		key, ok := "", entry.Key != "" || entry.Value.Kind != value.Invalid // a pair whose key is at fault has been reported
		if ok {
			key, ok = d.Key(entry.Key, entry.Pos, t.Key, s)
		}
		if !ok {
			d.Faulty = true
			// The entry is kept as Invalid, so that later checks know that the map is incomplete.
			fields.Add(value.Field{Key: entry.Key, Pos: entry.Pos, Value: &value.Node{Pos: entry.Pos}})
			continue
		}
		if typed := d.inner(entry.Value, t.Element, SubjectAt(t, key), s); typed != nil {
			entry = value.Field{Key: key, Pos: entry.Pos, Value: typed}
			if first := fields.Add(entry); first != nil && t.InTable {
				d.repeatedKey(entry, s)
			} else if first != nil {
				d.Duplicate(entry.Pos, first)
			}
		}
	}
	node := d.nodes.New(value.Map, n.Pos)
	node.Fields = fields.List
	return node
}

// inner is Optional for a value in a map or a record. In a table, messages name the outer value too.
func (d *Decoder) inner(n *value.Node, t *schema.Type, s, outer Subject) *value.Node {
	if t.InTable {
		d.Enter(outer)
		defer d.Leave()
	}
	return d.Optional(n, t, s)
}

// fieldWithWord names the field of a record that has a bare word among its own, if the short form
// does not: for `target: random`, that is `pick`.
func fieldWithWord(n *value.Node, t *schema.Type) string {
	has := func(f schema.Field) bool {
		_, found := schema.Match(n.Text, f.Type.Words)
		return found
	}
	short := t.Field(t.Short)
	if t.InTable || n.Kind != value.Raw || short.Type.Form != schema.Enum || has(*short) {
		return ""
	}
	if i := slices.IndexFunc(t.Fields, has); i >= 0 {
		return t.Fields[i].Name
	}
	return ""
}

// record decodes a Map with fixed fields, or the bare value that is short for one.
func (d *Decoder) record(n *value.Node, t *schema.Type, s Subject) *value.Node {
	if n.Kind == value.Raw && t.Short != "" || n.Kind == value.List && t.ShortIsList() {
		if other := fieldWithWord(n, t); other != "" {
			return d.Fail(diag.New(n.Pos, diag.WrongType, "%s must be %s, but is %s", d.Describe(s), wantedFor(t.Field(t.Short).Type), n.Shown()).
				WithHelp("that word is a value of `%s`; write {%[1]s: %s}", other, n.Text))
		}
		typed := d.Value(n, t.Field(t.Short).Type, s)
		node := d.nodes.New(value.Map, n.Pos)
		node.Fields = []value.Field{{Key: t.Short, Pos: n.Pos, Value: typed}}
		return node
	}
	if n.Kind != value.Map {
		if t.Short != "" {
			if fault, is := d.listForRange(n, t.Field(t.Short).Type, s); is {
				return d.Fail(fault)
			}
			return d.WrongShape(n, s, wantedFor(t.Field(t.Short).Type)+", or a map of fields")
		}
		if t.InTable && n.Kind == value.Raw && n.Broken() == nil {
			return d.Fail(diag.New(n.Pos, diag.WrongType, "%s must be a record, but is %s", d.Describe(s), n.Shown()).
				WithHelp("write {%s: ...}, add a column with the header %s.%[1]s, or give the column a `sep`", t.Fields[0].Name, s.Name))
		}
		return d.WrongShape(n, s, "a map of fields")
	}
	fields := value.NewFields(len(n.Fields))
	var unknown []value.Field
	for _, entry := range n.Fields {
		field := t.Field(entry.Key)
		if field == nil {
			unknown = append(unknown, entry)
		} else if typed := d.inner(entry.Value, field.Type, Subject{Name: field.Name}, s); typed != nil {
			if first := fields.Add(value.Field{Key: field.Name, Pos: entry.Pos, Value: typed}); first != nil {
				d.Duplicate(entry.Pos, first)
			}
		}
	}
	for _, entry := range unknown {
		// What was probably meant counts as written, so that it is not also reported as missing.
		if meant, placeholder := d.UnknownField(entry.Key, entry.Pos, t, s); meant != "" {
			placeholder.Cell = entry.Value.Cell
			fields.Add(value.Field{Key: meant, Pos: entry.Pos, Value: placeholder})
		}
	}
	node := d.nodes.New(value.Map, n.Pos)
	node.Fields = fields.List
	return node
}

// A misspelling is a key that is no field of a record.
type misspelling struct {
	record *schema.Type
	key    string
}

// UnknownField reports a key that is no field of a record. It returns the field that was probably meant, if any.
func (d *Decoder) UnknownField(key string, pos diag.Pos, t *schema.Type, s Subject) (meant string, invalid *value.Node) {
	const maxGuesses = 500 // each one reads all the fields, and a table may have thousands
	fault := diag.New(pos, diag.UnknownField, "%s has no field %q", d.Describe(s), key)
	if s.Name == "" && d.Owner == "" && d.Row == nil {
		fault = diag.New(pos, diag.UnknownField, "no setting is called %q", key)
	}
	fault.Width = len([]rune(key))
	if outer, inner, dotted := strings.Cut(key, "."); dotted && t.HasField(outer) {
		return outer, d.Fail(fault.WithHelp("a dot means \"inside\" only in a sheet's headers; in YAML, write %s: {%s: ...}", outer, inner))
	}
	meant, known := d.guesses[misspelling{t, key}]
	if !known && len(d.guesses) < maxGuesses {
		if d.guesses == nil {
			d.guesses = map[misspelling]string{}
		}
		meant, _ = diag.Nearest(key, t.FieldNames())
		d.guesses[misspelling{t, key}] = meant
	}
	if meant != "" {
		fault.Help = diag.DidYouMean(meant)
	}
	if meant != "" || t.InTable {
		return meant, d.Fail(fault)
	}
	names := strings.Join(t.FieldNames(), ", ")
	for _, byAttribute := range []string{"stats", "add"} {
		if t.HasField(byAttribute) {
			return "", d.Fail(fault.WithHelp("if it is an attribute, write %s: {%s: ...}; the fields are %s", byAttribute, key, names))
		}
	}
	return "", d.Fail(fault.WithHelp("its fields are %s", names))
}
