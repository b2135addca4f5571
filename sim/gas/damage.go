package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// dealDamage deals an amount that has been through its type, and fires the triggers that follow.
func dealDamage(f *frame, row *Row, amount float64, kind model.DamageTypeID) {
	source, u, w := f.source, f.target, f.target.w
	if amount <= 0 || w.err != nil || u.vitality == dead {
		return
	}
	absorbed, overkill, fatal := 0.0, 0.0, false
	if u.effects.shields > 0 {
		absorbed = u.effects.absorb(amount, kind, source)
	}
	if !u.archetype.Immortal && absorbed < amount {
		overkill, fatal = loseLife(f, amount-absorbed)
	}
	dealt := amount - overkill
	f.in[formula.InputDealt] += dealt
	row.Damage += dealt
	u.tally.Taken += dealt
	if absorbed+overkill > 0 || source.team == u.team || f.tagged != 0 {
		tallyDetails(f, row, Tally{Damage: dealt, Absorbed: absorbed, Overkill: overkill})
	}
	if w.log.listener != nil {
		if f.emit(EventDamage, dealt); overkill > 0 {
			f.emit(EventOverkill, overkill)
		}
	}
	if fatal {
		u.vitality = downed
	}
	if w.settle(); w.assets.triggerEvents&(1<<model.DamageDealt|1<<model.DamageTaken) != 0 {
		source.effects.fire(model.DamageDealt, u, f, nil)
		u.effects.fire(model.DamageTaken, source, f, nil)
	}
	if fatal {
		u.die(f)
	}
}

// dealMoreDamage deals one of several hits of an execution. Its triggers read this hit alone, and `then` reads their sum.
func dealMoreDamage(f *frame, row *Row, amount float64, kind model.DamageTypeID) {
	hit := f.hit()
	earlier := *hit
	*hit = [3]float64{}
	dealDamage(f, row, amount, kind)
	for i, x := range earlier {
		hit[i] += x
	}
}

// tallyDetails records the parts of a hit that most hits do not have.
func tallyDetails(f *frame, row *Row, hit Tally) {
	if f.source.team == f.target.team {
		hit.Friendly = hit.Damage
	}
	f.in[formula.InputAbsorbed] += hit.Absorbed
	f.in[formula.InputOverkill] += hit.Overkill
	f.target.tally.Overkill += hit.Overkill
	row.addTagged(f.tagged, hit)
	hit.Damage = 0
	row.add(hit)
}

// loseLife lowers the target's life. It reports what was beyond it, and whether the unit must die.
func loseLife(f *frame, amount float64) (overkill float64, fatal bool) {
	u, a := f.target, f.target.w.assets.life
	if a == nil {
		u.w.fail(MissingField, f.effect.path, "%s does damage, but the game has no life pool", f.effect.Name)
		return 0, false
	}
	life := u.pools.get(a.pool)
	had := life.amount
	u.pools.set(a, had-amount)
	if lost := had - life.amount; amount > lost+float64(poolTolerance*life.max) {
		overkill = amount - lost
	}
	return overkill, life.amount == 0 && u.mortal()
}

func heal(f *frame, row *Row, amount float64) {
	u, w := f.target, f.target.w
	if amount <= 0 || w.err != nil || u.vitality == dead || u.vitality == downed {
		return
	}
	a := w.assets.life
	if a == nil {
		w.fail(MissingField, f.effect.path, "%s heals, but the game has no life pool", f.effect.Name)
		return
	}
	life := u.pools.get(a.pool)
	had, gained := life.amount, amount
	if u.pools.set(a, had+amount); life.amount < had+amount {
		gained = life.amount - had
	}
	row.Healing += gained
	u.tally.Overheal += amount - gained
	if f.tagged != 0 {
		row.addTagged(f.tagged, Tally{Healing: gained})
	}
	if w.log.listener != nil {
		f.emit(EventHeal, gained)
	}
	if w.settle(); gained > 0 {
		u.fireReceived(model.Healed, f)
	}
}
