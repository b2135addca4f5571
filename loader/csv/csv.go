// Package csv reads a CSV or TSV file as a sheet.
//
// A row's number is the one that a spreadsheet program would show: an empty line is a row, and a
// line end inside quotes starts none.
package csv

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
)

// A HeaderFinder returns the number of a grid's header row, or 0, and how many cells that row fills.
type HeaderFinder func(*sheet.Grid) (row int32, width int)

// Read reads a file's bytes; encoding may be "". An error is a diag.Diagnostic.
func Read(file string, data []byte, encoding string, findHeader HeaderFinder) (*sheet.Grid, error) {
	source, err := Decode(file, data, encoding)
	if err != nil {
		return nil, err
	}
	if cell.Trim(source.Text) == "" {
		return nil, diag.New(diag.InFile(file), diag.Unreadable, "the file is empty").
			WithHelp("export it again; a file that is meant to have no rows still needs its header")
	}
	return parse(source, source.Text, dialectOf(source, findHeader))
}

// parse returns the cells of a text or, with an error, those before the fault.
func parse(source *diag.Source, text string, d dialect) (*sheet.Grid, error) {
	grid := sheet.NewGrid(source)
	grid.Reserve(min(strings.Count(text, string(d.separator))+strings.Count(text, "\n"), len(text)/4), len(text))
	reader := d.reader(text)
	var row, nextLine int32 = 0, 1
	for {
		start := reader.InputOffset()
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return grid, nil
		}
		written := text[start:reader.InputOffset()]
		emptyLines := int32(strings.Count(written[:len(written)-len(strings.TrimLeft(written, "\r\n"))], "\n"))
		row += 1 + emptyLines
		grid.SetLine(row, nextLine+emptyLines)
		nextLine += int32(strings.Count(written, "\n"))
		faulty := grid.Pos(diag.Cell{Row: row, Column: int32(len(fields) + 1)})
		if errors.Is(err, csv.ErrBareQuote) {
			fields, err = d.withBareQuotes(written)
		}
		if err != nil {
			return grid, diag.New(faulty, diag.Unreadable, "this field starts with a quote, but does not end with one").
				WithHelp(`put the whole field in quotes, and write each quote inside it twice`)
		}
		for i, field := range fields {
			if field == "" {
				continue
			}
			if i >= sheet.MaxColumns {
				return grid, diag.New(grid.Pos(diag.Cell{Row: row}), diag.Limit, "this row has more than %d columns", sheet.MaxColumns)
			}
			grid.Add(diag.Cell{Row: row, Column: int32(i + 1)}, cell.Cell{Text: field, Form: d.form})
		}
	}
}

func (d dialect) reader(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord, reader.TrimLeadingSpace = d.separator, -1, true, d.spaced
	return reader
}

// withBareQuotes reads one row in which a quote stands inside a field, as in 5" blade. Only that
// row is read leniently, or a quote that is never closed would swallow the rest of the file.
func (d dialect) withBareQuotes(row string) ([]string, error) {
	reader := d.reader(strings.TrimRight(row, "\r\n") + "\n")
	reader.LazyQuotes = true
	fields, err := reader.Read()
	if err == nil && strings.HasSuffix(fields[len(fields)-1], "\n") {
		return nil, csv.ErrQuote
	}
	for _, field := range fields {
		if strings.HasPrefix(strings.TrimLeft(field, " "), `"`) && field[0] == ' ' {
			return nil, csv.ErrQuote // meant as a quoted field, and its separators have parted it
		}
	}
	return fields, err
}
