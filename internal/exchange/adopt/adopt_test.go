package adopt

import (
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"gasctl/internal/testkit/testbook"
)

// The data of adopted projects is checked in testdata/cases/adopt.txtar.

func adoptFiles(t *testing.T, files map[string]string) *Result {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		data, err := []byte(text), error(nil)
		if strings.HasSuffix(name, ".xlsx") {
			data, err = testbook.FromText(text)
		}
		if err != nil {
			t.Fatal(err)
		}
		fsys[name] = &fstest.MapFile{Data: data}
	}
	result, err := Folder(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestWhatWouldBeMisreadIsLeftOut(t *testing.T) {
	luban := func(options, header, written, cells string) map[string]string {
		return map[string]string{"#A.xlsx": "[A]" + options + "\n##var|id|" + header + "\n##type|int|" + written + "\n|1|" + cells + "\n|2\n"}
	}
	tableau := func(options, sheet string) map[string]string {
		return map[string]string{"A.xlsx": "[A]\n" + sheet + "\n[@TABLEAU]\n" + options}
	}
	const et = "[A]\n\n\n\n||Id\n||int\n"
	for _, test := range []struct {
		files         map[string]string
		place, reason string
	}{
		{luban("", "a", "string#escape=1", `x\qy`), "C3", "backslash"},
		{luban("", "a", "string?", `""`), "C3", `""`},
		{luban("", "a", "string?", `Null`), "C3", "Null"},
		{luban("", "a", "string", "percent:0.15"), "C3", "different texts"},
		{luban("", "a", "(list#sep=,),string", "a,'b,c'"), "C3", "quotes"},
		{luban(" merge=C1:E1", "a", "list,string", "a|}|b"), "D3", "}"},
		{luban("", "a", "vector3", "1,,2"), "C3", "blank part"},
		{luban("", "a#format=lite", "map,int,int", "{{1,2}}"), "C3", "lite"},
		{luban(" merge=C1:D1", "a", "(list#sep=,),int", "text:1,2|3"), "C3", "only the first"},
		{luban(" merge=C3:C4", "a", "int", "7"), "C3", "merged"},
		{luban("", "a#format=lua", "list,int", "{1}"), "C1", "lua"},
		{luban("", "a", "Unknown", "1"), "C2", `no type is named "Unknown"`},
		{map[string]string{"#A.xlsx": "[A]\n##var|id\n##type|string\n|#1\n"}, "B3", "as a note"},
		{map[string]string{"AConfig.xlsx": et + "|s|1\n"}, "B6", "marked"},
		{map[string]string{"A_1@c.xlsx": et + "||1\n", "A_2@s.xlsx": et + "||2\n"}, "A_2@s.xlsx", "different groups"},
		{tableau("", "ID|Name|SubID\nmap<int32, A>|string|map<int32, B>\n\n1|x|1\n1||2"), "A5", "not its values"},
		{tableau("", "ID|Target\nmap<int32, A>|union\n\n1|2"), "B2", "union"},
		{tableau("Sheet|Patch\nA|PATCH_MERGE", "ID\nint32\n\n1"), "A.xlsx", "patches"},
		{map[string]string{"old.xls": "x"}, "old.xls", "save it as .xlsx"},
		{map[string]string{"numbers.csv": "1,2\n3,4\n"}, "numbers.csv", "no row of names"},
	} {
		result := adoptFiles(t, test.files)
		if len(result.Files) > 0 || len(result.Notes) != 1 {
			t.Errorf("%q: got %d files and the notes %q", test.files, len(result.Files), result.Notes)
		} else if note := result.Notes[0]; !strings.Contains(note.Place, test.place) || !strings.Contains(note.Message, test.reason) {
			t.Errorf("%q: got %q, want %q at %s", test.files, note, test.reason, test.place)
		}
	}
}

func TestDeclarationsAreShortAndMarkGuesses(t *testing.T) {
	const sheet = "id,rate,code,opens\n1,5%,007,\n2,0.5,12,2027-03-04\n"
	result := adoptFiles(t, map[string]string{"cn/Shop.csv": sheet, "en/Shop.csv": sheet})
	const want = `tables:
  cn_Shop:
    key: id # guess
    columns:
      id: int # guess
      rate: float # guess
      code: string # guess
      opens: {type: date, optional: true} # guess
  en_Shop:
    extends: cn_Shop
`
	if got := string(result.Files[0].Data); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestColumnsByLetterAreGuarded(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"#A.xlsx", "[A] merge=C1:D1 merge=E1:G1\n##var|id|at||ids|||n\n##type|int|vector2||list,int|||int\n##var||y|x\n|1|2|3|4|5|6|7\n",
			`C1:D1: at, E1:G1: ids, C3: y, D3: x`},
		{"#A.xlsx", "[A] merge=A3:A4\n##column#var|##type\nid|int|1\nids|list,int|4\n||5\n", `A3:A4: ids`},
		{"A.xlsx", "[A] merge=A1:A2 merge=B1:C1\nid|cost\n|gold|gem\n1|5|6\n", `B1:C1: cost, B2: gold, C2: gem`},
	} {
		files := adoptFiles(t, map[string]string{test.file: test.text}).Files
		if len(files) == 0 {
			t.Fatalf("%q is left out", test.text)
		}
		if got := strings.ReplaceAll(string(files[len(files)-1].Data), `"`, ""); !strings.Contains(got, "expect: {"+test.want+"}") {
			t.Errorf("got\n%s\nwant it to expect %s", got, test.want)
		}
	}
}

func TestTextAmongNumbersGetsANote(t *testing.T) {
	notes := adoptFiles(t, map[string]string{"A.xlsx": "[A]\nid|gold\n1|5\n2|6\nTotal|11\n"}).Notes
	if len(notes) != 1 || !strings.HasSuffix(notes[0].Place, "A4") || !strings.Contains(notes[0].Message, "id is mostly numbers") {
		t.Errorf("got %q", notes)
	}
	notes = adoptFiles(t, map[string]string{"A.csv": "id,gold\n1,\"1,500\"\n2,\"2,000\"\n"}).Notes
	if len(notes) != 1 || !strings.Contains(notes[0].Message, "gold is mostly numbers") {
		t.Errorf("numbers with thousands separators give %q", notes)
	}
}

func TestGuessEncoding(t *testing.T) {
	for _, test := range []struct {
		text, want string
		encoding   encoding.Encoding
	}{
		{"1,屠龙宝刀", "", unicode.UTF8},
		{"1,屠龙宝刀", "", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"1,屠龙宝刀", "gbk", simplifiedchinese.GBK},
		{"1,屠龍寶刀,大力金剛掌,一陽指", "big5", traditionalchinese.Big5},
		{"1,はがねの剣", "shift_jis", japanese.ShiftJIS},
		{"1,Épée légère", "windows-1252", charmap.Windows1252},
	} {
		data, err := test.encoding.NewEncoder().Bytes([]byte(test.text))
		if got := guessEncoding(data); err != nil || got != test.want {
			t.Errorf("%s: got %q (%v), want %q", test.text, got, err, test.want)
		}
	}
}

func TestMarksBecomeGroups(t *testing.T) {
	for _, test := range []struct{ sheet, want string }{
		{"编号,名字,权重,备注\nid,name,weight\nint,string,int\ncs,c,s\n1,x,5,new\n", "      id: {type: int, description: 编号}\n" +
			"      name: {type: string, only: [client], description: 名字}\n      weight: {type: int, only: [server], description: 权重}\n"},
		{"code,secret\nstring,string\nall,server\nx,y\n", "      secret: {type: string, only: [server]}\n"},
		{"S,S\nid,weight\n1,5\n", "    only: [server]\n"},
		{"编号,甲,乙\na,b,c\nint,int,int\n1,2,3\n", "      c: {type: int, description: 乙}\n"},
		{"name,attack,defence\nx,S,A\ny,C,S\n", "      attack: string # guess\n"},
	} {
		files := adoptFiles(t, map[string]string{"A.csv": test.sheet}).Files
		if got := string(files[0].Data); !strings.Contains(got, test.want) {
			t.Errorf("got\n%s\nwant it to have\n%s", got, test.want)
		}
		if got := string(files[1].Data); strings.Contains(got, "groups: [client, server]") != strings.Contains(test.want, "only") {
			t.Errorf("%q: the groups are wrong in\n%s", test.sheet, got)
		}
	}
}

func TestStatedListsAndMaps(t *testing.T) {
	for _, test := range []struct{ written, cells, want string }{
		{"int[]", "1 2", `{type: int, list: true}`},
		{"List<float>", "1.5_2 3", `{type: float, list: true, sep: _}`},
		{"string[]", "a_1;b c", `{type: string, list: true, sep: ;}`},
		{"int[][]", "1;2|3;4 5;6", `{type: int, list: 2, sep: [|, ;]}`},
		{"int[][]", "1|2;3|4", `{type: int, list: 2, sep: [;, |]}`},
		{"int[][]", "1,2,3|4", `{type: int, list: 2, sep: [|, ,]}`},
		{"map<int, float>", "1:0.5;2:3 4:1", `{type: float, map: int, sep: [;, :]}`},
		{"map<string,int>", "max_hp=5,atk=3", `{type: int, map: string, sep: [,, =]}`},
		{"int[]", "1,2|3", "string"},
		{"map<int,int>", "1:2:3:4:5", "string"},
	} {
		text := "id\tvalue\nint\t" + test.written + "\n"
		for i, cell := range strings.Fields(test.cells) {
			text += strconv.Itoa(i) + "\t" + cell + "\n"
		}
		result := adoptFiles(t, map[string]string{"A.tsv": text})
		if got := strings.ReplaceAll(string(result.Files[0].Data), `"`, ""); !strings.Contains(got, "value: "+test.want) {
			t.Errorf("%s of %s: got\n%s\nwant %s", test.written, test.cells, got, test.want)
		}
		if noted := strings.Contains(result.Notes[len(result.Notes)-1].Message, "read as text"); noted != (test.want == "string") {
			t.Errorf("%s of %s: got the notes %q", test.written, test.cells, result.Notes)
		}
	}
}
