// Package fight is the study that plays a scenario many times. The studies trace, matrix and weights
// build on its flags, its Experiment and its summary.
package fight

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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

// Study is `simulate fight`, and `fight` in a target.
var Study = &study.Definition{
	Use:   "fight {LOADOUT LOADOUT | SCENARIO}",
	Short: "Simulate a fight many times: who wins, how fast, and with which abilities",
	Example: "  gasctl simulate fight Pyra Brann --levels 1,6,11\n  gasctl simulate fight Sable@11 Dummy --duration 60 --error 0.1%\n" +
		"  gasctl simulate fight Brann@6,Pyra@6+Staff Sable@6,Footman@6",
	MinArgs: 1, MaxArgs: 2, Sampled: true,
	ReadsNamed: true,
	Flags: func(set *pflag.FlagSet) study.Planner {
		asked := AddFlags(set)
		return func(_ context.Context, call *study.Call) (*study.Plan, error) {
			fights, err := asked.Fights(call)
			if err != nil {
				return nil, err
			}
			p := plan(fights)
			p.Explain = func(err error) error { return withReplay(call, err) }
			return p, nil
		}
	},
	Answer: answer, Reporter: new(reporter),
	Form: form,
	Target: &study.Target{
		Field: "fight",
		Cell: func(q *study.Question, level int32) (study.Cell, error) {
			scenario := q.Scenario
			scenario.Duration = q.Written.Get("duration").NumberOr(scenario.Duration)
			fights, err := AtLevels(q.Game, &scenario, []int32{level})
			if err != nil {
				return nil, err
			}
			boundsWins := slices.ContainsFunc(q.Expect, func(e model.Expectation) bool { return schema.Fold(e.Metric) == schema.Fold(WinRate) })
			return cell{fights[0], boundsWins}, nil
		},
		CanOccur:   canLand,
		OfScenario: MainMetrics,
	},
	Pages: []study.Page{{Kind: schema.Scenarios, Panel: panel}},
}

// Flags are those that shape a fight.
type Flags struct {
	Levels   []int32
	duration float64 // below 0 unless it is given
}

// AddFlags declares them.
func AddFlags(set *pflag.FlagSet) *Flags {
	f := &Flags{duration: -1}
	flags.Levels(set, &f.Levels)
	flags.Number(set, &f.duration, "duration", flags.NotNegative, "end the fight after this many `SECONDS`, or this much time in a turn-based game (default the scenario's, or 300)")
	return f
}

// Fights reads a call's two teams or its scenario, and returns the fight at each level.
func (f *Flags) Fights(call *study.Call) ([]Experiment, error) {
	var scenario model.Scenario
	switch {
	case len(call.Args) == 2:
		scenario = model.Scenario{Duration: call.Game.FightDuration(), Attackers: call.Team(call.Args[0]), Defenders: call.Team(call.Args[1])}
	case call.Values == nil:
		return nil, study.UsageError("a bundle holds no scenarios; name two loadouts")
	default:
		scenario = call.Scenario(call.Args[0])
	}
	if f.duration >= 0 {
		scenario.Duration = f.duration
	}
	if _, err := call.Levels(f.Levels, scenario.LineUp()...); err != nil {
		return nil, err
	}
	return AtLevels(call.Game, &scenario, f.Levels)
}

// AtLevels returns a scenario at each level, or once if there are none.
func AtLevels(game *model.Game, scenario *model.Scenario, asked []int32) (fights []Experiment, _ error) {
	levels, err := study.Levels(game, asked, scenario.LineUp()...)
	for _, level := range levels {
		fights = append(fights, Experiment{Game: game, Scenario: scenario, Level: level})
	}
	return fights, err
}

func plan(fights []Experiment) *study.Plan {
	level := fights[0].Level.Axis()
	p := &study.Plan{Notes: fights[0].Notes(), Charts: []results.Chart{
		{Table: "summary", X: level, Y: []string{WinRate, TimeToKill, DPSName}},
		{Kind: results.Bars, Table: "breakdown", X: "effect", Y: []string{damageName}, Series: []string{level, "unit"}, Main: true},
		{
			Kind: results.Bars, Table: "histogram", Title: locale.Msg("distribution of the time to kill"),
			X: TimeToKill, Y: []string{"probability"}, Series: []string{level}, ReplacesRows: true,
		},
	}}
	for _, f := range fights {
		p.Cells = append(p.Cells, cell{Experiment: f})
	}
	return p
}

type cell struct {
	Experiment
	explainsNoWinner bool // for a target on the win rate, where 0% alone would read as a loss
}

func (c cell) Solve(context.Context) (study.Experiment, error) { return c.Experiment, nil }

func (c cell) Report(r *results.Result, sums *sample.Sums) {
	c.Detach(sums).Report(r, sums)
	if c.explainsNoWinner && sums.Runs > 0 && sums.Rate(key(WinRate)).Value+sums.Rate(key(LossRate)).Value == 0 {
		rows := Summary(r.Tables[0])
		r.Note(locale.Msg("At level {0}, neither side wins: {1}.", cmp.Or(c.Level.Asked, c.Level.First), c.Sides().verdict(rows, rows.First())))
	}
}

// withReplay adds to the error of one run how to see that run.
func withReplay(call *study.Call, err error) error {
	failed, isRun := errors.AsType[*study.RunError](err)
	fault, located := errors.AsType[diag.Diagnostic](call.Project.Locate(err))
	if !isRun || !located {
		return err
	}
	replay := fmt.Sprintf("--seed %d --run %d", failed.Seed, failed.Run)
	if failed.Level > 0 {
		replay = fmt.Sprintf("--levels %d %s", failed.Level, replay)
	}
	return fault.WithHelp("to see how this happens, run `gasctl simulate trace` on the same fight with %s", replay)
}

func panel(ctx context.Context, call *study.Call) (study.Panel, error) {
	scenario := call.Scenario(call.Args[0])
	levels, runs := study.OpenLevels(call.Game, &scenario), call.Sampling.Runs
	fights, err := AtLevels(call.Game, &scenario, levels)
	if err != nil {
		return study.Panel{}, err
	}
	r, err := plan(fights).Run(ctx, call.Sampling)
	if err != nil {
		return study.Panel{}, err
	}
	answer(r)
	command := fmt.Sprintf("simulate fight %s%s --runs %d", scenario.Name, study.LevelsFlag(levels), runs)
	return study.Panel{About: locale.Msg("Over {0} runs", runs), Command: command, Result: r}, nil
}
