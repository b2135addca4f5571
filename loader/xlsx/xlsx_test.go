package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"gasctl/diag"
	"gasctl/internal/testkit/testbook"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
)

const firstSheet = "xl/worksheets/sheet1.xml"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func parts(text string) map[string]string { return testbook.Parts(must(testbook.Parse(text))...) }

// opener is shared, so that what it has learnt from one workbook must not mislead it about the next.
var opener Opener

func readFirst(data []byte) (*sheet.Grid, error) {
	book, err := opener.Open("a.xlsx", data)
	if err != nil {
		return nil, err
	}
	if len(book.Sheets) == 0 {
		return sheet.NewGrid(nil), nil
	}
	return book.Read(book.Sheets[0])
}

func TestCells(t *testing.T) {
	for _, c := range []struct {
		options, written string
		want             cell.Cell
	}{
		{"", "52.5", cell.Cell{Text: "52.5", Form: cell.Number}},
		{"", "a & <b>", cell.Cell{Text: "a & <b>", Form: cell.Typed}},
		{"", "a_x000D_b_x005F_x0041__xD83D__xDE00_", cell.Cell{Text: "a\rb_x0041_😀", Form: cell.Typed}},
		{"", "FALSE", cell.Cell{Text: "FALSE", Form: cell.Bool}},
		{"", "percent:0.15", cell.Cell{Text: "0.15", Form: cell.Percent}},
		{"", "thousands:100200", cell.Cell{Text: "100200", Form: cell.Thousands}},
		{"", "date:45659", cell.Cell{Text: "2025-01-02", Form: cell.Date}},
		{"", "date:45659.75", cell.Cell{Text: "2025-01-02T18:00:00", Form: cell.Date}},
		{"", "date:59", cell.Cell{Text: "1900-02-28", Form: cell.Date}},
		{"", "date:61", cell.Cell{Text: "1900-03-01", Form: cell.Date}},
		{"1904", "date:44197", cell.Cell{Text: "2025-01-02", Form: cell.Date}},
		{"", `xml: t="d"><v>2027-03-04</v></c>`, cell.Cell{Text: "2027-03-04", Form: cell.Date}},
		{"", "error:#REF!", cell.Cell{Text: "#REF!", Form: cell.Error}},
		{"", "formula:1+2=3", cell.Cell{Text: "3", Form: cell.Number}},
		{"", "formula:1-1=0", cell.Cell{Text: "0", Form: cell.Number}},
		{"", "time:0.395833333333333", cell.Cell{Text: "9:30", Form: cell.Date}},
		{"", "time:0", cell.Cell{Text: "0:00", Form: cell.Date}},
		{"macro-module", "7", cell.Cell{Text: "7", Form: cell.Number}},
		{"", "formula:1+2", cell.Cell{Form: cell.Unsaved}},
		{"", `xml:><f>1+2</f><v/></c>`, cell.Cell{Form: cell.Unsaved}},
		{"", `xml: t="str"><f t="shared" si="0"/></c>`, cell.Cell{Form: cell.Unsaved}},
		{"", `xml: t="str"><f>T(0)</f><v></v></c>`, cell.Cell{Form: cell.Typed}},
		{"", `xml: t='str'><!-- <c> --><v><![CDATA[a&b]]>&#x6CD5;&#10;</v></c>`, cell.Cell{Text: "a&b法\n", Form: cell.Typed}},
		{"", `xml: s="1"/>`, cell.Cell{}},
		{
			"prefixed no-references", `xml: t="inlineStr"><is><r><rPr><b/></rPr><t>法</t></r><r><t>师</t></r><rPh><t>fa</t></rPh></is></c>`,
			cell.Cell{Text: "法师", Form: cell.Typed},
		},
	} {
		grid, err := readFirst(must(testbook.FromText("[a] " + c.options + "\nx\nx | " + c.written)))
		if err != nil {
			t.Errorf("%s: %v", c.written, err)
		} else if got := grid.At(diag.Cell{Row: 2, Column: 2}); got != c.want {
			t.Errorf("%s: got %#v, want %#v", c.written, got, c.want)
		}
	}
}

func TestEachWorkbookHasItsOwnStyles(t *testing.T) {
	for _, c := range []struct {
		format string
		want   cell.Form
	}{{"9", cell.Percent}, {"3", cell.Thousands}, {"9", cell.Percent}} {
		book := parts("[a]\npercent:5")
		book["xl/styles.xml"] = strings.Replace(book["xl/styles.xml"], `numFmtId="9"`, `numFmtId="`+c.format+`"`, 1)
		if got := must(readFirst(must(testbook.Zip(book)))).At(diag.Cell{Row: 1, Column: 1}); got.Form != c.want {
			t.Errorf("format %s gives %#v", c.format, got)
		}
	}
}

func TestNumberFormats(t *testing.T) {
	for code, want := range map[string]cell.Form{
		"General": cell.Number, "0.00E+00": cell.Number, `0" days"`: cell.Number, `0\%`: cell.Number, "[Red]0.0_);[Blue]-0": cell.Number,
		"G/通用格式": cell.Number, "0.0%": cell.Percent, `[$USD] #,##0.00`: cell.Thousands, `_ * #,##0_ `: cell.Thousands,
		`yyyy"年"m"月"d"日"`: cell.Date, "[$-F800]dddd": cell.Date, "[h]": cell.Date, "mm:ss.0": cell.Date,
	} {
		if got := customForm(code); got != want {
			t.Errorf("%s: got form %d, want %d", code, got, want)
		}
	}
	for _, id := range []int{14, 22, 27, 31, 36, 50, 58} {
		if builtInForm(id) != cell.Date {
			t.Errorf("format %d is not taken for a date", id)
		}
	}
}

func wantFault(t *testing.T, data []byte, code diag.Code, words string) {
	t.Helper()
	_, err := readFirst(data)
	if fault, _ := errors.AsType[diag.Diagnostic](err); fault.Code != code || !strings.Contains(fault.Message, words) {
		t.Errorf("got %v, want %s with %q", err, code, words)
	}
}

const sample = "[a] merge=A2:A3\nname | n\nMage | 52\n | 60"

func TestAPartThatIsCutShortIsNeverAShorterTable(t *testing.T) {
	for _, name := range []string{firstSheet, "xl/sharedStrings.xml", "xl/workbook.xml", "xl/styles.xml", "xl/_rels/workbook.xml.rels"} {
		book := parts(sample)
		for whole, n := book[name], 0; n < len(whole); n += 7 {
			book[name] = whole[:n]
			wantFault(t, must(testbook.Zip(book)), diag.Unreadable, "cannot be read")
		}
		delete(book, name)
		wantFault(t, must(testbook.Zip(book)), diag.Unreadable, "missing")
	}
}

func TestBrokenSheets(t *testing.T) {
	for _, change := range [][2]string{
		{"52</v>", "52"}, {"<v>52</v>", "52"}, {"<v>52", "<v>5&2"}, {"<v>52", "<v>5\xff"}, {"<v>52", "<v>5\x00"}, {`r="B2"`, `r=B2`},
		{`r="B2"`, `r="A2"`}, {`r="B2"`, `r="B9"`}, {`r="B2"`, `r="XFE2"`}, {`r="B2"`, `r="B2" s="99"`}, {`r="B2"`, `r="B2" t="s"`},
		{`r="B2"`, `r="B2" t="x"`}, {"<v>52</v>", "<w>52</w>"}, {"A2:A3", "A3:A2"}, {"</worksheet>", "</worksheet><more/>"},
	} {
		book := parts(sample)
		book[firstSheet] = strings.Replace(book[firstSheet], change[0], change[1], 1)
		t.Run(change[1], func(t *testing.T) {
			wantFault(t, must(testbook.Zip(book)), diag.Unreadable, "the sheet cannot be read")
		})
	}
}

// rezip packs the sample again, after a change to the header of its sheet.
func rezip(change func(*zip.FileHeader)) []byte {
	data := must(testbook.FromText(sample))
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		header := part.FileHeader
		if header.Name == firstSheet {
			change(&header)
		}
		var raw bytes.Buffer
		must(raw.ReadFrom(must(part.OpenRaw())))
		must(must(archive.CreateRaw(&header)).Write(raw.Bytes()))
	}
	must(0, archive.Close())
	return out.Bytes()
}

func TestFilesThatAreNoSoundWorkbook(t *testing.T) {
	const compound = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	wantFault(t, []byte(compound+"W\x00o\x00r\x00k\x00"), diag.Unreadable, ".xls")
	wantFault(t, nil, diag.Unreadable, "empty")
	wantFault(t, must(testbook.FromText(sample))[:500], diag.Unreadable, "cut short")
	wantFault(t, rezip(func(h *zip.FileHeader) { h.CRC32++ }), diag.Unreadable, "damaged")
	wantFault(t, rezip(func(h *zip.FileHeader) { h.UncompressedSize64 = 2 << 30 }), diag.Limit, "1 GB")
	var locked bytes.Buffer
	must(0, excelize.NewFile().Write(&locked))
	wantFault(t, must(excelize.Encrypt(locked.Bytes(), &excelize.Options{Password: "x"})), diag.Unreadable, "encrypted")
}

func TestChunksCutNoToken(t *testing.T) {
	const text = `<a><b k="v">one &amp; 二</b><c/><b>two<!-- <b> --><![CDATA[<3]]>!</b><!--><c/>--></a>`
	for size := range len(text) {
		s := newScanner(iotest.OneByteReader(strings.NewReader(text)), make([]byte, size))
		var got []byte
		for s.root("a"); s.child(); {
			got = s.text(append(got, s.attribute("k")...))
		}
		if err := s.finish(); err != nil || string(got) != "vone & 二two<3!" {
			t.Errorf("with chunks of %d: got %q and %v", size, got, err)
		}
	}
}

func TestAHugeTextIsRefused(t *testing.T) {
	for start, piece := range map[string]string{"<si><t>": "a", `<si a="`: "a", "<si><!--": "<", "<si>": "<r><t>" + strings.Repeat("a", 999) + "</t></r>"} {
		text := strings.NewReader(start + strings.Repeat(piece, 2*maxToken/len(piece)))
		s := newScanner(text, nil)
		s.root("si")
		if s.richText(nil); !errors.Is(s.err, errLongText) || text.Len() == 0 {
			t.Errorf("%s%.9s...: got %v, with %d bytes left", start, piece, s.err, text.Len())
		}
	}
}

// excelize writes each workbook, and reads it back as the oracle.
func TestAgreesWithExcelize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", " ", "法", "&", "<", `"`, "\n", "\t", "😀", "007", "="}
	for range 20 {
		book := excelize.NewFile()
		for range 300 {
			text := ""
			for range 1 + random.IntN(5) {
				text += pieces[random.IntN(len(pieces))]
			}
			values := []any{text, random.Int64N(1e12), random.NormFloat64() * 1e3, random.IntN(2) == 0}
			at := must(excelize.CoordinatesToCellName(1+random.IntN(40), 1+random.IntN(200)))
			must(0, book.SetCellValue("Sheet1", at, values[random.IntN(len(values))]))
		}
		day := time.Date(1950+random.IntN(100), 1, 1+random.IntN(365), 0, 0, 0, 0, time.UTC)
		must(0, book.SetCellValue("Sheet1", "A300", day))
		data := must(book.WriteToBuffer()).Bytes()
		want := map[diag.Cell]string{}
		for y, row := range must(must(excelize.OpenReader(bytes.NewReader(data))).GetRows("Sheet1", excelize.Options{RawCellValue: true})) {
			for x, text := range row {
				if text != "" {
					want[diag.Cell{Row: int32(y + 1), Column: int32(x + 1)}] = text
				}
			}
		}
		want[diag.Cell{Row: 300, Column: 1}] = day.Format(time.DateOnly)
		got := map[diag.Cell]string{}
		for at, c := range must(readFirst(data)).All {
			if got[at] = c.Text; c.Form == cell.Bool {
				got[at] = map[string]string{"TRUE": "1", "FALSE": "0"}[c.Text]
			}
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("got %q\nwant %q", got, want)
		}
	}
}

// FuzzCells changes the XML of each part, since changes to a zip archive seldom get past its checksums.
func FuzzCells(f *testing.F) {
	names := []string{firstSheet, "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "_rels/.rels"}
	const rich = sample + "\ndate:45659 | formula:1+2=3 | TRUE | error:#N/A | a_x000D_ | " + `xml: t="inlineStr"><is><r><t>&#65;</t></r></is></c>`
	for i, name := range names {
		f.Add(uint8(i), parts(rich)[name])
	}
	f.Add(uint8(0), parts("[a] prefixed no-references\nx | 1")[firstSheet])
	book := parts(rich)
	f.Fuzz(func(t *testing.T, part uint8, text string) {
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		for name, content := range book {
			if name == names[int(part)%len(names)] {
				content = text
			}
			must(must(archive.CreateHeader(&zip.FileHeader{Name: name})).Write([]byte(content)))
		}
		must(0, archive.Close())
		grid, err := readFirst(data.Bytes())
		if err != nil {
			if _, ok := errors.AsType[diag.Diagnostic](err); !ok {
				t.Fatalf("%v is no diagnostic", err)
			}
			return
		}
		for at, c := range grid.All {
			if at.Row < 1 || at.Column < 1 || grid.At(at) != c {
				t.Fatalf("the cell at %#v is out of order", at)
			}
		}
	})
}

func TestPartsInUTF16AreRead(t *testing.T) {
	files := parts("[Shop]\n火球 | 50")
	for name, text := range files {
		text = strings.Replace(text, `encoding="UTF-8"`, `encoding="UTF-16"`, 1)
		files[name] = must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	}
	grid, err := readFirst(must(testbook.Zip(files)))
	if err != nil || grid.At(diag.Cell{Row: 1, Column: 1}).Text != "火球" || grid.At(diag.Cell{Row: 1, Column: 2}).Text != "50" {
		t.Errorf("got %v, %v", grid, err)
	}
}

// A space inside a tag sends its element through the lexer, which must agree with the quick path for simple elements.
func TestSimpleElementsAreReadAsByTheLexer(t *testing.T) {
	describe := func(files map[string]string) string {
		grid, err := readFirst(must(testbook.Zip(files)))
		if err != nil {
			return "error"
		}
		return fmt.Sprint(maps.Collect(grid.All))
	}
	for _, text := range []string{
		"1.5 | a&b<c | 火球 | TRUE | date:45659 | percent:0.5 | error:#N/A | a_x000D_b", strings.Repeat("a long row of text | 12345\n", 3000),
		"xml:><v></v></c>", "xml:><v> 1 </v></c>", "xml:><v>&#49;</v></c>", "xml:><v>&bad;</v></c>", `xml: t="str"><v>a&amp;b</v></c>`,
		`xml: t="inlineStr"><v>a</v></c>`, `xml: t="x"><v>1</v></c>`, `xml: s="99"><v>1</v></c>`, `xml: t="s"><v>99</v></c>`,
	} {
		files := parts("[a]\n" + text)
		got := describe(files)
		for name, content := range files {
			files[name] = strings.NewReplacer("<v>", "<v >", "<t>", "<t >").Replace(content)
		}
		if want := describe(files); got != want {
			t.Errorf("%.50q gives %.200s; the lexer gives %.200s", text, got, want)
		}
	}
}
