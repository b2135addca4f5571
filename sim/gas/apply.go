package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A Param gives a parameter of an effect.
type Param struct {
	Name  string
	Value float64
}

// Apply applies an effect at a rank, and reports whether it landed.
func (w *World) Apply(id model.EffectID, source, target *Unit, rank float64, with ...Param) (landed bool, err error) {
	if w.begin(source, target) && exists(w, "effect", id, w.game.Effects) && w.finite(rank) {
		landed = w.assets.effect(id).apply(source, target, rank, with)
	}
	return landed, w.finish()
}

// execute is all that most applications need of apply and land. It uses the effect's own frame.
func (e *effect) execute(a *application, from *frame, to *Unit) {
	f := &e.frame
	f.source, f.target, f.in[formula.InputRank] = from.source, to, from.in[formula.InputRank]
	e.w.limits.applications++
	if len(e.variables) > 0 {
		if e.params > 0 {
			a.pass(from, e.begin(f))
		}
		if e.variables.bind(f, &e.path); e.w.err != nil {
			return
		}
	}
	e.isExecuting = true
	e.execution.run(f, e.countApplication(f.source), 1)
	e.isExecuting = false
}

// begin makes a frame that of an application of the effect, with no parameter given yet.
func (e *effect) begin(f *frame) *frame {
	for i := range e.params {
		f.vars[i] = unset
	}
	f.effect = e
	return f
}

// apply applies the effect directly, and not for an asset's application.
func (e *effect) apply(source, target *Unit, rank float64, with []Param) bool {
	w, f := e.w, e.begin(e.w.eval.push(source, target, rank, len(e.variables)))
	for _, param := range with {
		if i := slices.IndexFunc(e.Variables[:e.params], func(v model.Variable) bool { return v.Name == param.Name }); i < 0 {
			w.fail(UnknownName, e.path, "%s has no parameter named %q", e.Name, param.Name)
		} else if w.finite(param.Value) {
			f.vars[i] = param.Value
		}
	}
	w.limits.applications++
	landed := e.admits(source, target) && e.land(f)
	w.eval.pop()
	return landed
}

// mayBeStopped reports whether admits has anything to look at.
func (e *effect) mayBeStopped(target *Unit) bool {
	return e.testsTags || target.vitality == dead || target.effects.immunities > 0 || e.w.limits.applications >= e.w.limits.allowed || e.w.err != nil
}

// admits makes the tests that need no formula.
func (e *effect) admits(source, target *Unit) bool {
	w, reason := e.w, ""
	switch {
	case w.limits.applications > w.limits.allowed:
		w.fail(Limit, e.path, "more than the limit of %d effects are applied in one instant; the last is %s", maxApplications, e.Name)
	case e.execution.revive.given() && !target.removed && !target.mayBeRevived():
		reason = "alive"
	case target.vitality == dead && !w.event.landsOnDead(e, target):
		reason = "dead"
	case target.effects.immunities > 0 && target.effects.immuneTo(e):
		reason = "immune"
	case !e.testsTags:
	case !target.tags.hasAll(e.Requires):
		reason = "requires"
	case target.tags.hasAny(e.BlockedBy):
		reason = "blocked_by"
	case target.tags.hasAny(e.RemovedBy):
		reason = "removed_by"
	}
	return w.err == nil && (reason == "" || w.log.stop(e.Name, source, target, reason))
}

// land does the rest of applying an effect, whose frame has its parameters and the stacks to add.
func (e *effect) land(f *frame) bool {
	w := e.w
	var stack *instance
	added := f.in[formula.InputStacks]
	if e.stacks {
		if stack = f.target.effects.stackOf(e, f.source); stack != nil && e.removesItself && stack.source == f.source {
			stack = nil
		} else if stack != nil {
			f.in[formula.InputStacks] = e.withinLimit(stack.stacks() + added)
		}
	}
	if len(e.variables) > 0 {
		e.variables.bind(f, &e.path)
	}
	if e.guard.given {
		if field := e.guard.failingField(f); field != "" {
			return w.log.stop(e.Name, f.source, f.target, field)
		}
		e.variables.raiseFailedLets(f)
	}
	if e.Lasts != model.Instant {
		return e.addInstance(f, stack, added)
	}
	if w.err != nil {
		return false
	}
	row := e.countApplication(f.source)
	if w.log.emit(EventApply, f.source, f.target, e.Name, 1); len(e.Removes) > 0 {
		e.removeOthers(f)
		w.settle()
	}
	f.target.fireReceived(model.EffectApplied, f)
	e.execution.run(f, row, 1)
	return true
}

func (e *effect) removeOthers(f *frame) {
	var source *Unit
	if e.RemovesOwn {
		source = f.source
	}
	f.target.effects.removeFrom(source, func(other *effect) bool { return other.is(e.Removes) })
}

// addInstance lands a lasting effect: as a new instance, or as a stack of the one given.
func (e *effect) addInstance(f *frame, in *instance, added float64) bool {
	w, t, isNew := e.w, e.timing(f), in == nil
	if t.duration <= 0 {
		return w.log.stop(e.Name, f.source, f.target, "duration")
	}
	if isNew && len(f.target.effects.all) >= maxEffects {
		w.fail(Limit, e.path, "%s has more than the limit of %d lasting effects; the last is %s", f.target.name, maxEffects, e.Name)
	}
	if w.err != nil {
		return false
	}
	if len(e.Removes) > 0 {
		e.removeOthers(f)
	}
	if w.event.checkpoints.lastingEffects++; e.Stacking.AtLimit == model.DenyAtLimit && !isNew && in.atLimit() {
		w.settle()
		return w.log.stop(e.Name, f.source, f.target, "stacking")
	}
	row := e.countApplication(f.source)
	if isNew {
		in = w.instances.create(e, f)
		in.row = row
		in.lifetime.start(t, w.effectTime())
		in.attach()
	} else {
		in.restack(f, t, row)
	}
	if in.scheduleNext(); w.event.grantor != nil {
		w.event.grantor.grants.all = append(w.event.grantor.grants.all, grant{w.event.grantKey, in.ref(), added})
	}
	in.emit(EventApply, in.stacks())
	w.settle()
	switch f.target.fireReceived(model.EffectApplied, f); {
	case t.period == 0:
		e.execution.run(f, row, 1)
	case e.TickOnApply && isNew && in.live && in.mayTick():
		in.emit(EventTick, in.stacks())
		e.execution.run(f, row, in.scale())
	}
	if len(e.onFull) > 0 && in.live && in.atLimit() {
		in.remove()
		w.settle()
		sendAll(e.onFull, f)
	}
	return true
}
