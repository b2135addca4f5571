package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/internal/whatif"
)

// studies makes a command run a study: once, at each point of --sweep, or for its part under --shard.
// The work may be called for several points at once.
func (a *app) studies(cmd *cobra.Command, work study) *cobra.Command {
	cmd.Flags().Var(&readFlag{read: func(text string) error {
		sweep, err := whatif.ParseSweep(text)
		if err != nil {
			return err
		}
		a.sweeps = append(a.sweeps, sweep)
		return a.sweeps.Check()
	}}, "sweep", "repeat with each of some values, as `PATH=10..100:10`; two sweeps make a grid")
	a.addShardFlag(cmd)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if len(a.sweeps) > 0 && a.bundleFile != "" {
			return errors.New("--sweep changes a project's sources, so it cannot go with --bundle")
		}
		return a.checkShardFlags(cmd)
	}
	return a.reads(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		survey := whatif.Survey{
			Sweeps: a.sweeps, Workers: a.sampling.Workers, Progress: a.progress.Set,
			Study: func(ctx context.Context, p *project.Project) (*render.Result, error) { return work(ctx, p, args) },
		}
		if a.shard != nil {
			return nil, a.writeShard(ctx, survey, p)
		}
		return survey.Run(ctx, p)
	})
}
