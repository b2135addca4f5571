package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/internal/project/starter"
	"gasctl/internal/results"
	"gasctl/table"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a project from an example game",
		Long: "Start a project in DIR, or in the current folder: a small game in YAML and a workbook, with settings\n" +
			"for an editor, git and CI. The game is named after the folder. Existing files are never overwritten.",
		Example: "  gasctl init arena\n  gasctl init \"Deep Dungeon\" --template arpg",
		Args:    cobra.MaximumNArgs(1),
	}
	template := cmd.Flags().String("template", "moba", "start from the example game `NAME`: "+strings.Join(starter.Templates(), ", "))
	return a.withAction(cmd, func(ctx context.Context, args []string) (*results.Result, error) {
		if !slices.Contains(starter.Templates(), *template) {
			return nil, fmt.Errorf("there is no template %q; %s", *template, suggest(*template, starter.Templates()))
		}
		if a.outFile != "" || a.tableName != "" {
			return nil, usageError(cmd, "init does not take -o or --table; give the folder as its argument")
		}
		folder, next := a.dir, table.New("next", table.NewColumn("command", table.Text), table.NewColumn("purpose", table.Text))
		step := func(command, purpose string) { next.Append(table.TextOf(command), table.TextOf(purpose)) }
		if len(args) > 0 {
			if folder = a.path(args[0]); folder != a.dir {
				step(`cd "`+args[0]+`"`, "go to the project")
			}
		}
		for _, workbook := range starter.Workbooks(*template) {
			step(workbook, "open it in Excel, and change a number or copy a row")
		}
		step("gasctl validate", "find mistakes")
		step("gasctl test", "check the balance targets")
		step("gasctl serve", "see charts that update each time you save")
		step("gasctl report", "write one page to send to the team")
		files, err := starter.Create(ctx, folder, *template)
		return results.Of(files, next), err
	})
}
