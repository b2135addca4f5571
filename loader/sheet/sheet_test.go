package sheet

import (
	"slices"
	"strings"
	"testing"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// testGrid makes a grid of lines whose cells are separated by "|". merges are ranges such as B1:D1.
func testGrid(t *testing.T, text, merges string) *Grid {
	t.Helper()
	g := NewGrid(&diag.Source{File: "a.xlsx", Sheet: "Shop"})
	for row, line := range strings.Split(text, "\n") {
		for column, text := range strings.Split(line, "|") {
			if text = strings.TrimSpace(text); text != "" {
				g.Add(diag.Cell{Row: int32(row + 1), Column: int32(column + 1)}, cell.Cell{Text: text, Form: cell.Typed})
			}
		}
	}
	at := func(name string) diag.Cell {
		column, row := ColumnNumber(name)
		return diag.Cell{Row: int32(row[0] - '0'), Column: column}
	}
	for merge := range strings.FieldsSeq(merges) {
		first, last, _ := strings.Cut(merge, ":")
		g.Merges = append(g.Merges, Merge{at(first), at(last)})
	}
	return g
}

func testShape() *Shape {
	text, number := &schema.Type{Form: schema.Text}, &schema.Type{Form: schema.Integer}
	item := &schema.Type{Form: schema.Name, Refers: schema.Items}
	listOf := func(element *schema.Type) *schema.Type { return &schema.Type{Form: schema.List, Element: element} }
	cost := &schema.Type{Form: schema.Record, Fields: []schema.Field{{Name: "item", Type: item}, {Name: "count", Type: number}}}
	return &Shape{Name: "Shop", Keys: []string{"id"}, KeyAliases: []string{"---"}, Guesses: new(diag.Suggester), Type: &schema.Type{
		Form: schema.Record,
		Fields: []schema.Field{
			{Name: "title", Type: text}, {Name: "upkeep", Type: number}, {Name: "hp", Type: number}, {Name: "cd_time", Type: number},
			{Name: "damage", Type: &schema.Type{Form: schema.Formula}}, {Name: "item", Type: item},
			{Name: "price", Type: listOf(number)}, {Name: "gifts", Type: listOf(item)}, {Name: "cost", Type: listOf(cost)},
		},
	}}
}

// testMapping reads an item of `sheets`, written without its braces.
func testMapping(t *testing.T, text string) *Mapping {
	t.Helper()
	var report diag.List
	item := yaml.ReadValue("{"+text+"}", diag.Pos{Source: &diag.Source{File: "gasctl.yaml"}}, &report)
	if faults := report.Sorted(); len(faults) > 0 {
		t.Fatal(faults)
	}
	var giveType func(key string, n *value.Node)
	giveType = func(key string, n *value.Node) {
		switch {
		case key == "header" || key == "first":
			n.Kind = value.Number
			n.Number, _ = n.Float()
		case n.Kind == value.Raw:
			n.Kind = value.Text
		}
		for _, field := range n.Fields {
			giveType(field.Key, field.Value)
		}
		for _, element := range n.Items {
			giveType("", element)
		}
	}
	giveType("", item)
	return NewMapping(item)
}

// outline writes a raw tree on one line, with "!" for a faulty value.
func outline(n *value.Node) string {
	var parts []string
	switch n.Kind {
	case value.Invalid:
		return "!"
	case value.List:
		for _, item := range n.Items {
			parts = append(parts, outline(item))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case value.Map:
		for _, field := range n.Fields {
			parts = append(parts, field.Key+":"+outline(field.Value))
		}
		return "{" + strings.Join(parts, " ") + "}"
	default:
		return n.Text
	}
}

type sheetCase struct {
	name, mapping, merges, rows string
	want, faults                string // the entries; and each fault's code and cell
	help                        string // a part of the first fault's help
}

// run reads a sheet as the loader does. Only `title` is for the client alone, and `upkeep` for the server.
func (c sheetCase) run(t *testing.T) {
	var report diag.List
	faults := &Reporter{Report: &report}
	var entries []string
	if l := NewLayout(testGrid(t, c.rows, c.merges), testShape(), testMapping(t, c.mapping), faults); l != nil {
		groups := []string{"client", "server"}
		l.CheckGroups(groups, func(f *Field) []string {
			if only, found := map[string]string{"title": "client", "upkeep": "server"}[f.Name]; found {
				return []string{only}
			}
			return groups
		})
		l.CheckAboveHeader(func(e *Entry) bool {
			for slot, column := range l.Columns {
				if v, f := e.Rows[0][slot], column.Field; f != nil && f.Type != nil && f.Type.Form == schema.Integer && !v.IsBlank() && !isNumber(v.Text) {
					return false
				}
			}
			return true
		})
		for e := range l.Entries {
			if !e.Skipped {
				entries = append(entries, l.Name(e)+outline(l.Tree(e, "", faults)))
			}
		}
	}
	var found []string
	all := report.Sorted()
	for _, d := range all {
		found = append(found, strings.TrimSpace(string(d.Code)+" "+d.Pos.Cell.String()))
	}
	if got := strings.Join(entries, " "); got != c.want || strings.Join(found, ", ") != c.faults {
		t.Fatalf("got  %s with %q\nwant %s with %q\n%v", got, found, c.want, c.faults, all)
	}
	if c.help != "" && !strings.Contains(all[0].Help, c.help) {
		t.Errorf("the help is %q, which lacks %q", all[0].Help, c.help)
	}
}

func runCases(t *testing.T, cases []sheetCase) {
	for _, c := range cases {
		t.Run(c.name, c.run)
	}
}

const ignoring = "other_columns: ignore"

func TestFindHeader(t *testing.T) {
	for _, c := range []struct {
		name, mapping, rows string
		want                int32
	}{
		{"the first row with the key", "", "Spring\n\n | ID | title\n | id", 3},
		{"an alias of the key", "", "--- | title", 1},
		{"a key that the mapping renames", "columns: {编号: id}", "id\n编号", 2},
		{"a key that `set` makes", `set: {id: "{a}_{b}"}`, "a\na | b", 2},
		{"any field, if the key is the row's number", `set: {id: "{#row}"}`, "Spring\ntitle", 2},
		{"the row that the mapping gives", "header: 2", "id\nid", 2},
		{"not among the data", "first: 2", "x\nid", 0},
		{"none", "", "title | upkeep", 0},
	} {
		if got, _ := FindHeader(testGrid(t, c.rows, ""), testShape(), testMapping(t, c.mapping)); got != c.want {
			t.Errorf("%s: got row %d, want %d", c.name, got, c.want)
		}
	}
}

func TestLayout(t *testing.T) {
	runCases(t, []sheetCase{
		{name: "loose headers and notes", rows: "ID | Cd Time | # why\n1 | 5 | x\n# old | 6", want: "1{cd_time:5}"},
		{name: "no key", rows: "title\nx", faults: "missing-field A1"},
		{name: "an unknown header", rows: "id | colour\n1 | x", want: "1{}", faults: "unknown-field B1", help: `"#"`},
		{name: "an unknown header under a mapping", mapping: "columns: {编号: id}", rows: "编号 | 颜色\n1 | x", want: "1{}", faults: "unknown-field B1", help: "`columns`"},
		{name: "a value under no header", rows: "id\n1 | x", want: "1{}", faults: "unknown-field B2"},
		{name: "columns by letter", mapping: "first: 1, columns: {$A: id, $B: hp}", rows: "1 | 5", want: "1{hp:5}"},
		{name: "a row for each element", rows: "id | cost.item | cost.count\n1 | A | 2\n | B | 3", want: "1{cost:[{item:A count:2} {item:B count:3}]}"},
		{name: "a forgotten key", rows: "id | hp\n1 | 5\n | 6", want: "1{hp:5}", faults: "missing-field B3"},
		{name: "a merged value", merges: "B2:B3", rows: "id | hp\n1 | 5\n2", want: "1{hp:5} 2{hp:5}"},
		{name: "a skipped row", mapping: "skip: {on: 0}", rows: "id | on\n1 | 1\n2 | FALSE", want: "1{}"},
		{name: "a blank in a formula", mapping: `set: {damage: "{a} * {系数}"}`, rows: "id | a | 系数\n1 | 2", want: "1{damage:!}", faults: "missing-field C2", help: `words: {"系数": {"": 0}}`},
	})
}

func TestIgnoredColumns(t *testing.T) {
	var cases []sheetCase
	for _, header := range []string{"upkeep#default=1", "upkep", "Upkeep (gold)", "*upkeep", "int:upkeep", "维护费upkeep", "upkeep（金币）"} {
		cases = append(cases, sheetCase{name: header, mapping: ignoring, rows: "id | " + header + "\n1 | 5", want: "1{upkeep:!}", faults: "missing-field B1", help: header + `": upkeep}`})
	}
	runCases(t, append(cases, []sheetCase{
		{name: "unlike any field", mapping: ignoring, rows: "id | author | 备注 | x#default=hp\n1 | a | b | c", want: "1{}"},
		{name: "like a field that has its column", mapping: ignoring, rows: "id | upkeep | upkeep2\n1 | 5 | 6", want: "1{upkeep:5}"},
		{name: "like a field that `set` gives", mapping: ignoring + ", set: {upkeep: 7}", rows: "id | upkep\n1 | 5", want: "1{upkeep:7}"},
		{name: "two letters", mapping: ignoring, rows: "id | mp\n1 | 5", want: "1{}"},
		{name: "made notes", mapping: ignoring + `, columns: {upkep: "#"}`, rows: "id | upkep\n1 | 5", want: "1{}"},
		{name: "mapped", mapping: ignoring + ", columns: {upkep: upkeep}", rows: "id | upkep\n1 | 5", want: "1{upkeep:5}"},
		{name: "in one element", mapping: ignoring, rows: "id | cost.1.count | cost.2.cont\n1 | 5 | 6", want: "1{cost:[{count:5} {count:!}]}", faults: "missing-field C1"},
		{name: "an exact header wins", mapping: ignoring, rows: "_id | _title | id | title\nx | y | 1 | Potion", want: "1{title:Potion}"},
		{name: "then one in another case", mapping: ignoring, rows: "id | Title | _title\n1 | Potion | x", want: "1{title:Potion}"},
		{name: "equally exact", mapping: ignoring, rows: "id | title | title\n1 | a | b", want: "1{title:a}", faults: "duplicate C1"},
		{name: "without ignore", rows: "id | title | _title\n1 | a | b", want: "1{title:a}", faults: "duplicate C1"},
	}...))
}

func TestRowsAboveTheHeader(t *testing.T) {
	runCases(t, []sheetCase{
		{name: "data", rows: "1 | 5\n2 | 6\nid | hp", faults: "ambiguous A1", help: "`header: 3`"},
		{name: "data on both sides, under a title", rows: "Spring\na | 5\nid | hp\nz | 6", want: "z{hp:6}", faults: "ambiguous A2"},
		{name: "a key alone", rows: "7\nid | hp", faults: "ambiguous A1"},
		{name: "texts", rows: "a | Apple\nid | title", faults: "ambiguous A1"},
		{name: "a formula", rows: "a | 2 * rank\nid | damage", faults: "ambiguous A1"},
		{name: "many rows of names", rows: "1a | A\n1b | B\n1d | D\n1e | E\nid | item", faults: "ambiguous A1"},
		{name: "the mapping gives the header", mapping: "header: 2", rows: "1 | 5\nid | hp\n2 | 6", want: "2{hp:6}"},
		{name: "a title, labels and notes", rows: "Spring\n编号 | 生命\n#1 | 5\nid | hp\n2 | 6", want: "2{hp:6}"},
		{name: "labels that would pass for names", rows: "编号 | 伤害 | 道具\nstring | int | string\nid | damage | item\n2 | 6", want: "2{damage:6}"},
		{name: "a merged title", merges: "A1:B1", rows: "2027\nid | hp"},
		{name: "marks", rows: "cs | c\nid | title"},
	})
}

func TestColoursLeftOfTheKey(t *testing.T) {
	runCases(t, []sheetCase{
		{name: "in a text column", rows: "title | id\n#FF8800 | 1\n#00ff0080 | 2\nred | 3", want: "3{title:red}", faults: "ambiguous A2, ambiguous A3"},
		{name: "through `set`", mapping: `set: {title: "{tint}", id: "{#row}"}`, rows: "tint\n#FF8800", faults: "ambiguous A2"},
		{name: "other notes", rows: "title | id\n# FF8800 | 1\n#FF88 | 2\n#FF8800 is old | 3"},
		{name: "in the key", rows: "id | title\n#100200 | x"},
		{name: "in a column of numbers", rows: "hp | id\n#100200 | 1"},
		{name: "in a column of notes", rows: "# | id\n#100200 | 1"},
		{name: "right of the key", rows: "id | title\n1 | #FF8800", want: "1{title:#FF8800}"},
	})
}

func TestListsAcrossColumns(t *testing.T) {
	const prices, zero = "id | price.1 | price.2 | price.3\n", `words: {price.2: {"": 0}}`
	runCases(t, []sheetCase{
		{name: "a blank between numbers", rows: prices + "1 | 50 | | 200", want: "1{price:[50 ! 200]}", faults: "missing-field C2", help: `"price.2": {"": 0}`},
		{name: "a blank before them", rows: prices + "1 | | 5", want: "1{price:[! 5]}", faults: "missing-field B2"},
		{name: "blanks after them", rows: prices + "1 | 7\n2", want: "1{price:[7]} 2{}"},
		{name: "columns out of order", rows: "id | price.2 | price.1\n1 | | 7", want: "1{price:[7]}"},
		{name: "a word for the blank", mapping: zero, rows: prices + "1 | 50 | | 200\n2 | 7\n3", want: "1{price:[50 0 200]} 2{price:[7 0]} 3{}"},
		{name: "in a further row", mapping: zero, rows: prices + "1 | 1 | 2 | 3\n | 4 | | 6", want: "1{price:[1 2 3 4 0 6]}"},
		{name: "a merged header", merges: "B1:D1", rows: "id | price\n1 | 50 | | 200", want: "1{price:!}", faults: "missing-field C2"},
		{name: "a merged header and a word", mapping: `words: {price: {"": 0}}`, merges: "B1:D1", rows: "id | price\n1 | 50 | | 200", want: "1{price:[50 0 200]}"},
		{name: "a merged value is no gap", merges: "B1:D1 B2:C2", rows: "id | price\n1 | 50 | | 200", want: "1{price:[50 200]}"},
		{name: "through `set`", mapping: `set: {price: ["{a}", "{b}"]}`, rows: "id | a | b\n1 | | 5", want: "1{price:[! 5]}", faults: "missing-field B2"},
		{name: "names close up", rows: "id | gifts.1 | gifts.2\n1 | | B", want: "1{gifts:[B]}"},
		{name: "a word for a blank name", mapping: `words: {gifts.1: {"": A}}`, rows: "id | gifts.1 | gifts.2\n1 | | B", want: "1{gifts:[A B]}"},
		{name: "a blank record", mapping: `words: {cost.1.count: {"": 1}}`, rows: "id | cost.1.item | cost.1.count | cost.2.item\n1 | | | B", want: "1{cost:[{item:B}]}"},
		{name: "two separators", rows: "id | price\n1 | 1001,5;1002,3", want: "1{price:!}", faults: "ambiguous B2"},
		{name: "a word for several names", mapping: `words: {gifts: {both: "A, B"}}`, rows: "id | gifts\n1 | both; C", want: "1{gifts:[A B C]}"},
	})
}

func TestGroupMarks(t *testing.T) {
	const header, data, want = "id | title | hp\n", "1 | x | 5", "1{title:x hp:5}"
	runCases(t, []sheetCase{
		{name: "Luban's row", rows: "##var | " + header + "##group | c,s | c | s\n | " + data, want: want, faults: "conflict D2"},
		{name: "below the header", mapping: "first: 4", rows: header + "int | string | int\ncs | c | s\n" + data, want: want, faults: "conflict C3"},
		{name: "above it, in capitals", rows: "CS | C | S\n" + header + data, want: want, faults: "conflict C1"},
		{name: "with blanks and ET's #", rows: " | # | s\n" + header + data, want: want, faults: "conflict C1"},
		{name: "with a label", mapping: "first: 3", rows: header + "导出 | client | server\n" + data, want: want, faults: "conflict C2"},
		{name: "as notes", rows: header + "#side | c | s\n" + data, want: want, faults: "conflict C2"},
		{name: "skipped", mapping: "skip: {id: side}", rows: header + "side | c | s\n" + data, want: want, faults: "conflict C2"},
		{name: "read as data", rows: "id | title\ncs | s", want: "cs{title:s}", faults: "conflict B2"},
		{name: "agreeing", mapping: "first: 3", rows: "id | title | upkeep | hp\nsc | c | S | c/s\n1", want: "1{}"},
		{name: "over an ignored column", mapping: ignoring, rows: "cs | s\nid | odds\n1 | 5", want: "1{}"},
		{name: "for the whole sheet", rows: "s\n | id\n | 1", want: "1{}", faults: "conflict A1"},
		{name: "for the whole sheet, agreeing", rows: "cs\n | id\n | 1", want: "1{}"},
		{name: "grades are data", rows: "id | title | gifts\nS | S | S\n | | C\n#old | S", want: "S{title:S gifts:[S C]}"},
	})
}

func TestAFormulaOfSeveralCellsKnowsItsParts(t *testing.T) {
	faults := &Reporter{Report: new(diag.List)}
	l := NewLayout(testGrid(t, "id | a | b\n1 | rank | 1+Pwoer", ""), testShape(), testMapping(t, `set: {damage: "{a} * {b} + 2"}`), faults)
	var cells []string
	for e := range l.Entries {
		damage := l.Tree(e, "", faults).Get("damage")
		for _, word := range []string{"rank", "Pwoer", "2"} {
			cells = append(cells, damage.Pos.Within(damage.Text, strings.Index(damage.Text, word)).Cell.String())
		}
	}
	if want := []string{"B2", "C2", "B2"}; !slices.Equal(cells, want) {
		t.Errorf("got %v, want %v", cells, want)
	}
}
