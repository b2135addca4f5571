package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// execute does what an effect does once, or at a tick, for some stacks.
func (w *World) execute(f *frame, row *Row, stacks float64) {
	e := f.effect
	f.in[formula.InputDealt], f.in[formula.InputAbsorbed], f.in[formula.InputOverkill] = 0, 0, 0
	f.tagged = 0
	row.Count++
	if len(e.tagsIf) > 0 {
		e.tag(f, row)
	}
	switch {
	case e.elaborate:
		w.executeAll(f, row, stacks)
	case e.damage.given():
		amount := e.damage.eval(f)
		if e.damageType.given() || stacks > 1 {
			amount = w.throughType(&e.damageType, &e.damage, f, amount*stacks)
		}
		w.damage(f, row, amount, e.ignoresAbsorb)
	}
	for a := e.then; a != nil; a = a.next {
		// A condition that fails is not worth a call, unless someone is to hear of it.
		if a.gate.shape != bandGate || a.gate.band.holds(f) || w.listener != nil {
			w.send(a, f, nil)
		}
	}
}

// tag finds which of the effect's conditional tags an execution has.
func (e *effect) tag(f *frame, row *Row) {
	for i := range e.tagsIf {
		if e.tagsIf[i].eval(f) != 0 {
			f.tagged |= 1 << i
		}
	}
	row.addHits(f.tagged, Tally{Count: 1})
}

// executeAll works out every magnitude, and only then lets any of them act.
func (w *World) executeAll(f *frame, row *Row, stacks float64) {
	e, u, mark := f.effect, f.target, len(w.numbers)
	for i := range e.instant {
		x := scaled(e.instant[i].Op, e.instant[i].magnitude.eval(f), stacks)
		w.numbers = append(w.numbers, x)
	}
	damage, heal, xp := e.damage.eval(f)*stacks, e.heal.eval(f)*stacks, e.xp.eval(f)
	for i := range e.cooldowns {
		x := e.cooldowns[i].eval(f)
		w.numbers = append(w.numbers, x)
	}

	for i := 0; i < len(e.instant) && w.err == nil; i++ {
		w.modify(f, row, &e.instant[i], w.numbers[mark+i])
	}
	w.settle()
	if e.damage.given() {
		w.furtherDamage(f, row, w.throughType(&e.damageType, &e.damage, f, damage), e.ignoresAbsorb)
	}
	if e.heal.given() {
		w.heal(f, row, w.throughType(&e.healType, &e.heal, f, heal))
	}
	if e.xp.given() && w.err == nil {
		u.gainXP(xp, f.source, e.Name)
	}
	for i := 0; i < len(e.cooldowns) && w.err == nil; i++ {
		u.moveCooldown(e.Cooldowns[i].Ability, FromSeconds(w.numbers[mark+len(e.instant)+i]))
	}
	w.numbers = w.numbers[:mark]
	w.settle()
}

func (w *World) modify(f *frame, row *Row, m *modifier, magnitude float64) {
	u, id := f.target, m.Attribute
	if w.attributes[id].pool >= 0 {
		w.settle()
		u.pool(id)
	}
	base := modified(u.base(id), m.Op, magnitude)
	switch {
	case !formula.Finite(base):
		w.failIn(&m.magnitude, f, NotFinite, "it makes %s too large to be a number", w.attributes[id].Name)
	case id != w.game.Life || m.Op != model.Add && m.Op != model.AddFinal:
		u.setBase(id, base, f)
	case magnitude < 0:
		w.furtherDamage(f, row, -magnitude, false)
	default:
		w.heal(f, row, magnitude)
	}
}

// throughType passes an amount through the formula of a damage or heal type.
func (w *World) throughType(of, amountOf *expr, f *frame, amount float64) float64 {
	if !formula.Finite(amount) {
		w.failIn(amountOf, f, NotFinite, "with all its stacks it is too large to be a number")
	}
	if !of.given() {
		return amount
	}
	f.in[formula.InputAmount] = amount
	return of.eval(f)
}
