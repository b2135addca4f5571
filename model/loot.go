package model

import (
	"iter"
	"slices"
)

// A LootTable says what drops. Its formulas read formula.InputLevel, its parameters and counters. Only
// Picks, a Count, a Gain, a Set and the If of an entry in Always have rolls, all discrete, so that the odds are exact.
type LootTable struct {
	Asset
	Variables []Variable // its parameters, and then the counters that it reads
	Always    []LootEntry
	Picks     FormulaID // None is 1
	Nothing   FormulaID // the weight of no drop; None is 0
	Entries   []LootEntry
	Unique    bool      // whether one roll draws each entry at most once
	MaxDrops  FormulaID // a roll ends when this many entries have given items, in nested tables too; None is no limit
}

// A LootEntry gives an item, or rolls another table. The other is None. Both may be None if it changes counters.
type LootEntry struct {
	Item      ItemID
	Loot      LootTableID
	If        FormulaID
	Weight    FormulaID       // None is 1
	Count     FormulaID       // None is 1
	Rarities  []RarityWeight  // by rarity; each item draws its own
	Pity      Pity            // not in Always
	Gain, Set []CounterChange // by counter
	With      []LootArgument  // by parameter
}

// Pity raises the chance of an entry that keeps being missed. In draw number n since the entry last
// came up, the chance has risen by Step * (n - Soft + 1) if n is at least Soft, and is 1 if n is at least Hard.
type Pity struct {
	Counter          CounterID // that holds the count of misses; with None, the entry has a count of its own
	Soft, Step, Hard FormulaID // Soft and Step are both None or both present
}

// NoPity is the Pity of an entry that has none.
var NoPity = Pity{None, None, None, None}

// A LootArgument gives a parameter to a nested table, and to the tables in it that declare it too.
type LootArgument struct {
	Param string
	Value FormulaID
}

// HasMemory reports whether the table itself reads or changes what a player keeps between rolls.
func (t *LootTable) HasMemory() bool {
	return slices.ContainsFunc(t.Variables, func(v Variable) bool { return v.When == FromCounter }) ||
		t.anyEntry(func(e *LootEntry) bool { return e.Pity != NoPity || len(e.Gain)+len(e.Set) > 0 })
}

// IsPlain reports whether the table has only weights and counts, so that no draw depends on another.
func (t *LootTable) IsPlain() bool {
	return !t.HasMemory() && !t.Unique && t.MaxDrops == None && !t.anyEntry(func(e *LootEntry) bool { return len(e.With) > 0 })
}

// AllEntries yields the entries of Always, and then those that are drawn.
func (t *LootTable) AllEntries() iter.Seq[*LootEntry] {
	return func(yield func(*LootEntry) bool) { t.anyEntry(func(e *LootEntry) bool { return !yield(e) }) }
}

func (t *LootTable) anyEntry(match func(*LootEntry) bool) bool {
	for _, entries := range [...][]LootEntry{t.Always, t.Entries} {
		for i := range entries {
			if match(&entries[i]) {
				return true
			}
		}
	}
	return false
}

// A RarityWeight is one of the rarities that an entry's item may have.
type RarityWeight struct {
	Rarity RarityID
	Weight FormulaID
}

// The limits on one roll of a loot table.
const (
	MaxLootCount  = 1_000_000_000_000_000 // the count of one entry, which a float64 must hold exactly
	MaxLootDraws  = 1_000_000             // entries and picks, including those that give nothing
	MaxLootStacks = 100_000               // applies only where items are made, and not to the odds
)

// NestedLoot lists the tables that the entries of a loot table roll.
func (g *Game) NestedLoot(id LootTableID) (nested []LootTableID) {
	for entry := range g.Loot[id].AllEntries() {
		if entry.Loot != None {
			nested = append(nested, entry.Loot)
		}
	}
	return nested
}
