package main

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/loader"
	"gasctl/model"
)

// A projectAction is the work of a command on a game that has no errors.
type projectAction func(ctx context.Context, p *project.Project, args []string) (*results.Result, error)

// withProject makes a command work on the project, or on what --set or --bundle puts in its
// place.
func (a *app) withProject(cmd *cobra.Command, work projectAction) *cobra.Command {
	a.addSetFlag(cmd)
	cmd.Flags().StringVar(&a.bundleFile, "bundle", "", "read the game from the bundle `FILE` instead of a project")
	return a.withAction(cmd, func(ctx context.Context, args []string) (*results.Result, error) {
		return a.answer(func(p *project.Project) (*results.Result, error) { return work(ctx, p, args) })
	})
}

func (a *app) addSetFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&a.sets, "set", nil, "try another value without changing any file: `PATH=VALUE`")
	a.addKeepSavedFlag(cmd)
}

func (a *app) addKeepSavedFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.keepSaved, "keep-saved", false, "do not recalculate Excel's formulas for a what-if; use their saved results")
}

// open returns the game that the flags ask for, and prints its warnings. folder is the command's
// optional argument that says where the project is.
func (a *app) open(folder []string) (*project.Project, error) {
	if a.bundleFile != "" {
		if len(a.sets) > 0 {
			return nil, errors.New("--set changes a project's sources, so it cannot be used with --bundle")
		}
		if err := a.guardInputs(); err != nil {
			return nil, err
		}
		p, err := project.OpenBundle(a.path(a.bundleFile), a.bundleFile)
		if err != nil {
			return nil, err
		}
		if p.Game.Group != "" {
			a.note(a.bundleFile, "this is the bundle of the group "+p.Game.Group+", so the result leaves out what is only for other groups")
		}
		return p, nil
	}
	root, err := a.findRoot(folder)
	if err != nil {
		return nil, err
	}
	p, found, err := a.check(a.read(root))
	if err != nil {
		return nil, err
	}
	if p == nil {
		return nil, found
	}
	a.warnings, p.Warn = found, a.warnOnce(found)
	a.progress.pause(func() { err = render.Diagnostics(a.stderr, found, a.stderr.options) })
	return p, err
}

// warnOnce returns a function that prints warnings, except at places that have had theirs.
func (a *app) warnOnce(printed diag.Diagnostics) func(diag.Diagnostics) {
	var mutex sync.Mutex
	printed = slices.Clone(printed)
	return func(found diag.Diagnostics) {
		mutex.Lock()
		defer mutex.Unlock()
		found = slices.DeleteFunc(found, func(d diag.Diagnostic) bool {
			return slices.ContainsFunc(printed, func(p diag.Diagnostic) bool { return p.Code == d.Code && p.Pos.String() == d.Pos.String() })
		})
		printed = append(printed, found...)
		a.progress.pause(func() { _ = render.Diagnostics(a.stderr, found, a.stderr.options) })
	}
}

func (a *app) findRoot(folder []string) (string, error) {
	if len(folder) > 0 {
		return project.Find(a.path(folder[0]))
	}
	return project.Find(a.dir)
}

// check validates a project with the values of --set. The Project is nil if there are errors.
func (a *app) check(folder *project.Folder) (*project.Project, diag.Diagnostics, error) {
	if a.folder = folder; a.keepSaved {
		folder.KeepSaved()
	}
	a.stderr.options.Language = a.language()
	overrides, err := a.overrides()
	if err := errors.Join(err, a.guardInputs()); err != nil {
		return nil, nil, err
	}
	p, found := folder.Check(overrides)
	return p, found, nil
}

func (a *app) overrides() ([]loader.Override, error) {
	overrides := make([]loader.Override, len(a.sets))
	for i, text := range a.sets {
		var err error
		if overrides[i], err = project.ParseOverride("--set", text); err != nil {
			return nil, err
		}
	}
	return overrides, nil
}

// A groupAction is the work of a command that makes something for an engine, from the game that ships to it.
type groupAction func(ctx context.Context, p *project.Project, game *model.Game) (*results.Result, error)

// withGroup makes a command work on the game of the group that --group names, or on that of --bundle.
func (a *app) withGroup(cmd *cobra.Command, work groupAction) *cobra.Command {
	group := cmd.Flags().String("group", "", "use the data that ships to the group `NAME`; required if the project has groups")
	return a.withProject(cmd, func(ctx context.Context, p *project.Project, _ []string) (*results.Result, error) {
		game, err := p.Shipped(*group)
		if err != nil {
			return nil, err
		}
		return work(ctx, p, game)
	})
}

// noteOtherGroups warns of what a folder that has been written for a group holds for others.
func (a *app) noteOtherGroups(out, group string) {
	for _, sentence := range project.OtherGroups(a.path(out), group) {
		a.note(out, sentence)
	}
}
