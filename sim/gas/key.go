package gas

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// AppendKey appends bytes that stand for the world's state. Two states of one world that have the
// same key have the same future under the same rolls. Tallies are no part of it, and nor is the
// time, which the caller adds if a formula may read it.
func (w *World) AppendKey(into []byte) []byte {
	k := key(into)
	k.world(w, func(amount, _ float64) float64 { return amount })
	return k
}

type key []byte

func (k *key) ints(list ...int64) {
	for _, n := range list {
		*k = binary.AppendVarint(*k, n)
	}
}

func (k *key) floats(list ...float64) {
	for _, x := range list {
		*k = binary.LittleEndian.AppendUint64(*k, math.Float64bits(x))
	}
}

func (k *key) flags(list ...bool) {
	var b byte
	for _, flag := range list {
		if b <<= 1; flag {
			b |= 1
		}
	}
	*k = append(*k, b)
}

// ref names an instance by its position, because serials differ between states that are alike.
func (k *key) ref(r ref) {
	if in := r.get(); in != nil {
		k.ints(int64(in.target.place), int64(slices.Index(in.target.effects.all, in)))
	} else {
		k.ints(-1)
	}
}

func (k *key) world(w *World, round func(amount, maximum float64) float64) {
	for _, u := range w.units {
		k.unit(u, round)
	}
	var buffer [8]*instance
	for _, in := range appendUses(buffer[:0], w) {
		k.ints(int64(in.use.ability.id), int64(in.use.stage), int64(in.timer.At-w.now), int64(in.use.delay), int64(in.use.channel))
		k.flags(in.use.partner.get() != nil)
		k.places(in.picks.units...)
		k.ints(int64(in.picks.later))
		k.instance(in)
	}
	if k.ints(-1); w.turnBased {
		k.turns(w)
	}
}

// appendUses appends the casts, channels and abilities in flight to an empty list, oldest first.
func appendUses(uses []*instance, w *World) []*instance {
	for _, t := range w.timers.All() {
		if t.Owner != nil && t.Owner.effect == nil {
			uses = append(uses, t.Owner)
		}
	}
	slices.SortFunc(uses, func(a, b *instance) int { return cmp.Compare(a.timer.Serial, b.timer.Serial) })
	return uses
}

func (k *key) unit(u *Unit, round func(amount, maximum float64) float64) {
	now, effects := u.now(), u.effects.all
	k.ints(int64(u.place), int64(u.vitality), int64(u.experience.level), u.experience.spent, int64(len(effects)), int64(len(u.grants.all)))
	k.ints(int64(u.position))
	if k.flags(u.undying, u.summoning.summoner != nil); u.summoning.summoner != nil {
		k.ints(int64(u.summoning.summoner.place), int64(u.ID()))
	}
	k.floats(u.experience.xp)
	for id := range u.attributes.all {
		if s := &u.attributes.all[id]; s.changed {
			k.ints(int64(id))
			k.floats(s.set, s.innateWhenSet)
		}
	}
	k.ints(-1)
	for i := range u.pools.all {
		if p := &u.pools.all[i]; p.max > 0 {
			k.floats(round(p.amount, p.max))
		} else {
			k.floats(p.lastShare)
		}
	}
	for i := range u.abilities.slots {
		s := &u.abilities.slots[i]
		k.ints(int64(s.rank))
		k.cooldowns(s, now)
	}
	for _, in := range effects {
		k.effect(in, u.w.effectTime())
	}
	for _, g := range u.grants.all {
		// An item's key is replaced by its position, and a channel's by 0.
		k.ints(min(g.key, int64(1+slices.IndexFunc(effects, func(in *instance) bool { return in.gear.serial == g.key }))))
		k.ref(g.to)
		k.floats(g.stacks)
	}
}

func (k *key) effect(in *instance, now Time) {
	l := &in.lifetime
	k.ints(int64(in.effect.id), int64(l.until(l.expires, now)), int64(l.period), int64(l.duration), int64(len(in.mutedModifiers)))
	if in.effect.id < 0 && in.effect.Lasts == model.Infinite { // An item or an added modifier has no id.
		k.ints(in.timer.Serial)
	}
	if k.flags(in.paused, in.muted, l.frozen, l.lastTick == now); l.period > 0 {
		k.ints(int64(l.until(l.nextTick, now)))
	}
	if k.floats(l.absorb); in.effect.strongest.given() {
		k.floats(l.strength)
	}
	for _, at := range in.triggerReadyAt {
		k.ints(int64(max(at-in.target.now(), 0)))
	}
	for _, index := range in.mutedModifiers {
		k.ints(int64(index))
	}
	k.instance(in)
}

func (k *key) instance(in *instance) {
	k.ints(int64(in.source.place), int64(in.target.place))
	k.floats(in.in[formula.InputRank], in.stacks())
	k.floats(in.vars...)
	k.inherited(in.causes, in.captures)
	k.ifRemoved(in.source)
	k.ifRemoved(in.target)
}

// ifRemoved adds what formulas can still read of a unit that has left the world.
func (k *key) ifRemoved(u *Unit) {
	if !u.removed {
		return
	}
	k.ints(int64(u.ID()), int64(u.experience.level), int64(u.position), int64(len(u.tags.counts)))
	for _, c := range u.tags.counts {
		k.ints(int64(c.tag))
	}
	for i := range u.attributes.all {
		k.floats(u.attributes.all[i].base, u.attributes.all[i].value)
	}
}

func (k *key) inherited(causes []cause, captures []capture) {
	k.ints(int64(len(causes)), int64(len(captures)))
	for _, c := range causes {
		k.ref(c.holder)
		k.ints(int64(c.index))
	}
	for _, c := range captures {
		if k.ints(int64(c.op), int64(c.id)); c.unit != nil {
			k.ints(int64(c.unit.place))
		}
		k.floats(c.value)
	}
}

func (k *key) cooldowns(s *abilitySlot, now Time) {
	k.ints(int64(timeUntil(s.readyAt, now)), int64(timeUntil(s.sharedReadyAt, now)))
	c := s.charges.at(now)
	if k.ints(int64(c.used)); c.used > 0 {
		k.ints(int64(timeUntil(c.backAt, now)), int64(c.each))
	}
}

// turns adds what a world has in addition if its game has turns.
func (k *key) turns(w *World) {
	t := &w.turns
	for _, u := range w.units {
		for _, in := range u.effects.all {
			k.flags(in.turnFlags.landed, in.turnFlags.refreshed)
			for _, other := range t.offTarget {
				k.ints(int64(cmp.Compare(in.turnFlags.age, other.turnFlags.age)))
			}
		}
	}
	k.places(t.unit, t.trial.source, t.trial.target)
	if k.flags(t.isExtra, t.acted, t.order.roundOpen, t.trial.endless); t.trial.active() {
		k.ints(int64(t.trial.next - w.now))
		return // The order of turns no longer matters.
	}
	k.places(t.extra...)
	k.places(t.order.queue...)
	k.ints(int64(t.order.nextRound(w) - w.now))
	for _, u := range w.units {
		k.flags(u.turn.hasInitiative, u.turn.gauge.advanced > 0)
		if k.floats(u.turn.initiative, u.turn.priority); w.game.Turns.Order == model.Gauge {
			k.floats(t.order.left(u))
		}
		for i := range u.abilities.slots {
			k.flags(t.usedThisTurn(&u.abilities.slots[i]))
		}
	}
}

// places adds a list of units, of which some may be nil.
func (k *key) places(units ...*Unit) {
	k.ints(int64(len(units)))
	for _, u := range units {
		if k.flags(u != nil); u != nil {
			k.ints(int64(u.place))
		}
	}
}
