package gas

import (
	"slices"

	"gasctl/model"
)

// A trigger is a linked model.Trigger.
type trigger struct {
	*model.Trigger
	index    int           // among its effect's
	applies  []application // just one
	cooldown expr
	hearsOf  [relations]bool
}

// A cause is a trigger that has led to the event in progress, and so does not fire on it. A lasting effect
// keeps the causes of its application, so the ticks of a bleed do not fire the trigger that applied it.
type cause struct {
	holder ref
	index  int // among the holder's triggers
}

// A relation is what the unit that an event happens to is to the holder of a trigger.
type relation uint8

const (
	itself relation = iota
	otherAlly
	enemy
	relations
)

// relationsOf says whose events a trigger hears.
func relationsOf(t *model.Trigger) [relations]bool {
	return [...]bool{
		itself:    t.Of == model.OfSelf || t.Of == model.OfAllies,
		otherAlly: t.Of == model.OfAllies || t.Of == model.OfOtherAllies,
		enemy:     t.Of == model.OfEnemies,
	}
}

// fire fires the triggers that hear an event of the unit: its own, and then those of others. The event
// is an execution, or the use of an ability.
func (es *effectSet) fire(when model.Event, other *Unit, event *frame, used *ability) {
	if es.triggers[itself][when]|es.u.w.sideTriggers[when] != 0 {
		es.fireAll(when, other, event, used)
	}
}

func (es *effectSet) fireAll(when model.Event, other *Unit, event *frame, used *ability) {
	if es.triggers[itself][when] != 0 {
		es.fireFor(es.u, itself, when, other, event, used)
	}
	// Others hear of a death only once it is final.
	if es.u.w.sideTriggers[when] > 0 && when != model.Death {
		es.u.w.observers.notify(es.u, when, other, event, used)
	}
}

// fireReceived fires the unit's triggers for an effect or a heal that it has received, unless it is still being made.
func (u *Unit) fireReceived(when model.Event, f *frame) {
	if u.w.assets.triggerEvents&(1<<when) != 0 {
		u.fireReceivedSlow(when, f)
	}
}

//go:noinline // so that fireReceived is inlined
func (u *Unit) fireReceivedSlow(when model.Event, f *frame) {
	if !u.initializing {
		u.effects.fire(when, f.source, f, nil)
	}
}

// fireFor fires the unit's triggers for an event of a subject.
func (es *effectSet) fireFor(subject *Unit, of relation, when model.Event, other *Unit, event *frame, used *ability) {
	// A trigger may change the unit's effects, so several must be copied first.
	w, holders := es.u.w, es.reactive
	mark, left := len(w.event.instances), es.triggers[of][when]
	if left > 1 && len(holders) > 1 {
		w.event.instances = append(w.event.instances, holders...)
		holders = w.event.instances[mark:]
	}
	for i := 0; i < len(holders) && left > 0; i++ {
		in := holders[i]
		for _, t := range in.effect.triggers[when] {
			if !t.hearsOf[of] {
				continue
			}
			if left--; in.triggerReadyAt[t.index] <= es.u.now() && (len(t.Tags) == 0 || t.matches(event, used)) && t.hears(in, event) {
				t.fire(in, subject, other, event, used == nil && when <= model.Death)
			}
		}
	}
	w.event.instances = w.event.instances[:mark]
}

// hears reports whether the trigger of an instance hears an event. No effect hears its own landing,
// and no trigger hears what it has caused.
func (t *trigger) hears(in *instance, event *frame) bool {
	return in.live && !in.paused && in.target.vitality != dead &&
		(t.When != model.EffectApplied || event.effect != in.effect) && !slices.Contains(in.effect.w.event.causes, cause{in.ref(), t.index})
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
		w.fail(Limit, e.path+".triggers", "a chain of triggers has passed the limit of %d; the last trigger belongs to %s", maxTriggerChain, e.Name)
	}
	if w.err != nil || t.When.IsOfTurn() && !in.hearsTurns() {
		return
	}
	f := w.eval.pushCopy(&in.frame, in.target, other)
	if *f.hit() = [3]float64{}; isHit {
		*f.hit() = *event.hit()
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
