// Package lump finds the values of a player's counts that no formula can tell apart, so that a
// Markov chain can treat them as one state.
//
// A slot is one number of a player: a counter, a count of misses or a count of items. If the only
// formula that reads the slot Copies is `Copies >= 7`, and nothing lowers it, then 7, 8 and 9 are one
// state. The formulas are evaluated over intervals, so the analysis may miss such values, but it
// never joins two that differ.
package lump

import (
	"math"

	"gasctl/model"
	"gasctl/model/formula"
)

// A Rule says which values of a slot are one state.
type Rule struct {
	Unread bool    // whether they all are
	From   float64 // the values from this one on are; it may be +Inf
	Period float64 // if it is above 0, those values are one state only if they differ by a multiple of it
}

// KeepAll is the rule under which every value is a state of its own.
var KeepAll = Rule{From: math.Inf(1)}

// Apply returns the value that stands for x. For a slot that is unread, that is its value at the start.
func (r Rule) Apply(x, start float64) float64 {
	switch {
	case r.Unread:
		return start
	case x < r.From:
		return x
	case r.Period > 0:
		return r.From + math.Mod(x-r.From, r.Period)
	}
	return r.From
}

// A Binding says what a variable of a formula holds: a slot, or some value in a range.
type Binding struct {
	Slot  int // or NoSlot
	Range Interval
}

// NoSlot is the Slot of a variable that is not one of the player's numbers.
const NoSlot = -1

// A Formula is a formula with what is known of its inputs.
type Formula struct {
	*formula.Formula // nil if it is absent
	Variable         func(id int32) Binding
	Level            Interval
}

// An Analysis collects all that reads and changes the slots.
type Analysis struct {
	game  *model.Game
	slots []slot
}

type slot struct {
	bounds       Interval
	readers      []Formula
	gains        []Formula
	lastDistinct float64 // pity tells apart the counts up to this one
	isSet        bool
	isRead       bool
	isSpent      bool
	hasLimit     bool
}

// New starts an analysis. The first slots are the values of inventory.Counters. None is below its min, or else 0.
func New(game *model.Game, slots int) *Analysis {
	a := &Analysis{game: game, slots: make([]slot, slots)}
	for i := range a.slots {
		a.slots[i].bounds = Interval{0, math.Inf(1)}
		if i < len(game.Counters) {
			a.slots[i].bounds.Min = game.Counters[i].Min
		}
	}
	return a
}

// Read notes a formula whose value matters.
func (a *Analysis) Read(f Formula) {
	if f.Formula == nil {
		return
	}
	for i := range f.Nodes {
		if n := &f.Nodes[i]; n.Op == formula.OpVariable && f.Variable(n.ID).Slot != NoSlot {
			s := &a.slots[f.Variable(n.ID).Slot]
			if last := len(s.readers) - 1; last < 0 || s.readers[last].Formula != f.Formula {
				s.readers, s.isRead = append(s.readers, f), true
			}
		}
	}
}

// Gain notes that a formula is added to a slot.
func (a *Analysis) Gain(index int, amount Formula) {
	a.Read(amount)
	a.readMax(index)
	a.slots[index].gains = append(a.slots[index].gains, amount)
}

// Set notes that a formula replaces a slot.
func (a *Analysis) Set(index int, value Formula) {
	a.Read(value)
	a.readMax(index)
	a.slots[index].isSet = true
}

// Spend notes that a formula is taken from a slot.
func (a *Analysis) Spend(index int, amount Formula) {
	a.Read(amount)
	a.slots[index].isSpent = true
}

func (a *Analysis) readMax(index int) {
	if index < len(a.game.Counters) && a.game.Counters[index].Max != model.None && !a.slots[index].hasLimit {
		counter := &a.game.Counters[index]
		a.slots[index].hasLimit = true
		a.Read(Formula{&a.game.Formulas[counter.Max], func(id int32) Binding { return Binding{Slot: int(a.game.CounterOf(counter.Variables[id]))} }, unbounded})
	}
}

// CanFall reports whether anything may lower a slot.
func (a *Analysis) CanFall(index int) bool {
	s := &a.slots[index]
	return s.isSpent || s.isSet || a.hasNegativeGain(s)
}

// ChangeDependsOnValue reports whether the change that a gain or a set makes to a slot may depend on the slot's
// exact value, as it does near its min and max.
func (a *Analysis) ChangeDependsOnValue(index int) bool {
	s := &a.slots[index]
	return s.isSet || len(s.gains) > 0 && s.hasLimit || a.hasNegativeGain(s)
}

func (a *Analysis) hasNegativeGain(s *slot) bool {
	for _, gain := range s.gains {
		if a.Range(gain).Min < 0 {
			return true
		}
	}
	return false
}

// Rules returns the rule of each slot.
func (a *Analysis) Rules() []Rule {
	rules := make([]Rule, len(a.slots))
	for i := range a.slots {
		switch s := &a.slots[i]; {
		case !s.isRead:
			rules[i].Unread = true
		case s.isSpent || a.hasNegativeGain(s):
			rules[i] = KeepAll
		default:
			rules[i] = a.rule(i)
		}
	}
	return rules
}

// rule searches for the least value from which no reader tells the values of a slot apart.
func (a *Analysis) rule(index int) Rule {
	const farthest = 1 << 50
	s := &a.slots[index]
	low := math.Ceil(max(s.bounds.Min, s.lastDistinct))
	period, same := a.sameFrom(index, farthest)
	if !same || low > farthest || period > 0 && s.hasLimit { // a max would stop the count at a point within its period
		return KeepAll
	}
	for high := float64(farthest); low < high; {
		middle := math.Floor((low + high) / 2)
		if within, same := a.sameFrom(index, middle); same && within == period {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return Rule{From: low, Period: period}
}

// sameFrom reports whether every reader is the same for all values of a slot from one on, or repeats with a period.
func (a *Analysis) sameFrom(index int, from float64) (period float64, same bool) {
	e := evaluator{Analysis: a, slot: index, from: from}
	for _, reader := range a.slots[index].readers {
		if e.formula(reader).depends {
			return 0, false
		}
	}
	return e.period, true
}

// Range returns an interval that holds every value of a formula.
func (a *Analysis) Range(f Formula) Interval {
	return (&evaluator{Analysis: a, slot: NoSlot}).formula(f).Interval
}
