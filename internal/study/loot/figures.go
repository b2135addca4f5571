package loot

import (
	"slices"

	"gasctl/model"
)

// A drop is an item of one rarity, or of none.
type drop struct {
	item   model.ItemID
	rarity model.RarityID
}

// A filter keeps the drops of some items and some rarities. An empty list keeps all.
type filter struct {
	items    []model.ItemID
	rarities []model.RarityID
}

func (f *filter) isEmpty() bool { return len(f.items)+len(f.rarities) == 0 }

func (f *filter) keeps(d drop) bool {
	return (len(f.items) == 0 || slices.Contains(f.items, d.item)) && (len(f.rarities) == 0 || slices.Contains(f.rarities, d.rarity))
}

// anyFigure is the figure of all the drops that a filter keeps, together.
const anyFigure = 0

// figures numbers the drops whose odds are calculated, as they are met.
type figures struct {
	filter
	anyRarity bool // whether the rarities of an item are one drop
	withAny   bool

	drops []drop // by figure; the first stands for anyFigure
	lists map[drop][]int
}

// of lists the figures that an item counts towards.
func (f *figures) of(item model.ItemID, rarity model.RarityID) []int {
	d := drop{item, rarity}
	if !f.keeps(d) {
		return nil
	}
	if f.anyRarity {
		d.rarity = model.None
	}
	if f.lists == nil {
		f.lists, f.drops = map[drop][]int{}, make([]drop, 1)
	}
	if f.lists[d] == nil {
		f.lists[d], f.drops = []int{len(f.drops)}, append(f.drops, d)
		if f.withAny {
			f.lists[d] = append(f.lists[d], anyFigure)
		}
	}
	return f.lists[d]
}
