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
	if x > model.MaxLootCount {
		return 0, gas.Errorf(gas.Limit, a.Path, "it comes to %s, and the limit is %d", table.FormatFloat(x), int64(model.MaxLootCount))
	}
	return int64(x), nil
}

// amount leaves a formula for Draw if it rolls, or fails: its entry may never be drawn.
func (e *evaluator) amount(id model.FormulaID) Amount {
	a := Amount{fixed: 1, in: e.in}
	if id == model.None {
		return a
	}
	f := &e.d.game.Formulas[id]
	if a.Path = f.Path; !f.HasRoll() {
		if x, err := e.eval(id, 1); err == nil {
			a.fixed = formula.Snap(x)
			return a
		}
	}
	a.value = e.d.link(id)
	return a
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
	e := &evaluator{d: l.d, in: in}
	t := &Table{Picks: e.amount(asset.Picks), wheel: l.d.newWheel("loot." + asset.Name + ".entries")}
	for i := range asset.Always {
		if err := e.addAlways(t, &asset.Always[i]); err != nil {
			return nil, err
		}
	}
	if err := e.addEntries(t, asset); err != nil {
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
			x, err = l.d.eval(param.Formula, in)
		}
		if err != nil {
			return nil, err
		}
		in.Variables = append(in.Variables, x)
	}
	return in, nil
}

func (e *evaluator) addAlways(t *Table, written *model.LootEntry) error {
	gated := hasRoll(e.d.game, written.If)
	if !gated {
		if holds, err := e.eval(written.If, 1); holds == 0 {
			return err
		}
	}
	entry, err := e.entry(written, 1)
	if gated {
		entry.Count.gate, entry.Count.Path = e.d.link(written.If), cmp.Or(entry.Count.Path, e.d.game.Formulas[written.If].Path)
	}
	t.Always = append(t.Always, entry)
	return err
}

func (e *evaluator) addEntries(t *Table, asset *model.LootTable) error {
	anyHolds := false
	t.Entries, t.wheel.ends = make([]Entry, 0, len(asset.Entries)), make([]float64, 0, len(asset.Entries)+1)
	for i := range asset.Entries {
		written := &asset.Entries[i]
		weight, err := e.eval(written.If, 1)
		if weight != 0 {
			anyHolds = true
			weight, err = e.weigh(&t.wheel, written.Weight, 1)
		}
		if weight > 0 {
			var entry Entry
			entry, err = e.entry(written, weight)
			t.Entries = append(t.Entries, entry)
		}
		if err != nil {
			return err
		}
	}
	if _, err := e.weigh(&t.wheel, asset.Nothing, 0); err != nil {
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

func (e *evaluator) entry(written *model.LootEntry, chance float64) (Entry, error) {
	entry := Entry{Item: written.Item, Loot: written.Loot, Chance: chance, Count: e.amount(written.Count)}
	if len(written.Rarities) == 0 {
		entry.Rarities = noRarity
		entry.alike = entry.Item != model.None && Alike(e.d.game, entry.Item, model.None)
		return entry, nil
	}
	path := e.d.game.Formulas[written.Rarities[0].Weight].Path
	path = path[:max(0, strings.LastIndexByte(path, '.'))]
	entry.wheel = e.d.newWheel(path)
	for _, rarity := range written.Rarities {
		weight, err := e.weigh(&entry.wheel, rarity.Weight, 1)
		if err != nil {
			return entry, err
		}
		if weight > 0 {
			entry.Rarities = append(entry.Rarities, RarityChance{rarity.Rarity, weight})
		}
	}
	if len(entry.Rarities) == 0 {
		return entry, allZero(path)
	}
	for i := range entry.Rarities {
		entry.Rarities[i].Chance /= entry.wheel.total()
	}
	return entry, nil
}
