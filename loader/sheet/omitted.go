package sheet

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// A OmittedRow is a row that is not read, kept to explain a reference to it.
type OmittedRow struct {
	Pos   diag.Pos
	First int32 // the mapping's, if the row lies above it; otherwise `skip` disables the row
}

// Explain improves the diagnostic for a reference to the row. noun is how the message names the row.
func (row OmittedRow) Explain(d diag.Diagnostic, noun string) diag.Diagnostic {
	if row.First > 0 {
		return d.WithHelp("it is at %s, but `first` says that the data starts in row %d", row.Pos, row.First)
	}
	d.Message = noun + " is disabled"
	return d.WithHelp("it is at %s, and `skip` leaves it out", row.Pos)
}

// AboveFirst yields the key of each row between the header and the first row of data.
func (l *Layout) AboveFirst(yield func(key []cell.Cell, row OmittedRow) bool) {
	for i := l.from(l.Header + 1); i < len(l.rows) && l.rows[i].number < l.mapping.First; i++ {
		at, key := diag.Cell{Row: l.rows[i].number}, make([]cell.Cell, len(l.Keys))
		for part, slot := range slices.Backward(l.Keys) {
			at.Column = l.Columns[slot].Number
			key[part] = l.At(at)
		}
		if at.Column > 0 && !yield(key, OmittedRow{l.Pos(at), l.mapping.First}) {
			return
		}
	}
}

// checkAboveFirst reports the row above the mapping's first if it looks like data, as it does once somebody
// has deleted the row of types: it has a key, and its numbers are where the first row's are.
func (l *Layout) checkAboveFirst() {
	above := l.mapping.First - 1
	if cells := l.numbered(above); above <= l.Header || len(cells) == 0 || isNote(l.cell(cells[0])) {
		return
	}
	var key diag.Cell
	numbers := 0
	for slot, column := range l.Columns {
		if column.Number == 0 {
			continue
		}
		at := diag.Cell{Row: above, Column: column.Number}
		upper, lower := l.At(at), l.At(diag.Cell{Row: above + 1, Column: column.Number})
		if slot == l.Keys[0] && !upper.IsBlank() && upper.Text != "0" {
			key = at
		}
		switch {
		case upper.IsBlank() || lower.IsBlank():
		case isNumber(upper.Text) != isNumber(lower.Text):
			return
		case isNumber(upper.Text):
			numbers++
		}
	}
	if key.Row > 0 && numbers > 0 {
		l.warn(diag.New(l.Pos(key), diag.DataAboveFirst, "this row looks like data, but it is left out, because `first` says that the data starts in row %d", above+1).
			WithHelp("if a row above it was deleted, put that back or change `first`; if this is an example, start it with \"#\""))
	}
}
