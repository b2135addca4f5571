package xlsx

import (
	"bytes"
	"slices"
	"strconv"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
)

// Contents is all of a workbook that its formulas can depend on. Loading a project does not need it.
type Contents struct {
	Sheets []*SheetContents
	Names  []DefinedName
	Links  []Link // formulas call the first [1]

	// RoundsResults is set if Excel rounds each result to the digits that its format shows.
	RoundsResults bool

	date1904 bool
}

// SheetContents is the values and the formulas of one sheet.
type SheetContents struct {
	Name     string
	Grid     *sheet.Grid
	Days     map[diag.Cell]float64 // the numbers of the cells that Grid holds as dates
	Formulas []Formula             // in reading order
	Tables   []Table
}

// A Formula is the formula of one cell.
type Formula struct {
	At     diag.Cell
	Text   string    // empty if the file does not have it as text, as for a data table
	Origin diag.Cell // where Text is written; a filled-down or array formula is written only in its first cell
	format numberFormat

	// ArrayEnd is the last cell that an array formula fills, from Origin on. It is zero for any other formula.
	ArrayEnd diag.Cell
}

// A DefinedName is a name that formulas can use for a range or a formula.
type DefinedName struct {
	Name    string
	Sheet   string // empty if the whole workbook can use it
	Formula string
}

// A Table is a range that is formatted as a table, whose columns formulas call by name.
type Table struct {
	Name                  string
	First, Last           diag.Cell
	HeaderRows, TotalRows int32
	Columns               []string
}

// Contents reads every sheet with its formulas. An error is a diag.Diagnostic.
func (w *Workbook) Contents() (*Contents, error) {
	contents := &Contents{RoundsResults: w.rounds, date1904: w.date1904}
	for _, name := range w.names {
		if name.Scope == "Workbook" {
			name.Scope = ""
		}
		contents.Names = append(contents.Names, DefinedName{name.Name, name.Scope, name.RefersTo})
	}
	for _, each := range w.Sheets {
		s := &SheetContents{Name: each.Name, Days: map[diag.Cell]float64{}, Tables: w.tablesOf(each)}
		var err error
		if s.Grid, err = w.read(each, &formulaReader{sheet: s, shared: map[string]Formula{}}); err != nil {
			return nil, err
		}
		contents.Sheets = append(contents.Sheets, s)
	}
	for _, part := range w.linkParts {
		contents.Links = append(contents.Links, w.readLink(part))
	}
	return contents, nil
}

// NumberCell returns the cell that Read would give if a formula's result were that number.
func (c *Contents) NumberCell(f *Formula, number float64) cell.Cell {
	text := strconv.FormatFloat(number, 'G', -1, 64)
	if f.format.form == cell.Date {
		text = f.format.dateText(text, c.date1904)
	}
	return cell.Cell{Text: text, Form: f.format.form}
}

// DayNumber returns the number that a cell holds for a day, which is counted from 1970-01-01.
func (c *Contents) DayNumber(day int32) float64 {
	if c.date1904 {
		return float64(day + 24107)
	}
	return float64(day + 25569)
}

// A formulaReader collects the formulas of a sheet while its cells are read.
type formulaReader struct {
	sheet   *SheetContents
	shared  map[string]Formula // filled-down formulas, by their number
	arrays  []Formula          // the array formulas that may have more cells
	current Formula            // of the cell being read, if At is that cell
}

// readFormula reads the element <f>.
func (r *formulaReader) readFormula(s *scanner, at diag.Cell) {
	kind, id := string(s.attribute("t")), string(s.attribute("si"))
	_, last := addressRange(s.attribute("ref"))
	f := Formula{At: at, Origin: at, Text: string(decodeEscapes(s.text(nil)))}
	switch {
	case kind == "array" || kind == "dataTable":
		f.ArrayEnd = diag.Cell{Row: max(last.Row, at.Row), Column: max(last.Column, at.Column)}
		r.arrays = append(r.arrays, f)
	case kind == "shared" && f.Text != "":
		r.shared[id] = f
	case kind == "shared":
		f.Text, f.Origin = r.shared[id].Text, r.shared[id].Origin
	case f.Text == "": // Excel writes an empty <f> in the later cells of some array formulas
		return
	}
	r.current = f
}

func (r *formulaReader) endCell(at diag.Cell, format numberFormat, value []byte, isNumber bool) {
	if days, err := strconv.ParseFloat(string(value), 64); format.form == cell.Date && isNumber && err == nil {
		r.sheet.Days[at] = days
	}
	f := r.current
	r.arrays = slices.DeleteFunc(r.arrays, func(array Formula) bool {
		return array.ArrayEnd.Row < at.Row || array.ArrayEnd.Row == at.Row && array.ArrayEnd.Column < at.Column
	})
	if f.At != at {
		i := slices.IndexFunc(r.arrays, func(array Formula) bool {
			return array.Origin.Column <= at.Column && at.Column <= array.ArrayEnd.Column
		})
		if i < 0 {
			return
		}
		f = r.arrays[i]
	}
	f.At, f.format = at, format
	r.sheet.Formulas = append(r.sheet.Formulas, f)
}

// addressRange reads "C7:D9", or "C7" as a range of one cell.
func addressRange(text []byte) (first, last diag.Cell) {
	from, to, isRange := bytes.Cut(text, []byte(":"))
	if !isRange {
		to = from
	}
	return address(from), address(to)
}

// tablesOf leaves out a table that cannot be read. A formula that names it cannot be recalculated.
func (w *Workbook) tablesOf(of Sheet) (tables []Table) {
	related, _ := w.relationships(of.part) // most sheets have none
	for _, r := range related {
		if r.kind != "table" {
			continue
		}
		t := Table{HeaderRows: 1}
		err := w.scanRoot(r.part, "table", func(s *scanner) {
			t.Name, t.TotalRows = s.attributeText("displayName"), int32(parseDigits(s.attribute("totalsRowCount")))
			t.First, t.Last = addressRange(s.attribute("ref"))
			if count := s.attribute("headerRowCount"); count != nil {
				t.HeaderRows = int32(parseDigits(count))
			}
			for s.child() {
				for isList := string(s.name) == "tableColumns"; s.child(); s.skip() {
					if isList {
						t.Columns = append(t.Columns, s.attributeText("name"))
					}
				}
			}
		})
		if err == nil {
			tables = append(tables, t)
		}
	}
	return tables
}

func (s *scanner) attributeText(name string) string {
	return string(decodeEscapes(s.unescape(nil, s.attribute(name))))
}
