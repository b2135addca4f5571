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

// An application is a linked model.Application.
type application struct {
	*model.Application
	effect       *effect // linked when it is first applied, because effects may apply each other
	direct       *effect // the same, if the application needs only effect.execute
	guard        guard
	selector     *selector // or nil
	rank, stacks expr
	with         []expr
	ofTrigger    bool
	asApplier    bool // whether its source is evaluator.applier
	checkpoint   int  // its number in the world, from 1, if there is a checkpoint before it
}

// A guard is the condition and the chance of an effect or an application. One that is not given is true.
type guard struct {
	condition, chance expr
	given             bool
}

func (in scope) linkGuard(condition, chance model.FormulaID) guard {
	g := guard{in.link(condition), in.link(chance), condition != model.None || chance != model.None}
	for _, field := range [...]*expr{&g.condition, &g.chance} {
		if !field.given() {
			field.number = 1
		}
	}
	return g
}

// failingField names the field that does not hold, or gives "".
func (g *guard) failingField(f *frame) string {
	switch {
	case g.condition.eval(f) == 0:
		return "if"
	case g.chance.eval(f) == 0:
		return "chance"
	}
	return ""
}

func (in scope) linkApplications(list []model.Application) []application {
	linked := make([]application, len(list))
	for i := range list {
		def := &list[i]
		linked[i] = application{Application: def, guard: in.linkGuard(def.If, def.Chance), rank: in.link(def.Rank), stacks: in.link(def.Stacks), selector: in.linkSelector(def.Selector)}
		for _, argument := range def.With {
			linked[i].with = append(linked[i].with, in.link(argument.Value))
		}
	}
	return linked
}

// sendAll carries out a list of applications, whose formulas read a frame. It reports whether the
// guard of the last one let it go to anyone.
func sendAll(list []application, from *frame) (sent bool) {
	if len(list) == 1 && list[0].checkpoint == 0 {
		return list[0].send(from, nil)
	}
	for i := range list {
		if a := &list[i]; a.checkpoint > 0 {
			sent = from.source.w.event.checkpoints.send(list[i:], from)
		} else {
			sent = a.send(from, nil)
		}
	}
	return sent
}

// sendToGroup sends to each enemy or ally, who is then the target that the application's formulas read.
func (a *application) sendToGroup(from *frame) (sent bool) {
	source, w := from.source, from.source.w
	mark := len(w.event.units)
	for _, u := range source.nearby() {
		if source.canTarget(u, a.To == model.ToAllies) {
			w.event.units = append(w.event.units, u)
		}
	}
	f := w.eval.pushCopy(from, source, source)
	for _, f.target = range w.event.units[mark:] {
		sent = a.send(f, f.target) || sent
	}
	w.eval.pop()
	w.event.units = w.event.units[:mark]
	return sent
}

// send goes to one member of a group, or with nil to whom the application names. It reports whether its guard held.
func (a *application) send(from *frame, to *Unit) bool {
	switch {
	case to != nil:
	case a.To == model.ToTarget:
		to = from.target
	case a.To == model.ToSelf:
		to = from.source
	case a.To == model.ToSubject:
		to = from.unit(formula.Subject)
	case a.selector != nil:
		return a.sendToSelected(from)
	default:
		return a.sendToGroup(from)
	}
	if g := &a.guard; g.given {
		if g.condition.eval(from) == 0 {
			return to.w.log.listener != nil && a.emitStop(from, to, "if")
		}
		if g.chance.eval(from) == 0 {
			return to.w.log.listener != nil && a.emitStop(from, to, "chance")
		}
	}
	if e := a.direct; e != nil && !e.isExecuting && to.w.log.listener == nil && !e.mayBeStopped(to) {
		e.execute(a, from, to)
		return true
	}
	return a.apply(from, to)
}

// source is the unit that an application comes from.
func (a *application) source(from *frame) *Unit {
	if a.asApplier {
		return from.source.w.eval.applier
	}
	return from.source
}

// apply follows an application's guard.
func (a *application) apply(from *frame, to *Unit) bool {
	w, source := to.w, a.source(from)
	if a.effect == nil {
		e := w.assets.effect(a.Effect)
		if w.err != nil {
			return false
		}
		if a.effect = e; e.onlyExecutes && !a.asApplier && !a.stacks.given() && !a.rank.given() {
			a.direct = e
		}
	}
	e, stacks := a.effect, 1.0
	if a.stacks.given() {
		if stacks = e.withinLimit(a.countStacks(from)); stacks <= 0 {
			e.removeStacks(source, to, -stacks)
			return true
		}
	}
	if w.limits.applications++; !e.mayBeStopped(to) || e.admits(source, to) {
		f := e.begin(w.eval.push(source, to, from.in[formula.InputRank], len(e.variables)))
		if f.in[formula.InputStacks] = stacks; a.rank.given() {
			f.in[formula.InputRank] = a.rank.eval(from)
		}
		a.pass(from, f)
		e.land(f)
		w.eval.pop()
	}
	return true
}

// pass gives the frame of an application its arguments.
func (a *application) pass(from, f *frame) {
	for i := range a.with {
		f.vars[a.With[i].Param] = a.with[i].eval(from)
	}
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

func (a *application) emitStop(from *frame, target *Unit, field string) bool {
	source, owner := a.source(from), "application "
	if a.ofTrigger {
		owner = "trigger "
	}
	return source.w.log.stop(source.w.game.Effects[a.Effect].Name, source, target, owner+field)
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
	f.target.hearOf(model.EffectApplied, f)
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
	switch f.target.hearOf(model.EffectApplied, f); {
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
