package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gasctl/internal/balance"
	"gasctl/internal/cli/flags"
	"gasctl/internal/files/output"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/sim/sample"
)

// addStudies adds a command for each registered study, below `simulate` unless it is top-level.
func (a *app) addStudies(root *cobra.Command) {
	simulate := &cobra.Command{
		Use:     "simulate",
		Short:   "Show what the numbers do: curves, levels, damage, fights and loot",
		Example: "  gasctl simulate levels Pyra\n  gasctl simulate fight Pyra Brann --levels 1,6,11",
	}
	root.AddCommand(simulate)
	for _, d := range registry.Studies {
		if d.TopLevel {
			root.AddCommand(a.studyCommand(d))
		} else {
			simulate.AddCommand(a.studyCommand(d))
		}
	}
}

// studyCommand runs a study: once, at each point of --sweep, or for its part under --shard.
func (a *app) studyCommand(d *study.Definition) *cobra.Command {
	cmd := &cobra.Command{Use: d.Use, Short: d.Short, Long: d.Long, Example: d.Example, Args: cobra.RangeArgs(d.MinArgs, d.MaxArgs)}
	a.addStudyFlags(cmd.Flags())
	planner := d.Declare(cmd.Flags(), &a.sampling)
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		isGiven := func(flag string) bool {
			return cmd.Flags().Changed(flag) || flag == "" && len(flags.Args(cmd.Flags())) > 0
		}
		a.setQuestion(cmd, args, project.UnnamedKinds(d, isGiven)...)
		return a.checkStudyFlags(cmd, d)
	}
	return a.withProject(cmd, func(ctx context.Context, p *project.Project, _ []string) (result *results.Result, err error) {
		survey := balance.Survey{Study: d, Planner: planner, Sweeps: a.sweeps, Call: study.Call{
			Args: flags.Args(cmd.Flags()), Sampling: a.sampling, Table: a.tableName, FirstOnly: a.format.Name == "csv" && a.shard == nil,
		}}
		if a.shard == nil {
			result, err = survey.Run(ctx, p)
		} else {
			err = a.writeShard(ctx, survey, p)
		}
		if misuse, is := errors.AsType[study.UsageError](err); is {
			return nil, usageError(cmd, "%s", misuse)
		}
		// People see what led to an error above it. Programs get the diagnostics alone.
		if err != nil && result != nil && a.outFile == "" && a.format.Name == "text" {
			a.progress.pause(func() { err = cmp.Or(a.write(ctx, result), err) })
		}
		return result, err
	})
}

func (a *app) addStudyFlags(set *pflag.FlagSet) {
	flags.Func(set, "sweep", "repeat for several values, as in `PATH=10..100:10` (10 to 100 in steps of 10); two sweeps try every pair", func(text string) error {
		sweep, err := balance.ParseSweep(text)
		if err != nil {
			return err
		}
		a.sweeps = append(a.sweeps, sweep)
		return a.sweeps.Check()
	})
	flags.Func(set, "shard", "do only part `I/N` of the work, and write it to the -o file for gasctl merge", func(text string) error {
		shard, err := balance.ParseShard(text)
		a.shard = &shard
		return err
	})
}

// targetFlags adds the flags of a command that samples targets.
func (a *app) targetFlags(cmd *cobra.Command, runsUsage string) {
	study.AddSamplingFlags(cmd.Flags(), &a.sampling, flags.CountUpTo(sample.MaxRuns), runsUsage)
	a.addSetFlag(cmd)
}

func (a *app) checkStudyFlags(cmd *cobra.Command, d *study.Definition) error {
	switch {
	case len(a.sweeps) > 0 && a.bundleFile != "":
		return errors.New("--sweep changes a project's sources, so it cannot be used with --bundle")
	case a.shard == nil:
	case a.outFile == "":
		return usageError(cmd, "--shard writes a file for gasctl merge; name it with -o")
	case cmd.Flags().Changed("error") && !d.Adaptive:
		return usageError(cmd, "--shard cannot be used with --error, because one part cannot know the margin of error of the whole; use --runs")
	case a.tableName != "":
		return usageError(cmd, "--shard always writes every table; give --table to gasctl merge instead")
	}
	return nil
}

func (a *app) writeShard(ctx context.Context, survey balance.Survey, p *project.Project) error {
	data, err := survey.RunShard(ctx, p, *a.shard, balance.Origin{Program: versionText(), Call: a.title})
	if err != nil {
		return err
	}
	return output.WriteFile(ctx, a.path(a.outFile), data)
}
