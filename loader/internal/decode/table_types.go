package decode

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// flags reads a cell that has the words of some flags, or their sum.
func (d *Decoder) flags(n *value.Node, t *schema.Type) *cell.Fault {
	text, fault := n.Name()
	if fault != nil {
		return fault
	}
	n.Kind, n.Integer = value.Text, 0
	if i, found := t.WordIndex(text); found { // an alias may have a separator in it
		n.Integer = t.Numbers[i]
		return nil
	}
	for part := range strings.FieldsFuncSeq(text, cell.IsListSeparator) {
		word := cell.Cell{Text: cell.Trim(part), Form: cell.Typed}
		if i, found := t.WordIndex(word.Text); found {
			n.Integer |= t.Numbers[i]
			continue
		}
		sum, notNumber := word.Int()
		switch {
		case word.Text == "":
		case notNumber != nil:
			return d.suggestWord(cell.Faultf(diag.UnknownName, "has %s, which is not one of its flags", word.Shown()), word, t)
		case undeclared(sum, t) != 0:
			return cell.Faultf(diag.UnknownName, "is %d, which is not a sum of its flags", sum).WithHelp("the flags are " + flagNumbers(t))
		}
		n.Integer |= sum
	}
	return nil
}

// flagNumbers lists the flags as "Land = 1, Sea = 2".
func flagNumbers(t *schema.Type) string {
	flags := make([]string, len(t.Words))
	for i, word := range t.Words {
		flags[i] = word + " = " + strconv.FormatInt(t.Numbers[i], 10)
	}
	return strings.Join(flags, ", ")
}

// undeclared returns the bits of a sum that are not made up of whole flags.
func undeclared(sum int64, t *schema.Type) int64 {
	rest := sum
	for _, number := range t.Numbers {
		if sum&number == number {
			rest &^= number
		}
	}
	return rest
}

// flagSet decodes flags that are a list of words, or a map of each word to true or false.
func (d *Decoder) flagSet(n *value.Node, t *schema.Type, s Subject) *value.Node {
	words, set := slices.Clone(n.Items), &value.Node{Kind: value.Text, Pos: n.Pos}
	for _, entry := range n.Fields {
		d.Enter(s)
		isSet := d.Optional(entry.Value, &schema.Type{Form: schema.Bool}, Subject{Name: entry.Key})
		if d.Leave(); isSet.Is(value.Invalid) {
			set.Kind = value.Invalid
		} else if word := (&value.Node{Kind: value.Raw, Pos: entry.Pos, Cell: cell.Cell{Text: entry.Key, Form: cell.Typed}}); isSet.BoolOr(false) {
			words = append(words, word)
		} else if d.scalar(word, t, s).Kind == value.Invalid {
			set.Kind = value.Invalid
		}
	}
	for _, word := range words {
		if flag := d.Value(word, t, s); flag.Kind == value.Invalid {
			set.Kind = value.Invalid
		} else {
			set.Integer |= flag.Integer
		}
	}
	set.Cell = FlagsCell(set.Integer, t)
	return set
}

// FlagsCell writes a sum of flags as a cell would have it.
func FlagsCell(sum int64, t *schema.Type) cell.Cell {
	words := (&table.Column{Words: t.Words, Numbers: t.Numbers}).FlagWords(sum)
	if len(words) == 0 {
		words = []string{"0"}
	}
	return cell.Cell{Text: strings.Join(words, "|"), Form: cell.Typed}
}

// caseWord decodes the name of a union's case. Its Integer is then an index into Cases.
func (d *Decoder) caseWord(word *value.Node, union *schema.Type, s Subject) *value.Node {
	t := union.Fields[0].Type
	d.Enter(s)
	defer d.Leave()
	if word.IsNullOrBlank() && !isNamedNull(word, t) {
		return d.Fail(diag.New(word.Pos, diag.MissingField, "%s is blank", d.Describe(Subject{Name: table.CaseColumn})).WithHelp("it must be %s", wantedFor(t)))
	}
	return d.Value(word, t, Subject{Name: table.CaseColumn})
}

// union decodes a map whose `type` names a case, or the bare name of a case.
func (d *Decoder) union(n *value.Node, t *schema.Type, s Subject) *value.Node {
	if n.Kind == value.Raw {
		n = &value.Node{Kind: value.Map, Pos: n.Pos, Fields: []value.Field{{Key: table.CaseColumn, Pos: n.Pos, Value: n}}}
	} else if n.Kind != value.Map {
		return d.WrongShape(n, s, "a map of fields")
	}
	word := &value.Node{Kind: value.Null, Pos: n.Pos}
	if i := slices.IndexFunc(n.Fields, func(f value.Field) bool { return t.Field(f.Key) == &t.Fields[0] }); i >= 0 {
		word = n.Fields[i].Value
	}
	if word = d.caseWord(word, t, s); word.Kind == value.Invalid {
		return word
	}
	own, written := t.Cases[word.Integer], *n
	written.Fields = slices.DeleteFunc(slices.Clone(n.Fields), func(f value.Field) bool {
		ofOtherCase := own.Field(f.Key) == nil && t.Field(f.Key) != nil
		if ofOtherCase && !f.Value.IsNullOrBlank() && f.Value.Kind != value.Invalid {
			d.Fail(diag.New(f.Value.Pos, diag.UnknownField, "%s is a %s, which has no field %q", d.Describe(s), word.Text, f.Key).
				WithHelp("leave it blank, or change the %s", table.CaseColumn))
		}
		return ofOtherCase
	})
	return d.record(&written, own, s)
}

// pairs returns the entries of a map that is written as a list of {key, value}, as the columns resist.key and
// resist.value give it.
func (d *Decoder) pairs(n *value.Node, s Subject) (entries []value.Field) {
	for i, pair := range n.Items {
		s.Entry = i + 1
		key, entry := pair.Get("key"), value.Field{Pos: pair.Pos, Value: pair.Get("value")}
		if entry.Value == nil {
			entry.Value = &value.Node{Kind: value.Null, Pos: pair.Pos}
		}
		switch {
		case pair.Kind != value.Map || slices.ContainsFunc(pair.Keys(), func(key string) bool { return key != "key" && key != "value" }):
			entry.Value = d.WrongShape(n, Subject{Name: s.Name}, "a map, as in {key: value}")
		case key == nil:
			entry.Value = d.Fail(diag.New(pair.Pos, diag.MissingField, "%s has a value but no key", d.Describe(s)))
		case key.Kind != value.Raw:
			entry.Value = d.WrongShape(key, s, "a single value")
		default:
			var fault *cell.Fault
			if entry.Key, fault = key.Name(); key.Form == cell.Date {
				entry.Key = key.Text
			} else if fault != nil {
				entry.Value = d.Fail(fault.At(key.Pos, "the key of "+d.Describe(s)))
			}
			entry.Pos = key.Pos
		}
		entries = append(entries, entry)
	}
	return entries
}

func (d *Decoder) repeatedKey(entry value.Field, s Subject) {
	d.Fail(diag.New(entry.Pos, diag.Duplicate, "the key %q appears twice in %s", entry.Key, d.Describe(s)))
}

// keyText returns the standard spelling of a decoded key in a table's map. Decoding it again gives the same key.
func keyText(key *value.Node, t *schema.Type) string {
	switch {
	case t.Form == schema.Integer:
		var buffer [20]byte
		if digits := strconv.AppendInt(buffer[:0], key.Integer, 10); string(digits) != key.Text {
			return string(digits)
		}
		return key.Text
	case key.Kind == value.Bool:
		return strconv.FormatBool(key.Bool)
	case t.Form == schema.Number && t.Scale != 1:
		return cell.Multiply(key.Number, t.Scale)
	case key.Kind == value.Number:
		return BoundOf(key, t).Text
	}
	return key.Text
}

// RecordType returns the type that has the fields of a raw or typed record. For a union, that is the type of its
// case, if it names one.
func RecordType(t *schema.Type, n *value.Node) *schema.Type {
	for i := 0; t.Cases != nil && i < len(n.Entries()); i++ {
		if field := n.Fields[i]; t.Field(field.Key) == &t.Fields[0] {
			if index, found := t.Fields[0].Type.WordIndex(cell.Trim(field.Value.Text)); found {
				return t.Cases[index]
			}
		}
	}
	return t
}

// EntryType returns the type of what is under a key of a raw or typed map or record, or nil.
func EntryType(t *schema.Type, n *value.Node, key string) *schema.Type {
	if t.Form == schema.Map {
		return t.Element
	}
	if field := RecordType(t, n).Field(key); field != nil {
		return field.Type
	}
	return nil
}
