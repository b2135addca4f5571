// Package loot is the study of what a loot table gives. Its odds are always exact. Only the filling
// of a container is sampled.
package loot

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/inventory"
)

// maxSampleRows is the most rolls, and the most rows, of the samples at one level.
const maxSampleRows = 1_000_000

// maxRolls is the most rolls whose figures are given together.
const maxRolls = 1_000_000_000

// Study is `simulate loot`, and `loot` in a target.
var Study = &study.Definition{
	Use:   "loot TABLE",
	Short: "Show a loot table's exact odds, sample drops, and how fast it fills a container",
	Example: "  gasctl simulate loot Ghoul\n  gasctl simulate loot Boss --level 12 --with luck=2 --sample 3\n" +
		"  gasctl simulate loot Ghoul --into Backpack\n  gasctl simulate loot Lich --rolls 10 --rarity Rare",
	MinArgs: 1, MaxArgs: 1, Sampled: true,
	ReadsNamed: true,
	Flags:      declareFlags, Answer: answer,
	Target: &study.Target{Field: "loot", CanOccur: canDrop, Cell: func(q *study.Question, level int32) (study.Cell, error) {
		_, hasItem := q.Picks["item"]
		_, hasRarity := q.Picks["rarity"]
		return &cell{
			game: q.Game, table: q.Loot, with: q.With, level: level, anyRarity: hasItem && !hasRarity,
			rolls: int64(q.Written.Get("rolls").NumberOr(0)), withAny: q.Table == "" || q.Table == "any",
		}, nil
	}},
	Pages: []study.Page{{Kind: schema.Loot, Panel: func(ctx context.Context, call *study.Call) (study.Panel, error) {
		bars := study.OddsChart(nil, "drops", "item", "rarity")
		c := &cell{game: call.Game, table: model.Find[model.LootTableID](call.Game.Loot, call.Args[0])}
		r, err := (&study.Plan{Cells: []study.Cell{c}, Charts: []results.Chart{bars}, Subjects: c.subjects()}).Run(ctx, call.Sampling)
		if err == nil {
			answer(r)
		}
		return study.Panel{About: locale.Msg("One roll at level 1"), Command: "simulate loot " + call.Args[0], Result: r}, err
	}}},
}

func declareFlags(set *pflag.FlagSet) study.Planner {
	asked := cell{}
	var levels []int32
	flags.DropLevels(set, &levels, "1, with each item at its own")
	with := study.AddWithFlag(set)
	flags.Number(set, &asked.samples, "sample", flags.Count, "list the items of `N` rolls")
	flags.Number(set, &asked.rolls, "rolls", flags.CountUpTo(maxRolls), "show the totals of a new player's first `N` rolls (default: the long-term average of one roll)")
	var items, rarities []string
	flags.Names(set, &items, "item", "show only these items, `ITEM,...`, and the chance of getting any of them")
	flags.Names(set, &rarities, "rarity", "show only these rarities, `RARITY,...`, and the chance of getting any of them")
	into := set.String("into", "", "count the rolls until an item does not fit in the `CONTAINER`")
	return func(ctx context.Context, call *study.Call) (*study.Plan, error) {
		if flag := map[string]string{"fill": "into", "samples": "sample"}[call.Table]; flag != "" && !set.Changed(flag) {
			return nil, study.UsageError("the table " + call.Table + " is available only with --" + flag)
		}
		c := asked
		c.with = with
		c.game, c.seed, c.table = call.Game, call.Sampling.Seed, study.Find[model.LootTableID](call, "loot table", call.Args[0], call.Game.Loot)
		if err := with.Check(call, c.table); err != nil {
			return nil, err
		}
		for _, name := range items {
			c.filter.items = append(c.filter.items, study.Find[model.ItemID](call, "item", name, call.Game.Items))
		}
		for _, name := range rarities {
			c.filter.rarities = append(c.filter.rarities, study.Find[model.RarityID](call, "rarity", name, call.Game.Rarities))
		}
		if c.withAny = !c.filter.isEmpty() || call.Table == "any"; set.Changed("into") {
			c.into = call.Container(*into)
		}
		each, err := call.Levels(levels)
		if err != nil {
			return nil, err
		}
		plan := &study.Plan{Charts: []results.Chart{study.OddsChart(levels, "drops", "item", "rarity")}, Subjects: c.subjects()}
		if c.level = each[0].Asked; c.into != nil && call.Sampling.Runs == 0 && call.Sampling.Error == 0 {
			plan.Runs = c.affordableRuns(ctx)
		}
		for _, level := range each {
			c.level = level.Asked
			plan.Cells = append(plan.Cells, new(c))
		}
		return plan, nil
	}
}

// canDrop returns an error if no entry gives the item, or the rarity, that a target picks.
func canDrop(q *study.Question) error {
	item, rarity := q.Picks["item"].Text, q.Picks["rarity"].Text
	if item+rarity == "" {
		return nil
	}
	gives := func(e model.LootEntry) bool {
		isOfRarity := func(r model.RarityWeight) bool { return q.Game.Rarities[r.Rarity].Name == rarity }
		return e.Item != model.None && (item == "" || q.Game.Items[e.Item].Name == item) && (rarity == "" || slices.ContainsFunc(e.Rarities, isOfRarity))
	}
	for _, id := range inventory.Nested(q.Game, q.Loot) {
		if loot := &q.Game.Loot[id]; slices.ContainsFunc(loot.Always, gives) || slices.ContainsFunc(loot.Entries, gives) {
			return nil
		}
	}
	what := cmp.Or(item, "an item")
	if rarity != "" {
		what += " of the rarity " + rarity
	}
	return diag.New(diag.Pos{}, diag.Conflict, "no entry of %q, or of a table in it, gives %s, so these bounds check nothing",
		q.Game.Loot[q.Loot].Name, what).WithHelp("pick something that it can drop; to say that this must never drop, make the bound 0")
}
