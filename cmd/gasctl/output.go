package main

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/files/output"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
)

// specialFormats is the annotation in which a command names the special formats that it takes, separated by spaces.
const specialFormats = "formats"

// writesPage is the annotation of a command whose file can only be a page.
const writesPage = "page"

func formatsOf(cmd *cobra.Command) []render.Format {
	return slices.DeleteFunc(slices.Clone(render.Formats), func(format render.Format) bool {
		return format.Special && !slices.Contains(strings.Fields(cmd.Annotations[specialFormats]), format.Name)
	})
}

func formatNames(cmd *cobra.Command) []string {
	var names []string
	for _, format := range formatsOf(cmd) {
		names = append(names, format.Name)
	}
	return names
}

// chooseFormat takes the format that --format names, or else the one that -o's ending does.
func (a *app) chooseFormat(cmd *cobra.Command) error {
	onlyPage := cmd.Annotations[writesPage] != "" && a.outFile != ""
	isFormatsOwn := func(format render.Format) bool { return format.Suits(a.outFile) }
	if a.outFile != "" && a.formatName == "" && cmd.Flags().Lookup("out") != nil &&
		(filepath.Ext(a.outFile) == "" || !slices.ContainsFunc(formatsOf(cmd), isFormatsOwn)) {
		return fmt.Errorf("-o only saves the list of files that %s wrote; to choose the folder for the files themselves, use --out", cmd.Name())
	}
	for _, format := range formatsOf(cmd) {
		if onlyPage && format.Name != "html" {
			continue
		}
		// A shard's file has a format of its own, whatever its ending.
		if strings.EqualFold(format.Name, a.formatName) || a.formatName == "" && (a.shard != nil || format.Suits(a.outFile)) {
			a.format = format
			if format.Binary && a.outFile == "" && a.stdout.terminal {
				return fmt.Errorf("a terminal cannot show %s; name a file, as in -o result%s", format.Name, format.Endings[0])
			}
			return nil
		}
	}
	if onlyPage {
		return fmt.Errorf("a %s is a web page, so its file must end in .html; to get a PDF, print the page from a browser", cmd.Name())
	}
	if a.formatName == "" {
		return fmt.Errorf("%s cannot write %s files; choose a format with --format: %s",
			cmd.Name(), filepath.Ext(a.outFile), strings.Join(formatNames(cmd), ", "))
	}
	return fmt.Errorf("%s has no format %q; %s", cmd.Name(), a.formatName, suggest(a.formatName, formatNames(cmd)))
}

// titleOf gives a call as it could be typed again, so that a result that is passed on says what it is.
func titleOf(cmd *cobra.Command) string {
	words := append([]string{cmd.CommandPath()}, flags.Args(cmd.Flags())...)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, is := flag.Value.(interface{ GetSlice() []string }); is {
			values = list.GetSlice()
		}
		for _, value := range values {
			switch {
			case slices.Contains([]string{"directory", "format", "output", "table", "workers", "shard", "language", "details"}, flag.Name):
			case value == flag.NoOptDefVal:
				words = append(words, "--"+flag.Name)
			default:
				words = append(words, "--"+flag.Name, value)
			}
		}
	})
	return strings.Join(words, " ")
}

// guardInputs refuses a -o that would destroy what was read. It is called before the work begins.
func (a *app) guardInputs() error {
	path := a.path(a.outFile)
	switch {
	case a.outFile == "":
	case project.IsSource(path, a.folder):
		return fmt.Errorf("%s is one of the project's sources, and gasctl never overwrites one", a.outFile)
	case a.bundleFile != "" && output.SameFile(path, a.path(a.bundleFile)):
		return fmt.Errorf("%s is the bundle that is being read", a.outFile)
	}
	return nil
}

// deliver writes a command's result. Its notes go to standard error, and so does an answer that
// passes judgement, unless they are in what has gone to standard output.
func (a *app) deliver(ctx context.Context, result *results.Result) error {
	result.Note(a.folder.Cautions(a.whatIfPaths()...)...)
	if err := a.write(ctx, result); err != nil {
		return err
	}
	options, printed := a.stderr.options, a.outFile == ""
	options.Language = a.language()
	if answered := printed && a.format.HasAnswer && a.tableName == ""; !answered && result.Answer.Status != results.Neutral {
		fmt.Fprint(a.stderr, render.AnswerText(result.Answer, options))
	}
	if !printed || a.format.Name != "markdown" {
		for _, note := range result.Notes {
			fmt.Fprintln(a.stderr, render.Printable(note.In(options.Language)))
		}
	}
	return nil
}

// showsDetails reports whether the text format is to leave nothing out.
func (a *app) showsDetails() bool { return a.details || a.tableName != "" || a.outFile != "" }

// write sends a result where the flags say.
func (a *app) write(ctx context.Context, result *results.Result) error {
	if a.tableName != "" {
		only, found := result.Only(a.tableName)
		if !found {
			return fmt.Errorf("the result has no table %q; %s", a.tableName, suggest(a.tableName, result.TableNames()))
		}
		result = only
	}
	options := a.stdout.options
	if a.outFile != "" {
		options = render.Options{File: true}
	}
	options.Title, options.Language, options.Details = a.title, a.language(), a.showsDetails()
	if a.folder != nil && a.format.Special {
		options.Folder = a.folder.InRepository(a.dir)
	}
	if a.outFile == "" {
		return a.print(result, options)
	}
	var data bytes.Buffer
	if err := a.format.Write(&data, result, options); err != nil {
		return err
	}
	return a.writeFile(ctx, data.Bytes())
}

// writeFile writes -o's file, and names it to someone who is watching.
func (a *app) writeFile(ctx context.Context, data []byte) error {
	err := output.WriteFile(ctx, a.path(a.outFile), data)
	if err == nil && a.stderr.terminal {
		a.progress.pause(func() { fmt.Fprintln(a.stderr, "wrote", render.Printable(a.path(a.outFile))) })
	}
	return err
}

func (a *app) print(result *results.Result, options render.Options) error {
	if err := a.format.Write(a.stdout, result, options); err != nil {
		return fmt.Errorf("cannot write the result: %w", output.Cause(err))
	}
	return nil
}

// writeFaults reports the errors that kept a command from a result. They never go to -o's file,
// which keeps the last good result.
func (a *app) writeFaults(found diag.Diagnostics) error {
	if strings.EqualFold(a.formatName, "json") {
		return a.print(render.Report(found), a.stdout.options)
	}
	return render.Formats[0].Write(a.stderr, render.Report(found), a.stderr.options)
}
