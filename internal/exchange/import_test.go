package exchange_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"gasctl/diag"
	"gasctl/internal/exchange"
	"gasctl/internal/exchange/unity"
	"gasctl/internal/exchange/unreal"
	"gasctl/internal/testkit/seeded"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/validate"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// compile validates a project whose assets are in one YAML file.
func compile(t failer, assets string) (*model.Game, *loader.Project) {
	t.Helper()
	var report diag.List
	files := fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1")}, "data/a.yaml": {Data: []byte(assets)}}
	values := loader.Read(files, &report).Resolve(nil, &report)
	result := validate.Project(values, &report)
	if found := report.Sorted(); found.Count(diag.Error) > 0 {
		t.Fatalf("%v\nin\n%s", found, assets)
	}
	return result.Game, values
}

// filesOf takes a name and a content in turn.
func filesOf(texts ...string) (files []exchange.File) {
	for pair := range slices.Chunk(texts, 2) {
		files = append(files, exchange.File{Name: pair[0], Data: []byte(pair[1])})
	}
	return files
}

// imported returns the game that some files make, and the notes on them.
func imported(t failer, options exchange.Options, files []exchange.File) (*model.Game, string) {
	t.Helper()
	result, err := exchange.Import(files, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	var notes strings.Builder
	for _, note := range result.Notes {
		notes.WriteString(note.Place + ": " + note.Message + "\n")
	}
	game, _ := compile(t, string(result.YAML))
	return game, notes.String()
}

func curveNamed(t failer, game *model.Game, name string) *model.Curve {
	t.Helper()
	id := model.Find[model.CurveID](game.Curves, name)
	if id == model.None {
		t.Fatalf("%s is not among %v", name, model.Names(game.Curves))
	}
	return &game.Curves[id]
}

func checkCurve(t *testing.T, game *model.Game, name string, want map[float64]float64) {
	t.Helper()
	for x, y := range want {
		if got := curveNamed(t, game, name).At(x); math.Abs(got-y) > 1e-9 {
			t.Errorf("%s(%v) is %v, not %v", name, x, got, y)
		}
	}
}

func checkNotes(t *testing.T, notes string, want ...string) {
	t.Helper()
	for _, part := range want {
		if !strings.Contains(notes, part) {
			t.Errorf("no note says %q:\n%s", part, notes)
		}
	}
}

func TestCurveTables(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("---,1,2.5,5\r\n火.球,10,40,90\r\n")
	for _, file := range filesOf(
		"a.csv", "---,1,2.5,5\n火.球,10,40,90\n",
		"a.csv", "Damage by rank\n\n,5,1,2.5\n火.球,90,10,40.000000\n",
		"a.csv", "Row;1;2,5;5\n火.球;10;40,0;90\n",
		"a.csv", "Row;1;2.5;5\nOther;0,5;0,5;0,5\n火.球;10;40;90\n",
		"a.csv", "---\t1\t2.5\t5\nA, b, c, d, e, f\t1\t2\t3\n火.球\t10\t40\t90\n",
		"a.CSV", wide,
		"a.json", `[{"Name": "火.球", "5": 90, "1": 10, "2.5": "40"}]`,
	) {
		game, _ := imported(t, exchange.Options{}, []exchange.File{file})
		checkCurve(t, game, "火_球", map[float64]float64{0: 10, 1.75: 25, 3.75: 65, 9: 90})
	}
	game, notes := imported(t, exchange.Options{}, filesOf("a.csv", "---,1,2,3\nGap,10,,30\nEmpty\nEnds,,20,\"\"\r\nShort,10,20\n"))
	checkCurve(t, game, "Gap", map[float64]float64{1.5: 5, 2: 0, 3: 30})
	checkCurve(t, game, "Ends", map[float64]float64{1: 0, 2: 20, 3: 0})
	checkCurve(t, game, "Short", map[float64]float64{2: 20, 3: 20})
	checkNotes(t, notes, "Gap is 0 where", "Short is shorter", "Empty has no keys")
}

func TestATableMayStartInTheSecondColumn(t *testing.T) {
	game, _ := imported(t, exchange.Options{}, filesOf("b.csv", ",---,1,2\n,Indented,10,20\n"))
	checkCurve(t, game, "Indented", map[float64]float64{1: 10})
}

func TestNamesThatClash(t *testing.T) {
	game, notes := imported(t, exchange.Options{}, filesOf(
		"Hero.csv", "---,1\nA.B,1\nA_B,2\na b,3\nMax,4\nLife,5\nDrops,6\n",
		"Boss.csv", "---,1\nLife,7\n",
		"Drops.csv", "---,RowName,x y,x_y,X_Y\nr,1,2,3,4\n",
		"items.csv", "---,a\nr,1\n",
		"Round.csv", "---,a\nr,1\n",
		"t.ini", "GameplayTagList=(Tag=\"A.B C\")\nGameplayTagList=(Tag=\"A.B_C\")\nGameplayTagList=(Tag=\"a.D\")\nGameplayTagList=(Tag=\"a.d\")",
	))
	for name, y := range map[string]float64{
		"Hero_A_B": 1, "Hero_A_B_2": 2, "Hero_a_b_3": 3, "Hero_Max": 4, "Hero_Life": 5, "Hero_Drops": 6, "Boss_Life": 7,
	} {
		checkCurve(t, game, name, map[float64]float64{1: y})
	}
	if got := rowsOf(game.Tables.Table("Drops_table")); got != "{RowName: r, RowName_2: 1, x_y_2: 2, x_y: 3, X_Y_3: 4}" {
		t.Error(got)
	}
	if got := model.Names(game.Tags); !slices.Equal(got, []string{"A", "A.B_C", "A.B_C_2", "A.D"}) || len(game.Tags[1].Extra) > 0 {
		t.Error(got)
	}
	checkNotes(t, notes, "Hero_Max", "Boss_Life", "items_table", "Round_table", "X_Y_3", "A.B_C_2")
}

func TestTheOrderOfFilesChangesNothing(t *testing.T) {
	files := filesOf(
		"mage/Stats.csv", "---,1\nPower,1\n", "warrior/Stats.csv", "---,1\npower,2\n", "Boss.json", `[{"Name": "Power", "1": 3}]`,
		"Odd.csv", "---,1\nBoss_Power,4\nOwn,5\n", "a/Loot.csv", "---,t\nr,\"(TagName=A&B)\"\n", "b/Loot.csv", "---,t\nr,\"(TagName=A_B)\"\n",
		"Wolf.prefab", basePrefab, "Dire.prefab", variantPrefab)
	game, _ := imported(t, exchange.Options{}, files)
	for name, y := range map[string]float64{"mage_Stats_Power": 1, "warrior_Stats_power": 2, "Boss_Power": 3, "Odd_Boss_Power": 4, "Own": 5} {
		checkCurve(t, game, name, map[float64]float64{1: y})
	}
	if a, b := rowsOf(game.Tables.Table("a_Loot_table")), rowsOf(game.Tables.Table("b_Loot_table")); a != "{RowName: r, t: A_B_2}" || b != "{RowName: r, t: A_B}" {
		t.Error(a, b)
	}
	want, _ := exchange.Import(files, exchange.Options{})
	seeded.Check(t, func(t *rapid.T) {
		if got, _ := exchange.Import(rapid.Permutation(files).Draw(t, "files"), exchange.Options{}); !reflect.DeepEqual(got, want) {
			t.Fatalf("got\n%s", got.YAML)
		}
	})
}

func TestInterpolationOfCurveTables(t *testing.T) {
	files := filesOf("in/A.csv", "---,1,3,7\nFirst,10,30,40\n", "B.json", `[{"Name": "Second", "1": 10, "3": 30, "7": 40}, {"Name": "Short", "1": 5}]`)
	// The editor's tangents are 0 at the ends, and (40 - 10) / (7 - 1) = 5 in the middle. Halfway along a
	// segment, a Hermite curve is the mean of its ends plus width * (left tangent - right tangent) / 8.
	linear, constant, cubic := map[float64]float64{2: 20, 5: 35}, map[float64]float64{2.9: 10, 3: 30, 7: 40}, map[float64]float64{0: 10, 2: 18.75, 5: 37.5, 9: 40}
	for flag, want := range map[string][2]map[float64]float64{
		"linear": {linear, linear}, "Cubic": {cubic, cubic}, "step,b=cubic": {constant, cubic}, `in\A.csv=constant,B.json=linear`: {constant, linear},
	} {
		interps, err := unreal.ParseInterps(strings.Split(flag, ","), []string{"in/A.csv", "B.json"})
		if err != nil {
			t.Fatal(err)
		}
		game, notes := imported(t, exchange.Options{Interps: interps}, files)
		checkCurve(t, game, "First", want[0])
		checkCurve(t, game, "Second", want[1])
		if strings.Contains(notes, "taken as linear") {
			t.Errorf("--interp %s gives the notes\n%s", flag, notes)
		}
	}
	_, notes := imported(t, exchange.Options{}, files)
	checkNotes(t, notes, "in/A.csv: the curves are taken as linear", "B.json: the curves are taken as linear", "Short is shorter")
	for _, flag := range []string{"smooth", "C=cubic", "cubic,linear", "A="} {
		if _, err := unreal.ParseInterps(strings.Split(flag, ","), []string{"A.csv"}); err == nil {
			t.Errorf("--interp %s is accepted", flag)
		}
	}
}

func TestColumnsOfDataTables(t *testing.T) {
	for _, c := range []struct{ cells, declared, values, note string }{
		{"True|false", "V: bool", "true|false", ""},
		{"-3|9223372036854775807", "V: int", "-3|9223372036854775807", ""},
		{"1|2.500000|", "V: {type: float, optional: true}", "1|2.5|", ""},
		{"007|12", "V: string", "007|12", `"007" is not a plain number`},
		{"1|2|l0", "V: string", "1|2|l0", `"l0" is not a plain number`},
		{"99999999999999999999", "V: string", "99999999999999999999", "too many digits"},
		{"9007199254740993|1.5", "V: string", "9007199254740993|1.5", "too many digits"},
		{"9007199254740993|1|l0", "V: string", "9007199254740993|1|l0", `"l0" is not a plain number`},
		{"null|~| a: #b |", "V: string", "null|~| a: #b |", ""},
		{"2027.03.04-00.00.00", "V: date", "2027-03-04", ""},
		{`NSLOCTEXT("ns", "k", "Say \"hi\", (then)\nrun")|INVTEXT("7")`, "V: string", "Say \"hi\", (then)\nrun|7", "keys of its translations"},
		{"(1,2.5)|()|", "V: {type: float, list: true}", "1, 2.5||", ""},
		{`("1","")|("a,b")`, "V: {type: string, list: true}", "1, |a,b", ""},
		{`(A=1,B="x")|(A=2,C=(3,4))|()`, "type: record", "{A: 1, B: x, C: []}|{A: 2, B: , C: [3, 4]}|{A: , B: , C: []}", ""},
		{`((Id=1,Of=(X=0.5)),(Id=2,Of=(X=1)))`, "list: true", "{Id: 1, Of: {X: 0.5}}, {Id: 2, Of: {X: 1}}", ""},
		{`(T=NSLOCTEXT("a", "b", "c,d"),L=)`, "type: record", "{T: c,d, L: }", ""},
		{`(TagName="A.B")|(TagName="")|(TagName=None)|()`, "V: {type: ref, to: tags, optional: true}", "A.B|||", ""},
		{`(GameplayTags=((TagName="A"),(TagName="b.C")),ParentTags=((TagName="b")))|(GameplayTags=)|()`, "to: tags, list: true}", "A, b.C||", ""},
		{`(("a",1),("b",2))`, "V: string", `(("a",1),("b",2))`, "kept as text"},
		{"(soon)|plain", "V: string", "(soon)|plain", "kept as text"},
		{"(a) and (b)", "V: string", "(a) and (b)", ""},
	} {
		text := "---,V\n"
		for i, field := range strings.Split(c.cells, "|") {
			text += string(rune('a'+i)) + `,"` + strings.ReplaceAll(field, `"`, `""`) + "\"\n"
		}
		result, _ := exchange.Import(filesOf("T.csv", text), exchange.Options{})
		game, notes := imported(t, exchange.Options{}, filesOf("T.csv", text))
		var values []string
		for row := range game.Tables[0].Len() {
			values = append(values, game.Tables[0].Column("V").Value(row).String())
		}
		if got := strings.Join(values, "|"); got != c.values || !strings.Contains(string(result.YAML), c.declared) {
			t.Errorf("%s gives %q by\n%s", c.cells, got, result.YAML)
		}
		checkNotes(t, notes, c.note)
	}
}

func TestDataTableInJSON(t *testing.T) {
	game, _ := imported(t, exchange.Options{}, filesOf("Levels.json", `[
		{"Name": "10", "Code": "7", "Big": 9007199254740993, "At": {"X": 1.5}, "Tag": "(TagName=\"A.B\")", "Note": null},
		{"Name": 2, "Code": "8", "Big": 1, "At": {"X": 2}, "Tag": "(TagName=\"C\")", "Note": "(x)"}]`))
	want := "{RowName: 2, Code: 8, Big: 1, At: {X: 2}, Tag: C, Note: (x)}\n{RowName: 10, Code: 7, Big: 9007199254740993, At: {X: 1.5}, Tag: A.B, Note: }"
	if got := rowsOf(game.Tables.Table("Levels")); got != want || game.Tables[0].Column("Code").Value(0).Text != "8" {
		t.Error(got)
	}
}

const tagFile = `[/Script/GameplayTags.GameplayTagsSettings]
+GameplayTagList=(Tag="Cleared",DevComment="")
!GameplayTagList=ClearArray
; +GameplayTagList=(Tag="Commented")
+GameplayTagRedirects=(OldTagName="Old",NewTagName="A.B")
+GameplayTagList=(Tag="A.B",DevComment="a \"quote\", a ) and a ;")
+GameplayTagList=(Tag="Gone",DevComment="")
-GameplayTagList=(Tag="Gone",DevComment="")
RestrictedGameplayTagList=(bAllowNonRestrictedChildren=True,Tag="R",DevComment="") ; a remark
`

func TestTagFiles(t *testing.T) {
	game, notes := imported(t, exchange.Options{}, filesOf("t.ini", tagFile))
	if got := model.Names(game.Tags); !slices.Equal(got, []string{"A", "A.B", "R"}) || game.Tags[1].Description != `a "quote", a ) and a ;` {
		t.Error(game.Tags)
	}
	checkNotes(t, notes, "not GameplayTagRedirects", "bAllowNonRestrictedChildren of R")
}

// object writes a document of a Unity asset. Each curve is a field's name, its two wrap codes and its keys.
func object(name string, curves ...[]string) string {
	text := "--- !u!114 &11400000\nMonoBehaviour:\n  m_Name: " + name + "\n  speed: 3\n"
	for _, c := range curves {
		text += "  " + c[0] + ":\n    m_Curve:\n"
		for _, key := range c[3:] {
			start := "    - "
			for i, number := range strings.Fields(key) {
				text += start + []string{"time", "value", "inSlope", "outSlope", "weightedMode", "inWeight", "outWeight"}[i] + ": " + number + "\n"
				start = "      "
			}
		}
		text += "    m_PreInfinity: " + c[1] + "\n    m_PostInfinity: " + c[2] + "\n"
	}
	return text
}

const unityStart = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

var unityAsset = unityStart + object("Jump",
	[]string{"ease", "2", "2", "0 0 0 0 0 0.9 0.9", "2 8 0 0 0 0.9 0.9"},
	[]string{"steps", "2", "2", "0 1 0 Infinity", "1 5 0 3", "2 7 Infinity 2", "3 9 2 0"},
	[]string{"none", "2", "2"},
) + object("Weighted", []string{"m_Curve", "2", "2", "0 0 0 2 2 0.1 0.5", "1 1 0 0 2 0.9 0.9"}) +
	object("Flat", []string{"c", "0", "1", "0 4 0 0", "9 4 0 0"})

func TestAnimationCurves(t *testing.T) {
	game, notes := imported(t, exchange.Options{}, filesOf("a.asset", unityAsset))
	// Hermite with level ends is 8 * (3t² - 2t³); the weights do not count.
	checkCurve(t, game, "Jump_ease", map[float64]float64{-1: 0, 0.5: 1.25, 1: 4, 3: 8})
	checkCurve(t, game, "Jump_steps", map[float64]float64{0.99: 1, 1: 5, 1.99: 5, 2: 7, 2.5: 8})
	// The control points are (0, 0), (1/2, 1), (2/3, 1) and (1, 1). Halfway along is (9/16, 7/8).
	checkCurve(t, game, "Weighted", map[float64]float64{9.0 / 16: 7.0 / 8})
	checkCurve(t, game, "Flat", map[float64]float64{-5: 4, 50: 4})
	checkNotes(t, notes, "Jump_none has no keys", "only the curves of Jump are imported, and not speed")
}

func TestWrapModes(t *testing.T) {
	files := filesOf("a.asset", unityStart+object("Saw", []string{"c", "0", "1", "0 0 1 1", "4 4 1 1"}))
	for flag, want := range map[string]map[float64]float64{
		"loop":               {-1: 3, 5: 1},
		"Ping Pong":          {-1: 1, 5: 3},
		"clamp":              {-1: 0, 5: 4},
		"0=ping_pong,1=loop": {-1: 1, 5: 1},
	} {
		wrap, err := unity.ParseWrap(strings.Split(flag, ","))
		if err != nil {
			t.Fatal(err)
		}
		game, _ := imported(t, exchange.Options{Wrap: wrap}, files)
		checkCurve(t, game, "Saw", want)
	}
	for _, flag := range []string{"linear", "loop,clamp", "2=loop", "x=loop"} {
		if _, err := unity.ParseWrap(strings.Split(flag, ",")); err == nil {
			t.Errorf("--wrap %s is taken", flag)
		}
	}
}

func TestFaults(t *testing.T) {
	asset := func(c ...string) string { return unityStart + object("A", append([]string{"c"}, c...)) }
	for _, c := range []struct {
		file, text, place string
		code              diag.Code
	}{
		{"a.csv", "", "a.csv", diag.Unreadable},
		{"a.csv", "just words\n", "a.csv", diag.Unreadable},
		{"a.csv", "---,1\n\xbb\xf0,1\n", "a.csv:2", diag.Unreadable},
		{"a.csv", "version https://git-lfs.github.com/spec/v1\n", "a.csv", diag.Unreadable},
		{"a.csv", "---,1,2\nA,1,x\n", "a.csv:2:C2", diag.WrongType},
		{"a.csv", "---,1,2\nA,1,5%\n", "a.csv:2:C2", diag.Ambiguous},
		{"a.csv", "---,1,2\nA,1,1e39\n", "a.csv:2:C2", diag.OutOfRange},
		{"a.csv", "---,1,2\nA,1,2,5\n", "a.csv:2:D2", diag.UnknownField},
		{"a.csv", "---,1,1.0\nA,1,2\nB,1,2\n", "a.csv:1:C1", diag.Duplicate},
		{"a.csv", "---,1,2,lv3\nA,1,2,x\nB,1,2,3\n", "a.csv:1:D1", diag.WrongType},
		{"a.csv", "a,---\n1,A\n", "a.csv:1:B1", diag.UnknownField},
		{"a.csv", "---,a,a\nA,1,2\n", "a.csv:1:C1", diag.Duplicate},
		{"a.csv", "---,a\nA,1\nA,2\n", "a.csv:3:A3", diag.Duplicate},
		{"a.csv", "---,a\nA,1\n,2\n", "a.csv:3:A3", diag.MissingField},
		{"a.csv", ",1,2\n,10,20\n", "a.csv:2:A2", diag.MissingField},
		{"a.json", "[{\"Name\": 2, \"a\": 1},\n{\"Name\": \"2\", \"a\": 3}]", "a.json:2:1", diag.Duplicate},
		{"a.json", `[{"Name": " ", "a": 1}]`, "a.json:1:2", diag.MissingField},
		{"a.csv", "---,a\nA,#REF!\n", "a.csv:2:B2", diag.CellError},
		{"a.json", "[{\"Name\": \"A\",\n\"1\": }]", "a.json:2:6", diag.Syntax},
		{"a.json", `[{"Name": "A"`, "a.json:1:13", diag.Syntax},
		{"a.json", `{"Name": "A"}`, "a.json:1:1", diag.WrongType},
		{"a.json", `[{"Id": "A"}]`, "a.json:1:2", diag.MissingField},
		{"a.json", `[{"Name": "A", "1": null}]`, "a.json:1:21", diag.WrongType},
		{"a.json", `[{"Name": "A", "x": 1, "x": 2}]`, "a.json:1:24", diag.Duplicate},
		{"a.json", strings.Repeat("[", 40) + strings.Repeat("]", 40), "a.json:1:32", diag.Limit},
		{"a.ini", "[Core]\nA=1\n", "a.ini", diag.Unreadable},
		{"a.ini", "+GameplayTagList=(Tag=\"A\n", "a.ini:1:1", diag.Syntax},
		{"a.asset", "words", "a.asset", diag.Unreadable},
		{"a.asset", asset("2", "1", "0 0 1 1", "1 1 1 1"), "a.asset:18:21", diag.Ambiguous},
		{"a.asset", asset("1", "2", "0 3 1 1", "1 3 1 1"), "a.asset:17:20", diag.Ambiguous},
		{"a.asset", asset("2", "2", "1 0 0 0", "1 1 0 0"), "a.asset:13:7", diag.OutOfRange},
		{"a.asset", asset("2", "2", "0 NaN 0 0"), "a.asset:10:14", diag.WrongType},
		{"a.asset", asset("2", "2", "0 0 0"), "a.asset:9:7", diag.MissingField},
		{"a.uasset", "", "a.uasset", diag.Unreadable},
	} {
		_, err := exchange.Import(filesOf(c.file, c.text), exchange.Options{})
		found, _ := errors.AsType[diag.Diagnostics](err)
		if len(found) != 1 || found[0].Code != c.code || found[0].Pos.String() != c.place {
			t.Errorf("%q gives %v, not %s at %s", c.text, err, c.code, c.place)
		}
	}
}

// fuzz holds that a file is either refused with its faults, or gives YAML that is valid.
func fuzz(f *testing.F, name string, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(seed)
	}
	wrap, _ := unity.ParseWrap([]string{"loop"})
	f.Fuzz(func(t *testing.T, text string) {
		result, err := exchange.Import(filesOf(name, text), exchange.Options{Wrap: wrap})
		if _, refused := errors.AsType[diag.Diagnostics](err); refused {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		compile(t, string(result.YAML))
	})
}

func FuzzCSV(f *testing.F) {
	fuzz(f, "a.csv", "---,1,2.5\nA.B,1,2\nmax,3,\n", ",a,b c\nr,True,\"(X=1,Y=(2,3))\"\ns,,()\n")
}

func FuzzPropertyText(f *testing.F) {
	f.Add(`(A=1,B="x\"",C=((TagName="A.B")),D=NSLOCTEXT("a", "b", "c"))`, `(A=(GameplayTags=((TagName="c"))),"E f"=((G=1),()))`)
	f.Fuzz(func(t *testing.T, first, second string) {
		quoted := strings.NewReplacer(`"`, `""`).Replace
		text := "---,V\na,\"" + quoted(first) + "\"\nb,\"" + quoted(second) + "\"\n"
		if result, err := exchange.Import(filesOf("a.csv", text), exchange.Options{}); err == nil {
			compile(t, string(result.YAML))
		}
	})
}

func FuzzJSON(f *testing.F) {
	fuzz(f, "a.json", `[{"Name":"A","1":5,"2.5":9}]`, `[{"Name":"A","a":[{"b":null,"c":"d"}],"t":{"TagName":"A"}},{"Name":"B","a":[],"e":[1,true]}]`)
}

func FuzzTags(f *testing.F) { fuzz(f, "a.ini", tagFile) }

func FuzzUnity(f *testing.F) { fuzz(f, "a.asset", unityAsset) }
