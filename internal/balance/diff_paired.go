package balance

import (
	"context"
	"math"
	"slices"

	"gasctl/internal/balance/target"
	"gasctl/internal/project"
	"gasctl/model/formula"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// The sides of a pairedRun.
const beforeSide, afterSide = 0, 1

// A pairedRun is one query at one level, played on both versions with the same rolls.
type pairedRun struct {
	probes       [2]*target.Probe // the earlier is nil if it cannot be asked
	sampler      sample.Sampler   // its Experiment is nil if all is exact
	sums         sample.Sums
	batches      []*sample.Sums // its first blocks, which are of one size
	unstratified *sample.Sums   // some runs of its first group, whose rolls do not balance; nil if the batches are few
}

// newPairedRun solves what is exact, and plays nothing yet.
func newPairedRun(ctx context.Context, q *target.Query, level int32, before *project.Project, s sample.Options) (*pairedRun, error) {
	t, questions := &pairedRun{sampler: sample.Sampler{Seed: s.Seed, Workers: s.Workers}}, [2]*target.Query{afterSide: q}
	if before != nil {
		questions[beforeSide] = q.On(&before.Result)
	}
	for side, q := range questions {
		if q == nil {
			continue
		}
		var err error
		if t.probes[side], err = q.At(ctx, level, s); err != nil {
			return nil, err
		}
		if e := t.probes[side].Experiment; e != nil {
			t.sampler.Experiment = e
		}
	}
	if t.paired() {
		t.sampler.Experiment = sample.Pair{t.probes[beforeSide].Experiment, t.probes[afterSide].Experiment}
	}
	return t, nil
}

// isRandom reports whether more runs can change its figures.
func (t *pairedRun) isRandom() bool { return t.sampler.Experiment != nil && !t.sums.Deterministic }

// playTo plays on until there are so many runs.
func (t *pairedRun) playTo(ctx context.Context, runs int64) error {
	const mostBatches = 100
	if !t.isRandom() {
		return nil
	}
	err := t.sampler.Each(ctx, sample.Blocks(t.sums.Runs, runs), func(block *sample.Sums) bool {
		if len(t.batches) == 0 || len(t.batches) < mostBatches && block.Runs == t.batches[0].Runs {
			t.batches = append(t.batches, block)
		}
		t.sums.Add(block)
		return t.isRandom()
	})
	if err != nil || t.probes[beforeSide] == nil || len(t.batches) < minBatches || t.unstratified != nil {
		return err
	}
	// The number of these runs is prime, so no share of them equals a share of a batch by chance.
	return t.sampler.Each(ctx, slices.Values([]sample.Block{{From: 1, To: 38}}), func(block *sample.Sums) bool {
		t.unstratified = block
		return true
	})
}

func (t *pairedRun) paired() bool {
	return t.probes[beforeSide] != nil && t.probes[beforeSide].Experiment != nil && t.probes[afterSide].Experiment != nil
}

// The parts of a pairedRun other than its batches.
const allRuns, unstratifiedRuns = -1, -2

// sumsOf returns one version's part of all runs, or of one batch.
func (t *pairedRun) sumsOf(side, batch int) *sample.Sums {
	sums := &t.sums
	switch {
	case batch == unstratifiedRuns && t.unstratified != nil:
		sums = t.unstratified
	case batch >= 0 && batch < len(t.batches):
		sums = t.batches[batch]
	}
	if t.paired() {
		return sums.Sides[side]
	}
	return sums
}

// readSide takes the pairedRun of each query of a plan.
func readSide(plan *target.Plan, pairs []*pairedRun, side, batch int) (r reading) {
	for _, t := range pairs {
		if t.probes[side] == nil {
			return nil
		}
		r = r.with(plan, t.probes[side], t.sumsOf(side, batch))
	}
	return r
}

// pairable reports whether the shared rolls make the change of a figure more precise than its two values.
func pairable(was, is reading, key target.Key) bool {
	kind := func(r reading) stats.Kind { return max(r.figure(0, key).Kind, r.figure(len(r)-1, key).Kind) }
	return min(kind(was), kind(is)) > stats.Exact && max(kind(was), kind(is)) < stats.Quantile
}

// minBatches is how many batches it takes to estimate their spread.
const minBatches = 5

// batchMargins returns a function that estimates the error of any change by the method of batch
// means: from how it varies between equal parts of the runs. It gives NaN if there are too few
// batches, or one lacks the figure.
//
// Stratified batches can all show the same change, and yet miss a small part of it. The error is then
// the one given as missed, unless runs whose rolls do not balance show that change too.
func batchMargins(plan *target.Plan, pairs []*pairedRun) func(key target.Key, missed float64) float64 {
	longest := slices.MaxFunc(pairs, func(a, b *pairedRun) int { return len(a.batches) - len(b.batches) })
	readings := map[int][2]reading{} // made when they are first needed
	changeIn := func(batch int, key target.Key) (change, size float64) {
		if _, made := readings[batch]; !made {
			readings[batch] = [2]reading{readSide(plan, pairs, beforeSide, batch), readSide(plan, pairs, afterSide, batch)}
		}
		was, is := readings[batch][beforeSide].interval(key).value, readings[batch][afterSide].interval(key).value
		return difference(was, is), max(math.Abs(was), math.Abs(is))
	}
	return func(key target.Key, missed float64) float64 {
		if len(longest.batches) < minBatches {
			return math.NaN()
		}
		changes := make([]float64, len(longest.batches))
		for i := range changes {
			changes[i], _ = changeIn(i, key)
		}
		m, share := stats.MomentsOf(changes), float64(longest.batches[0].Runs)/float64(longest.sums.Runs)
		if m.N < int64(len(changes)) {
			return math.NaN()
		}
		if uneven, size := changeIn(unstratifiedRuns, key); m.Max-m.Min <= formula.Epsilon*size && math.Abs(uneven-m.Mean) > formula.Epsilon*size {
			return missed
		}
		return stats.Estimate{Kind: stats.Mean, Runs: m.N, StandardError: m.StdDev() * math.Sqrt(share), Tail: m.Tail() * share * float64(m.N)}.Margin(stats.Confidence)
	}
}
