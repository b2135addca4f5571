package cell

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"gasctl/diag"
)

// IsText reports whether the file holds the cell as characters.
func (c Cell) IsText() bool {
	return c.Form == Typed || c.Form == Field || c.Form == CommaField || c.Form == Divided
}

// IsNumber reports whether the cell is a workbook's number cell, and not a date.
func (c Cell) IsNumber() bool { return c.Form == Number || c.Form == Percent || c.Form == Thousands }

// IsBlank reports whether the cell holds nothing, or nothing but spaces.
func (c Cell) IsBlank() bool { return c.Form == Blank || c.IsText() && Trim(c.Text) == "" }

// String reads the cell as free text, with the spaces around it.
func (c Cell) String() (string, *Fault) {
	if c.Form == Date || c.Broken() != nil {
		return "", c.wrongType("text")
	}
	if !c.IsNumber() {
		return c.Text, nil
	}
	d, fault := c.decimal("text")
	if fault != nil {
		return "", fault
	}
	if d.magnitude() > excelDigits {
		return "", tooLong(d)
	}
	return d.String(), nil
}

// AsTyped returns the cell as the designer typed it, for a field of free text. Excel stores a time or a percentage
// as a number, and this turns it back into 10:09:09, 2027-03-04 10:09:09 or 15%. A date with no time stays a date,
// and is refused as text, because Excel also makes dates of 1-2 and 3/4.
func (c Cell) AsTyped() Cell {
	const firstYear = 1905 // an earlier moment is a count of hours, which Excel makes of 1001:5
	switch c.Form {
	case Date:
		if isClock := strings.Contains(c.Text, ":") && len(c.Text) <= len(time.TimeOnly); isClock {
			return Cell{c.Text, Typed}
		}
		moment, err := time.Parse("2006-01-02T15:04:05", strings.TrimSuffix(c.Text, "Z"))
		if err == nil && moment.Year() >= firstYear && moment.Format(time.TimeOnly) != "00:00:00" {
			return Cell{moment.Format(time.DateTime), Typed}
		}
	case Percent:
		if d, fault := c.decimal(""); fault == nil {
			d.exponent += 2
			return Cell{d.normalize().String() + "%", Typed}
		}
	default:
	}
	return c
}

// Name reads the cell as a name, a fixed word or a formula: text without the spaces around it.
func (c Cell) Name() (string, *Fault) {
	text, fault := c.String()
	return Trim(text), fault
}

// Bool reads true, yes, 1, 是 and their opposites, in any letter case.
func (c Cell) Bool() (bool, *Fault) {
	switch c.Text {
	case "TRUE", "true":
		return true, nil
	case "FALSE", "false":
		return false, nil
	}
	if text, fault := c.Name(); fault == nil {
		switch strings.ToLower(narrow(text)) {
		case "true", "yes", "1", "是":
			return true, nil
		case "false", "no", "0", "否":
			return false, nil
		}
	}
	fault := c.wrongType("true or false")
	if fault.Code == diag.WrongType && fault.Help == "" {
		fault.Help = "write true, yes, 1 or 是; or false, no, 0 or 否"
	}
	return false, fault
}

// Trim drops the spaces around a text, and the invisible characters that come with pasting.
func Trim(text string) string {
	if n := len(text); n == 0 || text[0] > ' ' && text[0] < utf8.RuneSelf && text[n-1] > ' ' && text[n-1] < utf8.RuneSelf {
		return text
	}
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

// narrow turns what an East Asian keyboard or a word processor types into its ASCII form.
func narrow(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return strings.ReplaceAll(width.Fold.String(text), "−", "-")
		}
	}
	return text
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
