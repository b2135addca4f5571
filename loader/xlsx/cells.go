package xlsx

import (
	"bytes"
	"errors"
	"unsafe"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
)

const maxRows = 1 << 20

var (
	errPlace     = errors.New("its cells are out of order, or have no proper address")
	errReference = errors.New("a cell refers to a text or a style that the workbook lacks")
)

// Read returns the filled cells of a sheet. An error is a diag.Diagnostic.
func (w *Workbook) Read(of Sheet) (*sheet.Grid, error) { return w.read(of, nil) }

func (w *Workbook) read(of Sheet, formulas *formulaReader) (*sheet.Grid, error) {
	if err := w.ReadTexts(); err != nil {
		return nil, err
	}
	r := cellReader{book: w, grid: sheet.NewGrid(&diag.Source{File: w.file, Sheet: of.Name}), formulas: formulas}
	r.grid.Shared = w.shared
	r.grid.Reserve(w.sizeOf(of.part)/32, w.sizeOf(of.part)/8)
	hasCells := false
	err := w.scan(of.part, "worksheet", func(s *scanner) {
		r.scanner = s
		switch string(s.name) {
		case "sheetData":
			hasCells = true
			r.rows()
		case "mergeCells":
			r.merges()
		default:
			s.skip()
		}
	})
	if err == nil && !hasCells {
		err = errBrokenXML
	}
	if err != nil {
		return nil, unreadable(r.grid.Pos(r.at), "the sheet", err)
	}
	return r.grid, nil
}

type cellReader struct {
	*scanner
	book  *Workbook
	grid  *sheet.Grid
	at    diag.Cell // the cell being read; a row or a cell with no address follows the one before
	value []byte

	formulas *formulaReader // nil if only values are wanted
}

func (r *cellReader) rows() {
	for r.child() {
		if string(r.name) != "row" {
			r.skipExtension()
			continue
		}
		before := r.at.Row
		r.at = diag.Cell{Row: before + 1}
		stated := r.attribute("r")
		if stated != nil {
			r.at.Row = int32(parseDigits(stated))
		}
		for {
			found, isSimple := r.nextCell()
			if !found {
				break
			}
			next := diag.Cell{Row: r.at.Row, Column: r.at.Column + 1}
			if reference := r.attribute("r"); reference != nil {
				next = address(reference)
			}
			placed := stated != nil || r.at.Column > 0 // otherwise its first cell says which row this is
			if placed && next.Row != r.at.Row || next.Row <= before || next.Row > maxRows ||
				next.Column <= r.at.Column || next.Column > sheet.MaxColumns {
				r.fail(errPlace)
				return
			}
			r.at = next
			r.cell(isSimple)
		}
		r.at.Row = max(r.at.Row, before)
	}
	if r.err == nil {
		r.at = diag.Cell{}
	}
}

// nextCell moves to the next cell of a row. If that is simple, it has been read into r.value.
func (r *cellReader) nextCell() (found, isSimple bool) {
	if r.value, isSimple = r.simpleChild(&simpleCell, r.value[:0]); isSimple {
		return true, true
	}
	for r.child() {
		if string(r.name) == "c" {
			return true, false
		}
		r.skipExtension()
	}
	return false, false
}

// The values of a cell's t attribute.
const (
	numberCell = iota
	sharedCell
	textCell
	inlineCell
	boolCell
	errorCell
	dateCell
)

func (r *cellReader) cellType() int {
	switch string(r.attribute("t")) {
	case "", "n":
		return numberCell
	case "s":
		return sharedCell
	case "str":
		return textCell
	case "inlineStr":
		return inlineCell
	case "b":
		return boolCell
	case "e":
		return errorCell
	case "d":
		return dateCell
	}
	r.fail(errBrokenXML)
	return numberCell
}

func (r *cellReader) cell(isSimple bool) {
	kind, style := r.cellType(), parseDigits(r.attribute("s"))
	formula, saved := false, isSimple
	for !isSimple && r.child() {
		switch string(r.name) {
		case "v":
			if kind == inlineCell && saved {
				r.skip()
			} else {
				r.value, saved = r.text(r.value[:0]), true
			}
		case "is":
			r.value, saved, kind = r.richText(r.value[:0]), true, inlineCell
		case "f":
			if formula = true; r.formulas != nil {
				r.formulas.readFormula(r.scanner, r.at)
			} else {
				r.skip()
			}
		default:
			r.skipExtension()
		}
	}
	if kind != textCell && kind != inlineCell {
		r.value = bytes.TrimSpace(r.value)
		saved = len(r.value) > 0
	}
	if r.formulas != nil && style >= 0 && style < len(r.book.formats) {
		r.formulas.endCell(r.at, r.book.formats[style], r.value, kind == numberCell)
	}
	if formula {
		r.book.results.count(r.value, saved, kind)
	}
	switch {
	case saved:
		r.addValue(kind, style)
	case formula:
		r.add(nil, cell.Unsaved)
	}
}

func (r *Results) count(value []byte, saved bool, kind int) {
	r.Formulas++
	switch isZero := len(value) > 0 && len(bytes.Trim(value, "0.")) == 0; {
	case !saved:
	case isZero && kind != sharedCell && kind != boolCell:
		r.Zeros++
	default:
		r.Others++
	}
}

func (r *cellReader) addValue(kind, style int) {
	switch kind {
	case sharedCell:
		r.addShared(parseDigits(r.value))
	case textCell, inlineCell:
		r.add(decodeEscapes(r.value), cell.Typed)
	case errorCell:
		r.add(r.value, cell.Error)
	case dateCell:
		r.add(r.value, cell.Date)
	case boolCell:
		switch string(r.value) {
		case "1", "true", "TRUE":
			r.add([]byte("TRUE"), cell.Bool)
		case "0", "false", "FALSE":
			r.add([]byte("FALSE"), cell.Bool)
		default:
			r.fail(errBrokenXML)
		}
	default:
		switch {
		case style < 0 || style >= len(r.book.formats):
			r.fail(errReference)
		case r.book.formats[style].form == cell.Date:
			r.add([]byte(r.book.formats[style].dateText(string(r.value), r.book.date1904)), cell.Date)
		default:
			r.add(r.value, r.book.formats[style].form)
		}
	}
}

func (r *cellReader) add(text []byte, form cell.Form) {
	// The grid copies the text at once, so it need not be copied to make a string.
	c := cell.Cell{Text: unsafe.String(unsafe.SliceData(text), len(text)), Form: form}
	if form == cell.Typed && cell.IsErrorValue(c.Text) { // an error that was pasted, or exported, as text
		c.Form = cell.Error
	}
	r.grid.Add(r.at, c)
}

func (r *cellReader) addShared(index int) {
	if index < 0 || index+1 >= len(r.book.sharedEnds) {
		r.fail(errReference)
		return
	}
	start, end := r.book.sharedEnds[index], r.book.sharedEnds[index+1]
	if r.book.sharedBytes += int(end - start); r.book.sharedBytes > maxUnzipped {
		r.fail(errTooLarge)
	}
	if text := r.book.shared[start:end]; cell.IsErrorValue(text) {
		r.add([]byte(text), cell.Error)
		return
	}
	r.grid.AddShared(r.at, start, end)
}

func (r *cellReader) merges() {
	for r.child() {
		first, last, isRange := bytes.Cut(r.attribute("ref"), []byte(":"))
		if merge := (sheet.Merge{First: address(first), Last: address(last)}); isRange {
			if merge.First.Row <= 0 || merge.First.Column == 0 || merge.Last.Row < merge.First.Row || merge.Last.Column < merge.First.Column {
				r.fail(errPlace)
			}
			r.grid.Merges = append(r.grid.Merges, merge)
		}
		r.skip()
	}
}

// address reads "C7". A number of the result is not above 0 if the text is no address.
func address(text []byte) diag.Cell {
	column, digits := sheet.ColumnNumber(text)
	return diag.Cell{Row: int32(parseDigits(digits)), Column: column}
}

// parseDigits reads a number of up to nine digits. No digits give 0, and anything else -1.
func parseDigits(digits []byte) int {
	n := 0
	for i, b := range digits {
		if b < '0' || b > '9' || i == 9 {
			return -1
		}
		n = n*10 + int(b-'0')
	}
	return n
}
