package study

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/table"
)

// LevelColumn is the column with the level of a row's first loadout.
var LevelColumn = results.Column{Name: "level", Label: locale.Msg("level"), Plural: locale.Msg("levels"), Type: table.Int, Role: results.Key, Unit: results.Level}

// otherLevel is the column with the level that varies, if the first loadout has a level of its own.
const otherLevel = "other_level"

// A Level is the level of one cell.
type Level struct {
	Asked int32 // for the loadouts that have no @level; 0 if none was asked for
	First int32 // of the first loadout
	Other bool  // whether the rows need the column other_level to show Asked
}

// Levels returns a Level for each that is asked for, or one if none is. It refuses a level that a
// unit does not have, before any work is spent on the others.
func Levels(game *model.Game, asked []int32, loadouts ...model.Loadout) (levels []Level, _ error) {
	if len(asked) == 0 {
		asked = []int32{0}
	}
	highest := slices.Max(asked)
	for _, loadout := range loadouts {
		if top, name := game.MaxLevel(loadout.Unit), game.Units[loadout.Unit].Name; top > 0 && loadout.At(highest).Level > top {
			return nil, gas.Errorf(gas.OutOfRange, "units."+name, "it has no level %d; ask for levels up to %d, or fix its level, as in %s@%[2]d", highest, top, name)
		}
	}
	first := append(slices.Clip(loadouts), model.Loadout{})[0]
	for _, level := range asked {
		levels = append(levels, Level{level, max(1, first.At(level).Level), level > 0 && first.Level != 0 && !AllFixed(loadouts)})
	}
	return levels, nil
}

// AllFixed reports whether there are loadouts, and each has an @level of its own.
func AllFixed(loadouts []model.Loadout) bool {
	return len(loadouts) > 0 && !slices.ContainsFunc(loadouts, func(l model.Loadout) bool { return l.Level == 0 })
}

// Levels is the function Levels for the flag --levels. It first returns the faults of the call, and
// it refuses levels that would change nothing.
func (c *Call) Levels(asked []int32, loadouts ...model.Loadout) ([]Level, error) {
	switch {
	case c.Err() != nil:
		return nil, c.Err()
	case len(asked) > 0 && AllFixed(loadouts):
		return nil, errors.New("--levels would change nothing, because every loadout has its own @level; remove it from the loadouts whose level should change")
	}
	return Levels(c.Game, asked, loadouts...)
}

// Axis names the column that tells the levels of a study apart.
func (l Level) Axis() string {
	if l.Other {
		return otherLevel
	}
	return LevelColumn.Name
}

// Label inserts the level into each table, at the index of a column.
func (l Level) Label(at int, tables ...*results.Table) {
	for _, t := range tables {
		l.LabelOther(at, t)
		t.Insert(at, LevelColumn, results.Int(l.First))
	}
}

// LabelWithRank puts the level and a rank at the start of each table.
func (l Level) LabelWithRank(rank float64, tables ...*results.Table) {
	for _, t := range tables {
		t.Insert(0, rankColumn, results.Float(rank))
	}
	l.Label(0, tables...)
}

// LabelOther inserts only the column other_level, if it is needed.
func (l Level) LabelOther(at int, t *results.Table) {
	if column := LevelColumn; l.Other {
		column.Name, column.Label, column.Plural = otherLevel, locale.Msg("other units' level"), locale.Msg("other units' levels")
		t.Insert(at, column, results.Int(l.Asked))
	}
}

// Grid makes a cell for each level and rank. If there are no ranks, the rank is 0.
func Grid(levels []Level, ranks []float64, cell func(Level, float64) Cell) (cells []Cell, _ error) {
	if len(levels)*len(ranks) > MaxCells {
		return nil, gas.Errorf(gas.Limit, "", "%d levels at %d ranks are more than the limit of %d in all", len(levels), len(ranks), MaxCells)
	}
	if len(ranks) == 0 {
		ranks = []float64{0}
	}
	for _, level := range levels {
		for _, rank := range ranks {
			cells = append(cells, cell(level, rank))
		}
	}
	return cells, nil
}

// SpreadLevels returns up to n levels, evenly spaced from 1 to top. Both ends are among them.
func SpreadLevels(top int32, n int64) (levels []int32) {
	for i := range n {
		levels = append(levels, int32(1+i*int64(max(top, 1)-1)/(n-1)))
	}
	return slices.Compact(levels)
}

// OpenLevels returns the levels at which a scenario is played when nobody names any: four, from 1
// to the highest level that all loadouts without an @level can have. It is nil if there is only one.
func OpenLevels(game *model.Game, scenario *model.Scenario) []int32 {
	var top int32
	for _, loadout := range scenario.LineUp() {
		if own := game.MaxLevel(loadout.Unit); loadout.Level == 0 && own > 0 && (top == 0 || own < top) {
			top = own
		}
	}
	if top <= 1 {
		return nil
	}
	return SpreadLevels(top, 4)
}

// LevelsFlag returns the flag that asks for some levels, after a space, or "" if there are none.
func LevelsFlag(levels []int32) string {
	if len(levels) == 0 {
		return ""
	}
	return " --levels " + strings.ReplaceAll(strings.Trim(fmt.Sprint(levels), "[]"), " ", ",")
}

// topLevel is the highest level that any profile has, or 20 if none has a highest.
func topLevel(game *model.Game) int32 {
	var top int32
	for i := range game.Profiles {
		top = max(top, game.Profiles[i].MaxLevel)
	}
	if top == 0 {
		return 20
	}
	return top
}

// LevelRange is LevelsFlag, and shortens levels that follow each other to a range.
func LevelRange(levels []int32) string {
	if n := len(levels); n > 2 && int(levels[n-1]-levels[0]) == n-1 {
		return fmt.Sprintf(" --levels %d..%d", levels[0], levels[n-1])
	}
	return LevelsFlag(levels)
}
