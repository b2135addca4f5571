package sheet

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// A skipRule disables the rows that have a value in a column.
type skipRule struct {
	slot    int
	value   cell.Cell
	yesOrNo bool // all the column's rules are words such as "no", so any other word in it may be a slip
}

// matches takes 0, 0.0, FALSE and 否 for the same.
func (r skipRule) matches(c cell.Cell) bool {
	if c.IsBlank() || r.value.IsBlank() {
		return c.IsBlank() && r.value.IsBlank()
	}
	if strings.EqualFold(cell.Trim(c.Text), cell.Trim(r.value.Text)) {
		return true
	}
	return sameAs(c, r.value, cell.Cell.Float) || sameAs(c, r.value, cell.Cell.Bool)
}

func sameAs[T comparable](a, b cell.Cell, read func(cell.Cell) (T, *cell.Fault)) bool {
	y, fault := read(b)
	if fault != nil {
		return false
	}
	x, fault := read(a)
	return fault == nil && x == y
}

func (l *Layout) bindSkips() {
	other := map[int]bool{} // the columns that have a rule which is no such word
	for _, entry := range l.mapping.Skip {
		if slot, found := l.slotNamed(entry.Key, entry.Pos); found {
			value := cell.Cell{Text: entry.Value.TextOr(""), Form: cell.Typed}
			rule := skipRule{slot, value, isBool(value) && !isNumber(value.Text)}
			l.skips, other[slot] = append(l.skips, rule), other[slot] || !rule.yesOrNo && !value.IsBlank()
		}
	}
	for i := range l.skips {
		l.skips[i].yesOrNo = l.skips[i].yesOrNo && !other[l.skips[i].slot]
	}
}

func (l *Layout) matchesSkip(row []Value) bool {
	return slices.ContainsFunc(l.skips, func(rule skipRule) bool { return rule.matches(row[rule.slot].Cell) })
}

// checkSkipCells finds a cell that was perhaps meant to disable its row, and does not.
func (l *Layout) checkSkipCells(row []Value) {
	for _, rule := range l.skips {
		v := row[rule.slot]
		if fault := v.Broken(); fault != nil {
			if l.Columns[rule.slot].Field == nil { // or else its field reports it
				l.faults.Add(l.Pos(v.At), fault, "the cell that says whether to skip this row")
			}
		} else if rule.yesOrNo && !v.IsBlank() && !isBool(v.Cell) {
			l.doubt(diag.New(l.Pos(v.At), diag.Implausible, "%s is neither yes nor no, so this row is not skipped", v.Shown()).
				WithHelp("if it should be, write %s, or list this word too in `skip`", rule.value.Text))
		}
	}
}

func isBool(c cell.Cell) bool {
	_, fault := c.Bool()
	return fault == nil
}

// enabledBy returns a cell by which a row says for itself that it is not to be skipped, or nil.
func (l *Layout) enabledBy(row []Value) *Value {
	for _, rule := range l.skips {
		if v := &row[rule.slot]; !v.repeated && !v.IsBlank() {
			return v
		}
	}
	return nil
}

// A LeftOut is a row that is not read, kept to explain a reference to it.
type LeftOut struct {
	Pos   diag.Pos
	First int32 // the mapping's, if the row lies above it; otherwise `skip` disables the row
}

// Explain words the fault of a reference to the row anew. The row is called by its noun.
func (row LeftOut) Explain(d diag.Diagnostic, noun string) diag.Diagnostic {
	if row.First > 0 {
		return d.WithHelp("it is at %s, but `first` has the data start in row %d", row.Pos, row.First)
	}
	d.Message = noun + " is disabled"
	return d.WithHelp("it is at %s, and `skip` leaves it out", row.Pos)
}

// AboveFirst yields the key of each row between the header and the first row of data.
func (l *Layout) AboveFirst(yield func(key []cell.Cell, row LeftOut) bool) {
	for i := l.from(l.Header + 1); i < len(l.rows) && l.rows[i].number < l.mapping.First; i++ {
		at, key := diag.Cell{Row: l.rows[i].number}, make([]cell.Cell, len(l.Keys))
		for part, slot := range slices.Backward(l.Keys) {
			at.Column = l.Columns[slot].Number
			key[part] = l.At(at)
		}
		if at.Column > 0 && !yield(key, LeftOut{l.Pos(at), l.mapping.First}) {
			return
		}
	}
}
