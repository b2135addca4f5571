package loader

import (
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// wantedFor says in a message what a single value of a type is.
func wantedFor(shape *schema.Type) string {
	switch shape.Form {
	case schema.Name:
		return "a name"
	case schema.Word:
		return diag.Series(shape.Words, "or")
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

// scalar types a single value.
func (t *typer) scalar(n *value.Node, shape *schema.Type, s subject) *value.Node {
	if fault, is := t.listForRange(n, shape, s); is {
		return t.fail(fault)
	}
	if n.Kind == value.List && (shape.Form == schema.Magnitude || shape.Form == schema.Formula) {
		return t.fail(diag.New(n.Pos, diag.WrongType, "%s must be %s, but is a list", t.describe(s), wantedFor(shape)).
			WithHelp("a value for each rank or level is a curve: declare curves: {Name: {values: [...]}}, and write Name(rank) or Name(level) here"))
	}
	if n.Kind != value.Raw || n.IsBlank() {
		return t.misshapen(n, s, wantedFor(shape))
	}
	if shape.Form == schema.Size {
		return t.size(n, shape, s)
	}
	typed := t.nodes.New(value.Text, n.Pos)
	typed.Cell = n.Cell
	if fault := convertLeaf(typed, shape); fault != nil {
		return t.fail(fault.At(n.Pos, t.describe(s)))
	}
	switch shape.Form {
	case schema.Name:
		// A reference that is spelt wrongly is better reported as not found.
		if shape.Refers == "" && s.name != "extends" && !t.checkSpelling(typed.Text, n.Pos, false) {
			typed.Kind = value.Invalid
		}
	case schema.Magnitude, schema.Formula, schema.Condition:
		if hasFoldedSteps(typed) {
			return t.fail(diag.New(n.Pos, diag.Formula, "YAML has joined the lines of %s into one, so its steps run together", t.describe(s)).
				WithHelp(`write "|" after the field's colon and the steps on the lines below, or end each step with ";"`))
		}
	default:
	}
	return typed
}

// convertLeaf reads a node's cell as a type, and makes the node a Text, a Number or a Bool.
func convertLeaf(n *value.Node, shape *schema.Type) (fault *cell.Fault) {
	switch shape.Form {
	case schema.Number:
		n.Kind = value.Number
		n.Number, fault = n.Float()
		return fault
	case schema.Integer:
		whole, fault := n.Int()
		n.Kind, n.Number = value.Number, float64(whole)
		return fault
	case schema.Bool:
		n.Kind = value.Bool
		n.Bool, fault = n.Cell.Bool()
		return fault
	case schema.Condition:
		if len(cell.Trim(n.Text)) <= len("false") {
			if truth, fault := n.Cell.Bool(); fault == nil {
				n.Kind, n.Bool = value.Bool, truth
				return nil
			}
		}
	case schema.Magnitude, schema.Formula:
		if n.Form == cell.Bool {
			n.Text = strings.ToLower(n.Text)
		} else if !n.IsText() || !strings.ContainsFunc(n.Text, isOnlyInFormulas) {
			if n.Number, fault = n.Float(); fault == nil || fault.Code != diag.WrongType || !n.IsText() {
				n.Kind = value.Number
				return fault
			}
		}
		if fault = n.NoFormula(); fault != nil {
			return fault
		}
	case schema.Text:
		n.Cell = n.AsTyped()
	default:
	}
	written := n.Cell
	if n.Text, fault = n.Name(); fault != nil || shape.Words == nil {
		return fault
	}
	if word, found := schema.Match(n.Text, shape.Words); found {
		n.Text = word
	} else if shape.Form == schema.Word {
		return unknownWord(written, shape)
	}
	return nil
}

func isOnlyInFormulas(r rune) bool { return r == '(' || r == '*' || 'f' <= r && r <= 'z' }

func unknownWord(c cell.Cell, shape *schema.Type) *cell.Fault {
	if trap := shape.Ambiguous; trap != nil {
		if _, found := schema.Match(c.Text, trap.Words); found {
			return cell.Faultf(diag.Ambiguous, "is %s, which has more than one meaning", c.Shown()).WithHelp(trap.Help)
		}
	}
	return cell.Faultf(diag.WrongType, "must be %s, but is %s", wantedFor(shape), c.Shown()).Suggesting(cell.Trim(c.Text), shape.Words)
}

// key returns the standard text of a Map's key.
func (t *typer) key(text string, pos diag.Pos, shape *schema.Type, s subject) (string, bool) {
	key := value.Node{Cell: cell.Cell{Text: text, Form: cell.Typed}}
	if fault := convertLeaf(&key, shape); fault != nil {
		t.fail(fault.At(pos, "a key in "+t.describe(s)))
		return "", false
	}
	if key.Kind == value.Number {
		return table.FormatFloat(key.Number), true
	}
	return key.Text, shape.Form != schema.Name || shape.Refers != "" || t.checkSpelling(key.Text, pos, false)
}

var timesSigns = strings.NewReplacer("X", "x", "×", "x", "*", "x", "ｘ", "x")

// size writes 2x3 out as a width and a height, so that either can be overridden alone.
func (t *typer) size(n *value.Node, shape *schema.Type, s subject) *value.Node {
	sides := strings.Split(timesSigns.Replace(n.Text), "x")
	if len(sides) != len(shape.Fields) || !n.IsText() {
		return t.misshapen(n, s, wantedFor(shape))
	}
	size := t.nodes.New(value.Map, n.Pos)
	for i, field := range shape.Fields {
		side := &value.Node{Pos: n.Pos, Cell: cell.Cell{Text: sides[i], Form: cell.Typed}}
		if convertLeaf(side, field.Type) != nil {
			return t.misshapen(n, s, wantedFor(shape))
		}
		size.Fields = append(size.Fields, value.Field{Key: field.Name, Pos: n.Pos, Value: side})
	}
	return size
}

// hasFoldedSteps is true of a formula whose steps were on lines of their own until YAML joined
// them. A step that another follows, or that ends the formula, has lost its line end.
func hasFoldedSteps(n *value.Node) bool {
	if n.Kind != value.Text || isInSheet(n) || !strings.Contains(n.Text, "=") {
		return false
	}
	step, quote := -1, rune(0) // where the "=" of the step at hand is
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
func (t *typer) listForRange(n *value.Node, shape *schema.Type, s subject) (fault diag.Diagnostic, is bool) {
	if n.Kind != value.List || !shape.TakesRange {
		return fault, false
	}
	meant := "1..3"
	if len(n.Items) == 2 && n.Items[0].Is(value.Raw) && n.Items[1].Is(value.Raw) {
		meant = n.Items[0].Text + ".." + n.Items[1].Text
	}
	return diag.New(n.Pos, diag.WrongType, "%s must be a number, a range or a formula, but is a list", t.describe(s)).
		WithHelp("a range is written %s", meant), true
}
