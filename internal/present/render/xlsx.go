package render

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/model/formula"
	"gasctl/table"
)

// A workbook is one that is being written. It keeps the first error of the library.
type workbook struct {
	*excelize.File
	language             locale.Language
	styles               map[string]int // by number format
	header, figureHeader int            // styles
	sheets               int
	err                  error
}

// writeXLSX writes a sheet for each table, then the charts, and then the answer and the notes.
func writeXLSX(w *bufio.Writer, result *results.Result, options Options) error {
	result = withExplanations(result, options.Language)
	b := &workbook{File: excelize.NewFile(), language: options.Language, styles: map[string]int{}}
	defer b.Close()
	b.header, b.figureHeader = b.headerStyle("left"), b.headerStyle("right")
	for _, t := range result.Tables {
		if err := b.addTable(t, result.Exact); err != nil {
			return err
		}
	}
	b.addFigures(figures(result, nil, b.language))
	b.addAnswer(result)
	b.recordError(b.SetDocProps(&excelize.DocProperties{Creator: "gasctl", Title: options.Title}))
	if b.err != nil {
		return fmt.Errorf("cannot make the workbook: %w", b.err)
	}
	b.SetZipWriter(func(w io.Writer) excelize.ZipWriter { return zip.NewWriter(w) }) // it packs faster than the standard one
	return b.Write(w)
}

// addAnswer comes last, so that a program which reads the first sheet finds the main table.
func (b *workbook) addAnswer(result *results.Result) {
	const sheet = "answer"
	if len(result.Answer.Sentences) == 0 {
		return
	}
	b.addSheet(sheet)
	b.recordError(b.SetColWidth(sheet, "A", "A", 120))
	for row, text := range slices.Concat(result.Answer.Sentences, result.Notes) {
		b.recordError(b.SetCellStr(sheet, cellName(1, row+1), text.In(b.language)))
	}
}

// errorColumn returns the errors of a figure as a column of their own.
func errorColumn(c *results.Column) *results.Column {
	column := results.Column{Name: c.Error, Unit: c.Unit}
	if !c.Label.IsZero() {
		column.Label = locale.Msg("{0} ±##the header of a margin of error", c.Label)
	}
	errors := results.NewTable("", column)
	for row := range c.Data.Len() {
		errors.Add(results.Cell{Value: c.Errors.Value(row), Unit: c.Cell(row).Unit})
	}
	return errors.Columns[0]
}

func (b *workbook) recordError(err error) {
	if b.err == nil {
		b.err = err
	}
}

// headerStyle is indented on the right, where the button of a filter would hide the text.
func (b *workbook) headerStyle(side string) int {
	id, err := b.NewStyle(&excelize.Style{
		Font: &excelize.Font{Family: "Calibri", Size: 11, Bold: true, Color: "FFFFFF"}, Fill: solid("2F4B7C"), CustomNumFmt: new("@"),
		Alignment: &excelize.Alignment{Horizontal: side, Indent: map[string]int{"right": 2}[side]},
	})
	b.recordError(err)
	return id
}

func solid(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}

// addSheet adds a sheet that is printed a page wide.
func (b *workbook) addSheet(name string) {
	if b.sheets++; b.sheets == 1 {
		b.recordError(b.SetSheetName(b.GetSheetName(0), name))
	}
	_, err := b.NewSheet(name)
	b.recordError(errors.Join(err, b.fitToPage(name),
		b.SetPageLayout(name, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToHeight: new(0)})))
}

func (b *workbook) fitToPage(sheet string) error {
	return b.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)})
}

func (b *workbook) style(format string) int {
	if _, made := b.styles[format]; !made && format != "" {
		id, err := b.NewStyle(&excelize.Style{CustomNumFmt: &format})
		b.styles[format] = id
		b.recordError(err)
	}
	return b.styles[format]
}

func (b *workbook) addTable(t *results.Table, exact bool) error {
	var columns []*results.Column
	for _, c := range t.Visible() {
		if columns = append(columns, c); c.Errors != nil {
			columns = append(columns, errorColumn(c))
		}
	}
	if t.Len() >= excelize.TotalRows || len(columns) > excelize.MaxColumns {
		return fmt.Errorf("the table %s has %d rows and %d columns, which is more than a sheet holds; write it as csv", t.Name, t.Len(), len(columns))
	}
	b.addSheet(t.Name)
	if len(columns) == 0 {
		return nil
	}
	b.recordError(b.AutoFilter(t.Name, "A1:"+cellName(len(columns), t.Len()+1), nil))
	b.recordError(b.fitToPage(t.Name)) // the filter has undone it
	sheet, err := b.NewStreamWriter(t.Name)
	if err != nil {
		return err
	}
	b.recordError(sheet.SetPanes(&excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}))
	formats, cells := make([]string, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		if !exact && column.Type == table.Float {
			formats[i] = numberFormat(column.Data.Floats, column.Unit.IsPercent())
		}
		cells[i] = excelize.Cell{StyleID: b.header, Value: header(column, b.language)}
		if (column.Type == table.Float || column.Type == table.Int) && !column.List {
			cells[i] = excelize.Cell{StyleID: b.figureHeader, Value: header(column, b.language)}
		}
		if i < maxSized {
			b.recordError(sheet.SetColWidth(i+1, i+1, b.columnWidth(column, formats[i])))
		}
	}
	b.recordError(sheet.SetRow("A1", cells))
	for row := range t.Len() {
		for i, column := range columns {
			cell := b.cell(shownValue(column, row, b.language), formats[i])
			if column.Type == table.Bool { // Excel has its own words for these
				cell = b.cell(column.Shown(row), "")
			}
			if !exact && !column.Unit.IsPercent() && column.Quantity(row).Unit.IsPercent() { // this row has a unit of its own
				cell.StyleID = b.style(numberFormat([]float64{column.Quantity(row).Value}, true))
			}
			if text, _ := cell.Value.(string); len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
				return fmt.Errorf("%s in row %d of the table %s has more than the %d characters that a cell holds; write it as csv",
					column.Name, row+1, t.Name, excelize.TotalCellChars)
			}
			if cells[i] = cell; cell.Value == nil {
				cells[i] = nil
			}
		}
		b.recordError(sheet.SetRow(cellName(1, row+2), cells))
	}
	return sheet.Flush()
}

// cell keeps a value's type where Excel has it. Text is stored as text, so it is never run.
func (b *workbook) cell(v table.Value, format string) excelize.Cell {
	const (
		longestWhole = 999_999_999_999_999 // Excel would show a longer id with zeros at its end
		firstDay     = -25508              // 1900-03-01; programs disagree on the days before it
		epoch        = 25569               // Excel's number for 1970-01-01
		day          = 24 * 60 * 60
	)
	switch {
	case v.Kind == table.NullKind:
		return excelize.Cell{}
	case v.Kind == table.FloatKind:
		return excelize.Cell{StyleID: b.style(format), Value: excelNumber(v.Float)}
	case v.Kind == table.IntKind && -longestWhole <= v.Int && v.Int <= longestWhole:
		return excelize.Cell{StyleID: b.style("0"), Value: v.Int}
	case v.Kind == table.BoolKind:
		return excelize.Cell{Value: v.Int != 0}
	case v.Kind == table.DateKind && v.Int >= firstDay:
		return excelize.Cell{StyleID: b.style("yyyy-mm-dd"), Value: v.Int + epoch}
	case v.Kind == table.DateTimeKind && v.Int >= firstDay*day:
		return excelize.Cell{StyleID: b.style("yyyy-mm-dd hh:mm:ss"), Value: float64(v.Int)/day + epoch}
	}
	return excelize.Cell{StyleID: b.style("@"), Value: v.String()}
}

// excelNumber rounds to the 15 digits that Excel keeps. The library would cut the rest off.
func excelNumber(x float64) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64)
	if err != nil {
		return x // it is so large that rounding up leaves the numbers that there are
	}
	return rounded
}

// numberFormat gives a column enough decimals that no figure wrongly reads as 0, and no chance as 100%.
func numberFormat(values []float64, isShare bool) string {
	const most = 8
	scale, whole, unit := 1.0, "#,##0", ""
	if isShare {
		scale, whole, unit = 100, "0", "%"
	}
	decimals := 0
	for _, x := range values {
		size := math.Abs(scale * x)
		if !(size > formula.Epsilon) {
			continue
		}
		if _, fraction, _ := strings.Cut(results.Rounded(size), "."); size >= 1e-6 {
			decimals = max(decimals, min(len(fraction), max(2, results.DecimalsFor(size, 2))))
		} else {
			decimals = most
		}
		if gap := scale - size; isShare && gap > scale*formula.Epsilon {
			decimals = max(decimals, results.DecimalsFor(gap, 1))
		}
	}
	if decimals == 0 {
		return whole + unit
	}
	return whole + "." + strings.Repeat("0", min(decimals, most)) + unit
}

// maxSized is how many columns get a width of their own: for each, excelize goes through all before it.
const maxSized = 500

// columnWidth fits the header with its filter button, and the first rows.
func (b *workbook) columnWidth(column *results.Column, format string) float64 {
	widest := width(header(column, b.language)) + 3
	for row := range min(column.Data.Len(), 1000) {
		if v := shownValue(column, row, b.language); format != "" {
			widest = max(widest, len(results.Fixed(v.Float, 0))*4/3+strings.Count(format, "0")+3)
		} else {
			widest = max(widest, width(v.String()))
		}
	}
	return float64(min(widest, 80)) + 2
}

func cellName(column, row int) string {
	return diag.Cell{Row: int32(row), Column: int32(column)}.String()
}
