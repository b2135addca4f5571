package gas

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// A Recruit says how to make a unit.
type Recruit struct {
	model.Loadout
	Name string // the unit's own by default
	Team int

	// XP, if it is above that of the level, is the unit's experience, and sets its level.
	XP float64
	// ChoosesRanks leaves upgrade points for Unit.SpendPoint, in place of spending them along `learn`.
	ChoosesRanks bool
	// Boosts are added to bases.
	Boosts []Boost
	// Gear stands in for the item at that index of the loadout's extras.
	Gear map[int]Gear
}

// A Boost is an amount that is added to an attribute's base.
type Boost struct {
	Attribute model.AttributeID
	Amount    float64
}

// Spawn makes a unit and works out all its attributes. After an error the unit is not in the world.
func (w *World) Spawn(r Recruit) (*Unit, error) {
	units, err := w.SpawnAll(r)
	if err != nil {
		return nil, err
	}
	return units[0], nil
}

// SpawnAll makes units together, so that what one gives its allies or enemies reaches them all.
func (w *World) SpawnAll(recruits ...Recruit) ([]*Unit, error) {
	if !w.begin() {
		return nil, w.finish()
	}
	units := w.enlist(recruits)
	w.outfit(units, recruits)
	w.announce(units)
	err := w.finish()
	if err == nil {
		return units, nil
	}
	for _, u := range units {
		_ = w.Remove(u) // the first error is the one to tell
	}
	return nil, err
}

func (w *World) announce(units []*Unit) {
	for _, u := range units {
		if w.driver != nil && w.err == nil {
			w.driver.onChange(u, facts.Presence)
		}
	}
}

// enlist makes units as far as their stats.
func (w *World) enlist(recruits []Recruit) []*Unit {
	units := make([]*Unit, 0, len(recruits))
	for i := range recruits {
		r := &recruits[i]
		if !w.accepts(r) {
			break
		}
		units = append(units, w.newUnit(w.kindOf(r.Unit), r))
	}
	return units
}

func (w *World) newUnit(k *kind, r *Recruit) *Unit {
	u := &Unit{
		w: w, kind: k, name: r.Name, team: r.Team, place: w.places, order: w.places,
		making: true, immortal: k.Immortal, chooses: r.ChoosesRanks, watched: k.watched,
		values:    slices.Clone(w.fresh),
		streams:   new(streams),
		pools:     make([]pool, len(w.pools)),
		abilities: slices.Clone(k.abilities),
	}
	if u.name == "" {
		u.name = k.Name
	}
	u.self.source, u.self.target = u, u
	u.self.in[formula.InputRank], u.self.in[formula.InputStacks] = 1, 1
	w.places++
	w.units = append(w.units, u)
	for _, id := range k.own {
		u.values[id].known = 0
	}
	u.startAt(max(r.Level, 1), r.XP)
	u.addTags(k.Tags, 1)
	for _, boost := range r.Boosts {
		s := &u.values[boost.Attribute]
		s.set, s.changed, s.known = s.set+boost.Amount, true, 0
	}
	if k.watched&facts.Clock != 0 {
		u.watchClock(true)
	}
	return u
}

func (w *World) accepts(r *Recruit) bool {
	if !exists(w, "unit", r.Unit, w.game.Units) {
		return false
	}
	k, top := w.kindOf(r.Unit), int32(math.MaxInt32)
	if k.profile.MaxLevel > 0 {
		top = k.profile.MaxLevel
	}
	if r.Level < 0 || r.Level > top {
		w.fail(OutOfRange, k.path, "%s cannot be level %d: its levels are 1 to %d", k.Name, r.Level, top)
	}
	w.finite(r.XP)
	for _, boost := range r.Boosts {
		_ = exists(w, "attribute", boost.Attribute, w.game.Attributes) && w.finite(boost.Amount)
	}
	return w.err == nil
}

// outfit does the rest of making units, each stage for all of them before the next.
func (w *World) outfit(units []*Unit, recruits []Recruit) {
	if w.err != nil {
		return
	}
	for _, u := range units {
		u.maxMoved = true
		u.unsettle()
	}
	w.settle()
	for _, u := range units {
		u.sendGranted(initialGrant, u.kind.initial, &u.self)
	}
	for _, u := range units {
		u.renewPassives()
	}
	for i, u := range units {
		u.addExtras(&recruits[i])
	}
	for _, u := range units {
		u.applyOwn(u.kind.profile.FullStatsEffect, fullStatsGrant)
	}
	for _, u := range units {
		u.startPools()
	}
	for _, u := range units {
		u.finishMaking()
	}
}

func (u *Unit) finishMaking() {
	u.making = false
	for id := range u.values {
		u.value(model.AttributeID(id))
	}
	if life := u.life(); life != nil && life.max > 0 {
		u.checkLife(&u.self)
	}
}

func (u *Unit) addExtras(r *Recruit) {
	w := u.w
	for i, extra := range r.Extras {
		gear, given := r.Gear[i]
		switch {
		case w.err != nil:
		case given:
			u.equip(gear, false)
		case extra.Item != model.None && extra.Effect != model.None:
			w.fail(Conflict, u.kind.path, "extra %d is both an item and an effect: set the one that it is not to model.None", i+1)
		case extra.Item != model.None:
			u.equip(w.gearOf(extra), false)
		case exists(w, "effect", extra.Effect, w.game.Effects):
			w.applyPlain(w.effectOf(extra.Effect), u, u, 1, nil)
		}
	}
}
