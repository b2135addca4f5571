package recalc

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
)

// AllResultsAreZero reports whether no formula of a workbook has another saved result than 0, as
// is the case when a script wrote it and did not calculate them.
func (c *Calculator) AllResultsAreZero(file string) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	book, err := c.books.open(file)
	if err != nil {
		return true
	}
	for _, f := range book.formulas {
		if saved := f.cell.saved; saved != unsaved && saved != numberOf(0) && saved != textOf("0") {
			return false
		}
	}
	return true
}

// CheckSaved calculates the formulas of a sheet from the workbook's plain values alone. It returns
// the cells whose saved result is wrong, with that fault, and the faults of those that it cannot calculate.
func (c *Calculator) CheckSaved(name SheetName) (wrong map[diag.Cell]cell.Cell, unchecked map[diag.Cell]diag.Diagnostic, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	s, err := c.books.sheet(name)
	if err != nil {
		return nil, nil, err
	}
	c.books.compile(s.book)
	run := &calculation{books: &c.books, checksSaved: true}
	defer run.close()
	for _, f := range s.book.formulas {
		run.mark(f.cell)
	}
	const help = "open the workbook in Excel or WPS, set calculation to automatic, recalculate and save it"
	wrong, unchecked = map[diag.Cell]cell.Cell{}, map[diag.Cell]diag.Diagnostic{}
	for _, f := range s.book.formulas {
		if f.sheet != s || f.cell.saved == unsaved {
			continue
		}
		switch r := run.resolve(f.cell); {
		case r.failure != nil:
			unchecked[f.At] = diag.New(f.pos(), diag.CannotRecalculate, "this cell's saved result may be old, and cannot be checked: %s", r.failure.seenFrom(f)).
				WithHelp("%s; or accept the saved result with `allow: [%s]` in its table or asset", help, diag.CannotRecalculate)
		case !agrees(r.value, f.cell.saved):
			wrong[f.At] = cell.Faultf(diag.CellError, "is saved as %s, but its formula gives %s", f.cell.saved.quoted(), r.value.quoted()).WithHelp(help).AsCell()
		}
	}
	return wrong, unchecked, nil
}

// StaleLinks warns of the cells of the project's other workbooks that differ from the copies which
// a file's links have saved. Of the formulas that name the same range, only the first gets a warning.
func (c *Calculator) StaleLinks(file string) (warnings []diag.Diagnostic) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	book, err := c.books.open(file)
	if err != nil {
		return nil
	}
	for i, link := range book.Links {
		target := c.books.find(file, link.Target)
		if target == "" {
			continue
		}
		other, err := c.books.open(target)
		if err != nil {
			continue
		}
		c.books.compile(book)
		for _, saved := range book.copies[i].sheets {
			if n := other.sheetIndex(saved.Name); n >= 0 && len(saved.rows) > 0 {
				warnings = append(warnings, staleCells(book, saved, other.sheets[n])...)
			}
		}
	}
	return warnings
}

// staleCells gives each formula at most one warning.
func staleCells(book *workbook, saved, actual *worksheet) (warnings []diag.Diagnostic) {
	savedAt := func(s *worksheet, at diag.Cell) value {
		if c := s.cell(at); c != nil && c.saved != textOf("") {
			return c.saved
		}
		return value{}
	}
	shown := func(v value) string {
		if v.kind == blankKind {
			return "blank"
		}
		return v.quoted()
	}
	warned := map[*formula]bool{}
	for _, s := range []*worksheet{saved, actual} {
		for at := range s.Grid.All {
			was, is := savedAt(saved, at), savedAt(actual, at)
			if agrees(was, is) || is == unsaved || len(warnings) >= sheet.MaxListed {
				continue
			}
			actual.readers.each(at, func(r *readers) {
				if i := slices.IndexFunc(r.formulas, func(f *formula) bool { return f.sheet.book == book }); i >= 0 && !warned[r.formulas[i]] {
					warned[r.formulas[i]] = true
					warnings = append(warnings, diag.New(r.formulas[i].pos(), diag.StaleLink, "this formula was calculated when %s was %s, and that cell is now %s",
						actual.Grid.Pos(at), shown(was), shown(is)).WithHelp("open both workbooks in Excel, update the links and save this one"))
				}
			})
		}
	}
	return warnings
}
