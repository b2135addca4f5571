// Package progress is the study that follows players day by day.
package progress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/sample"
)

// The defaults and limits of the study.
const (
	defaultDays = 90
	defaultRuns = 1000
	pageRuns    = 200 // in the report, where a study has only seconds and each run may play thousands of fights
	maxDays     = 3650
	maxDayRows  = 100_000 // of one player in the table `days`
)

// Study is `simulate progress`, and `progress` in a target.
var Study = &study.Definition{
	Use:     "progress [PLAYER...]",
	Short:   "Simulate players day by day: milestones, income and spending, and what holds them back",
	Example: "  gasctl simulate progress Free Payer --days 90\n  gasctl simulate progress Free --days 3 --log",
	MaxArgs: study.Unlimited, Sampled: true, Answer: answer,
	ReadsNamed: true,
	Candidates: map[string]schema.Kind{"": schema.Players},
	Flags: func(set *pflag.FlagSet) study.Planner {
		f := &options{days: defaultDays, start: study.AddStartFlag(set)}
		flags.Number(set, &f.days, "days", flags.CountUpTo(maxDays), "simulate `N` days (default 90)")
		flags.Names(set, (*[]string)(&f.names), "name", "show only the days and flows of these `NAMES`, such as Gold,Gems")
		set.BoolVar(&f.log, "log", false, "list the activities of one run, in place of the other tables")
		flags.Number(set, &f.run, "run", flags.CountUpTo(sample.MaxRuns), "with --log, show run number `N` (default 1)")
		if runs := set.Lookup("runs"); runs != nil {
			runs.Usage = strings.Replace(runs.Usage, fmt.Sprint(sample.DefaultRuns), fmt.Sprint(defaultRuns), 1)
		}
		return func(_ context.Context, call *study.Call) (*study.Plan, error) { return f.plan(call) }
	},
	Reporter: new(reporter),
	Form:     form,
	Target:   &study.Target{Field: "progress", Cell: targetCell, Choices: choices},
	Pages:    []study.Page{{Kind: schema.Players, Panel: panel}},
}

type options struct {
	days  int
	start *study.StartFlag
	names nameFilter
	log   bool
	run   uint64
}

func (f *options) plan(call *study.Call) (*study.Plan, error) {
	switch {
	case call.Economy == nil:
		return nil, study.UsageError("a bundle holds no players; run this in the project")
	case f.run > 0 && !f.log:
		return nil, study.UsageError("--run says which run --log shows; for the number of runs, write --runs")
	case f.names != nil && f.log:
		return nil, study.UsageError("--name picks rows of the tables days and flows, which --log does not show")
	}
	players, start := playersOf(call), f.start.Amounts(call)
	f.names.check(call, players)
	if err := call.Err(); err != nil {
		return nil, err
	}
	p := &study.Plan{Runs: defaultRuns, Explain: func(err error) error { return f.withReplay(call, err) }}
	for _, player := range players {
		e := newExperiment(call.Game, call.Economy, player, f.days, start)
		if p.Notes = append(p.Notes, e.notes()...); f.log {
			p.Cells = append(p.Cells, study.Direct(func(ctx context.Context, r *results.Result) error {
				return e.log(ctx, r, call.Sampling.Seed, max(f.run, 1))
			})...)
			continue
		}
		e.OnlyNames = f.names
		if err := e.keep(call.Shows, nil); err != nil {
			return nil, err
		}
		p.Cells = append(p.Cells, e)
	}
	if !f.log {
		p.Charts = charts(call.Game, players, f.names)
	}
	return p, nil
}

// playersOf returns the players that a call names, or all if it names none.
func playersOf(call *study.Call) (players []*model.Player) {
	all, names := call.Economy.Players, call.Args
	if len(names) == 0 {
		if names = model.Names(all); len(names) == 0 {
			call.Keep(diag.New(diag.Pos{}, diag.MissingField, "the project has no players").WithHelp("declare one, as in players: {Free: {routine: [Login, Dungeon]}}"))
		}
	}
	for _, name := range names {
		if i := study.Find[int32](call, "player", name, all); i != model.None && !slices.Contains(players, &all[i]) {
			players = append(players, &all[i])
		}
	}
	return players
}

// withReplay adds to the error of one run how to see that run.
func (f *options) withReplay(call *study.Call, err error) error {
	failed, isRun := errors.AsType[*study.RunError](err)
	fault, located := errors.AsType[diag.Diagnostic](call.Project.Locate(err))
	if f.log || !isRun || !located || fault.Help != "" {
		return err
	}
	return fault.WithHelp("to see how this happens, add --log --seed %d --run %d", failed.Seed, failed.Run)
}

func panel(ctx context.Context, call *study.Call) (study.Panel, error) {
	call.Sampling.Runs = min(call.Sampling.Runs, pageRuns)
	f := &options{days: defaultDays, start: new(study.StartFlag)}
	r, err := call.Run(ctx, func(_ context.Context, call *study.Call) (*study.Plan, error) { return f.plan(call) })
	if err != nil {
		return study.Panel{}, err
	}
	answer(r)
	// The table `days` is too long for a page, so it goes last and only its charts are shown.
	days := r.Table(daysTable)
	r.Tables, r.ChartsOnly = append(slices.DeleteFunc(r.Tables, func(t *results.Table) bool { return t == days }), days), 1
	about := locale.Msg("{0} days, over {1} runs", f.days, call.Sampling.Runs)
	return study.Panel{About: about, Command: fmt.Sprintf("simulate progress %s --runs %d", call.Args[0], call.Sampling.Runs), Result: r}, nil
}
