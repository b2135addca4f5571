package stats

import (
	"math"

	"gasctl/model/formula"
)

// Moments summarize a sample. M2 to M4 are the sums of the powers of the distances from the mean.
type Moments struct {
	N          int64
	Mean       float64
	M2, M3, M4 float64
	Min, Max   float64
}

// MomentsOf skips the values that are NaN.
func MomentsOf(values []float64) Moments {
	m := Moments{Min: math.Inf(1), Max: math.Inf(-1)}
	var sum float64
	for _, x := range values {
		if math.IsNaN(x) {
			continue
		}
		m.N++
		sum += x
		if x < m.Min {
			m.Min = x
		}
		if x > m.Max {
			m.Max = x
		}
	}
	if m.Min >= m.Max {
		m.Mean = m.Min
		return m
	}
	m.Mean = sum / float64(m.N)
	for _, x := range values {
		if !math.IsNaN(x) {
			d := x - m.Mean
			square := Mul(d, d)
			m.M2, m.M3, m.M4 = m.M2+square, m.M3+Mul(square, d), m.M4+Mul(square, square)
		}
	}
	return m
}

// Plus merges two samples, by the formulas of Chan and Pébay.
func (m Moments) Plus(o Moments) Moments {
	switch {
	case o.N == 0:
		return m
	case m.N == 0:
		return o
	}
	n := float64(m.N + o.N)
	a, b, d := float64(m.N)/n, float64(o.N)/n, o.Mean-m.Mean
	between := Mul(d*d, a*b*n)
	return Moments{
		N:    m.N + o.N,
		Mean: m.Mean + Mul(d, b),
		M2:   m.M2 + o.M2 + between,
		M3:   m.M3 + o.M3 + Mul(between*d, a-b) + Mul(3*d, Mul(a, o.M2)-Mul(b, m.M2)),
		M4: m.M4 + o.M4 + Mul(between*d*d, 1-Mul(3*a, b)) +
			Mul(6*d*d, Mul(a*a, o.M2)+Mul(b*b, m.M2)) + Mul(4*d, Mul(a, o.M3)-Mul(b, m.M3)),
		Min: min(m.Min, o.Min),
		Max: max(m.Max, o.Max),
	}
}

// StdDev estimates the standard deviation of the population.
func (m Moments) StdDev() float64 {
	switch {
	case m.N < 2:
		return math.NaN()
	case NearlyEqual(m.Min, m.Max):
		return 0
	}
	return math.Sqrt(m.M2 / float64(m.N-1))
}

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

// Weighted estimates a sum of the ratios, each times its weight, by the delta method.
func (r Ratios) Weighted(weights ...float64) Estimate {
	var value, size float64
	var slopes [4]float64
	for i, weight := range weights {
		ratio := r.Mean[2*i] / r.Mean[2*i+1]
		value, size = value+Mul(weight, ratio), max(size, math.Abs(ratio))
		slopes[2*i], slopes[2*i+1] = weight/r.Mean[2*i+1], -weight*ratio/r.Mean[2*i+1]
	}
	var variance, gross float64
	for i := range slopes {
		for j := range slopes {
			term := Mul(slopes[i]*slopes[j], r.Products[i][j]) / float64(r.N-1)
			variance, gross = variance+term, gross+math.Abs(term)
		}
	}
	if variance <= formula.Epsilon*gross || math.Sqrt(variance) <= formula.Epsilon*size {
		variance = 0
	}
	if math.Abs(value) <= formula.Epsilon*size && !math.IsInf(size, 0) {
		value = 0
	}
	return Estimate{Kind: Mean, Value: Shorten(value), Runs: r.N, StandardError: math.Sqrt(variance / float64(r.N))}
}
