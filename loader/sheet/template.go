package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/schema"
)

const rowPlaceholder = "#row"

// A placeholder has no ": ", so that a value in `set` may be a YAML map.
var placeholder = regexp.MustCompile(`\{((?:[^{}:]|:[^{} ])+)\}`)

// placeholders lists the columns that a text of `set` reads.
func placeholders(text string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		if name := cell.Trim(match[1]); name != rowPlaceholder {
			names = append(names, name)
		}
	}
	return names
}

// A template is a text of `set`: texts[0], the first slot's value, texts[1], and so on.
type template struct {
	written string
	texts   []string
	slots   []int // indexes into Layout.Columns, or rowSlot
}

const rowSlot = -1

func (t *template) isWholeCell() bool {
	return len(t.slots) == 1 && t.slots[0] != rowSlot && t.texts[0]+t.texts[1] == ""
}

// fill evaluates a template for a row. The value is blank if all the columns that it reads are blank, and has no
// address if it reads none. field is where the value goes, or nil.
func (t *template) fill(l *Layout, row []Value, number int32, field *Field) Value {
	if t.isWholeCell() {
		whole := row[t.slots[0]]
		whole.own = nil
		return whole
	}
	result := Value{Cell: cell.Cell{Text: t.texts[0], Form: cell.Typed}, repeated: true}
	filled := slices.IndexFunc(t.slots, func(slot int) bool { return slot != rowSlot && !row[slot].IsBlank() })
	if first := slices.IndexFunc(t.slots, func(slot int) bool { return slot != rowSlot }); filled >= 0 {
		result.At, result.forBlank = row[t.slots[filled]].At, true
	} else if first >= 0 {
		return Value{At: row[t.slots[first]].At}
	}
	var refused *Value
	var parts []diag.Part
	for i, slot := range t.slots {
		text := strconv.Itoa(int(number))
		if slot != rowSlot {
			part := row[slot]
			var fault *cell.Fault
			if part.IsBlank() && t.isSuffix(i, row, field) {
				text = ""
			} else if text, fault = t.textOf(l, i, part, field); fault != nil && refused == nil {
				refused = &Value{Cell: fault.AsCell(), At: part.At}
			}
			// A number cannot be the faulty part of a formula, so most rows need no parts.
			if part.At != result.At && field.takesNumbers() && part.IsText() && text != "" && !isNumber(text) {
				parts = append(parts, diag.Part{Start: len(result.Text), End: len(result.Text) + len(text), Pos: l.Pos(part.At)})
			}
			if !part.IsBlank() {
				result.repeated, result.forBlank = result.repeated && part.repeated, result.forBlank && part.forBlank
			}
		}
		result.Text += text + t.texts[i+1]
	}
	if refused != nil { // it is reported when the value is read
		result.Cell, result.At = refused.Cell, refused.At
	} else if parts != nil {
		l.Pos(result.At).SetParts(result.Text, parts)
	}
	return result
}

// isSuffix reports whether the i-th placeholder only ends the value of the one before, as the unit
// does in "{amount}{unit}", so that it may be blank.
func (t *template) isSuffix(i int, row []Value, field *Field) bool {
	return i > 0 && t.texts[i] == "" && t.slots[i-1] != rowSlot && !row[t.slots[i-1]].IsBlank() &&
		field != nil && field.Type != nil && field.Type.Form != schema.Integer
}

// textOf returns what a cell puts in place of the i-th placeholder.
func (t *template) textOf(l *Layout, i int, v Value, field *Field) (string, *cell.Fault) {
	c := v.Cell
	if field != nil && field.Type != nil && field.Type.Form == schema.Text {
		c = c.AsTyped()
	}
	text, fault := plainText(c)
	switch {
	case fault != nil:
		return "", fault
	case text == "" && t.needsValue(i, field):
		return "", cell.Faultf(diag.MissingField, "has a blank in this cell, which leaves a gap in %q", t.written).
			WithHelp("fill it in, or " + l.blankHelp(v.At.Column))
	case c.IsPercent():
		_, after := t.around(i)
		if x, _ := c.Float(); strings.HasPrefix(after, "%") || x != 0 && scaling().MatchString(after) {
			return "", cell.Faultf(diag.Ambiguous, "is a percentage already, and %q in `set` divides it again", t.written).
				WithHelp("make the cell a plain number like the others in its column, or take the division out of `set`")
		}
	}
	// In YAML, a cell's commas may be meant to separate a list.
	if field.takesNumbers() || t.isYAML(field) && !strings.Contains(text, ",") {
		if _, fault := c.Float(); fault != nil && fault.Code == diag.Ambiguous {
			return "", fault
		}
		if fault := c.NoFormula(); fault != nil && field.takesNumbers() {
			return "", fault
		}
	}
	if t.needsBrackets(i, text, field) {
		text = "(" + text + ")"
	}
	return text, nil
}

// plainText gives a cell as it must be written where no file says what a comma means.
func plainText(c cell.Cell) (string, *cell.Fault) {
	text, fault := c.Name()
	if c.Form == cell.CommaField {
		if _, notNumber := c.Float(); notNumber == nil {
			text = strings.Replace(text, ",", ".", 1)
		}
	}
	return text, fault
}

// needsValue reports whether the i-th placeholder is part of a formula, which would mean something
// else without it: "a * {k} + b" would become a product.
func (t *template) needsValue(i int, field *Field) bool {
	return t.isYAML(field) && t.isOperand(i) || !t.isYAML(field) && field.takesNumbers()
}

func (t *template) isYAML(field *Field) bool {
	return field != nil && field.Type != nil && HoldsYAML(cell.Cell{Text: t.texts[0] + "]", Form: cell.Typed}, field.Type)
}

// isOperand reports whether an operator is beside the i-th placeholder. In YAML, only that tells a
// formula from the other values.
func (t *template) isOperand(i int) bool {
	before, after := t.around(i)
	return operatorBefore().MatchString(before) || operatorAfter().MatchString(after)
}

// around gives the template's text on each side of its i-th placeholder, without the spaces next to
// it. A 0 stands for each other placeholder.
func (t *template) around(i int) (before, after string) {
	side := func(texts []string) string { return strings.Trim(width.Fold.String(strings.Join(texts, "0")), " \t") }
	return side(t.texts[:i+1]), side(t.texts[i+1:])
}

// lazily compiles a pattern at its first use, since most projects have no template.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	signedNumber   = lazily(`^[-+−]\s*[\d.]+([eE][-+]?\d+)?%?$`)
	oneWord        = lazily(`^([\pL\pN\pM_.]+%?|[\d.]+[eE][-+]\d+|[^\pL\pN]*)$`) // a number, a name or an operator
	openQuote      = lazily("^([^\"'`]|\"[^\"]*\"|'[^']*'|`[^`]*`)*(\"[^\"]*|'[^']*|`[^`]*)$")
	startOfPart    = lazily(`(^|[(,;\n])$`)
	operatorBefore = lazily(`([-+*/^<>=?]|\b(and|or|not))$`)
	operatorAfter  = lazily(`^([-+*/^<>=!?%]|(and|or|d\d+)\b)`)
	scaling        = lazily(`^(/ *100+|\* *0\.0+1|(\* *[\pL\pN_.]+ *)+(/ *1000+|\* *0\.00+1))($|[^\d.])`)
	endOfPart      = lazily(`^($|[),;\n])`)
)

// needsBrackets reports whether the operators around the i-th placeholder would bind more tightly than those in
// its text, as with 1+rank in "{k} * 2".
func (t *template) needsBrackets(i int, text string, field *Field) bool {
	if field == nil || field.Type == nil {
		return false
	}
	isYAML := t.isYAML(field)
	if text = width.Fold.String(text); !field.Type.Form.TakesFormula() && !isYAML || oneWord().MatchString(text) {
		return false
	}
	switch before, after := t.around(i); {
	case signedNumber().MatchString(text):
		return strings.HasPrefix(after, "^")
	case isYAML:
		return t.isOperand(i)
	default:
		return !openQuote().MatchString(before) && (!startOfPart().MatchString(before) || !endOfPart().MatchString(after))
	}
}
