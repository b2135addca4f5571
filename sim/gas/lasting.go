package gas

import "gasctl/model"

// terms are what is fixed when a lasting effect is applied.
type terms struct {
	duration, period Time
	absorb           float64
}

func (w *World) termsOf(e *effect, f *frame) terms {
	t := terms{duration: never}
	if e.Lasts == model.Timed {
		if t.duration = w.span(&e.duration, f); t.duration <= 0 {
			return t
		}
	}
	if e.period.given() {
		if t.period = w.span(&e.period, f); t.period <= 0 {
			w.failIn(&e.period, f, OutOfRange, "the period comes to %s seconds, and must be above 0", show(Seconds(t.period)))
		}
	}
	t.absorb = max(e.absorb.eval(f), 0)
	return t
}

// lodge adds a lasting effect, or joins it to the copy that it stacks on.
func (w *World) lodge(e *effect, f *frame, in *instance) bool {
	t, fresh := e.terms, in == nil
	if t.duration == 0 {
		if t = w.termsOf(e, f); t.duration <= 0 {
			return w.stop(e.Name, f.source, f.target, "duration")
		}
		if e.duration.run == nil && e.period.run == nil && e.absorb.run == nil && w.err == nil {
			e.terms = t
		}
	}
	if fresh && len(f.target.effects) >= MaxEffects {
		w.failCrowded(e, f.target)
	}
	if w.err != nil {
		return false
	}
	if len(e.Removes) > 0 {
		w.purge(e, f.target)
	}
	w.lodged++
	if e.Stacking.AtLimit == model.DenyAtLimit && !fresh && in.atLimit() {
		w.settle()
		return w.stop(e.Name, f.source, f.target, "stacking")
	}
	row := e.landed(f.source)
	if fresh {
		in = w.newInstance(e, f, f.target)
		in.row = row
		in.start(t, w.now)
		w.attach(in)
	} else {
		w.restack(in, f, t, row)
	}
	if at, p := in.due(); at != never {
		w.schedule(in, at, p)
	}
	if w.grantor != nil {
		w.grantor.grants = append(w.grantor.grants, grant{w.grantKey, in.ref()})
	}
	w.emit(EventApply, f.source, f.target, e.Name, in.stacks())
	w.settle()
	switch {
	case t.period == 0:
		w.execute(f, row, 1)
	case e.TickOnApply && fresh && in.live && in.ticks():
		w.emit(EventTick, f.source, f.target, e.Name, 1)
		w.execute(f, row, 1)
	}
	if e.onFull != nil && in.live && in.atLimit() {
		w.remove(in)
		w.settle()
		w.sendAll(e.onFull, f)
	}
	return true
}

func (w *World) failCrowded(e *effect, u *Unit) {
	w.fail(Limit, e.path, "%s has more than the limit of %d lasting effects, the last being %s", u.name, MaxEffects, e.Name)
}
