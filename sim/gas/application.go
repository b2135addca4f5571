package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
)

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

func (a *application) emitStop(from *frame, target *Unit, field string) bool {
	source, owner := a.source(from), "application "
	if a.ofTrigger {
		owner = "trigger "
	}
	return source.w.log.stop(source.w.game.Effects[a.Effect].Name, source, target, owner+field)
}
