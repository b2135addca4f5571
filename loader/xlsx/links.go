package xlsx

import (
	"slices"
	"strings"

	"gasctl/diag"
)

// Links are how the formulas of a workbook tie one cell to others.
type Links struct {
	IsFormula bool
	Readers   []diag.Pos // the cells whose own formulas refer to it, in reading order
}

// LinksOf returns the links of each of some cells. It goes through every formula of the workbook,
// which loading never does. An address that is itself worked out, as by INDIRECT or OFFSET, is not
// followed. An error is a diag.Diagnostic.
func (w *Workbook) LinksOf(cells ...diag.Pos) ([]Links, error) {
	search := linkSearch{resolver: resolver{book: w, tables: w.tables()}, links: make([]Links, len(cells))}
	for _, pos := range cells {
		search.cells = append(search.cells, sheetCell{w.sheetIndex(pos.Sheet()), pos.Cell})
	}
	for i, each := range w.Sheets {
		source := &diag.Source{File: w.file, Sheet: each.Name}
		shared := map[string]sharedFormula{}
		r := cellReader{book: w}
		r.visit = func() {
			for r.child() {
				if string(r.name) == "f" {
					search.formula(r.scanner, i, diag.Pos{Source: source, Cell: r.at}, shared)
				} else {
					r.skip()
				}
			}
		}
		err := w.scan(each.part, "worksheet", func(s *scanner) {
			if r.scanner = s; string(s.name) == "sheetData" {
				r.rows()
			} else {
				s.skip()
			}
		})
		if err != nil {
			return nil, unreadable(diag.Pos{Source: source}, "the sheet", err)
		}
	}
	return search.links, nil
}

func (w *Workbook) sheetIndex(name string) int {
	return slices.IndexFunc(w.Sheets, func(s Sheet) bool { return strings.EqualFold(s.Name, name) })
}

// A sharedFormula is written in its first cell alone. The others have it as if it were filled in from there.
type sharedFormula struct {
	origin diag.Cell
	areas  []area
}

type linkSearch struct {
	resolver
	cells []sheetCell
	links []Links // of each
}

type sheetCell struct {
	sheet int
	at    diag.Cell
}

// formula uses up the element <f> of a cell.
func (l *linkSearch) formula(s *scanner, sheet int, pos diag.Pos, shared map[string]sharedFormula) {
	sort, id, fills := string(s.attribute("t")), string(s.attribute("si")), string(s.attribute("ref"))
	text := string(s.text(nil))
	spill, spills := parseArea(fills)
	f := shared[id]
	if sort != "shared" || text != "" {
		f = sharedFormula{pos.Cell, l.areas(text, sheet, pos.Cell.Row)}
	}
	if sort == "shared" {
		shared[id] = f
	}
	moved := diag.Cell{Row: pos.Cell.Row - f.origin.Row, Column: pos.Cell.Column - f.origin.Column}
	for i, c := range l.cells {
		links, own := &l.links[i], c == sheetCell{sheet, pos.Cell}
		if own || spills && sort != "shared" && sheet == c.sheet && spill.holds(c.at, diag.Cell{}) {
			links.IsFormula = true
		}
		if !own && slices.ContainsFunc(f.areas, func(a area) bool { return a.firstSheet <= c.sheet && c.sheet <= a.lastSheet && a.holds(c.at, moved) }) {
			links.Readers = append(links.Readers, pos)
		}
	}
}
