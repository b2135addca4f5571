package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/argument"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/sim"
)

func (a *app) curveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "curve NAME...",
		Short:   "Read curves, side by side",
		Example: "  gasctl simulate curve Experience\n  gasctl simulate curve Experience --at 1,2.5,6..12:2",
		Args:    cobra.MinimumNArgs(1),
	}
	var at []float64
	listFlag(cmd, &at, "at", anyNumber, "read at each `X`, such as 1,2.5 or 0..1:0.1 (default from the first key to the last)")
	return a.studies(cmd, func(_ context.Context, p *project.Project, args []string) (*render.Result, error) {
		given, names := argument.Resolver{Project: p}, model.Names(p.Game.Curves)
		var curves []model.CurveID
		for _, name := range args {
			curves = append(curves, model.CurveID(given.Find("curve", name, names)))
		}
		if err := given.Err(); err != nil {
			return nil, err
		}
		tables, err := sim.Curves(p.Game, curves, at)
		return &render.Result{Tables: tables, Charts: render.CurveCharts(p.Game, curves...)}, err
	})
}
