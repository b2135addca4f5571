package curve

import (
	"context"
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
)

var comparisons = []study.Comparison{{Kind: schema.Curves, Axis: "x", Label: locale.Verbatim("x"), Measure: measure}}

// measure reads a curve between its keys, and also at every level of the game, so that curves with
// different keys can be read at the same place.
func measure(_ context.Context, call *study.Call, at []float64) (*study.Measurements, error) {
	const maxKeys = 500
	c := &call.Game.Curves[model.Find[int32](call.Game.Curves, call.Args[0])]
	if at == nil {
		if at = spreadKeys(c, maxKeys); at == nil {
			at = defaultXs([]*model.Curve{c})
		}
		levels, _ := study.AlongLevels(call.Game, 0, nil)
		for _, x := range levels.X {
			if y := c.At(x); !math.IsInf(y, 0) && !math.IsNaN(y) { // far beyond its keys, a curve may overflow
				at = append(at, x)
			}
		}
		slices.Sort(at)
	}
	m := &study.Measurements{
		X: slices.Compact(at), Max: math.Inf(1), Steps: steps(c), Command: "simulate curve " + c.Name,
		Drawn: &results.Range{Min: c.Keys[0].X, Max: c.Keys[len(c.Keys)-1].X},
	}
	r := new(results.Result)
	if err := read(r, []*model.Curve{c}, m.X); err != nil {
		return nil, err
	}
	for row := range m.X {
		m.Set("value", locale.Msg("value##of a curve"), row, r.Tables[0].Columns[1].Estimate(row))
	}
	return m, nil
}

// spreadKeys picks so many keys of a curve, evenly, and returns their x. It is nil if the curve has no more than that.
func spreadKeys(c *model.Curve, count int) (at []float64) {
	for i := 0; len(c.Keys) > count && i < count; i++ {
		at = append(at, c.Keys[i*(len(c.Keys)-1)/(count-1)].X)
	}
	return at
}
