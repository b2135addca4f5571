package inventory

import (
	"cmp"
	"math"
	"strings"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A Table is a loot table with its weights and conditions worked out. What cannot be drawn is left
// out. Do not change it.
type Table struct {
	Always  []Entry
	Picks   Amount
	Entries []Entry

	wheel wheel // the entries, and then nothing
}

// An Entry gives an item, or rolls a table. The other is model.None.
type Entry struct {
	Item     model.ItemID
	Loot     model.LootTableID
	Chance   float64 // that a pick falls on it; 1 in Always
	Count    Amount
	Rarities []RarityChance // at least one

	wheel wheel // the rarities
	alike bool
}

// A RarityChance is how likely an entry's item is to have a rarity, which may be model.None.
type RarityChance struct {
	Rarity model.RarityID
	Chance float64
}

var noRarity = []RarityChance{{model.None, 1}}

// An Amount is a whole number that may be rolled.
type Amount struct {
	Path string // of its formula

	fixed       float64
	gate, value *gas.Formula // either may be nil; unless the gate holds, the amount is 0
	in          *gas.Inputs
}

// Draw works the amount out.
func (a *Amount) Draw() (int64, error) {
	if a.gate != nil {
		if holds, err := a.gate.Eval(a.in); holds == 0 {
			return 0, err
		}
	}
	x := a.fixed
	if a.value != nil {
		var err error
		if x, err = a.value.Eval(a.in); err != nil {
			return 0, err
		}
		x = formula.Snap(x)
	}
	if x < 0 || x != math.Trunc(x) {
		return 0, gas.Errorf(gas.OutOfRange, a.Path, "it comes to %s, and must be a whole number from 0; floor, round and max can make it one", table.FormatFloat(x))
	}
	return int64(min(x, 1<<53)), nil
}

func (d *Dropper) amount(id model.FormulaID, in *gas.Inputs) Amount {
	if id == model.None {
		return Amount{fixed: 1, in: in}
	}
	f := &d.game.Formulas[id]
	if x, constant := f.Constant(); constant {
		return Amount{Path: f.Path, fixed: formula.Snap(x), in: in}
	}
	return Amount{Path: f.Path, value: d.link(id), in: in}
}

// Table returns the table that is rolled, or one that an Entry leads to. Each is worked out when it
// is first reached, so one that makes no sense at this level does no harm unless it can be drawn.
func (l *Loot) Table(id model.LootTableID) (*Table, error) {
	if t := l.tables[id]; t != nil {
		return t, nil
	}
	asset := &l.d.game.Loot[id]
	in, err := l.inputs(asset)
	if err != nil {
		return nil, err
	}
	t := &Table{Picks: l.d.amount(asset.Picks, in), wheel: l.d.newWheel("loot." + asset.Name + ".entries")}
	for i := range asset.Always {
		if err := l.d.addAlways(t, &asset.Always[i], in); err != nil {
			return nil, err
		}
	}
	if err := l.d.addEntries(t, asset, in); err != nil {
		return nil, err
	}
	l.tables[id] = t
	return t, nil
}

func (l *Loot) inputs(asset *model.LootTable) (*gas.Inputs, error) {
	in := &gas.Inputs{Level: gas.Given(float64(max(l.terms.Level, 1)))}
	for _, param := range asset.Variables {
		x, given := l.terms.With[param.Name]
		var err error
		switch {
		case given:
		case param.Formula == model.None:
			err = gas.Errorf(gas.MissingField, "loot."+asset.Name+".params", "the parameter %q has no default, and is not given", param.Name)
		default:
			x, err = l.d.eval(param.Formula, in, 0)
		}
		if err != nil {
			return nil, err
		}
		in.Variables = append(in.Variables, x)
	}
	return in, nil
}

func (d *Dropper) addAlways(t *Table, written *model.LootEntry, in *gas.Inputs) error {
	gated := hasRoll(d.game, written.If)
	if !gated {
		if holds, err := d.eval(written.If, in, 1); holds == 0 {
			return err
		}
	}
	entry, err := d.entry(written, in, 1)
	if gated {
		entry.Count.gate, entry.Count.Path = d.link(written.If), cmp.Or(entry.Count.Path, d.game.Formulas[written.If].Path)
	}
	t.Always = append(t.Always, entry)
	return err
}

func (d *Dropper) addEntries(t *Table, asset *model.LootTable, in *gas.Inputs) error {
	anyHolds := false
	t.Entries, t.wheel.ends = make([]Entry, 0, len(asset.Entries)), make([]float64, 0, len(asset.Entries)+1)
	for i := range asset.Entries {
		written := &asset.Entries[i]
		weight, err := d.eval(written.If, in, 1)
		if weight != 0 {
			anyHolds = true
			weight, err = d.weigh(&t.wheel, written.Weight, in, 1)
		}
		if weight > 0 {
			var entry Entry
			entry, err = d.entry(written, in, weight)
			t.Entries = append(t.Entries, entry)
		}
		if err != nil {
			return err
		}
	}
	if _, err := d.weigh(&t.wheel, asset.Nothing, in, 0); err != nil {
		return err
	}
	if anyHolds && t.wheel.total() == 0 {
		return allZero("loot." + asset.Name + ".entries")
	}
	for i := range t.Entries {
		t.Entries[i].Chance /= t.wheel.total()
	}
	return nil
}

func (d *Dropper) entry(written *model.LootEntry, in *gas.Inputs, chance float64) (Entry, error) {
	e := Entry{Item: written.Item, Loot: written.Loot, Chance: chance, Count: d.amount(written.Count, in)}
	if len(written.Rarities) == 0 {
		e.Rarities = noRarity
		e.alike = e.Item != model.None && Alike(d.game, e.Item, model.None)
		return e, nil
	}
	path := d.game.Formulas[written.Rarities[0].Weight].Path
	path = path[:max(0, strings.LastIndexByte(path, '.'))]
	e.wheel = d.newWheel(path)
	for _, rarity := range written.Rarities {
		weight, err := d.weigh(&e.wheel, rarity.Weight, in, 1)
		if err != nil {
			return e, err
		}
		if weight > 0 {
			e.Rarities = append(e.Rarities, RarityChance{rarity.Rarity, weight})
		}
	}
	if len(e.Rarities) == 0 {
		return e, allZero(path)
	}
	for i := range e.Rarities {
		e.Rarities[i].Chance /= e.wheel.total()
	}
	return e, nil
}
