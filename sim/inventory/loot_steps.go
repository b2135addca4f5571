package inventory

import (
	"errors"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A Reward is what an entry gives when it comes up, besides its changes to counters.
type Reward struct {
	Entry  *Entry // nil for no drop
	Count  int64  // of the entry's item, or of rolls of its nested table
	Nested *Table // nil unless there is one to roll
}

// A counterChange is a part of an entry's `gain` or `set`.
type counterChange struct {
	counter  model.CounterID
	amount   number
	replaces bool
	value    float64 // of the amount, while the entry is being taken
}

func (t *Table) readCounters() {
	if len(t.in.counters) > 0 {
		t.in.read(t.loot.counters)
	}
}

// withCounters adds to an error the values of the counters that the table has read.
func (t *Table) withCounters(err error) error {
	if err == nil {
		return nil
	}
	if fault, is := errors.AsType[*gas.Error](err); is {
		values := t.in.Variables[len(t.in.Variables)-len(t.in.counters):]
		for i, id := range t.in.counters {
			fault.Inputs = append(fault.Inputs, gas.Reading{Name: t.loot.d.game.Counters[id].Name, Value: table.FloatOf(values[i])})
		}
	}
	return err
}

// MaxDrops returns the table's max_drops, or Unlimited. It is the first step of a roll.
func (t *Table) MaxDrops() (int64, error) {
	t.readCounters()
	n, err := t.maxDrops.Draw()
	return n, t.withCounters(err)
}

// DrawPicks returns the number of picks. It is the step after the entries of Always.
func (t *Table) DrawPicks() (int64, error) {
	t.readCounters()
	n, err := t.Picks.Draw()
	return n, t.withCounters(err)
}

// CheckPicks returns an error if a roll may not make that many picks.
func (t *Table) CheckPicks(n int64) error { return t.loot.CheckDraws(float64(n)) }

// TakeAlways makes the rolls of an entry of Always, and its changes to counters.
func (t *Table) TakeAlways(index int) (Reward, error) {
	reward, err := t.reward(&t.Always[index])
	if reward.Entry != nil && err == nil {
		err = t.changeCounters(reward.Entry)
	}
	return reward, t.withCounters(err)
}

// Take ends the draw that Chances began, with an index into its result. It makes the entry's rolls, updates the
// counts of misses, and then makes the entry's changes to counters.
func (t *Table) Take(index int) (reward Reward, err error) {
	if index < len(t.Entries) {
		reward, err = t.reward(&t.Entries[index])
	}
	if t.varying != nil && err == nil {
		err = t.countMisses(index)
	}
	if reward.Entry != nil && err == nil {
		err = t.changeCounters(reward.Entry)
	}
	return reward, t.withCounters(err)
}

func (t *Table) reward(e *Entry) (Reward, error) {
	t.readCounters()
	n, holds, err := e.Count.draw()
	reward := Reward{Entry: e, Count: n}
	switch {
	case !holds:
		return Reward{}, err
	case n == 0:
	case e.Loot != model.None:
		reward.Nested, err = t.nested(e)
	case e.rarityWeights != nil:
		err = e.weighRarities(t.loot.d.game)
	}
	return reward, err
}

func (t *Table) nested(e *Entry) (*Table, error) {
	if e.nested != nil {
		return e.nested, nil
	}
	given, err := t.loot.arguments.override(t.arguments, e.with)
	if err != nil {
		return nil, err
	}
	nested, err := t.loot.table(e.Loot, given)
	if !slices.ContainsFunc(e.with, func(a argument) bool { return a.value.formula != nil }) {
		e.nested = nested
	}
	return nested, err
}

// changeCounters evaluates all of an entry's changes before it makes any, so that their order does not matter.
func (t *Table) changeCounters(e *Entry) (err error) {
	if len(e.changes) == 0 {
		return nil
	}
	t.readCounters()
	for i := range e.changes {
		if e.changes[i].value, err = e.changes[i].amount.get(); err != nil {
			return err
		}
	}
	l := t.loot
	for i := range e.changes {
		c := &e.changes[i]
		update := CounterUpdate{Counter: c.counter}
		if c.replaces {
			update.Change, update.Wasted, err = l.d.counters.set(l.counters, int(c.counter), c.value, l.terms.Level)
		} else {
			update.Change, update.Wasted, err = l.d.counters.add(l.counters, int(c.counter), c.value, l.terms.Level)
		}
		if err != nil {
			return err
		}
		if l.tally != nil {
			l.tally.UpdateCounter(update)
		}
	}
	return nil
}
