package study_test

import (
	"bytes"
	"encoding/gob"
	"math"
	"slices"
	"testing"

	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

func TestTheBreakdownSumsToTheDamage(t *testing.T) {
	forGeneratedGames(t, 30, func(t *testing.T, g testGame) {
		r := g.run(call{"fight", "S"}, sample.Options{Runs: 500})
		var attackers, dealt, taken float64
		for row, damage := range column(r, "breakdown.damage").Data.Floats {
			dealt += damage
			if unit := column(r, "breakdown.unit").Shown(row).Text; unit == "U" || unit == "V" {
				attackers += damage - column(r, "breakdown.friendly").Data.Floats[row]
			}
		}
		for _, damage := range column(r, "units.damage_taken").Data.Floats {
			taken += damage
		}
		if damage := figure(r, "summary.damage").Value; damage == 0 || !near(attackers, damage) || !near(dealt, taken) {
			t.Errorf("the attackers' rows sum to %v of %v, and all rows to %v of %v", attackers, damage, dealt, taken)
		}
	})
}

func TestSamplingAgreesWithExactEnumeration(t *testing.T) {
	const sure, runs = 1 - 1e-6, 3000
	forGeneratedGames(t, 25, func(t *testing.T, g testGame) {
		asked := append(g.damage("U", "A1", "V+Shield+Thorns", 3), "--rank", "1")
		solved, cell := g.run(asked, sample.Options{}), g.cell(asked)
		g.want(solved, "summary.method = exact")
		sampler := sample.Sampler{Experiment: cell.(sample.Experiment)}
		if err := sampler.Until(t.Context(), runs, nil); err != nil {
			t.Fatal(err)
		}
		sampled := reported(cell, &sampler.Sums)

		agree := func(what string, e stats.Estimate, exact float64) {
			// An outcome that no run has met moves the truth by a little, and not the interval.
			if math.Abs(e.Value-exact) > e.Margin(sure)+0.003*max(exact, 1) {
				t.Errorf("%s is %v ± %v, and exactly %v", what, e.Value, e.Margin(sure), exact)
			}
		}
		agree("the mean", figure(sampled, "summary.mean"), figure(solved, "summary.mean").Value)
		for i, exact := range column(solved, "kill.probability").Data.Floats {
			if i == 0 || column(solved, "kill.probability").Estimate(i).Kind == stats.Exact {
				agree("a chance to kill", column(sampled, "kill.probability").Estimate(i), exact)
			}
		}
		for row, damage := range column(sampled, "distribution.damage").Data.Floats {
			i := slices.IndexFunc(column(solved, "distribution.damage").Data.Floats, func(x float64) bool { return stats.NearlyEqual(x, damage) })
			if i < 0 {
				t.Fatalf("a damage of %v was sampled, and is no outcome", damage)
			}
			agree("a probability", column(sampled, "distribution.probability").Estimate(row), column(solved, "distribution.probability").Data.Floats[i])
		}
	})
}

func TestAnyNumberOfWorkersGivesTheSameBytes(t *testing.T) {
	forGeneratedGames(t, 12, func(t *testing.T, g testGame) {
		for _, s := range []sample.Options{{Runs: 1234}, {Error: 0.025}} {
			var first string
			for _, s.Workers = range []int{1, 2, 7} {
				got := spelt(g.run(call{"fight", "S"}, s))
				if s.Workers == 1 {
					first = got
				} else if got != first {
					t.Fatalf("%+v gives\n%s\nand one worker\n%s", s, got, first)
				}
			}
		}
	})
}

func TestBlocksThatAreWrittenAndMergedGiveTheSameBytes(t *testing.T) {
	const runs, shards = 1111, 3
	forGeneratedGames(t, 5, func(t *testing.T, g testGame) {
		asked := call{"fight", "S"}
		blocks := slices.Collect(sample.Blocks(0, runs))
		var merged sample.Sums
		for part := range slices.Chunk(blocks, len(blocks)/shards) {
			var file bytes.Buffer
			sampler, encoder := sample.Sampler{Experiment: must(g.cell(asked).Solve(t.Context())), Seed: 5}, gob.NewEncoder(&file)
			if err := sampler.Each(t.Context(), slices.Values(part), func(s *sample.Sums) bool { return encoder.Encode(s) == nil }); err != nil {
				t.Fatal(err)
			}
			for decoder := gob.NewDecoder(&file); file.Len() > 0; {
				var block sample.Sums
				if err := decoder.Decode(&block); err != nil {
					t.Fatal(err)
				}
				merged.Add(&block)
			}
		}
		result := reported(g.cell(asked), &merged)
		if got, want := spelt(result), spelt(g.run(asked, sample.Options{Runs: runs, Seed: 5})); got != want {
			t.Errorf("merged:\n%s\nwhole:\n%s", got, want)
		}
	})
}
