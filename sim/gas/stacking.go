package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
)

// keeper is the unit that has a stacking effect's copy among its stacked.
func (e *effect) keeper(source, target *Unit) *Unit {
	if e.Stacking.By == model.ByTarget {
		return target
	}
	return source
}

// stackOf finds the instance that an application would join.
func (u *Unit) stackOf(e *effect, source *Unit) *instance {
	// Either list would do, but a unit that is gone is in no snapshot, so its own may be out of date.
	list := u.effects
	if keeper := e.keeper(source, u); len(keeper.stacked) < len(list) && !keeper.gone && !u.w.plain {
		list = keeper.stacked
	}
	for _, in := range list {
		if in.effect == e && in.target == u && (in.source == source || e.Stacking.By == model.ByTarget) {
			return in
		}
	}
	return nil
}

func (in *instance) atLimit() bool {
	limit := in.effect.Stacking.Limit
	return limit > 0 && in.stacks() >= float64(limit)
}

func (in *instance) nextStacks() float64 {
	if in.atLimit() {
		return in.stacks()
	}
	return in.stacks() + 1
}

// restack joins an application to an instance.
func (w *World) restack(in *instance, f *frame, t terms, row *Row) {
	e := in.effect
	in.thaw(w.now)
	if in.row != row && !in.paused {
		in.row.open(w.now, -1)
		row.open(w.now, 1)
	}
	in.row = row
	rewatch := in.source != f.source && e.reads.Any() != 0
	if rewatch {
		in.watch(false)
	}
	// A plain refresh leaves every value as it was.
	same := !w.plain && e.reads.Any() == 0 && len(f.vars) == 0 &&
		in.in[formula.InputRank] == f.in[formula.InputRank] && in.stacks() == f.in[formula.InputStacks]
	w.adopt(in, f)
	if rewatch {
		in.watch(true)
	}
	if !same {
		in.touch()
	}
	in.target.changed(e.fact)

	in.duration, in.period = t.duration, t.period
	in.absorb += t.absorb
	in.absorbSize = max(in.absorbSize, in.absorb)
	switch {
	case e.Lasts != model.Timed:
	case e.Stacking.Duration == model.RefreshDuration:
		in.expires = w.now + t.duration
	case e.Stacking.Duration == model.ExtendDuration:
		in.expires = min(in.expires+t.duration, 2*MaxTime)
	}
	if t.period > 0 && e.Stacking.Period == model.ResetPeriod {
		in.nextTick = w.now + t.period
	}
}
