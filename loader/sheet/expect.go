package sheet

import (
	"fmt"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
)

// unmetExpectation returns a fault for the first header that is not where the mapping's `expect` says. One is
// enough, because an inserted column moves all the headers after it.
func (b binder) unmetExpectation() (diag.Diagnostic, bool) {
	for _, entry := range b.mapping.Expect {
		block, ok := parseBlock(entry.Key)
		if !ok {
			return diag.New(entry.Pos, diag.WrongType, "%q is not the address of a cell", entry.Key).
				WithHelp(`write it as E1, or as "E1:G1" for a merged cell`), true
		}
		if fault, found := b.unmet(entry, b.Address(diag.Pos{Cell: block.First}), b.Address(diag.Pos{Cell: block.Last})); found {
			return fault, true
		}
	}
	return diag.Diagnostic{}, false
}

func (b binder) unmet(entry value.Field, first, last diag.Cell) (diag.Diagnostic, bool) {
	want, lines := cell.Trim(entry.Value.TextOr("")), "columns"
	if b.IsTransposed() {
		lines = "rows"
	}
	help := fmt.Sprintf("if %s were inserted, moved or deleted, correct the letters and `expect` in the entry of `sheets` at %s", lines, entry.Pos)
	if got := TrimmedText(b.At(first)); looseText(got) != looseText(want) {
		for _, h := range b.rowCells(first.Row) {
			if h.column != first.Column && !h.mergedLeft && looseText(TrimmedText(h.Cell)) == looseText(want) {
				help = fmt.Sprintf("%q is in %s; %s", want, b.Pos(diag.Cell{Row: first.Row, Column: h.column}).Cell, help)
				break
			}
		}
		return diag.New(b.Pos(first), diag.Conflict, "`sheets` expects the header %q here, but the cell has %q", want, got).WithHelp("%s", help), true
	}
	width := int32(1)
	for _, merge := range b.Merges {
		if merge.First == first {
			width = merge.Last.Column - first.Column + 1
		}
	}
	if expected := last.Column - first.Column + 1; width != expected {
		return diag.New(b.Pos(first), diag.Conflict, "the number of %s under the header %q is %d, but `sheets` expects %d", lines, want, width, expected).
			WithHelp("%s", help), true
	}
	return diag.Diagnostic{}, false
}

// TrimmedText returns a cell's text without the spaces around it. A number has at most 15 digits.
func TrimmedText(c cell.Cell) string {
	if text, fault := c.Name(); fault == nil {
		return text
	}
	return cell.Trim(c.Text)
}

// parseBlock reads "E1" or "E1:G1".
func parseBlock(text string) (Merge, bool) {
	from, to, isRange := strings.Cut(strings.ToUpper(text), ":")
	if !isRange {
		to = from
	}
	first, last := parseAddress(from), parseAddress(to)
	return Merge{first, last}, first.Row > 0 && last.Row >= first.Row && last.Column >= first.Column
}

// parseAddress reads "E1". It gives the zero Cell for anything else.
func parseAddress(text string) diag.Cell {
	column, digits := ColumnNumber(text)
	row, err := strconv.ParseInt(digits, 10, 32)
	if err != nil || row < 1 || column < 1 || column > MaxColumns {
		return diag.Cell{}
	}
	return diag.Cell{Row: int32(row), Column: column}
}
