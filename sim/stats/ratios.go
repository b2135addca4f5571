package stats

import (
	"math"

	"gasctl/model/formula"
)

// Ratios holds the means and covariances of up to four terms: the numerator and the denominator of
// one ratio, and then those of another.
type Ratios struct {
	N        int64
	Mean     [4]float64
	Products [4][4]float64 // the sums of the products of the terms' distances from their means
}

// RatiosOf takes the values of each term in each run.
func RatiosOf(terms [][]float64) Ratios {
	r := Ratios{N: int64(len(terms[0]))}
	for i, term := range terms {
		r.Mean[i] = MomentsOf(term).Mean
		for j, other := range terms[:i+1] {
			var sum float64
			for run, x := range term {
				sum += Mul(x-r.Mean[i], other[run]-r.Mean[j])
			}
			r.Products[i][j], r.Products[j][i] = sum, sum
		}
	}
	return r
}

// Plus merges two samples.
func (r Ratios) Plus(o Ratios) Ratios {
	if r.N == 0 {
		return o
	}
	sum := Ratios{N: r.N + o.N}
	share := float64(o.N) / float64(sum.N)
	for i := range r.Mean {
		sum.Mean[i] = r.Mean[i] + Mul(o.Mean[i]-r.Mean[i], share)
		for j := range r.Mean {
			between := Mul((o.Mean[i]-r.Mean[i])*(o.Mean[j]-r.Mean[j]), float64(r.N)*share)
			sum.Products[i][j] = r.Products[i][j] + o.Products[i][j] + between
		}
	}
	return sum
}

// linearize returns a sum of the ratios, each times its weight, and its slope in each term. size is
// the largest ratio, which sets the size of the rounding error.
func (r Ratios) linearize(weights []float64) (value, size float64, slopes [4]float64) {
	for i, weight := range weights {
		ratio := r.Mean[2*i] / r.Mean[2*i+1]
		value, size = value+Mul(weight, ratio), max(size, math.Abs(ratio))
		slopes[2*i], slopes[2*i+1] = weight/r.Mean[2*i+1], -weight*ratio/r.Mean[2*i+1]
	}
	return value, size, slopes
}

// variance is that of the sum of the terms, each times its slope. It is 0 if it is only rounding error.
func (r Ratios) variance(slopes [4]float64, size float64) float64 {
	var variance, gross float64
	for i := range slopes {
		for j := range slopes {
			term := Mul(slopes[i]*slopes[j], r.Products[i][j]) / float64(r.N-1)
			variance, gross = variance+term, gross+math.Abs(term)
		}
	}
	if variance <= formula.Epsilon*gross || math.Sqrt(variance) <= formula.Epsilon*size {
		return 0
	}
	return variance
}

// Weighted estimates a sum of the ratios, each times its weight, by the delta method.
func (r Ratios) Weighted(weights ...float64) Estimate {
	value, size, slopes := r.linearize(weights)
	if math.Abs(value) <= formula.Epsilon*size && !math.IsInf(size, 0) {
		value = 0
	}
	return Estimate{Kind: Mean, Value: Shorten(value), Runs: r.N, StandardError: math.Sqrt(r.variance(slopes, size) / float64(r.N))}
}

// Spread returns the spread of Weighted. groups holds the means of the terms in each whole group.
func (r Ratios) Spread(groups Ratios, groupRuns int64, weights ...float64) Spread {
	_, size, slopes := r.linearize(weights)
	count := float64(groups.N)
	return spreadOf(groups.variance(slopes, size)/count, groups.N*groupRuns, r.variance(slopes, size), r.N, count, 0)
}

// Influences summarizes how far each run moves Weighted, times the number of runs. It takes the terms
// that r was made from.
func (r Ratios) Influences(terms [][]float64, weights ...float64) Moments {
	_, _, slopes := r.linearize(weights)
	influences := make([]float64, r.N)
	for i, term := range terms {
		for run, x := range term {
			influences[run] += Mul(slopes[i], x-r.Mean[i])
		}
	}
	return MomentsOf(influences)
}
