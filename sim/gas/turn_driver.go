package gas

import (
	"slices"

	"gasctl/model"
)

// Turns is the part of a Driver that takes turns. Like the rest of it, it is only for package fight.
type Turns struct{ w *World }

// Turns returns the calls with which the world's Driver takes turns.
func (w *World) Turns() Turns { return Turns{w} }

// Next says when the next turn is, and whose. The unit is nil if a round must end or begin first.
func (t Turns) Next() (Time, *Unit) { return t.w.turns.next(t.w) }

// Refresh calculates the initiative of newcomers, and follows changes of speed.
func (t Turns) Refresh() {
	if o := &t.w.turns.order; len(o.stale) > 0 {
		o.refresh(t.w)
	}
}

// OpenRound begins a round.
func (t Turns) OpenRound() { t.w.turns.order.openRound(t.w) }

// CloseRound ends the round if all its turns are over, and reports whether it did.
func (t Turns) CloseRound() bool { return t.w.turns.closeRound(t.w) }

// Start begins the turn that Next has named, and reports whether it is an extra one.
func (t Turns) Start() (isExtra bool) {
	t.w.turns.startNext(t.w)
	return t.w.turns.isExtra
}

// MayAct reports whether the action of the present turn is still to come.
func (t Turns) MayAct() bool { return !t.w.turns.acted && !t.w.halted() }

// End plays the end of the present turn.
func (t Turns) End() { t.w.turns.end(t.w) }

// Serial counts the turns that have begun, extra ones too.
func (t Turns) Serial() int64 { return t.w.turns.serial }

// Halt ends the run in the middle of a turn: nothing more happens until the Driver is reset.
func (t Turns) Halt() {
	t.w.driver.halted = true
	t.w.timers.Clear()
}

// Halted reports whether the run has been halted, or has failed.
func (t Turns) Halted() bool { return t.w.halted() }

// Type says how a use fits into turns.
func (a *Action) Type() model.ActionType { return a.ability.Action }

// HasPriority reports whether the ability has a priority.
func (a *Action) HasPriority() bool { return a.ability.priority.given() }

// Plan gives the unit the ability's priority in the next round. It follows Aim.
func (a *Action) Plan() { a.ability.plan(&a.frame) }

// HasFixedCosts reports whether all its costs are plain numbers. Affordable then needs no target.
func (a *Action) HasFixedCosts() bool {
	return !slices.ContainsFunc(a.ability.costs, func(c cost) bool { return !c.formula.isConstant() })
}

// CooldownLeft is how long it is until the ability's cooldown ends, which is 0 or less if it has.
func (a *Action) CooldownLeft() Time { return a.ReadyAt() - a.frame.source.now() }

// UsedThisTurn reports whether the ability has been used since the last turn began.
func (a *Action) UsedThisTurn() bool { return a.ability.w.turns.usedThisTurn(a.slot) }
