package until

import (
	"context"
	"fmt"
	"slices"

	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

// page shows how long a loot table with memory takes to give its prize.
var page = &study.Page{
	Kind:  schema.Loot,
	Shows: func(game *model.Game, name string) bool { return prize(game, name) != "" },
	Panel: func(ctx context.Context, call *study.Call) (study.Panel, error) {
		name, text := call.Args[0], prize(call.Game, call.Args[0])
		panel := study.Panel{About: "Rolls until " + text + ", for a new player", Command: fmt.Sprintf("simulate until loot.%s \"%s\"", name, text)}
		condition, err := call.Economy.Condition("argument", text)
		if err != nil {
			return panel, err
		}
		c := &cell{game: call.Game, activity: call.Game.LootActivity(model.Find[model.LootTableID](call.Game.Loot, name)), condition: condition, wantsCosts: true}
		plan := &study.Plan{Cells: []study.Cell{c}, Runs: c.affordableRuns(ctx, call.Sampling.Seed)}
		panel.Result, err = plan.Run(ctx, call.Sampling)
		return panel, err
	},
}

// prize returns the condition that a table is most likely rolled for, or "". That is the item which its first
// pity leads to, or else the max of a counter that it raises.
func prize(game *model.Game, name string) string {
	t := &game.Loot[model.Find[model.LootTableID](game.Loot, name)]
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
			if counter := &game.Counters[gain.Counter]; counter.Max != model.None && game.QuantityName(model.OfCounter(gain.Counter)) == counter.Name {
				if highest, constant := game.Formulas[counter.Max].Constant(); constant {
					return formula.Quote(counter.Name) + " >= " + table.FormatFloat(highest)
				}
			}
		}
	}
	return ""
}
