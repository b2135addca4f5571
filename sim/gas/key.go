package gas

import (
	"encoding/binary"
	"math"
	"slices"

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

func (k *key) world(w *World, usual func(amount, size float64) float64) {
	for _, u := range w.units {
		k.unit(u, usual)
	}
	mark := len(w.picked) // a trigger that is under way has its own below
	w.picked = w.appendUses(w.picked)
	for _, in := range w.picked[mark:] {
		k.whole(int64(in.ability.id), int64(in.stage), int64(in.timer.At-w.now), int64(in.delay), int64(in.channel))
		k.flags(in.partner.get() != nil)
		k.instance(in)
	}
	w.picked = w.picked[:mark]
	k.whole(-1)
}

type key []byte

func (k *key) whole(list ...int64) {
	for _, n := range list {
		*k = binary.AppendVarint(*k, n)
	}
}

func (k *key) number(x float64) { *k = binary.LittleEndian.AppendUint64(*k, math.Float64bits(x)) }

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
		k.whole(int64(in.target.place), int64(slices.Index(in.target.effects, in)))
	} else {
		k.whole(-1)
	}
}

func (k *key) unit(u *Unit, usual func(amount, size float64) float64) {
	now := u.w.now
	k.whole(int64(u.place), int64(u.state), int64(u.level), u.spent, int64(len(u.abilities)), int64(len(u.effects)), int64(len(u.grants)))
	k.flags(u.undying)
	k.number(u.xp)
	for id := range u.values {
		if s := &u.values[id]; s.changed {
			k.whole(int64(id))
			k.number(s.set)
			k.number(s.anchor)
		}
	}
	k.whole(-1)
	for i := range u.pools {
		if p := &u.pools[i]; p.max > 0 {
			k.number(usual(p.amount, p.max))
		} else {
			k.number(p.lastShare)
		}
	}
	for i := range u.abilities {
		s := &u.abilities[i]
		k.whole(int64(s.id), int64(s.rank), int64(max(s.readyAt-now, 0)))
	}
	for _, in := range u.effects {
		k.effect(in, now)
	}
	for _, g := range u.grants {
		k.whole(min(g.key, int64(1+slices.IndexFunc(u.effects, func(in *instance) bool { return in.gear == g.key }))))
		k.ref(g.to)
	}
}

func (k *key) effect(in *instance, now Time) {
	k.whole(int64(in.effect.id), int64(in.remaining()), int64(in.period), int64(in.duration), int64(len(in.silenced)))
	if in.effect.id < 0 {
		k.whole(in.timer.Serial)
	}
	k.flags(in.paused, in.muted, in.frozen, in.lastTick == now)
	switch {
	case in.period > 0 && in.frozen:
		k.whole(int64(in.nextTick - in.frozenAt))
	case in.period > 0:
		k.whole(int64(in.nextTick - now))
	}
	k.number(in.absorb)
	for _, at := range in.ready {
		k.whole(int64(max(at-now, 0)))
	}
	for _, index := range in.silenced {
		k.whole(int64(index))
	}
	k.instance(in)
}

func (k *key) instance(in *instance) {
	k.whole(int64(in.source.place), int64(in.target.place))
	k.number(in.in[formula.InputRank])
	k.number(in.stacks())
	for _, x := range in.vars {
		k.number(x)
	}
	k.heritage(in.causes, in.memory)
}

func (k *key) heritage(causes []cause, memory []memo) {
	k.whole(int64(len(causes)), int64(len(memory)))
	for _, c := range causes {
		k.ref(c.holder)
		k.whole(int64(c.index))
	}
	for _, m := range memory {
		k.whole(int64(m.op), int64(m.id))
		k.number(m.value)
	}
}
