package gas

import (
	"cmp"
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

// Spawn makes a unit and calculates all its attributes. After an error the unit is not in the world.
func (w *World) Spawn(r Recruit) (*Unit, error) {
	units, err := w.SpawnAll(r)
	if err != nil {
		return nil, err
	}
	return units[0], nil
}

// SpawnAll makes units together, so that what one gives its allies or enemies reaches them all.
func (w *World) SpawnAll(recruits ...Recruit) ([]*Unit, error) {
	w.begin()
	units := createUnits(w, recruits)
	initializeUnits(w, units, recruits)
	return finishSpawning(w, units)
}

// finishSpawning ends a call that has made units. After an error it removes them.
func finishSpawning(w *World, units []*Unit) ([]*Unit, error) {
	for _, u := range units {
		if w.driver != nil && w.err == nil {
			w.driver.onChange(u, facts.Presence)
		}
	}
	err := w.finish()
	if err == nil {
		return units, nil
	}
	for _, u := range units {
		_ = w.Remove(u) // The first error is the one to report.
	}
	return nil, err
}

// createUnits makes units as far as their stats, which takes no roll.
func createUnits(w *World, recruits []Recruit) []*Unit {
	units := make([]*Unit, 0, len(recruits))
	for i := range recruits {
		if r := &recruits[i]; r.check(w) {
			units = append(units, r.create(w, w.assets.archetype(r.Unit)))
		}
	}
	return units
}

func (r *Recruit) check(w *World) bool {
	if !exists(w, "unit", r.Unit, w.game.Units) {
		return false
	}
	k := w.assets.archetype(r.Unit)
	if top := k.maxLevel(); r.Level < 0 || r.Level > top {
		w.fail(OutOfRange, k.path, "%s cannot be level %d: its levels are 1 to %d", k.Name, r.Level, top)
	}
	checkGivenAbilities(w, r.Abilities)
	w.finite(r.XP)
	for _, boost := range r.Boosts {
		_ = exists(w, "attribute", boost.Attribute, w.game.Attributes) && w.finite(boost.Amount)
	}
	return w.err == nil
}

func (r *Recruit) create(w *World, k *archetype) *Unit {
	u := new(Unit)
	r.createIn(u, w, k, w.takePlace())
	return u
}

func (w *World) takePlace() int {
	w.nextPlace++
	return w.nextPlace - 1
}

// blank makes a unit that is outside the world. It keeps the unit's buffers.
func (r *Recruit) blank(u *Unit, w *World, k *archetype) {
	u.w, u.archetype, u.name, u.team = w, k, cmp.Or(r.Name, k.Name), r.Team
	clear(u.streams)
	u.copyFrom(&unitState{
		initializing: true, removed: true, vitality: dead,
		attributes: attributeSet{u, w.assets.constants},
		pools:      poolSet{u: u},
		abilities:  abilitySet{u: u, slots: k.abilities},
		experience: experience{u: u, choosesRanks: r.ChoosesRanks},
		dependents: dependents{u: u, watched: k.reads},
		effects:    effectSet{u: u}, grants: grantList{u: u}, tags: tagSet{u: u}, summoning: summonState{u: u},
	})
	u.pools.all = append(u.pools.all, make([]pool, len(w.assets.pools))...)
	u.self.source, u.self.target, u.self.in[formula.InputRank], u.self.in[formula.InputStacks] = u, u, 1, 1
	for _, id := range k.differing {
		u.attributes.all[id].cached = 0
	}
}

// createIn makes a unit as far as its stats, and adds it to the world and to the end of its side.
func (r *Recruit) createIn(u *Unit, w *World, k *archetype, place int) {
	r.blank(u, w, k)
	u.removed, u.vitality, u.place, u.order, u.position = false, alive, place, w.nextOrder, 1
	teammate := w.lastOfTeam(u.team)
	if w.nextOrder++; teammate != nil {
		u.position = teammate.position + 1
	}
	at, _ := w.indexOf(u)
	w.units = slices.Insert(w.units, at, u)
	u.experience.start(max(r.Level, 1), r.XP)
	u.abilities.give(r.Abilities)
	u.tags.add(1, k.Tags...)
	for _, boost := range r.Boosts {
		s := &u.attributes.all[boost.Attribute]
		s.set, s.changed, s.cached = s.set+boost.Amount, true, 0
	}
	if w.turnBased {
		w.turns.order.enter(u)
	}
	if k.reads&facts.Clock != 0 {
		u.dependents.setReadsClock(true)
	}
	if u.pools.joinSide(teammate); w.assets.counted != 0 {
		w.sidesChanged()
	}
}

// initializeUnits does the rest of making units, each stage for all of them before the next.
func initializeUnits(w *World, units []*Unit, recruits []Recruit) {
	if w.err != nil {
		return
	}
	for _, u := range units {
		u.pools.maximumChanged()
	}
	w.settle()
	for _, u := range units {
		u.grants.send(origin{grantKey: initialGrant}, u.archetype.initial, &u.self)
	}
	for _, u := range units {
		u.abilities.renewPassives()
	}
	for i := range recruits {
		recruits[i].addExtras(units[i])
	}
	for _, u := range units {
		u.grants.applyToSelf(fullStatsGrant, u.archetype.profile.FullStatsEffect)
	}
	for _, u := range units {
		u.pools.start()
	}
	for _, u := range units {
		u.finishInitializing()
	}
}

func (u *Unit) finishInitializing() {
	u.initializing = false
	u.attributes.calculateAll()
	if life := u.pools.life(); life != nil && life.max > 0 {
		u.checkLife(&u.self)
	}
}

func (r *Recruit) addExtras(u *Unit) {
	w := u.w
	for i, extra := range r.Extras {
		gear, given := r.Gear[i]
		switch {
		case w.err != nil:
		case given:
			equipment{u}.equip(gear, false)
		case extra.Item != model.None && extra.Effect != model.None:
			w.fail(Conflict, u.archetype.path, "extra %d is both an item and an effect; set one of the two to model.None", i+1)
		case extra.Item != model.None:
			equipment{u}.equip(gearOf(w, extra), false)
		case exists(w, "effect", extra.Effect, w.game.Effects):
			w.assets.effect(extra.Effect).apply(u, u, float64(max(extra.Level, 1)), nil)
		}
	}
}

// SpawnOver is Spawn, but it makes the new unit in the memory of one that is no longer needed. It is for
// tools that make very many units, one after the other.
//
// The old unit must be of this world, and must have left it through Restore of a snapshot that was saved before it was made.
func (w *World) SpawnOver(old *Unit, r Recruit) (*Unit, error) {
	if old == nil || old.w != w || !old.removed {
		return w.Spawn(r)
	}
	w.begin()
	var units []*Unit
	if r.check(w) {
		r.createIn(old, w, w.assets.archetype(r.Unit), w.takePlace())
		units = []*Unit{old}
	}
	initializeUnits(w, units, []Recruit{r})
	if _, err := finishSpawning(w, units); err != nil {
		return nil, err
	}
	return old, nil
}
