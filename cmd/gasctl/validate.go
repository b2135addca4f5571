package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
)

func (a *app) validateCommand() *cobra.Command {
	var strict, watch bool
	cmd := &cobra.Command{
		Use:   "validate [DIR]",
		Short: "Find every mistake in a project",
		Long: "Find every mistake in a project, and show its line or cell.\n" +
			"For CI, --format also takes sarif and github.",
		Example:     "  gasctl validate\n  gasctl validate --watch\n  gasctl validate games/arena --strict --format github",
		Args:        cobra.MaximumNArgs(1),
		Annotations: map[string]string{specialFormats: "sarif github"},
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "also fail if there are warnings")
	cmd.Flags().BoolVar(&watch, "watch", false, "validate again each time a file is saved, until you press Ctrl-C")
	a.addSetFlag(cmd)

	report := func(folder *project.Folder) (*results.Result, error) {
		p, found, err := a.check(folder)
		if err == nil && (p == nil || strict && len(found) > 0) {
			err = errFailed
		}
		return render.Report(found), err
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		root, err := a.findRoot(args)
		if err != nil {
			return err
		}
		if watch {
			return a.watch(cmd.Context(), root, report)
		}
		return a.perform(cmd.Context(), func() (*results.Result, error) { return report(project.Read(root)) })
	}
	return cmd
}

// watch writes a result for the project as it is, and again after each save, until Ctrl-C.
func (a *app) watch(ctx context.Context, root string, work func(*project.Folder) (*results.Result, error)) error {
	err := project.Watch(ctx, root, func(folder *project.Folder) error {
		err := a.perform(ctx, func() (*results.Result, error) { return work(folder) })
		if err != nil && !errors.Is(err, errFailed) {
			return err
		}
		fmt.Fprintf(a.stderr, "%s: waiting for a file to be saved; Ctrl-C stops\n\n", time.Now().Format(time.TimeOnly))
		return nil
	})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
