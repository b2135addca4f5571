package gas

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// An ability is a linked model.Ability.
type ability struct {
	*model.Ability
	id        model.AbilityID
	path      string
	variables []variable
	costs     []expr
	costReads facts.Reads // with the pools that pay
	amounts   []float64   // of the costs, from price until they are paid
	balances  []float64   // what the caster had to pay them with
	priced    bool        // whether a cost reads a variable
	recall    recall
	effects   *application
	prepares  bool // whether it lingers, has variables, or its cooldown is a formula
	lingers   bool // whether it has a cast time, a delay, a channel or something to recall

	cooldown, castTime, delay, channel expr
}

// abilityState is an ability of one unit.
type abilityState struct {
	id      model.AbilityID
	rank    int32
	applied int32 // the rank at which a passive is on
	readyAt Time
	usedAt  Time
	unmoved Time // when it would be ready, had no effect moved its cooldown
}

func (w *World) abilityOf(id model.AbilityID) *ability {
	if a := w.abilities[id]; a != nil {
		return a
	}
	def := &w.game.Abilities[id]
	in := w.linkVariables(def.Variables, false)
	a := &ability{
		Ability: def, id: id, path: "abilities." + def.Name, variables: in.variables,
		cooldown: w.link(def.Cooldown, in), castTime: w.link(def.CastTime, in),
		delay: w.link(def.Delay, in), channel: w.link(def.Channel, in),
		recall: w.recallOf(def.Effects), effects: w.linkApplications(def.Effects, in),
	}
	w.withCheckpoints(a.effects)
	a.lingers = a.castTime.given() || a.delay.given() || a.channel.given() || len(a.recall.ofSource)+len(a.recall.ofTarget) > 0
	a.prepares = a.lingers || len(a.variables) > 0 || a.cooldown.span == never
	for _, cost := range def.Cost {
		amount := w.link(cost.Amount, in)
		a.costs = append(a.costs, amount)
		a.costReads.Add(amount.reads)
		a.costReads.Source |= facts.Attribute(cost.Attribute)
		a.amounts, a.balances = append(a.amounts, 0), append(a.balances, 0)
		a.priced = a.priced || slices.ContainsFunc(amount.linker.formula.Nodes, func(n formula.Node) bool { return n.Op == formula.OpVariable })
	}
	if a.priced {
		for i := range a.variables {
			a.costReads.Add(a.variables[i].expr.reads)
		}
	}
	put(&w.abilities, id, a)
	return a
}

// instantaneous reports whether a use never keeps the caster busy.
func (a *ability) instantaneous() bool { return isZero(&a.castTime) && isZero(&a.channel) }

func isZero(e *expr) bool { return e.span <= 0 }

// slotFor finds an ability in a list, or adds it at rank 0.
func slotFor(list *[]abilityState, id model.AbilityID) int {
	for i := range *list {
		if (*list)[i].id == id {
			return i
		}
	}
	*list = append(*list, abilityState{id: id, usedAt: -1})
	return len(*list) - 1
}

func (u *Unit) stateOf(id model.AbilityID) *abilityState {
	for i := range u.abilities {
		if u.abilities[i].id == id {
			return &u.abilities[i]
		}
	}
	return nil
}

// Rank is the unit's rank in an ability, or 0.
func (u *Unit) Rank(id model.AbilityID) int32 {
	if s := u.stateOf(id); s != nil {
		return s.rank
	}
	return 0
}

// Cooldown is how long it is until an ability's cooldown is over.
func (u *Unit) Cooldown(id model.AbilityID) Time {
	if s := u.stateOf(id); s != nil {
		return max(s.readyAt-u.w.now, 0)
	}
	return 0
}

func (u *Unit) moveCooldown(id model.AbilityID, by Time) {
	if s := u.stateOf(id); s != nil && s.readyAt > u.w.now {
		s.readyAt = min(max(s.readyAt+by, u.w.now), 2*MaxTime)
		u.changed(facts.Cooldowns | facts.Readiness)
	}
}

// Readiness says whether an ability can be used, or why not.
type Readiness uint8

// The reasons, in the order in which they are tested.
const (
	Ready Readiness = iota
	CasterDead
	CasterBusy
	NotLearned
	IsPassive
	OnCooldown
	BlockedByTag
	NoTarget
	CannotPay
)

func (r Readiness) String() string {
	return [...]string{"ready", "dead", "busy", "not learned", "passive", "on cooldown", "blocked", "no target", "cannot pay"}[r]
}

// Use uses an ability if it is ready, and returns Ready if it did. With a nil target, the ability chooses its own.
func (u *Unit) Use(id model.AbilityID, target *Unit) (Readiness, error) {
	return u.offer(id, target, true)
}

// CanUse says what Use would return, and uses nothing.
func (u *Unit) CanUse(id model.AbilityID, target *Unit) (Readiness, error) {
	return u.offer(id, target, false)
}

func (u *Unit) offer(id model.AbilityID, target *Unit, commit bool) (Readiness, error) {
	w, result := u.w, NotLearned
	if w.begin(u) && (target == nil || w.begin(target)) && exists(w, "ability", id, w.game.Abilities) {
		result = u.attempt(w.abilityOf(id), target, commit)
	}
	return result, w.finish()
}

func (u *Unit) attempt(a *ability, target *Unit, commit bool) Readiness {
	w, s := u.w, u.stateOf(a.id)
	switch {
	case u.state == dead:
		return CasterDead
	case u.cast != nil:
		return CasterBusy
	case s == nil || s.rank < 1:
		return NotLearned
	case a.Passive:
		return IsPassive
	case s.readyAt > w.now:
		return OnCooldown
	case !u.tagsAllow(a):
		return BlockedByTag
	}
	if target == nil {
		target = u.choose(a.Target)
	}
	if target == nil {
		return NoTarget
	}
	result, f := CannotPay, w.push(u, target, float64(s.rank), len(a.variables))
	if a.price(f) {
		if result = Ready; commit {
			w.use(a, s, f)
		}
	}
	w.pop()
	return result
}

func (u *Unit) tagsAllow(a *ability) bool {
	return u.hasAll(a.Requires) && !u.blockedFrom(a)
}

// price works out an ability's costs, and reports whether they can be paid.
func (a *ability) price(f *frame) bool {
	u, w := f.source, f.source.w
	if a.priced {
		w.bind(a.variables, f, a.path)
	}
	for i := range a.costs {
		id, amount := a.Cost[i].Attribute, a.costs[i].eval(f)
		has := u.base(id)
		size := math.Abs(has)
		if pool := w.attributes[id].pool; pool >= 0 {
			size = u.pools[pool].max
		}
		if amount > 0 && amount > has+float64(poolDust*size) || w.err != nil {
			return false
		}
		a.amounts[i], a.balances[i] = amount, has
	}
	return w.err == nil
}

func (u *Unit) pay(a *ability) {
	w := u.w
	for i, amount := range a.amounts {
		if id := a.Cost[i].Attribute; amount != 0 {
			w.emitBecause(a.Name, EventCost, u, u, w.attributes[id].Name, amount)
			u.setBase(id, u.base(id)-amount, &u.self)
		}
	}
}
