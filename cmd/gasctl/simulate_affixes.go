package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/sim"
)

func (a *app) affixesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "affixes ITEM --rarity RARITY",
		Short:   "Show how likely an item of a rarity is to get each affix",
		Example: "  gasctl simulate affixes Longsword --rarity Rare\n  gasctl simulate affixes Longsword --rarity Magic --level 15",
		Args:    cobra.ExactArgs(1),
	}
	var levels []int32
	dropLevelFlags(cmd, &levels, "the item's own")
	rarity := cmd.Flags().String("rarity", "", "the `RARITY` that the item drops with")
	a.samplingFlags(cmd)
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		if *rarity == "" {
			return nil, usageError(cmd, "--rarity is needed, because the rarity says how many affixes an item gets")
		}
		given := argument.Resolver{Project: p}
		study := sim.Affixes{
			Game: p.Game, Levels: levels,
			Item:   model.ItemID(given.Find("item", args[0], model.Names(p.Game.Items))),
			Rarity: model.RarityID(given.Find("rarity", *rarity, model.Names(p.Game.Rarities))),
		}
		if err := given.Err(); err != nil {
			return nil, err
		}
		return a.sample(ctx, study, a.sampling, render.OddsChart(levels, "affixes", "affix"))
	})
}
