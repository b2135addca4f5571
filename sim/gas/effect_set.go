package gas

import (
	"cmp"
	"slices"

	"gasctl/model"
)

// An effectSet is the instances on one unit.
type effectSet struct {
	u   *Unit       `state:"fixed"`
	all []*instance // with items and added modifiers; oldest first

	// Indexes, so that a unit with thousands of effects need not go through them all.
	withModifiers []*instance `state:"derived"` // with held modifiers
	reactive      []*instance `state:"derived"` // with triggers, an absorb or an immunity
	stacked       []*instance `state:"derived"` // those on it that stack by target, and those from it that stack by source

	// How many of its effects have each feature.
	triggers                                        [relations][model.EventCount]int32 `state:"derived"` // by whose events they hear
	sideTriggers, shields, immunities, tagFollowers int32                              `state:"derived"`

	mustCompare bool `state:"derived"` // whether the strongest copy of an effect may have changed
}

// An ActiveEffect is a lasting effect on a unit.
type ActiveEffect struct {
	Effect        model.EffectID
	Source        *Unit
	Stacks        int
	Remaining     Time    // MaxTime if it is endless
	Absorb        float64 // that is left
	Paused, Muted bool
}

// Effects lists the lasting effects on the unit, oldest first.
func (u *Unit) Effects() (list []ActiveEffect) {
	for _, in := range u.effects.all {
		if l := &in.lifetime; in.effect.id != model.None {
			list = append(list, ActiveEffect{in.effect.id, in.source, int(in.stacks()), l.until(l.expires, u.w.effectTime()), l.absorb, in.paused, in.muted})
		}
	}
	return list
}

// Stacks counts the stacks of an effect on the unit, over all its copies.
func (u *Unit) Stacks(id model.EffectID) (total int) {
	for _, in := range u.effects.all {
		if in.effect.id == id && id != model.None {
			total += int(in.stacks())
		}
	}
	return total
}

// Remaining is how long the longest-lasting copy of an effect has left: 0 if there is none, and
// MaxTime if it is endless.
func (u *Unit) Remaining(id model.EffectID) (longest Time) {
	for _, in := range u.effects.all {
		if in.effect.id == id && id != model.None {
			longest = max(longest, in.lifetime.until(in.lifetime.expires, u.w.effectTime()))
		}
	}
	return longest
}

// RemoveEffect ends every copy of an effect on the unit, without its on_expire.
func (u *Unit) RemoveEffect(id model.EffectID) error {
	if w := u.w; w.begin(u) && exists(w, "effect", id, w.game.Effects) {
		u.effects.removeWhere(func(e *effect) bool { return e.id == id })
	}
	return u.w.finish()
}

// MuteEffect stops the held modifiers of the copies of an effect that are on the unit from
// counting, or lets them count again.
func (u *Unit) MuteEffect(id model.EffectID, muted bool) error {
	if w := u.w; w.begin(u) && exists(w, "effect", id, w.game.Effects) {
		u.effects.mute(muted, func(in *instance) bool { return in.effect.id == id })
	}
	return u.w.finish()
}

func (es *effectSet) mute(muted bool, matches func(*instance) bool) {
	kind := EventUnmute
	if muted {
		kind = EventMute
	}
	for _, in := range es.all {
		if !matches(in) {
			continue
		}
		in.muted = muted
		if in.invalidateHeld(); in.effect.part == nil || in.isItem() {
			es.u.w.log.emit(kind, es.u, es.u, in.effect.Name, 0)
		}
	}
}

// register adds an instance to all that keeps track of it, or by -1 takes it out.
func (es *effectSet) register(in *instance, by int32) {
	e := in.effect
	update := func(list *[]*instance) {
		if by > 0 {
			*list = append(*list, in)
		} else {
			*list = without(*list, in)
		}
	}
	if update(&es.all); len(e.held) > 0 {
		update(&es.withModifiers)
	}
	if e.stacks {
		update(&es.stackIndex(e, in.source).stacked)
	}
	if e.offTarget {
		update(&e.w.turns.offTarget)
	}
	if e.reacts {
		update(&es.reactive)
		for i := range e.Triggers {
			t := &e.Triggers[i]
			for of, hears := range relationsOf(t) {
				if hears {
					es.triggers[of][t.When] += by
				}
			}
			if t.Of != model.OfSelf {
				e.w.sideTriggers[t.When] += by
				es.sideTriggers, e.w.observers.isValid = es.sideTriggers+by, false
			}
		}
		if e.absorb.given() {
			es.shields += by
		}
		if len(e.ImmuneTo) > 0 {
			es.immunities += by
		}
	}
	if e.strongest.given() {
		es.compareLater()
	}
	if e.followsTags {
		es.tagFollowers += by
	}
	if es.u.changed(e.fact); e.heldReads.Any() != 0 {
		in.watch(by > 0)
	}
	if !in.paused {
		in.setActive(by)
	}
}

// stackIndex is the set whose stacked list has the copy of a stacking effect on this unit.
func (es *effectSet) stackIndex(e *effect, source *Unit) *effectSet {
	if e.Stacking.By == model.ByTarget {
		return es
	}
	return &source.effects
}

// stackOf finds the instance that an application would join.
func (es *effectSet) stackOf(e *effect, source *Unit) *instance {
	// Search the shorter list. A removed unit is in no snapshot, so its index may be out of date.
	list := es.all
	if index := es.stackIndex(e, source); len(index.stacked) < len(list) && !index.u.removed && !e.w.plain {
		list = index.stacked
	}
	for _, in := range list {
		if in.effect == e && in.target == es.u && (in.source == source || e.Stacking.By == model.ByTarget) {
			return in
		}
	}
	return nil
}

func (es *effectSet) bySerial(serial int64) *instance {
	if i, found := slices.BinarySearchFunc(es.all, serial, func(in *instance, serial int64) int { return cmp.Compare(in.timer.Serial, serial) }); found {
		return es.all[i]
	}
	return nil
}

// removeWhere removes the effects that match. It leaves items and added modifiers.
func (es *effectSet) removeWhere(matches func(*effect) bool) { es.removeFrom(nil, matches) }

// removeFrom removes those that match and come from one source, or with nil from any.
func (es *effectSet) removeFrom(source *Unit, matches func(*effect) bool) {
	for i := 0; i < len(es.all); i++ {
		if in := es.all[i]; in.effect.id != model.None && (source == nil || in.source == source) && matches(in.effect) {
			in.remove()
			i--
		}
	}
}

// followTags ends, pauses and resumes the effects that depend on the unit's tags.
func (es *effectSet) followTags() {
	tags := &es.u.tags
	for i := 0; i < len(es.all); i++ {
		switch in := es.all[i]; {
		case !in.effect.followsTags:
		case tags.hasAny(in.effect.RemovedBy):
			in.remove()
			i--
		default:
			in.updatePause()
		}
	}
}

// updatePause pauses or resumes an effect, as its target's tags and its other copies require.
func (in *instance) updatePause() {
	if paused := in.outranked || in.target.tags.pause(in.effect); paused != in.paused {
		kind, by := EventResume, int32(1)
		if in.paused = paused; paused {
			kind, by = EventPause, -1
		}
		in.setActive(by)
		in.emit(kind, 0)
	}
}

func (es *effectSet) immuneTo(e *effect) bool {
	return slices.ContainsFunc(es.reactive, func(in *instance) bool { return len(in.effect.ImmuneTo) > 0 && !in.paused && e.is(in.effect.ImmuneTo) })
}

// absorb lets shields take damage, oldest first, and returns how much they took.
func (es *effectSet) absorb(amount float64, kind model.DamageTypeID, source *Unit) float64 {
	if kind != model.None && es.u.w.game.DamageTypes[kind].IgnoresAbsorb {
		return 0
	}
	left := amount
	for i := 0; i < len(es.reactive) && left > 0; i++ {
		in := es.reactive[i]
		if only := in.effect.AbsorbTypes; !in.effect.absorb.given() || in.paused || len(only) > 0 && !slices.Contains(only, kind) {
			continue
		}
		shield := &in.lifetime
		tolerance, part := float64(poolTolerance*shield.absorbSize), left
		if left > shield.absorb+tolerance {
			part = shield.absorb
		}
		left -= part
		es.u.w.log.emit(EventAbsorb, source, es.u, in.effect.Name, part)
		if shield.absorb -= part; shield.absorb <= tolerance {
			in.remove()
			i--
		}
	}
	return amount - left
}
