package search

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// A look is an interim analysis, as in a sequential test: a number of runs at which a race pauses,
// and the size of the batches that they are kept in.
type look struct{ runs, batch int64 }

// minBatches is how many it takes to judge a candidate by its own spread.
const minBatches = 6

// looks yields the looks from the last that has at most so many runs, up to a limit. None has
// more than 20 batches, so memory does not grow with the runs. Each size of batch divides the next,
// and large batches are whole groups, which is where stratified rolls pay off.
func looks(from, limit int64) iter.Seq[look] {
	return func(yield func(look) bool) {
		const group = sample.GroupRuns
		all := []look{{minBatches, 1}, {8, 1}, {12, 1}, {20, 1}, {40, 2}, {80, 4}, {200, 20}, {400, 20}, {8 * group, group}, {12 * group, group}, {20 * group, group}}
		for batch := int64(2 * group); 15*batch <= limit; batch *= 2 {
			all = append(all, look{15 * batch, batch}, look{20 * batch, batch})
		}
		if all = slices.DeleteFunc(all, func(l look) bool { return l.runs > limit }); len(all) == 0 {
			all = []look{{limit, 1}}
		}
		for i, l := range all {
			if (i == len(all)-1 || all[i+1].runs > from) && !yield(l) {
				return
			}
		}
	}
}

// A candidate is a choice in a race.
type candidate struct {
	choice Choice
	look
	batches []Score
	mean    Score
	exact   bool // whether all its runs are known to be the same
	tied    bool
}

// missing returns the batches that the candidate lacks for a look.
func (c *candidate) missing(to look) Batches {
	return Batches{From: c.runs, Size: to.batch, Count: (to.runs - c.runs) / to.batch}
}

// add takes the scores of the missing batches.
func (c *candidate) add(to look, scores []Score) {
	merged := make([]Score, 0, to.runs/to.batch)
	if c.runs > 0 {
		for part := range slices.Chunk(c.batches, int(to.batch/c.batch)) {
			merged = append(merged, meanOf(part))
		}
	}
	merged = append(merged, scores...)
	c.look, c.batches, c.mean = to, merged, meanOf(merged)
}

// isConstant reports whether all its batches are the same.
func (c *candidate) isConstant() bool {
	return !slices.ContainsFunc(c.batches, func(s Score) bool { return s != c.batches[0] })
}

// meanOf rounds off the last bits, so that equal means compare as equal.
func meanOf(scores []Score) (mean Score) {
	for i := range mean {
		for _, score := range scores {
			mean[i] += score[i]
		}
		mean[i] = stats.Shorten(mean[i] / float64(len(scores)))
	}
	return mean
}

// bestFirst orders two choices by their scores.
func bestFirst(a, b Choice, ofA, ofB Score) int {
	return cmp.Or(slices.Compare(ofB[:], ofA[:]), slices.Compare(a, b))
}

// lead returns by how much one part of its score exceeds that of another candidate at the same
// look, and the standard error of that.
func (c *candidate) lead(other *candidate, part int) (lead, standardError float64) {
	differences := make([]float64, 0, 20)
	for i := range c.batches {
		differences = append(differences, c.batches[i][part]-other.batches[i][part])
	}
	m := stats.MomentsOf(differences)
	return c.mean[part] - other.mean[part], m.StdDev() / math.Sqrt(float64(m.N))
}
