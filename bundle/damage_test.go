package bundle

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

func TestShortOrChangedBytesAreRefused(t *testing.T) {
	data := encode(t, sample())
	refused := func(data []byte) bool {
		_, err := Open(data)
		return errors.Is(err, ErrDamaged) || errors.Is(err, ErrNotBundle)
	}
	for i := range data {
		changed := slices.Clone(data)
		changed[i] ^= 1
		if !refused(data[:i]) || !refused(changed) {
			t.Fatalf("the bundle opens when it is cut or changed at byte %d", i)
		}
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	data := encode(t, sample())
	at, _ := newBuffer(data).objectAt(0).field(bundleVersion)
	data[at] = Version + 1
	if _, err := Open(withChecksum(data[:len(data)-checksumSize])); !errors.Is(err, ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func TestAGameThatCouldHarmARuntimeIsRefused(t *testing.T) {
	node := func(game *model.Game, op formula.Op) *formula.Node {
		nodes := game.Formulas[0].Nodes
		return &nodes[slices.IndexFunc(nodes, func(n formula.Node) bool { return n.Op == op })]
	}
	for _, test := range []struct {
		want  string
		spoil func(g *model.Game)
	}{
		{"gas.units.profile has a value that is out of range", func(g *model.Game) { g.Units[0].Profile = 1 }},
		{"gas.units.stats.value has a value", func(g *model.Game) { g.Units[0].Stats[0].Value = none }},
		{"gas.units.learn has a value", func(g *model.Game) { g.Units[0].Learn[0] = none }},
		{"gas.effects.lasts has a value", func(g *model.Game) { g.Effects[0].Lasts = 3 }},
		{"gas.curves.keys.value has a value", func(g *model.Game) { g.Curves[0].Keys[0].Value = math.NaN() }},
		{"key of gas.attributes is out of order", func(g *model.Game) { g.Attributes[0].Name = "Health" }},
		{"before its parent", func(g *model.Game) { g.Tags[1].Parent = 1 }},
		{"keys do not rise", func(g *model.Game) { g.Curves[0].Keys[1].X = 0 }},
		{"keys do not rise", func(g *model.Game) { g.Curves[0].Keys = nil }},
		{"life is not a pool", func(g *model.Game) { g.Life = 0 }},
		{"its maximum is a pool", func(g *model.Game) { g.Attributes[1].Pool = 1 }},
		{"lasting modifier of a pool", func(g *model.Game) { g.Effects[0].Modifiers[0].Attribute = 1 }},
		{"no duration", func(g *model.Game) { g.Effects[0].Duration = none }},
		{"levels do not rise", func(g *model.Game) { g.Profiles[0].MaxLevel = 3 }},
		{"cells do not fill", func(g *model.Game) { g.Items[0].Shape.Height = 2 }},
		{"parameter that the effect does not have", func(g *model.Game) { g.Abilities[0].Effects[0].With[0].Param = 1 }},
		{"variable 1 has no formula", func(g *model.Game) { g.Effects[0].Variables[1].Formula = none }},
		{"variable that is not there", func(g *model.Game) { g.Effects[0].Variables[0].Formula = g.Effects[0].Damage }},
		{"variable that is not there", func(g *model.Game) { node(g, formula.OpVariable).ID = 2 }},
		{"variable as the wrong type", func(g *model.Game) { node(g, formula.OpVariable).ID = 1 }},
		{"variables of another asset", func(g *model.Game) { g.Abilities[0].Cooldown = g.Effects[0].Damage }},
		{"too large with its captures", func(g *model.Game) {
			for i := range int32(60) {
				twice, before := formula.Formula{}, op(formula.OpVariable, formula.Number, i-1)
				if i == 0 {
					before = number(1)
				}
				op(formula.OpAdd, formula.Number, 0, before, before).emit(&twice)
				g.Abilities[0].Variables = append(g.Abilities[0].Variables, model.Variable{When: model.OnApply, Formula: model.FormulaID(len(g.Formulas))})
				g.Formulas = append(g.Formulas, twice)
			}
		}},
		{"not a condition", func(g *model.Game) { g.Effects[0].If = g.Effects[0].Duration }},
		{"not a number", func(g *model.Game) { g.Effects[0].Heal = g.Effects[0].Variables[1].Formula }},
		{"empty or too large", func(g *model.Game) { g.Formulas[0].Nodes = nil }},
		{"empty or too large", func(g *model.Game) { g.Formulas[0].Locals = 1 << 30 }},
		{"is invalid near", func(g *model.Game) { n := node(g, formula.OpMultiply); n.A = n.B }},
		{"is invalid near", func(g *model.Game) { g.Formulas[0].Root().B++ }},
		{"is invalid near", func(g *model.Game) { node(g, formula.OpMultiply).B = formula.None }},
		{"is invalid near", func(g *model.Game) { node(g, formula.OpNumber).Type = formula.Boolean }},
		{"is invalid near", func(g *model.Game) { n := node(g, formula.OpNumber); n.Op = formula.OpLocal }},
		{"is invalid near", func(g *model.Game) { node(g, formula.OpSum).ID = 0 }},
		{"is invalid near", func(g *model.Game) { node(g, formula.OpCurve).ID = 1 }},
		{"is invalid near", func(g *model.Game) { node(g, formula.OpLookup).Text = "steps" }},
		{"is invalid near", func(g *model.Game) { node(g, formula.OpLookup).Text = "text" }},
		{"is invalid near", func(g *model.Game) { g.Tables[0].Key = []int{0, 1} }},
		{"key of Quests is out of order", func(g *model.Game) { g.Tables[0].Columns[0].Ints[1] = 1 }},
		{"key of Quests is not a plain value", func(g *model.Game) { g.Tables[0].Key = []int{5} }},
		{"Quests.steps does not have the values", func(g *model.Game) { g.Tables[0].Column("steps").Ends[0] = 9 }},
		{"Quests.next has a value", func(g *model.Game) { g.Tables[0].Column("next").To = "Nowhere" }},
		{"Quests.odds has a blank", func(g *model.Game) { g.Tables[0].Column("odds").SetNull(0) }},
		{"refers to itself", func(g *model.Game) {
			*g.Tables[0].Columns[0] = table.Column{Name: "id", Type: table.Ref, To: "Quests", Codes: []int32{0, 1}}
		}},
	} {
		game := sample()
		test.spoil(game)
		if _, err := Open(seal(t, tablesOf(game))); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

// A column whose fields are twice the same column, 60 deep, would be 2^60 columns.
func TestSharedPartsCannotMultiply(t *testing.T) {
	w := newWriter(0)
	var column offset
	for range 60 {
		fields := objects(w, slices.DeleteFunc([]offset{column, column}, func(o offset) bool { return o == 0 }), func(o offset) offset { return o })
		w.StartObject(columnSlots)
		w.PrependUOffsetTSlot(columnFields, fields, 0)
		column = w.EndObject()
	}
	columns := objects(w, []offset{column}, func(o offset) offset { return o })
	w.StartObject(tableSlots)
	w.PrependUOffsetTSlot(tableColumns, columns, 0)
	list := objects(w, []offset{w.EndObject()}, func(o offset) offset { return o })
	if _, err := Open(withChecksum(w.finish(list, ""))); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

// FuzzOpen makes the checksum right, so that all the other checks have to hold alone. Its input is
// a list of changes to a good bundle, four bytes each, which keeps the fuzzer's inputs small.
func FuzzOpen(f *testing.F) {
	good := encode(f, typedSample(f))
	f.Add([]byte{})
	f.Add([]byte{0, 0, 0, 8, 200, 1, 1, 255})
	for _, word := range []string{"Damage", "Anywhere", "otherwise", "by_day"} { // near a union, flags, a collapsed record and a map
		at := bytes.Index(good, []byte(word)) - 12
		f.Add([]byte{byte(at), byte(at >> 8), 0, 2})
	}
	f.Fuzz(func(t *testing.T, changes []byte) {
		body := slices.Clone(good[:len(good)-checksumSize])
		for ; len(changes) >= 4; changes = changes[4:] {
			at := (int(changes[0]) | int(changes[1])<<8) % len(body)
			for i := range min(1+int(changes[2]%4), len(body)-at) {
				body[at+i] = changes[3]
			}
		}
		openAndUse(t, body)
	})
}

func TestEveryByteMayBeAnything(t *testing.T) {
	good := encode(t, typedSample(t))
	good = good[:len(good)-checksumSize]
	for i := range good {
		body := slices.Clone(good)
		body[i] += []byte{1, 4, 0xff, 0x80, 0xfc}[i%5]
		openAndUse(t, body)
	}
}

// openAndUse reads all that there is to read of a bundle, if it opens.
func openAndUse(t *testing.T, body []byte) {
	game, err := Open(withChecksum(body))
	if err != nil {
		return
	}
	for _, own := range game.Tables {
		for row := range own.Len() {
			values := own.Row(row)
			_ = own.Record(row).String()
			if len(own.Key) != 1 {
				continue
			}
			if found, _ := own.Find(values[own.Key[0]]); found != row {
				t.Errorf("row %d of %s is found at %d", row, own.Name, found)
			}
		}
	}
	for i := range game.Curves {
		game.Curves[i].At(0.5)
		game.Curves[i].At(7.25)
	}
	for _, effect := range game.Effects {
		if effect.Damage != model.None {
			game.Describe(effect.Damage, effect.Variables)
		}
	}
}
