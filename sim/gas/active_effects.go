package gas

import "gasctl/model"

// Stacks counts the stacks of an effect on the unit, over all its copies.
func (u *Unit) Stacks(id model.EffectID) int {
	total := 0
	for _, in := range u.effects {
		if in.effect.id == id && id != model.None {
			total += int(in.stacks())
		}
	}
	return total
}

// Remaining is how long the longest-lasting copy of an effect has left: 0 if there is none, and
// MaxTime if it is endless.
func (u *Unit) Remaining(id model.EffectID) Time {
	var longest Time
	for _, in := range u.effects {
		if in.effect.id == id && id != model.None {
			longest = max(longest, in.remaining())
		}
	}
	return longest
}

func (in *instance) remaining() Time {
	switch {
	case in.expires == never:
		return MaxTime
	case in.frozen:
		return in.expires - in.frozenAt
	}
	return in.expires - in.target.w.now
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
func (u *Unit) Effects() []ActiveEffect {
	var list []ActiveEffect
	for _, in := range u.effects {
		if in.effect.id != model.None {
			list = append(list, ActiveEffect{in.effect.id, in.source, int(in.stacks()), in.remaining(), in.absorb, in.paused, in.muted})
		}
	}
	return list
}

// RemoveEffect ends every copy of an effect on the unit, without its on_expire.
func (u *Unit) RemoveEffect(id model.EffectID) error {
	if w := u.w; w.begin(u) && exists(w, "effect", id, w.game.Effects) {
		u.removeEffect(id)
	}
	return u.w.finish()
}

func (u *Unit) removeEffect(id model.EffectID) {
	u.removeWhere(func(e *effect) bool { return e.id == id })
}

// MuteEffect stops the held modifiers of the copies of an effect that are on the unit from
// counting, or lets them count again.
func (u *Unit) MuteEffect(id model.EffectID, muted bool) error {
	if w := u.w; w.begin(u) && exists(w, "effect", id, w.game.Effects) {
		u.muteEffect(id, muted)
	}
	return u.w.finish()
}

func (u *Unit) muteEffect(id model.EffectID, muted bool) {
	for _, in := range u.effects {
		if in.effect.id == id {
			in.mute(muted)
			u.emitMute(in, muted)
		}
	}
}

func (in *instance) mute(muted bool) {
	in.muted = muted
	in.touch()
}

func (u *Unit) emitMute(in *instance, muted bool) {
	kind := EventUnmute
	if muted {
		kind = EventMute
	}
	u.w.emit(kind, u, u, in.effect.Name, 0)
}
