// Package stats holds the statistics that studies share: estimates with confidence intervals,
// summaries of samples that can be merged, and exact discrete distributions.
//
// Results are the same to the last bit on every processor. Differences that come only from
// floating-point rounding never count as variation.
package stats

import (
	"math"
	"strconv"

	"gasctl/model/formula"
)

// NearlyEqual reports whether two numbers differ only by rounding error. Two whole numbers have
// none, so they must be equal.
func NearlyEqual(a, b float64) bool {
	return a == b || !(IsWhole(a) && IsWhole(b)) && math.Abs(a-b) <= formula.Epsilon*max(math.Abs(a), math.Abs(b))
}

// IsWhole reports whether x has no fraction.
func IsWhole(x float64) bool { return x == math.Trunc(x) }

// Shorten removes rounding error from a short decimal: 0.30000000000000004 becomes 0.3. It leaves
// other numbers as they are.
func Shorten(x float64) float64 { return shorten(x, formula.Epsilon) }

// ShortenOdds is Shorten with a tighter tolerance, for sums and products of probabilities. Nothing
// cancels in them, so their rounding errors are far smaller.
func ShortenOdds(x float64) float64 { return shorten(x, formula.Epsilon/100) }

// shorten rounds x to nine digits if that changes it by no more than the relative tolerance.
func shorten(x, tolerance float64) float64 {
	if IsWhole(x) {
		return x
	}
	var buffer [32]byte
	short, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', 8, 64)), 64)
	if err != nil || math.Abs(x-short) > tolerance*math.Abs(x) {
		return x
	}
	return short
}

// RoundedBits is a map key that most nearly equal numbers share: the bits of x without the last eight.
func RoundedBits(x float64) uint64 {
	const lastBits = 1<<8 - 1
	if IsWhole(x) && math.Abs(x) > 1<<44 {
		return math.Float64bits(x) // here the last bits are units
	}
	return (math.Float64bits(x) + lastBits/2) &^ lastBits
}

// Mul multiplies without letting the compiler fuse the product with an addition. Only some
// processors fuse, and shards from different machines must agree.
func Mul(a, b float64) float64 { return float64(a * b) }

// RoundStep returns the smallest of 1, 2 or 5 times a power of ten that is not below least.
func RoundStep(least float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*unit >= least {
			return factor * unit
		}
	}
	return 10 * unit
}

// A Sum adds any number of terms without accumulating rounding error, by Neumaier's method.
type Sum struct{ sum, lost float64 }

// Add adds a term.
func (s *Sum) Add(x float64) {
	sum := s.sum + x
	if math.Abs(s.sum) >= math.Abs(x) {
		s.lost += s.sum - sum + x
	} else {
		s.lost += x - sum + s.sum
	}
	s.sum = sum
}

// Value returns the sum so far.
func (s *Sum) Value() float64 { return s.sum + s.lost }
