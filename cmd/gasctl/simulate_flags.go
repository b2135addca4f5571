package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/sim"
)

// A readFlag is a flag with a syntax of its own.
type readFlag struct {
	texts []string // each time that it is given
	read  func(text string) error
}

func (f *readFlag) String() string     { return strings.Join(f.texts, " ") }
func (f *readFlag) GetSlice() []string { return f.texts }
func (f *readFlag) Type() string       { return "string" }

func (f *readFlag) Set(text string) error {
	f.texts = append(f.texts, text)
	return f.read(text)
}

// A bound says which numbers a flag takes, and what to say of any other.
type bound struct {
	holds func(x float64) bool
	words string
}

var (
	anyNumber   = bound{func(float64) bool { return true }, ""}
	notNegative = bound{func(x float64) bool { return x >= 0 }, "it cannot be below 0"}
	positive    = bound{func(x float64) bool { return x > 0 }, "it must be above 0"}
	aShare      = bound{func(x float64) bool { return x > 0 && x < 1 }, "it must lie between 0 and 100%, as 0.5% does"}
	aCount      = bound{func(x float64) bool { return x >= 1 && x == math.Trunc(x) && x < 1<<53 }, "it must be a whole number from 1"}
	aLevel      = bound{func(x float64) bool { return aCount.holds(x) && x < 1<<31 }, aCount.words}
)

func (b bound) parse(text string) ([]float64, error) {
	list, err := sim.ParseList(text)
	if slices.ContainsFunc(list, func(x float64) bool { return !b.holds(x) }) {
		return nil, errors.New(b.words)
	}
	return list, err
}

// listFlag adds a flag that takes numbers and ranges. If it is given twice, both count.
func listFlag(cmd *cobra.Command, into *[]float64, name string, b bound, usage string) {
	cmd.Flags().Var(&readFlag{read: func(text string) error {
		list, err := b.parse(text)
		*into = append(*into, list...)
		return err
	}}, name, usage)
}

// numberFlag adds a flag that takes one number.
func numberFlag[N int | int64 | float64](cmd *cobra.Command, into *N, name string, b bound, usage string) {
	cmd.Flags().Var(&readFlag{read: func(text string) error {
		list, err := b.parse(text)
		if err == nil && len(list) > 1 {
			err = errors.New("it takes one number")
		}
		if err == nil {
			*into = N(list[0])
		}
		return err
	}}, name, usage)
}

func levelsFlag(cmd *cobra.Command, into *[]int32) {
	cmd.Flags().Var(&readFlag{read: func(text string) error {
		levels, err := sim.ParseLevels(text)
		*into = append(*into, levels...)
		return err
	}}, "levels", "repeat at each of these `LEVELS`, such as 1..18 or 1,6,11; a loadout with @level keeps its own")
}

func ranksFlag(cmd *cobra.Command, into *[]float64, byDefault string) {
	listFlag(cmd, into, "rank", positive, "repeat at each of these `RANKS`, such as 3 or 1..5 (default "+byDefault+")")
}

// samplingFlags adds the flags of a study that may be sampled.
func (a *app) samplingFlags(cmd *cobra.Command) {
	numberFlag(cmd, &a.sampling.Runs, "runs", aCount, "sample `N` runs (default 10000), or with --error at most so many")
	numberFlag(cmd, &a.sampling.Error, "error", aShare, "sample until the main figures are within this `SHARE`, such as 0.5%")
	a.workersAndSeedFlags(cmd)
}

// targetFlags adds the flags of a command that samples targets.
func (a *app) targetFlags(cmd *cobra.Command, runsUsage string) {
	runs := bound{func(x float64) bool { return aCount.holds(x) && x <= sim.MaxRuns }, fmt.Sprintf("%s to %d", aCount.words, sim.MaxRuns)}
	numberFlag(cmd, &a.sampling.Runs, "runs", runs, runsUsage)
	a.workersAndSeedFlags(cmd)
	a.addSetFlag(cmd)
}

func (a *app) workersAndSeedFlags(cmd *cobra.Command) {
	numberFlag(cmd, &a.sampling.Workers, "workers", aCount, "play on `N` processors (default all); the result is the same")
	cmd.Flags().Uint64Var(&a.sampling.Seed, "seed", sim.DefaultSeed, "take the rolls from the seed `N`")
}
