package sim

import (
	"context"
	"slices"

	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/table"
)

// Levels asks what units are like as they grow. Its table is levels.
type Levels struct {
	Game     *model.Game
	Loadouts []model.Loadout

	// At most one of these. With neither, a unit is made at each level that it has.
	Levels []int32
	XP     []float64

	Remarks *Remarks // may be nil
}

// Empty is the table before any unit is made. It refuses a level that a unit does not have.
func (l Levels) Empty() (*table.Table, error) {
	t := table.New("levels", textColumn("unit"), wholeColumn("level"), numberColumn("xp"), numberColumn("xp_to_next"), wholeColumn("points"))
	attributeColumns(t, l.Game)
	for _, id := range l.abilities() {
		t.Columns = append(t.Columns, wholeColumn("rank."+l.Game.Abilities[id].Name))
	}
	return t, checkLevels(l.Game, l.Levels, l.Loadouts...)
}

// Run makes the units.
func (l Levels) Run(ctx context.Context) (table.Set, error) {
	t, err := l.Empty()
	if err != nil {
		return nil, err
	}
	w, abilities := exact.NewWorld(l.Game), l.abilities()
	var empty gas.Snapshot
	w.Save(&empty)
	alike := map[model.UnitID][]model.Loadout{}
	for _, loadout := range l.Loadouts {
		alike[loadout.Unit] = append(alike[loadout.Unit], loadout)
	}
	for _, loadout := range l.Loadouts {
		// A unit that is compared with itself is told apart by its whole loadout.
		name := l.Game.Units[loadout.Unit].Name
		if slices.ContainsFunc(alike[loadout.Unit], func(other model.Loadout) bool {
			return other.Text != loadout.Text && len(other.Extras)+len(loadout.Extras) > 0
		}) {
			name = loadout.Text
		}
		recruits, err := l.recruits(loadout)
		for i := 0; i < len(recruits) && err == nil; i++ {
			if err = w.Restore(&empty); err == nil {
				err = l.addRow(t, w, name, recruits[i], abilities)
			}
			if ctx.Err() != nil {
				err = ctx.Err()
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return table.Set{t}, nil
}

func (l Levels) recruits(loadout model.Loadout) (recruits []gas.Recruit, _ error) {
	levels, top := l.Levels, l.Game.MaxLevel(loadout.Unit)
	switch {
	case loadout.Level != 0 && len(l.XP) > 0:
		return nil, gas.Errorf(gas.Conflict, "", "%s has a level of its own, so experience cannot set it", loadout.Text)
	case loadout.Level != 0:
		levels = []int32{loadout.Level}
	case len(levels)+len(l.XP) > 0:
	case top > MaxCells:
		return nil, gas.Errorf(gas.Limit, "", "%s has more than the limit of %d levels to list; name some", loadout.Text, MaxCells)
	default:
		for level := range max(top, 1) {
			levels = append(levels, level+1)
		}
	}
	for _, level := range levels {
		recruits = append(recruits, gas.Recruit{Loadout: loadout.At(level)})
	}
	for _, xp := range l.XP {
		recruits = append(recruits, gas.Recruit{Loadout: loadout, XP: xp})
	}
	return recruits, nil
}

func (l Levels) addRow(t *table.Table, w *gas.World, name string, r gas.Recruit, abilities []model.AbilityID) error {
	u, err := spawnAlone(w, r, l.Remarks)
	if err != nil {
		return err
	}
	progress, toNext := u.Progress(), table.Null
	if progress.HasNext {
		toNext = table.FloatOf(Tidy(progress.NextXP - progress.XP))
	}
	row, err := appendAttributes([]table.Value{
		table.TextOf(name), table.IntOf(progress.Level), table.FloatOf(progress.XP), toNext, table.IntOf(progress.Points),
	}, l.Game, u)
	if err != nil {
		return err
	}
	for _, id := range abilities {
		row = append(row, table.IntOf(u.Rank(id)))
	}
	t.Append(row...)
	return nil
}

// abilities lists those that any of the units has or learns.
func (l Levels) abilities() (all []model.AbilityID) {
	for _, loadout := range l.Loadouts {
		all = append(all, l.Game.AbilitiesOf(loadout.Unit)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func attributeColumns(t *table.Table, game *model.Game) {
	names := make([]string, len(game.Attributes))
	for i := range names {
		names[i] = game.Attributes[i].Name
	}
	assetColumns(t, "attributes", names)
}

func appendAttributes(row []table.Value, game *model.Game, u *gas.Unit) ([]table.Value, error) {
	for id := range game.Attributes {
		value, err := u.Value(model.AttributeID(id))
		if err != nil {
			return nil, err
		}
		row = append(row, table.FloatOf(value))
	}
	return row, nil
}
