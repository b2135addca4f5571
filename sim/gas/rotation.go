package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A step is a linked model.RotationStep.
type step struct {
	ability   *ability
	condition expr
	aim       model.Targeting
	requires  int   // how many tags the ability needs
	guarded   bool  // whether it has a condition, or the ability a cost
	frame     frame // of its own, since one decision never interrupts another

	ofCondition, ofCosts interest
}

// A stepState is a step of one unit. They are a chain, which costs a decision less than a slice does.
type stepState struct {
	*step
	state    *abilityState
	next     *stepState
	rolledAt Time
}

// decider is what a unit needs to follow its rotation.
type decider struct {
	turn     timer
	rotation *stepState // nil unless it is in a fight
	choosing bool       // whether it is deciding just now
	stirred  bool       // whether it was woken while it was
	waiter
}

// takeRotation has the unit follow its rotation once it is woken.
func (u *Unit) takeRotation() {
	w, k := u.w, u.kind
	if k.rotation == nil {
		for _, def := range k.Rotation {
			if a := w.abilityOf(def.Ability); !a.Passive {
				k.rotation = append(k.rotation, w.linkStep(a, def.If, k))
			}
		}
	}
	steps, last := make([]stepState, len(k.rotation)), &u.rotation
	for i := range steps {
		steps[i] = stepState{step: &k.rotation[i], state: u.stateOf(k.rotation[i].ability.id)}
		*last, last = &steps[i], &steps[i].next
	}
	u.forgetWait()
}

func (w *World) linkStep(a *ability, condition model.FormulaID, k *kind) step {
	if a.instantaneous() && isZero(&a.cooldown) && !slices.ContainsFunc(a.costs, func(cost expr) bool { return cost.run != nil || cost.number > 0 }) {
		w.fail(Conflict, a.path, "%s is in the rotation of %s, but has no cooldown, cost, cast time or channel, so it would be used without end", a.Name, k.Name)
	}
	s := step{ability: a, condition: w.link(condition, scope{}), ofCosts: interest{reads: a.costReads, loose: a.costReads.target}}
	s.frame.vars, s.frame.in[formula.InputStacks] = make([]float64, len(a.variables)), 1
	s.aim, s.requires = a.Target, len(a.Requires)
	s.guarded = s.condition.given() || len(a.costs) > 0
	if s.condition.given() {
		s.ofCondition = interestOf(&s.condition)
	}
	return s
}

// decide uses the first ready ability of the rotation, again and again.
func (w *World) decide(u *Unit) {
	until := never // when the next cooldown ends
	u.choosing, u.stirred = true, false
	for st := u.firstStep(); st != nil; {
		switch s := st.state; {
		case s.readyAt > w.now:
			until = min(until, s.readyAt)
		case s.rank < 1: // a new rank wakes the unit
		case len(u.tags)+st.requires > 0 && !u.tagsAllow(st.ability):
			u.wait.stopped, u.wait.own = true, u.wait.own|factTags
		default:
			f, target := &st.frame, u.choose(st.aim)
			f.source, f.target, f.in[formula.InputRank] = u, target, float64(s.rank)
			if target == nil {
				u.waitOn(st, &anyTarget)
				break
			}
			if st.guarded && !u.affords(st) {
				break
			}
			if s.usedAt == w.now {
				until = min(until, u.waitForAnotherInstant(st))
				break
			}
			if w.use(st.ability, s, f); s.unmoved <= w.now {
				u.checkLimited(st.ability, f)
			}
			// The steps before this one need another look only if more than their cooldowns stopped them.
			if u.stirred || u.wait.stopped || w.err != nil {
				u.forgetWait()
				st, until, u.stirred = u.firstStep(), never, false
				continue
			}
			if s = st.state; s.readyAt <= w.now {
				continue
			}
			until = min(until, s.readyAt)
		}
		st = st.next
	}
	if u.choosing = false; u.wait.stopped || u.short {
		until = min(until, u.startWaiting())
	}
	w.turns.set(&u.turn, until)
	w.lookOut()
}

// checkLimited follows a use that started no cooldown. A rotation cannot go on if the use also took
// no time and left the caster no poorer, unless that was by chance: how often the ability is used
// would be an accident of the polling.
func (u *Unit) checkLimited(a *ability, f *frame) {
	w := u.w
	if w.err != nil || !a.instantaneous() || a.cooldown.reads.rolls || a.costReads.rolls {
		return
	}
	for i, had := range a.balances {
		if a.amounts[i] > 0 && u.base(a.Cost[i].Attribute) < had {
			return
		}
	}
	switch paid := slices.IndexFunc(a.amounts, func(amount float64) bool { return amount > 0 }); {
	case paid >= 0:
		w.fail(Conflict, a.path+".cost", "%s has no cooldown, and after its use %s has no less %s than before, so it would be used without end; give it a cooldown",
			a.Name, u.name, w.attributes[a.Cost[paid].Attribute].Name)
	case a.cooldown.span == never:
		w.failIn(&a.cooldown, f, OutOfRange, "the cooldown comes to %s seconds, and a rotation needs it above 0; give it a least value with max", show(Seconds(u.stateOf(a.id).unmoved-w.now)))
	default:
		w.failIn(&a.costs[0], f, OutOfRange, "the cost comes to %s, and an ability with no cooldown needs it above 0; give it a cooldown, or a least cost with max", show(a.amounts[0]))
	}
}

// firstStep is nil unless the unit is free to act.
func (u *Unit) firstStep() *stepState {
	if u.cast != nil || u.state == dead || u.w.err != nil {
		return nil
	}
	return u.rotation
}

// affords tries a step's condition and costs.
func (u *Unit) affords(st *stepState) bool {
	if st.condition.given() && !st.holds() {
		u.waitOn(st, &st.ofCondition)
		return false
	}
	if !st.ability.price(&st.frame) {
		u.wait.short, u.wait.own = true, u.wait.own|factTags
		// Each try of a cost with a roll counts, and a condition with one has had its try for this instant.
		u.wait.restless = u.wait.restless || st.ofCosts.reads.rolls || st.condition.reads.rolls
		u.waitOn(st, &st.ofCondition)
		u.waitOn(st, &st.ofCosts)
		return false
	}
	return true
}

// holds tries a step's condition. One with a roll has one try an instant.
func (st *stepState) holds() bool {
	if now := st.frame.source.w.now; st.condition.reads.rolls {
		if st.rolledAt == now {
			return false
		}
		st.rolledAt = now
	}
	return st.condition.eval(&st.frame) != 0
}
