package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// damage deals an amount that has been through its type.
func (w *World) damage(f *frame, row *Row, amount float64, ignoresAbsorb bool) {
	u, fell := f.target, false
	if amount <= 0 || w.err != nil || u.state == dead {
		return
	}
	if u.shields > 0 || !u.immortal || f.tagged != 0 || f.source.team == u.team || w.listener != nil {
		amount, fell = u.suffer(f, row, amount, ignoresAbsorb)
	}
	f.in[formula.InputDealt] += amount
	row.Damage += amount
	u.tally.Taken += amount
	if fell || len(w.unsettled) > 0 || f.source.triggers[model.DamageDealt]|u.triggers[model.DamageTaken] != 0 {
		w.afterDamage(f, fell)
	}
}

// furtherDamage is one of several blows of an execution. Its triggers read it alone, and `then` reads their sum.
func (w *World) furtherDamage(f *frame, row *Row, amount float64, ignoresAbsorb bool) {
	blow := f.in[formula.InputDealt : formula.InputOverkill+1]
	earlier := [3]float64(blow)
	clear(blow)
	w.damage(f, row, amount, ignoresAbsorb)
	for i, x := range earlier {
		blow[i] += x
	}
}

// suffer takes an amount out of shields and life. It reports what was dealt, and whether the unit fell.
func (u *Unit) suffer(f *frame, row *Row, amount float64, ignoresAbsorb bool) (dealt float64, fell bool) {
	w, source := u.w, f.source
	var absorbed, overkill float64
	if u.shields > 0 && !ignoresAbsorb {
		absorbed = u.soak(amount, source)
	}
	if !u.immortal && absorbed < amount {
		overkill, fell = u.lose(amount-absorbed, f.effect)
	}
	dealt = amount - overkill
	if absorbed+overkill > 0 || source.team == u.team || f.tagged != 0 {
		tallyDetails(f, row, Tally{Damage: dealt, Absorbed: absorbed, Overkill: overkill})
	}
	if w.emit(EventDamage, source, u, f.effect.Name, dealt); overkill > 0 {
		w.emit(EventOverkill, source, u, f.effect.Name, overkill)
	}
	return dealt, fell && u.mortal()
}

func (w *World) afterDamage(f *frame, fell bool) {
	source, u := f.source, f.target
	if fell {
		u.state = falling
	}
	w.settle()
	source.fire(model.DamageDealt, u, f, nil)
	u.fire(model.DamageTaken, source, f, nil)
	if fell {
		u.die(f)
	}
}

func tallyDetails(f *frame, row *Row, part Tally) {
	if f.source.team == f.target.team {
		part.Friendly = part.Damage
	}
	f.in[formula.InputAbsorbed] += part.Absorbed
	f.in[formula.InputOverkill] += part.Overkill
	f.target.tally.Overkill += part.Overkill
	row.addHits(f.tagged, part)
	part.Damage = 0
	row.add(part)
}

// soak lets absorbing effects take damage, oldest first.
func (u *Unit) soak(amount float64, source *Unit) (absorbed float64) {
	w, left := u.w, amount
	for i := 0; i < len(u.reactors) && left > 0; i++ {
		in := u.reactors[i]
		if !in.effect.absorb.given() || in.paused {
			continue
		}
		dust, part := float64(poolDust*in.absorbSize), left
		if left > in.absorb+dust {
			part = in.absorb
		}
		left -= part
		w.emit(EventAbsorb, source, u, in.effect.Name, part)
		if in.absorb -= part; in.absorb <= dust {
			w.remove(in)
			i--
		}
	}
	return amount - left
}

// lose lowers the unit's life, and reports what was beyond it and whether none is left.
func (u *Unit) lose(amount float64, by *effect) (overkill float64, emptied bool) {
	life := u.life()
	if life == nil {
		u.w.fail(MissingField, by.path, "%s does damage, but the game has no pool of life", by.Name)
		return 0, false
	}
	had := life.amount
	u.setPool(u.w.game.Life, had-amount)
	if beyond := amount - (had - life.amount); amount > had-life.amount+float64(poolDust*life.max) {
		overkill = beyond
	}
	return overkill, life.amount == 0
}

func (w *World) heal(f *frame, row *Row, amount float64) {
	u := f.target
	if amount <= 0 || w.err != nil || u.state == dead || u.state == falling {
		return
	}
	life := u.life()
	if life == nil {
		w.fail(MissingField, f.effect.path, "%s heals, but the game has no pool of life", f.effect.Name)
		return
	}
	had := life.amount
	u.setPool(w.game.Life, had+amount)
	gained := amount
	if life.amount < had+amount {
		gained = life.amount - had
	}
	row.Healing += gained
	if f.tagged != 0 {
		row.addHits(f.tagged, Tally{Healing: gained})
	}
	u.tally.Overheal += amount - gained
	w.emit(EventHeal, f.source, u, f.effect.Name, gained)
	w.settle()
}
