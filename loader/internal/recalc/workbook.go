package recalc

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/xlsx"
)

// A workbook is one of the project's, or the copy of another's cells that a link has saved.
type workbook struct {
	*xlsx.Contents
	file   string // empty for a link's copy
	sheets []*worksheet
	copies []*workbook // of Links

	// compile fills these in.
	compiled bool
	formulas []*formula
	dynamic  []*formula // those whose inputs cannot be told from their text
}

type worksheet struct {
	*xlsx.SheetContents
	book    *workbook
	rows    [][]*storedCell // by row number, each sorted by column
	columns int32           // the last that has a cell
	readers areaIndex
}

// A storedCell is a cell that has a value or a formula, or that a what-if has filled.
type storedCell struct {
	column  int32
	saved   value
	formula *formula
	result  *result // set during a calculation, if the cell's value may change in it
}

type formula struct {
	*xlsx.Formula
	sheet *worksheet
	cell  *storedCell
	root  *node // nil until the workbook is compiled

	checked  bool
	mismatch *failure // why it does not give its saved result, once it is checked
}

func (f *formula) pos() diag.Pos { return f.sheet.Grid.Pos(f.At) }

func newWorkbook(file string, contents *xlsx.Contents) *workbook {
	book := &workbook{Contents: contents, file: file}
	for _, link := range contents.Links {
		book.copies = append(book.copies, newWorkbook("", link.Saved))
	}
	for _, read := range contents.Sheets {
		s := &worksheet{SheetContents: read, book: book}
		for at, c := range read.Grid.All {
			saved := valueOf(c)
			if c.Form == cell.Date {
				if days, found := read.Days[at]; found {
					saved = numberOf(days)
				}
			}
			s.ensure(at).saved = saved
		}
		for i := range read.Formulas {
			f := &formula{Formula: &read.Formulas[i], sheet: s, cell: s.ensure(read.Formulas[i].At)}
			f.cell.formula, book.formulas = f, append(book.formulas, f)
		}
		book.sheets = append(book.sheets, s)
	}
	return book
}

// sheetIndex returns -1 if there is no such sheet.
func (b *workbook) sheetIndex(name string) int {
	return slices.IndexFunc(b.sheets, func(s *worksheet) bool { return strings.EqualFold(s.Name, name) })
}

func (s *worksheet) search(at diag.Cell) (int, bool) {
	row := s.rows[at.Row]
	if len(row) > 0 {
		if i := int(at.Column - row[0].column); i >= 0 && i < len(row) && row[i].column == at.Column { // most rows have no gaps
			return i, true
		}
	}
	return slices.BinarySearchFunc(row, at.Column, func(c *storedCell, column int32) int { return cmp.Compare(c.column, column) })
}

// cell returns nil for a blank.
func (s *worksheet) cell(at diag.Cell) *storedCell {
	if int(at.Row) < len(s.rows) {
		if i, found := s.search(at); found {
			return s.rows[at.Row][i]
		}
	}
	return nil
}

// ensure returns a cell, and adds a blank one if there is none.
func (s *worksheet) ensure(at diag.Cell) *storedCell {
	for len(s.rows) <= int(at.Row) {
		s.rows = append(s.rows, nil)
	}
	i, found := s.search(at)
	if !found {
		s.rows[at.Row] = slices.Insert(s.rows[at.Row], i, &storedCell{column: at.Column})
		s.columns = max(s.columns, at.Column)
	}
	return s.rows[at.Row][i]
}
