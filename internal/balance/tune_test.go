package balance

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gasctl/schema"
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

func TestTuneGivesWholeNumbersForAFieldThatCounts(t *testing.T) {
	p := validated(t, folderOf(`turns: {order: rounds, speed: 1}
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}
effects: {Hit: {damage: 10}}
abilities: {Strike: {cooldown: 1, effects: [Hit]}}
units: {Hero: {abilities: [Strike]}, Dummy: {immortal: true}}
scenarios: {Drill: {attackers: [Hero], defenders: [Dummy], duration: 12}}
counters: {Gold: {}}
activities: {Work: {limit: 1, gain: {Gold: 10}}}
players: {Worker: {routine: [Work], milestones: {Rich: Gold >= 120}}}
targets:
  Pace: {progress: Worker, days: 15, where: {milestone: Rich}, expect: {day_p50: 3..4}}
  Hits: {fight: Drill, expect: {damage: 30..40}}`))
	for _, c := range []struct {
		path, target string
		min, max     float64
	}{
		{"activities.Work.limit", "Pace", 3, 5},     // three a day take four days, and five take three
		{"abilities.Strike.cooldown", "Hits", 3, 5}, // in the rounds 1, 4, 7 and 10, or in 1, 6 and 11
		{"scenarios.Drill.duration", "Hits", 3, 4},
	} {
		got, err := Tune(t.Context(), p, c.target, Vary{Path: c.path, Low: 0.5, High: 6}, sample.Options{Runs: 200})
		if err != nil || len(got.Ranges) != 1 || got.Ranges[0].Min != c.min || got.Ranges[0].Max != c.max {
			t.Errorf("%s: %v %+v", c.path, err, got)
		}
	}
}

func TestTheFieldsThatCountAreInTheSchema(t *testing.T) {
	for _, field := range slices.Concat(countFields, turnFields, roundFields) {
		parts := strings.Split(field, ".")
		shape := schema.Of(schema.Kind(parts[0]))
		for _, part := range parts[2:] {
			if shape.Element == nil && shape.Field(part) == nil {
				t.Fatalf("%s has no %s", field, part)
			}
			shape = shape.Entry(part)
		}
	}
}
