package study

import (
	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/sim/sample"
)

// Declare adds a study's flags to a set: those of sampling, which fill in the options, and then its own.
func (d *Definition) Declare(set *pflag.FlagSet, sampling *sample.Options) Planner {
	if d.Sampled {
		share := flags.Rule{Holds: func(x float64) bool { return x > 0 && x < 1 }, Message: "it must lie between 0 and 100%, as 0.5% does"}
		flags.Number(set, &sampling.Error, "error", share, "sample until the main figures are within this `SHARE`, such as 0.5%")
		AddSamplingFlags(set, sampling, flags.Count, "sample `N` runs (default 10000), or with --error at most so many")
	}
	return d.Flags(set)
}

// AddSamplingFlags declares --runs, --workers and --seed.
func AddSamplingFlags(set *pflag.FlagSet, into *sample.Options, runs flags.Rule, runsUsage string) {
	flags.Number(set, &into.Runs, "runs", runs, runsUsage)
	flags.Number(set, &into.Workers, "workers", flags.Count, "play on `N` processors (default all); the result is the same")
	set.Uint64Var(&into.Seed, "seed", sample.DefaultSeed, "take the rolls from the seed `N`")
}
