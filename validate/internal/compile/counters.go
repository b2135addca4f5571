package compile

import (
	"cmp"
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/table"
)

func compileCounter(a *asset) model.Counter {
	s := a.scope("a counter's max", formula.InputLevel).declareVariables().withCounters()
	s.Captures = formula.Never
	counter := model.Counter{Asset: a.common(), Min: a.Get("min").NumberOr(0), Max: s.field(a.Value, a.Path(), "max")}
	counter.Variables = s.variables.list
	highest, constant := a.c.Constant(counter.Max)
	if !constant {
		highest = math.Inf(1)
	}
	counter.Start = a.Get("start").NumberOr(max(counter.Min, min(0, highest)))
	show := table.FormatFloat
	switch {
	case highest < counter.Min:
		a.fail(diag.New(a.Get("max").Pos, diag.OutOfRange, "max is %s, which is below the min of %s", show(highest), show(counter.Min)))
	case counter.Start < counter.Min:
		a.fail(diag.New(a.Get("start").Pos, diag.OutOfRange, "start is %s, which is below the min of %s", show(counter.Start), show(counter.Min)))
	case counter.Start > highest:
		a.fail(diag.New(a.Get("start").Pos, diag.OutOfRange, "start is %s, which is above the max of %s", show(counter.Start), show(highest)))
	}
	return counter
}

// withCounters returns the scope with the counters readable by name. Each counter that a formula
// reads becomes one of the asset's variables.
func (s scope) withCounters() scope {
	v, variableOf := s.variables, map[int32]int32{}
	s.Quantities = []formula.Kind{formula.Counters}
	s.QuantityVariable = func(_ formula.Kind, id int32) int32 {
		if _, known := variableOf[id]; !known {
			variableOf[id] = v.append(s.owner.c.Definitions[schema.Counters][id].Name, model.FromCounter, model.None)
		}
		return variableOf[id]
	}
	return s
}

// counterChanges compiles the `gain` or the `set` of a loot entry.
func counterChanges(s scope, entry *value.Node, path, field string) (changes []model.CounterChange) {
	a := s.owner
	for _, given := range sortedEntries(entry.Get(field)) {
		n, counter := given.Value, model.CounterID(model.None)
		if a.c.Lookup(schema.Counters, given.Key) == nil && a.c.Lookup(schema.Items, given.Key) != nil {
			a.fail(diag.New(fieldPos(&given), diag.UnknownName, "no counter is named %q", given.Key).
				WithHelp("it is an item; in an entry, write {item: %s}", given.Key))
		} else {
			counter = model.CounterID(a.resolve(schema.Counters, given.Key, given.Pos))
		}
		f := s.compile(n, countExpr(a, n, field, model.MaxLootCount), loader.Below(path+"."+field, given.Key), formula.Number)
		changes = append(changes, model.CounterChange{Counter: counter, Value: refuseContinuousRolls(a, s.add(n, f))})
	}
	sortChanges(a.c.Game, changes, func(c model.CounterChange) model.Quantity { return model.OfCounter(c.Counter) })
	return changes
}

// sortChanges puts changes in the order in which they are applied. A counter comes after xp and after the
// counters that its max reads, so that its max has their new values.
func sortChanges[T any](game *model.Game, changes []T, quantity func(T) model.Quantity) {
	slices.SortFunc(changes, func(x, y T) int {
		a, b := quantity(x), quantity(y)
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(maxDependencies(game, a), maxDependencies(game, b)), a.Compare(b))
	})
}

// maxDependencies counts a counter and those that its max reads, directly or through their own max.
func maxDependencies(game *model.Game, q model.Quantity) int {
	if q.Kind != model.CounterQuantity || q.ID == model.None {
		return 0
	}
	return len(graph.Reachable([]model.CounterID{model.CounterID(q.ID)}, func(id model.CounterID) (read []model.CounterID) {
		for _, v := range game.Counters[id].Variables {
			if other := game.CounterOf(v); other != model.None {
				read = append(read, other)
			}
		}
		return read
	}))
}
