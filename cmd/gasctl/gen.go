package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/internal/codegen"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/model"
)

func (a *app) genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gen --lang NAME --out DIR",
		Short: "Generate Go, C# or C++ code that reads the bundle, or TypeScript types for export json",
		Long: "Generate types for every table and asset, and the runtime that calculates curves, magnitudes and\n" +
			"attributes. The code can also open later bundles with changed values, or new tables, columns, words or cases.\n" +
			"For TypeScript, it generates only types and look-ups, to use with the files of export json.",
		Example: "  gasctl gen --lang csharp --group client --out client/Assets/GameData\n  gasctl gen --lang go --group server --out server/gamedata",
		Args:    cobra.NoArgs,
	}
	var names []string
	for _, language := range codegen.Languages {
		names = append(names, language.Name)
	}
	name := cmd.Flags().String("lang", "", "generate code in the programming language `NAME`: "+strings.Join(names, ", "))
	out := cmd.Flags().String("out", "", "write the files into `DIR`")
	given := cmd.Flags().String("namespace", "", "put the code in the namespace or package `NAME` (default: named after the project)")
	var language *codegen.Language
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		index := slices.Index(names, strings.ToLower(*name))
		switch {
		case *name == "":
			return usageError(cmd, "--lang must name a language: %s", strings.Join(names, ", "))
		case index < 0:
			return usageError(cmd, "there is no language %q; %s", *name, suggest(*name, names))
		case *out == "":
			return usageError(cmd, "--out must name the folder to write into")
		}
		language = codegen.Languages[index]
		return nil
	}
	return a.withGroup(cmd, func(ctx context.Context, p *project.Project, game *model.Game) (*results.Result, error) {
		namespace, err := language.Namespace(game.Name, *given)
		if err != nil {
			return nil, err
		}
		files, err := language.Files(game, namespace)
		if err != nil {
			return nil, err
		}
		owned, err := language.Owned(a.path(*out), files)
		if err != nil {
			return nil, err
		}
		written, err := p.WriteFiles(ctx, a.path(*out), a.dir, files, owned)
		return results.Of(written), err
	})
}
