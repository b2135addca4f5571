package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/present/listing"
	"gasctl/internal/project"
	"gasctl/internal/results"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show [KIND|TABLE]",
		Short:   "List what a project holds, or the rows of one kind or table as they were read",
		Example: "  gasctl show\n  gasctl show units -o units.csv\n  gasctl show units --bundle build/game.gasb",
		Args:    cobra.MaximumNArgs(1),
	}
	return a.withProject(cmd, func(_ context.Context, p *project.Project, args []string) (*results.Result, error) {
		if len(args) == 0 {
			return results.Of(listing.Contents(p)), nil
		}
		rows, err := listing.Rows(p, args[0])
		return results.Verbatim(rows), err
	})
}
