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
	yesOrNo bool // all the column's rules are such as "no" or 0, so a word in it that is no boolean may be a typo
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
	other := map[int]bool{} // the columns that have a rule which is no boolean
	for _, entry := range l.mapping.Skip {
		if slot, found := l.slotNamed(entry.Key, entry.Pos); found {
			value := cell.Cell{Text: entry.Value.TextOr(""), Form: cell.Typed}
			rule := skipRule{slot, value, isBool(value)}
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
		} else if rule.yesOrNo && !v.IsBlank() && !isBool(v.Cell) && !isNumber(v.Text) {
			l.warn(diag.New(l.Pos(v.At), diag.UnclearSkip, "%s is neither yes nor no, so it is not clear whether to skip this row", v.Shown()).
				WithHelp("to skip it, write %s, or add this word to `skip`", rule.value.Text))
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
