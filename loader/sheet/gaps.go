package sheet

import (
	"cmp"
	"fmt"
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/schema"
)

// listColumns are columns that hold the elements of one list side by side: price.1, price.2 and so
// on, or the columns under a merged header.
type listColumns struct {
	slots      []int // in the order of the elements
	positional bool  // the elements are numbers or booleans, whose meaning depends on their place
}

// findListColumns returns such columns for every list that has them.
func (b binder) findListColumns() []listColumns {
	var lists []listColumns
	indexes := map[string]int{}
	for slot, column := range b.Columns {
		field := column.Field
		if field == nil || column.Broken || column.span != nil || !field.isNumbered() && !field.isList() {
			continue
		}
		name := field.Name
		if field.isNumbered() {
			name = pathName(field.Path[:len(field.Path)-1]) + "."
		}
		if _, found := indexes[name]; !found {
			t := field.elementType()
			positional := t.Refers == "" && (t.Form == schema.Number || t.Form == schema.Integer || t.Form == schema.Bool || t.Form.TakesFormula())
			indexes[name], lists = len(lists), append(lists, listColumns{positional: positional})
		}
		lists[indexes[name]].slots = append(lists[indexes[name]].slots, slot)
	}
	number := func(slot int) int {
		path := b.Columns[slot].Field.Path
		return path[len(path)-1].Index
	}
	for _, list := range lists {
		slices.SortStableFunc(list.slots, func(x, y int) int { return cmp.Compare(number(x), number(y)) })
		if list.positional {
			b.checkNumbering(list.slots)
		}
	}
	return slices.DeleteFunc(lists, func(list listColumns) bool { return len(list.slots) < 2 })
}

// checkNumbering reports a number that the headers of a list leave out, as in price.1 and price.3. Headers may
// count from 0, from 1, or from a larger number such as a year.
func (b binder) checkNumbering(slots []int) {
	const second = 3 // the Index of price.2
	previous := 0
	for i, slot := range slots {
		column := &b.Columns[slot]
		missing := slices.Clone(column.Field.Path)
		last := &missing[len(missing)-1]
		index := last.Index
		isGap := i > 0 && index > previous+1 || i == 0 && index == second && b.Find(pathName(missing[:len(missing)-1])) < 0
		if last.Index--; isGap && column.Field.isNumbered() && b.Find(pathName(missing)) < 0 {
			b.fault(diag.New(column.Pos, diag.MissingField, "the header has %s but no %s, which would move the values to other places in the list", column.Field.Name, pathName(missing)).
				WithHelp("add the column, or number the headers without a gap"))
		}
		previous = index
	}
}

// fillGaps deals with the blanks that come before a list's last value in a row. Such a blank takes
// the value that `words` gives it. Without one it is a fault, if leaving it out would move numbers.
func (l *Layout) fillGaps(row []Value) {
	for _, list := range l.lists {
		last := len(list.slots) - 1
		for ; last >= 0; last-- {
			if v := &row[list.slots[last]]; !v.IsBlank() && !v.repeated && !v.forBlank {
				break
			}
		}
		ended := false
		for i, slot := range list.slots {
			switch v := &row[slot]; {
			case i > last: // a word for a blank can extend the list, but not across another blank
				if ended = ended || list.positional && v.IsBlank(); ended && v.forBlank {
					v.Cell = cell.Cell{}
				}
			case v.forBlank:
				v.repeated = false
			case v.IsBlank() && list.positional && !v.covered:
				v.Cell, v.repeated = l.gapFault(v.At.Column).AsCell(), false
			}
		}
	}
}

func (l *Layout) gapFault(column int32) *cell.Fault {
	return cell.Faultf(diag.MissingField, "is blank, which would move the values after it to other places in the list").
		WithHelp("fill it in, or " + l.blankHelp(column))
}

// blankHelp says how to give a value to the blanks in a column of the sheet.
func (l *Layout) blankHelp(column int32) string {
	return fmt.Sprintf("say what a blank means, in this sheet's entry in `sheets`: words: {%q: {\"\": 0}}", l.columnName(column))
}

// columnName returns the name by which a mapping can refer to a column: its header, or else its letter.
func (l *Layout) columnName(column int32) string {
	i, found := slices.BinarySearchFunc(l.headings, column, func(h heading, column int32) int { return cmp.Compare(h.column, column) })
	if found && l.headings[i].text() != "" {
		return l.headings[i].text()
	}
	return "$" + diag.ColumnLetters(int(column))
}
