package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"gasctl/internal/codegen"
	"gasctl/internal/exchange"
	"gasctl/internal/exchange/unreal"
	"gasctl/internal/files/output"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/model"
	"gasctl/table"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export",
		Short:   "Write the game as JSON or Lua, or as the files that the Unreal editor imports",
		Example: "  gasctl export json -o game.json\n  gasctl export lua --out client/data\n  gasctl export unreal --out build/unreal",
	}
	cmd.AddCommand(a.exportJSONCommand(), a.exportLuaCommand(), a.exportUnrealCommand())
	return cmd
}

// writeExport replaces a folder's export of a kind.
func (a *app) writeExport(ctx context.Context, p *project.Project, kind, group, out string, files []output.File) (*table.Table, error) {
	files, owned := output.WithManifest(kind, group, files)
	written, err := p.WriteFiles(ctx, a.path(out), a.dir, files, owned)
	if err == nil {
		a.noteOtherGroups(out, group)
	}
	return written, err
}

func (a *app) exportJSONCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "json",
		Short: "Write every table of the bundle as JSON",
		Long: "Write all the tables of the bundle as one JSON object. With --out, write a file for each table.\n" +
			"The names of the built-in tables start with \"gas.\".",
		Example: "  gasctl export json -o game.json\n  gasctl export json --group client --out web/data",
		Args:    cobra.NoArgs,
	}
	out := cmd.Flags().String("out", "", "write a file for each table into `DIR`")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if *out == "" && a.formatName == "" && a.format.Name == "text" {
			a.formatName = "json"
		}
		return a.chooseFormat(cmd)
	}
	return a.withGroup(cmd, func(ctx context.Context, p *project.Project, game *model.Game) (*results.Result, error) {
		tables, err := exchange.JSONTables(game)
		if err != nil || *out == "" {
			return results.Verbatim(tables...), err
		}
		written, err := a.writeExport(ctx, p, cmd.Name(), game.Group, *out, exchange.JSONFiles(tables))
		return results.Of(written), err
	})
}

func (a *app) exportLuaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lua --out DIR",
		Short: "Write each table as a Lua module",
		Long: "Write each table as a Lua module that returns its rows by key, with type annotations for LuaLS.\nThe modules work in Lua 5.1, LuaJIT and Lua 5.4. " +
			"The names of the built-in tables start with \"gas_\".",
		Example: "  gasctl export lua --out client/data\n  gasctl export lua --group client --out client/data",
		Args:    cobra.NoArgs,
	}
	out := cmd.Flags().String("out", "", "write the files into `DIR`")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if *out == "" {
			return usageError(cmd, "--out must name the folder to write into")
		}
		return nil
	}
	return a.withGroup(cmd, func(ctx context.Context, p *project.Project, game *model.Game) (*results.Result, error) {
		tables, err := exchange.JSONTables(game)
		if err != nil {
			return nil, err
		}
		files, err := codegen.Lua(game, tables)
		if err != nil {
			return nil, err
		}
		written, err := a.writeExport(ctx, p, cmd.Name(), game.Group, *out, files)
		return results.Of(written), err
	})
}

func (a *app) exportUnrealCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "unreal --out DIR",
		Short: "Write the CurveTables, DataTables and tags that the Unreal editor imports",
		Long: "Write CurveTables for the curves and the units' stats by level, DataTables for the units and the project's\n" +
			"tables, a C++ header with their structs, and a tags file for Config/Tags. Anything that Unreal cannot\n" +
			"store is listed on standard error. Files from an earlier export that are no longer needed are removed.",
		Example: "  gasctl export unreal --out build/unreal\n  gasctl export unreal --group client --out ../Game/Import",
		Args:    cobra.NoArgs,
	}
	out := cmd.Flags().String("out", "", "write the files into `DIR`")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case *out == "":
			return usageError(cmd, "--out must name the folder to write into")
		case a.bundleFile != "":
			return errors.New("export unreal needs the project, because a bundle does not say which curves are experience curves")
		}
		return nil
	}
	a.withGroup(cmd, func(ctx context.Context, p *project.Project, game *model.Game) (*results.Result, error) {
		files, notes, err := unreal.Export(game, p.Values)
		if err != nil {
			return nil, err
		}
		written, err := a.writeExport(ctx, p, cmd.Name(), game.Group, *out, files)
		if err != nil {
			return nil, err
		}
		return a.withNotes(written, notes), nil
	})
	cmd.Flag("bundle").Hidden = true
	return cmd
}
