package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
)

func (a *app) weightsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "weights {LOADOUT LOADOUT | SCENARIO} --step ATTRIBUTE=AMOUNT,...",
		Short: "Show what a little more of each attribute is worth in a fight",
		Long: "Play a fight with and without a step in the first attacker's base of an attribute, on the same rolls,\n" +
			"and show how much the win rate, the time to kill, the damage and the dps change.",
		Example: "  gasctl simulate weights Sable@6 Brann@6 --step Attack=10,MaxHealth=100",
		Args:    cobra.RangeArgs(1, 2),
	}
	var steps []argument.WeightStep
	cmd.Flags().Var(&readFlag{read: func(text string) error {
		more, err := argument.ReadWeightSteps(text)
		steps = append(steps, more...)
		return err
	}}, "step", "try each of these, as `ATTRIBUTE=AMOUNT,...`, one at a time")
	fightOf := fightFlags(cmd)
	a.samplingFlags(cmd)
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		if len(steps) == 0 {
			return nil, usageError(cmd, "--step is needed, to say which attributes to weigh")
		}
		given := argument.Resolver{Project: p}
		fight, err := fightOf(p, args)
		if given.Keep(err); err != nil && given.Err() == nil {
			return nil, err
		}
		study := given.Weights(fight, steps)
		if err := given.Err(); err != nil {
			return nil, err
		}
		return a.sample(ctx, study, a.sampling, render.WeightCharts...)
	})
}
