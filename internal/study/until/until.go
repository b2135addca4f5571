// Package until is the study of how many tries of an activity or a loot table it takes until a
// condition holds, and what they cost. It solves a Markov chain, or samples if that is not possible.
package until

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/inventory"
	"gasctl/sim/stats"
)

// Study is `simulate until`, and `until` in a target.
var Study = &study.Definition{
	Use:   "until NAME CONDITION",
	Short: "Show how many tries of an activity or a loot table it takes to meet a condition, and their cost",
	Example: "  gasctl simulate until Lich \"Reaper >= 1\"\n" +
		"  gasctl simulate until Ghoul \"Gold >= 100\" --start Gold=40 --level 10",
	MinArgs: 2, MaxArgs: 2, Sampled: true,
	ReadsNamed: true,
	Flags:      declareFlags, Answer: answer,
	Form:   form,
	Target: &study.Target{Field: "until", Cell: targetCell, Choices: choices},
	Pages:  pages,
}

func declareFlags(set *pflag.FlagSet) study.Planner {
	var levels []int32
	flags.DropLevels(set, &levels, "1")
	start, with := study.AddStartFlag(set), study.AddWithFlag(set)
	return func(ctx context.Context, call *study.Call) (*study.Plan, error) {
		if call.Economy == nil {
			return nil, study.UsageError("simulate until needs the project's sources, so it cannot read a bundle")
		}
		c := cell{game: call.Game, wantsCosts: call.Shows("totals"), mustSample: call.Sampling.Runs > 0}
		activity, err := findActivity(call.Game, call.Economy, call.Args[0], diag.InText("argument", call.Args[0]))
		call.Keep(err)
		c.condition, err = call.Economy.Condition("argument", call.Args[1])
		call.Keep(err)
		if c.start = start.Amounts(call); activity != nil {
			if err := with.Check(call, activity.LootTables...); err != nil {
				return nil, err
			}
			c.activity = withParams(activity, with)
		}
		each, err := call.Levels(levels)
		if err != nil {
			return nil, err
		}
		plan := &study.Plan{Subjects: subjects(call.Args[0], activity, call.Args[1])}
		for _, level := range each {
			c.level = level.Asked
			plan.Cells = append(plan.Cells, new(c))
		}
		if call.Sampling.Runs == 0 && call.Sampling.Error == 0 {
			plan.Runs = plan.Cells[0].(*cell).affordableRuns(ctx, call.Sampling.Seed)
		}
		return plan, nil
	}
}

func targetCell(q *study.Question, level int32) (_ study.Cell, err error) {
	arguments := q.Written.Get("until").Items
	c := &cell{game: q.Game, level: level, mustSample: true, inTarget: true}
	if tries, picked := q.Picks["tries"].Number(); picked {
		if tries < 0 || tries > model.MaxLootCount || !stats.IsWhole(tries) {
			return nil, errors.New("a number of tries must be a whole number, 0 or more")
		}
		c.onlyTries = new(int64(tries))
	}
	c.wantsCosts = q.Table == "totals" && slices.ContainsFunc(q.Expect, func(e model.Expectation) bool { return strings.HasPrefix(schema.Fold(e.Metric), "spentp") })
	if c.activity, err = findActivity(q.Game, q.Economy, arguments[0].Text, arguments[0].Pos); err != nil {
		return nil, err
	}
	if c.condition, err = q.Economy.Condition("until", arguments[1].Text); err != nil {
		return nil, err
	}
	params := map[string]float64{}
	for _, given := range q.Written.Get("with").Entries() {
		if !slices.ContainsFunc(c.activity.LootTables, func(id model.LootTableID) bool { return slices.Contains(inventory.Params(q.Game, id), given.Key) }) {
			return nil, diag.New(given.Pos, diag.UnknownName, "no loot table of %q has a parameter %q", arguments[0].Text, given.Key)
		}
		params[given.Key] = given.Value.NumberOr(0)
	}
	c.activity = withParams(c.activity, params)
	c.start, err = study.TargetStart(q)
	return c, err
}

// choices lists the names in the table `totals`.
func choices(q *study.Question, _ string) (names []string) {
	if activity, err := findActivity(q.Game, q.Economy, q.Written.Get("until").Items[0].Text, diag.Pos{}); err == nil {
		for _, each := range activity.Changes {
			names = append(names, q.Game.QuantityName(each))
		}
	}
	return names
}

// findActivity resolves Pull, activities.Pull, loot.Pull, or Train.Knight for one name of an `each`. An activity wins
// over a loot table of the same name.
func findActivity(game *model.Game, economy *model.Economy, text string, pos diag.Pos) (*model.Activity, error) {
	repeated := model.ParseRepeated(text)
	activities := economy.Named(repeated.Name)
	if activities == nil || repeated.OnlyLoot {
		if id := model.Find[model.LootTableID](game.Loot, repeated.Name); id != model.None && !repeated.OnlyActivity && repeated.Each == "" {
			return game.LootActivity(id), nil
		}
		return nil, diag.New(pos, diag.UnknownName, "no activity or loot table is named %q", text).Inside(text, 0, len(text)).
			Suggesting(repeated.Name, slices.Concat(model.Names(economy.Activities), model.Names(game.Loot)))
	}
	var choices []string
	for i := range activities {
		if activities[i].Each == repeated.Each {
			return &activities[i], nil
		}
		choices = append(choices, fullName(&activities[i]))
	}
	return nil, diag.New(pos, diag.UnknownName, "%q is not one activity", text).Inside(text, 0, len(text)).WithHelp("write %s", strings.Join(choices, " or "))
}

// withParams returns an activity whose loot is given some parameters, in place of the activity's own values for them.
func withParams(activity *model.Activity, params map[string]float64) *model.Activity {
	changed := *activity
	changed.With = slices.DeleteFunc(slices.Clone(activity.With), func(a model.ActivityArgument) bool {
		_, given := params[a.Param]
		return given
	})
	for _, name := range slices.Sorted(maps.Keys(params)) {
		changed.With = append(changed.With, model.ActivityArgument{Param: name, Value: constant(params[name])})
	}
	return &changed
}

func constant(x float64) *model.PlayerFormula {
	const none = formula.None
	return &model.PlayerFormula{Formula: formula.Formula{Nodes: []formula.Node{{Op: formula.OpNumber, A: none, B: none, C: none, Number: x}}}}
}

// fullName is what findActivity takes for an activity: Pull, or Train.Knight.
func fullName(a *model.Activity) string { return strings.TrimSuffix(a.Name+"."+a.Each, ".") }
