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

// A Table is a loot table whose weights and conditions have been evaluated. Entries that cannot be drawn are
// left out. Do not modify it.
type Table struct {
	Always  []Entry
	Picks   Amount
	Entries []Entry

	choice weightedChoice // among the entries, followed by the weight of no drop
}

// An Entry gives an item or rolls a nested table. One of Item and Loot is model.None.
type Entry struct {
	Item     model.ItemID
	Loot     model.LootTableID
	Chance   float64 // the probability that one pick chooses it; 1 in Always
	Count    Amount
	Rarities []RarityChance // at least one

	choice   weightedChoice // among the rarities
	fungible bool
}

// A RarityChance is how likely an entry's item is to have a rarity, which may be model.None.
type RarityChance struct {
	Rarity model.RarityID
	Chance float64
}

var noRarity = []RarityChance{{model.None, 1}}

// An Amount is a count or a number of picks, which may be random.
type Amount struct {
	Path string // of its formula

	fixed            float64
	condition, value *gas.Formula // either may be nil; the amount is 0 if the condition is false
	in               *gas.Inputs
}

// Draw returns the amount, making its rolls if it has any.
func (a *Amount) Draw() (int64, error) {
	if a.condition != nil {
		if holds, err := a.condition.Eval(a.in); holds == 0 {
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

// amount evaluates a formula now if it can. One that has rolls is left for Draw. So is one that fails, because
// that is an error only if its entry is drawn.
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

// Table returns the root table or a nested one. A table is evaluated when it is first reached, so one that is
// invalid at this level is an error only if it can be drawn.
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
	t := &Table{Picks: e.amount(asset.Picks), choice: l.d.newChoice("loot." + asset.Name + ".entries")}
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

func (e *evaluator) addAlways(t *Table, source *model.LootEntry) error {
	rollsCondition := hasRoll(e.d.game, source.If)
	if !rollsCondition {
		if holds, err := e.eval(source.If, 1); holds == 0 {
			return err
		}
	}
	entry, err := e.entry(source, 1)
	if rollsCondition {
		entry.Count.condition, entry.Count.Path = e.d.link(source.If), cmp.Or(entry.Count.Path, e.d.game.Formulas[source.If].Path)
	}
	t.Always = append(t.Always, entry)
	return err
}

func (e *evaluator) addEntries(t *Table, asset *model.LootTable) error {
	anyHolds := false
	t.Entries, t.choice.cumulative = make([]Entry, 0, len(asset.Entries)), make([]float64, 0, len(asset.Entries)+1)
	for i := range asset.Entries {
		source := &asset.Entries[i]
		weight, err := e.eval(source.If, 1)
		if weight != 0 {
			anyHolds = true
			weight, err = e.addWeight(&t.choice, source.Weight, 1)
		}
		if weight > 0 {
			var entry Entry
			entry, err = e.entry(source, weight)
			t.Entries = append(t.Entries, entry)
		}
		if err != nil {
			return err
		}
	}
	if _, err := e.addWeight(&t.choice, asset.Nothing, 0); err != nil {
		return err
	}
	if anyHolds && t.choice.total() == 0 {
		return zeroWeightsError("loot." + asset.Name + ".entries")
	}
	for i := range t.Entries {
		t.Entries[i].Chance /= t.choice.total()
	}
	return nil
}

func (e *evaluator) entry(source *model.LootEntry, chance float64) (Entry, error) {
	entry := Entry{Item: source.Item, Loot: source.Loot, Chance: chance, Count: e.amount(source.Count)}
	if len(source.Rarities) == 0 {
		entry.Rarities = noRarity
		entry.fungible = entry.Item != model.None && Fungible(e.d.game, entry.Item, model.None)
		return entry, nil
	}
	path := e.d.game.Formulas[source.Rarities[0].Weight].Path
	path = path[:max(0, strings.LastIndexByte(path, '.'))]
	entry.choice = e.d.newChoice(path)
	for _, rarity := range source.Rarities {
		weight, err := e.addWeight(&entry.choice, rarity.Weight, 1)
		if err != nil {
			return entry, err
		}
		if weight > 0 {
			entry.Rarities = append(entry.Rarities, RarityChance{rarity.Rarity, weight})
		}
	}
	if len(entry.Rarities) == 0 {
		return entry, zeroWeightsError(path)
	}
	for i := range entry.Rarities {
		entry.Rarities[i].Chance /= entry.choice.total()
	}
	return entry, nil
}
