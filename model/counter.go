package model

// A Counter is a number that a player keeps, such as stamina or the level of an upgrade.
type Counter struct {
	Asset
	Start, Min float64
	Variables  []Variable // the counters that Max reads
	Max        FormulaID  // it reads formula.InputLevel, and has no rolls; None is no limit
}

// A CounterChange is a number to add to a counter, or to replace it with.
type CounterChange struct {
	Counter CounterID
	Value   FormulaID
}

// CounterOf returns the counter that a variable stands for, or None.
func (g *Game) CounterOf(v Variable) CounterID {
	if v.When != FromCounter {
		return None
	}
	return Find[CounterID](g.Counters, v.Name)
}
