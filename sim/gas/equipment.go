package gas

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// Gear is one instance of an item.
type Gear struct {
	Game   *model.Game // that the ids belong to; if it is set, a world of another game refuses the item
	Item   model.ItemID
	Level  int32     // its item_level; 0 is the item's own
	Drop   []float64 // from World.RollDrop; nil gives each roll its mean
	Extras []ExtraBonus
}

// An ExtraBonus is what an instance gives beyond its item, as an affix does.
type ExtraBonus struct {
	Origin string       // a path such as "affixes.Sharp"
	Bonus  *model.Bonus // of an item or affix of the game
	Drop   []float64

	offset FixedRoll // Without a Drop, its rolls are fixed at MeanRoll plus this.
}

// AffixBonus is an affix with its rolls, as part of a Gear.
func AffixBonus(affix *model.Affix, drop []float64) ExtraBonus {
	return ExtraBonus{Origin: "affixes." + affix.Name, Bonus: &affix.Bonus, Drop: drop}
}

// A GearID is the handle of a worn item.
type GearID int64

// Worn is an item that a unit wears.
type Worn struct {
	ID    GearID
	Item  model.ItemID
	Muted bool
}

// gearPart is the state of an instance that is a worn item, or one of its extras.
type gearPart struct {
	item      model.ItemID `state:"fixed"`
	serial    int64        `state:"fixed"`   // of the item's own instance; 0 for any other instance
	unclaimed bool         `state:"derived"` // whether it was restored, and ReclaimGear has not returned it yet
}

func (in *instance) isItem() bool { return in.gear.serial == in.timer.Serial }

// Equip wears an item. If its slots are all taken, the oldest item there comes off.
func (u *Unit) Equip(gear Gear) (id GearID, err error) {
	if u.w.begin(u) {
		id = equipment{u}.equip(gear, true)
	}
	return id, u.w.finish()
}

// Equipment lists what the unit wears, oldest first.
func (u *Unit) Equipment() (list []Worn) {
	for _, in := range u.effects.all {
		if in.isItem() {
			list = append(list, Worn{GearID(in.gear.serial), in.gear.item, in.muted})
		}
	}
	return list
}

// Unequip takes an item off, with the lasting effects that it applied.
func (u *Unit) Unequip(id GearID) error {
	if item := (equipment{u}).find(id); item != nil {
		equipment{u}.takeOff(item)
	}
	return u.w.finish()
}

// MuteGear stops the held modifiers of a worn item and its extras from counting, or lets them count again.
func (u *Unit) MuteGear(id GearID, muted bool) error {
	if (equipment{u}).find(id) != nil {
		u.effects.mute(muted, func(in *instance) bool { return in.gear.serial == int64(id) })
	}
	return u.w.finish()
}

// ReclaimGear finds the oldest copy of an item that came back with the unit from RestoreUnits and
// has not been reclaimed yet, and gives it the gear's rolls. Its effects go on as they were. If its
// extras or its level differ, it is replaced.
func (u *Unit) ReclaimGear(gear Gear) (id GearID, found bool, err error) {
	if e := (equipment{u}); u.w.begin(u) && gear.check(u.w) {
		copies := e.copiesOf(gear.Item)
		if i := slices.IndexFunc(copies, func(in *instance) bool { return in.gear.unclaimed }); i >= 0 {
			id = e.reclaim(copies[i], gear)
		}
	}
	return id, id != 0, u.w.finish()
}

// check refuses an item of another game, and fills in its level.
func (gear *Gear) check(w *World) bool {
	if gear.Game != nil && gear.Game != w.game || slices.ContainsFunc(gear.Extras, func(x ExtraBonus) bool { return x.Bonus != nil && !w.assets.has(x.Bonus) }) {
		w.fail(Conflict, "", "the item belongs to another bundle; save it by names, and restore it in this one")
	} else if exists(w, "item", gear.Item, w.game.Items) {
		gear.Level = cmp.Or(gear.Level, w.game.Items[gear.Item].Level)
	}
	return w.err == nil
}

// gearOf makes an item of a loadout, whose rolls are fixed.
func gearOf(w *World, extra model.LoadoutExtra) Gear {
	gear := Gear{Item: extra.Item, Level: extra.Level}
	for _, written := range extra.Affixes {
		if exists(w, "item", extra.Item, w.game.Items) && exists(w, "affix", written.Affix, w.game.Affixes) {
			part := AffixBonus(&w.game.Affixes[written.Affix], nil)
			part.offset = FixedRoll(written.Roll) - MeanRoll
			gear.Extras = append(gear.Extras, part)
		}
	}
	return gear
}

// equipment is a view of the items among a unit's instances.
type equipment struct{ u *Unit }

// find begins a public call about a worn item.
func (e equipment) find(id GearID) *instance {
	if !e.u.w.begin(e.u) {
		return nil
	}
	if in := e.u.effects.bySerial(int64(id)); in != nil && in.isItem() {
		return in
	}
	e.u.w.fail(UnknownName, "", "%s does not wear this item", e.u.name)
	return nil
}

// copiesOf lists the worn copies of an item, oldest first.
func (e equipment) copiesOf(id model.ItemID) []*instance {
	return slices.DeleteFunc(slices.Clone(e.u.effects.all), func(in *instance) bool { return !in.isItem() || in.gear.item != id })
}

// partsOf lists a worn item and its extras.
func (e equipment) partsOf(serial int64) []*instance {
	return slices.DeleteFunc(slices.Clone(e.u.effects.all), func(in *instance) bool { return in.gear.serial != serial })
}

func (e equipment) equip(gear Gear, mayReplace bool) GearID {
	if !gear.check(e.u.w) {
		return 0
	}
	replaced := e.inTheWay(&e.u.w.game.Items[gear.Item], mayReplace)
	var buffer [8]*instance
	return e.putOn(e.newParts(buffer[:0], gear), replaced)
}

// inTheWay returns the item that must come off for another, if any.
func (e equipment) inTheWay(item *model.Item, mayReplace bool) (oldest *instance) {
	w := e.u.w
	if item.Slot == model.None {
		w.fail(Conflict, "items."+item.Name, "%s has no slot, so it cannot be worn", item.Name)
		return nil
	}
	slot, taken := &w.game.Slots[item.Slot], int32(0)
	for _, in := range e.u.effects.all {
		if in.isItem() && w.game.Items[in.gear.item].Slot == item.Slot {
			taken, oldest = taken+1, cmp.Or(oldest, in)
		}
	}
	if taken < slot.Count {
		return nil
	}
	if !mayReplace || oldest == nil {
		w.fail(Conflict, "items."+item.Name, "%s has no free %s slot for %s: there are %d", e.u.name, slot.Name, item.Name, slot.Count)
	}
	return oldest
}

// newParts appends the instances of an item and its extras, which are not on the unit yet. After an error it gives none.
func (e equipment) newParts(parts []*instance, gear Gear) []*instance {
	w := e.u.w
	parts = append(parts, e.newPart(ExtraBonus{Bonus: &w.game.Items[gear.Item].Bonus, Drop: gear.Drop}, gear, nil))
	for _, extra := range gear.Extras {
		if extra.Bonus != nil {
			parts = append(parts, e.newPart(extra, gear, parts[0]))
		}
	}
	if w.err == nil {
		return parts
	}
	for _, in := range parts {
		in.release()
	}
	return nil
}

// newPart makes the instance of an item, or of an extra of the item given.
func (e equipment) newPart(part ExtraBonus, gear Gear, item *instance) *instance {
	w := e.u.w
	linked := w.assets.bonus(part, w.game.Items[gear.Item].Name, gear.Level)
	f := w.eval.push(e.u, e.u, 1, len(linked.variables))
	defer w.eval.pop()
	switch f.in[formula.InputItemLevel] = float64(gear.Level); {
	case linked.part.fixedDrop != nil:
		copy(f.vars, linked.part.fixedDrop)
	case part.Drop == nil:
		linked.variables.rollDrop(f)
	case len(part.Drop) != len(f.vars):
		w.fail(OutOfRange, linked.path, "it has %d variables, and %d are given", len(f.vars), len(part.Drop))
	case !slices.ContainsFunc(part.Drop, func(x float64) bool { return !w.finite(x) }):
		copy(f.vars, part.Drop)
	}
	in := w.instances.create(linked, f)
	in.in, in.gear = f.in, gearPart{item: gear.Item, serial: cmp.Or(item, in).timer.Serial}
	return in
}

// putOn wears the parts of one item, if there are any. Pools follow only the end result of a swap.
func (e equipment) putOn(parts []*instance, replaced *instance) GearID {
	if len(parts) == 0 {
		return 0
	}
	u, w, serial, suspended := e.u, e.u.w, parts[0].timer.Serial, e.u.w.settler.suspended
	if replaced != nil {
		w.settler.suspended++
		e.takeOff(replaced)
	}
	w.log.emit(EventEquip, u, u, parts[0].effect.Name, 0)
	for _, in := range parts {
		in.effect.variables.bind(&in.frame, &in.effect.path)
	}
	for _, in := range parts {
		in.attach()
	}
	w.settle()
	for _, in := range parts {
		u.grants.send(origin{grantKey: serial}, in.effect.part.applies, &in.frame)
	}
	w.settler.suspended = suspended
	w.settle()
	return GearID(serial)
}

func (e equipment) takeOff(item *instance) {
	u := e.u
	u.w.log.emit(EventUnequip, u, u, item.effect.Name, 0)
	for i := len(u.effects.all) - 1; i >= 0; i-- {
		if in := u.effects.all[i]; in.gear.serial == item.gear.serial {
			in.end()
		}
	}
	u.grants.revoke(item.gear.serial)
}

func (e equipment) reclaim(item *instance, gear Gear) GearID {
	worn, given := e.partsOf(item.gear.serial), e.newParts(nil, gear)
	if item.in[formula.InputItemLevel] != float64(gear.Level) || !slices.EqualFunc(worn, given, func(a, b *instance) bool { return a.effect == b.effect }) {
		return e.putOn(given, item)
	}
	for i, part := range given {
		for j := range part.vars {
			if part.effect.variables[j].When == model.OnDrop {
				worn[i].vars[j] = part.vars[j]
			}
		}
		worn[i].invalidateHeld()
		part.release()
	}
	item.gear.unclaimed = false
	return GearID(item.gear.serial)
}
