// Package eval is the study of what a formula comes to. A Boolean counts as 0 or 1, so its mean is
// its probability.
package eval

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// Study is `eval`.
var Study = &study.Definition{
	Use:   "eval FORMULA",
	Short: "Calculate a formula or a named magnitude",
	Long: "Calculate a formula or a named magnitude. The result is exact if gasctl can calculate every possible outcome;\n" +
		"otherwise it is sampled. Put -- before a formula that starts with a minus sign.",
	Example: "  gasctl eval \"max(1d20, 1d20)\"\n  gasctl eval \"source.MaxHealth - target.MaxHealth\" --source Brann --target Pyra --levels 1..12",
	MinArgs: 1, MaxArgs: 1, TopLevel: true, Sampled: true,
	ReadsNamed: true, Answer: answer,
	Flags: func(set *pflag.FlagSet) study.Planner {
		var asked Eval
		source := set.String("source", "", "the `LOADOUT` that the formula reads as source")
		target := set.String("target", "", "the `LOADOUT` that the formula reads as target")
		flags.Levels(set, &asked.Levels)
		flags.Ranks(set, &asked.Ranks, "1")
		return func(ctx context.Context, call *study.Call) (_ *study.Plan, err error) {
			e := asked
			e.Formula, e.steps, err = call.Project.Formula(call.Args[0], diag.InText("argument", call.Args[0]))
			if call.Keep(err); *source != "" {
				e.Source = new(call.Loadout(*source))
			}
			if *target != "" {
				e.Target = new(call.Loadout(*target))
			}
			plan, err := e.Plan(ctx, call)
			if err != nil {
				return nil, err
			}
			plan.Explain = func(err error) error {
				if fault, is := errors.AsType[*gas.Error](err); is && fault.Path == e.Formula.Path {
					fault.Path = ""
					return study.Fault("argument", call.Args[0], diag.Code(fault.Code), "%v", err)
				}
				return err
			}
			return plan, nil
		}
	},
}

// An Eval is a formula and the units that it reads.
type Eval struct {
	Formula        *formula.Formula
	Source, Target *model.Loadout // nil if the formula needs none
	Levels         []int32
	Ranks          []float64 // 1 by default

	game         *model.Game
	steps        []formula.Step
	loadouts     []model.Loadout
	distribution bool // whether that table is made; a formula with too many values is then sampled
}

// Plan is a study.Planner.
func (e Eval) Plan(_ context.Context, call *study.Call) (*study.Plan, error) {
	if call.Err() != nil {
		return nil, call.Err()
	}
	for _, unit := range []struct {
		name    string
		side    formula.Side
		loadout *model.Loadout
	}{{"source", formula.Source, e.Source}, {"target", formula.Target, e.Target}} {
		if unit.loadout != nil {
			e.loadouts = append(e.loadouts, *unit.loadout)
		} else if slices.ContainsFunc(e.Formula.Nodes, func(n formula.Node) bool { return n.Op.ReadsUnit() && n.Side == unit.side }) {
			return nil, study.UsageError("the formula reads the " + unit.name + "; name a unit with --" + unit.name)
		}
	}
	levels, err := call.Levels(e.Levels, e.loadouts...)
	if err != nil {
		return nil, err
	}
	e.game, e.distribution = call.Game, call.Table == "distribution"
	e.steps = slices.DeleteFunc(e.steps, func(s formula.Step) bool { return s.Type == formula.Text })
	mean := results.Chart{Table: "summary", X: "rank", Y: []string{"mean"}}
	if len(levels) > 1 {
		mean.X, mean.Series = levels[0].Axis(), []string{"rank"}
	}
	plan := &study.Plan{Charts: []results.Chart{mean}, Notes: study.RollNotes(e.game, e.loadouts...)}
	plan.Cells, err = study.Grid(levels, e.Ranks, func(level study.Level, rank float64) study.Cell {
		return &cell{Eval: &e, level: level, rank: cmp.Or(rank, 1)}
	})
	return plan, err
}

// answer gives the value, or if it depends on chance, its mean.
func answer(r *results.Result) {
	rows := r.Table("summary").Rows("mean", "min", "max")
	switch {
	case rows.Len() == 0:
	case study.IsConstant(rows):
		r.Answer.Add(locale.Msg("the value is {0}", rows.Span("mean")))
	default:
		r.Answer.Add(locale.Msg("the mean is {0}", rows.Span("mean")), study.Extent(rows))
	}
}
