package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"gasctl/internal/render"
	"gasctl/internal/whatif"
	"gasctl/sim"
)

func (a *app) simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "simulate",
		Short:   "Show what the numbers do: curves, levels, damage, fights and loot",
		Example: "  gasctl simulate levels Pyra\n  gasctl simulate fight Pyra Brann --levels 1,6,11",
	}
	cmd.AddCommand(
		a.curveCommand(),
		a.levelsCommand(),
		a.damageCommand(),
		a.fightCommand(),
		a.traceCommand(),
		a.matrixCommand(),
		a.weightsCommand(),
		a.lootCommand(),
		a.affixesCommand(),
		a.inventoryCommand(),
	)
	return cmd
}

// sample works out a study that depends on chance.
func (a *app) sample(ctx context.Context, study sim.Study, s sim.Sampling, charts ...render.Chart) (*render.Result, error) {
	if leveled, is := study.(sim.Leveled); is {
		if err := checkLevelsMove(leveled); err != nil {
			return nil, err
		}
	}
	tables, err := whatif.RunStudy(ctx, study, s)
	if err != nil {
		return nil, err
	}
	result := &render.Result{Tables: tables, Charts: charts}
	if outfitted, is := study.(sim.Outfitted); is {
		result.Notes = outfitted.RollNotes()
	}
	return result, nil
}

func checkLevelsMove(study sim.Leveled) error {
	if study.LevelColumn() == "" {
		return errors.New("--levels would change nothing, since every loadout has an @level of its own; take that off those that are to vary")
	}
	return nil
}
