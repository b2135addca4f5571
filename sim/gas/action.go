package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// A linkedStep is a linked model.RotationStep. All units of a kind share it.
type linkedStep struct {
	def       *model.RotationStep
	ability   *ability
	condition expr
	frame     frame // One decision never interrupts another, so they can share it too.
}

// An Action is one step of one unit's rotation, with the tests of Unit.Use taken apart so that a
// Scheduler can tell which one fails. It is tried in the order of its methods.
type Action struct {
	*linkedStep
	unit  *Unit
	state *abilityState
}

// Rotation lists the steps of a unit's rotation, without passives.
func (d *Driver) Rotation(u *Unit) []*Action {
	steps, linked := d.rotations[u.kind]
	if !linked {
		steps = d.linkRotation(u.kind)
	}
	actions := make([]*Action, len(steps))
	for i, step := range steps {
		actions[i] = &Action{step, u, u.stateOf(step.ability.id)}
	}
	return actions
}

func (d *Driver) linkRotation(k *kind) (steps []*linkedStep) {
	w := d.w
	for i := range k.Rotation {
		def := &k.Rotation[i]
		a := w.abilityOf(def.Ability)
		if a.Passive {
			continue
		}
		mayCost := slices.ContainsFunc(a.costs, func(cost expr) bool { return cost.run != nil || cost.number > 0 })
		if a.instantaneous() && isZero(&a.cooldown) && !mayCost {
			w.fail(Conflict, a.path, "%s is in the rotation of %s, but has no cooldown, cost, cast time or channel, so it would be used without end", a.Name, k.Name)
		}
		step := &linkedStep{def: def, ability: a, condition: w.link(def.If, scope{})}
		step.frame.vars, step.frame.in[formula.InputStacks] = make([]float64, len(a.variables)), 1
		steps = append(steps, step)
	}
	if w.err == nil {
		d.rotations[k] = steps
	}
	return steps
}

// Step is the step as the game has it.
func (a *Action) Step() *model.RotationStep { return a.def }

// CostReads is what Affordable depends on.
func (a *Action) CostReads() facts.Reads { return a.ability.costReads }

// ReadyAt is when the ability's cooldown ends.
func (a *Action) ReadyAt() Time { return a.state.readyAt }

// OriginalReadyAt is when the cooldown would end if no effect had moved it.
func (a *Action) OriginalReadyAt() Time { return a.state.unmoved }

// UsedAt is when the ability was last used, or -1.
func (a *Action) UsedAt() Time { return a.state.usedAt }

// Rank is the unit's rank in the ability.
func (a *Action) Rank() int32 { return a.state.rank }

// BlockedByTag reports whether the unit's tags keep it from the ability.
func (a *Action) BlockedByTag() bool {
	return len(a.unit.tags)+len(a.ability.Requires) > 0 && !a.unit.tagsAllow(a.ability)
}

// ChooseTarget is the ability's own choice of target, or nil.
func (a *Action) ChooseTarget() *Unit { return a.unit.choose(a.ability.Target) }

// Aim sets the target for the methods below.
func (a *Action) Aim(target *Unit) {
	a.frame.source, a.frame.target, a.frame.in[formula.InputRank] = a.unit, target, float64(a.state.rank)
}

// Units are the unit and its target.
func (a *Action) Units() (source, target *Unit) { return a.unit, a.frame.target }

// ConditionHolds evaluates the step's condition. It must have one.
func (a *Action) ConditionHolds() bool { return a.condition.eval(&a.frame) != 0 }

// Affordable calculates the costs, and reports whether they can be paid.
func (a *Action) Affordable() bool { return len(a.ability.costs) == 0 || a.ability.price(&a.frame) }

// Use uses the ability, at the costs that Affordable has just calculated.
func (a *Action) Use() {
	w := a.unit.w
	if w.use(a.ability, a.state, &a.frame); a.state.unmoved <= w.now && w.err == nil {
		a.checkLimited()
	}
}

// checkLimited follows a use that started no cooldown. A rotation cannot go on if the use also took
// no time and left the caster no poorer, unless that was by chance: how often the ability is used
// would be an accident of the polling.
func (a *Action) checkLimited() {
	w, u, used := a.unit.w, a.unit, a.ability
	if !used.instantaneous() || used.cooldown.reads.Rolls || used.costReads.Rolls {
		return
	}
	for i, had := range used.balances {
		if used.amounts[i] > 0 && u.base(used.Cost[i].Attribute) < had {
			return
		}
	}
	switch paid := slices.IndexFunc(used.amounts, func(amount float64) bool { return amount > 0 }); {
	case paid >= 0:
		w.fail(Conflict, used.path+".cost", "%s has no cooldown, and after its use %s has no less %s than before, so it would be used without end; give it a cooldown",
			used.Name, u.name, w.attributes[used.Cost[paid].Attribute].Name)
	case used.cooldown.span == never:
		w.failIn(&used.cooldown, &a.frame, OutOfRange, "the cooldown comes to %s seconds, and a rotation needs it above 0; give it a least value with max", show(Seconds(a.state.unmoved-w.now)))
	default:
		w.failIn(&used.costs[0], &a.frame, OutOfRange, "the cost comes to %s, and an ability with no cooldown needs it above 0; give it a cooldown, or a least cost with max", show(used.amounts[0]))
	}
}
