package cell

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"gasctl/diag"
)

// Split reads a list that is written in one cell, separated by line ends and one of "," ";" "|".
// A blank is an empty list. For numbers that may have fractions, use SplitFloats.
func (c Cell) Split() ([]Cell, *Fault) { return c.AppendSplit(nil, false) }

// SplitFloats is Split for numbers with fractions, where a comma may be the decimal point.
func (c Cell) SplitFloats() ([]Cell, *Fault) { return c.AppendSplit(nil, true) }

// AppendSplit appends the elements of a list to items, as Split or SplitFloats finds them.
func (c Cell) AppendSplit(items []Cell, fractions bool) ([]Cell, *Fault) {
	switch {
	case c.Broken() != nil:
		return items, c.Broken()
	case c.IsBlank():
		return items, nil
	case c.Form == Thousands:
		return items, Faultf(diag.Ambiguous, "is the single number %s, but Excel may have made that number from a list with commas", c.Shown()).
			WithHelp("format the cell as text, and type the list again")
	case !c.IsText():
		return append(items, c), nil
	}
	decimalCommas := false
	if strings.Contains(c.Text, ",") {
		text := Trim(c.Text)
		switch {
		case fractions && c.Form == CommaField && oneDecimalComma.MatchString(text):
			return items, Faultf(diag.Ambiguous, "is %s, which may be one number or a list of two", c.Shown()).
				WithHelp(`for one number, use a decimal point; for two numbers, put "|" between them`)
		case fractions && c.Form == CommaField && strings.ContainsAny(text, ";|\n"):
			decimalCommas = true
		case hasThousands(text):
			return items, Faultf(diag.Ambiguous, "is %s, where a comma could separate list items or thousands", c.Shown()).
				WithHelp(`write the numbers without thousands separators, and put ";" between them`)
		}
	}
	return c.cut(items, decimalCommas)
}

func (c Cell) cut(items []Cell, decimalCommas bool) ([]Cell, *Fault) {
	start, marks, first := 0, 0, len(items) // marks counts the separators since the last element, line ends aside
	var separator rune
	for i := 0; i <= len(c.Text); {
		r, size := '\n', 1
		if i < len(c.Text) {
			if r = rune(c.Text[i]); r >= utf8.RuneSelf {
				r, size = utf8.DecodeRuneInString(c.Text[i:])
			}
		}
		kind := separatorKind(r)
		mark := kind != 0 && (r != ',' || !decimalCommas)
		if mark {
			if separator != 0 && separator != kind {
				return items[:first], Faultf(diag.Ambiguous, `is %s, which has both "%c" and "%c", so it may be one list or a list of groups`, c.Shown(), separator, kind).
					WithHelp("for one list, use one separator throughout; for groups, use a list of records")
			}
			separator = kind
		}
		if mark || r == '\n' || r == '\r' {
			if piece := Trim(c.Text[start:i]); piece != "" {
				if marks > 1 && len(items) > first {
					return items[:first], Faultf(diag.WrongType, "is %s, a list with an empty item", c.Shown()).
						WithHelp("fill in the empty item, or remove the extra separator")
				}
				items, marks = append(items, Cell{piece, c.Form}), 0
			}
			if start = i + size; mark {
				marks++
			}
		}
		i += size
	}
	return items, nil
}

// IsListSeparator reports whether a character may separate the elements of a list that has no `sep`.
func IsListSeparator(r rune) bool { return separatorKind(r) != 0 || r == '\n' }

// separatorKind returns the separator that a character is, or 0. A full-width one counts as its ASCII form.
func separatorKind(r rune) rune {
	switch r {
	case ',', '，':
		return ','
	case ';', '；':
		return ';'
	case '|', '｜':
		return '|'
	case '、':
		return r
	}
	return 0
}

var (
	oneDecimalComma = regexp.MustCompile(`^[-+]?\d+,\d+%?$`)
	thousands       = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
)

// hasThousands reports whether commas seem to group digits: "1,000", or "500, 1,500". A list whose
// commas are all alike, such as "100,200", is read as a list.
func hasThousands(text string) bool {
	const others = " ;|\r\n"
	mixed := strings.ContainsAny(text, others)
	if !mixed && !strings.Contains(text, ",0") {
		return false
	}
	found := false
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(others, r) }) {
		if word = strings.Trim(word, ","); strings.Contains(word, ",") {
			if !thousands.MatchString(word) {
				return false
			}
			found = true
		}
	}
	return found
}
