package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/internal/whatif"
	"gasctl/sim"
)

func (a *app) lootCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "loot TABLE",
		Short: "Show the exact odds of a loot table, some rolls of it, and how soon it fills a container",
		Example: "  gasctl simulate loot Ghoul\n  gasctl simulate loot Boss --level 12 --with luck=2 --sample 3\n" +
			"  gasctl simulate loot Ghoul --into Backpack",
		Args: cobra.ExactArgs(1),
	}
	loot := sim.Loot{With: map[string]float64{}}
	dropLevelFlags(cmd, &loot.Levels, "1, with each item at its own")
	cmd.Flags().Var(&readFlag{read: func(text string) error { return argument.ReadParams(loot.With, text) }}, "with",
		"give parameters as `NAME=VALUE,...`, to each table in the roll that declares them")
	numberFlag(cmd, &loot.Samples, "sample", aCount, "list the items of `N` rolls")
	into := cmd.Flags().String("into", "", "count the rolls until something has no room in the `CONTAINER`")
	a.samplingFlags(cmd)
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		if flag := map[string]string{"fill": "into", "samples": "sample"}[a.tableName]; flag != "" && !cmd.Flags().Changed(flag) {
			return nil, usageError(cmd, "the table %s comes only with --%s", a.tableName, flag)
		}
		for _, sweep := range a.sweeps {
			if name, is := whatif.Overruled(sweep.Path, loot.With); is {
				return nil, usageError(cmd, "--sweep would change nothing, since --with gives %s in place of that default; leave it out of --with", name)
			}
		}
		given, study, s := argument.Resolver{Project: p}, loot, a.sampling
		study.Game, study.Seed, study.Table = p.Game, s.Seed, given.LootTable(args[0], study.With)
		if cmd.Flags().Changed("into") {
			study.Into = given.Container(*into)
		}
		if err := given.Err(); err != nil {
			return nil, err
		}
		if study.Into != nil && s.Runs == 0 && s.Error == 0 {
			s.Runs = study.UsualRuns(ctx)
		}
		return a.sample(ctx, study, s, render.OddsChart(study.Levels, "drops", "item", "rarity"))
	})
}

func dropLevelFlags(cmd *cobra.Command, into *[]int32, byDefault string) {
	levelsFlag(cmd, into)
	cmd.Flags().Lookup("levels").Usage = "repeat at each of these `LEVELS`, such as 1..18 or 1,6,11"
	cmd.Flags().Var(cmd.Flags().Lookup("levels").Value, "level", "drop at the level `N` (default "+byDefault+")")
}
