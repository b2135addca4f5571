package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"gasctl/internal/present/listing"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/schema"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show [KIND|TABLE]",
		Short:   "List a project's contents, or the rows of one kind or table as gasctl read them",
		Example: "  gasctl show\n  gasctl show units -o units.csv\n  gasctl show units --bundle build/game.gasb",
		Args:    cobra.MaximumNArgs(1),
	}
	cmd.PreRun = func(cmd *cobra.Command, args []string) {
		if a.askAboutArguments(cmd, args); len(args) > 0 && slices.Contains(schema.Kinds, schema.Kind(args[0])) {
			a.question.Kinds = []schema.Kind{schema.Kind(args[0])}
		}
	}
	return a.withProject(cmd, func(_ context.Context, p *project.Project, args []string) (*results.Result, error) {
		if len(args) == 0 {
			return results.Of(listing.Contents(p)), nil
		}
		rows, err := listing.Rows(p, args[0])
		return results.Verbatim(rows), err
	})
}
