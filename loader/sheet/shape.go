package sheet

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/schema"
)

// A Shape is what a sheet is to hold.
type Shape struct {
	Name string       // the kind or the table
	Type *schema.Type // of one entry: a Record or a Map
	Keys []string     // the key columns, which need not be fields of Type; none for a single table

	KeyAliases []string      // other headers for a key of one column
	Attributes *schema.Names // the project's, which headers match loosely
	Partial    bool          // a header may be the name of an attribute that could not be read

	// Shorthand gives the path that a header is short for, or nil. Shorthands lists such headers.
	Shorthand  func(header cell.Cell) []string
	Shorthands []string

	// Absent is set if the mapping covers other sheets too. The sheet may then lack a column that the mapping names,
	// and the fault is put here, by its position, in case all those sheets lack it.
	Absent map[diag.Pos]diag.Diagnostic

	Guesses *diag.Suggester // bounds the searches for what a faulty header means; sheets may share one
}

// grows reports whether further rows or columns may add to a value of a type: a list, or a table's map.
func grows(t *schema.Type) bool {
	return t != nil && (t.Form == schema.List || t.Form == schema.Map && t.InTable || slices.ContainsFunc(t.Alternatives, grows))
}

// A Step leads into a map by a key, or into a list.
type Step struct {
	Key    string
	Index  int  // 0 for a key; else the number in the header, or eachRow
	Chosen bool // the key is of the designer's choosing, so a fault in it is the header's
}

// eachRow is the Index of a step into a list whose elements take a row each. It sorts last.
const eachRow = 1 << 30

// key returns the index of the key column that a header names, or -1.
func (s *Shape) key(header string) int {
	if len(s.Keys) == 1 && slices.ContainsFunc(s.KeyAliases, func(alias string) bool { return strings.EqualFold(alias, header) }) {
		return 0
	}
	name, _ := schema.Match(header, s.Keys)
	if name != header && s.Type.HasField(header) {
		return -1
	}
	return slices.Index(s.Keys, name)
}

// resolve finds the field that a header names.
func (s *Shape) resolve(header cell.Cell) (*Field, *cell.Fault) {
	field, _, fault := s.resolveOrGuess(header, false)
	return field, fault
}

// resolveOrGuess can also find the header that a faulty one likely means, which reads every name.
func (s *Shape) resolveOrGuess(header cell.Cell, guess bool) (field *Field, meant string, fault *cell.Fault) {
	text, fault := header.Name()
	if fault != nil {
		return nil, "", fault
	}
	if i := s.key(text); i >= 0 {
		return &Field{Name: s.Keys[i], Path: []Step{{Key: s.Keys[i]}}}, "", nil
	}
	parts := splitPath(text)
	if s.Shorthand != nil && !s.Type.HasField(text) {
		if long := s.Shorthand(header); long != nil {
			parts = long
		}
	}
	field, rest := s.follow(parts)
	if len(rest) > 0 {
		fault = cell.Faultf(diag.UnknownField, "is %q, but %s has no such column", text, s.Name).
			WithHelp(`start the header with "#" if the column holds notes`)
		if !guess || !s.Guesses.Allows() {
			return nil, "", fault
		}
		if meant = s.guess(parts[:len(parts)-len(rest)], rest, field.Type); meant != "" {
			fault.Help = diag.DidYouMean(meant)
		}
		return nil, meant, fault
	}
	field.Grows = field.Grows || grows(field.Type)
	field.Name = pathName(field.Path)
	return field, "", nil
}

// follow returns the field that the first parts of a header lead to, and the parts that name nothing in it.
func (s *Shape) follow(parts []string) (field *Field, rest []string) {
	field = &Field{Type: s.Type}
	for len(parts) > 0 {
		used := s.step(field, parts)
		if used < 0 {
			break
		}
		parts = parts[used:]
	}
	return field, parts
}

// step leads a field one step further, and returns how many parts that took, or -1.
func (s *Shape) step(field *Field, parts []string) int {
	for _, alternative := range field.Type.Alternatives {
		trial := *field
		trial.Type = alternative
		if used := s.step(&trial, parts); used >= 0 {
			*field = trial
			return used
		}
	}
	if t := field.Type; t.Form == schema.Map && t.InTable && namesPair(t, parts) {
		pair := &schema.Type{Form: schema.Record, InTable: true, Fields: []schema.Field{{Name: "key", Type: t.Key}, {Name: "value", Type: t.Element}}}
		field.Type, field.inPair = &schema.Type{Form: schema.List, InTable: true, Element: pair}, true
	}
	step, used, into := Step{Key: parts[0]}, 1, field.Type.Element
	switch field.Type.Form {
	case schema.Flags:
		i, found := field.Type.WordIndex(step.Key)
		if !found {
			return -1
		}
		step.Key, into = field.Type.Words[i], &schema.Type{Form: schema.Bool, InTable: true}
	case schema.List:
		field.Grows = true
		if n, err := strconv.Atoi(parts[0]); err == nil && n >= 0 && n < eachRow-1 {
			step.Index = n + 1 // some count from 0
		} else {
			step, used = Step{Index: eachRow}, 0
		}
	case schema.Map:
		if isLeaf(into) { // then the dots belong to the key, as a tag's do
			step.Key, used = strings.Join(parts, "."), len(parts)
		}
		step.Chosen = true
		if key := field.Type.Key; field.Type.InTable && key.Form != schema.Number {
			if name, ok := decode.Quiet().Key(step.Key, diag.Pos{}, key, decode.Subject{}); ok {
				step.Key = name
			} else if key.Form != schema.Invalid {
				return -1
			}
		} else if key != nil && key.Refers == schema.Attributes {
			if name, found := s.Attributes.Match(step.Key); found {
				step = Step{Key: name}
			}
		} else if x := strings.Join(parts[:min(2, len(parts))], "."); used == 1 && len(parts) > 1 && isNumber(x) {
			step.Key, used = x, 2
		}
		if step.Key == "" {
			return -1
		}
	default:
		inner := field.Type.Field(step.Key)
		if inner == nil {
			return -1
		}
		step.Key, into = inner.Name, inner.Type
	}
	field.Path, field.Type = append(field.Path, step), into
	return used
}

// namesPair reports whether the parts of a header that follow a map are the key or the value of one pair, as in
// resist.key and resist.2.value.
func namesPair(t *schema.Type, parts []string) bool {
	isHalf := func(part string) bool { return schema.Fold(part) == "key" || schema.Fold(part) == "value" }
	if _, isWord := t.Key.WordIndex(parts[0]); isWord {
		return false
	}
	return isHalf(parts[0]) || len(parts) > 1 && isNumber(parts[0]) && isHalf(parts[1]) && t.Element.Field(parts[1]) == nil
}

// guess returns the header that is nearest to one whose first parts lead into a type, or "".
func (s *Shape) guess(before, rest []string, in *schema.Type) string {
	nearest, found := diag.Nearest(rest[0], s.candidates(before, in))
	if !found {
		return ""
	}
	return strings.Join(slices.Concat(before, []string{nearest}, rest[1:]), ".")
}

// candidates lists the names that may follow the first parts of a header, which lead into a type.
func (s *Shape) candidates(before []string, in *schema.Type) []string {
	if len(before) == 0 {
		return slices.Concat(in.FieldNames(), s.Keys, s.Shorthands)
	}
	if in.Key != nil {
		return in.Key.Words
	}
	return slices.Concat(in.FieldNames(), in.Words)
}

func isLeaf(t *schema.Type) bool {
	return t.Element == nil && len(t.Fields) == 0 && t.Form != schema.Flags && !slices.ContainsFunc(t.Alternatives, func(t *schema.Type) bool { return !isLeaf(t) })
}

func isNumber(text string) bool {
	_, fault := cell.Cell{Text: text, Form: cell.Typed}.Float()
	return fault == nil
}

// splitPath splits a header at the dots that are not in quotes.
func splitPath(header string) []string {
	parts := []string{""}
	for i, stretch := range strings.Split(header, `"`) {
		pieces := []string{stretch}
		if i%2 == 0 {
			pieces = strings.Split(strings.ReplaceAll(stretch, "．", "."), ".")
		}
		parts[len(parts)-1] += pieces[0]
		parts = append(parts, pieces[1:]...)
	}
	for i := range parts {
		parts[i] = cell.Trim(parts[i])
	}
	return parts
}

func pathName(path []Step) string {
	var parts []string
	for _, step := range path {
		switch step.Index {
		case eachRow:
		case 0:
			parts = append(parts, step.Key)
		default:
			parts = append(parts, strconv.Itoa(step.Index-1))
		}
	}
	return strings.Join(parts, ".")
}
