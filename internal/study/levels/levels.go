// Package levels is the study of a unit's experience, attributes and ranks at each level.
package levels

import (
	"context"

	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
)

// Study is `simulate levels`, and `unit` in a target.
var Study = &study.Definition{
	Use:     "levels LOADOUT...",
	Short:   "Show a unit's experience, attributes and ranks at each level",
	Example: "  gasctl simulate levels Pyra\n  gasctl simulate levels Pyra Brann --levels 1,6,11\n  gasctl simulate levels Pyra --xp 700,5000",
	MinArgs: 1, MaxArgs: study.Unlimited,
	ReadsNamed: true, Answer: answer,
	Flags: func(set *pflag.FlagSet) study.Planner {
		var asked cell
		flags.Levels(set, &asked.levels)
		flags.List(set, &asked.xp, "xp", flags.NotNegative, "show the unit with each of these `AMOUNTS` of experience")
		return func(ctx context.Context, call *study.Call) (*study.Plan, error) {
			if len(asked.levels) > 0 && len(asked.xp) > 0 {
				return nil, study.UsageError("--levels and --xp both set the level; give one")
			}
			return asked.plan(ctx, call)
		}
	},
	Target: &study.Target{
		Field: "unit",
		Cell: func(q *study.Question, level int32) (study.Cell, error) {
			c := &cell{game: q.Game, loadouts: q.Loadouts, levels: []int32{max(level, 1)}}
			_, err := study.Levels(q.Game, c.levels, q.Loadouts...)
			return c, err
		},
		Levels: func(q *study.Question) ([]int32, error) {
			switch top := q.Game.MaxLevel(q.Loadouts[0].Unit); {
			case q.Loadouts[0].Level != 0:
				return nil, nil
			case top > study.MaxCells:
				return nil, diag.New(diag.Pos{}, diag.Limit, "the unit has more than the limit of %d levels to check", study.MaxCells).WithHelp("name some in `levels`")
			default:
				return upTo(top), nil
			}
		},
	},
	Comparisons: comparisons,
	Pages: []study.Page{{Kind: schema.Units, Panel: func(ctx context.Context, call *study.Call) (study.Panel, error) {
		var c cell
		if top := call.Game.MaxLevel(model.Find[model.UnitID](call.Game.Units, call.Args[0])); top > 100 {
			c.levels = study.SpreadLevels(top, 20)
		}
		r, err := call.Run(ctx, c.plan)
		if err == nil {
			answer(r)
		}
		return study.Panel{About: locale.Msg("By level"), Command: "simulate levels " + call.Args[0] + study.LevelsFlag(c.levels), Result: r}, err
	}}},
}

func upTo(top int32) (levels []int32) {
	for level := range max(top, 1) {
		levels = append(levels, level+1)
	}
	return levels
}

// startsFull reports whether an attribute is a pool that starts full, and so only repeats its maximum.
func startsFull(a *model.Attribute) bool { return a.IsPool() && a.Default == model.None }
