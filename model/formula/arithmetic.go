package formula

import "math"

// Truth is a Boolean as a formula holds it.
func Truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// Finite reports whether x is a number: neither infinite nor NaN.
func Finite(x float64) bool { return x-x == 0 }

// Epsilon is the tolerance for floating-point rounding errors. Two numbers count as equal if they
// differ by no more than Epsilon times their size.
const Epsilon = 1e-12

// Snap returns the whole number that x is within Epsilon of, or else x.
// 100 * 1.15 is 114.99999999999999, and a designer means 115.
func Snap(x float64) float64 {
	if whole := math.RoundToEven(x); math.Abs(x-whole) <= Epsilon*max(1, math.Abs(whole)) {
		return whole
	}
	return x
}

// Floor rounds down, ignoring rounding errors.
func Floor(x float64) float64 { return math.Floor(Snap(x)) + 0 }

// Ceil rounds up, ignoring rounding errors.
func Ceil(x float64) float64 { return math.Ceil(Snap(x)) + 0 }

// Round rounds to the nearest whole number and halves away from zero, ignoring rounding errors.
func Round(x float64) float64 { return math.Round(Snap(x*2)/2) + 0 }

// mod is the remainder with the sign of b, as Excel's MOD gives it, ignoring rounding errors.
func mod(a, b float64) float64 {
	if a != math.Trunc(a) || b != math.Trunc(b) {
		if quotient := Snap(a / b); b != 0 && quotient == math.Trunc(quotient) {
			return 0
		}
	}
	rest := math.Mod(a, b)
	if rest != 0 && (rest < 0) != (b < 0) {
		rest += b
	}
	return rest + 0
}
