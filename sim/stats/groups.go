package stats

import "math"

// Groups summarizes the independent groups of a stratified sample. The runs within a group balance
// each other, so only the spread between groups shows how precise their mean is.
type Groups struct {
	Runs int64
	// Means holds the mean of each group, weighted by the square of its runs. Groups differ in size
	// if some runs have no value, and the variance of their total needs these weights.
	Means Moments
}

// EqualGroups returns a number of groups that have the same size and the same mean.
func EqualGroups(count, size int64, mean float64) Groups {
	return Groups{count * size, Moments{N: count * size * size, Mean: mean, Min: mean, Max: mean}}
}

// Plus merges two sets of groups.
func (g Groups) Plus(o Groups) Groups { return Groups{g.Runs + o.Runs, g.Means.Plus(o.Means)} }

// A Spread says how much an estimate varies between independent groups. The zero Spread says nothing.
type Spread struct {
	StandardError float64
	Groups        float64 // their number, or if their sizes differ, that of equal groups that say as much
	Tail          float64 // the distance of rare jumps in the total of a group
}

// Spread returns the spread of the mean of some runs, which include those of the groups.
func (g Groups) Spread(all Moments) Spread {
	if g.Runs == 0 {
		return Spread{}
	}
	runs, weight, offset := float64(g.Runs), float64(g.Means.N), g.Means.Mean-all.Mean
	count := runs * runs / weight
	grouped := (g.Means.M2 + Mul(weight, offset*offset)) / (weight * (count - 1))
	return spreadOf(grouped, g.Runs, all.M2/float64(all.N-1), all.N, count, g.Means.Tail()*runs/count)
}

// spreadOf takes the variance of the mean of the runs that are in whole groups, and the variance of
// one run. The other runs count as independent, because a part of a group is not balanced.
func spreadOf(ofGroups float64, grouped int64, ofRun float64, runs int64, count, tail float64) Spread {
	total := Mul(ofGroups, float64(grouped)*float64(grouped)) + Mul(ofRun, float64(runs-grouped))
	return Spread{StandardError: math.Sqrt(total) / float64(runs), Groups: count, Tail: tail}
}

// fewestGroups is how many groups it takes to estimate their spread. It is under 10, so that ten
// groups of unequal sizes are enough.
const fewestGroups = 8

// GroupMargin is the margin of a Mean or a Rate that follows from its Spread alone. It is infinite if
// there are too few groups.
func (e Estimate) GroupMargin(confidence float64) float64 {
	s, n := e.Spread, float64(e.Runs)
	if !(s.Groups >= fewestGroups && e.Influence > 0 && e.StandardError > 0 && s.StandardError >= 0) {
		return math.Inf(1)
	}
	freedom := math.Round(s.Groups) - 1
	student := Mul(s.StandardError, studentQuantile(confidence, freedom))

	// A spread that is too small by chance is used more often than one that is too large: sampling stops
	// at it, and it beats the margin of independent runs. The second happens only if the two are close.
	closeness := min(1, s.StandardError/e.StandardError)
	student *= 1 + 1/freedom + Mul(closeness*closeness, 12/freedom)

	// Groups can agree and yet be wrong. A chance of 25.01% succeeds 25 times in nearly every group, and
	// 26 times in one of a hundred. So allow for as many such jumps as the sample may have missed.
	// If a run has only two values, the first term of jump is the distance between them.
	jump := max(Hypot(2*e.StandardError*math.Sqrt(n), e.Tail), math.Abs(s.Tail))
	return max(Hypot(student, e.missedShare(confidence)*jump), e.MissedMargin(confidence))
}

// MissedMargin is how far a Mean or a Rate could be moved by the unusual runs that a sample of its size
// may have missed. No margin that rests on groups is smaller.
func (e Estimate) MissedMargin(confidence float64) float64 {
	return e.missedShare(confidence) * e.Influence
}

// missedShare is about the largest probability of an outcome that has come up in no run.
func (e Estimate) missedShare(confidence float64) float64 {
	z := NormalQuantile(confidence)
	return z * z / float64(e.Runs)
}

// Hypot gives the same bits on every processor, which math.Hypot does not.
func Hypot(a, b float64) float64 {
	scale := 1.0
	if max(math.Abs(a), math.Abs(b)) > 0x1p500 { // the squares could overflow
		scale = 0x1p600
	}
	a, b = a/scale, b/scale
	return Mul(scale, math.Sqrt(Mul(a, a)+Mul(b, b)))
}
