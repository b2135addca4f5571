// Package damage is the study of what one use of an ability or an effect does to a target, and of
// how likely several uses are to kill it.
package damage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
)

// maxUses is the most uses that the chance to kill is calculated for.
const maxUses = 1000

// Study is `simulate damage`, and `damage` in a target.
var Study = &study.Definition{
	Use:   "damage LOADOUT ABILITY|EFFECT LOADOUT",
	Short: "Show the damage of one use, and the chance to kill with several",
	Long: "Use an ability or apply an effect once, and count its damage until it ends. The result is exact if gasctl\n" +
		"can calculate every possible outcome; otherwise it is sampled. If an effect has the same name as an\n" +
		"ability, write effects.NAME for the effect.",
	Example: "  gasctl simulate damage Pyra@6 Attack Footman\n  gasctl simulate damage Sable Attack Brann --levels 1..12 --uses 20",
	MinArgs: 3, MaxArgs: 3, Sampled: true,
	ReadsNamed: true,
	Flags:      declareFlags, Answer: answer,
	Target:      &study.Target{Field: "damage", Cell: targetCell},
	Comparisons: comparisons,
	Pages:       []study.Page{{Kind: schema.Abilities, Shows: isActive, Panel: panel}},
}

// A damage is one call of the study.
type damage struct {
	game           *model.Game
	source, target model.Loadout
	ability        model.AbilityID // model.None if the effect is applied instead
	effect         model.EffectID

	ranks    []float64 // by default the source's own in the ability, or else 1
	uses     int       // 0 leaves the table `kill` empty
	duration float64   // the most seconds or turns for which one use is followed
	endless  bool      // whether an endless effect that harms is followed for that long
	inTarget bool      // whether a target asks, and not a command
}

func declareFlags(set *pflag.FlagSet) study.Planner {
	asked := damage{uses: 10, duration: model.DefaultDuration}
	var askedLevels []int32
	flags.Levels(set, &askedLevels)
	flags.Ranks(set, &asked.ranks, "the unit's own, or 1")
	flags.Number(set, &asked.uses, "uses", flags.Count, "show the chance to kill for up to `N` uses (default 10)")
	flags.Number(set, &asked.duration, "duration", flags.NotNegative, "count a use's damage for at most this many `SECONDS`, or turns of the target (default 300)")
	return func(_ context.Context, call *study.Call) (*study.Plan, error) {
		d := asked
		d.game, d.source, d.endless = call.Game, call.Loadout(call.Args[0]), set.Changed("duration")
		d.ability, d.effect = findAction(call, call.Args[1])
		if d.target = call.Loadout(call.Args[2]); !call.Shows("kill") {
			d.uses = 0
		}
		levels, err := call.Levels(askedLevels, d.source, d.target)
		if err != nil {
			return nil, err
		}
		plan, err := d.plan(levels)
		if fault, is := errors.AsType[*gas.Error](err); is && strings.HasSuffix(fault.Path, ".max_rank") {
			err = study.Fault("--rank", set.Lookup("rank").Value.String(), diag.Code(fault.Code), "%s", fault.Message).
				WithHelp("%s", strings.TrimSpace("see "+fault.Path+" "+call.Project.Place(fault.Path).String()))
		}
		return plan, err
	}
}

// findAction resolves an ability or an effect. A bare name that is both is the ability.
func findAction(call *study.Call, text string) (model.AbilityID, model.EffectID) {
	abilities, effects := call.Game.Abilities, call.Game.Effects
	if name, is := strings.CutPrefix(text, "effects."); is {
		return model.None, study.Find[model.EffectID](call, "effect", name, effects)
	}
	if name, is := strings.CutPrefix(text, "abilities."); is {
		return study.Find[model.AbilityID](call, "ability", name, abilities), model.None
	}
	if id := model.Find[model.AbilityID](abilities, text); id != model.None {
		return id, model.None
	}
	id := model.Find[model.EffectID](effects, text)
	if id == model.None {
		call.Unknown("ability or effect", text, slices.Concat(model.Names(abilities), model.Names(effects)))
	}
	return model.None, id
}

func targetCell(q *study.Question, level int32) (study.Cell, error) {
	d := damage{game: q.Game, source: q.Loadouts[0], target: q.Loadouts[1], ability: q.Ability, effect: q.Effect, uses: 1, inTarget: true}
	duration, ownRank := q.Written.Get("duration"), q.Written.Get("rank").NumberOr(0)
	d.duration, d.endless = duration.NumberOr(model.DefaultDuration), duration.Is(value.Number)
	rank, picksRank := q.Picks["rank"]
	uses, picksUses := q.Picks["uses"]
	switch {
	case picksRank && ownRank != 0:
		return nil, diag.New(diag.Pos{}, diag.Conflict, "the target already says which rank to use").WithHelp("remove it from `where`")
	case picksRank && rank.Float <= 0:
		return nil, errors.New("a rank must be above 0")
	case picksUses && !flags.CountUpTo(maxUses).Holds(uses.Float):
		return nil, fmt.Errorf("uses must be a whole number from 1 to %d", maxUses)
	case picksUses:
		d.uses = int(uses.Float)
	case q.Table == "kill":
		d.uses = 10
	}
	d.ranks = []float64{max(ownRank, rank.Float)}
	levels, err := study.Levels(q.Game, []int32{level}, d.source, d.target)
	if err != nil {
		return nil, err
	}
	cells, err := d.cells(levels)
	if err != nil {
		return nil, err
	}
	return cells[0], nil
}

func (d damage) plan(levels []study.Level) (*study.Plan, error) {
	level := levels[0].Axis()
	mean := results.Chart{Table: "summary", X: level, Y: []string{"mean"}}
	if len(d.ranks) > 1 { // otherwise the rank goes with the level
		mean.X, mean.Series = "rank", []string{level}
	}
	series, probability := []string{level, "rank"}, []string{"probability"}
	cells, err := d.cells(levels)
	return &study.Plan{Cells: cells, Subjects: d.subjects(), Notes: study.RollNotes(d.game, d.source, d.target), Charts: []results.Chart{
		mean,
		{Kind: results.Bars, Table: "distribution", Title: locale.Msg("distribution of the damage of one use"), X: "damage", Y: probability, Series: series, Main: true, ReplacesRows: true},
		{Table: "kill", X: "uses", Y: probability, Series: series, Main: true, ReplacesRows: true},
	}}, err
}

func (d damage) cells(levels []study.Level) ([]study.Cell, error) {
	switch {
	case d.uses > maxUses:
		return nil, gas.Errorf(gas.Limit, "", "%d uses are more than the limit of %d", d.uses, maxUses)
	case gas.FromSeconds(d.duration) > gas.MaxTime:
		return nil, gas.Errorf(gas.Limit, "", "%s %s is longer than the limit of 1e9", table.FormatFloat(d.duration), study.DurationUnit(d.game).Name())
	}
	if d.ability != model.None {
		ability := &d.game.Abilities[d.ability]
		if ability.Passive {
			return nil, gas.Errorf(gas.Conflict, "abilities."+ability.Name, "it is passive, so it cannot be used; name one of its effects")
		}
		for _, rank := range d.ranks {
			if ability.MaxRank > 0 && rank > float64(ability.MaxRank) {
				return nil, gas.Errorf(gas.OutOfRange, "abilities."+ability.Name+".max_rank", "there is no rank %s: the highest is %d", table.FormatFloat(rank), ability.MaxRank)
			}
		}
	}
	timed := sync.OnceValue(func() bool { return readsClock(d.game) })
	return study.Grid(levels, d.ranks, func(level study.Level, rank float64) study.Cell {
		return &cell{damage: &d, level: level, rank: rank, readsClock: timed}
	})
}
