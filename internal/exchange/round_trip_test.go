package exchange_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gasctl/internal/exchange"
	"gasctl/internal/exchange/unreal"
	"gasctl/internal/testkit/seeded"
	"gasctl/internal/testkit/testneed"
	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/table"
)

func rowsOf(t *table.Table) string {
	all := table.Column{Type: table.Record, Fields: t.Columns}
	rows := make([]string, t.Len())
	for row := range rows {
		rows[row] = all.Element(row).String()
	}
	return strings.Join(rows, "\n")
}

// exported returns the game of some assets and its files for Unreal.
func exported(t failer, assets string) (*model.Game, []exchange.File) {
	t.Helper()
	game, values := compile(t, assets)
	written, _, err := unreal.Export(game, values)
	if err != nil {
		t.Fatalf("%v", err)
	}
	var files []exchange.File
	for _, file := range written {
		files = append(files, exchange.File{Name: file.Name, Data: file.Data})
	}
	return game, files
}

func roundTrip(t failer, assets string) (before, after *model.Game) {
	t.Helper()
	before, files := exported(t, assets)
	after, _ = imported(t, exchange.Options{}, files)
	return before, after
}

// asJSON writes a value in a form that YAML reads too.
func asJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

var anyText = rapid.StringOf(rapid.RuneFrom([]rune("a0 \"'\\,()=#:\n\t-é火😀*/")))

func TestCurvesComeBack(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		keys, x := map[string]any{}, float64(rapid.IntRange(-20, 20).Draw(t, "start"))
		for range rapid.IntRange(1, 5).Draw(t, "keys") {
			x += float64(rapid.IntRange(1, 40).Draw(t, "gap")) / 8
			keys[table.FormatFloat(x)] = map[string]any{
				"value": float64(rapid.IntRange(-1000, 1000).Draw(t, "value")) / 7, "out": rapid.IntRange(-50, 50).Draw(t, "out"),
				"in_weight": rapid.SampledFrom([]float64{1.0 / 3, 0.1, 0.6}).Draw(t, "weight"),
			}
		}
		interp := rapid.SampledFrom(curve.Linear.Words()).Draw(t, "interp")
		before, after := roundTrip(t, fmt.Sprintf("curves: {C: {interp: %s, keys: %s}}", interp, asJSON(keys)))
		was, is := &before.Curves[0], &after.Curves[0]
		if interp == "linear" && len(is.Keys) != len(was.Keys) {
			t.Fatalf("the keys are %v", is.Keys)
		}
		height := 0.0
		for i, key := range is.Keys {
			if was.At(key.X) != key.Value || i > 0 && float32(key.X) <= float32(is.Keys[i-1].X) {
				t.Fatalf("the key %v is not on the curve, or too near the last", key)
			}
			height = max(height, math.Abs(key.Value))
		}
		for x := -21.0; x < 50; x += 1.0 / 16 {
			allowed := 1e-9
			if interp == "cubic" && x != math.Floor(x) {
				allowed += height / 100
			}
			if math.Abs(was.At(x)-is.At(x)) > allowed {
				t.Fatalf("at %v, %v became %v", x, was.At(x), is.At(x))
			}
		}
	})
}

func TestAWideStepHoldsToTheLastWholeX(t *testing.T) {
	for _, jump := range []float64{50000, 50000.5, 16000000, -20} {
		_, game := roundTrip(t, fmt.Sprintf("curves: {C: {interp: step, keys: {-900000: 1, %f: 2}}}", jump))
		if before, at := game.Curves[0].At(math.Ceil(jump)-1), game.Curves[0].At(jump); before != 1 || at != 2 {
			t.Errorf("the step at %v goes from %v to %v", jump, before, at)
		}
	}
}

const awkwardTable = `
tags: {A.B: {description: %s}, 状态.眩晕: {}, A: {description: a parent}}
curves: {C: {values: [1]}}
tables:
  任务-1:
    description: "ends in a backslash \\\nin a trigraph ??/\n*/ int oops; /*\r#error \u202E"
    key: [id, kind]
    columns:
      id: int
      kind: {type: enum, values: [主线, side]}
      name: {type: string, description: "\\"}
      class: float
      "NULL": {type: bool, optional: true}
      2nd-day: date
      FString: {type: string, list: true}
      火: {type: ref, to: tags}
      tags: {type: ref, to: tags, list: true}
      curve: {type: ref, to: curves}
      cost: {type: record, list: true, columns: {n: {type: int, list: true}, at: {type: record, columns: {x: float}}}}
    rows: %s
`

func TestTablesAndTagsComeBack(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		rows := []map[string]any{}
		for i := range rapid.IntRange(1, 3).Draw(t, "rows") {
			rows = append(rows, map[string]any{
				"id": i, "kind": "主线", "name": anyText.Draw(t, "name"), "class": rapid.Float64Range(-1e30, 1e30).Draw(t, "class"),
				"NULL": []any{true, nil, false}[i], "2nd-day": "2027-03-04", "FString": rapid.SliceOf(anyText).Draw(t, "texts"),
				"火": "状态.眩晕", "tags": []string{"A.B", "A"}[:i], "curve": "C",
				"cost": []any{map[string]any{"n": []int64{1, rapid.Int64().Draw(t, "n")}, "at": map[string]int{"x": i}}},
			})
		}
		before, after := roundTrip(t, fmt.Sprintf(awkwardTable, asJSON(anyText.Draw(t, "comment")), asJSON(rows)))
		if !reflect.DeepEqual(before.Tags, after.Tags) {
			t.Fatalf("%v became %v", before.Tags, after.Tags)
		}
		for _, was := range before.Tables[0].Columns {
			is := after.Tables.Table("任务-1").Column(was.Name)
			for row := range was.Len() {
				if is == nil || !reflect.DeepEqual(was.Value(row), is.Value(row)) {
					t.Fatalf("%s was %#v, and the table is\n%s", was.Name, was.Value(row), rowsOf(after.Tables[0]))
				}
			}
		}
	})
}

func TestUnitsAndExperience(t *testing.T) {
	_, game := roundTrip(t, `
attributes: {Attack: {default: 7}, Armor: {}, Unused: {}}
curves: {Costs: {interp: step, values: [100, 150]}, Totals: {interp: cubic, values: [0, 10, 90]}}
profiles: {Hero: {xp_to_next: Costs}, Pet: {total_xp: Totals}}
units:
  Mage: {profile: Hero, stats: {Attack: 52.5}, growth: {Attack: 3}}
  None: {stats: {Armor: 2 * level + Attack}}`)
	for name, want := range map[string][]float64{"Costs": {0, 100, 250}, "Totals": {0, 10, 90}} {
		keys := curveNamed(t, game, name).Keys
		if !slices.EqualFunc(keys, want, func(k curve.Key, y float64) bool { return k.Value == y }) || keys[0].X != 1 || keys[2].X != 3 {
			t.Errorf("%s is %v", name, keys)
		}
	}
	want := "{RowName: Mage, RowName_2: Mage, Armor: 0, Attack: 52.5, AttackGrowth: 3}\n{RowName: None_2, RowName_2: None, Armor: 9, Attack: 7, AttackGrowth: 0}"
	if got := rowsOf(game.Tables.Table("Units")); got != want {
		t.Error(got)
	}
}

func TestEachLevelAndRankHasItsNumber(t *testing.T) {
	_, game := roundTrip(t, `
attributes: {Attack: {}, Armor: {default: 2 * level}, Speed: {default: 300}}
curves:
  Line: {keys: {3: 30, 4: 40}, before: linear, after: linear}
  Wave: {keys: {3: 0, 5: 8}, before: ping_pong, after: loop_offset}
abilities: {Bolt: {max_rank: 8}}
profiles: {Hero: {max_level: 4, growth: rate * level * level}}
units: {Mage: {profile: Hero, stats: {Attack: 50}, growth: {Attack: 3}}}`)
	checkCurve(t, game, "Line", map[float64]float64{-250: -2500, 0: 0, 1: 10, 2: 20, 6.5: 65, 8: 80, 5000: 50000})
	checkCurve(t, game, "Wave", map[float64]float64{1: 8, 2: 4, 6: 12, 8: 20})
	checkCurve(t, game, "Mage_Attack", map[float64]float64{1: 53, 2: 62, 4: 98})
	checkCurve(t, game, "Mage_Armor", map[float64]float64{1: 2, 3: 6})
	if speed := game.Tables.Table("Units").Column("Speed"); speed == nil || speed.Floats[0] != 300 || len(game.Curves) != 4 {
		t.Error(rowsOf(game.Tables.Table("Units")), model.Names(game.Curves))
	}
}

func TestOriginalNamesComeBack(t *testing.T) {
	result, err := exchange.Import(filesOf(
		"CT Hero.csv", "---,1\nPlayer.Life,1\nMax,2\n", "Boss.csv", "---,1\nPlayer.Life,3\n",
		"DT Loot.csv", "---,Drop Rate,名字,At\nr,1,x,(Far Away=2)\n", "t.ini", `GameplayTagList=(Tag="A&B.C")`), exchange.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{
		"CT Hero.json": `{"Name": "Max", "1": 2}`, "Boss.json": `{"Name": "Player.Life", "1": 3}`, "GameTags.ini": `(Tag="A&B.C",`,
		"DT Loot.json": `{"Name": "r", "Drop Rate": 1, "名字": "x", "At": {"Far Away": 2}}`, "GameRows.h": "struct FDTLootRow ",
	}
	_, files := exported(t, string(result.YAML))
	for _, file := range files {
		if len(files) != len(want) || want[file.Name] == "" || !strings.Contains(string(file.Data), want[file.Name]) {
			t.Errorf("%s is\n%s", file.Name, file.Data)
		}
	}
}

func TestTagContainersListTheirParents(t *testing.T) {
	_, files := exported(t, `
tags: {A.B.C: {}, A.D: {}, E: {}, F_G.H: {extra: {unreal_name: F&G.H}}}
tables: {T: {key: id, columns: {id: int, tags: {type: ref, to: tags, list: true}}, rows: [{id: 1, tags: [A.B.C, A.D, E, F_G.H]}, {id: 2}]}}`)
	for _, want := range []string{
		`{"TagName": "F&G.H"}], "ParentTags": [{"TagName": "A.B"}, {"TagName": "A"}, {"TagName": "F&G"}]}`, `{"GameplayTags": [], "ParentTags": []}`,
	} {
		if !strings.Contains(string(files[0].Data), want) {
			t.Errorf("%s lacks %s", files[0].Data, want)
		}
	}
}

func TestABlankDiffersFromZero(t *testing.T) {
	_, files := exported(t, `
tables:
  T:
    key: id
    columns: {id: int, stock: {type: int, optional: true}, stockIsBlank: int, note: {type: string, optional: true}}
    rows: [{id: 1, stock: 0, stockIsBlank: 5}, {id: 2, stockIsBlank: 6}]`)
	var all string
	for _, file := range files {
		all += string(file.Data)
	}
	for _, want := range []string{
		`"id": 1, "stock": 0, "stockIsBlank": 5}`, `"id": 2, "StockIsBlank_2": true, "stockIsBlank": 6}`,
		"(DataTableImportOptional))\n\tbool StockIsBlank_2 = false;",
	} {
		if !strings.Contains(all, want) || strings.Contains(all, "NoteIsBlank") {
			t.Errorf("want %s, and no flag for a text, in\n%s", want, all)
		}
	}
}

func TestFilesStayInTheirFolder(t *testing.T) {
	_, files := exported(t, "curves: {A: {values: [1], extra: {unreal_table: ../up}}, B: {values: [1], extra: {unreal_table: nul}}}")
	if len(files) != 2 || files[0].Name != "_._up.json" || files[1].Name != "nul_.json" {
		t.Errorf("%s", files)
	}
}

// engineStub is as much of Unreal as a header needs to be compiled without it.
const engineStub = `#pragma once
#include <cstddef>
#define USTRUCT(...)
#define UPROPERTY(...)
#define GENERATED_BODY()
using int64 = long long;
struct FString {}; struct FName {}; struct FGameplayTag {}; struct FGameplayTagContainer {}; struct FTableRowBase {};
struct FDateTime { FDateTime(int64) {} };
template <class T> struct TArray { T* Data; };
template <class K, class V> struct TMap { K Key; V Value; };
`

func TestTheHeaderCompiles(t *testing.T) {
	_, files := exported(t, fmt.Sprintf(awkwardTable, "x", "[]"))
	compileWithHeader(t, files, "double oops = F_u4EFB_u52A11Row().Class + sizeof(F_u4EFB_u52A11Row().Name);")
}

func compileWithHeader(t *testing.T, files []exchange.File, code string) {
	compiler, folder := testneed.Program(t, "g++"), t.TempDir()
	for _, file := range append(files, filesOf("CoreMinimal.h", engineStub, "Engine/DataTable.h", "", "GameplayTagContainer.h", "", "GameRows.generated.h", "",
		"main.cpp", "#include \"GameRows.h\"\n"+code+"\n")...) {
		path := filepath.Join(folder, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, file.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.Command(compiler, "-std=c++17", "-trigraphs", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", filepath.Join(folder, "main.cpp"))
	if out, err := build.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
