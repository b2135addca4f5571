package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/queue"
)

// An instance is something that lasts: an effect on a unit, a part of a worn item, a modifier that the
// game added, or a use of an ability. Instances are reused, so whatever outlives an event holds a ref.
type instance struct {
	frame
	timer queue.Timer[*instance] `state:"derived"` // Its serial orders instances by age.
	instanceState

	triggerReadyAt []Time
	mutedModifiers []int // the indexes of the held modifiers that are muted one by one
	causes         []cause
	captures       []capture
	picks          picks // of a use
}

// instanceState is the part of an instance that starts from zero when it is reused.
type instanceState struct {
	live  bool  `state:"derived"`
	phase phase `state:"derived"` // of its timer
	row   *Row  `state:"derived"` // of an effect

	paused, muted bool
	outranked     bool      `state:"derived"` // by a stronger copy
	lifetime      lifetime  // of an effect
	turnFlags     turnFlags // of an effect in turns
	gear          gearPart  // of an item
	use           use       // of an ability; its frame has no effect
}

// A ref is a weak reference to an instance.
type ref struct {
	instance *instance
	serial   int64
}

func (in *instance) ref() ref { return ref{in, in.timer.Serial} }

// get returns the instance, or nil if it has ended.
func (r ref) get() *instance {
	if in := r.instance; in != nil && in.live && in.timer.Serial == r.serial {
		return in
	}
	return nil
}

// An instancePool makes and reuses the instances of one world.
type instancePool struct {
	all, free []*instance
	ended     []*instance // The event in progress may still read these.
	serial    int64       // of the last instance. Restore does not rewind it, so no handle is given out twice.
}

// create makes an instance that reads as a frame does.
func (p *instancePool) create(e *effect, f *frame) (in *instance) {
	if last := len(p.free) - 1; last >= 0 {
		in, p.free = p.free[last], p.free[:last]
	} else {
		in = new(instance)
		p.all = append(p.all, in)
	}
	p.serial++
	// One field at a time is much faster than a literal, which would be built apart and copied.
	in.timer, in.instanceState = queue.Timer[*instance]{}, instanceState{}
	in.timer.Serial, in.timer.Owner, in.effect, in.live = p.serial, in, e, true
	in.turnFlags.landed, in.turnFlags.age = true, p.serial
	in.lifetime.expires, in.lifetime.nextTick, in.lifetime.lastTick = never, never, -1
	in.triggerReadyAt = in.triggerReadyAt[:0]
	in.mutedModifiers = in.mutedModifiers[:0]
	in.picks.units = in.picks.units[:0]
	in.picks.later = 0
	in.inherit(f)
	return in
}

func (p *instancePool) recycle() {
	if len(p.ended) > 0 {
		p.free, p.ended = append(p.free, p.ended...), p.ended[:0]
	}
}

// inherit gives an instance the units, rank and variables of a frame, and the captures and causes of the event in progress.
func (in *instance) inherit(f *frame) {
	event := &f.source.w.event
	in.source, in.target = f.source, f.target
	in.in[formula.InputRank], in.in[formula.InputStacks] = f.in[formula.InputRank], f.in[formula.InputStacks]
	if len(in.vars)+len(f.vars)+len(in.captures)+len(event.captures) > 0 {
		in.vars, in.captures = refill(in.vars, f.vars), refill(in.captures, event.captures)
	}
	in.causes = in.causes[:0]
	for _, c := range event.causes {
		if c.holder.get() != nil {
			in.causes = append(in.causes, c)
		}
	}
}

// release ends an instance that is not on a unit.
func (in *instance) release() {
	w := in.source.w
	w.timers.Cancel(&in.timer)
	in.live, w.instances.ended = false, append(w.instances.ended, in)
}

// attach puts a new instance on its target.
func (in *instance) attach() {
	for range in.effect.Triggers {
		in.triggerReadyAt = append(in.triggerReadyAt, 0)
	}
	in.paused = in.effect.followsTags && in.target.tags.pause(in.effect)
	in.target.effects.register(in, 1)
}

// end takes an instance off its target. The caller settles.
func (in *instance) end() {
	in.target.effects.register(in, -1)
	in.release()
}

// remove ends an effect before its time.
func (in *instance) remove() {
	in.emit(EventRemove, 0)
	in.end()
}

func (in *instance) emit(kind EventKind, amount float64) {
	if in.source.w.log.listener != nil {
		in.frame.emit(kind, amount)
	}
}

func (in *instance) path() string {
	if in.effect == nil {
		return in.use.ability.path
	}
	return in.effect.path
}

// setActive starts, or by -1 stops, what an instance does while it is on its target and not paused.
func (in *instance) setActive(by int32) {
	if in.invalidateHeld(); len(in.effect.Grants) > 0 {
		in.target.tags.add(by, in.effect.Grants...)
	}
	if in.row != nil {
		in.row.countActive(in.source.w.now, by)
	}
}

// invalidateHeld has the attributes that the instance modifies calculated again.
func (in *instance) invalidateHeld() {
	for i := range in.effect.held {
		in.target.attributes.invalidate(in.effect.held[i].Attribute, valuePart)
	}
}

func (in *instance) stacks() float64 { return in.in[formula.InputStacks] }

func (in *instance) setStacks(stacks float64) {
	in.in[formula.InputStacks] = stacks
	in.invalidateHeld()
	in.target.changed(in.effect.fact)
}

func (in *instance) atLimit() bool {
	limit := in.effect.Stacking.Limit
	return limit > 0 && in.stacks() >= float64(limit)
}

// scale is how many times an instance's magnitudes count.
func (in *instance) scale() float64 {
	if in.effect.Stacking.Scale {
		return in.stacks()
	}
	return 1
}

// restack joins an application to the instance.
func (in *instance) restack(f *frame, t timing, row *Row) {
	e, now, had := in.effect, in.source.w.now, in.stacks()
	if in.row != row && !in.paused {
		in.row.countActive(now, -1)
		row.countActive(now, 1)
	}
	in.row = row
	if in.source != f.source && e.heldReads.Any() != 0 {
		in.watch(false)
		in.inherit(f)
		in.watch(true)
	} else {
		in.inherit(f)
	}
	if in.stacks() != had || e.heldVary || e.w.plain {
		in.invalidateHeld()
	}
	in.target.changed(e.fact)
	in.lifetime.restack(t, &e.Stacking, e.carried(f, t.duration), e.w.effectTime())
	if e.strongest.given() {
		in.target.effects.compareLater()
	}
	in.turnFlags.refreshed = in.turnFlags.refreshed || e.Stacking.Duration == model.RefreshDuration
}

// priority orders the instance's timer within an instant. An effect goes by its target, and a use by its caster.
func (in *instance) priority() int64 {
	if in.effect == nil {
		return in.phase.priority(in.source.order)
	}
	return in.phase.priority(in.target.order)
}

// scheduleLanding sets the timer of a use.
func (in *instance) scheduleLanding(at Time) {
	in.phase = landing
	in.timer.Priority = in.priority()
	in.source.w.timers.Set(&in.timer, at)
}

// scheduleNext sets an effect's timer to its next tick, or else its expiry. In turns it has no timer.
func (in *instance) scheduleNext() {
	if w := in.effect.w; w.turnBased {
		in.lifetime.roundToTurns()
	} else if at, p := in.lifetime.next(); at != never {
		in.phase, in.timer.Priority = p, p.priority(in.target.order)
		w.timers.Set(&in.timer, at)
	}
}

// onTimer does what is due. That continues the event that made the instance, with its captures and causes.
func (in *instance) onTimer() {
	w, isEvent, inherits := in.source.w, true, len(in.captures)+len(in.causes) > 0
	if inherits {
		w.event.captures, w.event.causes = in.captures, append(w.event.causes, in.causes...)
	}
	switch in.phase {
	case ticking:
		isEvent = in.tick()
	case expiring:
		in.expire()
	default:
		in.continueUse()
	}
	if inherits {
		w.event.captures, w.event.causes = nil, w.event.causes[:0]
	}
	if isEvent {
		w.afterEvent()
	}
}

func (in *instance) mayTick() bool { return !in.paused && in.target.vitality != dead }

func (in *instance) tick() (ticked bool) {
	e, w := in.effect, in.source.w
	in.lifetime.lastTick, in.lifetime.nextTick = w.now, in.lifetime.nextTick+in.lifetime.period
	if in.scheduleNext(); !in.mayTick() {
		return false
	}
	if e.hasLet {
		e.variables.rebind(&in.frame, model.Let)
		in.invalidateHeld()
		w.settle()
	}
	in.emit(EventTick, in.stacks())
	e.execution.run(&in.frame, in.row, in.scale())
	return true
}

func (in *instance) expire() {
	e, w := in.effect, in.source.w
	if e == w.assets.lifespan {
		in.target.summoning.leave("duration")
		w.settle()
		return
	}
	if e.Stacking.Expire == model.ExpireOne && in.stacks() > 1 {
		in.setStacks(in.stacks() - 1)
		in.lifetime.expires = w.effectTime() + in.lifetime.duration
		in.scheduleNext()
		in.emit(EventExpire, in.stacks())
		w.settle()
		return
	}
	in.emit(EventExpire, 0)
	in.end()
	w.settle()
	sendAll(e.onExpire, &in.frame)
}
