package sim

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// Curves reads curves at some x, or if none is given, from their first key to their last. Its table is curve.
func Curves(game *model.Game, curves []model.CurveID, at []float64) (table.Set, error) {
	if len(at) == 0 {
		at = telling(game, curves)
	}
	t := table.New("curve", numberColumn("x"))
	t.Columns[0].Floats = at
	var names []string
	var distinct []*model.Curve
	seen := map[model.CurveID]bool{}
	for _, id := range curves {
		if !seen[id] {
			seen[id], names, distinct = true, append(names, game.Curves[id].Name), append(distinct, &game.Curves[id])
		}
	}
	assetColumns(t, "curves", names)
	for i, curve := range distinct {
		for _, x := range at {
			y := curve.At(x)
			if !formula.Finite(y) {
				return nil, gas.Errorf(gas.NotFinite, "curves."+curve.Name, "the curve at %s is not a finite number", show(x))
			}
			t.Columns[1+i].Append(table.FloatOf(y))
		}
	}
	return table.Set{t}, nil
}

// telling chooses the x that show some curves: their keys, and the whole numbers between them,
// which are levels or ranks as a rule. Where those would be too few or too many, it takes round steps.
func telling(game *model.Game, curves []model.CurveID) []float64 {
	var at []float64
	for _, id := range curves {
		for _, key := range game.Curves[id].Keys {
			at = append(at, key.X)
		}
	}
	if len(at) == 0 {
		return nil
	}
	low, high := slices.Min(at), slices.Max(at)
	step := 1.0
	if span := high - low; span > 100 || span > 0 && span < 2 && (low < 1 || !isWhole(low) || !isWhole(high)) {
		step = roundWidth(span / 10)
	}
	for i := range 100 {
		if x := Tidy((math.Floor(low/step) + float64(i+1)) * step); x > low && x < high {
			at = append(at, x)
		}
	}
	slices.Sort(at)
	return slices.Compact(at)
}
