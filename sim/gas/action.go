package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// An Action is one step of one unit's rotation, with the tests of Unit.Use taken apart so that a
// Scheduler can tell which one fails. It is tried in the order of its methods.
type Action struct {
	slot         *abilitySlot
	ability      *ability
	tags         *tagSet   // of its unit
	blockers     tagFilter // of the ability
	requiresTags tagFilter
	mayRepeat    bool // whether a use may start no cooldown, in real time
	condition    expr
	frame        frame
}

// NewAction links a step of a unit's rotation.
func (d *Driver) NewAction(u *Unit, step model.RotationStep) Action {
	w, a := d.w, d.w.assets.ability(step.Ability)
	mayCost := slices.ContainsFunc(a.costs, func(c cost) bool { return !c.formula.isConstant() || c.formula.number > 0 })
	if !w.turnBased && a.instantaneous() && !a.mayWait() && !mayCost {
		w.fail(Conflict, a.path, "%s is in the rotation of %s, but has no cooldown, cost, cast time or channel, so it would be used without end", a.Name, u.archetype.Name)
	}
	f := frame{source: u, vars: make([]float64, len(a.variables))}
	f.in[formula.InputStacks] = 1
	return Action{
		slot: u.abilities.slot(a.id), ability: a, tags: &u.tags, blockers: a.blockers, requiresTags: filterOf(a.Requires...),
		mayRepeat: !w.turnBased && (a.cooldown.constant <= 0 || a.cooldown.constant == never || a.Charges > 0),
		condition: scope{w: w}.link(step.If), frame: f,
	}
}

// CostReads is what Affordable depends on.
func (a *Action) CostReads() facts.Reads { return a.ability.costReads }

// ReadyAt is when the ability's cooldowns end, or queue.Never if it has no charge left for good.
func (a *Action) ReadyAt() Time { return a.slot.usableAt() }

// OriginalReadyAt is when the cooldown would end if no effect had moved it.
func (a *Action) OriginalReadyAt() Time { return a.slot.originalReadyAt }

// UsedAt is when the ability was last used, or -1.
func (a *Action) UsedAt() Time { return a.slot.usedAt }

// Rank is the unit's rank in the ability.
func (a *Action) Rank() int32 { return a.slot.rank }

// BlockedByTag reports whether the unit's tags keep it from the ability.
func (a *Action) BlockedByTag() bool {
	return a.tags.filter&a.blockers|a.requiresTags != 0 && a.isBlocked()
}

//go:noinline // so that BlockedByTag is inlined
func (a *Action) isBlocked() bool { return !a.tags.allow(a.ability) }

// ChooseTarget is the ability's own choice of target, or nil.
func (a *Action) ChooseTarget() *Unit {
	return a.ability.chooseTarget(a.frame.source, float64(a.slot.rank), nil)
}

// SelectorReads is what ChooseTarget depends on, if the ability has a selector.
func (a *Action) SelectorReads() facts.Reads { return a.ability.selector.reads }

// Aim sets the target for the methods below.
func (a *Action) Aim(target *Unit) {
	a.frame.target, a.frame.in[formula.InputRank] = target, float64(a.slot.rank)
}

// Target is the unit that it was last aimed at.
func (a *Action) Target() *Unit { return a.frame.target }

// ConditionHolds evaluates the step's condition. It must have one.
func (a *Action) ConditionHolds() bool { return a.condition.eval(&a.frame) != 0 }

// Affordable calculates the costs, and reports whether they can be paid.
func (a *Action) Affordable() bool {
	return len(a.ability.costs) == 0 || a.ability.calculateCosts(&a.frame)
}

// AwaitCost has the Driver report facts.Readiness once a pool may hold enough for the cost that
// Affordable has just refused. It reports false, and does nothing, unless that is the only cost and a plain number.
func (a *Action) AwaitCost() bool {
	c := a.ability.fixedCost
	if c == nil {
		return false
	}
	p := &a.frame.source.pools.all[c.pool]
	return p.await(c.amount - float64(2*poolTolerance*max(p.max, c.amount)))
}

// Use uses the ability, at the costs that Affordable has just calculated.
func (a *Action) Use() {
	if a.ability.use(a.slot, &a.frame); a.mayRepeat {
		a.checkLimited()
	}
}

// checkLimited follows a use. A rotation cannot go on if the use started no cooldown, took
// no time and left the caster no poorer, unless that was by chance: how often the ability is used
// would be an accident of the polling.
func (a *Action) checkLimited() {
	w, u, used := a.ability.w, a.frame.source, a.ability
	if a.slot.originalReadyAt > w.now || w.err != nil || !used.instantaneous() || used.cooldown.reads.Rolls || used.costReads.Rolls || a.slot.charges.at(w.now).used > 0 ||
		slices.ContainsFunc(used.shared, func(c sharedCooldown) bool { return c.seconds.reads.Rolls }) {
		return
	}
	var paid *cost
	for i := range used.costs {
		if c := &used.costs[i]; c.amount > 0 {
			if paid = c; u.attributes.base(c.attribute) < c.balance {
				return
			}
		}
	}
	const tooShort = "the cooldown is %s seconds, but in a rotation it must be above 0; set a minimum with max(...)"
	calculated := slices.IndexFunc(used.shared, func(c sharedCooldown) bool { return c.seconds.constant == never })
	switch {
	case paid != nil:
		w.fail(Conflict, used.path+".cost", "%s has no cooldown, and using it does not leave %s with less %s, so it would be used without end; give it a cooldown",
			used.Name, u.name, w.game.Attributes[paid.attribute].Name)
	case used.cooldown.constant == never:
		used.cooldown.fail(&a.frame, OutOfRange, tooShort, show(Seconds(a.slot.originalReadyAt-w.now)))
	case calculated >= 0:
		used.shared[calculated].seconds.fail(&a.frame, OutOfRange, tooShort, show(Seconds(used.shared[calculated].length)))
	case len(used.costs) > 0:
		used.costs[0].formula.fail(&a.frame, OutOfRange, "the cost is %s, but an ability with no cooldown must cost more than 0; give it a cooldown, or set a minimum cost with max(...)", show(used.costs[0].amount))
	}
}
