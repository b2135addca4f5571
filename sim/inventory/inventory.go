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
		item.kept, v.held = true, append(v.held, item)
	}
}

// Release hands over the item that was held last, or nil.
func (v *Inventory) Release() *Item {
	if len(v.held) == 0 {
		return nil
	}
	item := v.held[len(v.held)-1]
	item.kept, v.held = false, v.held[:len(v.held)-1]
	return item
}

// Place is Grid.Place, but what it displaces is held.
func (v *Inventory) Place(item *Item, at Cell) Outcome {
	outcome := v.Grid.Place(item, at)
	v.hold(outcome.Displaced)
	return outcome
}

// Take holds the item that covers a cell, and returns it, or nil.
func (v *Inventory) Take(at Cell) *Item {
	item := v.Grid.Take(at)
	v.hold(item)
	return item
}

// Put places the item that was held last. What is left of it stays held.
func (v *Inventory) Put(at Cell) Outcome {
	item := v.Release()
	if item == nil {
		return Outcome{}
	}
	outcome := v.Grid.Place(item, at)
	v.hold(outcome.Left)
	v.hold(outcome.Displaced)
	return outcome
}

// Identify reveals the item that covers a cell, and reports whether there was one that was hidden.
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
		v.put(rest, placed.Cell)
	}
	return true, v.addWorn(one, gear), err
}

func (v *Inventory) canWear(item *Item) bool {
	slot := v.slotOf(item)
	return slot != model.None && v.game.Slots[slot].Count > 0 && item.Identified
}

// putOn gives the wearer what an item gives, if it can be worn. An error in one of its effects
// comes when it is already on.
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

// addWorn lists an item that has been put on, and holds the one that it has pushed out, if any.
func (v *Inventory) addWorn(item *Item, gear gas.GearID) (replaced *Item) {
	slot := v.slotOf(item)
	item.kept, v.worn = true, append(v.worn, worn{item, gear})
	if oldest := v.oldestIn(slot); v.isPushedOut(v.worn[oldest], slot) {
		return v.takeOff(oldest)
	}
	return nil
}

// isPushedOut asks the wearer if there is one, because it may also wear things that are not from here.
func (v *Inventory) isPushedOut(oldest worn, slot model.SlotID) bool {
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

// Unequip holds the oldest item in a slot, and returns it, or nil.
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
