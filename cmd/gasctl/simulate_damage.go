package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/sim"
	"gasctl/sim/gas"
)

func (a *app) damageCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "damage LOADOUT ABILITY|EFFECT LOADOUT",
		Short: "Show the damage of one use, and the chance to kill with several",
		Long: "Use an ability once, or apply an effect once, and follow it until it has run out. The result is exact\n" +
			"where every outcome can be followed, and sampled otherwise. Write effects.NAME for an effect that has\n" +
			"an ability's name.",
		Example: "  gasctl simulate damage Pyra@6 Attack Footman\n  gasctl simulate damage Sable Attack Brann --levels 1..12 --uses 20",
		Args:    cobra.ExactArgs(3),
	}
	damage := sim.Damage{Uses: 10, Duration: model.DefaultDuration}
	levelsFlag(cmd, &damage.Levels)
	ranksFlag(cmd, &damage.Ranks, "the unit's own, or 1")
	numberFlag(cmd, &damage.Uses, "uses", aCount, "give the chance to kill for up to `N` uses (default 10)")
	numberFlag(cmd, &damage.Duration, "duration", notNegative, "follow a use for at most so many `SECONDS` (default 300)")
	a.samplingFlags(cmd)
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		given, study := argument.Resolver{Project: p}, damage
		study.Game, study.Source = p.Game, given.Loadout(args[0])
		study.Ability, study.Effect = given.Action(args[1])
		study.Target = given.Loadout(args[2])
		if err := given.Err(); err != nil {
			return nil, err
		}
		if !a.shows("kill") {
			study.Uses = 0
		}
		study.Remarks, study.Endless = new(sim.Remarks), cmd.Flags().Changed("duration")
		result, err := a.sample(ctx, study, a.sampling, render.DamageCharts(len(study.Ranks))...)
		if err != nil {
			return nil, atRankFlag(cmd, p, err)
		}
		result.Notes = append(result.Notes, study.Remarks.Sentences()...)
		return result, nil
	})
}

// shows reports whether a table that is not a result's first one can reach the output.
func (a *app) shows(name string) bool {
	return a.tableName == name || a.tableName == "" && (a.format.Name != "csv" || a.shard != nil)
}

// atRankFlag lays a rank that the ability does not have at the flag that asks for it.
func atRankFlag(cmd *cobra.Command, p *project.Project, err error) error {
	fault, is := errors.AsType[*gas.Error](err)
	if !is || !strings.HasSuffix(fault.Path, ".max_rank") {
		return err
	}
	ranks := cmd.Flag("rank").Value.String()
	return diag.New(diag.InText("--rank", ranks), diag.Code(fault.Code), "%s", fault.Message).Inside(ranks, 0, len(ranks)).
		WithHelp("%s", strings.TrimSpace("see "+fault.Path+" "+p.Place(fault.Path).String()))
}
