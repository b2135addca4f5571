package sheet

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/schema"
)

// isNote reports whether a cell marks its row or its column as notes.
func isNote(c cell.Cell) bool {
	return c.IsText() && MarksNotes(c.Text) && !cell.IsErrorValue(cell.Trim(c.Text))
}

// MarksNotes reports whether a text, such as a sheet's name, starts with "#".
func MarksNotes(text string) bool {
	text = cell.Trim(text)
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "＃")
}

// colour matches a colour, or the first of a list of them.
var colour = lazily(`^#([[:xdigit:]]{6}|[[:xdigit:]]{8})\s*($|[,;|，；｜、\n]\s*#)`)

var colourOrNote = cell.Faultf(diag.Ambiguous, `starts with a color, and a row that starts with "#" is read as a note`).
	WithHelp(`if the row is data, move this column to the right of the key; if it is a note, put a space after the "#"`)

// checkNoteMark reports a row that is notes only because its first value is a colour such as #FF8800.
func (r *rowReader) checkNoteMark(row []Value) {
	slot := slices.IndexFunc(row, func(v Value) bool { return v.At.Column <= r.keyColumn && colour().MatchString(cell.Trim(v.Text)) })
	if slot < 0 || !r.startsRow(row[slot].At) || r.matchesSkip(row) {
		return
	}
	if r.fed == nil {
		r.fed = r.fieldsFed()
	}
	isKey := func(f *Field) bool { return f.Type == nil && f.Path != nil }
	takesText := func(f *Field) bool {
		if f.Type == nil { // each row names its own field
			return true
		}
		return f.elementType().Form == schema.Text || f.elementType().Form == schema.Raw
	}
	if fields := r.fed[slot]; !slices.ContainsFunc(fields, isKey) && slices.ContainsFunc(fields, takesText) {
		r.faults.Add(r.Pos(row[slot].At), colourOrNote, "this row")
	}
}
