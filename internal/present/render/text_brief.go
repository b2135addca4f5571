package render

import (
	"bufio"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
)

// mainPart returns a table without the columns that are details. Of a long table with marks, it keeps
// only the marked rows.
func mainPart(t *results.Table) (_ *results.Table, isWhole bool) {
	part := *t
	if n := marked(t); t.Len() > manyRows && t.Statuses() != nil {
		part = *byStatus(t).Head(n)
	}
	part.Columns = slices.DeleteFunc(slices.Clone(part.Columns), func(c *results.Column) bool { return c.Detail })
	return &part, part.Len() == t.Len() && len(part.Columns) == len(t.Columns)
}

// writeCompactTable writes a table without the rows and columns that hold only zeros, and then says which those were.
func writeCompactTable(w *bufio.Writer, t *results.Table, allRows bool, options Options) {
	kept, folded := foldRows(t, allRows)
	brief, zeros := withoutEmptyColumns(kept)
	if kept.Len() > 0 {
		writeTable(w, readable(brief, false, options.Language), options)
	}
	if zeros != nil && options.Details {
		w.WriteString(options.remark(locale.Msg("(0 in every row: {0})", locale.List(zeros))))
	}
	if folded != nil {
		w.WriteString(options.remark(locale.Msg("({0}: {1})", t.Fold.Note, locale.List(folded))))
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

// withoutEmptyColumns drops the minor columns that are 0 or blank in every row, and names those that
// have a 0. Any other amount of 0 in such a table loses its error, which would bury the figures beside it.
func withoutEmptyColumns(t *results.Table) (_ *results.Table, zeros []locale.Message) {
	if !slices.ContainsFunc(t.Columns, func(c *results.Column) bool { return c.Minor }) {
		return t, nil
	}
	brief := t.Head(t.Len())
	brief.Columns = slices.DeleteFunc(brief.Columns, func(c *results.Column) bool {
		empty, hasZero := c.Minor, false
		for row := range t.Len() {
			empty, hasZero = empty && (isZero(c, row) || c.Data.IsNull(row)), hasZero || isZero(c, row)
			if isZero(c, row) && c.Errors != nil && c.Unit != results.Probability {
				c.Errors.SetNull(row)
			}
		}
		if empty && hasZero {
			zeros = append(zeros, c.Words())
		}
		return empty
	})
	return brief, zeros
}

func isZero(column *results.Column, row int) bool {
	x, isNumber := column.Shown(row).Number()
	return isNumber && x == 0
}
