package model

import (
	"cmp"
	"slices"

	"gasctl/model/formula"
	"gasctl/table"
)

// A Quantity is one of the numbers of a player.
type Quantity struct {
	Kind   QuantityKind
	ID     int32    // of a counter or an item
	Rarity RarityID // of an item; None counts all rarities
}

// QuantityKind says what a Quantity counts.
type QuantityKind uint8

// The kinds. Activities cannot change the level or the day directly.
const (
	LevelQuantity QuantityKind = iota
	DayQuantity
	XPQuantity
	CounterQuantity
	ItemQuantity
)

// The quantities that every player has.
var (
	PlayerLevel = Quantity{LevelQuantity, None, None}
	PlayerDay   = Quantity{DayQuantity, None, None}
	PlayerXP    = Quantity{XPQuantity, None, None}
)

// OfCounter returns the quantity that is the value of a counter.
func OfCounter(id CounterID) Quantity { return Quantity{CounterQuantity, int32(id), None} }

// OfItem returns the quantity that counts an item in all rarities.
func OfItem(id ItemID) Quantity { return Quantity{ItemQuantity, int32(id), None} }

// Compare orders quantities by kind, and then by name.
func (q Quantity) Compare(other Quantity) int {
	return cmp.Or(cmp.Compare(q.Kind, other.Kind), cmp.Compare(q.ID, other.ID), cmp.Compare(q.Rarity, other.Rarity))
}

// SortedQuantities returns some quantities in order, each once.
func SortedQuantities(all []Quantity) []Quantity {
	return slices.Compact(slices.SortedFunc(slices.Values(all), Quantity.Compare))
}

// QuantityAsset returns the counter or the item of a quantity. For any other, it has only a name.
func (g *Game) QuantityAsset(q Quantity) *Asset {
	switch q.Kind {
	case CounterQuantity:
		return &g.Counters[q.ID].Asset
	case ItemQuantity:
		return &g.Items[q.ID].Asset
	default:
		return &Asset{Name: [...]string{LevelQuantity: "level", DayQuantity: "day", XPQuantity: "xp"}[q.Kind]}
	}
}

// QuantityName returns the name of a quantity. If that has two meanings, it starts with its kind: "items.Gold".
func (g *Game) QuantityName(q Quantity) string {
	name := g.QuantityAsset(q).Name
	builtIn := name == "level" || name == "xp"
	switch {
	case q.Rarity != None:
		return name + "/" + g.Rarities[q.Rarity].Name
	case q.Kind == ItemQuantity && (builtIn || Find[CounterID](g.Counters, name) != None):
		return "items." + name
	case q.Kind == CounterQuantity && (builtIn || Find[ItemID](g.Items, name) != None):
		return "counters." + name
	}
	return name
}

// A PlayerFormula is a formula about a player. Its variable number i is the quantity Reads[i], and it has no inputs.
type PlayerFormula struct {
	formula.Formula
	Reads []Quantity
}

// Amounts are the `cost`, `gain`, `set` or `start` of an asset: a formula for each quantity, or else a table's cell.
type Amounts struct {
	Named []Amount // a cost as written, and the others by quantity
	Cell  *AmountsCell
}

// An Amount is a formula for a quantity.
type Amount struct {
	Quantity
	Value *PlayerFormula
}

// A FixedAmount is a number for a quantity.
type FixedAmount struct {
	Quantity
	Value float64
}

// An AmountsCell is a look-up in a column whose cells list items and counts.
type AmountsCell struct {
	Path  string
	Table *table.Table
	Key   []*PlayerFormula
	Rows  [][]FixedAmount // what the column has in each row; a quantity appears once in a row
}

// Quantities lists all that the amounts can be about. One may appear twice.
func (a *Amounts) Quantities() (all []Quantity) {
	for _, named := range a.Named {
		all = append(all, named.Quantity)
	}
	if a.Cell != nil {
		for _, fixed := range slices.Concat(a.Cell.Rows...) {
			all = append(all, fixed.Quantity)
		}
	}
	return all
}

func (a *Amounts) formulas() (all []*PlayerFormula) {
	if a.Cell != nil {
		return a.Cell.Key
	}
	for _, named := range a.Named {
		all = append(all, named.Value)
	}
	return all
}
