package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/internal/exchange"
	"gasctl/internal/exchange/assets"
	"gasctl/internal/exchange/unity"
	"gasctl/internal/exchange/unreal"
	"gasctl/internal/files/output"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/table"
)

func (a *app) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Turn Unreal's tables and tags, and Unity's curves, into YAML assets",
		Long: "Read Unreal's CurveTables and DataTables (.csv, .json), its gameplay tags (.ini) and Unity's\n" +
			"AnimationCurves (.asset, .prefab), and print them as YAML, or write that to the file that -o names.\n" +
			"Anything that could not be converted is listed on standard error. No project is needed.",
		Example: "  gasctl import CT_Stats.csv DT_Items.json Config/DefaultGameplayTags.ini -o data/imported.yaml\n" +
			"  gasctl import CT_Growth.csv --interp cubic\n" +
			"  gasctl import Assets/Curves/Bob.asset --wrap loop",
		Args: cobra.MinimumNArgs(1),
	}
	wrap := cmd.Flags().StringSlice("wrap", nil, "the wrap `MODE` for Unity's curves that do not clamp: loop, ping_pong or clamp")
	interp := cmd.Flags().StringSlice("interp", nil, "the interpolation `MODE` of Unreal's CurveTables: linear, constant or cubic; for one table, write FILE=MODE")
	encoding := cmd.Flags().String("encoding", "", "the encoding `NAME` of files that are not UTF-8 and have no byte-order mark, such as gbk")

	// Here -o is for the YAML, and the result, which lists what was imported, is always printed.
	var target string
	cmd.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		target, a.outFile = a.outFile, ""
		return cmd.Root().PersistentPreRunE(cmd, args)
	}
	return a.withAction(cmd, func(ctx context.Context, args []string) (*results.Result, error) {
		modes, err := unity.ParseWrap(*wrap)
		if err != nil {
			return nil, err
		}
		files, err := a.filesToImport(a.expand(args), target)
		if err != nil {
			return nil, err
		}
		var names []string
		for _, file := range files {
			names = append(names, file.Name)
		}
		interps, err := unreal.ParseInterps(*interp, names)
		if err != nil {
			return nil, err
		}
		imported, err := exchange.Import(files, exchange.Options{Encoding: *encoding, Interps: interps, Wrap: modes})
		if err != nil {
			return nil, err
		}
		return a.writeImported(ctx, imported, target)
	})
}

// filesToImport reads each file once, and refuses a target that would destroy one of them or a source.
func (a *app) filesToImport(args []string, target string) ([]exchange.File, error) {
	switch {
	case target == "":
	case slices.ContainsFunc(args, func(arg string) bool { return output.SameFile(a.path(arg), a.path(target)) }):
		return nil, fmt.Errorf("%s is one of the files that are being imported", target)
	case project.IsSource(a.path(target), nil):
		return nil, fmt.Errorf("%s is one of the project's sources, and gasctl never overwrites one; to import again, delete it first", target)
	case !slices.Contains([]string{".yaml", ".yml", ""}, strings.ToLower(filepath.Ext(target))):
		return nil, fmt.Errorf("import writes YAML, so the name of %s must end in .yaml", target)
	}
	var files []exchange.File
	seen := map[string]bool{}
	for _, arg := range args {
		path := filepath.Clean(a.path(arg))
		if seen[path] {
			continue
		}
		file, err := exchange.ReadFile(path, filepath.ToSlash(arg))
		if err != nil {
			return nil, err
		}
		seen[path], files = true, append(files, file)
	}
	return files, nil
}

// writeImported sends the YAML to the target. Without one it is printed, or in a format for programs, is one more table.
func (a *app) writeImported(ctx context.Context, imported *exchange.Result, target string) (*results.Result, error) {
	result := a.withNotes(imported.Imported, imported.Notes)
	switch {
	case target != "":
		return result, output.WriteFile(ctx, a.path(target), imported.YAML)
	case a.format.Name != "text":
		yaml := table.New("yaml", table.NewColumn("text", table.Text))
		yaml.Append(table.TextOf(string(imported.YAML)))
		result.Tables = append(result.Tables, results.Wrap(yaml))
		return result, nil
	}
	var err error
	a.progress.pause(func() { _, err = a.stdout.Write(imported.YAML) })
	if err != nil {
		return nil, fmt.Errorf("cannot write the result: %w", output.Cause(err))
	}
	return nil, nil
}

// withNotes prints notes as warnings are printed, and makes a result that has them too if it is for programs.
func (a *app) withNotes(main *table.Table, notes assets.Notes) *results.Result {
	for _, note := range notes {
		a.note(note.Place, note.Message)
	}
	if a.format.Name == "text" {
		return results.Of(main)
	}
	return results.Of(main, notes.Table())
}

func (a *app) note(place, message string) {
	a.progress.pause(func() { fmt.Fprintln(a.stderr, render.Printable(place+": note: "+message)) })
}
