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
		Long: "Validate a project and write its bundle, build/NAME.gasb. With groups, write build/NAME.GROUP.gasb for each.\n" +
			"To put only one group's bundle into a game's folder, use --group and --out.\n" +
			"Assets that are used only by disabled assets, or only by another group, are left out and listed.\n" +
			"If the build fails, the last good bundles are kept.",
		Example: "  gasctl build\n  gasctl build games/arena --group client --out client/Assets/StreamingAssets",
		Args:    cobra.MaximumNArgs(1),
	}
	out := cmd.Flags().String("out", "", "write the bundles into `DIR` instead of the project's build folder")
	group := cmd.Flags().String("group", "", "write only the bundle of the group `NAME`, and remove other groups' bundles from the --out folder")
	return a.withAction(cmd, func(ctx context.Context, args []string) (*results.Result, error) {
		p, err := a.open(args)
		if err != nil {
			return nil, err
		}
		folder := *out
		if folder != "" {
			folder = a.path(folder)
			if *group == "" && len(p.Shipments()) > 1 && project.ShipsWithGame(folder) {
				return nil, fmt.Errorf("%s is included in a Unity or Unreal game, so players would get every group's bundle; choose one with --group", *out)
			}
		}
		leftOut := p.LeftOut(*group)
		a.languageFlag, a.folder = a.language(), nil // so that the bundles can take the project's memory
		built, err := p.Build(ctx, *group, folder, a.dir)
		if err == nil && *out != "" && built.Len() > 1 {
			a.note(*out, "this folder has the bundle of every group; if it ships to players, build again with --group")
		} else if err == nil && *out != "" {
			a.noteOtherGroups(*out, *group)
		}
		tables := table.Set{built}
		if leftOut.Len() > 0 || a.format.Name == "json" || a.tableName != "" {
			tables = append(tables, leftOut)
		}
		return results.Of(tables...), err
	})
}
