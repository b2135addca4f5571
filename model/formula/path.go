package formula

import (
	"math"
	"slices"
	"strings"

	"gasctl/table"
)

// A Path leads from a row to one value in it. It is the Text of an OpLookup or an OpColumn, split at its dots: that
// of Skills(1).rewards[i].count is rewards.[].count. Each step is the name of a column, a field or a flag, or one
// of the constants below. The path of a single table starts with an empty step, which takes a key that means nothing.
type Path []string

// The steps that are not names.
const (
	StepEntry  = "[]"       // into a list or a map, by the next key of the node's chain
	stepLength = "len()"    // last: how many entries a list or a map has
	stepNumber = "number()" // last: the number of an enum, flags, a date or a datetime
)

// Path returns the path of an OpLookup or an OpColumn.
func (n *Node) Path() Path { return strings.Split(n.Text, ".") }

// Entries is how many keys the path takes, after those of the table.
func (p Path) Entries() (count int) {
	for _, step := range p {
		if step == StepEntry || step == "" {
			count++
		}
	}
	return count
}

// A Reached is the end of a path: an element of a column or, if Column is nil, a value that is calculated.
type Reached struct {
	Column  *table.Column
	Element int

	Type  Type
	Whole int64
}

// An Outcome says whether a path has led to a value.
type Outcome uint8

// The outcomes.
const (
	Found      Outcome = iota
	Absent             // a null, an entry that the list or map does not have, or a field of another case
	BadIndex           // an index that no list has, since it is below 1 or is not whole
	Unreadable         // the path does not fit the columns, which a compiled formula never causes
)

// Follow reads a row of a table along the path, which must have a key for each of its Entries. It allocates nothing.
func (p Path) Follow(t *table.Table, row int, keys []table.Value) (Reached, Outcome) {
	var c *table.Column
	isWhole := false // row is one of c's lists, and not one of its elements
	for _, step := range p {
		switch {
		case step == "":
			keys = keys[1:]
			continue
		case isWhole != (step == StepEntry || step == stepLength):
			return Reached{}, Unreadable
		case step == stepLength:
			start, end := c.Span(row)
			return Reached{Whole: int64(end - start)}, Found
		case step == stepNumber:
			return numberOf(c, row)
		case step == StepEntry:
			var outcome Outcome
			if row, outcome = entryOf(c, row, keys[0]); outcome != Found {
				return Reached{}, outcome
			}
			if keys, isWhole = keys[1:], false; c.Type != table.Nested && c.Type != table.Map {
				continue
			}
			c = c.Fields[len(c.Fields)-1]
		case c == nil:
			c, row = fieldOf(t.Columns, row, step)
		case c.Type == table.Record:
			c, row = fieldOf(c.Fields, row, step)
		case c.Type == table.Flags && slices.Contains(c.Words, step):
			flag := c.Numbers[slices.Index(c.Words, step)]
			return Reached{Type: Boolean, Whole: int64(Truth(c.Ints[row]&flag == flag))}, Found
		default:
			return Reached{}, Unreadable
		}
		if c == nil || c.IsNull(row) {
			return Reached{}, Absent
		}
		isWhole = c.List
	}
	if c == nil || isWhole {
		return Reached{}, Unreadable
	}
	of, readable := elementType(c)
	if !readable {
		return Reached{}, Unreadable
	}
	return Reached{Column: c, Element: row, Type: of}, Found
}

// fieldOf returns the field of a record that has a name, and its row there. It may be a field of the record's case.
func fieldOf(fields []*table.Column, row int, name string) (*table.Column, int) {
	if i := slices.IndexFunc(fields, func(c *table.Column) bool { return c.Name == name }); i >= 0 {
		return fields[i], row
	}
	if len(fields) > 0 && fields[0].Type == table.Union {
		if own, row := fields[0].Case(row); own != nil {
			return fieldOf(own.Fields, row, name)
		}
	}
	return nil, 0
}

// entryOf returns the element that a row of a list or a map has under a key.
func entryOf(c *table.Column, row int, key table.Value) (int, Outcome) {
	if c.Type == table.Map {
		if element, found := c.FindEntry(row, key); found {
			return element, Found
		}
		return 0, Absent
	}
	start, end := c.Span(row)
	switch index, isNumber := key.Number(); {
	case !isNumber || index < 1 || index != math.Floor(index):
		return 0, BadIndex
	case index > float64(end-start):
		return 0, Absent
	default:
		return start + int(index) - 1, Found
	}
}

func numberOf(c *table.Column, element int) (Reached, Outcome) {
	for c != nil && c.Type == table.Ref && c.Keys != nil {
		c, element = c.Keys, int(c.Codes[element])
	}
	switch {
	case c == nil || !hasNumber(c):
		return Reached{}, Unreadable
	case c.Type == table.Enum:
		return Reached{Whole: c.Number(c.Codes[element])}, Found
	case c.Type == table.Date:
		return Reached{Whole: int64(c.Codes[element])}, Found
	}
	return Reached{Whole: c.Ints[element]}, Found
}

// hasNumber reports whether number(...) takes an element of a column.
func hasNumber(c *table.Column) bool {
	if c.Type == table.Ref && c.Keys != nil {
		return hasNumber(c.Keys)
	}
	return c.Type == table.Enum || c.Type == table.Flags || c.Type == table.Date || c.Type == table.DateTime
}

// spell writes the path after the expression for its row, which is nil in a check. It uses up some keys.
func (p Path) spell(row *Expr, keys []*Expr) *Expr {
	for _, step := range p {
		switch name := (&Expr{kind: exprName, name: step}); {
		case step == "":
			row, keys = &Expr{kind: exprName, name: row.name}, keys[1:]
		case step == StepEntry:
			row, keys = &Expr{kind: exprIndex, args: []*Expr{row, keys[0]}}, keys[1:]
		case step == stepLength, step == stepNumber:
			row = call(strings.TrimSuffix(step, "()"), span{}, row)
		case row == nil:
			row = name
		default:
			row = &Expr{kind: exprMember, args: []*Expr{row, name}}
		}
	}
	return row
}

// Spell writes the path as a formula does, after the text for its row, with the values of its keys.
func (p Path) Spell(row string, keys []table.Value) string {
	var start *Expr
	if row != "" {
		start = &Expr{kind: exprVerbatim, name: row}
	}
	shown := make([]*Expr, len(keys))
	for i, key := range keys {
		if shown[i] = (&Expr{kind: exprVerbatim, name: key.String()}); key.Kind == table.TextKind {
			shown[i].kind = exprText
		}
	}
	return p.spell(start, shown).String()
}
