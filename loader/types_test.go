package loader

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/table"
)

const sampleTypes = `types:
  Element: {type: enum, values: {None: 0, Water: {number: 4, aliases: [水]}, Wind: , Fire: 1}}
  Terrain: {type: flags, values: {Land: 1, Sea: 2, Air: {number: 4, aliases: [空]}, Wet: 3}}
  Reward: {type: record, sep: ":", columns: {item: string, n: {type: int, default: 1}}}
  Point: {type: record, columns: {x: int, y: {type: int, default: 0}}}
  Ints: {type: int, list: true}
  Action: {type: union, sep: ",", columns: {delay: {type: float, default: 0}}, cases: {Hit: {columns: {n: int}, aliases: [a.b]}, Buff: {columns: {id: int, n: Ints}}, Wait: }}
  Node: {type: record, columns: {v: int, kids: {type: Node, list: true}, next: {type: Node, optional: true}}}
  Tree: {type: union, sep: ",", cases: {Leaf: {columns: {v: int}}, Not: {columns: {of: Tree}}}}
`

// typedProject has the table T, with the columns id and c. mapping is the rest of its item of `sheets`.
func typedProject(tb testing.TB, column, mapping, book string) fstest.MapFS {
	tb.Helper()
	settings := fmt.Sprintf("tables: {T: {key: id, columns: {id: int, c: %s}}}\n%s", column, sampleTypes)
	if mapping != "" {
		settings += "sheets: [{file: data/*, " + mapping + "}]"
	}
	if strings.HasPrefix(book, "id,") {
		return sheetProject(tb, settings, "T.csv", book)
	}
	if !strings.HasPrefix(book, " merge") {
		book = "\n" + book
	}
	return sheetProject(tb, settings, "a.xlsx", "[T]"+book)
}

// spellColumn gives the values of the last column of T.
func spellColumn(p *Project) string {
	t := p.Tables["T"]
	var rows []string
	for row := range t.Len() {
		v := t.Columns[len(t.Columns)-1].Data.Value(row)
		if rows = append(rows, v.String()); v.Kind == table.NullKind {
			rows[row] = "null"
		}
	}
	return strings.Join(rows, " / ")
}

func TestTypesInSheets(t *testing.T) {
	const (
		rewards = `{type: Reward, list: true, sep: ";"}`
		resist  = `{type: float, map: Element, sep: [";", "="]}`
		waves   = `{type: record, list: true, columns: {id: int, at: {type: Point, list: true}, l: Ints}}`
	)
	for _, c := range []struct{ name, column, mapping, book, want, faults string }{
		{"an enum", "Element", "", "id | c\n1 | 水\n2 | 5\n3 | fire\n4 | 2", "Water / Wind / Fire / null", "wrong-type B5"},
		{"a plain list declares no numbers", "{type: enum, values: [a, b]}", "", "id | c\n1 | 1", "null", "wrong-type B2"},
		{"flags", "Terrain", "", "id,c\n1,\"空, land\"\n2,Wet|Air\n3,6\n4,\n5,8\n6,Mud\n7,[Sea]", "Land, Air / Land, Sea, Air / Sea, Air /  / null / null / Sea", "unknown-name B6, unknown-name B7"},
		{"flags by column", "Terrain", "", "id | c.Land | c.空\n1 | 0 | 1\n2\n3 | x", "Air /  / null", "wrong-type B4"},
		{"hexadecimal", "int", "", "id,c\n1,0x100\n2,-0XfF\n3,0x8000000000000000\n4,0x", "256 / -255 / null / null", "out-of-range B4, wrong-type B5"},
		{
			"datetimes", "{type: datetime, min: 2000-01-01}", "", "id,c\n1,2027-3-4 9:05\n2,2027/3/4 23:59:59.6\n3,2027-03-04T10:00:00+08:00\n4,2027-03-04 24:00\n5,1999-12-31",
			"2027-03-04T09:05:00 / 2027-03-05T00:00:00 / null / null / null", "ambiguous B4, wrong-type B5, out-of-range B6",
		},
		{"packed records", rewards, "", "id | c\n1 | a:5; b ;\n2 | a:\n3", "{item: a, n: 5}, {item: b, n: 1} / {item: a, n: 1} / ", ""},
		{"faults of packed records", rewards, "", "id | c\n1 | a;;b\n2 | a:1:2\n3 | a:x", "null / null / {item: a, n: }", "wrong-type B2, wrong-type B3, wrong-type B4"},
		{"a twin never ends a string", rewards, "", "id | c\n1 | 甲：乙:2；丙", "{item: 甲：乙, n: 2}, {item: 丙, n: 1}", ""},
		{"never YAML", `{type: string, list: true, sep: "#"}`, "", "id | c\n1 | [a, b]#c;d", "[a, b], c;d", ""},
		{"several separators, and long ones", `{type: int, list: 2, sep: [["//", ";"], "/"]}`, "", "id | c\n1 | 1/2//3;4/", "[1, 2], [3], [4]", ""},
		{"spaces as separators", `{type: int, list: 2, sep: [";", " "]}`, "", "id | c\n1 | 1  2 ; 3 4", "[1, 2], [3, 4]", ""},
		{"one separator twice", `{type: Point, list: true, sep: [",", ","]}`, "", "id | c\n1 | text:1,2,3,4,\n2 | text:1,2,3", "{x: 1, y: 2}, {x: 3, y: 4} / null", "missing-field B3"},
		{"no separator of its own", `{type: record, sep: ",", columns: {p: Point, l: Ints}}`, "", "id | c\n1 | text:1,2,3,4\n2 | text:1,2", "{p: {x: 1, y: 2}, l: [3, 4]} / {p: {x: 1, y: 2}, l: []}", ""},
		{"a column's sep reaches the fields", `{type: Action, sep: [":", "/"]}`, "", "id | c\n1 | Buff:1:2:3/4", "{type: Buff, delay: 1, id: 2, n: [3, 4]}", ""},
		{"what Excel has changed", `{type: Point, list: true, sep: [",", ":"]}`, "", "id | c\n1 | date:0.43\n2 | 42.0138\n3 | 7", "null / null / {x: 7, y: 0}", "ambiguous B2, ambiguous B3"},
		{"a blank packed record", `{type: Point, sep: ","}`, "", "id | c\n1", "null", "missing-field B2"},
		{"packed elements by number", rewards, "", "id | c.1 | c.2\n1 | a:2 | b", "{item: a, n: 2}, {item: b, n: 1}", ""},
		{"with the column's separators", `{type: Point, list: true, sep: [";", "/"]}`, "", "id | c.1\n1 | 1/2", "{x: 1, y: 2}", ""},
		{"under a merged header, and by row", "{type: Reward, list: true}", "", " merge=B1:C1\nid | c\n1 | a:2 | b\n | c", "{item: a, n: 2}, {item: b, n: 1}, {item: c, n: 1}", ""},
		{"unions", `{type: Action, list: true, sep: ";"}`, "", "id | c\n2 | a.b,,3;Wait;buff,1,2,3,4\n1 | Wait,2\n3 | Heal,1", "{type: Wait, delay: 2} / {type: Hit, delay: 0, n: 3}, {type: Wait, delay: 0}, {type: Buff, delay: 1, id: 2, n: [3, 4]} / null", "wrong-type B4"},
		{
			"a union by column", "Action", "", "id | c.type | c.n | c.id\n1 | Hit | 3\n2 | Buff | 3;4 | 9\n3 | Hit | 1 | 9\n4 | | 1\n5",
			"{type: Hit, delay: 0, n: 3} / {type: Buff, delay: 0, id: 9, n: [3, 4]} / {type: Hit, delay: 0, n: 1} / null / null", "unknown-field D4, missing-field C5, missing-field A6",
		},
		{"a recursive union", "Tree", "", "id | c\n2 | Not,Not,Leaf,1\n1 | Not,Leaf,2", "{type: Not, of: {type: Leaf, v: 2}} / {type: Not, of: {type: Not, of: {type: Leaf, v: 1}}}", ""},
		{"a recursive record", "Node", "", "id | c\n2 | {v: 1, next: {v: 2}}\n1 | {v: 3, kids: [{v: 4}]}", "{v: 3, kids: [{v: 4, kids: [], next: }], next: } / {v: 1, kids: [], next: {v: 2, kids: [], next: }}", ""},
		{"maps", resist, "", "id | c\n1 | 水=1;Wind=2;Fire=25%\n2\n3 | Fire=1;1=2\n4 | Fire\n5 | Ice=1", "{Fire: 0.25, Water: 1, Wind: 2} / {} / {Fire: 1} / null / null", "duplicate B4, missing-field B5, wrong-type B6"},
		{"a map by column", "{type: int, map: int}", "", "id | c.10 | c.9\n1 | 1 | 2\n2 | | 3", "{9: 2, 10: 1} / {9: 3}", ""},
		{"a map by row", "{type: Point, map: string}", "", "id | c.key | c.value.x\n1 | b | 1\n | a | 2\n2 | a | 1\n | a | 2\n3 | | 1", "{a: {x: 2, y: 0}, b: {x: 1, y: 0}} / {a: {x: 1, y: 0}} / null", "duplicate B5, missing-field C6"},
		{"a map of lists", "{type: Ints, map: int}", "", "id | c.key | c.value\n1 | 2 | 1\n | | 2\n | 1", "{1: [], 2: [1, 2]}", ""},
		{"a map in YAML", "{type: int, map: date}", "", "id | c\n1 | {2027/3/4: 1, 2020-01-01: 2}", "{2020-01-01: 2, 2027-03-04: 1}", ""},
		{
			"lists in a list, by row", waves, "", "id | c.id | c.at.x | c.l\n1 | 7 | 1 | 5\n | | 2\n | | | 6\n | 8 | 3",
			"{id: 7, at: [{x: 1, y: 0}, {x: 2, y: 0}], l: [5, 6]}, {id: 8, at: [{x: 3, y: 0}], l: []}", "",
		},
		{"a list of lists by row", "{type: int, list: 2}", "", "id | c\n1 | 1;2\n | 3", "[1, 2], [3]", ""},
		{"unique in a row", "{type: int, list: true, unique: row}", "", "id | c\n1 | 1;2\n2 | 2;3;2", "1, 2 / 2, 3, 2", "duplicate B3"},
		{"a range of columns", "{type: Point, list: true}", `columns: {"$B:F": c}`, "id | c\n1 | 1 | 2 | | 3 | 4\n | 5 | 6\n2", "{x: 1, y: 2}, {x: 3, y: 4}, {x: 5, y: 6} / ", ""},
		{"packed cells in a range", "{type: record, columns: {n: int, r: Reward}}", `columns: {"$B:C": c}`, "id | c\n1 | 5 | a:2", "{n: 5, r: {item: a, n: 2}}", ""},
		{"a range with too many", "Point", `columns: {"$B:D": c}`, "id | c\n1 | 1 | 2 | 3", "null", "wrong-type D2"},
		{"the sheet's sep", rewards, `sep: {c: ["/", "*"]}`, "id | c\n1 | a*2/b;c", "{item: a, n: 2}, {item: b;c, n: 1}", ""},
		{
			"words", `{type: Point, list: true, sep: [";", ":"]}`, `words: {"*": {"null": "", TEN: 10, 1: 2}, c: {all: "TEN:1"}}`, "id | c\n3 | TEN:1;5:null\n4 | null\n5 | all",
			"{x: 10, y: 1}, {x: 5, y: 0} /  / {x: , y: 1}", "wrong-type B4",
		},
		{"transposed", "Ints", "transpose: true", "id | 2 | | 1\nc | 5 | 6 | x", "null / 5, 6", "wrong-type D2"},
		{"keep", "Ints", "keep: {k: [a, b]}", "id | k | c\n1 | a | 1\n | | 2\n2 | z | 3\n | | 4\n3 | B | 5", "1, 2 / 5", "unused-row B4"},

		{"too many separators", `{type: int, list: true, sep: [";", ":"]}`, "", "id | c", "", "conflict 2"},
		{"a list and a map", "{type: int, list: true, map: int}", "", "id | c", "", "conflict 2"},
		{"a map's key", "{type: int, map: Point}", "", "id | c", "", "conflict 2"},
		{"a shared number", "{type: enum, values: {a: 1, b: 0, c: }}", "", "id | c", "", "duplicate 2"},
		{"a shared alias", "{type: enum, values: {a: {aliases: [B]}, b: }}", "", "id | c", "", "duplicate 2"},
		{"an unknown type", "Pointt", "", "id | c", "", "unknown-name 2"},
		{"a case's field that is shared", "{type: union, columns: {n: int}, cases: {A: {columns: {n: int}}}}", "", "id | c", "", "duplicate 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			project, faults, all := loadSheets(typedProject(t, c.column, c.mapping, c.book))
			if got := spellColumn(project); got != c.want || faults != c.faults {
				t.Errorf("got  %s with %q\nwant %s with %q\n%v", got, faults, c.want, c.faults, all)
			}
		})
	}
}

func TestAFaultNamesItsElementAndField(t *testing.T) {
	for cell, want := range map[string]string{
		"1:2;3:x":   `y of entry 2 in c of T 1 must be a whole number, but is "x"`,
		"1:2;3:4:5": `entry 2 in c of T 1 is "3:4:5", which has too many parts; "5" is left over`,
		"1:2;:4":    `x of entry 2 in c of T 1 is blank`,
		"1;;2":      `entry 2 in c of T 1 is blank`,
	} {
		_, _, all := loadSheets(typedProject(t, `{type: Point, list: true, sep: [";", ":"]}`, "", "id,c\n1,"+cell))
		if len(all) != 1 || all[0].Message != want {
			t.Errorf("%s: got %v, want %s", cell, all, want)
		}
	}
}

func TestTypesThatCouldNotEnd(t *testing.T) {
	var doubling strings.Builder
	for i := range 40 {
		fmt.Fprintf(&doubling, "A%d: {type: record, columns: {x: A%d, y: A%[2]d}}, ", i, i+1)
	}
	for _, c := range []struct {
		types, row string
		want       diag.Code
	}{
		{"A0: {type: A0, list: true}", "", diag.Cycle},
		{"A0: {type: record, columns: {b: B}}, B: {type: record, columns: {a: A0}}", "", diag.Cycle},
		{doubling.String() + "A40: int", "", diag.Limit},
		{"A0: {type: record, columns: {a: {type: A0, list: true, default: [{}, {}]}}}", "", diag.Limit},
		{`A0: {type: record, sep: ",", columns: {a: {type: A0, list: true, sep: ";"}}}`, "c: x", diag.Limit},
		{`A0: {type: union, sep: ",", cases: {End: , Not: {columns: {of: A0}}}}`, `c: "` + strings.Repeat("Not,", 100) + `End"`, diag.Limit},
	} {
		settings := fmt.Sprintf("types: {%s}\ntables: {T: {key: id, columns: {id: int, c: {type: A0, optional: true}}, rows: [{id: 1, %s}]}}", c.types, c.row)
		if _, _, all := loadSheets(sheetProject(t, settings)); len(all) == 0 || all[0].Code != c.want {
			t.Errorf("%.80s: got %v, want %s", c.types, all, c.want)
		}
	}
}

func TestPathsIntoTypes(t *testing.T) {
	const scaled = `{type: record, list: true, sep: [";", ":"], columns: {k: string, p: {type: float, scale: 100, default: 50}}}`
	for _, c := range []struct{ column, cell, path, value, want, edit string }{
		{"Ints", "1;2", "3", "5", "1, 2, 5", "1; 2; 5"},
		{"Ints", "", "1", "5", "5", "5"},
		{"Ints", "1;2", "1", "null", "2", ""},
		{scaled, "a:10;b", "1.p", "0.25", "{k: a, p: 0.25}, {k: b, p: 0.5}", "a:25;b"},
		{scaled, "a:10", "2", "b:0.3", "{k: a, p: 0.1}, {k: b, p: 0.3}", "a:10;b:30"},
		{scaled, "a:10", "1.k", "x;y", "{k: x;y, p: 0.1}", ""},
		{`{type: int, map: Element, sep: [";", "="]}`, "水=1", "fire", "2", "{Fire: 2, Water: 1}", "Water=1;Fire=2"},
		{`{type: int, list: 2, sep: ["/", ";"]}`, "1;2/3", "2.1", "9", "[1, 2], [9]", "1;2/9"},
		{"Terrain", "Land", "Air", "true", "Land, Air", "Land|Air"},
		{"Action", `"Hit,,3"`, "n", "4", "{type: Hit, delay: 0, n: 4}", "Hit,,4"},
		{"Action", `"Hit,1,3"`, "type", "Wait", "{type: Wait, delay: 1}", "Wait,1"},
		{"Tree", `"Leaf,1"`, "", "Not,Leaf,2", "{type: Not, of: {type: Leaf, v: 2}}", "Not,Leaf,2"},
	} {
		files := typedProject(t, c.column, "", "id,c\n1,"+c.cell)
		o := Override{Flag: "--set", Path: strings.TrimSuffix("T.1.c."+c.path, "."), Value: c.value}
		changed, _, all := loadSheets(files, o)
		if got := spellColumn(changed); got != c.want || len(all) > 0 {
			t.Errorf("%s=%s in %s: got %s with %v, want %s", o.Path, o.Value, c.cell, got, all, c.want)
		}
		project, _, _ := loadSheets(files)
		edit := ""
		if advice := project.Advise(o); len(advice.Edits) > 0 {
			edit = advice.Edits[0].New
			typed, _, all := loadSheets(typedProject(t, c.column, "", `id,c`+"\n"+`1,"`+edit+`"`))
			if got := spellColumn(typed); got != c.want || len(all) > 0 {
				t.Errorf("%s=%s: the advice %s gives %s with %v", o.Path, o.Value, edit, got, all)
			}
		}
		if edit != c.edit {
			t.Errorf("%s=%s: the advice is %q, want %q", o.Path, o.Value, edit, c.edit)
		}
	}
}

func TestAdviceNamesTheRealCell(t *testing.T) {
	for _, c := range []struct{ column, mapping, book, path, value, want string }{
		{"Point", "transpose: true", "id | 1 | 2\nc.x | 5 | 6\nc.y", "T.2.c.y", "7", "C3 7"},
		{"Point", "transpose: true", "id | 1 | 2\nc.x | 5 | 6", "T.2.c.y", "7", ""},
		{"Point", `columns: {"$B:C": c}`, "id | c\n1 | 5 | 6", "T.1.c.y", "7", ""},
		{"{type: int, map: int}", "", "id | c.key | c.value\n1 | 9 | 1\n | 2 | 3", "T.1.c.2", "7", "C3 7"},
		{"{type: int, map: int}", "", "id | c.key | c.value\n1 | 9 | 1", "T.1.c.2", "7", ""},
		{"Terrain", "", "id | c.Land\n1 | 1", "T.1.c", "Sea", ""},
		{"Ints", "", "id | c\n1 | 1\n | 2", "T.1.c", "[5, 6, 7]", ""},
		{"float", `keep: {k: a}, scale: {c: 10}}, {file: data/*, keep: {k: b}, scale: {c: 100}`, "id | k | c\n1 | a | 1\n2 | b | 2", "T.2.c", "0.5", "C3 50"},
		{"Ints", `keep: {k: a}}, {file: data/*, keep: {k: b}, join: true`, "id | k | c\n1 | b | 2\n1 | a | 1", "T.1.c.2", "5", "C2 5"},
	} {
		project, _, all := loadSheets(typedProject(t, c.column, c.mapping, c.book))
		advice, got := project.Advise(Override{Path: c.path, Value: c.value}), ""
		for _, edit := range advice.Edits {
			got += edit.Place.Cell.String() + " " + edit.New
		}
		if got != c.want || len(all) > 0 || got == "" && len(advice.Notes) == 0 {
			t.Errorf("%s in %q: got %q, %v and %v, want %q", c.path, c.book, got, advice.Notes, all, c.want)
		}
	}
}

// FuzzPackedCell checks that no cell panics, and that a cell is read alike on its own and through a mapping.
func FuzzPackedCell(f *testing.F) {
	columns := []string{
		`{type: Reward, list: true, sep: ";"}`, `{type: Action, list: true, sep: [[";", "||"], ",", " "]}`, `{type: Point, map: Element, sep: [";", "=", ";"]}`,
		`{type: Terrain, list: 2, sep: ["\n", "、"]}`, "Tree", `{type: Node, sep: [",", ";", ":"]}`,
	}
	for i, seed := range []string{"a:1；b;", "Buff,,1,2 3||Wait", "水=1;2", "Land、2\n\nAir", "Not,Leaf,1", "1,2:3;4,5"} {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		column, book := columns[int(which)%len(columns)], "id,c\n1,\""+strings.ReplaceAll(text, `"`, `""`)+`"`
		alone, _, faults := loadSheets(typedProject(t, column, "", book))
		mapped, _, others := loadSheets(typedProject(t, column, `columns: {"$B:B": c}`, book))
		if (len(faults) == 0) != (len(others) == 0) || len(faults) == 0 && spellColumn(alone) != spellColumn(mapped) {
			t.Errorf("alone: %s with %v\nmapped: %s with %v", spellColumn(alone), faults, spellColumn(mapped), others)
		}
	})
}

// BenchmarkPackedCells reads the same values from plain columns and from packed cells. The second may take 1.5 times
// as long as the first.
func BenchmarkPackedCells(b *testing.B) {
	const rows, records = 5000, 5
	var plainColumns, plainHeader string
	for i := range records {
		plainColumns += fmt.Sprintf(", item%d: int, count%[1]d: int", i)
		plainHeader += fmt.Sprintf(" | item%d | count%[1]d", i)
	}
	for _, c := range []struct{ name, columns, header, inRecord, between string }{
		{"plain", plainColumns, plainHeader, " | ", " | "},
		{"packed", `, cost: {type: record, list: true, sep: [";", ":"], columns: {item: int, count: int}}`, " | cost", ":", ";"},
	} {
		var book strings.Builder
		book.WriteString("[T]\nid" + c.header)
		for row := range rows {
			cost := make([]string, records)
			for i := range cost {
				cost[i] = fmt.Sprint(1000+(row*7+i)%900, c.inRecord, 1+(row+i)%500)
			}
			fmt.Fprintf(&book, "\n%d | %s", row, strings.Join(cost, c.between))
		}
		files := sheetProject(b, "tables: {T: {key: id, columns: {id: int"+c.columns+"}}}", "a.xlsx", book.String())
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if project, _, faults := loadSheets(files); len(faults) > 0 || project.Tables["T"].Len() != rows {
					b.Fatal(faults)
				}
			}
		})
	}
}
