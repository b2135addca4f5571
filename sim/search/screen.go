package search

import (
	"context"
	"math"
	"slices"

	"gasctl/sim/stats"
)

// screenEarly plays and screens the remaining candidates at 1, 2 and 4 runs, which are too few for a candidate to
// show its own spread. Each look sets every candidate up again, so it stops when one drops too few.
func (r *race) screenEarly(ctx context.Context) error {
	pays := r.noise.canScreen
	for runs := int64(1); pays && runs < minBatches; runs *= 2 {
		if err := r.advance(ctx, look{runs, 1}); err != nil {
			return err
		}
		before := len(r.remaining)
		r.screen()
		pays = len(r.remaining) < before*3/4
	}
	return nil
}

// screen drops the candidates that are behind the top by more than the noise that the pilot has seen.
// The spread is then known, and need not be guessed from a few runs with the wide margin of Student's t.
func (r *race) screen() {
	if !r.noise.canScreen {
		return
	}
	n, last := r.noise, r.remaining[r.top-1]
	runs, z := float64(last.runs), stats.NormalQuantile(1-2*risk/float64(len(r.remaining)))
	// The best have larger figures than the pilot's candidates, and may have more noise in proportion.
	known := max(z*n.deviation, n.maxResidual, n.maxRelativeResidual*math.Abs(r.remaining[0].mean[0])) / math.Sqrt(runs)
	known = max(known, n.rareJump*min(1, missedRuns/runs))
	r.remaining = slices.DeleteFunc(r.remaining, func(c *candidate) bool {
		lead, standardError := c.lead(last, 0) // which is NaN for one run
		return lead < -known && !(lead >= -z*standardError)
	})
}
