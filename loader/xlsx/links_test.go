package xlsx

import (
	"errors"
	"fmt"
	"testing"

	"github.com/xuri/excelize/v2"

	"gasctl/diag"
)

func TestTheFormulasThatReadACellAreFound(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("it's 火")
	set := func(sheet, at, formula string, options ...excelize.FormulaOpts) {
		err = errors.Join(err, book.SetCellFormula(sheet, at, formula, options...))
	}
	err = errors.Join(err, book.SetSheetRow("Sheet1", "A20", &[]string{"id", "Attack", "Double"}),
		book.AddTable("Sheet1", &excelize.Table{Range: "A20:C22", Name: "Heroes"}),
		book.SetDefinedName(&excelize.DefinedName{Name: "Base", RefersTo: "Sheet1!$A$9"}))
	set("Sheet1", "D3", "C3+$B3", excelize.FormulaOpts{Type: new(excelize.STCellFormulaTypeShared), Ref: new("D3:F3")})
	set("Sheet1", "H5", `LOG10(2)&"C3"&[1]Sheet1!C3&'it''s 火'!A1`)
	set("Sheet1", "J1", "K1:K2*2", excelize.FormulaOpts{Type: new(excelize.STCellFormulaTypeArray), Ref: new("J1:J2")})
	set("Sheet1", "C21", "Heroes[[#This Row],[Attack]]*2")
	set("it's 火", "B1", "SUM(sheet1!C2:C4)+C3")
	set("it's 火", "B2", "SUM(Sheet1!G:G,Sheet1!7:7)*base")
	data, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	w, err := new(Opener).Open("b", data.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ sheet, at, want string }{
		{"Sheet1", "C3", "{false [b[Sheet1]D3 b[it's 火]B1]}"},
		{"Sheet1", "B3", "{false [b[Sheet1]D3 b[Sheet1]E3 b[Sheet1]F3]}"},
		{"Sheet1", "E3", "{true [b[Sheet1]F3]}"},
		{"Sheet1", "G99", "{false [b[it's 火]B2]}"},
		{"Sheet1", "Z7", "{false [b[it's 火]B2]}"},
		{"Sheet1", "A9", "{false [b[it's 火]B2]}"},
		{"Sheet1", "J2", "{true []}"},
		{"Sheet1", "B21", "{false [b[Sheet1]C21]}"},
		{"Sheet1", "B22", "{false []}"},
		{"Sheet1", "LOG10", "{false []}"},
		{"it's 火", "A1", "{false [b[Sheet1]H5]}"},
	} {
		pos := diag.Pos{Source: &diag.Source{Sheet: c.sheet}, Cell: address([]byte(c.at))}
		if links, err := w.LinksOf(pos); err != nil || fmt.Sprint(links[0]) != c.want {
			t.Errorf("%s of %s has %v, not %s: %v", c.at, c.sheet, links, c.want, err)
		}
	}
}

func FuzzReferences(f *testing.F) {
	f.Add("SUM('a'!$A1:B$2,a:a!C:C,T[[#This Row],[x]],Loop)")
	f.Fuzz(func(_ *testing.T, formula string) {
		book := &Workbook{Sheets: []Sheet{{Name: "a"}}, names: []excelize.DefinedName{{Name: "Loop", Scope: "Workbook", RefersTo: formula}}}
		r := resolver{book: book, tables: map[string]excelTable{"t": {headers: []string{"x"}}}}
		for _, a := range r.areas(formula, 0, 1) {
			a.holds(diag.Cell{Row: 1, Column: 1}, diag.Cell{})
		}
	})
}
