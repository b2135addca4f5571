package sim

import (
	"slices"

	"gasctl/model"
)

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
