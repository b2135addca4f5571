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

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "explain LOADOUT ATTRIBUTE",
		Short:   "Show how an attribute comes by its value, modifier by modifier",
		Example: "  gasctl explain Brann@6 MaxHealth",
		Args:    cobra.ExactArgs(2),
	}
	return a.studies(cmd, func(_ context.Context, p *project.Project, args []string) (*render.Result, error) {
		given := argument.Resolver{Project: p}
		loadout := given.Loadout(args[0])
		attribute := model.AttributeID(given.Find("attribute", args[1], model.Names(p.Game.Attributes)))
		if err := given.Err(); err != nil {
			return nil, err
		}
		var remarks sim.Remarks
		tables, err := sim.Explain(p.Game, loadout, attribute, p.Source, &remarks)
		return &render.Result{Tables: tables, Notes: append(sim.RollNotes(p.Game, loadout), remarks.Sentences()...)}, err
	})
}
