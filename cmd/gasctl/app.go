package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/balance"
	"gasctl/internal/files/output"
	"gasctl/internal/locale"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/sim/sample"
)

// The exit statuses.
const (
	exitFine        = 0
	exitContent     = 1 // errors, a missed target, a damaged bundle
	exitCall        = 2 // the call or the machine is at fault
	exitInterrupted = 130
)

// errFailed is returned with a result that itself says what is wrong with the content.
var errFailed = errors.New("the project has errors")

// An app is one call of gasctl. It keeps no state in the process, so tests run many at once.
type app struct {
	stdout, stderr stream
	dir            string // where it runs; absolute once the command has begun

	// The shared flags.
	formatName string
	outFile    string
	tableName  string
	details    bool
	sets       []string
	keepSaved  bool
	question   *project.Question // nil if the command is about the whole project
	bundleFile string
	sweeps     balance.Sweeps
	shard      *study.Shard
	sampling   sample.Options

	languageFlag locale.Language // see language

	format   render.Format
	title    string           // the call, less what says where its result goes
	folder   *project.Folder  // the project, once it has been read
	warnings diag.Diagnostics // about it, once it has been opened
	progress *progress        // a long command tells it how far it is
}

// run makes one call, started in a folder, and returns its exit status.
func run(ctx context.Context, started string, args []string, stdout, stderr stream) int {
	a := &app{stdout: stdout, stderr: stderr, dir: started}
	root := newRoot(a)
	root.SetArgs(append([]string{}, args...)) // never nil, which cobra takes for the process's own
	root.SetOut(stdout)
	root.SetErr(io.Discard) // all that cobra writes there is a note after each completion, which PowerShell would show
	return a.finish(root.ExecuteContext(ctx))
}

func (a *app) addSharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	dir := flags.StringP("directory", "C", "", "run as if started in `DIR`")
	flags.StringVar(&a.formatName, "format", "", "write the result in the format `NAME`: "+strings.Join(formatNames(root), ", "))
	flags.StringVarP(&a.outFile, "output", "o", "", "write the result to `FILE`; its extension chooses the format")
	flags.StringVar(&a.tableName, "table", "", "show only the result's table called `NAME`")
	a.addLanguageFlag(root)
	flags.BoolVar(&a.details, "details", false, "show every table and column, not only the answer and the main figures")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		a.title = titleOf(cmd)
		return errors.Join(a.enterDir(*dir), a.chooseFormat(cmd))
	}
}

func (a *app) enterDir(given string) error {
	var err error
	if a.dir, err = filepath.Abs(a.path(given)); err != nil {
		return err
	}
	info, err := os.Stat(a.dir)
	if err != nil {
		return fmt.Errorf("cannot run in %s: %w", given, output.Cause(err))
	}
	if !info.IsDir() {
		return fmt.Errorf("cannot run in %s: it is not a folder", given)
	}
	return nil
}

// path makes a path that the user gave absolute.
func (a *app) path(given string) string {
	if filepath.IsAbs(given) {
		return given
	}
	return filepath.Join(a.dir, given)
}

// An action is the work of a command. With errFailed, its result is still written.
type action func(ctx context.Context, args []string) (*results.Result, error)

// withAction makes a command run an action, show progress meanwhile, and write the result.
func (a *app) withAction(cmd *cobra.Command, act action) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.perform(cmd.Context(), func() (*results.Result, error) { return act(cmd.Context(), args) })
	}
	return cmd
}

func (a *app) perform(ctx context.Context, work func() (*results.Result, error)) error {
	a.progress = startProgress(a.stderr)
	a.sampling.Progress = a.progress.Set
	result, err := work()
	a.progress.stop()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if result == nil || err != nil && !errors.Is(err, errFailed) {
		return err
	}
	return cmp.Or(a.deliver(ctx, result), err)
}

// whatIfPaths lists the paths that --set and --sweep change.
func (a *app) whatIfPaths() (paths []string) {
	overrides, _ := a.overrides() // a faulty one has stopped the command
	for _, override := range overrides {
		paths = append(paths, override.Path)
	}
	for _, sweep := range a.sweeps {
		paths = append(paths, sweep.Path)
	}
	return paths
}

// finish reports a command's error and returns the exit status that goes with it.
func (a *app) finish(err error) int {
	if found, ok := diag.Of(err); ok {
		a.stderr.options.Language = a.language()
		if err = a.writeFaults(found); err == nil {
			return exitContent
		}
	}
	switch {
	case err == nil:
		return exitFine
	case errors.Is(err, errFailed):
		return exitContent
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(a.stderr, "gasctl: stopped")
		return exitInterrupted
	}
	for line := range strings.SplitSeq("gasctl: "+err.Error(), "\n") {
		fmt.Fprintln(a.stderr, render.Printable(line))
	}
	return exitCall
}
