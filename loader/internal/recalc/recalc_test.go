package recalc

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gasctl/diag"
	"gasctl/internal/testkit/testbook"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/xlsx"
)

func contentsOf(file string, data []byte) (*xlsx.Contents, error) {
	book, err := new(xlsx.Opener).Open(file, data)
	if err != nil {
		return nil, err
	}
	return book.Contents()
}

// calculatorOf takes workbooks that are described as for testbook, by their files.
func calculatorOf(tb testing.TB, books map[string]string) *Calculator {
	files := map[string][]byte{}
	c := New(slices.Sorted(maps.Keys(books)), func(file string) (*xlsx.Contents, error) { return contentsOf(file, files[file]) })
	for file, text := range books {
		var err error
		if files[file], err = testbook.FromText(text); err != nil {
			tb.Fatal(err)
		}
		book, err := new(xlsx.Opener).Open(file, files[file])
		if err != nil {
			tb.Fatal(err)
		}
		c.AddLinks(file, book.LinkTargets())
	}
	return c
}

// setA1 gives A1 of the sheet S in a.xlsx a number, and lists what changes.
func setA1(tb testing.TB, c *Calculator, number string) string {
	changes, err := c.Recalculate(Changes{{"a.xlsx", "S"}: {{Row: 1, Column: 1}: {Text: number, Form: cell.Number}}})
	if err != nil {
		tb.Fatal(err)
	}
	var lines []string
	for name, cells := range changes {
		for at, now := range cells {
			if now.Form == cell.Refused {
				message := strings.TrimSuffix(strings.TrimPrefix(now.Broken().Message, "becomes "), " when its formula is recalculated for the what-if")
				now.Text = strings.TrimPrefix(message, "may depend on the what-if, and cannot be recalculated: its formula ")
			}
			lines = append(lines, fmt.Sprintf("%s!%s %s", name.Sheet, at, now.Text))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestAnEditReachesTheFormulasThatDependOnIt(t *testing.T) {
	for name, c := range map[string]struct{ book, want string }{
		"a chain that runs backwards": {"[S]\n2 | formula:C1+1=7 | formula:A1*3=6", "S!B1 16; S!C1 15"},
		"a result that stays":         {"[S]\n2 | formula:MIN(A1,1)=1 | formula:STUDIO(B1)=9", ""},
		"a branch that is not taken":  {"[S]\n2 | formula:IF(TRUE,4,STUDIO(A1))=4", ""},
		"a filled-down formula": {"[S]\n2 | xml:><f t=\"shared\" si=\"0\" ref=\"B1:B2\">A1+$A$1</f><v>4</v></c>\n" +
			"10 | xml:><f t=\"shared\" si=\"0\"/><v>12</v></c>", "S!B1 10; S!B2 15"},
		"an array formula":          {"[S]\n2 | xml:><f t=\"array\" ref=\"B1:B2\">A1:A2*A1</f><v>4</v></c>\n10 | 20", "S!B1 25; S!B2 50"},
		"an array inside a formula": {"[S]\n2 | xml:><f t=\"array\" ref=\"B1\">SUM(IF(A1:A2&gt;3,A1:A2))</f><v>10</v></c>\n10", "S!B1 15"},
		"implicit intersection":     {"[S]\n2 | formula:_xlfn.SINGLE(A:A)*2=4\n3 | formula:_xlfn.SINGLE(A:A)*2=6", "S!B1 10"},
		"the row above":             {"[S]\n2\nformula:INDEX(A:A,ROW()-1)+1=3\nformula:INDEX(A:A,ROW()-1)+1=4", "S!A2 6; S!A3 7"},
		"several sheets":            {"[S]\n2\n[T]\n3\n[U]\nformula:SUM(S:T!A1)=5", "U!A1 8"},
		"XLOOKUP":                   {"[S]\n2 | formula:_xlfn.XLOOKUP(A1,A2:A3,B2:B3,0)=0\n4 | 40\n5 | 50", "S!B1 50"},
		"a table":                   {"[S]\n2 | formula:SUM(Heroes[Max HP])=30\n[T] table=Heroes:A1:B3\nid | Max HP\n1 | formula:S!A1*5=10\n2 | formula:Heroes[[#This Row],[id]]*S!A1*5=20", "S!B1 75; T!B2 25; T!B3 50"},
		"a date":                    {"[S]\n2 | date:45659 | xml: s=\"2\"><f>B1+A1</f><v>45661</v></c>", "S!C1 2025-01-07"},
		"a new error":               {"[S]\n2 | formula:3/(5-A1)=1", "S!B1 #DIV/0!"},
		"an error in a sum":         {"[S]\n2 | formula:3/(5-A1)=1 | formula:AVERAGE(A1:B1)=1.5", "S!B1 #DIV/0!; S!C1 #DIV/0!"},

		"an unknown function":        {"[S]\n2 | formula:STUDIO(A1)=9 | formula:B1+1=10", "S!B1 uses STUDIO, which gasctl cannot calculate; S!C1 reads a.xlsx[S]B1, which uses STUDIO, which gasctl cannot calculate"},
		"one that IFERROR hides":     {"[S]\n2 | formula:IFERROR(STUDIO(A1),0)=0", "S!B1 uses STUDIO, which gasctl cannot calculate"},
		"a count that is too high":   {"[S]\n2 | formula:FACT(100^A1/10000)=1", "S!B1 gives FACT the number 1000000, which is above the limit of 10000"},
		"an amount that is no count": {"[S]\n2 | formula:DDB(A1*100000,0,4,1)=100000", "S!B1 250000"},
		"a random function":          {"[S]\n2 | formula:RANDBETWEEN(2,A1)=2", "S!B1 uses RANDBETWEEN, which gasctl cannot calculate"},
		"another saved result":       {"[S]\n2 | formula:A1*2=5", "S!B1 gives 4 even without the what-if, but its saved result is 5"},
		"no saved result":            {"[S]\n2 | formula:A1*2", "S!B1 has no saved value"},
		"a cycle":                    {"[S]\n2 | formula:A1+B1=4", "S!B1 depends on itself"},
		"an unsorted list":           {"[S]\n2 | formula:MATCH(4,A1:A2)=2\n3", "S!B1 looks for the nearest value in a list that is not sorted"},
		"an address in R1C1 form":    {"[S]\n2 | formula:INDIRECT(\"R1C1\",FALSE)=2", `S!B1 gives INDIRECT the address "R1C1", which gasctl does not support`},
		"a data table":               {"[S]\n2 | xml:><f t=\"dataTable\" ref=\"B1\" r1=\"A1\"/><v>4</v></c>", "S!B1 has a name, a link or a kind of formula that gasctl does not support"},
	} {
		calculator := calculatorOf(t, map[string]string{"a.xlsx": c.book})
		if got := setA1(t, calculator, "5"); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
		if got := setA1(t, calculator, "2"); got != "" && !strings.Contains(got, "does not support") && !strings.Contains(got, "itself") {
			t.Errorf("%s: the saved value changes %s", name, got)
		}
	}
}

func TestAnEditReachesOtherWorkbooks(t *testing.T) {
	c := calculatorOf(t, map[string]string{
		"a.xlsx":       "[S]\n2",
		"old/a.xlsx":   "[S]\n100",
		"more/b.xlsx":  "[B] link=../A.xlsx link=file:///D:\\me\\rates.xlsx\nformula:[1]S!A1*[2]R!A1=6\n[S] saved=1\n2\n[R] saved=2\n3",
		"more/c火.xlsx": "[C] link=/Users/me/game/more/b.xlsx\nformula:'[1]B'!$A$1+1=7",
	})
	if got := setA1(t, c, "5"); got != "B!A1 15; C!A1 16" {
		t.Errorf("got %s", got)
	}
	if found := c.StaleLinks("more/b.xlsx"); found != nil {
		t.Errorf("a fresh link gives %v", found)
	}
}

func TestAStaleLinkIsFound(t *testing.T) {
	c := calculatorOf(t, map[string]string{
		"a.xlsx": "[S]\n4 | 7\n5",
		"b.xlsx": "[B] link=a.xlsx\nformula:[1]S!B1=7 | formula:[1]S!A1*3=6 | formula:SUM([1]S!A2:A3)=0\n[S] saved=1\n2 | 7",
	})
	want := "b.xlsx[B]B1: warning: this formula was calculated when a.xlsx[S]A1 was 2, and that cell is now 4 [stale-link]\n" +
		"b.xlsx[B]C1: warning: this formula was calculated when a.xlsx[S]A2 was blank, and that cell is now 5 [stale-link]"
	if got := diag.Diagnostics(c.StaleLinks("b.xlsx")).Error(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestSavedResultsAreCheckedFromPlainValues(t *testing.T) {
	c := calculatorOf(t, map[string]string{"a.xlsx": "[S]\n2 | formula:H!A1+1=1 | formula:A1*2=4 | formula:STUDIO(A1)=0\n[H]\nformula:S!A1*5=0"})
	wrong, unchecked, err := c.CheckSaved(SheetName{"a.xlsx", "S"})
	if err != nil || len(wrong) != 1 || len(unchecked) != 1 {
		t.Fatal(wrong, unchecked, err)
	}
	if got := wrong[diag.Cell{Row: 1, Column: 2}].Broken().Message; got != "is saved as 1, but its formula gives 11" {
		t.Error(got)
	}
	if got := unchecked[diag.Cell{Row: 1, Column: 4}]; got.Code != diag.CannotRecalculate {
		t.Error(got)
	}
}

func FuzzFormula(f *testing.F) {
	for _, text := range comparedFormulas {
		f.Add(strings.NewReplacer("#", "2", "my_list", "S").Replace(text))
	}
	f.Add("SUM('S'!$A1:B$2,S:S!C:C,T[[#This Row],[x]],T[@x],[1]!Loop,(A1,A2) A1,#REF!A1)")
	f.Fuzz(func(t *testing.T, text string) {
		grid := sheet.NewGrid(&diag.Source{File: "a.xlsx", Sheet: "S"})
		grid.Add(diag.Cell{Row: 1, Column: 1}, cell.Cell{Text: "2", Form: cell.Number})
		grid.Add(diag.Cell{Row: 2, Column: 2}, cell.Cell{Text: "x", Form: cell.Typed})
		at := diag.Cell{Row: 2, Column: 5}
		contents := &xlsx.Contents{Names: []xlsx.DefinedName{{Name: "Loop", Formula: text}}, Sheets: []*xlsx.SheetContents{{
			Name: "S", Grid: grid, Formulas: []xlsx.Formula{{At: at, Origin: at, Text: text}},
			Tables: []xlsx.Table{{Name: "T", First: diag.Cell{Row: 1, Column: 1}, Last: diag.Cell{Row: 2, Column: 2}, HeaderRows: 1, Columns: []string{"w", "x"}}},
		}}}
		c := New([]string{"a.xlsx"}, func(string) (*xlsx.Contents, error) { return contents, nil })
		if first := setA1(t, c, "5"); setA1(t, c, "5") != first {
			t.Error("the same edit gives two results")
		}
	})
}

func BenchmarkRecalculate(b *testing.B) {
	for name, formula := range map[string]string{
		"arithmetic": "ROUND($A$1*B#,1)", "lookup": "VLOOKUP(B#,B:B,1,FALSE)*$A$1", "sum": "SUM(B$2:B#)*$A$1", "excelize": "ABS(B#*$A$1)",
	} {
		b.Run(name, func(b *testing.B) {
			book := "[S]\n0"
			for row := 2; row <= 1001; row++ {
				book += fmt.Sprintf("\n | %d | formula:%s=0", row, strings.ReplaceAll(formula, "#", strconv.Itoa(row)))
			}
			c := calculatorOf(b, map[string]string{"a.xlsx": book})
			for b.Loop() {
				if got := setA1(b, c, "5"); strings.Count(got, ";") != 999 {
					b.Fatal(got)
				}
			}
		})
	}
}
