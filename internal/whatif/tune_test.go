package whatif

import (
	"fmt"
	"math"
	"testing"

	"gasctl/sim"
)

// The first values that are tried lie 20 apart.
func TestTuneFindsARangeBetweenTwoOfItsFirstValues(t *testing.T) {
	const game = `attributes: {X: {default: 1}, Y: {default: "%s"}}
units: {Hero: {}}
targets: {T: {unit: Hero, expect: {Y: %s}}}`
	for name, c := range map[string]struct {
		formula, bounds string
		min, max        float64
	}{
		"it crosses the bounds": {"X", "503..504", 503, 504},
		"it turns":              {"1000 - abs(X - 507)", "999..", 506, 508},
		"it turns halfway":      {"1000 - abs(X - 510)", "999..", 509, 511},
		"it turns near an end":  {"10 + (X - 993)^2", "..11", 992, 994},
	} {
		p := validated(t, folderOf(fmt.Sprintf(game, c.formula, c.bounds)))
		got, err := Tune(t.Context(), p, "T", Vary{"attributes.X.default", 0, 1000}, sim.Sampling{})
		if err != nil || len(got.Ranges) != 1 || math.Abs(got.Ranges[0].Min-c.min) > 0.01 || math.Abs(got.Ranges[0].Max-c.max) > 0.01 {
			t.Errorf("%s: %v %+v", name, err, got)
		}
	}
}
