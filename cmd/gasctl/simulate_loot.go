package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/internal/whatif"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim"
	"gasctl/sim/inventory"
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
	cmd.Flags().Var(&readFlag{read: func(text string) error { return readParams(loot.With, text) }}, "with",
		"give parameters as `NAME=VALUE,...`, to each table in the roll that declares them")
	numberFlag(cmd, &loot.Samples, "sample", aCount, "list the items of `N` rolls")
	into := cmd.Flags().String("into", "", "count the rolls until something has no room in the `CONTAINER`")
	sampling := samplingFlags(cmd)
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		if flag := map[string]string{"fill": "into", "samples": "sample"}[a.tableName]; flag != "" && !cmd.Flags().Changed(flag) {
			return nil, usageError(cmd, "the table %s comes only with --%s", a.tableName, flag)
		}
		for _, sweep := range a.sweeps {
			if name, is := whatif.Overruled(sweep.Path, loot.With); is {
				return nil, usageError(cmd, "--sweep would change nothing, since --with gives %s in place of that default; leave it out of --with", name)
			}
		}
		given, study, s := arguments{Project: p}, loot, *sampling
		study.Game, study.Seed = p.Game, s.Seed
		if study.Table = model.LootTableID(given.find("loot table", args[0], model.Names(p.Game.Loot))); study.Table != model.None {
			for _, name := range slices.Sorted(maps.Keys(study.With)) {
				given.find("parameter of "+args[0], name, inventory.Params(p.Game, study.Table))
			}
		}
		if cmd.Flags().Changed("into") {
			study.Into = given.container(*into)
		}
		if err := given.err(); err != nil {
			return nil, err
		}
		if study.Into != nil && s.Runs == 0 && s.Error == 0 {
			s.Runs = study.UsualRuns(ctx)
		}
		return a.sample(ctx, study, s, oddsChart(study.Levels, "drops", "item", "probability", "rarity"))
	})
}

// oddsChart is a bar for each name, or with several levels, a line.
func oddsChart(levels []int32, table, name, figure string, series ...string) render.Chart {
	if len(levels) > 1 {
		return render.Chart{Kind: render.Lines, Table: table, X: "level", Y: []string{figure}, Series: append([]string{name}, series...), ZeroAt: levels}
	}
	return render.Chart{Kind: render.Bars, Table: table, X: name, Y: []string{figure}, Series: series}
}

func dropLevelFlags(cmd *cobra.Command, into *[]int32, byDefault string) {
	levelsFlag(cmd, into)
	cmd.Flags().Lookup("levels").Usage = "repeat at each of these `LEVELS`, such as 1..18 or 1,6,11"
	cmd.Flags().Var(cmd.Flags().Lookup("levels").Value, "level", "drop at the level `N` (default "+byDefault+")")
}

func readParams(into map[string]float64, text string) error {
	for pair := range strings.SplitSeq(formula.NarrowSigns(text), ",") {
		name, value, _ := strings.Cut(pair, "=")
		name, value = strings.TrimSpace(name), strings.NewReplacer("true", "1", "false", "0").Replace(strings.ToLower(value))
		numbers, err := sim.ParseList(value)
		if err != nil || len(numbers) != 1 {
			return errors.New("it takes a name and one number, such as luck=2")
		}
		if _, twice := into[name]; twice {
			return fmt.Errorf("%s is given twice", name)
		}
		into[name] = numbers[0]
	}
	return nil
}

func (r *arguments) container(name string) *model.Container {
	if id := r.find("container", name, model.Names(r.Game.Containers)); id != model.None {
		return &r.Game.Containers[id]
	}
	return nil
}
