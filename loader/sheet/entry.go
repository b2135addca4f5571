package sheet

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// A Value is what one column has in one row.
type Value struct {
	cell.Cell
	At diag.Cell // where it is written; the zero Cell for a fixed value of `set`

	repeated   bool // it is not new in this row: it is merged from above, or fixed by `set`
	forBlank   bool // the cell is blank, and `words` supplies this value
	covered    bool // it is blank because the value on its left is merged over it
	translated bool // `words` has replaced the cell as a whole
	own        *ownField
}

// An ownField is the field that a row names for a dynamic column.
type ownField struct {
	field *Field
	fault *cell.Fault
	at    diag.Cell
}

// An Entry is an asset or a table's row: a row that has a key, and the rows that add to its lists.
type Entry struct {
	Row     int32
	LastRow int32
	Rows    [][]Value // each has a value for every column of the layout
	Skipped bool      // `skip` takes it as disabled
}

// Name gives an entry's key, for messages.
func (l *Layout) Name(e *Entry) string {
	parts := make([]string, len(l.Keys))
	for i, key := range l.Keys {
		var fault *cell.Fault
		if parts[i], fault = e.Rows[0][key].Name(); fault != nil {
			parts[i] = strings.Trim(e.Rows[0][key].Shown(), `"`)
		}
	}
	return strings.Join(parts, ", ")
}

// ValuePos returns the position of a column's value.
func (l *Layout) ValuePos(column int, v *Value) diag.Pos {
	if v.At == (diag.Cell{}) {
		return l.Columns[column].Pos
	}
	return l.Pos(v.At)
}

// Entries yields the entries from top to bottom. Each is only valid until the next.
func (l *Layout) Entries(yield func(*Entry) bool) {
	r := newRowReader(l)
	l.checkAboveFirst()
	entry, row := new(Entry), make([]Value, len(l.Columns))
	for i := l.from(max(l.Header+1, l.mapping.First)); i < len(l.rows); i++ {
		number := l.rows[i].number
		if !r.read(i, row) {
			continue
		}
		starts := l.startsEntry(row)
		if len(l.shape.Keys) == 0 && len(entry.Rows) > 0 && !entry.Skipped { // the rows below a single one may add to its lists
			single, _ := r.contents(row)
			starts = single >= 0
		}
		if !r.keepsRow(row, number, !starts) {
			continue
		}
		if !starts {
			if !r.continues(entry, row, number) {
				continue
			}
			l.fillGaps(row)
		} else {
			if len(entry.Rows) > 0 && !yield(entry) {
				return
			}
			entry.Row, entry.Rows, entry.Skipped, r.commentedOut = number, entry.Rows[:0], l.matchesSkip(row), 0
			if !entry.Skipped {
				l.checkSkipCells(row)
			}
			l.beginEntry(row)
		}
		if !entry.Skipped {
			r.checkUnscaled(row)
			l.warnUnchecked(row)
		}
		// The entry keeps this row's slice, and hands back an unused one for the next row.
		n := len(entry.Rows)
		entry.Rows, entry.LastRow = slices.Grow(entry.Rows, 1)[:n+1], number
		if entry.Rows[n], row = row, entry.Rows[n]; row == nil {
			row = make([]Value, len(l.Columns))
		}
	}
	if len(entry.Rows) > 0 {
		yield(entry)
	}
}

// warnUnchecked reports the cells of a row that are in Grid.Unchecked.
func (l *Layout) warnUnchecked(row []Value) {
	for i := 0; i < len(row) && len(l.Unchecked) > 0; i++ {
		if d, found := l.Unchecked[row[i].At]; found && !row[i].repeated {
			l.warn(d)
		}
	}
}

// beginEntry prepares the first row of an entry.
func (l *Layout) beginEntry(row []Value) {
	for c := range row {
		// A value that no cell of the row has given makes no record in a list by itself.
		field := l.field(c, &row[c])
		row[c].repeated = l.Columns[c].fillsElements || row[c].forBlank && field != nil && field.element() != "" && field.element() != field.Name
	}
	l.fillGaps(row)
}

// keyName is what the sheet calls its first key column.
func (l *Layout) keyName() string {
	if len(l.shape.Keys) == 0 {
		return "key"
	}
	if sources, _ := l.mapping.keySources(l.shape, 0); len(sources) > 0 {
		return sources[0]
	}
	return l.shape.Keys[0]
}

func (l *Layout) startsEntry(row []Value) bool {
	for _, key := range l.Keys {
		if made := l.Columns[key].value; made != nil && slices.Contains(made.slots, rowSlot) {
			return true
		}
		if !row[key].repeated && !row[key].IsBlank() {
			return true
		}
	}
	return !slices.ContainsFunc(l.Keys, func(key int) bool { return !l.Columns[key].isFixed() })
}

// field returns the field that a column has in a row, or nil.
func (l *Layout) field(column int, v *Value) *Field {
	if v.own != nil {
		return v.own.field
	}
	return l.Columns[column].Field
}

// contents returns the slot of a row's first new value outside a list, or -1, and whether the row has a new value
// inside a list.
func (r *rowReader) contents(row []Value) (single int, lists bool) {
	single = -1
	for slot := range row {
		v := &row[slot]
		field := r.field(slot, v)
		switch {
		case v.repeated || v.IsBlank() || field == nil && v.own == nil || slices.Contains(r.Keys, slot):
		case field == nil || field.Grows:
			lists = true
		case single < 0:
			single = slot
		}
	}
	return single, lists
}

// rememberCommentedOut records a row of notes that looks like the first row of an entry. The other rows of that
// entry would otherwise be added to the entry above.
func (r *rowReader) rememberCommentedOut(row []Value, number int32) {
	if single, lists := r.contents(row); single >= 0 && lists && !row[r.Keys[0]].IsBlank() {
		r.commentedOut = number
	}
}

// continues reports whether a row with no key of its own adds to an entry. If not, the row is
// skipped or its fault is reported.
func (r *rowReader) continues(entry *Entry, row []Value, number int32) bool {
	single, lists := r.contents(row)
	for _, rule := range r.skips {
		if v := row[rule.slot]; rule.matches(v.Cell) && (!v.IsBlank() && !v.forBlank || single >= 0 || len(entry.Rows) == 0) {
			return false
		}
	}
	r.checkSkipCells(row)
	key := &row[r.Keys[0]]
	keyPos := r.ValuePos(r.Keys[0], key)
	switch {
	case single >= 0 && !key.IsBlank() && !r.Columns[r.Keys[0]].isFixed():
		if !entry.Skipped {
			fault := cell.Faultf(diag.Conflict, "has a second value here, but is not a list").WithHelp("merge its cells too, or clear this one")
			r.faults.Add(r.ValuePos(single, &row[single]), fault, r.field(single, &row[single]).Name+" of "+key.Shown())
		}
	case single >= 0:
		fault := cell.Faultf(diag.MissingField, "has a value in a row that has no %s", r.keyName()).
			WithHelp(`fill in the key, or start the row with "#" if it is a note; a row with no key can only add to the lists of the row above`)
		r.faults.Add(r.ValuePos(single, &row[single]), fault, r.field(single, &row[single]).Name)
	case !lists:
	case len(entry.Rows) == 0:
		r.faults.Add(keyPos, cell.Faultf(diag.MissingField, "is blank, and no row above has one"), r.keyName())
	case entry.Skipped && r.enabledBy(row) != nil:
		fault := cell.Faultf(diag.Ambiguous, "is not skipped, but it continues row %d, which is skipped", entry.Row).
			WithHelp("skipping the row that has the key also skips the rows that continue it; move the key to a row that is kept, or skip this row too")
		r.faults.Add(r.Pos(r.enabledBy(row).At), fault, "this row")
	case r.commentedOut > 0:
		fault := cell.Faultf(diag.Ambiguous, "could continue row %d, or row %d, which is a note", entry.Row, r.commentedOut).
			WithHelp(`start this row with "#" too, or clear that one`)
		r.faults.Add(r.Pos(diag.Cell{Row: number, Column: r.keyColumn}), fault, "this row")
	default:
		return true
	}
	return false
}

// AddToListHelp is the help for a repeated key, where the row may be meant to add to a list.
const AddToListHelp = "to add to the lists of the row above, leave this row's key blank or merge the two key cells"
