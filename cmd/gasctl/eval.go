package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/model/formula"
	"gasctl/sim"
	"gasctl/sim/gas"
)

func (a *app) evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval FORMULA",
		Short: "Work out a formula or a named magnitude",
		Long: "Work out a formula or a named magnitude. The result is exact where every outcome can be followed, and\n" +
			"sampled otherwise. Put -- before a formula that starts with a minus.",
		Example: "  gasctl eval \"max(1d20, 1d20)\"\n  gasctl eval \"source.MaxHealth - target.MaxHealth\" --source Brann --target Pyra --levels 1..12",
		Args:    cobra.ExactArgs(1),
	}
	var eval sim.Eval
	source := cmd.Flags().String("source", "", "the `LOADOUT` that the formula reads as source")
	target := cmd.Flags().String("target", "", "the `LOADOUT` that the formula reads as target")
	levelsFlag(cmd, &eval.Levels)
	ranksFlag(cmd, &eval.Ranks, "1")
	a.samplingFlags(cmd)
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (_ *render.Result, err error) {
		given, study, place := argument.Resolver{Project: p}, eval, diag.InText("argument", args[0])
		study.Game, study.Distribution = p.Game, a.tableName == "distribution"
		study.Formula, study.Steps, err = p.Formula(args[0], place)
		given.Keep(err)
		study.Source, study.Target = given.OptionalLoadout(*source), given.OptionalLoadout(*target)
		switch {
		case given.Err() != nil:
			return nil, given.Err()
		case study.Source == nil && study.Reads(formula.Source):
			return nil, usageError(cmd, "the formula reads the source; name a unit with --source")
		case study.Target == nil && study.Reads(formula.Target):
			return nil, usageError(cmd, "the formula reads the target; name a unit with --target")
		}
		study.Remarks = new(sim.Remarks)
		result, err := a.sample(ctx, study, a.sampling, render.EvalChart(study.Levels))
		if fault, is := errors.AsType[*gas.Error](err); is && fault.Path == study.Formula.Path {
			fault.Path = ""
			err = diag.New(place, diag.Code(fault.Code), "%v", err).Inside(args[0], 0, len(args[0]))
		}
		if err == nil {
			result.Notes = append(result.Notes, study.Remarks.Sentences()...)
		}
		return result, err
	})
}
