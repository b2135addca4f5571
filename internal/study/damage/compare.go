package damage

import (
	"context"
	"fmt"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/stats"
)

var comparisons = []study.Comparison{
	{Kind: schema.Abilities, Axis: "level", Label: locale.Msg("level##axis"), Whole: true, Shows: isActive, Measure: measureByLevel},
	{Kind: schema.Abilities, Axis: "rank", Label: locale.Msg("rank##axis"), Whole: true, Offered: hasRanks, Shows: isActive, Measure: measureByRank},
}

func hasRanks(game *model.Game) bool {
	return slices.ContainsFunc(game.Abilities, func(a model.Ability) bool { return a.MaxRank > 1 }) ||
		slices.ContainsFunc(game.Units, func(u model.Unit) bool { return len(u.Learn) > 1 })
}

func withoutOwner() *study.Measurements {
	return &study.Measurements{Setup: locale.Msg("No unit has it, so there is nobody to use it.")}
}

// measureByRank gives the figures of the ability's own page.
func measureByRank(ctx context.Context, call *study.Call, at []float64) (*study.Measurements, error) {
	d, ranks := defaultUse(call)
	if d == nil {
		return withoutOwner(), nil
	}
	m, _ := study.AlongLevels(call.Game, int32(ranks), at)
	m.Setup = locale.Msg("Used by {0} on {1}.", study.LoadoutName(call.Game, d.source), study.LoadoutName(call.Game, d.target))
	m.Command = fmt.Sprintf("simulate damage %s %s %s --rank 1..%d", d.source.Text, call.Args[0], d.target.Text, ranks)
	if d.ranks = m.X; len(m.X) == 0 {
		return m, nil
	}
	return m, d.measure(ctx, call, m, 0, nil)
}

// measureByLevel lets the owner use the ability at each level, at the rank that it has there.
func measureByLevel(ctx context.Context, call *study.Call, at []float64) (*study.Measurements, error) {
	d, _ := defaultUse(call)
	if d == nil {
		return withoutOwner(), nil
	}
	game := call.Game
	owner := model.Loadout{Text: game.Units[d.source.Unit].Name, Unit: d.source.Unit}
	if d.source = owner; d.target.Unit == owner.Unit {
		d.target = owner
	}
	m, levels := study.AlongLevels(game, game.MaxLevel(owner.Unit), at)
	m.Setup = locale.Msg("Used by {0} on {1}, at the rank that {0} has learned by then.", study.LoadoutName(game, d.source), study.LoadoutName(game, d.target))
	m.Command = fmt.Sprintf("simulate damage %s %s %s%s", d.source.Text, call.Args[0], d.target.Text, study.LevelRange(levels))
	ranks := make([]float64, len(levels))
	for row, level := range levels {
		unit, err := study.SpawnAlone(exact.NewWorld(game), gas.Recruit{Loadout: owner.At(level)}, nil)
		if err != nil {
			return nil, err
		}
		ranks[row] = float64(unit.Rank(d.ability))
	}
	for first, last := 0, 0; first < len(levels); first = last {
		for last < len(levels) && ranks[last] == ranks[first] {
			last++
		}
		if d.ranks = ranks[first : first+1]; ranks[first] == 0 {
			continue
		}
		if err := d.measure(ctx, call, m, first, levels[first:last]); err != nil {
			return nil, err
		}
	}
	for row := 0; row < len(ranks) && slices.Max(ranks) > 1; row++ {
		m.Set("rank", locale.Msg("rank##axis"), row, stats.Exactly(ranks[row]))
	}
	return m, nil
}

// measure sets the mean figures of one use at each of its ranks, or at each of some levels, from a row on.
func (d *damage) measure(ctx context.Context, call *study.Call, m *study.Measurements, first int, levels []int32) error {
	run := func(name string, label locale.Message, planner study.Planner) error {
		r, err := call.Run(ctx, planner)
		if err != nil {
			return err
		}
		means := r.Table("summary").Column("mean")
		for row := range means.Data.Len() {
			m.Set(name, label, first+row, means.Estimate(row))
		}
		m.Note(slices.DeleteFunc(r.Notes, study.SampledRange.Equal)...)
		return nil
	}
	err := run("damage", locale.Msg("damage##of one use"), func(context.Context, *study.Call) (*study.Plan, error) {
		asked, err := study.Levels(d.game, levels, d.source, d.target)
		if err != nil {
			return nil, err
		}
		return d.plan(asked)
	})
	ability := &d.game.Abilities[d.ability]
	amounts := slices.Concat(healsAndShields(d.game, ability), timesAndCosts(d.game, ability))
	for i := 0; i < len(amounts) && err == nil; i++ {
		if e := amounts[i].eval(d); e.Formula != nil {
			name, label := amounts[i].comparedAs(amounts)
			e.Levels = levels
			err = run(name, label, e.Plan)
			m.Note(amounts[i].notes...)
		}
	}
	return err
}
