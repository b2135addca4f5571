// Package inventory drops items, keeps them in grids and slots, and saves them. A game server and
// the studies use this same code.
//
// # Terms
//
//   - An [Item] is one instance of an item asset, or one stack of them, with the rarity, affixes and
//     rolls that it dropped with. A [Dropper] makes items, one at a time or from a [Loot] table.
//   - [Counters] are what one player keeps between rolls: the game's counters, and a count of misses for
//     each entry with pity. A table that reads or changes any of them has memory.
//   - A bonus is what an item or an affix gives its wearer: modifiers and effects. A stat is one
//     number of a bonus, and a roll is a random part of a stat that is fixed when the item drops.
//   - A [Grid] is the cells of a container and the items in them. Reading order is left to right,
//     and then top to bottom.
//   - An [Inventory] is a grid, the items that are worn, and the items that are held. A held item is
//     on the player's cursor: it has left one place and is not yet in another.
//   - An [Adjustment] is a change that restoring made to a saved item, because the game has changed.
//
// An item is in one place at a time. A call that is refused changes nothing, and no call loses or
// copies an item.
//
// Any number of goroutines may share a model.Game, but nothing in this package is safe for
// concurrent use. Every error is a *gas.Error.
package inventory
