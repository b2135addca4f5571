package inventory

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// An Inventory is a grid, the items that are worn, and those that are held. What is taken out of
// the grid, displaced in it, or taken off is held until it is put back or released.
type Inventory struct {
	*Grid
	wearer *gas.Unit
	worn   []worn  // oldest first
	held   []*Item // oldest first

	// From RestoreInventory.
	setAside    SavedInventory
	adjustments []Adjustment
}

type worn struct {
	*Item
	gear gas.GearID
}

// New returns an empty inventory. What is equipped acts on the wearer, which may be nil.
func New(game *model.Game, shape *model.Shape, wearer *gas.Unit) *Inventory {
	return &Inventory{Grid: NewGrid(game, shape), wearer: wearer}
}

// Held lists the items that are held, oldest first.
func (v *Inventory) Held() []*Item { return slices.Clone(v.held) }

// Equipped lists the items that are worn, oldest first.
func (v *Inventory) Equipped() []*Item {
	items := make([]*Item, len(v.worn))
	for i, w := range v.worn {
		items[i] = w.Item
	}
	return items
}

func (v *Inventory) hold(item *Item) {
	if item != nil {
		item.owned, v.held = true, append(v.held, item)
	}
}

// Release removes the most recently held item from the inventory and returns it. It returns nil if none is held.
func (v *Inventory) Release() *Item {
	if len(v.held) == 0 {
		return nil
	}
	item := v.held[len(v.held)-1]
	item.owned, v.held = false, v.held[:len(v.held)-1]
	return item
}

// Place is like Grid.Place, but holds the item that it displaces.
func (v *Inventory) Place(item *Item, at Cell) Outcome {
	return v.PlaceRotated(item, Position{Cell: at})
}

// PlaceRotated is like Grid.PlaceRotated, but holds the item that it displaces.
func (v *Inventory) PlaceRotated(item *Item, at Position) Outcome {
	outcome := v.Grid.PlaceRotated(item, at)
	v.hold(outcome.Displaced)
	return outcome
}

// Take holds and returns the item that covers a cell. It returns nil if the cell is empty.
func (v *Inventory) Take(at Cell) *Item {
	item := v.Grid.Take(at)
	v.hold(item)
	return item
}

// Put places the most recently held item. Whatever does not go in stays held.
func (v *Inventory) Put(at Cell) Outcome { return v.PutRotated(Position{Cell: at}) }

// PutRotated is Put for an item that may be turned.
func (v *Inventory) PutRotated(at Position) Outcome {
	item := v.Release()
	if item == nil {
		return Outcome{}
	}
	outcome := v.Grid.PlaceRotated(item, at)
	v.hold(outcome.Left)
	v.hold(outcome.Displaced)
	return outcome
}

// Identify identifies the item that covers a cell, and reports whether it was unidentified.
func (v *Inventory) Identify(at Cell) bool {
	item := v.At(at)
	if item == nil || item.Identified {
		return false
	}
	item.Identified = true
	return true
}

// Equip wears the item that covers a cell, or one of a stack. If its slots are all taken, the
// oldest item there comes off, and is returned too. An item that has no slot or is not identified is refused.
func (v *Inventory) Equip(at Cell) (done bool, replaced *Item, err error) {
	placed := v.placedAt(at)
	if placed == nil {
		return false, nil, nil
	}
	gear, done, err := v.putOn(placed.Item)
	if !done {
		return false, nil, err
	}
	v.remove(placed)
	one, rest := placed.split(1)
	if rest != nil {
		v.put(rest, placed.Position)
	}
	return true, v.addWorn(one, gear), err
}

func (v *Inventory) canWear(item *Item) bool {
	slot := v.slotOf(item)
	return slot != model.None && v.game.Slots[slot].Count > 0 && item.Identified
}

// putOn equips the wearer with an item, if it can be worn. If one of the item's effects fails, the item is
// already on, so done is true and there is an error too.
func (v *Inventory) putOn(item *Item) (gear gas.GearID, done bool, err error) {
	if !v.canWear(item) {
		return 0, false, nil
	}
	if v.wearer == nil {
		return 0, true, nil
	}
	gear, err = v.wearer.Equip(item.Gear(v.game))
	return gear, gear != 0, err
}

// addWorn records that an item has been put on. If that replaced another item, it holds and returns that one.
func (v *Inventory) addWorn(item *Item, gear gas.GearID) (replaced *Item) {
	slot := v.slotOf(item)
	item.owned, v.worn = true, append(v.worn, worn{item, gear})
	if oldest := v.oldestIn(slot); v.isReplaced(v.worn[oldest], slot) {
		return v.takeOff(oldest)
	}
	return nil
}

// isReplaced reports whether the oldest item in a slot has had to come off. It asks the wearer if there is one,
// because the wearer may also have items that are not from this inventory.
func (v *Inventory) isReplaced(oldest worn, slot model.SlotID) bool {
	if v.wearer != nil {
		return !v.wears(oldest.gear)
	}
	room := v.game.Slots[slot].Count
	for _, w := range v.worn {
		if v.slotOf(w.Item) == slot {
			room--
		}
	}
	return room < 0
}

func (v *Inventory) wears(gear gas.GearID) bool {
	return v.wearer != nil && slices.ContainsFunc(v.wearer.Equipment(), func(w gas.Worn) bool { return w.ID == gear })
}

// Unequip takes off the oldest item in a slot, holds it and returns it. It returns nil if the slot is empty.
func (v *Inventory) Unequip(slot model.SlotID) (item *Item, err error) {
	i := v.oldestIn(slot)
	if i < 0 {
		return nil, nil
	}
	if gear := v.worn[i].gear; v.wears(gear) {
		if err = v.wearer.Unequip(gear); v.wears(gear) {
			return nil, err
		}
	}
	return v.takeOff(i), err
}

func (v *Inventory) takeOff(i int) *Item {
	item := v.worn[i].Item
	v.worn = slices.Delete(v.worn, i, i+1)
	v.hold(item)
	return item
}

func (v *Inventory) slotOf(item *Item) model.SlotID { return v.game.Items[item.ID].Slot }

func (v *Inventory) oldestIn(slot model.SlotID) int {
	return slices.IndexFunc(v.worn, func(w worn) bool { return v.slotOf(w.Item) == slot })
}
