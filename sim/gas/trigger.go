package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A trigger is a linked model.Trigger.
type trigger struct {
	*model.Trigger
	index    int           // among its effect's
	applies  []application // just one
	cooldown expr
}

// A cause is a trigger that has led to the event in progress, and so does not fire on it. A lasting effect
// keeps the causes of its application, so the ticks of a bleed do not fire the trigger that applied it.
type cause struct {
	holder ref
	index  int // among the holder's triggers
}

// fire fires the triggers that hear an event of the unit: its own, and then those of others. The event
// is an execution, or the use of an ability.
func (es *effectSet) fire(when model.Event, other *Unit, event *frame, used *ability) {
	if es.triggers[when]|es.u.w.sideTriggers[when] != 0 {
		es.fireAll(when, other, event, used)
	}
}

func (es *effectSet) fireAll(when model.Event, other *Unit, event *frame, used *ability) {
	if es.triggers[when]|es.sideTriggers[when] != 0 {
		es.hear(es.u, when, other, event, used)
	}
	// Others hear of a death only once it is final.
	if es.u.w.sideTriggers[when] > 0 && when != model.Death {
		es.u.tellOthers(when, other, event, used)
	}
}

// hearOf fires the triggers for what a frame's source has given the unit, unless the unit is still being made.
func (u *Unit) hearOf(when model.Event, f *frame) {
	if !u.initializing {
		u.effects.fire(when, f.source, f, nil)
	}
}

// tellOthers fires the triggers of other units that hear an event of this one.
func (u *Unit) tellOthers(when model.Event, other *Unit, event *frame, used *ability) {
	w := u.w
	mark := len(w.event.units)
	for _, holder := range u.nearby() {
		if holder != nil && holder != u && holder.w == w && holder.effects.sideTriggers[when] > 0 {
			w.event.units = append(w.event.units, holder)
		}
	}
	for _, holder := range w.event.units[mark:] {
		holder.effects.hear(u, when, other, event, used)
	}
	w.event.units = w.event.units[:mark]
}

// hear fires the unit's triggers for an event of a subject.
func (es *effectSet) hear(subject *Unit, when model.Event, other *Unit, event *frame, used *ability) {
	w := es.u.w
	// A trigger may change the unit's effects, so this goes through a copy.
	mark := len(w.event.instances)
	w.event.instances = append(w.event.instances, es.reactors...)
	for _, in := range w.event.instances[mark:] {
		for _, t := range in.effect.triggers[when] {
			if in.triggerReadyAt[t.index] <= es.u.now() && in.live && !in.paused && es.u.vitality != dead && t.hears(in, subject, event) &&
				(len(t.Tags) == 0 || t.matches(event, used)) && !slices.Contains(w.event.causes, cause{in.ref(), t.index}) {
				t.fire(in, subject, other, event, used == nil && when <= model.Death)
			}
		}
	}
	w.event.instances = w.event.instances[:mark]
}

// hears reports whether the trigger of an instance hears the events of a subject. No effect hears its own landing.
func (t *trigger) hears(in *instance, subject *Unit, event *frame) bool {
	switch holder := in.target; {
	case t.When == model.EffectApplied && event.effect == in.effect:
		return false
	case subject == holder:
		return t.Of == model.OfSelf || t.Of == model.OfAllies
	case subject.team == holder.team:
		return t.Of == model.OfAllies || t.Of == model.OfOtherAllies
	}
	return t.Of == model.OfEnemies
}

func (t *trigger) matches(event *frame, used *ability) bool {
	if t.When == model.EffectApplied { // It has not executed yet, so it has no conditional tags.
		return event.effect.is(t.Tags)
	}
	if used != nil {
		return used.w.game.AnyTagMatches(used.Tags, t.Tags)
	}
	return event.executionIs(t.Tags)
}

// fire tries the trigger for an instance of its effect.
func (t *trigger) fire(in *instance, subject, other *Unit, event *frame, isHit bool) {
	e, w := in.effect, in.effect.w
	if len(w.event.causes) >= maxTriggerChain {
		w.fail(Limit, e.path+".triggers", "a chain of triggers has passed the limit of %d, the last being that of %s", maxTriggerChain, e.Name)
	}
	if w.err != nil || t.When.IsOfTurn() && !in.hearsTurns() {
		return
	}
	f := w.eval.pushCopy(&in.frame, in.target, other)
	for input := formula.InputDealt; input <= formula.InputOverkill; input++ {
		if f.in[input] = 0; isHit {
			f.in[input] = event.in[input]
		}
	}
	outer, logged := w.event.origin, len(w.log.pending)
	w.event.origin, w.event.causes = origin{}, append(w.event.causes, cause{in.ref(), t.index})
	outerSubject, outerApplier := w.eval.subject, w.eval.applier
	w.eval.subject, w.eval.applier = subject, in.source
	w.log.emit(EventTrigger, in.target, other, e.Name, 0)
	switch fired := sendAll(t.applies, f); {
	case fired && t.cooldown.given():
		in.triggerReadyAt[t.index] = in.target.now() + t.cooldown.seconds(f)
	case !fired && w.log.listener != nil: // Take the event back. A stop says why it did not fire.
		w.log.pending = slices.Delete(w.log.pending, logged, logged+1)
	}
	w.eval.subject, w.eval.applier = outerSubject, outerApplier
	w.event.origin, w.event.causes = outer, w.event.causes[:len(w.event.causes)-1]
	if w.eval.pop(); t.When.IsOfTurn() { // Nothing else has caused it, so it is an event of its own.
		w.afterEvent()
	}
}
