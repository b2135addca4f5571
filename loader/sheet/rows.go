package sheet

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// A rowReader lays the rows of a grid out by column, with their merges and the values of `set`.
type rowReader struct {
	*Layout
	slotOf    []int32 // by the sheet's column; len(Columns) if it has no header
	keyColumn int32
	header    []gridCell

	waiting      []Merge // by first row
	merged       []*mergedValue
	notesUntil   int32 // the last row that a merged note covers
	passing      bool  // `keep` has passed over the last row that has a key
	commentedOut int32 // a row of notes, since the last key, that looks like the first row of an entry
	fields       map[string]ownField
	transformed  []int            // slots
	fed          map[int][]*Field // see fieldsFed; nil until it is needed
}

// A mergedValue is the value of a block of merged cells.
type mergedValue struct {
	Value
	last, firstUse int32
}

func newRowReader(l *Layout) *rowReader {
	r := &rowReader{Layout: l, keyColumn: MaxColumns, merged: make([]*mergedValue, len(l.Columns)), fields: map[string]ownField{}}
	for slot, column := range l.Columns {
		if column.transform != nil {
			r.transformed = append(r.transformed, slot)
		}
	}
	r.header = l.numbered(l.Header)
	for column, slot := range l.slots {
		for len(r.slotOf) <= int(column) {
			r.slotOf = append(r.slotOf, int32(len(l.Columns)))
		}
		r.slotOf[column] = int32(slot)
	}
	for _, key := range l.Keys {
		if column := l.Columns[key]; column.Number > 0 {
			r.keyColumn = min(r.keyColumn, column.Number)
		}
	}
	if r.keyColumn == MaxColumns { // `set` makes the key, so use the table's left edge
		for _, column := range l.Columns {
			r.keyColumn = min(r.keyColumn, cmp.Or(column.Number, MaxColumns))
		}
	}
	r.waiting = slices.SortedFunc(slices.Values(l.Merges), func(a, b Merge) int { return cmp.Compare(a.First.Row, b.First.Row) })
	return r
}

// read fills row from the grid's i-th, and reports whether it holds data.
func (r *rowReader) read(i int, row []Value) bool {
	number, cells := r.rows[i].number, r.row(i)
	r.startMerges(number)
	for slot := range row {
		row[slot] = Value{At: diag.Cell{Row: number, Column: r.Columns[slot].Number}}
	}
	note, first := number <= r.notesUntil, true
	for _, stored := range cells {
		c, slot := r.cell(stored), len(row)
		if int(stored.column) < len(r.slotOf) {
			slot = int(r.slotOf[stored.column])
		}
		if slot != unread && slot < len(row) {
			row[slot].Cell = c
		}
		if (first || slot == len(row)) && !c.IsBlank() {
			note, first = note || first && int32(stored.column) <= r.keyColumn && isNote(c), false
			switch {
			case slot != len(row) || note:
			case r.mapping.IgnoreOthers:
				r.Ignores = true
			default:
				r.faults.Add(r.Pos(diag.Cell{Row: number, Column: int32(stored.column)}), noHeaderAbove, "this value")
			}
		}
	}
	if note {
		r.checkNoteMark(row)
		r.rememberCommentedOut(row, number)
		return false
	}
	if r.repeatsHeader(cells) {
		if !r.matchesSkip(row) {
			r.faults.Add(r.Pos(diag.Cell{Row: number, Column: int32(cells[0].column)}), headerAgain, "this row")
		}
		return false
	}
	if len(r.Merges) > 0 {
		r.applyMerges(row, number)
	}
	if !slices.ContainsFunc(row, func(v Value) bool { return !v.repeated && !v.IsBlank() }) {
		return false
	}
	for _, slot := range r.transformed {
		column := &r.Columns[slot]
		isFilled := func(other int) bool { return !row[other].IsBlank() }
		if !row[slot].IsBlank() || !slices.ContainsFunc(column.span, isFilled) { // a range of columns is one blank, or none
			column.transform.apply(&row[slot], column)
		}
	}
	for slot := range r.Columns {
		if column := &r.Columns[slot]; column.value != nil {
			row[slot] = r.evalSet(column, row, number)
		}
	}
	return true
}

var noHeaderAbove = cell.Faultf(diag.UnknownField, "is in a column that has no header").
	WithHelp(`give the column a header; start the header with "#" if the column holds notes`)

var headerAgain = cell.Faultf(diag.Duplicate, "repeats the header").WithHelp(`delete it, or start it with "#"`)

// repeatsHeader finds the second header of two files that were joined, which columns of text would
// take for a row. A single cell may well be a value.
func (r *rowReader) repeatsHeader(cells []gridCell) bool {
	return len(cells) > 1 && slices.EqualFunc(cells, r.header, func(a, b gridCell) bool {
		return a.column == b.column && cell.Trim(r.cell(a).Text) == cell.Trim(r.cell(b).Text)
	})
}

func (r *rowReader) startMerges(number int32) {
	for ; len(r.waiting) > 0 && r.waiting[0].First.Row <= number; r.waiting = r.waiting[1:] {
		merge := r.waiting[0]
		if merge.Last.Row < number {
			continue
		}
		shown := &mergedValue{Value: Value{Cell: r.At(merge.First), At: merge.First}, last: merge.Last.Row}
		if merge.First.Row <= r.Header { // a header that is two rows high is no value
			shown.Cell = cell.Cell{}
		}
		if isNote(shown.Cell) && merge.First.Column <= r.keyColumn && r.startsRow(merge.First) {
			r.notesUntil = max(r.notesUntil, merge.Last.Row)
		}
		for column := int(merge.First.Column); column <= int(merge.Last.Column) && column < len(r.slotOf); column++ {
			if slot := int(r.slotOf[column]); slot != unread && slot < len(r.merged) {
				r.merged[slot] = shown
			}
		}
	}
}

// startsRow reports whether no filled cell is left of one.
func (g *Grid) startsRow(at diag.Cell) bool {
	return !slices.ContainsFunc(g.numbered(at.Row), func(c gridCell) bool { return int32(c.column) < at.Column && !g.cell(c).IsBlank() })
}

func (r *rowReader) applyMerges(row []Value, number int32) {
	for slot, shown := range r.merged {
		if shown == nil || shown.last < number {
			continue
		}
		if slot > 0 && r.merged[slot-1] == shown && r.Columns[slot].Field != nil && r.Columns[slot-1].Field == r.Columns[slot].Field {
			row[slot].Cell, row[slot].covered = cell.Cell{}, true // one value under a merged header is one element
			continue
		}
		shown.firstUse = cmp.Or(shown.firstUse, number)
		row[slot] = shown.Value
		row[slot].repeated = shown.firstUse < number
	}
}

// evalSet returns the value that a column of `set` has in a row.
func (r *rowReader) evalSet(column *Column, row []Value, number int32) Value {
	v := column.value.fill(r.Layout, row, number, column.Field)
	if column.path == nil || v.IsBlank() {
		return v
	}
	path := column.path.fill(r.Layout, row, number, nil)
	v.repeated = v.repeated && path.repeated
	if path.IsBlank() {
		if x, fault := v.Float(); column.isFixed() || v.forBlank || fault == nil && x == 0 {
			return Value{}
		}
		v.own = &ownField{at: path.At, fault: cell.Faultf(diag.MissingField, "is blank, so gasctl does not know which field %s is for", v.Shown())}
		return v
	}
	own, known := r.fields[path.Text]
	if !known {
		own.field, _, own.fault = r.shape.resolveOrGuess(path.Cell, true)
		if own.fault == nil && own.field.Type == nil {
			own.field, own.fault = nil, cell.Faultf(diag.Conflict, "is %q, which is the key", path.Text)
		}
		r.fields[path.Text] = own
	}
	own.at = cmp.Or(path.At, v.At)
	v.Cell, v.own = column.value.fill(r.Layout, row, number, own.field).Cell, &own
	return v
}

func (r *rowReader) checkUnscaled(row []Value) {
	for _, slot := range r.transformed {
		if v := &row[slot]; v.Form == cell.Divided && !v.forBlank {
			if x, _ := v.Float(); IsUnscaled(x, r.Columns[slot].Scale()) {
				r.warn(Unscaled(r.Pos(v.At), x, r.Columns[slot].Scale()))
			}
		}
	}
}
