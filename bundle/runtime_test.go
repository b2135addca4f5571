package bundle

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/sim/fight"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/table"
	"gasctl/validate"
)

// arena compiles testdata/arena.
func arena(tb testing.TB) *model.Game { return compiled(tb, "testdata/arena") }

func compiled(tb testing.TB, folder string) *model.Game {
	var report diag.List
	result := validate.Project(loader.Read(os.DirFS(folder), &report).Resolve(nil, &report), &report)
	if found := report.Sorted(); found.Count(diag.Error) > 0 {
		tb.Fatal(found)
	}
	return result.Game
}

// play has the first unit fight the last, which wears the first item, and returns what happens.
func play(game *model.Game) (events []gas.Event, err error) {
	if len(game.Units) == 0 || len(game.Items) == 0 {
		return nil, nil
	}
	scenario := &model.Scenario{
		Duration:  15,
		Attackers: []model.Loadout{{Level: 2}},
		Defenders: []model.Loadout{{Unit: model.UnitID(len(game.Units) - 1), Extras: []model.LoadoutExtra{{Effect: model.None}}}},
	}
	f, err := fight.New(gas.NewWorld(game), scenario, fight.LineUp(game, scenario, 1))
	if err != nil {
		return nil, err
	}
	f.World().Listen(func(event gas.Event) {
		if event.Source, event.Target = nil, nil; len(events) < 1000 {
			events = append(events, event)
		}
	})
	_, err = f.Run(1, 0)
	return events, err
}

// live does what a server may outside a fight. Errors are fine answers, so it only counts the items that it got to wear.
func live(game *model.Game) (worn int) {
	world, dropper := gas.NewWorld(game), inventory.NewDropper(game, 1)
	unit, err := world.Spawn(gas.Recruit{})
	if err != nil {
		return 0
	}
	for id, m := range game.Magnitudes {
		_, _ = world.Evaluate(model.MagnitudeID(id), &gas.Inputs{Variables: make([]float64, len(m.Params))})
	}
	var items []*inventory.Item
	for id := range model.LootTableID(len(game.Loot)) {
		if loot, err := dropper.Loot(id, inventory.Terms{Level: 3}); err == nil {
			counters := dropper.NewCounters()
			for range 3 {
				rolled, _ := loot.RollFor(counters, nil)
				items = append(items, rolled[:min(len(rolled), 3)]...)
			}
		}
	}
	for _, item := range items {
		bag := inventory.New(game, &game.Containers[0].Shape, unit)
		bag.Place(item, inventory.Cell{})
		bag.Identify(inventory.Cell{})
		_, _ = dropper.Modifiers(item)
		if done, _, _ := bag.Equip(inventory.Cell{}); done {
			worn++
		}
	}
	for id := range model.AffixID(len(game.Affixes)) {
		extra := model.LoadoutExtra{Effect: model.None, Affixes: []model.LoadoutAffix{{Affix: id}}}
		_, _ = world.Spawn(gas.Recruit{Loadout: model.Loadout{Extras: []model.LoadoutExtra{extra}}})
	}
	_ = unit.GainXP(35)
	for id := range model.AttributeID(len(game.Attributes)) {
		_, _ = unit.Explain(id)
	}
	return worn
}

func TestWhatDropsCannotReadAUnitOrRollItself(t *testing.T) {
	ofUnit := func(g *model.Game) model.FormulaID {
		return g.Attributes[model.Find[model.AttributeID](g.Attributes, "MaxHealth")].Default
	}
	for _, test := range []struct {
		want  string
		spoil func(g *model.Game)
	}{
		{"reads a unit", func(g *model.Game) { g.Items[0].Variables[0].Formula = ofUnit(g) }},
		{"reads a unit", func(g *model.Game) { g.Affixes[0].Weight = ofUnit(g) }},
		{"reads a unit", func(g *model.Game) { g.Rarities[0].Counts[0].Weight = ofUnit(g) }},
		{"reads a unit", func(g *model.Game) { g.Loot[1].Variables[0].Formula = ofUnit(g) }},
		{"reads a unit", func(g *model.Game) { g.Loot[1].Entries[0].Count = ofUnit(g) }},
		{"reads a unit", func(g *model.Game) { g.Loot[0].Entries[0].Rarities[0].Weight = ofUnit(g) }},
		{"calculated later", func(g *model.Game) {
			g.Affixes[0].Variables[0].When, g.Affixes[0].Variables[1].When = model.Let, model.OnDrop
		}},
		{"nothing can give", func(g *model.Game) { g.Items[0].Variables[0] = model.Variable{When: model.Param, Formula: model.None} }},
		{"not a parameter", func(g *model.Game) { g.Loot[1].Variables[0].When = model.OnDrop }},
		{"rolls itself", func(g *model.Game) { g.Loot[0].Entries[0].Item, g.Loot[0].Entries[0].Loot = model.None, 1 }},
	} {
		game := arena(t)
		test.spoil(game)
		if _, err := Open(seal(t, tablesOf(game))); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestABundlePlaysAsItsSourcesDo(t *testing.T) {
	game := arena(t)
	want, err := play(game)
	if err != nil || len(want) < 30 {
		t.Fatalf("the sources give %d events, and %v", len(want), err)
	}
	if got, err := play(open(t, encode(t, game))); err != nil || !slices.Equal(got, want) {
		t.Errorf("the bundle gives %v, %v", got, err)
	}
	if got, want := live(open(t, encode(t, game))), live(game); got != want || want < 3 {
		t.Errorf("%d items are worn from the bundle, and %d from the sources", got, want)
	}
}

// A cell is one element of a column, which can be set to a number.
type cell func(to float64)

func cellsOf(columns []*table.Column) []cell {
	var cells []cell
	for _, c := range columns {
		for i := range c.Ints {
			cells = append(cells, func(to float64) { c.Ints[i] = int64(to) })
		}
		for i := range c.Floats {
			cells = append(cells, func(to float64) { c.Floats[i] = to })
		}
		for i := 0; i < len(c.Codes) && c.Type != table.Text; i++ {
			cells = append(cells, func(to float64) {
				if c.Codes[i] = int32(to); c.Optional && !c.List {
					c.Nulls = slices.Clone(c.Nulls)
					if c.SetNull(i); to >= 0 {
						c.Nulls[i/8] &^= 1 << (i % 8)
					}
				}
			})
		}
		cells = append(cells, cellsOf(c.Fields)...)
	}
	return cells
}

// playChanged sets cells of a bundle, three bytes saying which and to what, and plays it if it opens.
func playChanged(t *testing.T, good, changes []byte) {
	tables, err := Tables(slices.Clone(good))
	if err != nil {
		t.Fatal(err)
	}
	var cells []cell
	for _, stored := range tables {
		cells = append(cells, cellsOf(stored.Columns)...)
	}
	odd := []float64{-1, -7, 0.001, 1e-300, 1e9, 1<<31 - 1, 1e300, -1e300}
	for ; len(changes) >= 3; changes = changes[3:] {
		to := float64(changes[2] % 64)
		if changes[2] >= 192 {
			to = odd[changes[2]%8]
		}
		cells[(int(changes[0])|int(changes[1])<<8)%len(cells)](to)
	}
	if game, err := Open(seal(t, tables)); err == nil {
		_, _ = play(game) // an error is a fine answer; a panic or a hang is not
		live(game)
	}
}

// FuzzPlay holds the checks of Open to what the runtime relies on.
func FuzzPlay(f *testing.F) {
	good := encode(f, arena(f))
	f.Add([]byte{0, 1, 2, 9, 2, 192})
	f.Fuzz(func(t *testing.T, changes []byte) { playChanged(t, good, changes) })
}

// FuzzPlayAdditions is FuzzPlay for the tables and columns of format 2.
func FuzzPlayAdditions(f *testing.F) {
	game := compiled(f, "testdata/teams")
	if events, err := play(game); err != nil || len(events) < 30 {
		f.Fatalf("the sources give %d events, and %v", len(events), err)
	}
	good := encode(f, game)
	f.Add([]byte{0, 1, 2, 9, 2, 192})
	f.Fuzz(func(t *testing.T, changes []byte) { playChanged(t, good, changes) })
}

func TestNoChangedCellHarmsTheRuntime(t *testing.T) {
	good := encode(t, arena(t))
	for i := range 1500 {
		playChanged(t, good, []byte{byte(i), byte(i >> 8), []byte{0, 1, 2, 192, 197}[i%5]})
	}
}
