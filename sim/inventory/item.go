package inventory

import (
	"math"
	"math/bits"
	"reflect"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// An Item is an instance of an asset, or several that are alike. It shares no memory with any other.
type Item struct {
	ID         model.ItemID
	Count      int64 // in a grid, at most the stack limit; 0 once it has all joined other stacks
	Level      int32
	Rarity     model.RarityID // or model.None
	Identified bool
	Rolls      []float64 // of the asset's own formulas, as gas.World.RollDrop gives them
	Affixes    []Affix   // prefixes first; a player sees them only once it is identified

	kept        bool         // whether it is in a grid, worn or held
	game        *model.Game  // whose ids it holds; nil if no Dropper made it
	adjustments []Adjustment // from Restore; never modified afterwards
}

// An Affix is one of an item's affixes, with its rolls.
type Affix struct {
	ID    model.AffixID
	Rolls []float64
}

// Clone returns an item that is like this one, and in no place.
func (item *Item) Clone() *Item {
	clone := *item
	clone.Rolls, clone.Affixes, clone.kept = slices.Clone(item.Rolls), slices.Clone(item.Affixes), false
	for i := range clone.Affixes {
		clone.Affixes[i].Rolls = slices.Clone(item.Affixes[i].Rolls)
	}
	return &clone
}

// belongsTo reports whether the item's ids mean the same in a game as in the one that made it.
func (item *Item) belongsTo(game *model.Game) bool {
	if item.game == nil {
		return gas.CheckID("item", item.ID, game.Items) == nil
	}
	return sameGame(item.game, game)
}

// sameGame is also true for two copies of one bundle, though comparing those is slow. It leaves out
// the project's own tables, which have mutable indexes and give no id a meaning.
func sameGame(a, b *model.Game) bool {
	if a == b {
		return true
	}
	x, y := *a, *b
	x.Tables, y.Tables = nil, nil
	return reflect.DeepEqual(x, y)
}

// Gear converts the item for gas.Unit.Equip, which refuses it if the item is from another bundle.
func (item *Item) Gear(game *model.Game) gas.Gear {
	if !item.belongsTo(game) {
		return gas.Gear{Game: item.game, Item: model.None}
	}
	gear := gas.Gear{Game: game, Item: item.ID, Level: item.Level, Drop: item.Rolls}
	for _, affix := range item.Affixes {
		gear.Extras = append(gear.Extras, gas.AffixBonus(&game.Affixes[affix.ID], affix.Rolls))
	}
	return gear
}

// stackLimit is how many of it share a place.
func (item *Item) stackLimit(game *model.Game) int64 {
	if item.Rarity != model.None || len(item.Affixes) > 0 {
		return 1
	}
	return int64(game.Items[item.ID].Stack)
}

// stacksWith reports whether nothing that matters would be lost if the two were one stack.
func (item *Item) stacksWith(other *Item, game *model.Game) bool {
	return item.ID == other.ID && item.stackLimit(game) > 1 && other.stackLimit(game) > 1 && slices.Equal(item.Rolls, other.Rolls) &&
		(item.Level == other.Level || !readsLevel(game, &game.Items[item.ID].Bonus))
}

// A stackKind is the same for items that stack with one another, and for few others.
type stackKind struct {
	id    model.ItemID
	rolls uint64
}

func (item *Item) stackKind() stackKind {
	kind := stackKind{id: item.ID}
	for _, x := range item.Rolls {
		kind.rolls = bits.RotateLeft64(kind.rolls, 17) ^ math.Float64bits(x+0) // -0 + 0 is 0
	}
	return kind
}

// split takes up to n off it. If that is all there is, the part is the item itself and the rest is nil.
func (item *Item) split(n int64) (part, rest *Item) {
	if n >= item.Count {
		return item, nil
	}
	part = item.Clone()
	part.Count, item.Count = n, item.Count-n
	return part, item
}

// isLoose reports whether it can be put somewhere.
func (item *Item) isLoose() bool {
	return item != nil && item.ID != model.None && !item.kept && item.Count > 0
}
