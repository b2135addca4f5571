package decode

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// wantedFor describes a scalar type in a message.
func wantedFor(t *schema.Type) string {
	switch t.Form {
	case schema.Name:
		return "a name"
	case schema.Date:
		return "a date"
	case schema.DateTime:
		return "a date and a time"
	case schema.Enum, schema.Flags:
		const maxListed = 12
		if t.InTable && len(t.Words) > maxListed {
			return "one of its values"
		}
		return diag.Series(t.Words, "or")
	case schema.Number:
		return "a number"
	case schema.Integer:
		return "a whole number"
	case schema.Bool:
		return "true or false"
	case schema.Magnitude, schema.Formula:
		return "a number or a formula"
	case schema.Condition:
		return "a condition"
	case schema.Size:
		return "a width and a height, as in 2x3"
	default:
		return "text"
	}
}

// scalar decodes a single value.
func (d *Decoder) scalar(n *value.Node, t *schema.Type, s Subject) *value.Node {
	if fault, is := d.listForRange(n, t, s); is {
		return d.Fail(fault)
	}
	if n.Kind == value.List && (t.Form == schema.Magnitude || t.Form == schema.Formula) {
		return d.Fail(diag.New(n.Pos, diag.WrongType, "%s must be %s, but is a list", d.Describe(s), wantedFor(t)).
			WithHelp("for a value at each rank or level, use a curve: declare curves: {Name: {values: [...]}}, and write Name(rank) or Name(level) here"))
	}
	if n.Kind == value.List || n.Kind == value.Map || n.IsNullOrBlank() && !t.InTable {
		return d.WrongShape(n, s, wantedFor(t))
	}
	if t.Form == schema.Size {
		return d.size(n, t, s)
	}
	typed := d.nodes.New(value.Text, n.Pos)
	typed.Cell = n.Cell
	if fault := d.Scalar(typed, t); fault != nil {
		return d.Fail(fault.At(n.Pos, d.Describe(s)))
	}
	switch t.Form {
	case schema.Name:
		// A reference that is spelt wrongly is better reported as not found.
		if t.Refers == "" && s.Name != "extends" && !d.CheckName(typed.Text, n.Pos, false) {
			typed.Kind = value.Invalid
		}
	case schema.Magnitude, schema.Formula, schema.Condition:
		if hasFoldedSteps(typed) {
			return d.Fail(diag.New(n.Pos, diag.Formula, "YAML has joined the lines of %s into one line, so its steps are not separated", d.Describe(s)).
				WithHelp(`write "|" after the field's colon and the steps on the lines below, or end each step with ";"`))
		}
	default:
	}
	return typed
}

// IsBlank reports whether a cell has no value for a type. In a table's string, an empty text is a value.
func IsBlank(c cell.Cell, t *schema.Type) bool {
	return c.Form == cell.Blank || !t.KeepsSpaces() && c.IsBlank()
}

// Scalar reads n.Cell as a type that has no parts, and makes n a Text, a Number or a Bool. It reports
// nothing and allocates nothing unless there is a fault, so a table can keep n on the stack.
func (d *Decoder) Scalar(n *value.Node, t *schema.Type) (fault *cell.Fault) {
	switch t.Form {
	case schema.Number:
		n.Number, fault = n.Scaled(cmp.Or(t.Scale, 1))
	case schema.Integer:
		n.Integer, fault = n.Int()
		n.Number = float64(n.Integer)
	case schema.Date:
		var days int32
		days, fault = n.Date()
		n.Integer = int64(days)
	case schema.DateTime:
		n.Integer, fault = n.DateTime()
	case schema.Flags:
		return d.flags(n, t)
	case schema.Bool:
		n.Kind = value.Bool
		n.Bool, fault = n.Cell.Bool()
		return fault
	case schema.Condition, schema.Magnitude, schema.Formula:
		return d.formula(n, t)
	default:
		return d.text(n, t)
	}
	n.Kind = value.Number
	switch low, high := t.Min, t.Max; {
	case fault != nil:
	case low != nil && (n.Integer < low.Int || n.Number < low.Number):
		fault = cell.Faultf(diag.OutOfRange, "is %s, but must be at least %s", BoundOf(n, t).Text, low.Text)
	case high != nil && (n.Integer > high.Int || n.Number > high.Number):
		fault = cell.Faultf(diag.OutOfRange, "is %s, but must be at most %s", BoundOf(n, t).Text, high.Text)
	}
	return fault
}

// BoundOf returns a decoded number or date as a bound.
func BoundOf(n *value.Node, t *schema.Type) *schema.Bound {
	shown := table.FloatOf(n.Number)
	switch t.Form {
	case schema.Integer:
		shown = table.IntOf(n.Integer)
	case schema.Date:
		shown = table.DateOf(int32(n.Integer))
	case schema.DateTime:
		shown = table.DateTimeOf(n.Integer)
	}
	return &schema.Bound{Int: n.Integer, Number: n.Number, Text: shown.String()}
}

// formula reads a constant as a Number or a Bool, and leaves anything else as text for the compiler.
func (d *Decoder) formula(n *value.Node, t *schema.Type) (fault *cell.Fault) {
	switch {
	case t.Form == schema.Condition:
		if len(cell.Trim(n.Text)) <= len("false") {
			if n.Bool, fault = n.Cell.Bool(); fault == nil {
				n.Kind = value.Bool
				return nil
			}
		}
		return d.text(n, t)
	case n.Form == cell.Bool:
		n.Text = strings.ToLower(n.Text)
	case !n.IsText() || !strings.ContainsFunc(n.Text, isOnlyInFormulas):
		if n.Number, fault = n.Float(); fault == nil || fault.Code != diag.WrongType || !n.IsText() {
			n.Kind = value.Number
			return fault
		}
	}
	if fault = n.NoFormula(); fault != nil {
		return fault
	}
	return d.text(n, t)
}

func (d *Decoder) text(n *value.Node, t *schema.Type) *cell.Fault {
	if t.Form == schema.Text {
		n.Cell = n.AsTyped()
	}
	text, fault := n.String()
	switch trimmed := cell.Trim(text); {
	case fault != nil:
		return fault
	case !t.KeepsSpaces():
		text = trimmed
	case t.IsKey && text != trimmed:
		return cell.Faultf(diag.Ambiguous, "is %q, with a space at one end, so a look-up of %q would not find it", text, trimmed).
			WithHelp("delete the space")
	}
	if t.Form == schema.Path {
		text = strings.ReplaceAll(text, `\`, "/")
	}
	if t.Words != nil && t.Form != schema.Name {
		i, found := t.WordIndex(text)
		if !found && t.Numbers != nil {
			number, notNumber := n.Int()
			i = slices.Index(t.Numbers, number)
			found = notNumber == nil && i >= 0
		}
		if found {
			n.Integer, text = int64(i), t.Words[i]
		} else if t.Form == schema.Enum {
			return d.unknownWord(n.Cell, t)
		}
	}
	if t.Pattern != nil && !t.Pattern.MatchString(text) {
		return cell.Faultf(diag.OutOfRange, "is %q, which does not match the pattern %s", text, t.Pattern)
	}
	n.Kind, n.Text = value.Text, text
	return nil
}

func (d *Decoder) unknownWord(c cell.Cell, t *schema.Type) *cell.Fault {
	if ambiguity := t.Ambiguous; ambiguity != nil {
		if _, found := schema.Match(c.Text, ambiguity.Words); found {
			return cell.Faultf(diag.Ambiguous, "is %s, which has more than one meaning", c.Shown()).WithHelp(ambiguity.Help)
		}
	}
	return d.suggestWord(cell.Faultf(diag.WrongType, "must be %s, but is %s", wantedFor(t), c.Shown()), c, t)
}

func (d *Decoder) suggestWord(fault *cell.Fault, c cell.Cell, t *schema.Type) *cell.Fault {
	const maxCompared = 200_000 // a column may have a million bad cells, and an enum thousands of words
	if d.compared < maxCompared {
		d.compared += len(t.Words) + len(t.Aliased)
		fault.Suggesting(cell.Trim(c.Text), slices.Concat(t.Words, t.Aliases.List()))
	}
	return fault
}

func isOnlyInFormulas(r rune) bool { return r == '(' || r == '*' || 'f' <= r && r <= 'z' }

// Key decodes the key of a Map, and returns it in its standard spelling.
func (d *Decoder) Key(text string, pos diag.Pos, t *schema.Type, s Subject) (string, bool) {
	key := value.Node{Cell: cell.Cell{Text: text, Form: cell.Typed}}
	if t.Form == schema.Invalid {
		return "", false
	}
	if fault := d.Scalar(&key, t); fault != nil {
		d.Fail(fault.At(pos, "a key in "+d.Describe(s)))
		return "", false
	}
	if t.InTable {
		return keyText(&key, t), true
	}
	if key.Kind == value.Number {
		return table.FormatFloat(key.Number), true
	}
	return key.Text, t.Form != schema.Name || t.Refers != "" || d.CheckName(key.Text, pos, false)
}

var timesSigns = strings.NewReplacer("X", "x", "×", "x", "*", "x", "ｘ", "x")

// size writes 2x3 out as a width and a height, so that either can be overridden alone.
func (d *Decoder) size(n *value.Node, t *schema.Type, s Subject) *value.Node {
	sides := strings.Split(timesSigns.Replace(n.Text), "x")
	if len(sides) != len(t.Fields) || !n.IsText() {
		return d.WrongShape(n, s, wantedFor(t))
	}
	size := d.nodes.New(value.Map, n.Pos)
	for i, field := range t.Fields {
		side := &value.Node{Pos: n.Pos, Cell: cell.Cell{Text: sides[i], Form: cell.Typed}}
		if d.Scalar(side, field.Type) != nil {
			return d.WrongShape(n, s, wantedFor(t))
		}
		size.Fields = append(size.Fields, value.Field{Key: field.Name, Pos: n.Pos, Value: side})
	}
	return size
}

// hasFoldedSteps reports whether YAML has joined the lines of a formula, so that a step such as `a = 1` runs into
// what was on the next line.
func hasFoldedSteps(n *value.Node) bool {
	if n.Kind != value.Text || n.InSheet() || !strings.Contains(n.Text, "=") {
		return false
	}
	step, quote := -1, rune(0) // where the "=" of the current step is
	for i, r := range n.Text {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '"' || r == '\'' || r == '`':
			quote = r
		case r == ';' || r == '；' || r == '\n':
			step = -1
		case r == '=' && i > 0 && !strings.ContainsAny(n.Text[i-1:i], "=!<>") && !strings.HasPrefix(n.Text[i+1:], "="):
			if step >= 0 {
				return n.Pos.Within(n.Text, step).Line < n.Pos.Within(n.Text, i).Line
			}
			step = i
		}
	}
	return step >= 0 && n.Pos.Within(n.Text, step).Line < n.Pos.Within(n.Text, len(n.Text)).Line
}

// listForRange explains [1, 3] in a field that takes 1..3.
func (d *Decoder) listForRange(n *value.Node, t *schema.Type, s Subject) (fault diag.Diagnostic, is bool) {
	if n.Kind != value.List || !t.TakesRange {
		return fault, false
	}
	meant := "1..3"
	if len(n.Items) == 2 && n.Items[0].Is(value.Raw) && n.Items[1].Is(value.Raw) {
		meant = n.Items[0].Text + ".." + n.Items[1].Text
	}
	return diag.New(n.Pos, diag.WrongType, "%s must be a number, a range or a formula, but is a list", d.Describe(s)).
		WithHelp("a range is written %s", meant), true
}

// CheckName reports a name that has a character which no name may have.
func (d *Decoder) CheckName(name string, pos diag.Pos, isTag bool) bool {
	const help = `a name may contain letters of any language, digits, "_" and "-"`
	bad := strings.IndexFunc(name, func(r rune) bool { return !schema.IsNameRune(r) && (r != '.' || !isTag) })
	switch {
	case name == "":
		d.Fail(diag.New(pos, diag.MissingField, "the name is blank").WithHelp(help))
	case bad >= 0:
		d.Fail(diag.New(pos, diag.WrongType, "%q cannot be a name, because it contains %q", name, string([]rune(name[bad:])[0])).WithHelp(help))
	case isTag && strings.Contains("."+name+".", ".."):
		d.Fail(diag.New(pos, diag.WrongType, "a part of the tag %q is blank", name).WithHelp("put one dot between two parts, as in State.Stunned"))
	default:
		return true
	}
	return false
}
