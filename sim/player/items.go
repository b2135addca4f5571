package player

import (
	"cmp"
	"slices"

	"gasctl/model"
)

// itemCounts are how many a player has of each item.
type itemCounts struct {
	totals   []float64        // by item
	rarities [][]float64      // by item and rarity; nil for an item whose rarities nothing reads
	tracked  []model.ItemID   // the items that have rarities
	order    []model.RarityID // from the fewest affixes to the most
}

func newItemCounts(game *model.Game) itemCounts {
	c := itemCounts{totals: make([]float64, len(game.Items)), rarities: make([][]float64, len(game.Items))}
	affixes := make([]int32, len(game.Rarities))
	for id := range game.Rarities {
		c.order = append(c.order, model.RarityID(id))
		for _, count := range game.Rarities[id].Counts {
			affixes[id] = max(affixes[id], count.Prefixes+count.Suffixes)
		}
	}
	slices.SortStableFunc(c.order, func(a, b model.RarityID) int { return cmp.Compare(affixes[a], affixes[b]) })
	return c
}

func (c *itemCounts) reset() {
	clear(c.totals)
	for _, item := range c.tracked {
		clear(c.rarities[item])
	}
}

func (c *itemCounts) address(item model.ItemID, rarity model.RarityID) *float64 {
	if rarity == model.None {
		return &c.totals[item]
	}
	if c.rarities[item] == nil {
		c.rarities[item], c.tracked = make([]float64, len(c.order)), append(c.tracked, item)
	}
	return &c.rarities[item][rarity]
}

// add stops at 0, and returns the change. Items without a rarity are taken first, and then those with the fewest affixes.
func (c *itemCounts) add(item model.ItemID, rarity model.RarityID, count float64) float64 {
	if count < -c.totals[item] {
		count = -c.totals[item]
	}
	c.totals[item] += count
	switch own := c.rarities[item]; {
	case own == nil:
	case count < 0:
		left := c.totals[item]
		for _, kept := range slices.Backward(c.order) {
			own[kept] = min(own[kept], left)
			left -= own[kept]
		}
	case rarity != model.None:
		own[rarity] += count
	}
	return count
}
