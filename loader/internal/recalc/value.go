package recalc

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"gasctl/loader/cell"
)

type valueKind uint8

// The kinds of value. Excel sorts every number before every text, and every text before FALSE.
const (
	blankKind valueKind = iota
	numberKind
	textKind
	boolKind
	errorKind
)

// A value is what one cell holds, with Excel's types.
type value struct {
	kind   valueKind
	number float64 // of a boolean, 0 or 1
	text   string  // of an error, its name
}

var (
	errDivision     = value{kind: errorKind, text: "#DIV/0!"}
	errName         = value{kind: errorKind, text: "#NAME?"}
	errNotAvailable = value{kind: errorKind, text: "#N/A"}
	errNumber       = value{kind: errorKind, text: "#NUM!"}
	errReference    = value{kind: errorKind, text: "#REF!"}
	errValue        = value{kind: errorKind, text: "#VALUE!"}

	// unsaved stands for the result of a formula that was saved without one.
	unsaved = value{kind: errorKind}
)

func numberOf(x float64) value {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return errNumber
	}
	if x == 0 {
		x = 0 // never -0
	}
	return value{kind: numberKind, number: x}
}

func textOf(text string) value { return value{kind: textKind, text: text} }

func boolOf(truth bool) value {
	if truth {
		return value{kind: boolKind, number: 1}
	}
	return value{kind: boolKind}
}

func valueOf(c cell.Cell) value {
	switch {
	case c.Form == cell.Blank:
		return value{}
	case c.Form == cell.Unsaved:
		return unsaved
	case c.Form == cell.Error:
		return value{kind: errorKind, text: c.Text}
	case c.Form == cell.Bool:
		return boolOf(c.Text == "TRUE")
	case c.IsNumber():
		if x, err := strconv.ParseFloat(c.Text, 64); err == nil {
			return numberOf(x)
		}
	}
	return textOf(c.Text)
}

// toNumber gives a number or an error. In arithmetic, the text "12" is 12 and a blank is 0.
func (v value) toNumber() value {
	switch v.kind {
	case errorKind:
		return v
	case textKind:
		x, fault := cell.Cell{Text: v.text, Form: cell.Typed}.Float()
		if fault != nil {
			return errValue
		}
		return numberOf(x)
	default:
		return numberOf(v.number)
	}
}

// toBool gives a boolean or an error. Every number but 0 is TRUE.
func (v value) toBool() value {
	switch {
	case v.kind == errorKind:
		return v
	case v.kind != textKind:
		return boolOf(v.number != 0)
	case strings.EqualFold(v.text, "true"), strings.EqualFold(v.text, "false"):
		return boolOf(len(v.text) == len("true"))
	}
	return errValue
}

// toText gives a text or an error.
func (v value) toText() value {
	if v.kind == errorKind {
		return v
	}
	return textOf(v.String())
}

// String gives the value as Excel's & operator writes it.
func (v value) String() string {
	switch size := math.Abs(v.number); {
	case v.kind == boolKind && v.number != 0:
		return "TRUE"
	case v.kind == boolKind:
		return "FALSE"
	case v.kind != numberKind:
		return v.text
	case size >= 1e20 || size != 0 && size < 1e-9:
		return strconv.FormatFloat(significant(v.number), 'E', -1, 64)
	}
	return strconv.FormatFloat(significant(v.number), 'f', -1, 64)
}

// significant rounds to the 15 digits by which Excel compares and rounds numbers. That is why
// INT(4.35*100) is 435, although the product is 434.99999999999994.
func significant(x float64) float64 {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return x
	}
	var buffer [32]byte
	x, _ = strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', 14, 64)), 64)
	return x
}

func compareNumbers(a, b float64) int {
	if a != b && math.Abs(a-b) < 1e-13*math.Abs(a) {
		a, b = significant(a), significant(b)
	}
	return cmp.Compare(a, b)
}

// agrees reports whether a calculated result is the saved one. Excel's functions and excelize's
// may differ in their last digits.
func agrees(calculated, saved value) bool {
	if calculated.kind == numberKind && saved.kind == numberKind {
		return math.Abs(calculated.number-saved.number) <= 1e-12*max(math.Abs(saved.number), 1e-3)
	}
	return calculated == saved
}
