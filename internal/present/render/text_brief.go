package render

import (
	"bufio"
	"slices"
	"strings"

	"gasctl/internal/results"
)

// writeBrief writes a table without its idle rows and columns, and then says which those were.
func writeBrief(w *bufio.Writer, t *results.Table, allRows bool, options Options) {
	kept, folded := foldRows(t, allRows)
	brief, zeros := withoutIdleColumns(kept)
	if kept.Len() > 0 {
		writeTable(w, brief, false, options)
	}
	if zeros != nil {
		w.WriteString(options.paint(faint, "(0 throughout: "+strings.Join(zeros, ", ")+")") + "\n")
	}
	if folded != nil {
		w.WriteString(options.paint(faint, Printable("("+t.Fold.Note+": "+strings.Join(folded, ", ")+")")) + "\n")
	}
}

// foldRows applies a table's Fold, and returns the names of the rows that have gone. With allRows, none goes.
func foldRows(t *results.Table, allRows bool) (_ *results.Table, folded []string) {
	if t.Fold == nil {
		return t, nil
	}
	names, mayGo, active := t.Column(t.Fold.By), t.Column(t.Fold.If), map[string]bool{}
	for _, name := range t.Fold.Unless {
		for row, column := 0, t.Column(name); row < t.Len(); row++ {
			if !isZero(column, row) {
				active[names.Shown(row).Text] = true
			}
		}
	}
	kept := t.Head(0)
	for row := range t.Len() {
		name, foldable := names.Shown(row).Text, mayGo.Shown(row).Int != 0
		if foldable && !active[name] && !allRows {
			folded = append(folded, name)
			continue
		}
		for i, column := range t.Columns {
			if foldable && column.Name == t.Fold.Blank {
				kept.Columns[i].Append(results.Cell{})
			} else {
				kept.Columns[i].Append(column.Cell(row))
			}
		}
	}
	return kept, slices.Compact(slices.Sorted(slices.Values(folded)))
}

// withoutIdleColumns drops the minor columns that are 0 or blank in every row, and names those that
// have a 0. Any other 0 in such a table loses its error, which would bury the figures beside it.
func withoutIdleColumns(t *results.Table) (_ *results.Table, zeros []string) {
	if !slices.ContainsFunc(t.Columns, func(c *results.Column) bool { return c.Minor }) {
		return t, nil
	}
	brief := t.Head(t.Len())
	brief.Columns = slices.DeleteFunc(brief.Columns, func(c *results.Column) bool {
		idle, hasZero := c.Minor, false
		for row := range t.Len() {
			idle, hasZero = idle && (isZero(c, row) || c.Data.IsNull(row)), hasZero || isZero(c, row)
			if isZero(c, row) && c.Errors != nil {
				c.Errors.SetNull(row)
			}
		}
		if idle && hasZero {
			zeros = append(zeros, c.Name)
		}
		return idle
	})
	return brief, zeros
}

func isZero(column *results.Column, row int) bool {
	x, isNumber := column.Shown(row).Number()
	return isNumber && x == 0
}
