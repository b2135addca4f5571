package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/balance"
	"gasctl/internal/project"
	"gasctl/internal/results"
)

func (a *app) tuneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "tune TARGET --vary PATH=LOW..HIGH",
		Short:   "Find the values of one number that meet a target",
		Long:    "Find the values of one number that meet a target, and show the cell or line to edit. No file is changed.",
		Example: "  gasctl tune PyraClearsFootmen --vary units.Footman.stats.MaxHealth=200..900",
		Args:    cobra.ExactArgs(1),
	}
	varied := cmd.Flags().StringArray("vary", nil, "the number to change and the range to search: `PATH=LOW..HIGH`, or with a step, PATH=4..20:2")
	a.targetFlags(cmd, "simulate at most `N` runs for each value (default 10000)")
	cmd.PreRun = a.askAboutArguments
	return a.withAction(cmd, func(ctx context.Context, args []string) (*results.Result, error) {
		if len(*varied) != 1 {
			return nil, usageError(cmd, "give --vary exactly once; tune changes one number at a time")
		}
		vary, err := balance.ParseVary((*varied)[0])
		if err != nil {
			return nil, err
		}
		return a.answer(func(p *project.Project) (*results.Result, error) {
			tuning, err := balance.Tune(ctx, p, args[0], vary, a.sampling)
			if err != nil {
				return nil, err
			}
			if len(tuning.Ranges) == 0 {
				err = errFailed
			}
			return tuning.Result(), err
		})
	})
}
