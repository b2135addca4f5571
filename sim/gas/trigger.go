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

// fire fires the unit's triggers of one kind. The event is an execution, or the use of an ability.
func (es *effectSet) fire(when model.Event, other *Unit, event *frame, used *ability) {
	if es.triggers[when] > 0 {
		es.fireAll(when, other, event, used)
	}
}

func (es *effectSet) fireAll(when model.Event, other *Unit, event *frame, used *ability) {
	w := es.u.w
	// A trigger may change the unit's effects, so this goes through a copy.
	mark := len(w.event.instances)
	w.event.instances = append(w.event.instances, es.reactors...)
	for _, in := range w.event.instances[mark:] {
		for _, t := range in.effect.triggers[when] {
			if in.triggerReadyAt[t.index] <= es.u.now() && in.live && !in.paused && es.u.vitality != dead &&
				(len(t.Tags) == 0 || t.matches(event, used)) && !slices.Contains(w.event.causes, cause{in.ref(), t.index}) {
				t.fire(in, other, event, used == nil)
			}
		}
	}
	w.event.instances = w.event.instances[:mark]
}

func (t *trigger) matches(event *frame, used *ability) bool {
	if used != nil {
		return used.w.game.AnyTagMatches(used.Tags, t.Tags)
	}
	return event.executionIs(t.Tags)
}

// fire tries the trigger for an instance of its effect.
func (t *trigger) fire(in *instance, other *Unit, event *frame, isHit bool) {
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
	w.log.emit(EventTrigger, in.target, other, e.Name, 0)
	switch fired := sendAll(t.applies, f); {
	case fired && t.cooldown.given():
		in.triggerReadyAt[t.index] = in.target.now() + t.cooldown.seconds(f)
	case !fired && w.log.listener != nil: // Take the event back. A stop says why it did not fire.
		w.log.pending = slices.Delete(w.log.pending, logged, logged+1)
	}
	w.event.origin, w.event.causes = outer, w.event.causes[:len(w.event.causes)-1]
	if w.eval.pop(); t.When.IsOfTurn() { // Nothing else has caused it, so it is an event of its own.
		w.afterEvent()
	}
}
