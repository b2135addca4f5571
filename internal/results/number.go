package results

import (
	"math"
	"strconv"
	"strings"

	"gasctl/model/formula"
)

// Rounded gives a figure to four significant digits, and to two decimals if that is more.
func Rounded(x float64) string {
	size := math.Abs(x)
	switch {
	case x == 0:
		return "0"
	case size < 1e-6 || size >= 1e15:
		return strconv.FormatFloat(x, 'g', 4, 64)
	}
	decimals := max(2, DecimalsFor(size, 4))
	if gap := 1 - size; gap > formula.Epsilon {
		decimals = max(decimals, DecimalsFor(gap, 1)) // nearly certain must not read as certain
	}
	return strings.TrimSuffix(strings.TrimRight(Fixed(x, decimals), "0"), ".")
}

// DecimalsFor is how many decimals show so many significant digits of a positive number.
func DecimalsFor(size float64, digits int) int {
	return max(0, digits-1-int(math.Floor(math.Log10(size))))
}

// Fixed shows x with so many decimals. It rounds halves away from zero, as a designer's spreadsheet does.
func Fixed(x float64, decimals int) string {
	text := strconv.FormatFloat(math.Nextafter(x, 2*x), 'f', decimals, 64)
	if math.Abs(x) >= 1e12 {
		text = strconv.FormatFloat(x, 'f', decimals, 64) // here the next number may differ in a digit that is shown
	}
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}
