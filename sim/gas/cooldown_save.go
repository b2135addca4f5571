package gas

// savedCharges are the used charges of an ability. Both times are MaxTime if none comes back.
type savedCharges struct {
	Used int32 `json:"used"`
	Next Time  `json:"next"`
	Each Time  `json:"each"`
}

func (s *abilitySlot) saveCharges(now Time) savedCharges {
	if c := s.charges.at(now); c.used > 0 {
		return savedCharges{c.used, timeUntil(c.backAt, now), min(c.each, MaxTime)}
	}
	return savedCharges{}
}

// restoreCooldowns gives an ability the waits that it had, as far as it still has such a kind of wait.
func (as *abilitySet) restoreCooldowns(s *abilitySlot, was savedAbility, adjust func(message string)) {
	u, def, now := as.u, &as.u.w.game.Abilities[s.id], as.u.now()
	if len(def.SharedCooldowns) > 0 {
		s.sharedReadyAt = now + was.SharedCooldown
	}
	saved := was.Charges
	if saved.Used == 0 && was.Cooldown > 0 { // It had no charges, and a cooldown is like one charge.
		saved = savedCharges{1, was.Cooldown, was.Cooldown}
	}
	if saved.Used == 0 {
		return
	}
	if def.Charges == 0 && was.Charges.Used == 0 {
		s.readyAt = now + was.Cooldown
		return
	}
	a, c := u.w.assets.ability(s.id), charges{min(saved.Used, def.Charges), now + saved.Next, saved.Each}
	switch comesBack := a.cooldown.constant != 0; {
	case def.Charges == 0:
		adjust("it no longer has charges")
		if comesBack && was.Cooldown != MaxTime {
			s.readyAt = now + was.Cooldown
		}
		return
	case comesBack && saved.Each == MaxTime:
		adjust("its charges now recharge, so it has all of them")
		return
	case !comesBack:
		c.backAt, c.each = never, never
	}
	if s.setCharges(c, def.Charges); c.used < saved.Used {
		adjust("it has fewer charges than it had used, so none is left")
	}
}
