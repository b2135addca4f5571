package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/table"
)

func (a *app) buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build [DIR]",
		Short: "Validate a project and write the bundle that the game loads",
		Long: "Validate a project and write build/NAME.gasb in it, or with groups, build/NAME.GROUP.gasb for each.\n" +
			"With --group and --out, a game's folder gets its own bundle and no other.\n" +
			"What only disabled assets or those of another group use is left out, and listed.\n" +
			"A build that fails leaves the last good bundles as they are.",
		Example: "  gasctl build\n  gasctl build games/arena --group client --out client/Assets/StreamingAssets",
		Args:    cobra.MaximumNArgs(1),
	}
	out := cmd.Flags().String("out", "", "write the bundles into `DIR` instead of the project's build folder")
	group := cmd.Flags().String("group", "", "write only the bundle of the group `NAME`, and remove the project's others from the folder of --out")
	return a.withAction(cmd, func(ctx context.Context, args []string) (*results.Result, error) {
		p, err := a.open(args)
		if err != nil {
			return nil, err
		}
		folder := *out
		if folder != "" {
			folder = a.path(folder)
			if *group == "" && len(p.Shipments()) > 1 && project.ShipsWithGame(folder) {
				return nil, fmt.Errorf("%s is packed with a Unity or Unreal game, so it would give players every group's bundle; name one with --group", *out)
			}
		}
		built, err := p.Build(ctx, *group, folder, a.dir)
		if err == nil && *out != "" && built.Len() > 1 {
			a.note(*out, "this folder has the bundle of every group; if it ships to players, build again with --group")
		} else if err == nil && *out != "" {
			a.noteOtherGroups(*out, *group)
		}
		tables := table.Set{built}
		if leftOut := p.LeftOut(*group); leftOut.Len() > 0 || a.format.Name == "json" || a.tableName != "" {
			tables = append(tables, leftOut)
		}
		return results.Of(tables...), err
	})
}
