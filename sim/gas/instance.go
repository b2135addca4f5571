package gas

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/queue"
)

// An instance is something that lasts: an effect on a unit, a worn item, a single modifier, a cast,
// or an ability in flight. Instances are used again, so whatever outlives an event names one by a ref.
type instance struct {
	frame
	timer queue.Timer[*instance] // its serial says which instance is older
	standing
	phase phase
	owner *Unit

	ready    []Time // when each trigger may fire again
	silenced []int  // the held modifiers that are muted alone
	causes   []cause
	memory   []memo
}

// standing is the part of an instance that starts from zero.
type standing struct {
	live, paused, muted bool

	// Of an effect.
	duration, period   Time
	expires            Time
	nextTick, lastTick Time
	frozen             bool
	frozenAt           Time
	absorb, absorbSize float64
	row                *Row

	// Of an item.
	item      model.ItemID
	gear      int64 // the serial of the item that it is, or is part of
	unclaimed bool  // whether it was restored, and ReclaimGear has not returned it

	// Of a use.
	ability                  *ability
	stage                    stage
	castTime, delay, channel Time
	partner                  ref // the flight of a channel, or the channel of a flight
}

type ref struct {
	instance *instance
	serial   int64
}

func (in *instance) ref() ref { return ref{in, in.timer.Serial} }

// get returns the instance if it is still there.
func (r ref) get() *instance {
	if in := r.instance; in != nil && in.live && in.timer.Serial == r.serial {
		return in
	}
	return nil
}

// newInstance makes an instance that reads as a frame does. Its timers go by the order of a unit.
func (w *World) newInstance(e *effect, f *frame, of *Unit) *instance {
	var in *instance
	if last := len(w.free) - 1; last >= 0 {
		in, w.free = w.free[last], w.free[:last]
	} else {
		in = new(instance)
		in.timer.Owner = in
		w.instances = append(w.instances, in)
	}
	w.serial++
	in.timer.Serial, in.owner = w.serial, of
	in.standing = standing{live: true, expires: never, nextTick: never, lastTick: -1}
	in.effect, in.ready, in.silenced = e, in.ready[:0], in.silenced[:0]
	w.adopt(in, f)
	return in
}

// adopt gives an instance the source, rank, variables and causes of an application.
func (w *World) adopt(in *instance, f *frame) {
	in.source, in.target = f.source, f.target
	in.in[formula.InputRank], in.in[formula.InputStacks] = f.in[formula.InputRank], f.in[formula.InputStacks]
	in.vars = in.vars[:0]
	if len(f.vars) > 0 {
		in.vars = append(in.vars, f.vars...)
	}
	if len(w.memory)+len(in.memory) > 0 {
		in.memory = append(in.memory[:0], w.memory...)
	}
	in.causes = in.causes[:0]
	for _, c := range w.causes {
		if c.holder.get() != nil {
			in.causes = append(in.causes, c)
		}
	}
}

func (w *World) release(in *instance) {
	in.live = false
	w.timers.Cancel(&in.timer)
	w.spent = append(w.spent, in)
}

// attach puts an instance on its target.
func (w *World) attach(in *instance) {
	u, e := in.target, in.effect
	for range e.triggers {
		in.ready = append(in.ready, 0)
	}
	in.paused = e.vigilant && u.pauses(e)
	w.register(in, 1)
}

// end takes an instance off its target. The caller settles.
func (w *World) end(in *instance) {
	w.register(in, -1)
	w.release(in)
}

// register adds an instance to all that keeps track of it, or by -1 takes it out.
func (w *World) register(in *instance, by int32) {
	u, e := in.target, in.effect
	in.list(&u.effects, by)
	if len(e.held) > 0 {
		in.list(&u.holders, by)
	}
	if e.stacks {
		in.list(&e.keeper(in.source, u).stacked, by)
	}
	if e.reacts {
		in.list(&u.reactors, by)
		u.count(e, by)
	}
	if e.vigilant {
		u.vigilant += by
	}
	u.changed(e.fact)
	if e.reads.Any() != 0 {
		in.watch(by > 0)
	}
	if !in.paused {
		w.setWorking(in, by)
	}
}

func (in *instance) list(among *[]*instance, by int32) {
	switch list := *among; {
	case by > 0:
		*among = append(*among, in)
	case len(list) > 0 && list[len(list)-1] == in:
		*among = (*among)[:len(list)-1]
	default:
		*among = without(list, in)
	}
}

// remove ends an effect before its time.
func (w *World) remove(in *instance) {
	w.emit(EventRemove, in.source, in.target, in.effect.Name, 0)
	w.end(in)
}

// removeWhere removes the unit's effects that match.
func (u *Unit) removeWhere(matches func(*effect) bool) {
	for i := 0; i < len(u.effects); i++ {
		if in := u.effects[i]; in.effect.id != model.None && matches(in.effect) {
			u.w.remove(in)
			i--
		}
	}
}

func (u *Unit) count(e *effect, by int32) {
	for i := range e.triggers {
		u.triggers[e.triggers[i].when] += by
	}
	if e.absorb.given() {
		u.shields += by
	}
	if len(e.ImmuneTo) > 0 {
		u.wards += by
	}
}

// setWorking starts, or by -1 stops, what an instance does while it is there and not paused.
func (w *World) setWorking(in *instance, by int32) {
	in.touch()
	if len(in.effect.Grants) > 0 {
		in.target.addTags(in.effect.Grants, by)
	}
	if in.row != nil {
		in.row.open(w.now, by)
	}
}

// touch has the attributes that an instance modifies worked out again.
func (in *instance) touch() {
	for _, id := range in.effect.modified {
		in.target.forget(id, valueKnown)
	}
}

func (in *instance) stacks() float64 { return in.in[formula.InputStacks] }

func (in *instance) setStacks(stacks float64) {
	in.in[formula.InputStacks] = stacks
	in.touch()
	in.target.changed(in.effect.fact)
}

func (u *Unit) instanceOf(serial int64) *instance {
	i, found := slices.BinarySearchFunc(u.effects, serial, func(in *instance, serial int64) int { return cmp.Compare(in.timer.Serial, serial) })
	if !found {
		return nil
	}
	return u.effects[i]
}
