package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/schema"
)

// A Conversion says how the cells of one column of a sheet become the values of one field.
type Conversion struct {
	Column   int32             // in the sheet; 0 for a fixed value of `set`
	Field    *Field            // nil if each row names its own field
	Scale    float64           // what the mapping divides the numbers by; 1 if it has no scale
	Words    map[string]string // what the mapping's `words` put for a text, by that text in lower case
	Template string            // the text of `set` that the cell is a part of; "" if the cell is the whole value
	Pos      diag.Pos          // of the header, or of the value in `set`

	Merges       []Merge // those of the whole sheet
	DecimalComma bool    // the file writes 1,5 for 1.5

	InRange bool // the cell is one of a range that holds a packed value
	Joins   bool // the mapping has `join`

	*Locator            // Column and Merges speak of its grid, which may be transposed
	choice      *Choice // nil unless the mapping has `keep`
	placeholder int     // which of the template's stands for the cell, from 0
}

// Conversions holds the conversions of each sheet.
type Conversions map[*diag.Source][]Conversion

// At returns the conversions for the row of a position: those of the mappings that keep it, with or without `join`.
func (all Conversions) At(pos diag.Pos, joins bool) []Conversion {
	return slices.DeleteFunc(slices.Clone(all[pos.Source]), func(c Conversion) bool { return c.Joins != joins || !c.keeps(pos) })
}

func (c Conversion) keeps(pos diag.Pos) bool {
	return c.choice == nil || c.choice.Kept[c.Address(pos).Row]
}

// Reads reports whether the cell at a position is one of the column's.
func (c Conversion) Reads(pos diag.Pos) bool {
	return c.Locator != nil && pos.Source == c.Source && c.Address(pos).Column == c.Column && c.keeps(pos)
}

// InRowOf returns the column's cell in the row of a position.
func (c Conversion) InRowOf(pos diag.Pos) diag.Pos {
	return c.Locator.Pos(diag.Cell{Row: c.Address(pos).Row, Column: c.Column})
}

// OwnCell returns the cell of a value in its owner's rows. A merged cell may start in a row above them.
func (c Conversion) OwnCell(value, owner diag.Pos) diag.Pos {
	if c.Address(value).Row < c.Address(owner).Row {
		return c.InRowOf(owner)
	}
	return value
}

// ReadPart returns a part of a packed cell after the column's `words`.
func (c Conversion) ReadPart(part cell.Cell, t *schema.Type, role decode.Role) cell.Cell {
	return (&transform{words: c.Words}).applyToPart(part, t, role, c.Field.Type)
}

// Conversions lists one for each column and each field that the column feeds.
func (l *Layout) Conversions() []Conversion {
	conversions := make([]Conversion, 0, len(l.Columns))
	decimalComma := len(l.cells) > 0 && l.cells[0].form == cell.CommaField
	for i := range l.Columns {
		to := &l.Columns[i]
		add := func(from *Column, template string, placeholder int) {
			c := Conversion{
				Column: from.Number, Field: to.Field, Scale: cmp.Or(from.Scale(), 1), Template: template, Pos: to.Pos,
				Merges: l.Merges, DecimalComma: decimalComma, placeholder: placeholder,
				InRange: from.span != nil, Joins: l.mapping.Join, Locator: l.Locator, choice: l.Choice,
			}
			if from.transform != nil {
				c.Words = from.transform.words
			}
			conversions = append(conversions, c)
		}
		switch {
		case to.value == nil && to.Field != nil:
			add(to, "", 0)
		case to.value == nil:
		case to.isFixed():
			add(to, to.value.written, 0)
		case to.value.isWholeCell():
			add(&l.Columns[to.value.slots[0]], "", 0)
		default:
			for placeholder, slot := range to.value.slots {
				if slot != rowSlot {
					add(&l.Columns[slot], to.value.written, placeholder)
				}
			}
		}
	}
	return conversions
}

// TakesNumbers reports whether the field may be a number or a formula.
func (c Conversion) TakesNumbers() bool { return c.Field == nil || c.Field.takesNumbers() }

// CheckWords fails if the column's `words` would read a number as something else.
func (c Conversion) CheckWords(number string) error {
	if meant, found := c.Words[number]; found && meant != number {
		return fmt.Errorf("its column's `words` read %s as %q", number, meant)
	}
	return nil
}

// Invert returns the number that the cell must hold for the template to give one text in place of
// another. It fails unless the two differ only in a number that this cell puts in.
func (c Conversion) Invert(before, after string) (number string, ok bool) {
	texts := placeholder.Split(strings.TrimSpace(c.Template), -1)
	for i, text := range texts {
		if text == "" && i > 0 && i < len(texts)-1 { // nothing shows where one cell ends and the next starts
			return "", false
		}
		texts[i] = regexp.QuoteMeta(text)
	}
	pattern, err := regexp.Compile(`(?s)^` + strings.Join(texts, `(.+?)`) + `$`)
	if err != nil || len(texts) == 1 {
		return "", false
	}
	was, is := pattern.FindStringSubmatch(before), pattern.FindStringSubmatch(after)
	if was == nil || is == nil {
		return "", false
	}
	for i := 1; i < len(was); i++ {
		if (was[i] != is[i]) != (i == c.placeholder+1) {
			return "", false
		}
	}
	number = strings.Trim(is[c.placeholder+1], "()")
	_, fault := cell.Cell{Text: number, Form: cell.Typed}.Float()
	return number, fault == nil && strings.Count(is[c.placeholder+1], "(") == strings.Count(is[c.placeholder+1], ")")
}

// IsCurve is true in a sheet with a column for each curve, where a curve's name is its header.
func (c Conversion) IsCurve(owner diag.Pos) bool {
	return c.Pos == owner
}

// ColumnFor finds the column whose field is nearest to the end of a path.
func ColumnFor(conversions []Conversion, path []string) (best Conversion, found bool) {
	for _, c := range conversions {
		if c.Field.Holds(path) && (!found || len(c.Field.Path) > len(best.Field.Path)) {
			best, found = c, true
		}
	}
	return best, found
}
