package bundle

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"gasctl/internal/testkit/testgame"
	"gasctl/model"
	"gasctl/table"
)

// typedSample is the sample with tables that have the types of format 2. They sort after Quests,
// which the sample's formula knows by its index.
func typedSample(tb testing.TB) *model.Game {
	game := sample()
	game.Tables = append(game.Tables, testgame.Tables(tb, strings.Replace(testgame.Typed, "  Events:", "  Seasons:", 1))...)
	return game
}

func versionOf(data []byte) uint32 { return newBuffer(data).objectAt(0).uint32Field(bundleVersion) }

func TestEveryTypeComesBackAsItWas(t *testing.T) {
	data := encode(t, typedSample(t))
	game := open(t, data)
	for _, c := range []struct {
		table string
		row   int
		want  string
	}{
		{"Skills", 0, "{id: 1, element: Water, moves: [Land, Air], prizes: [{skill: 2, times: 500}, {skill: 1, times: 1}], " +
			"actions: [{type: Buff, delay: 0, id: 7, turns: 2}, {type: Damage, delay: 0.5, amount: 30}, {type: Wait, delay: 3}], " +
			"resist: {Void: 2, Fire: 0.25, Water: -0.5}, grid: [[1, 2], [], [3]], opens: 2027-03-04T10:09:09, " +
			"drops: {boss: {skill: 2, times: 9}, 首领: {skill: 1, times: 8}}, " +
			"unlocks: {2: {1969-12-31T23:59:59: [Sea], 2027-03-04T10:09:09: [Land, Sea]}}}"},
		{"Trees", 1, "{type: Each, id: 2, children: [{type: Each, id: 3, children: [{type: Leaf, id: 4, element: Fire}], otherwise: }, " +
			"{type: Each, id: 5, children: [], otherwise: {type: Each, id: 6, children: [{type: Leaf, id: 7, element: Water}], otherwise: }}], otherwise: }"},
		{"Rules", 0, "{max_level: 60, steps: {n: 1, next: {n: 2, next: {n: 3, next: }}}, pages: [{}, {-1: 21, 2: 22, 10: 23}], " +
			"by_share: {0.5: 31}, by_truth: {false: 41, true: 42}, by_day: {2027-03-04: 51}}"},
	} {
		if got := game.Tables.Table(c.table).Record(c.row).String(); got != c.want {
			t.Errorf("%s has\n%s\nwant\n%s", c.table, got, c.want)
		}
	}
	element := game.Tables.Table("Skills").Column("element")
	if element.TypeName != "Element" || !slices.Equal(element.Numbers, []int64{0, 4, 1, -3}) || element.WordDescriptions[1] != "Puts out fire" ||
		!game.Tables.Table("Rules").Single || game.Tables.Table("Trees").TypeName != "Node" {
		t.Error("a declaration was lost")
	}
	if !bytes.Equal(encode(t, game), data) {
		t.Error("an opened game gives other bytes")
	}
}

// A reader of format 1 refuses a bundle of format 2, so that must be written exactly when it would misread.
func TestABundleHasTheOldestFormatThatHoldsIt(t *testing.T) {
	plain := encode(t, sample())
	game := sample()
	kind := game.Tables[0].Column("kind")
	kind.Numbers, kind.WordDescriptions = []int64{0, 1}, []string{"", ""}
	if !bytes.Equal(encode(t, game), plain) || versionOf(plain) != 1 {
		t.Error("numbers that count from 0 changed the bytes, or the format is not 1")
	}
	kind.TypeName, kind.WordDescriptions[0] = "Kind", "Optional."
	if versionOf(encode(t, game)) != 1 {
		t.Error("a name or a description raised the format")
	}
	for _, column := range testgame.Tables(t, testgame.Typed).Table("Skills").Columns {
		if column.Name == "id" || column.Name == "prizes" || column.Name == "drops" || column.Name == "unlocks" {
			continue
		}
		game := sample()
		game.Tables = append(game.Tables, table.New("Skills", column))
		if got := versionOf(encode(t, game)); got != 2 {
			t.Errorf("with %s the format is %d", column.Name, got)
		}
	}
}

func TestAnUnsoundColumnOfFormat2IsRefused(t *testing.T) {
	for _, test := range []struct {
		column, want string
		spoil        func(c *table.Column)
	}{
		{"element", "does not have the values", func(c *table.Column) { c.Numbers = c.Numbers[:2] }},
		{"element", "does not have the values", func(c *table.Column) { c.Numbers[0] = 1 << 31 }},
		{"element", "does not have the values", func(c *table.Column) { c.WordDescriptions = c.WordDescriptions[:2] }},
		{"moves", "does not have the values", func(c *table.Column) { c.Numbers = nil }},
		{"moves", "out of range", func(c *table.Column) { c.Ints[0] = 8 }},
		{"opens", "out of range", func(c *table.Column) { c.Ints[0] = maxDateTime + 1 }},
		{"resist", "out of order", func(c *table.Column) { slices.Reverse(c.Fields[0].Codes) }},
		{"resist", "out of order", func(c *table.Column) { c.Fields[0].Codes[1] = c.Fields[0].Codes[0] }},
		{"resist", "does not have the values", func(c *table.Column) { c.Fields = c.Fields[:1] }},
		{"grid", "does not have the values", func(c *table.Column) { c.Fields[0].List, c.Fields[0].Ends = false, nil }},
		{"actions", "too few or too many", func(c *table.Column) { c.Fields[0].Codes[0] = 0 }},
		{"actions", "out of range", func(c *table.Column) { c.Fields[0].Codes[0] = 3 }},
		{"actions", "out of range", func(c *table.Column) { c.Fields[0].Codes[0] = table.NoCase }},
		{"actions", "does not have the values", func(c *table.Column) { c.Fields[0].Words[0] = "Other" }},
	} {
		game := typedSample(t)
		test.spoil(game.Tables.Table("Skills").Column(test.column))
		if _, err := Open(seal(t, tablesOf(game))); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s gives %v, want %q", test.column, err, test.want)
		}
	}
	game := typedSample(t)
	game.Tables.Table("Skills").Single = true
	if _, err := Open(seal(t, tablesOf(game))); !errors.Is(err, ErrDamaged) {
		t.Errorf("a single table of two rows gives %v", err)
	}
}
