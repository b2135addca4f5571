package gas

import (
	"slices"

	"gasctl/model"
)

// fullWaits are the cooldowns that a use of an ability would start. A save holds them, because a
// later bundle can shorten a cooldown through a curve, a table or a stat, with no change to its formula.
type fullWaits struct {
	Cooldown Time `json:"cooldown,omitempty"`
	Shared   Time `json:"shared,omitempty"` // the longest that any of the unit's abilities starts on one of its timers
}

// fullWaits changes nothing. Rolls get their highest result, and a wait that cannot be calculated is MaxTime.
func (as *abilitySet) fullWaits(s *abilitySlot) (full fullWaits) {
	w := as.u.w
	defer w.SetRoller(w.random.roller)
	w.SetRoller(MaxRoll)
	own := w.assets.ability(s.id)
	full.Cooldown = as.lengthOf(&own.cooldown, s)
	for i := range as.slots {
		for _, c := range w.assets.ability(as.slots[i].id).shared {
			if slices.ContainsFunc(own.SharedCooldowns, func(o model.SharedCooldown) bool { return o.Timer == c.timer }) {
				full.Shared = max(full.Shared, as.lengthOf(&c.seconds, &as.slots[i]))
			}
		}
	}
	return full
}

// lengthOf calculates one of an ability's cooldowns, as if the unit used the ability on itself.
func (as *abilitySet) lengthOf(cooldown *expr, s *abilitySlot) Time {
	u, w := as.u, as.u.w
	if cooldown.constant != never {
		return max(cooldown.constant, 0)
	}
	a, earlier := w.assets.ability(s.id), w.err
	f := w.eval.push(u, u, float64(max(s.rank, 1)), len(a.variables))
	defer w.eval.pop()
	for i := range f.vars {
		f.vars[i] = unset
	}
	a.variables.bind(f, &a.path)
	length := max(cooldown.seconds(f), 0)
	if w.err != nil {
		length, w.err = MaxTime, earlier
	}
	return length
}

// shortenCooldowns leaves a restored unit no longer to wait than a cooldown that has become shorter.
func (r *restorer) shortenCooldowns(u *Unit, saved *savedUnit) {
	for i := range u.abilities.slots {
		s, now := &u.abilities.slots[i], u.now()
		def := &r.w.game.Abilities[s.id]
		was := saved.Abilities[def.Name].Full
		if was == (fullWaits{}) {
			continue
		}
		cut := func(what string, end *Time, length Time) {
			if *end != never && *end > now+length {
				r.adjustWait(u, "abilities."+def.Name, what, *end-now, length)
				*end = now + length
			}
		}
		full := u.abilities.fullWaits(s)
		if full.Shared < was.Shared {
			cut("its shared cooldown", &s.sharedReadyAt, full.Shared)
		}
		switch c := s.charges; {
		case full.Cooldown >= was.Cooldown:
		case c.used == 0:
			cut("its cooldown", &s.readyAt, full.Cooldown)
		case c.backAt != never:
			cut("the wait for its next charge", &c.backAt, full.Cooldown)
			c.each = min(c.each, full.Cooldown)
			s.setCharges(c, def.Charges)
		}
	}
}

// restoreTriggers gives an effect's triggers their running cooldowns. Nothing can lengthen one, so none is longer than a constant `cooldown`.
func (r *restorer) restoreTriggers(in *instance, saved *savedEffect) {
	u := in.target
	for i, name := range triggerNames(r.w.game, in.effect) {
		left := saved.Triggers[name]
		ofEvent := in.effect.triggers[in.effect.Triggers[i].When]
		t := ofEvent[slices.IndexFunc(ofEvent, func(t *trigger) bool { return t.index == i })]
		if length := max(t.cooldown.constant, 0); length < left {
			r.adjustWait(u, in.effect.path, "the cooldown of its trigger", left, length)
			left = length
		}
		in.triggerReadyAt = append(in.triggerReadyAt, u.now()+left)
	}
}

func (r *restorer) adjustWait(u *Unit, path, what string, from, to Time) {
	r.adjust(u, path, "%s is cut from %s to %s %s", what, show(Seconds(from)), show(Seconds(to)), r.w.timeUnit())
}
