package until

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

// pages show how long a loot table with memory, or an activity, takes to give its prize.
var pages = []study.Page{
	newPage(schema.Loot, func(call *study.Call) (name, condition string) {
		return "loot." + call.Args[0], lootPrize(call.Game, model.Find[model.LootTableID](call.Game.Loot, call.Args[0]))
	}),
	newPage(schema.Activities, func(call *study.Call) (name, condition string) {
		a := &call.Economy.Named(call.Args[0])[0] // the first stands for all of an `each`
		return fullName(a), activityPrize(call.Game, a)
	}),
}

// newPage takes a function that returns the study's two arguments for an asset. An empty condition means no panel.
func newPage(kind schema.Kind, arguments func(*study.Call) (name, condition string)) study.Page {
	return study.Page{
		Kind: kind,
		Shows: func(call *study.Call) bool {
			_, condition := arguments(call)
			return condition != ""
		},
		Panel: func(ctx context.Context, call *study.Call) (panel study.Panel, err error) {
			name, condition := arguments(call)
			panel.About, panel.Command = locale.Msg("Tries until {0}, for a new player", condition), fmt.Sprintf("simulate until %s \"%s\"", name, condition)
			c := &cell{game: call.Game, wantsCosts: true}
			if c.activity, err = findActivity(call.Game, call.Economy, name, diag.Pos{}); err != nil {
				return panel, err
			}
			if c.condition, err = call.Economy.Condition("argument", condition); err != nil {
				return panel, err
			}
			plan := &study.Plan{Cells: []study.Cell{c}, Subjects: subjects(name, c.activity, condition), Runs: c.affordableRuns(ctx, call.Sampling.Seed)}
			if panel.Result, err = plan.Run(ctx, call.Sampling); err == nil {
				answer(panel.Result)
			}
			return panel, err
		},
	}
}

// activityPrize returns the condition that an activity is most likely repeated for, or "". That is the prize of
// its loot, or else the max of a counter that it pays to raise. An activity with a fight has none, because a
// new player may never win it.
func activityPrize(game *model.Game, a *model.Activity) (condition string) {
	if a.Fight != nil {
		return ""
	}
	for _, id := range a.LootTables {
		condition = cmp.Or(condition, lootPrize(game, id))
	}
	for _, q := range slices.Concat(a.Gain.Quantities(), a.Set.Quantities()) {
		if cost := a.Cost.Quantities(); q.Kind == model.CounterQuantity && cost != nil && !slices.Contains(cost, q) {
			condition = cmp.Or(condition, atMax(game, model.CounterID(q.ID)))
		}
	}
	return condition
}

// lootPrize returns the condition that a table is most likely rolled for, or "". That is the item which its first
// pity leads to, or else the max of a counter that it raises.
func lootPrize(game *model.Game, id model.LootTableID) (condition string) {
	t := &game.Loot[id]
	firstWithPity := func(t *model.LootTable) int {
		return slices.IndexFunc(t.Entries, func(e model.LootEntry) bool { return e.Pity != model.NoPity })
	}
	if i := firstWithPity(t); i >= 0 {
		e := &t.Entries[i]
		for e.Loot != model.None && len(game.Loot[e.Loot].Entries) > 0 {
			e = &game.Loot[e.Loot].Entries[max(0, firstWithPity(&game.Loot[e.Loot]))]
		}
		if e.Item != model.None {
			return "owned(" + formula.Quote(game.Items[e.Item].Name) + ") >= 1"
		}
	}
	for e := range t.AllEntries() {
		for _, gain := range e.Gain {
			condition = cmp.Or(condition, atMax(game, gain.Counter))
		}
	}
	return condition
}

// atMax returns the condition that a counter has reached its max, or "" if that is no constant.
func atMax(game *model.Game, id model.CounterID) string {
	if counter := &game.Counters[id]; counter.Max != model.None && game.QuantityName(model.OfCounter(id)) == counter.Name {
		if highest, constant := game.Formulas[counter.Max].Constant(); constant {
			return formula.Quote(counter.Name) + " >= " + table.FormatFloat(highest)
		}
	}
	return ""
}
