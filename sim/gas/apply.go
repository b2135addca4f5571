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

func (w *World) sendAll(first *application, from *frame) {
	for a := first; a != nil; a = a.next {
		w.send(a, from, nil)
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
	if !a.open && !w.lets(a, from, to) {
		return false
	}
	e := a.effect
	if w.applied++; w.mayStop(e, to) && !w.admits(e, from.source, to) {
		return true
	}
	f := &e.frame
	if e.framed {
		f = w.push(nil, nil, 0, len(e.variables))
		f.effect = e
	}
	e.framed = true
	f.source, f.target, f.in[formula.InputRank], f.in[formula.InputStacks] = from.source, to, from.in[formula.InputRank], 1
	if a.gives {
		a.give(from, f)
	}
	if e.straight && w.listener == nil {
		for l := e.lets; l != nil; l = l.next {
			if l.run == nil {
				f.vars[l.slot] = float64(l.band.index(f))
			} else {
				f.vars[l.slot] = l.run(f)
			}
		}
		w.execute(f, e.landed(f.source), 1)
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

// lets tries an application's own condition and chance. The first time that they hold, it links the effect.
func (w *World) lets(a *application, from *frame, to *Unit) bool {
	if g := &a.gate; g.shape != bandGate || !g.band.holds(from) {
		if field := g.stops(from); field != "" {
			return w.listener != nil && w.stop(w.game.Effects[a.Effect].Name, from.source, to, a.owner+" "+field)
		}
	}
	if a.effect == nil {
		e := w.effectOf(a.Effect)
		if w.err != nil {
			return false
		}
		a.effect, a.open, a.gives = e, a.gate.shape == openGate, a.rank.given() || e.params > 0
	}
	return true
}

// give passes on an application's own rank and parameters.
func (a *application) give(from, to *frame) {
	if a.rank.given() {
		to.in[formula.InputRank] = a.rank.eval(from)
	}
	a.effect.unsetParams(to)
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
		if source.reaches(u, a.To == model.ToAllies) {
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
	return e.choosy || target.state == dead || target.wards > 0 || w.applied > w.mostApplied || w.err != nil
}

// admits makes the tests that need no formula.
func (w *World) admits(e *effect, source, target *Unit) bool {
	if w.applied > w.mostApplied {
		w.fail(Limit, e.path, "more than the limit of %d effects are applied in one instant, the last being %s", MaxApplications, e.Name)
	}
	if w.err != nil {
		return false
	}
	switch {
	case target.state == dead && !w.landsOnDead(e, target):
		return w.stop(e.Name, source, target, "dead")
	case target.wards > 0 && target.immuneTo(e):
		return w.stop(e.Name, source, target, "immune")
	case !e.choosy:
	case !target.hasAll(e.Requires):
		return w.stop(e.Name, source, target, "requires")
	case target.hasAny(e.BlockedBy):
		return w.stop(e.Name, source, target, "blocked_by")
	case target.hasAny(e.RemovedBy):
		return w.stop(e.Name, source, target, "removed_by")
	}
	return true
}

func (w *World) stop(effect string, source, target *Unit, reason string) bool {
	if w.err == nil {
		w.emitBecause(reason, EventStop, source, target, effect, 0)
	}
	return false
}

func (u *Unit) immuneTo(e *effect) bool {
	for _, in := range u.reactors {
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
		if field := e.gate.stops(f); field != "" {
			return w.stop(e.Name, f.source, f.target, field)
		}
		w.insist(e.variables, f)
	}
	if e.lasts {
		return w.lodge(e, f, stack)
	}
	if w.err != nil {
		return false
	}
	row := e.landed(f.source)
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
