package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"gasctl/internal/balance"
	"gasctl/internal/results"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff REV|DIR",
		Short: "Show which values have changed, and what that does to the game",
		Long: "Compare the project with a git revision, or with a project in another folder. This lists the values that\n" +
			"changed, also in workbooks, and runs the targets and scenarios that they can affect, on both versions\n" +
			"with the same random rolls.\n" +
			"It also lists the changes that would make the earlier version's generated code refuse the new bundle.",
		Example: "  gasctl diff HEAD\n  gasctl diff origin/main -o comment.md\n  gasctl diff . --set units.Pyra.stats.Power=30",
		Args:    cobra.ExactArgs(1),
	}
	a.targetFlags(cmd, "simulate `N` runs of each fight (default: until the change is clear, at most 10000)")
	all := cmd.Flags().Bool("all", false, "also run the targets and scenarios that use nothing that has changed")
	return a.withAction(cmd, func(ctx context.Context, args []string) (*results.Result, error) {
		p, err := a.open(nil)
		if err != nil {
			return nil, err
		}
		earlier, err := balance.OpenVersion(ctx, p.Folder, args[0], a.path(args[0]))
		if err != nil {
			return nil, err
		}
		if earlier.Folder != nil {
			if err := earlier.Folder.Unreadable(); err != nil {
				return nil, fmt.Errorf("%s cannot be read, so nothing is compared: %w", earlier.Name, err)
			}
		}
		comparison := balance.Diff(earlier, p)
		comparison.PlaysAll = *all
		if a.tableName != comparison.Changes.Name {
			comparison.CheckCompatibility()
		}
		if a.tableName != comparison.Changes.Name && a.tableName != balance.CompatibilityTable {
			if err := comparison.Play(ctx, a.sampling); err != nil {
				return nil, err
			}
		}
		switch {
		case a.format.Name == "markdown" && a.tableName != balance.CompatibilityTable:
			return comparison.Comment(), nil
		case a.format.Name == "text" && !a.showsDetails():
			return comparison.Brief(), nil
		}
		return comparison.Result(), nil
	})
}
