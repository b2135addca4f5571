package inventory

import (
	"math"
	"math/bits"
	"reflect"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// An Item is an instance of an item asset, or a stack of identical ones. Its rolls and affixes share no memory
// with another Item.
type Item struct {
	ID         model.ItemID
	Count      int64 // in a grid, at most the stack limit; 0 once all of it has been merged into other stacks
	Level      int32
	Rarity     model.RarityID // or model.None
	Identified bool
	Rolls      []float64 // the asset's variables, as gas.World.RollDrop returns them
	Affixes    []Affix   // prefixes first; a player sees them only once it is identified

	owned       bool         // whether it is in a grid, worn or held
	game        *model.Game  // whose ids it holds; nil if no Dropper made it
	adjustments []Adjustment // from Restore; never modified afterwards
}

// An Affix is one of an item's affixes, with its rolls.
type Affix struct {
	ID    model.AffixID
	Rolls []float64
}

// Clone returns a copy of the item that is not in any grid or inventory.
func (item *Item) Clone() *Item {
	clone := *item
	clone.Rolls, clone.Affixes, clone.owned = slices.Clone(item.Rolls), slices.Clone(item.Affixes), false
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

// stackLimit returns the greatest count of one stack of the item.
func (item *Item) stackLimit(game *model.Game) int64 {
	if item.Rarity != model.None || len(item.Affixes) > 0 {
		return 1
	}
	return int64(game.Items[item.ID].Stack)
}

// stacksWith reports whether two items can share a stack, which needs them to give the same stats.
func (item *Item) stacksWith(other *Item, game *model.Game) bool {
	return item.ID == other.ID && item.stackLimit(game) > 1 && other.stackLimit(game) > 1 && slices.Equal(item.Rolls, other.Rolls) &&
		(item.Level == other.Level || !readsLevel(game, &game.Items[item.ID].Bonus))
}

// A stackKey is a hash key for finding stacks. Items that stack together have equal keys, but equal keys must
// still be checked with stacksWith.
type stackKey struct {
	id    model.ItemID
	rolls uint64
}

func (item *Item) stackKey() stackKey {
	key := stackKey{id: item.ID}
	for _, x := range item.Rolls {
		key.rolls = bits.RotateLeft64(key.rolls, 17) ^ math.Float64bits(x+0) // adding 0 turns -0 into 0
	}
	return key
}

// split takes up to n items off the stack. If that is the whole stack, part is the item itself and rest is nil.
func (item *Item) split(n int64) (part, rest *Item) {
	if n >= item.Count {
		return item, nil
	}
	part = item.Clone()
	part.Count, item.Count = n, item.Count-n
	return part, item
}

// canBePlaced reports whether the item exists and is not already somewhere.
func (item *Item) canBePlaced() bool {
	return item != nil && item.ID != model.None && !item.owned && item.Count > 0
}
