package gas

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// This file has the rules by which the copies and stacks of one effect go together.

// maxStacksAtOnce is how many stacks one application may add or remove.
const maxStacksAtOnce = 1_000_000_000

// countStacks calculates an application's stacks, without their fraction.
func (a *application) countStacks(from *frame) float64 {
	stacks := math.Trunc(formula.Snap(a.stacks.eval(from)))
	if math.Abs(stacks) > maxStacksAtOnce {
		a.stacks.fail(from, Limit, "%s stacks are more than the limit of %d", show(stacks), maxStacksAtOnce)
		return 0
	}
	return stacks
}

// withinLimit cuts a number of stacks to the effect's limit.
func (e *effect) withinLimit(stacks float64) float64 {
	if e.Stacking.Limit > 0 {
		return min(stacks, float64(e.Stacking.Limit))
	}
	return stacks
}

// removeStacks takes stacks from the copy that an application from a source would join.
func (e *effect) removeStacks(source, target *Unit, count float64) {
	all := target.effects.all
	i := slices.IndexFunc(all, func(in *instance) bool {
		return in.effect == e && (in.source == source || e.Stacking.By == model.ByTarget)
	})
	if i < 0 || count == 0 || e.w.err != nil {
		return
	}
	e.w.event.checkpoints.lastingEffects++
	all[i].dropStacksTo(all[i].stacks() - count)
	e.w.settle()
}

// dropStacksTo leaves some stacks, or removes the effect. The caller settles.
func (in *instance) dropStacksTo(left float64) {
	if left <= 0 {
		in.remove()
		return
	}
	in.setStacks(left)
	in.emit(EventExpire, left)
}

// carried is the most that a refresh keeps of the time left.
func (e *effect) carried(f *frame, duration Time) Time {
	if !e.carryOver.given() {
		return 0
	}
	return min(e.w.span(max(e.carryOver.eval(f), 0)*Seconds(duration)), MaxTime)
}

// compareLater has the next settling find the strongest copies again.
func (es *effectSet) compareLater() {
	es.mustCompare = true
	es.u.w.settler.add(es.u)
}

// compareCopies leaves only the strongest copy of each effect with `strongest` active. Of equal ones, that is the oldest.
func (es *effectSet) compareCopies() {
	es.mustCompare = false
	for _, in := range es.all {
		if e := in.effect; e.strongest.given() && (e.best == nil || in.lifetime.strength > e.best.lifetime.strength) {
			e.best = in
		}
	}
	for _, in := range es.all {
		if in.effect.strongest.given() {
			in.outranked = in != in.effect.best
			in.updatePause()
		}
	}
	for _, in := range es.all {
		in.effect.best = nil
	}
}
