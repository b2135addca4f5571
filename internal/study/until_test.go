package study_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"gasctl/internal/results"
	"gasctl/model"
	"gasctl/sim/player"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

func TestUntilAgreesWithTheRuntime(t *testing.T) {
	const runs = 3000
	conditions := []string{"C >= 2", "owned(A, Rare) + D >= 2 and C >= 1", "Heat == 2 or C >= 3", "Pulls >= 3 or D >= 2"}
	for seed := range uint64(24) {
		text := generateLootWithMemory(seed) + "activities:\n  Try: {cost: {B: 1 + Heat * Heat}, gain: {C: \"if(chance(10%), 1, 0)\"}, loot: T0}\n"
		g, condition := load(t, text), conditions[seed%4]
		r := g.run(call{"until", "Try", condition}, sample.Options{Runs: 200})
		if method := column(r, "summary.method").Cell(0).String(); method != "exact" {
			t.Fatalf("%s is %s\n%s", condition, method, text)
		}
		p := player.New(g.Game, &model.Player{Profile: model.None})
		activity, holds := p.Activity(&g.Economy.Activities[0]), p.Link(must(g.Economy.Condition("", condition)))
		samples := make([][]float64, 2+2*len(activity.Changes)) // the tries, whether they are at most the median, and the flows
		for run := range uint64(runs) {
			tries, err := 0.0, p.Start(seed, run)
			for ; err == nil && must(holds.Eval()) == 0; tries++ {
				_, err = activity.Do()
			}
			if err != nil {
				t.Fatal(err)
			}
			values := []float64{tries, math.Min(1, math.Max(0, figure(r, "summary.p50").Value+1-tries))}
			for _, flow := range activity.Flows {
				values = append(values, flow.Spent, flow.Gained)
			}
			for i, x := range values {
				samples[i] = append(samples[i], x)
			}
		}
		wanted := []float64{figure(r, "summary.mean").Value, cumulativeAt(r, figure(r, "summary.p50").Value)}
		for row := range activity.Changes {
			wanted = append(wanted, column(r, "totals.spent").Estimate(row).Value, column(r, "totals.gained").Estimate(row).Value)
		}
		for i, want := range wanted {
			if mean, deviation := stat.MeanStdDev(samples[i], nil); math.Abs(mean-want) > 4.5*deviation/math.Sqrt(runs)+5.0/runs {
				t.Errorf("%s: figure %d is %v, and was played as %v\n%s", condition, i, want, mean, text)
			}
		}
	}
}

func cumulativeAt(r *results.Result, tries float64) float64 {
	row := 0
	for column(r, "distribution.tries").Estimate(row).Value < tries {
		row++
	}
	return column(r, "distribution.cumulative").Estimate(row).Value
}

const gacha = `
items: {Featured: {}, Standard: {}, Purple: {}, Scrap: {}, Gems: {}, Gold: {}}
counters: {Plus: {max: 15}}
curves:
  Success: {keys: {0: 95%, 14: 30%}}
loot:
  Banner:
    entries:
      - {loot: FiveStar, weight: 0.6%, pity: {soft: 74, step: 6%, hard: 90}}
      - {item: Purple, weight: 5.1%, pity: {soft: 9, step: 51%, hard: 10}}
      - {item: Scrap, weight: 94.3%}
  FiveStar: {entries: [{item: Featured, pity: {hard: 2}}, Standard]}
  Forge:
    entries:
      - {weight: Success(Plus), gain: {Plus: 1}}
      - {weight: 1 - Success(Plus), gain: {Plus: "if(Plus >= 5, -1, 0)"}}
activities:
  Pull: {cost: {Gems: 160}, loot: Banner}
  Enhance: {cost: {Gold: 100 * (Plus + 1)}, loot: Forge}
`

var sevenCopies, plusFifteen = call{"until", "Pull", "Featured >= 7"}, call{"until", "Enhance", "Plus == 15"}

// Each copy starts with no misses of five stars, so the copies are independent.
func TestSevenCopiesAreSevenTimesOne(t *testing.T) {
	g := load(t, gacha)
	one, seven := g.run(call{"until", "Pull", "Featured >= 1"}, sample.Options{}), g.run(sevenCopies, sample.Options{})
	for name, factor := range map[string]float64{"summary.mean": 7, "summary.stddev": math.Sqrt(7), "summary.max": 7} {
		if got, want := figure(seven, name).Value, factor*figure(one, name).Value; !near(got, want) {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

// A step up costs its own try, and after a failure that loses a level, the step below and itself again.
func TestUpgradesFollowTheRecurrence(t *testing.T) {
	step, want := 0.0, 0.0
	for plus := range 15 {
		p := 0.95 - 0.65*float64(plus)/14
		if plus < 5 {
			step = 0
		}
		step = (100*float64(plus+1) + (1-p)*step) / p
		want += step
	}
	r := load(t, gacha).run(plusFifteen, sample.Options{Runs: 200})
	if got := column(r, "totals.spent").Estimate(1).Value; !near(got, want) {
		t.Errorf("+15 costs %v, want %v", got, want)
	}
}

// BenchmarkUntil solves the chains. It leaves out the sampled percentiles of the gold.
func BenchmarkUntil(b *testing.B) {
	g := load(b, gacha)
	for name, asked := range map[string]call{"SevenCopies": sevenCopies, "PlusFifteen": plusFifteen} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				cell := must(g.plan(b.Context(), asked, sample.Options{Runs: 1})).Cells[0]
				must(cell.Solve(b.Context()))
				reported(cell, new(sample.Sums))
			}
		})
	}
}

// Each of the 5,000 states rolls the table with another parameter, which is more than are kept at once.
func TestAParameterMayDifferInEveryState(t *testing.T) {
	g := load(t, `
items: {Gem: {}}
counters: {Tries: {max: 5000}}
loot:
  Box: {params: {luck: 0}, nothing: 5000 - luck, entries: [{item: Gem, weight: 1}]}
activities:
  Open: {gain: {Tries: 1}, loot: Box, with: {luck: Tries}}
`)
	// This is drawing without replacement from 5,001 lots, so each number of tries is equally likely.
	if got := figure(g.run(call{"until", "Open", "Gem >= 1"}, sample.Options{}), "summary.mean"); got.Kind != stats.Exact || !near(got.Value, 2501) {
		t.Errorf("got %+v, want exactly 2501", got)
	}
}
