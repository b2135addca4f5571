package recalc

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"gasctl/diag"
	"gasctl/internal/testkit/testneed"
	"gasctl/loader/cell"
	"gasctl/loader/xlsx"
)

// comparedFormulas are filled down beside random inputs; # stands for the row. A is a whole number
// from -3 to 12, B has two decimals, C is a word, and D is a whole number or blank. The sheet "my
// list" has rising numbers, words and more numbers.
var comparedFormulas = strings.Fields(`
	A#+B#*2-D#/4  -A#^2  2^-A#  (A#+B#)%  A#/D#  A#&"x"&B#  1000000*A#&""  B#*3&""  A#=D#  A#<>D#  A#<=B#  C#="FIRE"  C#>"ice"  D#=""  1.5E-3*A#
	IF(A#,B#,D#)  IF(A#>3,"big")  IF(D#,,7)  IF(A#>0,A#>5,FALSE)+1  IFERROR(A#/D#,-1)  _xlfn.IFNA(MATCH(A#,D:D,0),0)
	_xlfn.IFS(A#<0,1,A#<5,2,TRUE,3)  IFERROR(CHOOSE(A#,10,20,B#),0)  _xlfn.SWITCH(C#,"fire",1,"ice",2,9)
	AND(A#>0,B#>1)  OR(A#>9,D#)  NOT(A#)  ISBLANK(D#)  ISNUMBER(C#)  ISTEXT(C#)  ISERROR(1/D#)  ISEVEN(A#)
	ROUND(B#,1)  ROUND(B#*77,-1)  ROUNDDOWN(B#,2)  ROUNDUP(B#,2)  ROUNDUP(-B#,1)  INT(B#*100)  INT(-B#)  TRUNC(B#*10)
	FLOOR(B#,0.05)  CEILING(B#,0.05)  MROUND(A#+3,5)  _xlfn.FLOOR.MATH(-B#)  _xlfn.CEILING.MATH(B#,2)
	ABS(A#)  SIGN(A#)  SQRT(B#)  EXP(B#)  LN(B#+1)  LOG(B#+1,2)  LOG10(B#+1)  POWER(1.1,A#)  MOD(A#,4)  MOD(B#,1)  QUOTIENT(A#,4)  EVEN(B#)  ODD(B#)  PI()*A#
	INT(SQRT(B#)^2*100)  FACT(A#+3)  COMBIN(A#+5,2)  DATE(2027,A#+4,1)  MONTH(46000+A#*20)
	SUM(A$1:A#)  SUM(A#:D#,1)  MIN(A#:D#)  MAX(A:A)  MAX(C#)  AVERAGE(A#:D#)  MEDIAN(A#,B#,D#)  PRODUCT(A#:D#)  COUNT(A#:D#)  COUNTA(A#:D#)  COUNTBLANK(D$1:D#)
	LARGE(B$1:B$30,3)  SMALL(B:B,2)  RANK(B#,B$1:B$30)  STDEV(B$1:B$9)  SUMPRODUCT(A$1:A#,B$1:B#)  SUMPRODUCT((A$1:A$30>A#)*B$1:B$30)
	SUMIF(C:C,C#,A:A)  SUMIF(A$1:A$30,">"&A#)  SUMIF(C$1:C$30,C#,B$1)  COUNTIF(D$1:D$30,A#)  COUNTIF(C:C,"f*")  COUNTIF(D$1:D$30,"<2")
	COUNTIFS(C$1:C$30,C#,A$1:A$30,"<>3")  SUMIFS(B$1:B$30,C$1:C$30,C#,A$1:A$30,">=2")  AVERAGEIF(C$1:C$30,C#,B$1:B$30)  _xlfn.MAXIFS(A$1:A$30,C$1:C$30,C#)
	LEN(C#)  LEFT(C#,2)  RIGHT(B#*100,1)  MID(C#,2,2)  UPPER(C#)  REPT(C#,2)  IFERROR(FIND("e",C#),0)  SUBSTITUTE(C#,"e","E")  VALUE(A#&"0")  EXACT(C#,"fire")
	CONCATENATE(C#,":",B#*3,D#)  _xlfn.CONCAT(A#:D#)  _xlfn.TEXTJOIN(";",TRUE,A#:D#)  TEXT(B#,"0.0")  TEXT(B#,"0%")  LEFT(A#+10,1)+1
	VLOOKUP(B#,'my_list'!$A$1:$C$5,3)  VLOOKUP(A#,'my_list'!A:C,2,FALSE)  VLOOKUP(C#,'my_list'!B:C,2,0)  VLOOKUP("f*",C:D,2,0)  HLOOKUP(A#,{0,5,10;1,2,3},2)
	MATCH(B#,'my_list'!A:A)  MATCH(A#,{9,5,1},-1)  LOOKUP(B#,'my_list'!$A$1:$A$5,'my_list'!$C$1:$C$5)  LOOKUP(A#,{0,5},{"low","high"})
	INDEX(A:B,A#+4,2)  INDEX(A#:D#,2)  SUM(INDEX($A$1:$B$30,0,2))  SUM(A$1:INDEX(A:A,A#+4))  OFFSET(A$1,A#+3,1)  SUM(OFFSET(B$1,0,0,A#+4))  INDIRECT("B"&(A#+4))
	MID("火球"&C#,A#+4,2)  LEN("火球"&C#)  COUNTIF(D$1:D$30,D#)  PRODUCT(D#)  MOD(A#,-4)  GEOMEAN(B#+1,A#+4)  PMT(0.1,A#+4,100)  SUMPRODUCT(--(C$1:C$30=C#))
	ROW()*COLUMN(B#)  ROWS(A$1:A#)  A:A*2  ROUND(B:B,0)  VLOOKUP(B:B,'my_list'!A:C,3)  Rate*A#  SUM(Steps)`)

const comparedRows = 30

func writeCompared(t *testing.T, path string, seed uint64) {
	book, random := excelize.NewFile(), rand.New(rand.NewPCG(seed, 0))
	_, err := book.NewSheet("my list")
	try := func(more error) { err = errors.Join(err, more) }
	for i, row := range [][]any{{0, "fire", 10}, {1, "ice", 25}, {2.5, "earth", 40}, {5, "wind", 70}, {8, "light", 95}} {
		try(book.SetSheetRow("my list", fmt.Sprint("A", i+1), &row))
	}
	try(book.SetDefinedName(&excelize.DefinedName{Name: "Rate", RefersTo: "Sheet1!$B$2"}))
	try(book.SetDefinedName(&excelize.DefinedName{Name: "Steps", RefersTo: "Sheet1!$A$2:$A$6"}))
	for row := 1; row <= comparedRows; row++ {
		inputs := []any{random.IntN(16) - 3, float64(random.IntN(1000)) / 100, []string{"fire", "ice", "frost"}[random.IntN(3)]}
		if d := random.IntN(6); d < 5 {
			inputs = append(inputs, d)
		}
		try(book.SetSheetRow("Sheet1", fmt.Sprint("A", row), &inputs))
		for i, text := range comparedFormulas {
			text = strings.NewReplacer("#", fmt.Sprint(row), "my_list", "my list").Replace(text)
			try(book.SetCellFormula("Sheet1", diag.Cell{Row: int32(row), Column: int32(i + 5)}.String(), text))
		}
	}
	if try(book.SaveAs(path)); err != nil {
		t.Fatal(err)
	}
}

// LibreOffice calculates the same formulas on two sets of inputs. A what-if that turns the first
// set into the second must give the second workbook's results.
func TestAWhatIfGivesWhatLibreOfficeGives(t *testing.T) {
	soffice, folder := testneed.Program(t, "soffice"), t.TempDir()
	writeCompared(t, filepath.Join(folder, "before.xlsx"), 1)
	writeCompared(t, filepath.Join(folder, "after.xlsx"), 2)
	convert := exec.Command(soffice, "-env:UserInstallation=file://"+filepath.ToSlash(folder)+"/profile", "--headless",
		"--convert-to", "xlsx", "--outdir", "saved", "before.xlsx", "after.xlsx")
	convert.Dir = folder
	if output, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	c := New([]string{"before.xlsx", "after.xlsx"}, func(file string) (*xlsx.Contents, error) {
		data, err := os.ReadFile(filepath.Join(folder, "saved", file))
		if err != nil {
			return nil, err
		}
		return contentsOf(file, data)
	})
	name := SheetName{"before.xlsx", "Sheet1"}
	before, errBefore := c.Grid(name)
	after, errAfter := c.Grid(SheetName{"after.xlsx", "Sheet1"})
	if err := errors.Join(errBefore, errAfter); err != nil {
		t.Fatal(err)
	}
	edits := Changes{}
	for i := range int32(4 * comparedRows) {
		at := diag.Cell{Row: i/4 + 1, Column: i%4 + 1}
		edits.Set(before.Pos(at), after.At(at))
	}
	changes, err := c.Recalculate(edits)
	if err != nil {
		t.Fatal(err)
	}
	recalculated := before.With(changes[name])
	// LibreOffice has no booleans of its own, and saves some as numbers.
	plain := func(c cell.Cell) value {
		if c.Form == cell.Bool {
			return valueOf(c).toNumber()
		}
		if fault := c.Broken(); fault != nil && fault.Code == diag.CellError {
			return value{kind: errorKind, text: strings.Fields(fault.Message)[1]} // "is #N/A", or "becomes #N/A when ..."
		}
		return valueOf(c)
	}
	for i, text := range comparedFormulas {
		for row := range int32(comparedRows) {
			at := diag.Cell{Row: row + 1, Column: int32(i + 5)}
			if got, want := recalculated.At(at), after.At(at); !agrees(plain(got), plain(want)) || want.Form == cell.Unsaved {
				t.Errorf("%s in %s gives %q, and in LibreOffice %q", text, at, got.Text, want.Text)
				break
			}
		}
	}
}
