package sheet

import (
	"fmt"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
)

// rowsToSearch is how far down a header that was missed is looked for.
const rowsToSearch = 20

// noHeader is the fault of a sheet that lacks its key column. It points at a near miss, if the
// first rows have one.
func noHeader(g *Grid, shape *Shape, m *Mapping, row int32) diag.Diagnostic {
	var wanted []string
	for key, name := range shape.Keys {
		if sources, mapped := m.keySources(shape, key); mapped {
			wanted = append(wanted, sources...)
		} else {
			wanted = append(wanted, name)
		}
	}
	keys := `"` + strings.Join(wanted, `" and "`) + `"`
	first := g.Pos(diag.Cell{Row: g.rows[0].number, Column: int32(g.cells[0].column)})
	if row > 0 {
		return diag.New(g.Pos(diag.Cell{Row: row, Column: first.Cell.Column}), diag.MissingField,
			"row %d is read as the header, but it does not have %s, the key of %s", row, keys, shape.Name)
	}
	if !slices.ContainsFunc(wanted, func(name string) bool { return !isByLetter(name) }) {
		return diag.New(first, diag.MissingField, "no row looks like a header of %s", shape.Name).
			WithHelp("give `header` or `first` in this sheet's entry in `sheets`")
	}
	fault := diag.New(first, diag.MissingField, "no row has the header %s, the key of %s", keys, shape.Name)
	for at, c := range g.All {
		if at.Row > rowsToSearch {
			break
		}
		if text := cell.Trim(c.Text); !slices.ContainsFunc(wanted, func(name string) bool { return looseText(name) == looseText(text) }) {
			if name, near := diag.Nearest(text, wanted); near && len(name) > 2 {
				fault.Pos = g.Pos(at)
				return fault.WithHelp("%s", diag.DidYouMean(name))
			}
		}
	}
	return fault.WithHelp("give the key column that header, or name the column with `columns` under `sheets` in gasctl.yaml")
}

// misplacedHeader looks for a row that has more of the wanted columns than the row that was taken for the header.
// That gives one error, and not one for each missing column.
func (b binder) misplacedHeader() (diag.Diagnostic, bool) {
	wanted := b.mapping.keyMatcher(b.shape)
	wanted.addNamed(b.mapping.headers())
	found := func(row int32) int { return wanted.countIn(textsOf(b.rowCells(row))) }
	best, most := b.Header, found(b.Header)
	for row := int32(1); row <= rowsToSearch && most < wanted.count; row++ {
		if n := found(row); n > most {
			best, most = row, n
		}
	}
	if best == b.Header {
		return diag.Diagnostic{}, false
	}
	pos := b.mapping.HeaderPos
	if b.mapping.Header == 0 {
		pos = b.Pos(diag.Cell{Row: best, Column: b.rowCells(best)[0].column})
	}
	return diag.New(pos, diag.MissingField, "row %d of %s is read as the header, but the column names are in row %d", b.Header, diag.Pos{Source: b.Source}, best).
		WithHelp("%s", headerHelp(best)), true
}

func headerHelp(row int32) string {
	return fmt.Sprintf("write `header: %d` in this sheet's entry in `sheets`", row)
}

// AddColumnHelp says how to give the sheet a column for a field.
func (l *Layout) AddColumnHelp(field string) string {
	if !l.mapping.IgnoreOthers && len(l.mapping.headers()) == 0 {
		return "add it"
	}
	return fmt.Sprintf("add it, or name its header in this sheet's entry in `sheets` with columns: {HEADER: %s}", field)
}

// lowerHeader returns the last row of a header that merges make several rows high, if it has the
// name of a field under an unknown heading; or else 0.
func (b binder) lowerHeader(unknown heading) int32 {
	if b.reported >= maxSuggestions {
		return 0
	}
	for _, merge := range b.Merges {
		if merge.First.Row == b.Header && merge.Last.Row > b.Header {
			if _, fault := b.shape.resolve(b.At(diag.Cell{Row: merge.Last.Row, Column: unknown.column})); fault == nil {
				return merge.Last.Row
			}
		}
	}
	return 0
}

// reversedColumns finds an entry of `columns` that has the field first and the header second.
func (b binder) reversedColumns() (diag.Diagnostic, bool) {
	if len(b.mapping.Columns) == 0 {
		return diag.Diagnostic{}, false
	}
	headings := slices.Clone(b.headings)
	for row := int32(1); row <= rowsToSearch && b.Header == 0; row++ {
		headings = append(headings, b.rowCells(row)...)
	}
	headed := byLooseText(headings)
	isHeader := func(name string) bool { return isByLetter(name) || headed[looseText(name)] != nil }
	for _, entry := range b.mapping.Columns {
		if header := entry.Value.TextOr(""); !isHeader(entry.Key) && isHeader(header) {
			if _, fault := b.shape.resolve(cell.Cell{Text: entry.Key, Form: cell.Typed}); fault == nil {
				return diag.New(entry.Pos, diag.UnknownName, "%s has no column with the header %q, but it has one with the header %q", diag.Pos{Source: b.Source}, entry.Key, header).
					WithHelp("in `columns` the header comes first, and then its field: {%s: %s}", header, entry.Key), true
			}
		}
	}
	return diag.Diagnostic{}, false
}

// noColumn returns the diagnostic for a header that the mapping names at pos and the sheet lacks. The typo may be
// in either, so it names the cell of a similar header.
func (l *Layout) noColumn(name string, pos diag.Pos) diag.Diagnostic {
	fault := diag.New(pos, diag.UnknownName, "%s has no column with the header %q", diag.Pos{Source: l.Source}, name)
	if l.reported >= maxSuggestions {
		return fault
	}
	texts, named := textsOf(l.headings), slices.Sorted(slices.Values(l.mapping.headers()))
	free := slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
		_, isNamed := slices.BinarySearch(named, text)
		return isNamed
	})
	if near, found := diag.Nearest(name, free); found {
		return fault.WithHelp("did you mean %q, at %s? Fix the one that is misspelled", near, l.headerPos(l.headings[slices.Index(texts, near)].column))
	}
	return fault
}
