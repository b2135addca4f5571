package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/sim"
)

func (a *app) levelsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "levels LOADOUT...",
		Short:   "Show a unit's experience, attributes and ranks at each level",
		Example: "  gasctl simulate levels Pyra\n  gasctl simulate levels Pyra Brann --levels 1,6,11\n  gasctl simulate levels Pyra --xp 700,5000",
		Args:    cobra.MinimumNArgs(1),
	}
	var levels sim.Levels
	levelsFlag(cmd, &levels.Levels)
	listFlag(cmd, &levels.XP, "xp", notNegative, "show the unit with each of these `AMOUNTS` of experience")
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (*render.Result, error) {
		if len(levels.Levels) > 0 && len(levels.XP) > 0 {
			return nil, usageError(cmd, "--levels and --xp both set the level; give one")
		}
		given, study := argument.Resolver{Project: p}, levels
		study.Game, study.Remarks = p.Game, new(sim.Remarks)
		for _, text := range args {
			study.Loadouts = append(study.Loadouts, given.Loadout(text))
		}
		if err := given.Err(); err != nil {
			return nil, err
		}
		if err := checkLevelsMove(study); err != nil {
			return nil, err
		}
		tables, err := study.Run(ctx)
		notes := append(sim.RollNotes(p.Game, study.Loadouts...), study.Remarks.Sentences()...)
		return &render.Result{Tables: tables, Charts: render.LevelCharts(p.Game), Notes: notes}, err
	})
}
