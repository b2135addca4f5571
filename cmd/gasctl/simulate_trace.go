package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/sim"
)

func (a *app) traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "trace {LOADOUT LOADOUT | SCENARIO}",
		Short:   "Show one run of a fight, event by event",
		Example: "  gasctl simulate trace Pyra@6 Brann@6\n  gasctl simulate trace Pyra@6 Brann@6 --run 17 --at 0,2.5 --table state",
		Args:    cobra.RangeArgs(1, 2),
	}
	var trace sim.Trace
	fightOf := fightFlags(cmd)
	a.samplingFlags(cmd)
	for _, name := range []string{"runs", "error", "workers"} { // they change no run, and a fight's call may have them
		cmd.Flags().Lookup(name).Hidden = true
	}
	run := int64(1)
	numberFlag(cmd, &run, "run", aCount, "show run `N` of those that simulate fight plays (default 1)")
	listFlag(cmd, &trace.At, "at", notNegative, "show every unit at each of these `SECONDS`, such as 1,2.5 or 0..10 (default the end)")
	return a.studies(cmd, func(ctx context.Context, p *project.Project, args []string) (_ *render.Result, err error) {
		study := trace
		study.Seed, study.Run = a.sampling.Seed, uint64(run)
		if study.Fight, err = fightOf(p, args); err != nil {
			return nil, err
		}
		if err = checkLevelsMove(study); err != nil {
			return nil, err
		}
		tables, err := study.Play(ctx)
		result := &render.Result{Tables: tables, Charts: render.TraceCharts(study.Fight), Notes: study.RollNotes()}
		// What led to an error is shown above it, where people read. Programs get the diagnostics alone.
		if err != nil && tables != nil && len(a.sweeps) == 0 && a.outFile == "" && a.format.Name == "text" {
			a.progress.pause(func() { err = errors.Join(err, a.write(ctx, result)) })
		}
		return result, err
	})
}
