package loader

import (
	"fmt"
	"strings"
	"testing"

	"gasctl/loader/datatable"
	"gasctl/table"
)

func spellRows(t *datatable.Table) string {
	var rows []string
	for row := range t.Len() {
		var cells []string
		for _, column := range t.Columns {
			v := column.Data.Value(row)
			if cells = append(cells, v.String()); v.Kind == table.NullKind {
				cells[len(cells)-1] = "null"
			}
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return strings.Join(rows, " / ")
}

func TestTables(t *testing.T) {
	const costs = "c: {type: record, list: true, columns: {item: string, n: {type: int, default: 1}}}"
	for _, c := range []struct{ name, key, columns, more, book, want, faults string }{
		{name: "sorted across YAML and sheets", columns: "s: string", more: "rows: [{id: 2, S: b}]", book: "s | id\nc | 10\na | -1", want: "-1|a / 2|b / 10|c"},
		{name: "a compound key, merged in part", key: "[k, id]", columns: "k: {type: enum, values: [z, a]}", book: " merge=A2:A3\nk | id\nZ | 2\n | 1\na | 3", want: "3|a / 1|z / 2|z"},
		{
			name: "blanks", columns: "s: string, l: {type: int, list: true}, o: {type: int, optional: true}, d: {type: float, scale: 100, default: 50}, n: int",
			book: "id | s | l | o | d | n\n1", want: "1|||null|0.5|null", faults: "missing-field F2",
		},
		{name: "an empty text is a value", columns: "s: {type: string, default: x}", book: `id | s` + "\n1 | text:\n2", want: "1| / 2|x"},
		{name: "a column that is left out", columns: "n: int, s: string", book: "id\n1\n2", want: "1|null| / 2|null|", faults: "missing-field A1"},
		{name: "a misspelt header is one fault", columns: "level: int", book: "id | levle\n1 | 2", want: "1|null", faults: "unknown-field B1"},
		{
			name: "bounds", columns: "n: {type: int, list: true, max: 9007199254740992}, d: {type: date, min: 2027-01-01}, s: {type: string, pattern: ^Q}",
			book: "id | n | d | s\n1 | 1;9007199254740993 | date:45659 | q", want: "1|null|null|null", faults: "out-of-range B2, out-of-range C2, out-of-range D2",
		},
		{
			name: "repeats", columns: "u: {type: string, unique: true, optional: true}", book: "id | u\n2 | a\n1 | a\n2\n3",
			want: "1|a / 2|a / 2|null / 3|null", faults: "duplicate B3, duplicate A4",
		},
		{name: "records by row", columns: costs, book: "id | c.item | c.n\n2 | a | 5\n | b\n1", want: "1| / 2|{item: a, n: 5}, {item: b, n: 1}"},
		{name: "records by number", columns: costs, book: "id | c.2.item | c.1.item\n1 | b | a", want: "1|{item: a, n: 1}, {item: b, n: 1}"},
		{name: "records in a cell", columns: costs, book: "id | c\n1 | [{item: a}]\n2 | a,5", want: "1|{item: a, n: 1} / 2|null", faults: "wrong-type B3"},
		{
			name: "an optional record", columns: "at: {type: record, optional: true, columns: {x: int, y: int}}", book: "id | at.x | at.y\n1\n2 | 3 | 4",
			want: "1|null / 2|{x: 3, y: 4}",
		},
		{name: "a list over rows", columns: "l: {type: int, list: true}", book: "id | l\n1 | 2;3\n | 4", want: "1|2, 3, 4"},
		{name: "a ref is read as its key is", columns: "r: {type: ref, to: T}", book: "id | r\n10 | text:010\n11 | x", want: "10|10 / 11|null", faults: "wrong-type B3"},
		{
			name: "texts without brackets", columns: "l: {type: string, list: true, default: 'x;y'}", more: `rows: [{id: 1, l: "a, b"}, {id: 2, l: a}, {id: 3, l: 甲，乙}, {id: 4}, {id: 5, l: 'a;b'}, {id: 6, l: 你好，朋友。}]`,
			want: "1|a, b / 2|a / 3|甲，乙 / 4|x, y / 5|a;b / 6|你好，朋友。", faults: "unsplit-list 3",
		},
		{
			name: "a fraction in a scaled column", columns: "a: {type: float, scale: 10000}, b: {type: float, scale: 100}", book: "id | a | b\n1 | 8000 | 10\n2 | 1.25 | 12.5\n3 | 12500 | 20",
			want: "1|0.8|0.1 / 2|0.000125|0.125 / 3|1.25|0.2", faults: "already-scaled B3",
		},
		{name: "faulty YAML rows", columns: "level: int", more: "rows: [{id: 1, levle: 2}, {id: 2, level: [1]}, 3]", want: "1|null / 2|null", faults: "unknown-field 3, wrong-type 3, wrong-type 3"},
		{name: "a ##group row that agrees", columns: "p: {type: int, only: [server]}", book: "##var | id | p\n##group | c,s | s\n | 1 | 2", want: "1|2"},
		{name: "one for a part of a record", columns: "p: {type: record, columns: {x: {type: int, only: [server]}}}", book: "##var | id | p.x\n##group | | s\n | 1 | 2", want: "1|{x: 2}"},
		{name: "one that does not", columns: "p: int", book: "##var | id | p\n##group | | s\n | 1 | 2", want: "1|2", faults: "conflict C2"},
		{name: "marks with all", columns: "p: int", book: "all | server\nid | p\n1 | 2", want: "1|2", faults: "conflict B1"},
		{name: "marks with A", columns: "p: int, q: int", book: "A | A | S\nid | q | p\n1 | 2 | 3", want: "1|3|2", faults: "conflict C1"},
		{name: "marks in Chinese", columns: "p: int, q: {type: int, only: [client]}", book: "前后端 | 前端 | 后端\nid | q | p\n1 | 2 | 3", want: "1|3|2", faults: "conflict C1"},
		{name: "a gap in numbered headers", columns: "l: {type: int, list: true}", book: "id | l.1 | l.3\n1 | 50 | 200", want: "1|50, 200", faults: "missing-field C1"},
		{name: "numbered headers without the first", columns: "l: {type: int, list: true}", book: "id | l.2\n1 | 50", want: "1|50", faults: "missing-field B1"},
		{name: "a faulty default is one fault", columns: "n: {type: int, min: 1, default: 0}", book: "id\n1\n2", want: "1|null / 2|null", faults: "out-of-range 3"},
		{name: "a field of another type", columns: "n: {type: int, scale: 10}", faults: "conflict 3"},
		{name: "an enum with no values", columns: "k: enum", book: "id | k\n1 | a", want: "1|null", faults: "missing-field 3"},
		{name: "a ref to nothing", columns: "r: {type: ref, to: Nope}", faults: "unknown-name 3"},
		{name: "a key that is no column", key: "code", columns: "n: int", book: "id | n\n1 | 2", faults: "unknown-name 3"},
		{name: "a key that points to itself", key: "r", columns: "r: {type: ref, to: T}", faults: "cycle 3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.key == "" {
				c.key = "id"
			}
			if !strings.HasPrefix(c.book, " merge") {
				c.book = "\n" + c.book
			}
			settings := fmt.Sprintf("groups: [client, server]\ntables: {T: {key: %s, columns: {id: int, %s}, %s}}", c.key, c.columns, c.more)
			project, faults, all := loadSheets(sheetProject(t, settings, "a.xlsx", "[T]"+c.book))
			if got := spellRows(project.Tables["T"]); got != c.want || faults != c.faults {
				t.Errorf("got  %s with %q\nwant %s with %q\n%v", got, faults, c.want, c.faults, all)
			}
		})
	}
}

func TestAnIgnoredHeaderThatLooksNumberedIsAFault(t *testing.T) {
	const settings = "tables: {T: {key: id, columns: {id: int, l: {type: int, list: true}}}}\nsheets: [{file: data/T.csv, other_columns: ignore}]"
	if _, faults, all := loadSheets(sheetProject(t, settings, "T.csv", "id,l.1,l2,l.3x,x4\n1,2,5,6,7\n")); faults != "missing-field C1, missing-field D1" {
		t.Errorf("got %v", all)
	}
}

func TestAColumnOfBadCellsIsCounted(t *testing.T) {
	var rows strings.Builder
	for id := range 100_000 {
		fmt.Fprintf(&rows, "%d,x\n", id)
	}
	_, _, all := loadSheets(sheetProject(t, "tables: {T: {key: id, columns: {id: int, n: int}}}", "T.csv", "id,n\n"+rows.String()))
	if len(all) != 1001 || !strings.HasPrefix(all[0].Message, "column B has 100000 problems of this kind, down to B100001") {
		t.Errorf("got %d faults, the first being %v", len(all), all[0])
	}
}

func TestOverridesOfCells(t *testing.T) {
	const settings = "tables: {T: {key: id, columns: {id: int, odds: {type: float, scale: 100, max: 1}, c: {type: record, list: true, columns: {n: int}}}}}"
	fsys := sheetProject(t, settings, "T.csv", "id,odds,c.n\n2,7,1\n,,2\n1,50,\n")
	for _, c := range []struct{ path, value, want, faults string }{
		{"T.2.odds", "0.25", "1|0.5| / 2|0.25|{n: 1}, {n: 2}", ""},
		{"T.2.c.2.n", "9", "1|0.5| / 2|0.07|{n: 1}, {n: 9}", ""},
		{"T.1.id", "3", "2|0.07|{n: 1}, {n: 2} / 3|0.5|", ""},
		{"T.1.odds", "1.01", "1|null| / 2|0.07|{n: 1}, {n: 2}", "out-of-range 1"},
		{"T.5.odds", "1", "1|0.5| / 2|0.07|{n: 1}, {n: 2}", "unknown-name 1"},
	} {
		project, faults, _ := loadSheets(fsys, Override{"--set", c.path, c.value})
		if got := spellRows(project.Tables["T"]); got != c.want || faults != c.faults {
			t.Errorf("%s: got %s with %q, want %s with %q", c.path, got, faults, c.want, c.faults)
		}
	}
	project, _, _ := loadSheets(fsys)
	for path, want := range map[string]string{"T.2.odds": "0.07 data/T.csv:2:B2", "T.2.c.2.n": "2 data/T.csv:3:C3"} {
		if node, _ := project.Find(path); fmt.Sprint(node.Number, " ", node.Pos) != want {
			t.Errorf("%s: got %v at %s, want %s", path, node.Number, node.Pos, want)
		}
	}
}

func TestThePlaceOfADefaultIsItsBlankCellOrItsRow(t *testing.T) {
	const settings = "tables: {T: {key: id, columns: {id: int, a: {type: int, default: 1}, b: {type: int, default: 2}}}}"
	project, _, _ := loadSheets(sheetProject(t, settings, "T.1.csv", "id,a\n9,5", "T.2.csv", "id,a\n2,7\n1,"))
	for path, want := range map[string]string{"T.1.a": "data/T.2.csv:3:B3", "T.1.b": "data/T.2.csv:3:A3", "T.2.a": "data/T.2.csv:2:B2"} {
		if got := project.Place(path).String(); got != want {
			t.Errorf("%s is at %s, want %s", path, got, want)
		}
	}
}
