package validate

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"gasctl/bundle"
	"gasctl/diag"
	"gasctl/internal/testkit/testbook"
	"gasctl/loader"
)

func compileFiles(files map[string]string) (*Result, diag.Diagnostics) {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var report diag.List
	result := Project(loader.Read(fsys, &report).Resolve(nil, &report), &report)
	return result, report.Sorted()
}

func TestTableFaults(t *testing.T) {
	const around = `gasctl: 1
groups: [client, server]
items: {Axe: {only: [server]}, Old: {disabled: true}, Sword: {}}
curves: {Cap: {keys: {1: 10, 2: 20}}}
tables:
  Secret: {key: id, columns: {id: int}, only: [server], rows: [{id: 1}]}
  Kinds: {key: k, columns: {k: {type: enum, values: [b, a]}, most: int}, rows: [{k: a, most: 5}]}
  T: {key: id, columns: {id: int, %s}, checks: [%s]}
`
	for _, c := range []struct{ column, check, rows, want string }{
		{"v: {type: ref, to: items}", "", "1,Sword\n2,Swrod\n3,Old\n4,Axe", "unknown-name B3, unknown-name B4, unknown-name B5"},
		{"v: {type: ref, to: items, only: [server]}", "", "1,Axe", ""},
		{"v: {type: ref, to: items, default: Nope}", "", "1,\n2,", "unknown-name "},
		{"v: {type: ref, to: T, list: true}", "", "1,2;1\n2,1;3", "unknown-name B3"},
		{"v: {type: ref, to: T}", "", "#REF!,1\n2,1", "cell-error A2"},
		{"v: {type: ref, to: Secret}", "", "1,1", "unknown-name "},
		{"v: {type: ref, to: Kinds}", "id <= Kinds(v).most", "1,A\n2,b\n6,a", "unknown-name B3, check A4"},
		{"v: {type: ref, to: scenarios}", "", "", "conflict "},
		{"v: {type: int, only: [sever]}", "", "1,1", "unknown-name "},
		{"v: {type: int, optional: true, max: 50}", "v <= Cap(id)", "1,11\n2,20\n3,\n4,51", "check A2, out-of-range B5"},
		{"v: int", "1 / v > 0", "1,0", "check A2"},
		{"v: string", `'v != "x"'`, "1,x\n2,y", "check A2"},
		{"v: int", "v + 1, w > 0", "1,0", "formula , unknown-name "},
		{"v: {type: path, root: art}", "", `1,ui\a.png` + "\n2,UI/a.png\n3,ui/b.png\n4,../gasctl.yaml", "unknown-name B3, unknown-name B4, out-of-range B5"},
		{"v: {type: path, root: Nope}", "", "1,a\n2,b", "unknown-name "},
	} {
		_, found := compileFiles(map[string]string{
			"gasctl.yaml": fmt.Sprintf(around, c.column, c.check), "data/T.csv": "id,v\n" + c.rows, "art/ui/a.png": "",
		})
		var got []string
		for _, d := range found {
			got = append(got, string(d.Code)+" "+d.Pos.Cell.String())
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s with %q: want %q, got\n%v", c.column, c.check, c.want, found)
		}
	}
}

func TestAGroupGetsItsOwnColumnsAndIDs(t *testing.T) {
	result, found := compileFiles(map[string]string{"gasctl.yaml": `gasctl: 1
groups: [client, server]
items: {Axe: {only: [server]}, Sword: {}}
tables:
  Prices:
    key: item
    columns:
      hush: {type: enum, values: [hushWord], only: [server]}
      item: {type: ref, to: items}
      at: {type: record, columns: {x: int, hushY: {type: string, only: [server]}}}
    rows: [{item: Sword, hush: hushWord, at: {x: 1, hushY: hushText}}]
  Shops: {key: id, columns: {id: int, sells: {type: ref, to: Prices}}, rows: [{id: 7, sells: Sword}]}
`})
	if len(found) > 0 {
		t.Fatal(found)
	}
	for i, want := range []string{"[Sword {x: 1}] [7 Sword]", "[hushWord Sword {x: 1, hushY: hushText}] [7 Sword]"} {
		data, err := bundle.Encode(result.Shipments()[i].Game)
		if err != nil {
			t.Fatal(err)
		}
		game, err := bundle.Open(data)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(game.Tables[0].Row(0), game.Tables[1].Row(0)); got != want || i == 0 && bytes.Contains(data, []byte("hush")) {
			t.Errorf("%s: got %s, want %s and no trace of the rest", result.Shipments()[i].Game.Group, got, want)
		}
	}
}

// A datum is one value as JSON, which is YAML too, as a workbook's cell and as CSV has it.
type datum struct{ yaml, cell, csv string }

func plainDatum(text string) datum { return datum{text, text, text} }

func textDatum(text string) datum {
	quoted, _ := json.Marshal(text)
	return datum{string(quoted), "text:" + text, text}
}

func listDatum(items []string) datum {
	return datum{"[" + strings.Join(items, ", ") + "]", "text:" + strings.Join(items, ";"), strings.Join(items, "|")}
}

const sameContentSettings = `gasctl: 1
attributes: {Attack: {}, Crit: {}}
tables:
  T:
    allow: [implausible] # a random fraction may look unscaled
    key: [id, kind]
    columns:
      id: int
      kind: {type: enum, values: [side, main]}
      text: string
      odds: {type: float, scale: 10000, default: 0}
      live: bool
      opens: {type: date, optional: true}
      steps: {type: int, list: true}
      boss: {type: ref, to: units}
      cost: {type: record, list: true, columns: {n: int}}
`

// randomContent makes the rows of T and of units.
func randomContent(random *rand.Rand) (rows, units []map[string]datum) {
	pieces := []string{"a", " b ", "法", ",", ";", `"`, "\n", "007", "<&>", "=1+1", "no"}
	for i := range 1 + random.IntN(4) {
		crit := random.IntN(1000)
		percent := fmt.Sprintf("%d.%d%%", crit/10, crit%10)
		units = append(units, map[string]datum{
			"name": plainDatum(strconv.Itoa(1001 + i)), "title": textDatum("法" + pieces[random.IntN(len(pieces))] + "师"),
			"stats.Attack": plainDatum(strconv.Itoa(random.IntN(99))),
			"stats.Crit":   {percent, fmt.Sprintf("percent:%.17g", float64(crit)/1000), percent},
		})
	}
	for _, id := range random.Perm(1 + random.IntN(12)) {
		row := map[string]datum{
			"id": plainDatum(strconv.Itoa(id/2*5 - 7)), "kind": plainDatum([]string{"main", "Side"}[id%2]),
			"live": []datum{{"yes", "TRUE", "是"}, {"false", "0", "NO"}}[random.IntN(2)], "boss": units[random.IntN(len(units))]["name"],
		}
		odds, day, n := float64(random.IntN(1e6))/100, random.IntN(9000), strconv.Itoa(random.IntN(99))
		date := time.Date(2000, 1, 1+day, 0, 0, 0, 0, time.UTC)
		cost := "[{n: " + n + "}, {n: 1}]"
		optional := map[string]datum{
			"text":  textDatum("x" + pieces[random.IntN(len(pieces))] + pieces[random.IntN(len(pieces))]),
			"odds":  {fmt.Sprint(odds), fmt.Sprintf("%.17g", odds), fmt.Sprint(odds)},
			"opens": {date.Format(time.DateOnly), "date:" + strconv.Itoa(36526+day), date.Format("2006/1/2")},
			"steps": listDatum([]string{n, "-2", "9007199254740993"}[:1+random.IntN(3)]), "cost": plainDatum(cost),
		}
		for _, column := range slices.Sorted(maps.Keys(optional)) {
			if random.IntN(3) > 0 {
				row[column] = optional[column]
			}
		}
		rows = append(rows, row)
	}
	return rows, units
}

// asSheet lays rows out, with the rows and the columns in a random order.
func asSheet(random *rand.Rand, rows []map[string]datum, form func(datum) string) [][]string {
	var header []string
	for _, row := range rows {
		header = slices.AppendSeq(header, maps.Keys(row))
	}
	header = slices.Compact(slices.Sorted(slices.Values(header)))
	random.Shuffle(len(header), func(i, j int) { header[i], header[j] = header[j], header[i] })
	sheet := [][]string{header}
	for _, i := range random.Perm(len(rows)) {
		cells := make([]string, len(header))
		for x, column := range header {
			cells[x] = form(rows[i][column])
		}
		sheet = append(sheet, cells)
	}
	return sheet
}

func TestYAMLWorkbooksAndCSVGiveTheSameBundle(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows, units := randomContent(random)
		yaml := sameContentSettings + "    rows:\n"
		for _, row := range rows {
			yaml += "      -\n"
			for column, v := range row {
				yaml += "        " + column + ": " + v.yaml + "\n"
			}
		}
		yaml += "units:\n"
		for _, u := range units {
			yaml += fmt.Sprintf("  %s: {title: %s, stats: {Attack: %s, Crit: %s}}\n", u["name"].yaml, u["title"].yaml, u["stats.Attack"].yaml, u["stats.Crit"].yaml)
		}
		books, texts := map[string]string{"gasctl.yaml": sameContentSettings}, map[string]string{"gasctl.yaml": sameContentSettings}
		cut := random.IntN(len(rows))
		for i, part := range [][]map[string]datum{units, rows[cut:], rows[:cut]} {
			name := []string{"units", "T.a", "T.b"}[i]
			if len(part) == 0 {
				continue
			}
			book, err := testbook.Zip(testbook.Parts(testbook.Sheet{Name: name, Rows: asSheet(random, part, func(d datum) string { return d.cell })}))
			var text strings.Builder
			writer := csv.NewWriter(&text)
			writer.Comma = []rune{',', ';', '\t'}[random.IntN(3)]
			if err != nil || writer.WriteAll(asSheet(random, part, func(d datum) string { return d.csv })) != nil {
				t.Fatal("the files cannot be written")
			}
			books["data/"+name+".xlsx"], texts["data/"+name+".csv"] = string(book), text.String()
		}
		var want []byte
		for i, files := range []map[string]string{{"gasctl.yaml": yaml}, books, texts} {
			result, found := compileFiles(files)
			if len(found) > 0 {
				t.Fatalf("seed %d: %v", seed, found)
			}
			got, err := bundle.Encode(result.Game)
			if i == 0 {
				want = got
			}
			if err != nil || !bytes.Equal(got, want) || result.Game.Tables[0].Len() != len(rows) {
				t.Fatalf("seed %d: form %d gives another bundle (%v) than\n%s", seed, i, err, yaml)
			}
		}
	}
}
