package formula

import "math"

// A Func works out an operation from its operands. It ignores those that it does not have.
type Func func(a, b, c float64) float64

// Func returns the arithmetic of an operation that depends on its operands alone, or nil.
// Where there is no answer, as for 1 / 0, the result is not finite and the caller must refuse it.
func (op Op) Func() Func { return funcs[op] }

// Each product is wrapped in float64(...), which keeps Go from fusing it into an addition on arm64.
var funcs = [OpCount]Func{
	OpNot:          func(a, _, _ float64) float64 { return Truth(a == 0) },
	OpEqual:        func(a, b, _ float64) float64 { return Truth(a == b) },
	OpNotEqual:     func(a, b, _ float64) float64 { return Truth(a != b) },
	OpLess:         func(a, b, _ float64) float64 { return Truth(a < b) },
	OpLessEqual:    func(a, b, _ float64) float64 { return Truth(a <= b) },
	OpGreater:      func(a, b, _ float64) float64 { return Truth(a > b) },
	OpGreaterEqual: func(a, b, _ float64) float64 { return Truth(a >= b) },
	OpAdd:          func(a, b, _ float64) float64 { return a + b },
	OpSubtract:     func(a, b, _ float64) float64 { return a - b },
	OpMultiply:     func(a, b, _ float64) float64 { return float64(a * b) },
	OpDivide:       func(a, b, _ float64) float64 { return a / b },
	OpNegate:       func(a, _, _ float64) float64 { return 0 - a },
	OpPow:          func(a, b, _ float64) float64 { return math.Pow(a, b) },
	OpMin:          func(a, b, _ float64) float64 { return min(a, b) },
	OpMax:          func(a, b, _ float64) float64 { return max(a, b) },
	OpAbs:          func(a, _, _ float64) float64 { return math.Abs(a) },
	OpFloor:        func(a, _, _ float64) float64 { return Floor(a) },
	OpCeil:         func(a, _, _ float64) float64 { return Ceil(a) },
	OpRound:        func(a, _, _ float64) float64 { return Round(a) },
	OpTrunc:        func(a, _, _ float64) float64 { return math.Trunc(Snap(a)) + 0 },
	OpClamp:        func(x, low, high float64) float64 { return min(max(x, low), high) },
	OpLerp:         func(a, b, t float64) float64 { return a + float64((b-a)*t) },
	OpMod:          func(a, b, _ float64) float64 { return Mod(a, b) },
	OpSqrt:         func(a, _, _ float64) float64 { return math.Sqrt(a) },
	OpExp:          func(a, _, _ float64) float64 { return math.Exp(a) },
	OpLn:           func(a, _, _ float64) float64 { return math.Log(a) },
	OpLog10:        func(a, _, _ float64) float64 { return Snap(math.Log10(a)) },
}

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

// Mod is the remainder with the sign of b, as Excel's MOD gives it, ignoring rounding errors.
func Mod(a, b float64) float64 {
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
