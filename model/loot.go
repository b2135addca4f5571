package model

// A LootTable says what drops. Its formulas read formula.InputLevel and its parameters. Only Picks,
// a Count and the If of an entry in Always have rolls, all discrete, so that the odds are exact.
type LootTable struct {
	Asset
	Variables []Variable // parameters only
	Always    []LootEntry
	Picks     FormulaID // None is 1
	Nothing   FormulaID // the weight of no drop; None is 0
	Entries   []LootEntry
}

// A LootEntry gives an item, or rolls another table. The other is None.
type LootEntry struct {
	Item     ItemID
	Loot     LootTableID
	If       FormulaID
	Weight   FormulaID      // None is 1
	Count    FormulaID      // None is 1
	Rarities []RarityWeight // by rarity; each item draws its own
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
