package gas

import "gasctl/model"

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
			return w.stop(e.Name, f.source, f.target, "duration")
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
	fresh := in == nil
	if !fresh && in.atLimit() && e.Stacking.AtLimit == model.DenyAtLimit {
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
		w.schedule(&in.timer, at, p)
	}
	if w.grantor != nil {
		w.grantor.grants = append(w.grantor.grants, grant{w.grantKey, in.ref()})
	}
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
