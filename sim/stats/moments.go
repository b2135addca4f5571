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

// StandardError is that of the mean. If the values are so large that their squares overflow, it is the most
// that their range allows, by Popoviciu's inequality.
func (m Moments) StandardError() float64 {
	if math.IsInf(m.M2, 1) {
		return (m.Max - m.Min) / 2 / math.Sqrt(float64(m.N-1))
	}
	return m.StdDev() / math.Sqrt(float64(m.N))
}

// Tail is the signed distance from the mean to the rare values that skew the sample.
func (m Moments) Tail() float64 {
	if !(m.StdDev() > 0 && m.M2 > 0 && formula.Finite(m.M3)) {
		return 0
	}
	return m.M3 / m.M2
}
