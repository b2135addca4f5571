package cell

import (
	"strings"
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
		return "", c.notA("text")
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
	fault := c.notA("true or false")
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

// narrow turns what an East Asian keyboard or a word processor types into its ASCII twin.
func narrow(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return strings.ReplaceAll(width.Fold.String(text), "−", "-")
		}
	}
	return text
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
