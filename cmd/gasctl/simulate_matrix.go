package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/sim"
)

func (a *app) matrixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "matrix [LOADOUT...] [--vs LOADOUT...]",
		Short: "Play every loadout against every other",
		Long: "Play each attacker against each defender. With no loadouts the attackers are all the units, and without\n" +
			"--vs the defenders are the attackers. A tag in place of a unit stands for all the units that have it.",
		Example: "  gasctl simulate matrix Pyra Brann Sable Wren --levels 6\n  gasctl simulate matrix Pyra@6 Sable@6 --vs Brann@6 Footman\n" +
			"  gasctl simulate matrix tags.Role@6 --table ranking",
	}
	matrix, versus := sim.Matrix{Duration: model.DefaultDuration}, versusFlag{cmd: cmd}
	cmd.Flags().Var(&versus, "vs", "the defenders: this `LOADOUT`, and all that follow it")
	levelsFlag(cmd, &matrix.Levels)
	numberFlag(cmd, &matrix.Duration, "duration", notNegative, "end each fight after so many `SECONDS` (default 300)")
	a.samplingFlags(cmd)
	a.studies(cmd, func(ctx context.Context, p *project.Project, attackers []string) (*render.Result, error) {
		given, study := argument.Resolver{Project: p}, matrix
		study.Game, study.Attackers = p.Game, given.Entrants(attackers)
		if study.Defenders = study.Attackers; len(versus.values) > 0 {
			study.Defenders = given.Entrants(versus.GetSlice())
		}
		if err := given.Err(); err != nil {
			return nil, err
		}
		if len(study.Attackers) == 0 {
			return nil, usageError(cmd, "the game has no units")
		}
		return a.sample(ctx, study, a.sampling, render.MatrixChart)
	})
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		attackers := args[:append(slices.Clip(versus.after), len(args))[0]]
		a.title = titleOf(cmd, attackers)
		return run(cmd, attackers)
	}
	return cmd
}

// A versusFlag takes its value and the arguments after it, so it notes how many came before each.
type versusFlag struct {
	cmd    *cobra.Command
	values []string
	after  []int
}

func (f *versusFlag) Type() string   { return "string" }
func (f *versusFlag) String() string { return strings.Join(f.values, " ") }

func (f *versusFlag) Set(text string) error {
	f.values, f.after = append(f.values, text), append(f.after, f.cmd.Flags().NArg())
	return nil
}

// GetSlice lists the defenders.
func (f *versusFlag) GetSlice() (defenders []string) {
	args := f.cmd.Flags().Args()
	ends := append(slices.Clip(f.after), len(args))
	for i, value := range f.values {
		defenders = append(append(defenders, value), args[ends[i]:ends[i+1]]...)
	}
	return defenders
}
