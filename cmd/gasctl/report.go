package main

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"gasctl/internal/files/output"
	"gasctl/internal/present/render"
	"gasctl/internal/present/report"
	"gasctl/internal/project"
	"gasctl/internal/results"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [DIR]",
		Short: "Write the whole project as one web page, to read or to share",
		Long: "Write the project's warnings, targets, charts and assets as one HTML file that works offline.\n" +
			"The file is build/report.html. Use -o to name another file, or --format html to print it.",
		Example:     "  gasctl report\n  gasctl report -o balance.html",
		Annotations: map[string]string{writesPage: "yes"},
		Args:        cobra.MaximumNArgs(1),
	}
	a.addSetFlag(cmd)
	return a.withAction(cmd, func(ctx context.Context, args []string) (*results.Result, error) {
		asPage := a.format.Name == "html"
		p, err := a.open(args)
		if err != nil {
			return nil, err
		}
		var page bytes.Buffer
		whole, err := report.New(p, a.warnings, a.language())
		if err == nil {
			err = whole.Write(ctx, &page, a.title, a.progress.Set)
		}
		if faults := whole.StudyFaults(); err == nil && len(faults) > 0 {
			a.progress.pause(func() { err = render.Formats[0].Write(a.stderr, render.Report(faults), a.stderr.options) })
		}
		switch err = errors.Join(ctx.Err(), err); {
		case err != nil:
			return nil, err
		case a.outFile != "":
			return nil, a.writeFile(ctx, page.Bytes())
		case asPage:
			a.progress.pause(func() { _, err = page.WriteTo(a.stdout) })
			return nil, err
		}
		files := []output.File{{Name: "report.html", Data: page.Bytes()}}
		written, err := p.WriteFiles(ctx, filepath.Join(p.Folder.Root, project.BuildFolder), a.dir, files, nil)
		return results.Of(written), err
	})
}
