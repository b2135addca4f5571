// Package search has the studies gear and teams, which look for the best attackers of a fight.
//
// The flags of a command, or the fields of a target, make a request. That is resolved to a contest:
// the options to choose from, and the fights that a choice is played in. Package sim/search ranks
// the choices, and the best are then played again on fresh rolls for the values that are shown.
package search

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
)

const (
	defaultTop = 10
	maxTop     = 1000

	aboutError = "Candidates that differ by less than --error count as equal. It is 0.1% by default, or 0.5 points of win rate.\n" +
		"--runs is the maximum number of runs for each candidate."
)

// Gear is `simulate gear`, and `gear` in a target.
var Gear = &study.Definition{
	Use:   "gear LOADOUT {--vs LOADOUT | --in SCENARIO}",
	Short: "Find the best items for a loadout's free slots",
	Long:  "Try every way to fill a loadout's free slots, and rank the best.\n" + aboutError,
	Example: "  gasctl simulate gear Sable@11 --vs Dummy --duration 60 --by dps --top 5\n" +
		"  gasctl simulate gear Pyra@6+Staff --vs Brann@6 --table usage",
	MinArgs: 1, MaxArgs: 1, Sampled: true, Adaptive: true, Answer: answer,
	ReadsNamed: true,
	Candidates: map[string]schema.Kind{"from": schema.Items},
	Flags: func(set *pflag.FlagSet) study.Planner {
		r := new(request)
		addArgumentsFlag(set, &r.from, "from", "choose from these `ITEM,...` or tags; name an item twice to allow two of it (default every item with a slot)")
		return r.addFlags(set)
	},
	Reporter: new(ranking), // which Teams has too; encoding/gob takes only one name for a type
	Target:   newTarget("gear"),
	Form:     gearForm,
}

// Teams is `simulate teams`, and `teams` in a target.
var Teams = &study.Definition{
	Use:     "teams --pick N {--vs LOADOUT | --in SCENARIO}",
	Short:   "Find the best team of some units",
	Long:    "Try every way to choose a team of different units, and rank the best.\n" + aboutError,
	Example: "  gasctl simulate teams --pick 2 --from tags.Role --vs Brann,Pyra --levels 6",
	Sampled: true, Adaptive: true, Answer: answer,
	ReadsNamed: true,
	Candidates: map[string]schema.Kind{"from": schema.Units},
	Flags: func(set *pflag.FlagSet) study.Planner {
		r := new(request)
		flags.Number(set, &r.pick, "pick", flags.CountUpTo(maxTop), "make teams of `N` units")
		addArgumentsFlag(set, &r.from, "from", "choose from these `LOADOUT,...` or tags; a team's members keep this order (default every unit)")
		addArgumentsFlag(set, &r.always, "always", "put these `LOADOUT,...` in every team; they count towards --pick")
		return r.addFlags(set)
	},
	Target: newTarget("teams"),
	Form:   teamsForm,
}

// An argument is a text from the command line or from a target.
type argument struct {
	text string
	pos  diag.Pos
}

func (w argument) fault(code diag.Code, format string, args ...any) diag.Diagnostic {
	return diag.New(w.pos, code, format, args...).Inside(w.text, 0, len(w.text))
}

// A request is a search as it was written.
type request struct {
	wearer *argument // nil in a search for teams
	pick   int

	from, always []argument
	versus       [][]argument
	scenario     *model.Scenario

	by        string  // "" is the default
	top       int     // 0 is the default
	duration  float64 // below 0 unless it is given
	tolerance float64 // 0 is the default
}

// flagArguments splits the value of a flag at its commas.
func flagArguments(flag, text string) (args []argument) {
	for _, member := range model.SplitTeam(text) {
		args = append(args, argument{member, diag.InText("--"+flag, member)})
	}
	return args
}

func addArgumentsFlag(set *pflag.FlagSet, into *[]argument, name, usage string) {
	flags.Func(set, name, usage, func(text string) error {
		*into = append(*into, flagArguments(name, text)...)
		return nil
	})
}

// addFlags declares the flags that both studies have.
func (r *request) addFlags(set *pflag.FlagSet) study.Planner {
	var levels []int32
	r.duration = -1
	flags.Func(set, "vs", "fight this `LOADOUT` or team; repeat the flag to average over several opponents", func(text string) error {
		r.versus = append(r.versus, flagArguments("vs", text))
		return nil
	})
	scenario := set.String("in", "", "fight in this `SCENARIO`")
	flags.Func(set, "by", "rank by this `FIGURE`: win_rate, dps, damage or time_to_kill", func(text string) error {
		if r.by = text; !slices.Contains(figures, text) {
			return errors.New("it takes " + diag.Series(figures, "or"))
		}
		return nil
	})
	flags.Number(set, &r.top, "top", flags.CountUpTo(maxTop), "rank the best `N` (default 10)")
	flags.Levels(set, &levels)
	flags.Number(set, &r.duration, "duration", flags.NotNegative, "end each fight after this many `SECONDS`, or this much time in a turn-based game (default the scenario's, or 300)")

	return func(_ context.Context, call *study.Call) (*study.Plan, error) {
		r := *r
		if r.tolerance = call.Sampling.Error; len(call.Args) > 0 {
			r.wearer = &argument{strings.TrimSpace(call.Args[0]), diag.InText("argument", strings.TrimSpace(call.Args[0]))}
		}
		switch {
		case r.wearer == nil && r.pick == 0:
			return nil, study.UsageError("--pick is needed, to say how many units a team has")
		case (*scenario == "") == (r.versus == nil):
			return nil, study.UsageError("name the opponent with either --vs or --in")
		case *scenario != "" && call.Values == nil:
			return nil, study.UsageError("a bundle holds no scenarios; name the opponent with --vs")
		case *scenario != "":
			if r.scenario = new(call.Scenario(*scenario)); call.Err() != nil {
				return nil, call.Err()
			}
		}
		return r.plan(call, levels)
	}
}

func (r *request) plan(call *study.Call, asked []int32) (*study.Plan, error) {
	c, err := r.resolve(call.Game)
	if err != nil {
		return nil, err
	}
	levels, err := call.Levels(asked, c.lineUp()...)
	if err != nil {
		return nil, err
	}
	plan := new(study.Plan)
	for _, level := range levels {
		plan.Cells = append(plan.Cells, &cell{contest: c, level: level})
	}
	return plan, nil
}
