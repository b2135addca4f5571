// Package matrix is the study that plays each attacker against each defender.
package matrix

import (
	"context"
	"math"
	"slices"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
)

// Study is `simulate matrix`.
var Study = &study.Definition{
	Use:   "matrix [LOADOUT...] [--vs LOADOUT...]",
	Short: "Simulate a fight between every pair of loadouts",
	Long: "Simulate each attacker against each defender. If you name no loadouts, all units are attackers. Without\n" +
		"--vs, the attackers are also the defenders. A tag in place of a unit means all the units that have it.\n" +
		"Loadouts that are joined by commas fight as a team.",
	Example: "  gasctl simulate matrix Pyra Brann Sable Wren --levels 6\n  gasctl simulate matrix Pyra@6 Sable@6 --vs Brann@6 Footman\n" +
		"  gasctl simulate matrix tags.Role@6 --table ranking\n  gasctl simulate matrix tags.Role@6 --predictor \"MaxHealth + 10 * Attack\"",
	MaxArgs: study.Unlimited, Sampled: true,
	ReadsNamed: true,
	Candidates: map[string]schema.Kind{"": schema.Units},
	Flags:      declareFlags, Summarize: summarize, Answer: answer, Reporter: reporter{}, Form: form,
}

func summarize(r *results.Result) {
	addRanking(r)
	addPredictor(r)
}

func declareFlags(set *pflag.FlagSet) study.Planner {
	var levels []int32
	var duration float64
	versus := flags.AddRest(set, "vs", "the defenders: this `LOADOUT`, and all that follow it")
	flags.Levels(set, &levels)
	flags.Number(set, &duration, "duration", flags.NotNegative, "end each fight after this many `SECONDS`, or this much time in a turn-based game (default 300)")
	rating := set.String("predictor", "", "check whether this attribute or `FORMULA` of a unit predicts the winner")
	return func(_ context.Context, call *study.Call) (_ *study.Plan, err error) {
		attackers := teamsOf(call, call.Args)
		defenders, duration := attackers, duration
		if !set.Changed("duration") {
			duration = call.Game.FightDuration()
		}
		if set.Changed("vs") {
			defenders = teamsOf(call, versus.GetSlice())
		}
		all := slices.Concat(slices.Concat(attackers, defenders)...)
		if _, err := call.Levels(levels, all...); err != nil {
			return nil, err
		}
		switch fights := len(attackers) * len(defenders) * max(1, len(levels)); {
		case fights == 0:
			return nil, study.UsageError("the game has no units")
		case fights > study.MaxCells:
			return nil, gas.Errorf(gas.Limit, "", "this matrix has %d fights, which is more than the limit of %d; name fewer loadouts or levels", fights, study.MaxCells)
		}
		// All rows have the same columns, so if one needs other_level, all get it.
		other := len(levels) > 0 && slices.ContainsFunc(attackers, func(team []model.Loadout) bool { return team[0].Level != 0 })
		plan := &study.Plan{Notes: study.RollNotes(call.Game, all...), Charts: []results.Chart{{
			Kind: results.Heat, Table: "matrix", X: "defender", Y: []string{fight.WinRate, fight.TimeToKill},
			Series: []string{study.Level{Other: other}.Axis(), "attacker"}, ReplacesRows: true,
		}}}
		var rater *predictor
		if set.Changed("predictor") {
			if rater, err = newPredictor(call.Game, *rating); err != nil {
				return nil, err
			}
			plan.Charts = append(plan.Charts, predictorChart(study.Level{Other: other}.Axis()))
		}
		for _, attacker := range attackers {
			for _, defender := range defenders {
				fights, _ := fight.AtLevels(call.Game, &model.Scenario{Duration: duration, Attackers: attacker, Defenders: defender}, levels) // the levels were checked above
				for _, f := range fights {
					f.Level.Other = other
					ratings, err := rater.ratings(f)
					if err != nil {
						return nil, err
					}
					plan.Cells = append(plan.Cells, &cell{f, reporter{nameOf(call.Game, attacker), nameOf(call.Game, defender), f.Level, study.TimeUnit(call.Game), ratings}})
				}
			}
		}
		return plan, nil
	}
}

type cell struct {
	fight fight.Experiment
	reporter
}

func (c *cell) Solve(context.Context) (study.Experiment, error) { return c.fight, nil }
func (c *cell) Detach(...*sample.Sums) study.Reporter           { return c.reporter }
func (c *cell) String() string                                  { return c.Attacker.Value.Text + " against " + c.Defender.Value.Text }

type reporter struct {
	Attacker, Defender results.Cell
	Level              study.Level
	TimeUnit           results.Unit
	Ratings            []float64 // of the attacker and the defender; nil without --predictor
}

func (r reporter) Report(into *results.Result, sums *sample.Sums) {
	t := fight.AddSummary(into, "matrix", sums, fight.Clock{Duration: math.Inf(1), Unit: r.TimeUnit}, locale.Message{}).WithLabel(locale.Msg("all fights"))
	r.Level.Label(0, t)
	t.Insert(0, results.Names("defender", schema.Units).WithLabel(locale.Msg("defender")), r.Defender)
	t.Insert(0, results.Names("attacker", schema.Units).WithLabel(locale.Msg("attacker")), r.Attacker)
	if len(r.Ratings) == 2 {
		addRatings(t, r.Ratings[0], r.Ratings[1])
	}
}
