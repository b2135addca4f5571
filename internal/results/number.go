package results

import (
	"math"
	"strconv"
	"strings"

	"gasctl/model/formula"
)

// huge is the size from which a figure is written with an exponent, because its last digits would be false.
const huge = 1e15

// Rounded gives a figure to four significant digits, and to two decimals if that is more.
func Rounded(x float64) string {
	size := math.Abs(x)
	switch {
	case x == 0:
		return "0"
	case size < 1e-6 || size >= huge:
		return strconv.FormatFloat(x, 'g', 4, 64)
	}
	decimals := max(2, DecimalsFor(size, 4))
	if gap := 1 - size; gap > formula.Epsilon {
		decimals = max(decimals, DecimalsFor(gap, 1)) // nearly certain must not read as certain
	}
	return strings.TrimSuffix(strings.TrimRight(Fixed(x, decimals), "0"), ".")
}

// DecimalsFor is how many decimals show so many significant digits of a positive number.
func DecimalsFor(size float64, digits int) int { return max(0, lastPlace(size, digits)) }

// lastPlace is DecimalsFor, but is -1 if the last of the digits is that of the tens, -2 for the hundreds, and so on.
func lastPlace(size float64, digits int) int { return digits - 1 - int(math.Floor(math.Log10(size))) }

// Fixed shows x with so many decimals. It rounds halves away from zero, as a designer's spreadsheet does.
// A huge x has an exponent, and fewer than 0 decimals then round it to tens, hundreds and so on.
func Fixed(x float64, decimals int) string {
	if size := math.Abs(x); size >= huge && formula.Finite(x) {
		const mostDigits = 15
		return strconv.FormatFloat(x, 'e', min(max(0, decimals-lastPlace(size, 1)), mostDigits-1), 64)
	}
	decimals = max(0, decimals)
	text := strconv.FormatFloat(math.Nextafter(x, 2*x), 'f', decimals, 64)
	if math.Abs(x) >= 1e12 {
		text = strconv.FormatFloat(x, 'f', decimals, 64) // here the next number may differ in a digit that is shown
	}
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}
