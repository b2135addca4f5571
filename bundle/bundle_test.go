package bundle

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

var update = flag.Bool("update", false, "rewrite testdata/layout.txt")

func encode(tb testing.TB, game *model.Game) []byte {
	data, err := Encode(game)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func open(t *testing.T, data []byte) *model.Game {
	game, err := Open(data)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func seal(t *testing.T, tables table.Set) []byte {
	body, err := write(tables, "")
	if err != nil {
		t.Fatal(err)
	}
	return withChecksum(body)
}

func TestAGameComesBackAsItWas(t *testing.T) {
	want := sample()
	got := open(t, encode(t, want))
	quests := got.Tables.Table("Quests")
	got.Tables, want.Tables = nil, nil
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%+v\nwant\n%+v", got, want)
	}
	for row, want := range []string{
		"[1 0.25 Mage main 9007199254740993 3, 4 2027-03-04 true {item: Scythe, count: 2}]",
		"[9007199254740993 1  side   1970-01-01 false ]",
	} {
		if got := fmt.Sprint(quests.Row(row)); got != want {
			t.Errorf("row %d is %s, want %s", row, got, want)
		}
	}
	if quests.Description != "Things to do." || quests.Column("kind").Description != "Where it is listed." ||
		!quests.Column("next").Optional || quests.Column("cost").Fields[0].To != "items" {
		t.Error("the table's declaration was lost")
	}
}

func TestAnEmptyGame(t *testing.T) {
	want := &model.Game{Settings: model.Settings{Name: "game", Life: model.None, Turns: model.Turns{Speed: model.None}}}
	if got := open(t, encode(t, want)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestTheSameContentGivesTheSameBytes(t *testing.T) {
	want := encode(t, sample())
	if !bytes.Equal(encode(t, open(t, want)), want) {
		t.Error("an opened game gives other bytes")
	}

	game := sample()
	quests := game.Tables[0]
	text := quests.Column("text")
	text.Strings.Add("a text that no row has")
	text.Codes[0] = text.Strings.Add("Mage")
	next := quests.Column("next")
	next.Codes[1], next.Nulls = 77, append(next.Nulls, 0, 0)
	game.Curves[0].Keys[0].Value = math.Copysign(0, -1)
	if !bytes.Equal(encode(t, game), want) {
		t.Error("the pool, a null row's code or the sign of 0 changed the bytes")
	}
	if n := bytes.Count(want, []byte("Mage")); n != 1 {
		t.Errorf("a text stands %d times", n)
	}
}

func TestTablesAreReadInPlace(t *testing.T) {
	data := encode(t, sample())
	quests := open(t, data).Tables[0]
	start, column := uintptr(unsafe.Pointer(&data[0])), uintptr(unsafe.Pointer(&quests.Columns[0].Ints[0]))
	if column < start || column >= start+uintptr(len(data)) {
		t.Error("a column was copied")
	}
	if allocations := testing.AllocsPerRun(10, func() { quests.Find(table.IntOf(1)) }); allocations > 0 {
		t.Errorf("a look-up allocates %v times", allocations)
	}
	shifted := append(make([]byte, 1, len(data)+1), data...)[1:]
	if row, found := open(t, shifted).Tables[0].Find(table.IntOf(int64(9007199254740993))); !found || row != 1 {
		t.Errorf("from bytes at an odd address, Find gives %d, %v", row, found)
	}
}

func TestAnOwnTableMayHaveTheNameOfABuiltInOne(t *testing.T) {
	game := sample()
	for _, name := range []string{"formulas", "items"} {
		key := table.NewColumn("name", table.Text)
		own := table.New(name, key, &table.Column{Name: "self", Type: table.Ref, To: name, Keys: key})
		own.Key = []int{0}
		own.Append(table.TextOf("mine"), table.IntOf(0))
		game.Tables = append(game.Tables, own)
	}
	got := open(t, encode(t, game))
	if text := fmt.Sprint(got.Tables[1].Row(0), got.Tables[2].Row(0), got.Tables[0].Column("cost").Value(0)); text != "[mine mine] [mine mine] {item: Scythe, count: 2}" {
		t.Errorf("got %s", text)
	}
}

func TestColumnsAndTablesMayBeAdded(t *testing.T) {
	tables := tablesOf(sample())
	effects := tables.Table("gas.effects")
	glow := table.NewColumn("glow", table.Int)
	glow.Append(table.IntOf(3))
	effects.Columns = append(effects.Columns, glow)
	lasts := effects.Column("lasts")
	lasts.Words, lasts.Codes = []string{"unheard_of", "infinite", "timed"}, []int32{2}
	got := open(t, seal(t, append(tables, table.New("gas.weather", glow))))
	if !reflect.DeepEqual(got.Effects, sample().Effects) || len(got.Tables) != 1 {
		t.Errorf("a newer bundle gives %+v", got)
	}

	effects.Columns = slices.DeleteFunc(effects.Columns, func(c *table.Column) bool {
		return c.Name == "period" || c.Name == "stacking" || c.Name == "triggers"
	})
	burn := open(t, seal(t, tables)).Effects[0]
	if burn.Period != model.None || burn.Triggers != nil || burn.Stacking.Limit != 0 {
		t.Errorf("an older bundle gives %+v", burn)
	}

	lasts.Codes[0] = 0
	if _, err := Open(seal(t, tables)); !errors.Is(err, ErrNewer) {
		t.Errorf("an unknown word gives %v", err)
	}
}

func TestReadFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.gasb")
	if _, err := ReadFile(path); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	if err := os.WriteFile(path, encode(t, sample()), 0o600); err != nil {
		t.Fatal(err)
	}
	if game, err := ReadFile(path); err != nil || game.Name != "arena" {
		t.Errorf("got %v, %v", game, err)
	}
}

// Games in other languages read the built-in tables by these names, so a line may be added, but not changed.
func TestTheLayoutIsAsPublished(t *testing.T) {
	var got strings.Builder
	var describe func(path string, f *field)
	describe = func(path string, f *field) {
		of := []string{"", "int", "float", "bool", "text", "date", "enum " + strings.Join(f.words, " "), "ref " + f.to, "record"}[f.of]
		if f.list {
			of = "list of " + of
		}
		if f.optional {
			of = "optional " + of
		}
		fmt.Fprintf(&got, "%s: %s\n", path, of)
		for i := range f.fields {
			describe(path+"."+f.fields[i].name, &f.fields[i])
		}
	}
	for _, part := range layout() {
		for i := range part.fields {
			describe(part.name+" "+part.fields[i].name, &part.fields[i])
		}
	}
	const path = "testdata/layout.txt"
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got.String() != string(want) {
		t.Errorf("the layout is not that of %s (%v); run with -update, and read the difference", path, err)
	}
	if slices.Contains(formula.OpCount.Words(), "") {
		t.Error("an operation has no signature")
	}
}
