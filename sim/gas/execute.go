package gas

import (
	"math/bits"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// An execution is what an effect does at once, or at each tick.
type execution struct {
	modifiers            []modifier // those of pools last
	damage, heal, xp     expr
	damageType, healType expr
	advance, extraTurns  expr
	revive               expr
	summon               *summon // or nil
	cooldowns, tagsIf    []expr
	then                 []application
	hasRareParts         bool // any but modifiers, damage and healing
	only                 part
}

// A part is one thing that an execution does, apart from `then`. Most executions have only one, and
// need not calculate all their magnitudes before any of them acts.
type part uint8

const (
	severalParts part = iota
	noPart
	damagePart
	healPart
	modifierPart
)

func (x *execution) onlyPart() part {
	switch damages, heals := x.damage.given(), x.heal.given(); {
	case x.hasRareParts:
	case len(x.modifiers) == 1 && !damages && !heals:
		return modifierPart
	case len(x.modifiers) > 0 || damages && heals:
	case damages:
		return damagePart
	case heals:
		return healPart
	default:
		return noPart
	}
	return severalParts
}

func (in scope) linkExecution(e *model.Effect) execution {
	game, plain := in.w.game, scope{w: in.w, topLevel: true}
	in.topLevel = true
	x := execution{damage: in.link(e.Damage), heal: in.link(e.Heal), xp: in.link(e.XP), then: in.linkApplications(e.Then)}
	if x.damage.given() && e.DamageType != model.None {
		x.damageType = plain.link(game.DamageTypes[e.DamageType].Formula)
	}
	if x.heal.given() && e.HealType != model.None {
		x.healType = plain.link(game.HealTypes[e.HealType].Formula)
	}
	for _, ofPool := range []bool{false, true} {
		for _, m := range e.Modifiers {
			if !m.Held && game.Attributes[m.Attribute].IsPool() == ofPool {
				x.modifiers = append(x.modifiers, modifier{m, in.link(m.Magnitude)})
			}
		}
	}
	for _, change := range e.Cooldowns {
		x.cooldowns = append(x.cooldowns, in.link(change.Seconds))
	}
	for _, tag := range e.TagsIf {
		x.tagsIf = append(x.tagsIf, in.link(tag.If))
	}
	if in.w.turnBased {
		x.advance, x.extraTurns = in.link(e.Advance), in.link(e.ExtraTurns)
	}
	x.revive, x.summon = in.link(e.Revive), in.linkSummon(e.Summon)
	x.hasRareParts = x.revive.given() || x.summon != nil || x.movesTurns() || len(x.cooldowns) > 0 || x.xp.given()
	if !in.w.plain {
		x.only = x.onlyPart()
	}
	return x
}

func (x *execution) movesTurns() bool { return x.advance.given() || x.extraTurns.given() }

// run executes the frame's effect, for some stacks.
func (x *execution) run(f *frame, row *Row, stacks float64) {
	*f.hit(), f.tagged = [3]float64{}, 0
	if row.Count++; len(x.tagsIf) > 0 {
		x.findTags(f, row)
	}
	switch x.only {
	case damagePart:
		amount := x.damage.eval(f)
		if x.damageType.given() || stacks > 1 {
			amount = throughType(&x.damageType, &x.damage, f, amount*stacks)
		}
		dealDamage(f, row, amount, f.effect.DamageType)
	case healPart:
		amount := x.heal.eval(f) * stacks
		f.target.w.settle()
		heal(f, row, throughType(&x.healType, &x.heal, f, amount))
		f.target.w.settle()
	case modifierPart:
		m, w := &x.modifiers[0], f.target.w
		if magnitude := scaled(m.Op, m.magnitude.eval(f), stacks); w.err == nil {
			m.execute(f, row, magnitude)
		}
		w.settle()
	case severalParts:
		x.runAll(f, row, stacks)
	case noPart:
	}
	if len(x.then) > 0 {
		sendAll(x.then, f)
	}
}

// findTags gives an execution the conditional tags that hold.
func (x *execution) findTags(f *frame, row *Row) {
	for i := range x.tagsIf {
		if x.tagsIf[i].eval(f) != 0 {
			f.tagged |= 1 << i
		}
	}
	row.addTagged(f.tagged, Tally{Count: 1})
}

// runAll calculates every magnitude, and only then lets any of them act.
func (x *execution) runAll(f *frame, row *Row, stacks float64) {
	w := f.target.w
	mark := len(w.eval.numbers)
	for i := range x.modifiers {
		m := &x.modifiers[i]
		w.eval.pushNumber(scaled(m.Op, m.magnitude.eval(f), stacks))
	}
	damage, healing := x.damage.eval(f)*stacks, x.heal.eval(f)*stacks
	if x.hasRareParts {
		x.prepareRareParts(f, row)
	}
	for i := 0; i < len(x.modifiers) && w.err == nil; i++ {
		x.modifiers[i].execute(f, row, w.eval.numbers[mark+i])
	}
	if w.settle(); x.damage.given() {
		dealMoreDamage(f, row, throughType(&x.damageType, &x.damage, f, damage), f.effect.DamageType)
	}
	if x.heal.given() {
		heal(f, row, throughType(&x.healType, &x.heal, f, healing))
	}
	if x.hasRareParts {
		x.runRareParts(f, w.eval.numbers[mark+len(x.modifiers):], stacks)
	}
	w.eval.numbers = w.eval.numbers[:mark]
	w.settle()
}

// prepareRareParts pushes the magnitudes for runRareParts. It then revives, since that comes before all other parts.
func (x *execution) prepareRareParts(f *frame, row *Row) {
	ev := &f.target.w.eval
	ev.pushNumber(x.xp.eval(f))
	ev.pushNumber(x.advance.eval(f))
	ev.pushNumber(x.extraTurns.eval(f))
	for i := range x.cooldowns {
		ev.pushNumber(x.cooldowns[i].eval(f))
	}
	if x.revive.given() {
		x.reviveTarget(f, row, x.revive.eval(f))
	}
}

func (x *execution) runRareParts(f *frame, magnitudes []float64, stacks float64) {
	u, w := f.target, f.target.w
	xp, share, extraTurns, cooldowns := magnitudes[0], magnitudes[1], magnitudes[2], magnitudes[3:]
	if x.xp.given() {
		u.experience.gain(xp, f.source, f.effect.Name)
	}
	for i := 0; i < len(x.cooldowns) && w.err == nil; i++ {
		u.abilities.moveCooldown(f.effect.Cooldowns[i].Ability, w.span(cooldowns[i]))
	}
	if x.movesTurns() {
		advance(f, share*stacks)
		giveExtraTurns(f, extraTurns*stacks)
	}
	if w.settle(); x.summon != nil {
		x.summon.run(f, stacks)
	}
}

// execute changes a base by an instant modifier. An addition to life is damage or healing.
func (m *modifier) execute(f *frame, row *Row, magnitude float64) {
	u, w := f.target, f.target.w
	a := &w.assets.attributes[m.Attribute]
	if a.pool >= 0 {
		w.settle()
		u.pools.get(a.pool)
	}
	switch base := modified(u.attributes.base(a.id), m.Op, magnitude); {
	case !formula.Finite(base):
		m.magnitude.fail(f, NotFinite, "it makes %s too large to be a number", a.Name)
	case a.pool >= 0 && !a.isLife && w.log.listener == nil:
		u.pools.set(a, base)
	case !a.isLife || m.Op != model.Add && m.Op != model.AddFinal:
		u.attributes.setBase(a.id, base, f)
	case magnitude < 0:
		dealMoreDamage(f, row, -magnitude, model.None)
	default:
		heal(f, row, magnitude)
	}
}

// throughType passes an amount through the formula of a damage or heal type.
func throughType(typeFormula, amountFormula *expr, f *frame, amount float64) float64 {
	if !formula.Finite(amount) {
		amountFormula.fail(f, NotFinite, "with all its stacks it is too large to be a number")
	}
	if !typeFormula.given() {
		return amount
	}
	f.in[formula.InputAmount] = amount
	return typeFormula.eval(f)
}

// mayHarm reports whether an execution could lower life.
func (x *execution) mayHarm(life model.AttributeID) bool {
	return x.damage.given() || len(x.then) > 0 || slices.ContainsFunc(x.modifiers, func(m modifier) bool { return m.Attribute == life })
}

// executionIs reports whether the frame's execution has any of some tags.
func (f *frame) executionIs(queries []model.TagID) bool {
	if f.effect == nil {
		return false
	}
	game := f.effect.w.game
	for tagged := f.tagged & (1<<len(f.effect.TagsIf) - 1); tagged != 0; tagged &= tagged - 1 {
		if game.AnyTagMatches([]model.TagID{f.effect.TagsIf[bits.TrailingZeros64(tagged)].Tag}, queries) {
			return true
		}
	}
	return game.AnyTagMatches(f.effect.Tags, queries)
}
