package datatable

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/table"
)

// checkUnique reports each repeated value in a unique column, or in the unique columns that it is made of.
func (t *Table) checkUnique(c *Column, faults *sheet.Reporter) {
	for _, field := range c.Fields {
		t.checkUnique(field, faults)
	}
	if isKey := len(t.Key) == 1 && t.Columns[t.Key[0]] == c; c.unique == mayRepeat || isKey {
		return
	}
	var elements []int
	for i := range c.places.len() {
		if c.isList() || !c.Data.IsNull(i) {
			elements = append(elements, i)
		}
	}
	order := func(a, b int) int {
		if c.Data.Type == table.Flags {
			return cmp.Compare(c.Data.Ints[a], c.Data.Ints[b])
		}
		return table.Compare(c.Data, a, c.Data, b)
	}
	if c.unique == uniqueInRow {
		t.checkUniqueInRows(c, elements, order, faults)
		return
	}
	slices.SortStableFunc(elements, order)
	pos := func(i int) diag.Pos {
		if c.IsDefault(i) && !c.isList() && c.parent == nil {
			return t.RowPos(i)
		}
		return t.Pos(c, i)
	}
	reportRepeats(elements, func(a, b int) bool { return order(a, b) == 0 }, pos, faults, "", func(i int) string {
		return c.Name + " of " + t.Name + ` must be unique, but "` + c.Data.Element(i).String() + `" appears twice`
	})
}

// checkUniqueInRows reports the repeats within each list: the column's own, or for the field of a record, the nearest
// list around it. A list of lists counts as one.
func (t *Table) checkUniqueInRows(c *Column, elements []int, order func(a, b int) int, faults *sheet.Reporter) {
	listOf := func(element int) int {
		list, row := c, c.rowOf(element)
		for list.parent != nil && (!list.isList() || list.parent.layout == table.Nested) {
			list, row = list.parent, list.parent.rowOf(list.ownerOf(row))
		}
		return row
	}
	for len(elements) > 0 {
		n, list := 1, listOf(elements[0])
		for n < len(elements) && listOf(elements[n]) == list {
			n++
		}
		run := elements[:n]
		slices.SortStableFunc(run, order)
		for i := 1; i < n; i++ {
			if pos := t.Pos(c, run[i]); order(run[i-1], run[i]) == 0 {
				faults.AddDiagnostic(pos, diag.Duplicate, func() diag.Diagnostic {
					return diag.New(pos, diag.Duplicate, "%s is %q, which is already in the list", t.Describe(c, run[i]), c.Data.Element(run[i]))
				})
			}
		}
		elements = elements[n:]
	}
}
