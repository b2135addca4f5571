package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"gasctl/internal/render"
	"gasctl/internal/whatif"
	"gasctl/sim"
)

func (a *app) testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [TARGET...]",
		Short: "Check the balance targets",
		Long: "Check the balance targets. A figure that depends on chance is sampled until its verdict is sure.\n" +
			"For CI, --format also takes junit and github.",
		Example:     "  gasctl test\n  gasctl test PyraClearsFootmen --set units.Pyra.stats.Attack=40\n  gasctl test --strict -o targets.xml",
		Annotations: map[string]string{specialFormats: "junit github"},
	}
	strict := cmd.Flags().Bool("strict", false, "fail on a verdict that is unclear too")
	sampling := a.targetFlags(cmd, "call a figure unclear after `N` runs (default 100000000)")
	return a.does(cmd, func(ctx context.Context, args []string) (*render.Result, error) {
		p, err := a.open(nil)
		if err != nil {
			return nil, err
		}
		findings, err := whatif.Test(ctx, p, args, sampling())
		if err != nil {
			return nil, err
		}
		if findings.Missed(*strict) {
			err = errFailed
		}
		result := findings.Result(*strict)
		result.Notes = append(result.Notes, whatif.RollNotes(p, args)...)
		return result, err
	})
}

// targetFlags adds the flags of the commands that sample targets. It returns what gives their values.
func (a *app) targetFlags(cmd *cobra.Command, runsUsage string) func() sim.Sampling {
	var s sim.Sampling
	runs := bound{func(x float64) bool { return aCount.holds(x) && x <= sim.MaxRuns }, fmt.Sprintf("%s to %d", aCount.words, sim.MaxRuns)}
	numberFlag(cmd, &s.Runs, "runs", runs, runsUsage)
	numberFlag(cmd, &s.Workers, "workers", aCount, "play on `N` processors (default all); the result is the same")
	cmd.Flags().Uint64Var(&s.Seed, "seed", sim.DefaultSeed, "take the rolls from the seed `N`")
	a.addSetFlag(cmd)
	return func() sim.Sampling {
		s.Progress = a.progress.Set
		return s
	}
}
