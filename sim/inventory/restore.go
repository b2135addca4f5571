package inventory

import (
	"fmt"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// An Adjustment is a difference between a saved item and the restored one, caused by a change to the game.
type Adjustment struct {
	Kind  AdjustmentKind
	Item  string
	Affix string // empty unless the stat is an affix's
	Stat  string // such as "add.Attack"; the name of a roll if the save holds only rolls

	// The values of the stat, where it has them. They are 0 for a stat that reads its wearer.
	Saved, Restored float64

	Message string // a sentence for a log, which names the item
}

// AdjustmentKind says what an Adjustment did.
type AdjustmentKind string

// The kinds of adjustments.
const (
	StatChanged  AdjustmentKind = "changed"
	StatRenamed  AdjustmentKind = "renamed"
	StatAdded    AdjustmentKind = "added"
	StatRemoved  AdjustmentKind = "removed"
	ItemHeld     AdjustmentKind = "held"      // it no longer fits its place, its stack or its slot
	ItemSetAside AdjustmentKind = "set-aside" // the game cannot make it
)

// Adjustments lists what Restore changed in the item.
func (item *Item) Adjustments() []Adjustment { return slices.Clone(item.adjustments) }

// Adjustments lists what RestoreInventory changed, in all the items and in their places.
func (v *Inventory) Adjustments() []Adjustment { return slices.Clone(v.adjustments) }

// SetAside returns the saved items that RestoreInventory could not make. Save writes them back unchanged.
func (v *Inventory) SetAside() SavedInventory { return v.setAside.clone() }

// Restore makes a saved item again, in a game that may have changed since. Item.Adjustments lists
// any differences. If the game no longer has the item, its rarity or one of its affixes, the error
// has the code gas.UnknownName.
func (d *Dropper) Restore(saved SavedItem) (*Item, error) {
	if err := saved.check(); err != nil {
		return nil, err
	}
	item := &Item{Count: saved.Count, Level: saved.Level, Rarity: model.None, Identified: saved.Identified, game: d.game}
	var err error
	if item.ID, err = find[model.ItemID]("item", d.game.Items, saved.Item); err != nil {
		return nil, err
	}
	if saved.Rarity != "" {
		if item.Rarity, err = find[model.RarityID]("rarity", d.game.Rarities, saved.Rarity); err != nil {
			return nil, err
		}
	}
	restoreRolls := func(affix string, bonus *model.Bonus, from savedBonus) ([]float64, error) {
		r := rollRestorer{rolledBonus: d.newRolledBonus(bonus, item.Level), saved: from, item: saved.Item, affix: affix}
		rolls, err := r.restore()
		item.adjustments = append(item.adjustments, r.adjustments...)
		return rolls, err
	}
	if item.Rolls, err = restoreRolls("", &d.game.Items[item.ID].Bonus, savedBonus{saved.Rolls, saved.Formulas, saved.Stats}); err != nil {
		return nil, err
	}
	for _, from := range saved.Affixes {
		var affix Affix
		if affix.ID, err = find[model.AffixID]("affix", d.game.Affixes, from.Affix); err == nil {
			affix.Rolls, err = restoreRolls(from.Affix, &d.game.Affixes[affix.ID].Bonus, savedBonus{from.Rolls, from.Formulas, from.Stats})
		}
		if err != nil {
			return nil, err
		}
		item.Affixes = append(item.Affixes, affix)
	}
	return item, nil
}

// check refuses a damaged save, which no game could have written.
func (s SavedItem) check() error {
	if s.Count < 1 || s.Level < 0 {
		return gas.Errorf(gas.OutOfRange, "", "the saved %s has a count of %d and a level of %d", s.Item, s.Count, s.Level)
	}
	for _, part := range append([]SavedAffix{{Rolls: s.Rolls}}, s.Affixes...) {
		for _, x := range part.Rolls {
			if !formula.Finite(x) {
				return gas.Errorf(gas.NotFinite, "", "the saved %s has a roll that is not a finite number", s.Item)
			}
		}
	}
	return nil
}

func find[ID ~int32, A model.Named](noun string, assets []A, name string) (ID, error) {
	id := model.Find[ID](assets, name)
	if id == model.None {
		return id, gas.Errorf(gas.UnknownName, "", "the game has no %s named %q", noun, name)
	}
	return id, nil
}

// RestoreInventory makes a saved inventory again, and equips its wearer, which may be nil. An item
// that no longer fits its place, its stack or its slot is held, and one that the game cannot make
// is set aside. Inventory.Adjustments lists every change. After an error the wearer is as it was.
func (d *Dropper) RestoreInventory(saved SavedInventory, shape *model.Shape, wearer *gas.Unit) (*Inventory, error) {
	all := slices.Concat(saved.Held, saved.Equipped)
	for _, p := range saved.Contents {
		all = append(all, p.SavedItem)
	}
	for _, item := range all {
		if err := item.check(); err != nil {
			return nil, err
		}
	}
	v := New(d.game, shape, wearer)
	for _, from := range saved.Held {
		if item := v.restoreItem(d, from); item != nil {
			v.hold(item)
		} else {
			v.setAside.Held = append(v.setAside.Held, from)
		}
	}
	for _, from := range saved.Contents {
		if item := v.restoreItem(d, from.SavedItem); item != nil {
			v.restorePlaced(item, Position{Cell{from.X, from.Y}, from.Rotation})
		} else {
			v.setAside.Contents = append(v.setAside.Contents, from)
		}
	}
	if err := v.restoreEquipped(d, saved.Equipped); err != nil {
		return nil, err
	}
	v.setAside = v.setAside.clone() // the caller may reuse the memory of saved
	return v, nil
}

// restoreItem records the item's adjustments. It returns nil if the item must be set aside.
func (v *Inventory) restoreItem(d *Dropper, saved SavedItem) *Item {
	item, err := d.Restore(saved)
	if err != nil {
		v.adjustments = append(v.adjustments, Adjustment{Kind: ItemSetAside, Item: saved.Item, Message: fmt.Sprintf("%s is set aside: %v", saved.Item, err)})
		return nil
	}
	v.adjustments = append(v.adjustments, item.adjustments...)
	return item
}

func (v *Inventory) restorePlaced(item *Item, at Position) {
	if !v.fits(item.ID, at) {
		v.hold(item)
		v.reportHeld(item, fmt.Sprintf("it no longer fits at %d,%d", at.X, at.Y))
	} else if rest := v.put(item, at); rest != nil {
		v.hold(rest)
		v.reportHeld(rest, fmt.Sprintf("its stack has no room for %d of it", rest.Count))
	}
}

// restoreEquipped takes off again what it has put on, if there is an error.
func (v *Inventory) restoreEquipped(d *Dropper, saved []SavedItem) error {
	var added []gas.GearID
	for _, from := range saved {
		item := v.restoreItem(d, from)
		if item == nil {
			v.setAside.Equipped = append(v.setAside.Equipped, from)
			continue
		}
		gear, done, err := v.reclaim(item)
		if !done && err == nil {
			gear, done, err = v.putOn(item)
			added = append(added, gear)
		}
		if err != nil {
			for _, gear := range added {
				_ = v.wearer.Unequip(gear) // the first error is the one to return
			}
			return err
		}
		if done {
			var one *Item
			one, item = item.split(1)
			v.reportHeld(v.addWorn(one, gear), "its slot is full")
		}
		v.hold(item)
		v.reportHeld(item, "it can no longer be worn")
	}
	return v.takeOffSetAside()
}

// reclaim takes over an item that the wearer already has on, because the wearer was restored from a save too.
func (v *Inventory) reclaim(item *Item) (gear gas.GearID, found bool, err error) {
	if v.wearer == nil || !v.canWear(item) {
		return 0, false, nil
	}
	return v.wearer.ReclaimGear(item.Gear(v.game))
}

// takeOffSetAside is for a restored wearer, which keeps an item that has only lost an affix or its rarity.
func (v *Inventory) takeOffSetAside() error {
	for _, saved := range v.setAside.Equipped {
		id := model.Find[model.ItemID](v.game.Items, saved.Item)
		if id == model.None {
			continue
		}
		gear, found, err := v.reclaim(&Item{ID: id, Level: saved.Level, Identified: true})
		if found && err == nil {
			err = v.wearer.Unequip(gear)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reportHeld does nothing if the item is nil.
func (v *Inventory) reportHeld(item *Item, reason string) {
	if item != nil {
		name := v.game.Items[item.ID].Name
		v.adjustments = append(v.adjustments, Adjustment{Kind: ItemHeld, Item: name, Message: name + " is held: " + reason})
	}
}
