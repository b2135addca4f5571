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
		landed = w.applyPlain(w.effectOf(id), source, target, rank, with)
	}
	return landed, w.finish()
}

// applyPlain applies an effect that no asset's application asks for.
func (w *World) applyPlain(e *effect, source, target *Unit, rank float64, with []Param) bool {
	f := w.push(source, target, rank, len(e.variables))
	f.effect = e
	e.unsetParams(f)
	w.applied++
	for _, param := range with {
		i := slices.IndexFunc(e.Variables[:e.params], func(v model.Variable) bool { return v.Name == param.Name })
		if i < 0 {
			w.fail(UnknownName, e.path, "%s has no parameter named %q", e.Name, param.Name)
		} else if w.finite(param.Value) {
			f.vars[i] = param.Value
		}
	}
	landed := w.admits(e, source, target) && w.land(e, f)
	w.pop()
	return landed
}

func (w *World) sendAll(list []application, from *frame) {
	for i := range list {
		w.send(&list[i], from, nil)
	}
}

// send carries out an application, for one of a crowd or else for whom it names. It reports whether
// its condition and chance let it go to anyone.
func (w *World) send(a *application, from *frame, to *Unit) bool {
	switch {
	case to != nil:
	case a.detour:
		return w.sendAround(a, from)
	case a.toSelf:
		to = from.source
	default:
		to = from.target
	}
	if g := &a.gate; g.shape != openGate && (g.shape != bandGate || !g.band.holds(from)) && !g.passes(from) {
		return false
	}
	e := a.effect
	if e == nil {
		if e = w.effectOf(a.Effect); w.err == nil {
			a.effect = e
		}
	}
	if w.applied++; w.mayStop(e, to) && !w.admits(e, from.source, to) {
		return true
	}
	rank := from.in[formula.InputRank]
	if a.rank.given() {
		rank = a.rank.eval(from)
	}
	f := &e.frame
	if e.framed {
		f = w.push(nil, nil, 0, len(e.variables))
		f.effect = e
	}
	f.source, f.target, f.in[formula.InputRank], f.in[formula.InputStacks] = from.source, to, rank, 1
	e.framed = true
	if e.params > 0 {
		a.give(e, from, f)
	}
	if e.straight && w.listener == nil {
		e.bindLets(f)
		row := e.rowOf(f.source)
		row.applied(w)
		w.execute(f, row, 1)
	} else {
		w.land(e, f)
	}
	if f == &e.frame {
		e.framed = false
	} else {
		w.pop()
	}
	return true
}

func (e *effect) bindLets(f *frame) {
	for i := range e.variables {
		f.vars[i] = e.variables[i].expr.run(f)
	}
}

func (a *application) give(e *effect, from, to *frame) {
	e.unsetParams(to)
	for i := range a.with {
		to.vars[a.With[i].Param] = a.with[i].eval(from)
	}
}

func (e *effect) unsetParams(f *frame) {
	for i := range e.params {
		f.vars[i] = unset
	}
}

// sendToCrowd carries out an application for each recipient, who is the target that its formulas read.
func (w *World) sendToCrowd(a *application, from *frame) (sent bool) {
	source, mark := from.source, len(w.crowd)
	for _, u := range w.around(source) {
		if u.w == w && u.state != dead && (u.team == source.team) == (a.To == model.ToAllies) {
			w.crowd = append(w.crowd, u)
		}
	}
	f := w.pushCopy(from, source, source)
	for i, end := mark, len(w.crowd); i < end; i++ {
		f.target = w.crowd[i]
		sent = w.send(a, f, f.target) || sent
	}
	w.pop()
	w.crowd = w.crowd[:mark]
	return sent
}

// mayStop reports whether admits has anything to look at.
func (w *World) mayStop(e *effect, target *Unit) bool {
	return e.choosy || target.state == dead || target.wards > 0 || w.applied > MaxApplications || w.err != nil
}

// admits makes the tests that need no formula.
func (w *World) admits(e *effect, source, target *Unit) bool {
	if w.applied > MaxApplications {
		w.fail(Limit, e.path, "more than the limit of %d effects are applied in one instant, the last being %s", MaxApplications, e.Name)
	}
	if w.err != nil {
		return false
	}
	switch {
	case target.state == dead && !w.landsOnDead(e, target):
		return w.stop(e, source, target, "dead")
	case target.wards > 0 && target.immuneTo(e):
		return w.stop(e, source, target, "immune")
	case !e.choosy:
	case !target.hasAll(e.Requires):
		return w.stop(e, source, target, "requires")
	case target.hasAny(e.BlockedBy):
		return w.stop(e, source, target, "blocked_by")
	case target.hasAny(e.RemovedBy):
		return w.stop(e, source, target, "removed_by")
	}
	return true
}

func (w *World) stop(e *effect, source, target *Unit, reason string) bool {
	if w.err == nil {
		w.emitBecause(reason, EventStop, source, target, e.Name, 0)
	}
	return false
}

func (u *Unit) immuneTo(e *effect) bool {
	for _, in := range u.effects {
		if len(in.effect.ImmuneTo) > 0 && !in.paused && u.w.effectIs(e, in.effect.ImmuneTo) {
			return true
		}
	}
	return false
}

// land does the rest of applying an effect, whose frame has its parameters.
func (w *World) land(e *effect, f *frame) bool {
	var stack *instance
	if e.stacks {
		if stack = f.target.stackOf(e, f.source); stack != nil {
			f.in[formula.InputStacks] = stack.nextStacks()
		}
	}
	if len(e.variables) > 0 {
		w.bind(e.variables, f, e.path)
	}
	if e.gate.shape != openGate {
		if e.gate.condition.given() && e.gate.condition.eval(f) == 0 {
			return w.stop(e, f.source, f.target, "if")
		}
		if e.gate.chance.given() && e.gate.chance.eval(f) == 0 {
			return w.stop(e, f.source, f.target, "chance")
		}
		w.insist(e.variables, f)
	}
	if e.lasts {
		return w.lodge(e, f, stack)
	}
	if w.err != nil {
		return false
	}
	row := e.rowOf(f.source)
	row.applied(w)
	w.emit(EventApply, f.source, f.target, e.Name, 1)
	if len(e.Removes) > 0 {
		w.purge(e, f.target)
		w.settle()
	}
	w.execute(f, row, 1)
	return true
}

func (w *World) purge(e *effect, target *Unit) {
	target.removeWhere(func(other *effect) bool { return w.effectIs(other, e.Removes) })
}

// terms are what is fixed when a lasting effect is applied.
type terms struct {
	duration, period Time
	absorb           float64
}

// lodge adds a lasting effect, or stacks it.
func (w *World) lodge(e *effect, f *frame, in *instance) bool {
	t := terms{duration: never}
	if e.Lasts == model.Timed {
		if t.duration = w.span(&e.duration, f); t.duration <= 0 {
			return w.stop(e, f.source, f.target, "duration")
		}
	}
	if e.period.given() {
		if t.period = w.span(&e.period, f); t.period <= 0 {
			w.failIn(&e.period, f, OutOfRange, "the period comes to %s seconds, and must be above 0", show(Seconds(t.period)))
		}
	}
	if e.absorb.given() {
		t.absorb = max(e.absorb.eval(f), 0)
	}
	if in == nil && len(f.target.effects) >= MaxEffects {
		w.fail(Limit, e.path, "%s has more than the limit of %d lasting effects, the last being %s", f.target.name, MaxEffects, e.Name)
	}
	if w.err != nil {
		return false
	}
	if len(e.Removes) > 0 {
		w.purge(e, f.target)
	}
	w.lodged++
	row, fresh := e.rowOf(f.source), in == nil || !in.live
	switch {
	case fresh:
		f.in[formula.InputStacks] = 1
		in = w.newInstance(e, f, f.target)
		in.row = row
		in.start(t, w.now)
		w.attach(in)
	case in.atLimit() && e.Stacking.AtLimit == model.DenyAtLimit:
		w.settle()
		return w.stop(e, f.source, f.target, "stacking")
	default:
		w.restack(in, f, t, row)
	}
	at, p := in.due()
	w.schedule(&in.timer, at, p)
	if w.grantor != nil {
		w.grantor.grants = append(w.grantor.grants, grant{w.grantKey, in.ref()})
	}
	row.applied(w)
	w.emit(EventApply, f.source, f.target, e.Name, in.stacks())
	w.settle()
	w.arrive(in, f, row, fresh)
	return true
}

// arrive does what a lasting effect does at once.
func (w *World) arrive(in *instance, f *frame, row *Row, fresh bool) {
	e := f.effect
	switch {
	case !e.period.given():
		w.execute(f, row, 1)
	case e.TickOnApply && fresh && in.live && in.ticks():
		w.emit(EventTick, f.source, f.target, e.Name, 1)
		w.execute(f, row, 1)
	}
	if len(e.onFull) > 0 && in.live && in.atLimit() {
		w.remove(in)
		w.settle()
		w.sendAll(e.onFull, f)
	}
}
