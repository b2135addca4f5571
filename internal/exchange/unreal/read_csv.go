package unreal

import (
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/cell"
	"gasctl/loader/csv"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
)

// A row is one row of either kind of table, from either format.
type row struct {
	name  string
	pos   diag.Pos
	cells []value.Field // by heading; in JSON, a row may lack some
}

// ReadCSV adds a CurveTable if the headings are numbers, and otherwise a DataTable. An error is a diag.Diagnostic.
func ReadCSV(source *diag.Source, interps Interps, into *assets.Set) error {
	grid, err := csv.Read(source.File, []byte(source.Text), "", findCleanHeader)
	if err != nil {
		return err
	}
	header, _ := findHeader(grid)
	if header == 0 {
		return diag.New(diag.Pos{Source: source}, diag.Unreadable, "the file has no header row").
			WithHelp("a table starts with a row such as ---,Damage,Cost, and a curve table with one such as ---,1,2,3")
	}
	headings, rows := rowsOf(grid, header, into)
	if isCurveTable(headings) {
		fillBlanks(source, headings, rows, into)
		readCurves(source, rows, interps, into)
		return nil
	}
	for _, r := range rows {
		for i, field := range r.cells {
			if fault := field.Value.Broken(); fault != nil {
				into.Faults.Add(fault.At(field.Value.Pos, field.Key+" of "+r.name))
			} else if parsed := parseProperty(field.Value.Text, field.Value.Pos); parsed != nil {
				parsed.Text, r.cells[i].Value = field.Value.Text, parsed
			}
		}
	}
	readDataTable(source, headings, rows, false, into)
	return nil
}

// findHeader returns the header row and its number of cells. It skips title rows, which have only one
// cell, in the column of the row names.
func findHeader(grid *sheet.Grid) (header int32, width int) {
	names, nameOnlyRow := int32(sheet.MaxColumns), int32(0)
	for at, c := range grid.All {
		if !c.IsBlank() {
			names = min(names, at.Column)
		}
	}
	for at, c := range grid.All {
		text := cell.Trim(c.Text)
		switch {
		case text == "":
		case header != 0 && at.Row > header:
			return header, width
		case at.Column > names:
			header, width = at.Row, max(width, 1)+1
		case nameOnlyRow == 0 && (text == dashField || strings.EqualFold(text, nameField)):
			nameOnlyRow = at.Row
		}
	}
	if header == 0 && nameOnlyRow != 0 {
		return nameOnlyRow, 1
	}
	return header, width
}

// findCleanHeader is findHeader for the CSV reader's search for the separator. With a wrong separator, the
// real header is one cell and looks like a title, so a data row could pass for the header. Such a row
// is rejected because its cells still contain the right separator.
func findCleanHeader(grid *sheet.Grid) (header int32, width int) {
	header, width = findHeader(grid)
	for at, c := range grid.All {
		if text := cell.Trim(c.Text); at.Row == header && strings.ContainsAny(text, ",;\t") && !isKeyTime(text) {
			return 0, 0
		}
	}
	return header, width
}

// rowsOf returns the headings, as fields whose values are their own cells, and the rows below them.
func rowsOf(grid *sheet.Grid, header int32, into *assets.Set) (headings []value.Field, rows []row) {
	names := int32(sheet.MaxColumns)
	for at, c := range grid.All {
		if at.Row >= header && !c.IsBlank() {
			names = min(names, at.Column)
		}
	}
	if names > 1 && isKeyTime(grid.At(diag.Cell{Row: header, Column: names}).Text) {
		names-- // the column of the names is empty, and this one has values
	}
	index, unheaded := map[int32]int{}, map[int32]bool{}
	for at, c := range grid.All {
		pos := grid.Pos(at)
		n := &value.Node{Kind: value.Raw, Pos: pos, Cell: c}
		switch {
		case c.IsBlank():
		case at.Row < header:
			into.Notes.Add(pos, "%s is above the header row, and is left out", c.Shown())
		case at.Row == header && at.Column > names:
			index[at.Column] = len(headings)
			headings = append(headings, value.Field{Key: cell.Trim(c.Text), Pos: pos, Value: n})
		case at.Row > header:
			if len(rows) == 0 || rows[len(rows)-1].pos.Cell.Row != at.Row {
				rows = append(rows, row{pos: grid.Pos(diag.Cell{Row: at.Row, Column: names})})
			}
			r := &rows[len(rows)-1]
			if i, headed := index[at.Column]; headed {
				r.cells = append(r.cells, value.Field{Key: headings[i].Key, Pos: headings[i].Pos, Value: n})
			} else if at.Column == names {
				r.name = cell.Trim(c.Text)
			} else if !unheaded[at.Column] {
				unheaded[at.Column] = true
				into.Faults.Add(diag.New(pos, diag.UnknownField, "%s is in a column that has no header", c.Shown()).
					WithHelp("give the column a header; put a value that contains a comma in quotes"))
			}
		}
	}
	checkHeadings(headings, into)
	return headings, rows
}

func checkHeadings(headings []value.Field, into *assets.Set) {
	first := map[string]diag.Pos{}
	for _, heading := range headings {
		if pos, twice := first[heading.Key]; twice {
			into.Fail(heading.Pos, diag.Duplicate, "the header %q appears twice; the first is at %s", heading.Key, pos)
		}
		if first[heading.Key] = heading.Pos; heading.Key == dashField {
			into.Fail(heading.Pos, diag.UnknownField, "%s is the header of the row names, so it must be the first column", dashField)
		}
	}
}

// isCurveTable is true if most headings are numbers, so that one mistyped key time is reported as an
// error and does not turn the file into a DataTable.
func isCurveTable(headings []value.Field) bool {
	times := 0
	for _, heading := range headings {
		if isKeyTime(heading.Key) {
			times++
		}
	}
	return times > len(headings)/2
}

func isKeyTime(text string) bool {
	_, fault := cell.Cell{Text: text, Form: cell.CommaField}.Float()
	return fault == nil || fault.Code != diag.WrongType && fault.Code != diag.CellError
}
