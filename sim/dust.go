package sim

import (
	"math"
	"strconv"
)

// dust is the relative size of what binary arithmetic leaves behind.
const dust = 1e-12

// Alike reports whether two numbers differ only by dust. Whole numbers have none.
func Alike(a, b float64) bool {
	return a == b || !(isWhole(a) && isWhole(b)) && math.Abs(a-b) <= dust*max(math.Abs(a), math.Abs(b))
}

func isWhole(x float64) bool { return x == math.Trunc(x) }

// zeroIfDust returns 0 for what is left where numbers as large as the two ends have cancelled out.
func zeroIfDust(x, least, most float64) float64 {
	const largest = 1000 // so that a small value beside a huge one is not taken for dust
	if math.Abs(x) <= dust*min(max(-least, most), largest) {
		return 0
	}
	return x
}

// Tidy returns the short decimal that x is but for dust, or else x.
func Tidy(x float64) float64 { return shortWithin(x, dust) }

// tidyOdds is Tidy for the odds of loot and affixes. Nothing in them cancels, so they have far less dust.
func tidyOdds(x float64) float64 { return shortWithin(x, dust/100) }

// shortWithin returns a decimal of up to nine digits if x is within a share of itself from one, or else x.
func shortWithin(x, share float64) float64 {
	if isWhole(x) {
		return x
	}
	var buffer [32]byte
	short, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', 8, 64)), 64)
	if err != nil || math.Abs(x-short) > share*math.Abs(x) {
		return x
	}
	return short
}

// roughly gives most numbers that differ only in their last bits one key.
func roughly(x float64) uint64 {
	const lastBits = 1<<8 - 1
	if isWhole(x) && math.Abs(x) > 1<<44 {
		return math.Float64bits(x) // here the last bits are units
	}
	return (math.Float64bits(x) + lastBits/2) &^ lastBits
}

// times is a product that is rounded before it is added to anything, which some processors would
// not do. Shards from any machines then agree.
func times(a, b float64) float64 { return float64(a * b) }
