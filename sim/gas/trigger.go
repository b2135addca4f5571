package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A trigger is a linked model.Trigger.
type trigger struct {
	application
	when     model.Event
	tags     []model.TagID
	cooldown expr
}

// A cause is a trigger that has led to the present event. A lasting effect keeps the causes of its
// application, so a bleed that a trigger applied does not set that trigger off with its ticks.
type cause struct {
	holder ref
	index  int
}

// fire sets off the unit's triggers of one kind. The event is an execution, or the use of an ability.
func (u *Unit) fire(when model.Event, other *Unit, event *frame, used *ability) {
	if u.triggers[when] > 0 {
		u.fireAll(when, other, event, used)
	}
}

func (u *Unit) fireAll(when model.Event, other *Unit, event *frame, used *ability) {
	w := u.w
	// What a trigger does may change the unit's effects.
	mark := len(w.picked)
	w.picked = append(w.picked, u.reactors...)
	for k, end := mark, len(w.picked); k < end; k++ {
		in := w.picked[k]
		for i := range in.effect.triggers {
			t := &in.effect.triggers[i]
			if t.when == when && in.live && !in.paused && u.state != dead && in.ready[i] <= w.now &&
				w.picks(t, event, used) && !slices.Contains(w.causes, cause{in.ref(), i}) {
				w.pull(in, i, other, event, used == nil)
			}
		}
	}
	w.picked = w.picked[:mark]
}

func (w *World) picks(t *trigger, event *frame, used *ability) bool {
	switch {
	case len(t.tags) == 0:
		return true
	case used != nil:
		return w.game.AnyTagMatches(used.Tags, t.tags)
	}
	return event.effect != nil && w.executionIs(event, t.tags)
}

func (w *World) pull(in *instance, index int, other *Unit, event *frame, hurt bool) {
	e, holder := in.effect, in.target
	if len(w.causes) >= MaxTriggerChain {
		w.fail(Limit, e.path+".triggers", "a chain of triggers has passed the limit of %d, the last being that of %s", MaxTriggerChain, e.Name)
	}
	if w.err != nil {
		return
	}
	t, f := &e.triggers[index], w.pushCopy(&in.frame, holder, other)
	for input := formula.InputDealt; input <= formula.InputOverkill; input++ {
		if f.in[input] = 0; hurt {
			f.in[input] = event.in[input]
		}
	}
	outer, heard := w.context, len(w.unheard)
	w.context, w.causes = context{}, append(w.causes, cause{in.ref(), index})
	w.emit(EventTrigger, holder, other, e.Name, 0)
	switch {
	case !w.send(&t.application, f, nil):
		if w.listener != nil { // It did not fire after all, and a stop says why.
			w.unheard = slices.Delete(w.unheard, heard, heard+1)
		}
	case t.cooldown.given():
		in.ready[index] = w.now + w.span(&t.cooldown, f)
	}
	w.context, w.causes = outer, w.causes[:len(w.causes)-1]
	w.pop()
}
