package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"gasctl/internal/balance"
	"gasctl/internal/files/output"
	"gasctl/internal/results"
)

func (a *app) mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the parts that --shard has written",
		Long: "Join the parts that --shard has written. The result is exactly what one machine would have given.\n" +
			"No project is needed.",
		Example: "  gasctl merge 1.shard 2.shard\n  gasctl merge parts/*.shard -o matrix.csv",
		Args:    cobra.MinimumNArgs(1),
	}
	return a.withAction(cmd, func(_ context.Context, args []string) (*results.Result, error) {
		var parts []balance.Part
		faults := a.guardInputs()
		for _, name := range a.expand(args) {
			data, err := os.ReadFile(a.path(name))
			if err != nil {
				faults = errors.Join(faults, fmt.Errorf("cannot read %s: %w", name, output.Cause(err)))
			} else if a.outFile != "" && output.SameFile(a.path(name), a.path(a.outFile)) {
				faults = errors.Join(faults, fmt.Errorf("%s is one of the parts that are being read", a.outFile))
			}
			parts = append(parts, balance.Part{Name: filepath.ToSlash(name), Data: data})
		}
		if faults != nil {
			return nil, faults
		}
		result, origin, err := balance.Merge(parts)
		a.title = origin.Call
		return result, err
	})
}

// expand puts the files that a pattern matches in its place, which the shells of Windows do not.
func (a *app) expand(args []string) (names []string) {
	for _, arg := range args {
		folder, pattern := filepath.Split(arg)
		matches, _ := fs.Glob(os.DirFS(a.path(folder)), pattern)
		if len(matches) == 0 || slices.Contains(matches, pattern) {
			matches = []string{pattern}
		}
		for _, match := range matches {
			names = append(names, folder+match)
		}
	}
	return names
}
