package study

import (
	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/sim/sample"
)

// Declare adds a study's flags to a set: those of sampling, which fill in the options, and then its own.
func (d *Definition) Declare(set *pflag.FlagSet, sampling *sample.Options) Planner {
	if d.Sampled {
		share := flags.Rule{Holds: func(x float64) bool { return x > 0 && x < 1 }, Message: "it must be between 0 and 100%, such as 0.5%"}
		flags.Number(set, &sampling.Error, "error", share, "keep running until the margin of error of the main figures is at most `SHARE`, such as 0.5%")
		AddSamplingFlags(set, sampling, flags.Count, "simulate `N` runs (default 10000); with --error, this is the maximum")
	}
	return d.Flags(set)
}

// AddSamplingFlags declares --runs, --workers and --seed.
func AddSamplingFlags(set *pflag.FlagSet, into *sample.Options, runs flags.Rule, runsUsage string) {
	flags.Number(set, &into.Runs, "runs", runs, runsUsage)
	flags.Number(set, &into.Workers, "workers", flags.Count, "use `N` processors (default all); this does not change the result")
	set.Uint64Var(&into.Seed, "seed", sample.DefaultSeed, "use the random seed `N`")
}
