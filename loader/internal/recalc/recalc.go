// Package recalc recalculates the Excel formulas of a project's workbooks.
//
// It parses a formula, resolves its references and applies its operators. Each call of a function
// goes to excelize's calculator, with the values of its arguments; see functions for the exceptions.
//
// A new result is trusted only if the same formula gives its saved result from the saved values.
// A formula that cannot be trusted, or cannot be calculated, becomes a cell that has a fault. The
// fault is reported by whoever reads that cell, so one in a column of notes does no harm.
package recalc

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/xlsx"
)

// A SheetName names a sheet of one of the project's workbooks.
type SheetName struct{ File, Sheet string }

// Changes holds new contents for cells.
type Changes map[SheetName]map[diag.Cell]cell.Cell

// Set gives one cell new contents.
func (c Changes) Set(pos diag.Pos, to cell.Cell) {
	name := SheetName{pos.File(), pos.Sheet()}
	if c[name] == nil {
		c[name] = map[diag.Cell]cell.Cell{}
	}
	c[name][pos.Cell] = to
}

// A Calculator has the formulas of one version of a project. Goroutines may share it.
type Calculator struct {
	mutex sync.Mutex
	books workbooks
}

// New returns a calculator that calls read for one of the files when it first needs its formulas.
func New(files []string, read func(file string) (*xlsx.Contents, error)) *Calculator {
	c := &Calculator{books: workbooks{read: read, byName: map[string][]string{}, opened: map[string]opened{}, linkers: map[string][]string{}}}
	for _, file := range files {
		name := strings.ToLower(path.Base(file))
		c.books.byName[name] = append(c.books.byName[name], file)
	}
	return c
}

// AddLinks records the other workbooks that a file's formulas read, and returns those that are the project's.
func (c *Calculator) AddLinks(file string, targets []string) (linked []string) {
	for _, target := range targets {
		if found := c.books.find(file, target); found != "" {
			linked = append(linked, found)
			c.mutex.Lock()
			c.books.linkers[found] = append(c.books.linkers[found], file)
			c.mutex.Unlock()
		}
	}
	return linked
}

// Grid returns the saved cells of a sheet.
func (c *Calculator) Grid(name SheetName) (*sheet.Grid, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	s, err := c.books.sheet(name)
	if err != nil {
		return nil, err
	}
	return s.Grid, nil
}

// IsFormula reports whether a cell has a formula.
func (c *Calculator) IsFormula(pos diag.Pos) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	s, err := c.books.sheet(SheetName{pos.File(), pos.Sheet()})
	return err == nil && s.cell(pos.Cell) != nil && s.cell(pos.Cell).formula != nil
}

// sheet takes the name of a sheet that has been read before.
func (w *workbooks) sheet(name SheetName) (*worksheet, error) {
	book, err := w.open(name.File)
	if err != nil {
		return nil, err
	}
	return book.sheets[book.sheetIndex(name.Sheet)], nil
}

// The edits that give no value.
var (
	Unknown = cell.Cell{Form: cell.Refused}                  // the cell gets some value which is not known
	NewRow  = cell.Cell{Form: cell.Refused, Text: "new row"} // a row is inserted below the cell, and filled in its column
)

// Recalculate returns the formulas whose results change if some cells are edited. An error is that
// of reading a workbook.
func (c *Calculator) Recalculate(edits Changes) (Changes, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	run := &calculation{books: &c.books}
	defer run.close()
	dependents, err := run.markDependents(edits)
	if err != nil {
		return nil, err
	}
	changes := Changes{}
	for _, f := range dependents {
		switch r := run.resolve(f.cell); {
		case r.failure != nil:
			changes.Set(f.pos(), cell.Faultf(diag.CannotRecalculate, "may depend on the what-if, and cannot be recalculated: %s", r.failure.seenFrom(f)).
				WithHelp("make the change in Excel and save it, or use --keep-saved to leave every formula at its saved result").AsCell())
		case r.value != f.cell.saved && r.value.kind == errorKind:
			changes.Set(f.pos(), cell.Faultf(diag.CellError, "becomes %s when its formula is recalculated for the what-if", r.value).AsCell())
		case r.value != f.cell.saved:
			changes.Set(f.pos(), f.cellOf(r.value))
		}
	}
	return changes, nil
}

// Dependents lists the formulas that may depend on some cells, directly or through others.
func (c *Calculator) Dependents(edits Changes) ([]diag.Pos, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	run := &calculation{books: &c.books}
	defer run.close()
	dependents, err := run.markDependents(edits)
	places := make([]diag.Pos, len(dependents))
	for i, f := range dependents {
		places[i] = f.pos()
	}
	return places, err
}

// markDependents marks the edited cells with their new values, and then every formula that may
// depend on them. It returns those formulas in reading order, in which most chains run.
func (c *calculation) markDependents(edits Changes) (dependents []*formula, err error) {
	var queue, newRows []area // single cells
	for name, cells := range edits {
		s, err := c.books.sheet(name)
		if err != nil {
			return nil, err
		}
		for at, edit := range cells {
			if edit == NewRow {
				newRows = append(newRows, area{s, at, at})
				continue
			}
			edited := s.ensure(at)
			c.mark(edited)
			*edited.result = s.enter(at, edit)
			queue = append(queue, area{s, at, at})
		}
	}
	add := func(formulas []*formula, why *failure) {
		for _, f := range formulas {
			if c.mark(f.cell) {
				if dependents, queue = append(dependents, f), append(queue, area{f.sheet, f.At, f.At}); why != nil {
					*f.cell.result = result{state: done, failure: why}
				}
			}
		}
	}
	entered, visited := map[*workbook]bool{}, map[*readers]bool{}
	for queue = append(newRows, queue...); len(queue) > 0; queue = queue[1:] {
		changed := queue[0]
		var dynamic []*formula
		if book := changed.sheet.book; !entered[book] {
			entered[book] = true
			if dynamic, err = c.books.compileReaders(book); err != nil {
				return nil, err
			}
		}
		isNewRow := len(newRows) > 0
		changed.sheet.readers.each(changed.first, func(r *readers) {
			if isNewRow && r.last.Row > changed.first.Row {
				add(r.formulas, &failure{changed.sheet.Grid.Pos(changed.first), "is followed by a row that the what-if adds"})
			} else if !isNewRow && !visited[r] {
				visited[r] = true
				add(r.formulas, nil)
			}
		})
		if add(dynamic, nil); isNewRow {
			newRows = newRows[1:]
		}
	}
	slices.SortFunc(dependents, func(a, b *formula) int {
		if a.sheet != b.sheet {
			return a.pos().Compare(b.pos())
		}
		return cmp.Or(cmp.Compare(a.At.Row, b.At.Row), cmp.Compare(a.At.Column, b.At.Column))
	})
	return dependents, nil
}

// enter returns the value that a cell has after an edit. Excel takes a typed text for a number or
// a boolean where it can, except in a cell that keeps a number as text.
func (s *worksheet) enter(at diag.Cell, edit cell.Cell) result {
	v, was := valueOf(edit), s.cell(at)
	isDate := edit.Form == cell.Typed && s.Grid.At(at).Form == cell.Date
	switch day, fault := (cell.Cell{Text: edit.Text, Form: cell.Typed}).Date(); {
	case isDate && fault == nil:
		v = numberOf(s.book.DayNumber(day))
	case isDate || edit == Unknown:
		return result{state: done, failure: &failure{s.Grid.Pos(at), "has a new value that gasctl cannot turn into the contents of one cell"}}
	case v.kind != textKind, was.formula == nil && was.saved.kind == textKind && was.saved.toNumber().kind == numberKind:
	case v.toNumber().kind == numberKind:
		v = v.toNumber()
	case v.toBool().kind == boolKind:
		v = v.toBool()
	}
	return result{state: done, value: v}
}

// seenFrom words a failure for the formula that it has stopped.
func (why *failure) seenFrom(f *formula) string {
	if why.at == f.pos() {
		return "its formula " + why.reason
	}
	return fmt.Sprintf("its formula reads %s, which %s", why.at, why.reason)
}

// cellOf returns the formula's cell as it would be saved with a result.
func (f *formula) cellOf(v value) cell.Cell {
	switch v.kind {
	case numberKind:
		return f.sheet.book.NumberCell(f.Formula, v.number)
	case boolKind:
		return cell.Cell{Text: v.String(), Form: cell.Bool}
	default:
		return cell.Cell{Text: v.text, Form: cell.Typed}
	}
}
