package balance

import (
	"fmt"
	"math"
	"testing"

	"gasctl/sim/sample"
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
		got, err := Tune(t.Context(), p, "T", Vary{Path: "attributes.X.default", High: 1000}, sample.Options{})
		if err != nil || len(got.Ranges) != 1 || math.Abs(got.Ranges[0].Min-c.min) > 0.01 || math.Abs(got.Ranges[0].Max-c.max) > 0.01 {
			t.Errorf("%s: %v %+v", name, err, got)
		}
	}
}

func TestTuneFindsAGapBetweenTwoValuesThatPass(t *testing.T) {
	p := validated(t, folderOf(`attributes: {X: {default: 1}, Y: {default: "1000 - abs(X - 507)"}}
units: {Hero: {}}
targets: {T: {unit: Hero, expect: {Y: 900..999}}}`))
	got, err := Tune(t.Context(), p, "T", Vary{Path: "attributes.X.default", High: 1000}, sample.Options{})
	if err != nil || len(got.Ranges) != 2 || math.Abs(got.Ranges[0].Max-506) > 0.1 || math.Abs(got.Ranges[1].Min-508) > 0.1 {
		t.Errorf("%v %+v", err, got)
	}
}

func TestTuneKeepsToWholeNumbersAndSteps(t *testing.T) {
	// The mean of one die is (sides + 1) / 2.
	p := validated(t, folderOf(`attributes: {MaxHealth: {default: 10}, Health: {pool: MaxHealth}, Sides: {}, Bonus: {}}
effects: {Cut: {damage: "roll(1, source.Sides) + source.Bonus"}}
units: {A: {stats: {Sides: 8, Bonus: 0}}}
targets: {T: {damage: [A, Cut, A], expect: {mean: 3.5..7}}}`))
	for text, want := range map[string][2]float64{
		"Sides=2..20": {6, 13}, "Sides=4..12": {6, 12}, "Sides=0.5..9000": {6, 13},
		"Bonus=-0.9..9:0.3": {-0.9, 2.4}, "Bonus=0..9:1": {0, 2}, "Bonus=0..2.2:0.5": {0, 2},
	} {
		vary, _ := ParseVary("units.A.stats." + text)
		got, err := Tune(t.Context(), p, "T", vary, sample.Options{})
		if err != nil || len(got.Ranges) != 1 || [2]float64{got.Ranges[0].Min, got.Ranges[0].Max} != want {
			t.Errorf("%s: %v %+v", text, err, got)
		}
	}
}
