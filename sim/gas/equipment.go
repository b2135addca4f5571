package gas

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/hook"
)

// Gear is one instance of an item.
type Gear struct {
	Game   *model.Game // that the ids belong to; if it is set, a world of another game refuses the item
	Item   model.ItemID
	Level  int32     // its item_level; 0 is the item's own
	Drop   []float64 // from World.RollDrop; nil gives each modifier its mean
	Extras []ExtraBonus
}

// An ExtraBonus is what an instance gives beyond its item, as an affix does.
type ExtraBonus struct {
	Origin string       // a path such as "affixes.Sharp"
	Bonus  *model.Bonus // part of the game; a world links each once and keeps it
	Drop   []float64

	lean FixedRoll // without a Drop, how far from MeanRoll its rolls are fixed
}

func (b ExtraBonus) roll() FixedRoll { return MeanRoll + b.lean }

// A GearID is the handle of a worn item.
type GearID int64

// Worn is an item that a unit wears.
type Worn struct {
	ID    GearID
	Item  model.ItemID
	Muted bool
}

type bonusKey struct {
	bonus  *model.Bonus
	origin string

	// Of one whose rolls are fixed.
	roll  FixedRoll
	level int32
}

func (w *World) bonusOf(bonus *model.Bonus, name, origin string) *effect {
	key := bonusKey{bonus: bonus, origin: origin}
	if w.bonuses[key] == nil {
		put(&w.bonuses, key, w.linkBonus(bonus, name, origin, nil))
	}
	return w.bonuses[key]
}

// holderOfPart links one part of an item of some level. Without a Drop, its rolls are fixed.
func (w *World) holderOfPart(part ExtraBonus, name string, level int32) *effect {
	if part.Drop != nil || !slices.ContainsFunc(part.Bonus.Variables, w.hasRoll) {
		return w.bonusOf(part.Bonus, name, part.Origin)
	}
	key := bonusKey{part.Bonus, part.Origin, part.roll(), level}
	e := w.bonuses[key]
	if e == nil {
		var fixed hook.FixedBonus
		var err error
		if w.hooks.FixRolls != nil {
			fixed, err = w.hooks.FixRolls(part.Bonus, level, float64(part.roll()))
		} else {
			roller := w.roller
			w.roller = part.roll()
			fixed.Drop, err = w.RollDrop(nil, part.Bonus, level)
			w.roller = roller
		}
		w.abort(err)
		e = w.linkBonus(part.Bonus, name, part.Origin, fixed.Formulas)
		e.standIn = &standIn{part.roll(), fixed.Drop}
		if w.err == nil {
			put(&w.bonuses, key, e)
		}
	}
	return e
}

type standIn struct {
	roll FixedRoll
	drop []float64
}

func (w *World) hasRoll(v model.Variable) bool { return w.game.Formulas[v.Formula].HasRoll() }

func (w *World) linkBonus(bonus *model.Bonus, name, origin string, fixed map[model.FormulaID]hook.FixedFormula) *effect {
	e := newHolder(name, origin)
	if origin == "" {
		e.path = "items." + name
	}
	in := w.linkVariables(bonus.Variables, false)
	in.fixed = fixed
	e.bonus, e.Variables, e.Modifiers = bonus, bonus.Variables, bonus.Modifiers
	e.variables, e.gives = in.variables, w.linkApplications(bonus.Effects, in)
	w.linkModifiers(e, bonus.Modifiers, in)
	return e
}

// RollDrop makes the rolls of one instance of an item or affix, with the world's rolls. It appends
// a number for each of the bonus's variables, which is 0 for those that are not model.OnDrop.
func (w *World) RollDrop(into []float64, bonus *model.Bonus, itemLevel int32) ([]float64, error) {
	e := w.bonusOf(bonus, "", "drop")
	f := w.push(&w.nobody, &w.nobody, 1, len(e.variables))
	f.in[formula.InputItemLevel] = float64(itemLevel)
	w.rollDrop(e, f)
	into = append(into, f.vars...)
	w.pop()
	return into, w.takeError()
}

func (w *World) rollDrop(e *effect, f *frame) {
	clear(f.vars)
	for i := range e.variables {
		if v := &e.variables[i]; v.When == model.OnDrop {
			f.vars[i] = v.expr.eval(f)
		}
	}
}

// AffixBonus is an affix with its rolls, as part of a Gear.
func AffixBonus(affix *model.Affix, drop []float64) ExtraBonus {
	return ExtraBonus{Origin: "affixes." + affix.Name, Bonus: &affix.Bonus, Drop: drop}
}

// gearOf makes an item of a loadout, whose affixes have fixed rolls.
func (w *World) gearOf(extra model.LoadoutExtra) Gear {
	gear := Gear{Item: extra.Item}
	for _, written := range extra.Affixes {
		if !exists(w, "item", extra.Item, w.game.Items) || !exists(w, "affix", written.Affix, w.game.Affixes) {
			break
		}
		part := AffixBonus(&w.game.Affixes[written.Affix], nil)
		part.lean = FixedRoll(written.Roll) - MeanRoll
		gear.Extras = append(gear.Extras, part)
	}
	return gear
}

// Equip wears an item. If its slots are all taken, the oldest item there comes off.
func (u *Unit) Equip(gear Gear) (GearID, error) {
	var id GearID
	if u.w.begin(u) {
		id = u.equip(gear, true)
	}
	return id, u.w.finish()
}

func (u *Unit) equip(gear Gear, replace bool) GearID {
	w := u.w
	if !w.acceptsGear(&gear) {
		return 0
	}
	oldest, mark := u.inTheWay(&w.game.Items[gear.Item], replace), len(w.picked)
	u.prepareParts(gear)
	var id GearID
	if w.err == nil {
		id = u.wear(mark, gear, oldest)
	} else {
		for _, in := range w.picked[mark:] {
			w.release(in)
		}
	}
	w.picked = w.picked[:mark]
	return id
}

// acceptsGear checks that an item belongs to the world's game, and fills in its level.
func (w *World) acceptsGear(gear *Gear) bool {
	isForeign := func(extra ExtraBonus) bool {
		if extra.Bonus == nil || w.ownBonuses[extra.Bonus] {
			return false
		}
		item, affix := ownerOf(w.game, extra.Bonus)
		put(&w.ownBonuses, extra.Bonus, item+affix != "")
		return item+affix == ""
	}
	if gear.Game != nil && gear.Game != w.game || slices.ContainsFunc(gear.Extras, isForeign) {
		w.fail(Conflict, "", "the item belongs to another bundle; save it by names, and restore it in this one")
		return false
	}
	if !exists(w, "item", gear.Item, w.game.Items) {
		return false
	}
	gear.Level = cmp.Or(gear.Level, w.game.Items[gear.Item].Level)
	return true
}

// ownerOf names the item or the affix of a game that a bonus is part of, if there is one.
func ownerOf(game *model.Game, bonus *model.Bonus) (item, affix string) {
	for i := range game.Affixes {
		if &game.Affixes[i].Bonus == bonus {
			return "", game.Affixes[i].Name
		}
	}
	for i := range game.Items {
		if &game.Items[i].Bonus == bonus {
			return game.Items[i].Name, ""
		}
	}
	return "", ""
}

func (u *Unit) prepareParts(gear Gear) {
	u.prepareBonus(ExtraBonus{Bonus: &u.w.game.Items[gear.Item].Bonus, Drop: gear.Drop}, gear)
	for _, extra := range gear.Extras {
		if extra.Bonus != nil {
			u.prepareBonus(extra, gear)
		}
	}
}

// copiesOf lists the copies of an item that the unit wears, oldest first.
func (u *Unit) copiesOf(id model.ItemID) []*instance {
	return slices.DeleteFunc(slices.Clone(u.effects), func(in *instance) bool { return !in.isItem() || in.item != id })
}

// partsOf lists a worn item and its extras.
func (u *Unit) partsOf(gear int64) []*instance {
	return slices.DeleteFunc(slices.Clone(u.effects), func(in *instance) bool { return in.gear != gear })
}

// ReclaimGear finds the oldest copy of an item that came back with the unit from RestoreUnits and
// has not been reclaimed yet, and gives it the gear's rolls. Its effects go on as they were. If its
// extras or its level differ, it is replaced.
func (u *Unit) ReclaimGear(gear Gear) (id GearID, found bool, err error) {
	w := u.w
	if !w.begin(u) || !w.acceptsGear(&gear) {
		return 0, false, w.finish()
	}
	copies := slices.DeleteFunc(u.copiesOf(gear.Item), func(in *instance) bool { return !in.unclaimed })
	if len(copies) == 0 {
		return 0, false, w.finish()
	}
	item, mark := copies[0], len(w.picked)
	u.prepareParts(gear)
	worn, given := u.partsOf(item.gear), w.picked[mark:]
	same := item.in[formula.InputItemLevel] == float64(gear.Level) && slices.EqualFunc(worn, given, func(a, b *instance) bool { return a.effect == b.effect })
	if w.err == nil && !same {
		id = u.wear(mark, gear, item)
		w.picked = w.picked[:mark]
		return id, true, w.finish()
	}
	for i, part := range given {
		for j, v := range part.effect.variables {
			if v.When == model.OnDrop && w.err == nil {
				worn[i].vars[j] = part.vars[j]
				worn[i].touch()
			}
		}
		w.release(part)
	}
	w.picked, item.unclaimed = w.picked[:mark], w.err != nil
	return GearID(item.gear), !item.unclaimed, w.finish()
}

// inTheWay returns the item that must come off for another, if any.
func (u *Unit) inTheWay(item *model.Item, replace bool) (oldest *instance) {
	w := u.w
	if item.Slot == model.None {
		w.fail(Conflict, "items."+item.Name, "%s has no slot, so it cannot be worn", item.Name)
		return nil
	}
	slot, taken := &w.game.Slots[item.Slot], int32(0)
	for _, in := range u.effects {
		if in.isItem() && w.game.Items[in.item].Slot == item.Slot {
			if taken++; taken == 1 {
				oldest = in
			}
		}
	}
	if taken < slot.Count {
		return nil
	}
	if !replace || oldest == nil {
		w.fail(Conflict, "items."+item.Name, "%s has no free %s slot for %s: there are %d", u.name, slot.Name, item.Name, slot.Count)
	}
	return oldest
}

// prepareBonus makes the instance of one part of an item, and leaves it among the picked.
func (u *Unit) prepareBonus(part ExtraBonus, gear Gear) {
	w := u.w
	e, drop := w.holderOfPart(part, w.game.Items[gear.Item].Name, gear.Level), part.Drop
	f := w.push(u, u, 1, len(e.variables))
	f.in[formula.InputItemLevel] = float64(gear.Level)
	switch {
	case e.standIn != nil:
		copy(f.vars, e.standIn.drop)
	case drop == nil:
		w.rollDrop(e, f)
	case len(drop) != len(f.vars):
		w.fail(OutOfRange, e.path, "it has %d variables, and %d are given", len(f.vars), len(drop))
	default:
		for i, x := range drop {
			if w.finite(x) {
				f.vars[i] = x
			}
		}
	}
	in := w.newInstance(e, f, u)
	in.in = f.in
	w.picked = append(w.picked, in)
	w.pop()
}

// wear puts on the parts that were prepared from mark. Pools follow only the end result of a swap.
func (u *Unit) wear(mark int, gear Gear, replaced *instance) GearID {
	w, end := u.w, len(u.w.picked)
	serial := w.picked[mark].timer.Serial
	if replaced != nil {
		w.holding++
		u.unequip(replaced)
	}
	w.emit(EventEquip, u, u, w.game.Items[gear.Item].Name, 0)
	for _, in := range w.picked[mark:] {
		w.bind(in.effect.variables, &in.frame, in.effect.path)
	}
	for _, in := range w.picked[mark:] {
		in.item, in.gear = gear.Item, serial
		w.attach(in)
	}
	w.settle()
	for i := mark; i < end; i++ {
		u.sendGranted(serial, w.picked[i].effect.gives, &w.picked[i].frame)
	}
	if replaced != nil {
		w.holding--
	}
	w.settle()
	return GearID(serial)
}

func (in *instance) isItem() bool { return in.gear == in.timer.Serial }

// Equipment lists what the unit wears, oldest first.
func (u *Unit) Equipment() []Worn {
	var list []Worn
	for _, in := range u.effects {
		if in.isItem() {
			list = append(list, Worn{GearID(in.gear), in.item, in.muted})
		}
	}
	return list
}

// Unequip takes an item off, with the lasting effects that it applied.
func (u *Unit) Unequip(id GearID) error {
	if in := u.worn(id); in != nil {
		u.unequip(in)
	}
	return u.w.finish()
}

// MuteGear stops the held modifiers of a worn item and its extras from counting, or lets them count again.
func (u *Unit) MuteGear(id GearID, muted bool) error {
	if in := u.worn(id); in != nil {
		u.muteGear(in, muted)
	}
	return u.w.finish()
}

func (u *Unit) worn(id GearID) *instance {
	if !u.w.begin(u) {
		return nil
	}
	if in := u.instanceOf(int64(id)); in != nil && in.isItem() {
		return in
	}
	u.w.fail(UnknownName, "", "%s does not wear this item", u.name)
	return nil
}

func (u *Unit) unequip(item *instance) {
	u.w.emit(EventUnequip, u, u, item.effect.Name, 0)
	for i := len(u.effects) - 1; i >= 0; i-- {
		if in := u.effects[i]; in.gear == item.gear {
			u.w.end(in)
		}
	}
	u.revoke(item.gear)
}

func (u *Unit) muteGear(item *instance, muted bool) {
	for _, in := range u.effects {
		if in.gear == item.gear {
			in.mute(muted)
		}
	}
	u.emitMute(item, muted)
}
