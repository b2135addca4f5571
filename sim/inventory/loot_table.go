package inventory

import (
	"cmp"
	"strings"

	"gasctl/model"
	"gasctl/sim/gas"
)

// Unlimited is the max_drops of a table that has none.
const Unlimited = model.MaxLootCount

// A Table is a loot table with its level and parameters. Whatever depends on only those has been
// evaluated, and entries that this rules out are left out. Do not modify it.
//
// Its methods are the steps of a roll, for a program that follows every outcome. They read and change
// the counters of [Loot.Use].
type Table struct {
	ID      model.LootTableID
	Always  []Entry
	Picks   Amount
	Entries []Entry
	Unique  bool

	loot      *Loot
	arguments *arguments
	in        counterInputs
	maxDrops  Amount
	choice    weightedChoice // among the entries, followed by no drop
	varying   *varyingDraw   // nil if every draw has the same chances
}

// An Entry gives an item or rolls a nested table. At least one of Item and Loot is model.None.
type Entry struct {
	Item     model.ItemID
	Loot     model.LootTableID
	Chance   float64 // the probability that one pick chooses it, unless that varies; 1 in Always
	Count    Amount
	Rarities []RarityChance // at least one; in a table that is not plain, set when the entry is taken
	Source   *model.LootEntry

	rarityWeights []number       // nil if Rarities is final
	choice        weightedChoice // among the rarities
	fungible      bool
	changes       []counterChange
	with          []argument
	nested        *Table // once it is known, unless `with` varies
}

// A RarityChance is how likely an entry's item is to have a rarity, which may be model.None.
type RarityChance struct {
	Rarity model.RarityID
	Chance float64
}

var noRarity = []RarityChance{{model.None, 1}}

// Table returns the root table or a nested one, with the parameters of the Terms. A table is evaluated when it is
// first reached, so one that is invalid at this level is an error only if it can be drawn.
func (l *Loot) Table(id model.LootTableID) (*Table, error) { return l.table(id, l.arguments.first) }

func (l *Loot) table(id model.LootTableID, given *arguments) (*Table, error) {
	if t := given.tables[id]; t != nil {
		return t, nil
	}
	asset := &l.d.game.Loot[id]
	t := &Table{ID: id, Unique: asset.Unique, loot: l, arguments: given, in: newCounterInputs(l.d.game, asset.Variables)}
	if err := t.bindParams(asset); err != nil {
		return nil, err
	}
	b := tableBuilder{evaluator{d: l.d, in: t.in.Inputs, counters: len(t.in.counters)}, t, asset, asset.IsPlain()}
	t.Picks, t.maxDrops, t.choice = b.amount(asset.Picks, 1), b.amount(asset.MaxDrops, Unlimited), l.d.newChoice("loot."+asset.Name+".entries")
	for i := range asset.Always {
		if err := b.addAlways(&asset.Always[i]); err != nil {
			return nil, err
		}
	}
	if b.drawVaries() {
		b.addVaryingEntries()
	} else if err := b.addEntries(); err != nil {
		return nil, err
	}
	given.tables[id] = t
	return t, nil
}

func (t *Table) bindParams(asset *model.LootTable) (err error) {
	t.in.Level = gas.Given(float64(max(t.loot.terms.Level, 1)))
	for i, param := range asset.Variables[:len(asset.Variables)-len(t.in.counters)] {
		x, given := t.loot.arguments.find(t.arguments, param.Name)
		switch {
		case given:
		case param.Formula == model.None:
			err = gas.Errorf(gas.MissingField, "loot."+asset.Name+".params", "the parameter %q has no default, and is not given", param.Name)
		default:
			x, err = t.loot.d.eval(param.Formula, t.in.Inputs)
		}
		if err != nil {
			return err
		}
		t.in.Variables[i] = x
	}
	return nil
}

// A tableBuilder fills in a Table.
type tableBuilder struct {
	evaluator
	t     *Table
	asset *model.LootTable
	plain bool
}

func (b *tableBuilder) addAlways(source *model.LootEntry) error {
	varies := hasRoll(b.d.game, source.If) || b.readsCounter(source.If)
	if !varies {
		if holds, err := b.eval(source.If, 1); holds == 0 {
			return err
		}
	}
	entry, err := b.entry(source, 1)
	if varies {
		entry.Count.condition, entry.Count.Path = b.number(source.If, 1), cmp.Or(entry.Count.Path, b.d.game.Formulas[source.If].Path)
	}
	b.t.Always = append(b.t.Always, entry)
	return err
}

func (b *tableBuilder) addEntries() error {
	t, anyHolds := b.t, false
	t.Entries, t.choice.cumulative = make([]Entry, 0, len(b.asset.Entries)), make([]float64, 0, len(b.asset.Entries)+1)
	for i := range b.asset.Entries {
		source := &b.asset.Entries[i]
		weight, err := b.eval(source.If, 1)
		if weight != 0 {
			anyHolds = true
			weight, err = b.addWeight(&t.choice, source.Weight, 1)
		}
		if weight > 0 {
			var entry Entry
			entry, err = b.entry(source, weight)
			t.Entries = append(t.Entries, entry)
		}
		if err != nil {
			return err
		}
	}
	if _, err := b.addWeight(&t.choice, b.asset.Nothing, 0); err != nil {
		return err
	}
	if anyHolds && t.choice.total() == 0 {
		return zeroWeightsError(t.choice.path)
	}
	for i := range t.Entries {
		t.Entries[i].Chance /= t.choice.total()
	}
	return nil
}

// entry can fail only in a plain table. In any other, the rarities are weighed when the entry is taken.
func (b *tableBuilder) entry(source *model.LootEntry, chance float64) (Entry, error) {
	entry := Entry{Item: source.Item, Loot: source.Loot, Chance: chance, Count: b.amount(source.Count, 1), Source: source}
	for _, gain := range source.Gain {
		entry.changes = append(entry.changes, counterChange{counter: gain.Counter, amount: b.number(gain.Value, 0)})
	}
	for _, set := range source.Set {
		entry.changes = append(entry.changes, counterChange{counter: set.Counter, amount: b.number(set.Value, 0), replaces: true})
	}
	for _, given := range source.With {
		entry.with = append(entry.with, argument{given.Param, b.number(given.Value, 0)})
	}
	if len(source.Rarities) == 0 {
		entry.Rarities = noRarity
		entry.fungible = entry.Item != model.None && Fungible(b.d.game, entry.Item, model.None)
		return entry, nil
	}
	path := b.d.game.Formulas[source.Rarities[0].Weight].Path
	entry.choice = b.d.newChoice(path[:max(0, strings.LastIndexByte(path, '.'))])
	for _, rarity := range source.Rarities {
		entry.rarityWeights = append(entry.rarityWeights, b.number(rarity.Weight, 1))
	}
	if !b.plain {
		return entry, nil
	}
	return entry, entry.weighRarities(b.d.game)
}

func (e *Entry) weighRarities(game *model.Game) error {
	e.Rarities, e.choice.cumulative = e.Rarities[:0], e.choice.cumulative[:0]
	final := true
	for i, rarity := range e.Source.Rarities {
		weight, err := e.rarityWeights[i].weight(game, rarity.Weight, e.choice.total())
		if err != nil {
			return err
		}
		if final = final && e.rarityWeights[i].formula == nil; weight > 0 {
			e.Rarities, e.choice.cumulative = append(e.Rarities, RarityChance{rarity.Rarity, weight}), append(e.choice.cumulative, e.choice.total()+weight)
		}
	}
	if len(e.Rarities) == 0 {
		return zeroWeightsError(e.choice.path)
	}
	for i := range e.Rarities {
		e.Rarities[i].Chance /= e.choice.total()
	}
	if final {
		e.rarityWeights = nil
	}
	return nil
}
