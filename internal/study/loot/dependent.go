package loot

import (
	"context"
	"errors"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/sim/lump"
	"gasctl/sim/odds"
	"gasctl/sim/sample"
)

// isPlain reports whether all the draws of the table, and of those in it, are independent.
func (c *cell) isPlain() bool {
	return !slices.ContainsFunc(inventory.Nested(c.game, c.table), func(id model.LootTableID) bool { return !c.game.Loot[id].IsPlain() })
}

// solveDependent returns the yield of a table that is not plain.
func (c *cell) solveDependent(ctx context.Context, f *figures) (yield odds.Yield, _ error) {
	dropper := inventory.NewDropper(c.game, sample.DefaultSeed)
	fresh, given := dropper.NewCounters(), map[string]lump.Interval{}
	for name, x := range c.with {
		given[name] = lump.Exactly(x)
	}
	analysis := lump.New(c.game, len(fresh.Values()))
	analysis.AddLoot(c.table, fresh.Names(), lump.Exactly(float64(max(c.level, 1))), given)
	solver := odds.NewSolver(ctx, c.game, dropper, c.level, odds.Question{Rules: analysis.Rules(), Start: fresh.Values(), Figures: f.of})
	t, err := solver.Prepare(c.table, c.terms())
	if err != nil {
		return nil, err
	}
	if start := solver.State(fresh.Values()); c.rolls == 0 {
		yield, err = solver.LongRun(t, start)
	} else {
		var ends []odds.Outcome
		ends, err = solver.Roll(t, start, c.rolls)
		for _, end := range ends {
			yield = append(yield, end.Yield...)
		}
	}
	return yield.Merge(), c.explainLimit(err)
}

func (c *cell) explainLimit(err error) error {
	path := "loot." + c.game.Loot[c.table].Name
	if endless, is := errors.AsType[*odds.NoLongRunError](err); is {
		return gas.Errorf(gas.Limit, path, "its long-term odds cannot be calculated, because %s keeps taking new values, past the limit of %d states; "+
			"give the counter a max, or ask for a number of rolls with --rolls", endless.Counter, odds.MaxStates)
	}
	if errors.Is(err, odds.ErrTooLarge) {
		return gas.Errorf(gas.Limit, path, "its draws depend on each other in too many ways to calculate the odds exactly; try fewer rolls, fewer picks or fewer different weights")
	}
	return err
}
