package levels

import (
	"cmp"
	"context"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

type cell struct {
	game     *model.Game
	loadouts []model.Loadout

	// At most one of these is set. With neither, a unit is made at each level that it has.
	levels []int32
	xp     []float64

	result results.Result
}

func (c cell) plan(_ context.Context, call *study.Call) (*study.Plan, error) {
	c.game = call.Game
	for _, text := range call.Args {
		c.loadouts = append(c.loadouts, call.Loadout(text))
	}
	if _, err := call.Levels(c.levels, c.loadouts...); err != nil {
		return nil, err
	}
	lines := results.Chart{Table: "levels", X: "level", Y: []string{"xp"}, Series: []string{"unit"}}
	for i := range c.game.Attributes {
		if a := &c.game.Attributes[i]; !startsFull(a) {
			lines.Y = append(lines.Y, a.Name)
		}
	}
	return &study.Plan{Cells: []study.Cell{&c}, Charts: []results.Chart{lines}, Notes: study.RollNotes(c.game, c.loadouts...)}, nil
}

// newTable also returns the abilities that have a column: those that any of the units has or learns.
func (c *cell) newTable(r *results.Result) (_ *results.Table, abilities []model.AbilityID) {
	columns := study.WithAssets([]results.Column{
		study.UnitColumn, study.LevelColumn, study.XPColumn,
		{Name: "xp_to_next", Label: locale.Msg("XP to next"), WhyBlank: locale.Msg("there is no next level to reach")}, study.PointsColumn,
	}, schema.Attributes, model.Names(c.game.Attributes))
	for _, loadout := range c.loadouts {
		abilities = append(abilities, c.game.AbilitiesWith(loadout)...)
	}
	abilities = slices.Compact(slices.Sorted(slices.Values(abilities)))
	for _, id := range abilities {
		column := results.Ints("rank." + c.game.Abilities[id].Name)
		column.Label = locale.Msg("{0} rank", results.Name(&c.game.Abilities[id].Asset))
		columns = append(columns, column)
	}
	return r.AddTable("levels", columns...).WithLabel(locale.Msg("each level")), abilities
}

func (c *cell) Report(r *results.Result, _ *sample.Sums) {
	if *r = c.result; r.Tables == nil {
		c.newTable(r)
	}
}

func (c *cell) Solve(ctx context.Context) (study.Experiment, error) {
	t, abilities := c.newTable(&c.result)
	w := exact.NewWorld(c.game)
	var empty gas.Snapshot
	w.Save(&empty)
	sameUnit := map[model.UnitID][]model.Loadout{}
	for _, loadout := range c.loadouts {
		sameUnit[loadout.Unit] = append(sameUnit[loadout.Unit], loadout)
	}
	for _, loadout := range c.loadouts {
		unit := &c.game.Units[loadout.Unit].Asset
		name := results.Name(unit)
		if slices.ContainsFunc(sameUnit[loadout.Unit], func(other model.Loadout) bool {
			return other.Text != loadout.Text && len(other.Extras)+len(loadout.Extras)+len(other.Abilities)+len(loadout.Abilities) > 0
		}) {
			name = results.Mention(loadout.Text, unit) // only the extras tell these apart
		} else if len(loadout.Extras) > 0 {
			name.Title = study.LoadoutName(c.game, loadout).String()
		}
		recruits, err := c.recruits(loadout)
		for i := 0; i < len(recruits) && err == nil; i++ {
			if err = cmp.Or(ctx.Err(), w.Restore(&empty)); err == nil {
				err = c.addRow(t, w, name, recruits[i], abilities)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (c *cell) recruits(loadout model.Loadout) (recruits []gas.Recruit, _ error) {
	levels, top := c.levels, c.game.MaxLevel(loadout.Unit)
	switch {
	case loadout.Level != 0 && len(c.xp) > 0:
		return nil, gas.Errorf(gas.Conflict, "", "%s has an @level, so --xp cannot set its level", loadout.Text)
	case loadout.Level != 0:
		levels = []int32{loadout.Level}
	case len(levels)+len(c.xp) > 0:
	case top > study.MaxCells:
		return nil, gas.Errorf(gas.Limit, "", "%s has more than the limit of %d levels to list; name some", loadout.Text, study.MaxCells)
	default:
		levels = upTo(top)
	}
	for _, level := range levels {
		recruits = append(recruits, gas.Recruit{Loadout: loadout.At(level)})
	}
	for _, xp := range c.xp {
		recruits = append(recruits, gas.Recruit{Loadout: loadout, XP: xp})
	}
	return recruits, nil
}

func (c *cell) addRow(t *results.Table, w *gas.World, name results.Cell, recruit gas.Recruit, abilities []model.AbilityID) error {
	u, err := study.SpawnAlone(w, recruit, &c.result)
	if err != nil {
		return err
	}
	progress, toNext := u.Progress(), results.Cell{}
	if progress.HasNext {
		toNext = results.Float(stats.Shorten(progress.NextXP - progress.XP))
	}
	row, err := study.WithAttributes([]results.Cell{name, results.Int(progress.Level), results.Float(progress.XP), toNext, results.Int(progress.Points)}, c.game, u)
	if err != nil {
		return err
	}
	for _, id := range abilities {
		row = append(row, results.Int(u.Rank(id)))
	}
	t.Add(row...)
	return nil
}
