package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/sim"
)

func (a *app) fightCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "fight {LOADOUT LOADOUT | SCENARIO}",
		Short:   "Play a fight many times: who wins, how soon, and with what",
		Example: "  gasctl simulate fight Pyra Brann --levels 1,6,11\n  gasctl simulate fight Sable@11 Dummy --duration 60 --error 0.1%",
		Args:    cobra.RangeArgs(1, 2),
	}
	fightOf := fightFlags(cmd)
	a.samplingFlags(cmd)
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		study, err := fightOf(p, args)
		if err != nil {
			return nil, err
		}
		result, err := a.sample(ctx, study, a.sampling, render.FightCharts...)
		return result, withReplay(p, err)
	})
}

// fightFlags adds the flags that shape a fight. It returns what makes one of two loadouts or a scenario's name.
func fightFlags(cmd *cobra.Command) func(p *project.Project, args []string) (sim.Fight, error) {
	var levels []int32
	var duration float64
	levelsFlag(cmd, &levels)
	numberFlag(cmd, &duration, "duration", notNegative, "end the fight after so many `SECONDS` (default the scenario's, or 300)")
	return func(p *project.Project, args []string) (sim.Fight, error) {
		given, fight := argument.Resolver{Project: p}, sim.Fight{Game: p.Game, Levels: levels}
		switch {
		case len(args) == 2:
			fight.Scenario = sim.Duel(given.Loadout(args[0]), given.Loadout(args[1]))
		case p.Folder == nil:
			return fight, usageError(cmd, "a bundle holds no scenarios; name two loadouts")
		default:
			fight.Scenario = given.Scenario(args[0])
		}
		if cmd.Flags().Changed("duration") {
			fight.Scenario.Duration = duration
		}
		return fight, given.Err()
	}
}

// withReplay adds to the error of one run how to see that run.
func withReplay(p *project.Project, err error) error {
	failed, isRun := errors.AsType[*sim.RunError](err)
	fault, located := errors.AsType[diag.Diagnostic](p.Locate(err))
	if !isRun || !located {
		return err
	}
	flags := fmt.Sprintf("--seed %d --run %d", failed.Seed, failed.Run)
	if failed.Level > 0 {
		flags = fmt.Sprintf("--levels %d %s", failed.Level, flags)
	}
	return fault.WithHelp("to see what leads to it, give the same fight to `gasctl simulate trace` with %s", flags)
}
