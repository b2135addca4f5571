package adopt

import (
	"regexp"
	"slices"
	"strings"

	"gasctl/loader/cell"
)

var (
	// A code such as 007 or +86 would not be the same as a number.
	codeText      = regexp.MustCompile(`^(\+|0\d)`)
	groupedNumber = regexp.MustCompile(`^-?\d{1,3}(,\d{3})+(\.\d+)?$`)
	timeOfDay     = regexp.MustCompile(`[T ]\s*\d\d?:\d\d(:\d\d(\.\d+)?)?Z?$`)
)

// narrowestFirst lists the types that are guessed, each with the test for a cell.
var narrowestFirst = []struct {
	name string
	fits func(cell.Cell) bool
}{
	{"int", fitsInt},
	{"float", fitsFloat},
	{"bool", func(c cell.Cell) bool { _, fault := c.Bool(); return fault == nil }},
	{"date", fitsDate},
	{"datetime", func(c cell.Cell) bool {
		c.Text = timeOfDay.ReplaceAllString(cell.Trim(c.Text), "")
		return fitsDate(c)
	}},
}

func fitsInt(c cell.Cell) bool {
	_, fault := c.Int()
	return fault == nil && !c.IsPercent() && fitsFloat(c) || fault == nil && isLongInteger(c)
}

// fitsFloat is false for a whole number that is too long for a float to hold exactly.
func fitsFloat(c cell.Cell) bool {
	return isNumber(c) && (!c.IsText() || !codeText.MatchString(cell.Trim(c.Text)) && !isLongInteger(c))
}

func isLongInteger(c cell.Cell) bool {
	digits := strings.TrimPrefix(cell.Trim(c.Text), "-")
	return len(digits) > 15 && digits[0] != '0' && strings.Trim(digits, "0123456789") == ""
}

func fitsDate(c cell.Cell) bool {
	_, fault := c.Date()
	return fault == nil && !isNumber(c)
}

// guessColumn returns the narrowest type that fits all the cells.
func guessColumn(cells []cell.Cell) *column {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c cell.Cell) bool { return c.Broken() != nil }) // validate reports these
	if len(cells) == 0 {
		return &column{builtin: "string", comment: "guess: the column is empty"}
	}
	all := func(fits func(cell.Cell) bool) bool {
		return !slices.ContainsFunc(cells, func(c cell.Cell) bool { return !fits(c) })
	}
	for _, t := range narrowestFirst {
		if all(t.fits) {
			return &column{builtin: t.name, comment: "guess"}
		}
	}
	for _, sep := range []string{",", ";", "|"} {
		for _, t := range narrowestFirst[:2] {
			if all(func(c cell.Cell) bool { return fitsList(c, sep, t.fits) }) {
				return &column{builtin: t.name, list: 1, sep: []separator{{sep}}, comment: "guess"}
			}
		}
	}
	return &column{builtin: "string", comment: "guess"}
}

func fitsList(c cell.Cell, sep string, fits func(cell.Cell) bool) bool {
	if !c.IsText() {
		return fits(c)
	}
	return !groupedNumber.MatchString(cell.Trim(c.Text)) && !slices.ContainsFunc(strings.Split(c.Text, sep), func(part string) bool {
		return !fits(cell.Cell{Text: part, Form: cell.Typed})
	})
}
