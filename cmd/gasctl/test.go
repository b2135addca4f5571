package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/balance"
	"gasctl/internal/project"
	"gasctl/internal/results"
)

func (a *app) testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [TARGET...]",
		Short: "Check the balance targets",
		Long: "Check the balance targets. A figure that depends on chance is simulated until it clearly passes or fails.\n" +
			"For CI, --format also takes junit and github.",
		Example:     "  gasctl test\n  gasctl test PyraClearsFootmen --set units.Pyra.stats.Attack=40\n  gasctl test --strict -o targets.xml",
		Annotations: map[string]string{specialFormats: "junit github"},
	}
	strict := cmd.Flags().Bool("strict", false, "also fail if a verdict is unclear")
	a.targetFlags(cmd, "stop after `N` runs, and report the figure as unclear (default 100000000)")
	cmd.PreRun = a.askAboutArguments
	return a.withAction(cmd, func(ctx context.Context, args []string) (*results.Result, error) {
		return a.answer(func(p *project.Project) (*results.Result, error) {
			findings, err := balance.Test(ctx, p, args, a.sampling)
			if err != nil {
				return nil, err
			}
			if findings.Missed(*strict) {
				err = errFailed
			}
			result := findings.Result(*strict)
			result.Notes = append(result.Notes, balance.RollNotes(p, args)...)
			return result, err
		})
	})
}
