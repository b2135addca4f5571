package odds

import (
	"cmp"
	"math"
	"slices"

	"gasctl/sim/stats"
)

// Odds are those of one figure, within one outcome. Both numbers are multiplied by the outcome's
// probability, so the odds of several outcomes add up.
type Odds struct {
	Figure      int
	Expected    float64
	Probability float64 // of at least one
}

// A Yield has the odds of some figures. Once it is merged, they are in rising order of their figures.
type Yield []Odds

// Add appends a multiple of another yield.
func (y Yield) Add(other Yield, factor float64) Yield {
	for _, o := range other {
		y = append(y, Odds{o.Figure, stats.Mul(o.Expected, factor), stats.Mul(o.Probability, factor)})
	}
	return y
}

// Merge adds up the odds of each figure. It reuses the memory of y.
func (y Yield) Merge() Yield {
	slices.SortStableFunc(y, func(a, b Odds) int { return cmp.Compare(a.Figure, b.Figure) })
	merged := y[:0]
	for _, o := range y {
		if last := len(merged) - 1; last >= 0 && merged[last].Figure == o.Figure {
			merged[last].Expected += o.Expected
			merged[last].Probability += o.Probability
		} else {
			merged = append(merged, o)
		}
	}
	return merged
}

// addBoth appends the yield of two outcomes that follow each other. Both must be merged.
func (y Yield) addBoth(first, second *outcome) Yield {
	for a, b := first.yield, second.yield; len(a)+len(b) > 0; {
		var x, z Odds
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].Figure < b[0].Figure:
			x, a = a[0], a[1:]
		case len(a) == 0 || b[0].Figure < a[0].Figure:
			x.Figure, z, b = b[0].Figure, b[0], b[1:]
		default:
			x, z, a, b = a[0], b[0], a[1:], b[1:]
		}
		y = append(y, Odds{
			x.Figure,
			stats.Mul(x.Expected, second.p) + stats.Mul(first.p, z.Expected),
			stats.Mul(x.Probability, second.p) + stats.Mul(first.p-x.Probability, z.Probability),
		})
	}
	return y
}

// Times returns the yield of n independent repeats of something that is certain to happen.
func (y Yield) Times(n float64) Yield {
	repeated := slices.Clone(y)
	for i := 0; i < len(y) && n != 1; i++ {
		// 1 - (1-p)^n would lose the digits of a rare drop.
		repeated[i].Expected, repeated[i].Probability = y[i].Expected*n, -math.Expm1(n*math.Log1p(-min(1, y[i].Probability)))
	}
	return repeated
}
