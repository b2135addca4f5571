package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/exchange/adopt"
	"gasctl/internal/files/output"
	"gasctl/internal/locale"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/loader"
)

func (a *app) adoptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "adopt [DIR]",
		Short: "Make a project from workbooks that were written for another exporter, such as Luban",
		Long: "Write gasctl.yaml and the declarations for the workbooks and CSV files in DIR, or in the current folder, and validate them.\n" +
			"The types come from Luban's, tableau's or ET's definitions. For any other sheet they are guessed from the cells.\n" +
			"No workbook is changed and no file is overwritten. The notes list everything that could not be converted.",
		Example: "  gasctl adopt DataTables\n  gasctl adopt Config/Excel --format json",
		Args:    cobra.MaximumNArgs(1),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var faults diag.Diagnostics
		err := a.perform(cmd.Context(), func() (result *results.Result, err error) {
			result, faults, err = a.adopt(cmd.Context(), cmp.Or(append(args, ".")...))
			return result, err
		})
		if err != nil || a.format.Name != "text" {
			return err
		}
		return a.writeFaults(faults)
	}
	return cmd
}

// adopt writes the project and validates it. Faults in the data are part of the result, not a failure.
func (a *app) adopt(ctx context.Context, folder string) (*results.Result, diag.Diagnostics, error) {
	if err := cmp.Or(a.refuseExisting(filepath.Join(folder, loader.SettingsFile)), a.refuseExisting(a.outFile)); err != nil {
		return nil, nil, err
	}
	adopted, err := adopt.Folder(os.DirFS(a.path(folder)))
	if err != nil {
		return nil, nil, fmt.Errorf("cannot adopt the folder %s: %w", folder, output.Cause(err))
	}
	result := results.Of(adopted.Adopted, adopted.Notes.Table())
	if a.tableName == "" {
		result = a.withNotes(adopted.Adopted, adopted.Notes)
	}
	if len(adopted.Files) == 0 {
		result.Note(locale.Msg("No table could be adopted, so nothing was written."))
		return result, nil, errFailed
	}
	for _, file := range adopted.Files {
		if err := a.refuseExisting(filepath.Join(folder, file.Name)); err != nil {
			return nil, nil, err
		}
	}
	if err := output.Write(ctx, a.path(folder), adopted.Files, nil); err != nil {
		return nil, nil, err
	}
	_, faults, err := a.check(project.Read(a.path(folder)))
	if a.format.Name != "text" {
		result.Tables = append(result.Tables, render.Report(faults).Tables...)
	}
	return result, faults, err
}

func (a *app) refuseExisting(name string) error {
	if _, err := os.Lstat(a.path(name)); err == nil && name != "" {
		return fmt.Errorf("%s already exists, and adopt never overwrites a file; delete it first if you do not need it", name)
	}
	return nil
}
