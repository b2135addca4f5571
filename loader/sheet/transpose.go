package sheet

import (
	"cmp"
	"slices"

	"gasctl/diag"
)

// Transposed returns the grid with its rows as columns. Positions still name the cells of the real sheet. An error
// is a diag.Diagnostic.
func (g *Grid) Transposed() (*Grid, error) {
	type placed struct {
		gridCell
		at diag.Cell
	}
	cells := make([]placed, 0, len(g.cells))
	for i, row := range g.rows {
		for _, c := range g.row(i) {
			if row.number <= MaxColumns {
				cells = append(cells, placed{c, diag.Cell{Row: int32(c.column), Column: row.number}})
			} else if !g.cell(c).IsBlank() {
				return nil, diag.New(g.Pos(diag.Cell{Row: row.number, Column: int32(c.column)}), diag.Limit, "a sheet with `transpose` may have at most %d rows", MaxColumns)
			}
		}
	}
	slices.SortStableFunc(cells, func(a, b placed) int { return cmp.Compare(a.at.Row, b.at.Row) })
	turned := &Grid{Locator: &Locator{Source: g.Source, jumps: g.jumps, transposed: true}, Shared: g.Shared}
	turned.Reserve(len(cells), g.own.Len())
	turned.own.WriteString(g.own.String())
	for _, c := range cells {
		turned.add(c.at, c.gridCell)
	}
	for _, merge := range g.Merges {
		if merge.Last.Row = min(merge.Last.Row, MaxColumns); merge.First.Row <= MaxColumns {
			turned.Merges = append(turned.Merges, Merge{turn(merge.First), turn(merge.Last)})
		}
	}
	turned.Unchecked = make(map[diag.Cell]diag.Diagnostic, len(g.Unchecked))
	for at, d := range g.Unchecked {
		turned.Unchecked[turn(at)] = d
	}
	return turned, nil
}

func turn(at diag.Cell) diag.Cell { return diag.Cell{Row: at.Column, Column: at.Row} }
