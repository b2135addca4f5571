package sim

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"

	"gasctl/model/formula"
)

// Confidence is that of the NAME_error columns.
const Confidence = 0.95

// An Estimate is a figure, with what is known of how far it may be from the truth.
type Estimate struct {
	Kind          EstimateKind
	Value         float64 // NaN if it cannot be worked out
	Runs          int64   // that it rests on; for a mean over wins, the wins
	StandardError float64 // of a Mean or a Rate; NaN if the runs are too few

	// Sway is, of a Mean, how far the runs that were seen can move it, times their number: for a
	// plain mean, the greatest less the least.
	Sway float64

	// leap is, of a Mean, how far from it the rare runs lie that make its sample lopsided. A sample
	// that happens to have few of them has too small a StandardError too.
	leap float64

	// Of a Quantile.
	spread Spread
	share  float64
}

// EstimateKind says how an Estimate's interval is found.
type EstimateKind uint8

// The kinds.
const (
	Exact    EstimateKind = iota // no sampling error
	Mean                         // Student's t, and longer towards rare runs; also for deviations, ratios and changes
	Rate                         // Wilson's score interval, which has a width at 0 and 1 too
	Quantile                     // between two ranks of the sample
	Extreme                      // the least or greatest value seen, which has no interval
)

func exactly(x float64) Estimate { return Estimate{Kind: Exact, Value: x} }

// Interval returns bounds that hold the true value with a confidence such as 0.999. They are NaN
// if there are none.
func (e Estimate) Interval(confidence float64) (low, high float64) {
	n, z := float64(e.Runs), normalBound(confidence)
	switch {
	case e.Kind == Exact:
		return e.Value, e.Value
	case e.Kind == Rate:
		pull := z * z / n
		middle := (e.Value + pull/2) / (1 + pull)
		reach := math.Sqrt(times(pull, times(e.Value, 1-e.Value)+pull/4)) / (1 + pull)
		return max(0, min(e.Value, middle-reach)), min(1, max(e.Value, middle+reach))
	case e.Kind == Extreme || e.Runs < 2:
		return math.NaN(), math.NaN()
	case e.Kind == Quantile && math.Pow(max(e.share, 1-e.share), n) > 1-confidence:
		return math.NaN(), math.NaN() // it may well lie beyond all the runs
	case e.Kind == Quantile:
		rank, reach := times(n, e.share), times(z, math.Sqrt(n*e.share*(1-e.share)))
		_, below := e.spread.ranked(math.Floor(rank - reach + 0.5))
		_, above := e.spread.ranked(math.Ceil(rank + reach + 0.5))
		return Tidy(below.Min), Tidy(above.Max)
	}
	below, above := e.reach(confidence)
	return e.Value - below, e.Value + above
}

// Margin is how far the Interval reaches from the value, on its longer side.
func (e Estimate) Margin(confidence float64) float64 {
	if e.Kind == Mean && e.Runs >= 2 && formula.Finite(e.Value) {
		below, above := e.reach(confidence)
		return max(below, above)
	}
	low, high := e.Interval(confidence)
	return max(e.Value-low, high-e.Value)
}

// reach is how far the interval of a Mean goes either way. Towards a leap it is the score interval
// of a count of rare events, as Wilson's is of a rate.
func (e Estimate) reach(confidence float64) (below, above float64) {
	even := 0.0
	if e.StandardError != 0 {
		even = times(e.StandardError, studentBound(confidence, float64(e.Runs-1)))
	}
	z := normalBound(confidence)
	pull := z * z * math.Abs(e.leap) / float64(2*e.Runs)
	if far := pull + math.Sqrt(times(pull, pull)+times(even, even)); e.leap < 0 {
		return far, even
	} else if e.leap > 0 {
		return even, far
	}
	return even, even
}

// normalBound is how many deviations either way hold a share of a normal distribution.
func normalBound(confidence float64) float64 { return math.Sqrt2 * math.Erfinv(confidence) }

// studentBound is the same for Student's t.
func studentBound(confidence, freedom float64) float64 {
	if freedom > seriesFreedom { // the series is then good to five digits, and far quicker
		z := normalBound(confidence)
		square := times(z, z)
		return z * (1 + (square+1)/(4*freedom) + times(times(5, square)+1, square+3)/(96*freedom*freedom))
	}
	if confidence == Confidence && freedom >= 1 && freedom == math.Trunc(freedom) {
		return usualStudentBounds()[int(freedom)]
	}
	return exactStudentBound(confidence, freedom)
}

const seriesFreedom = 150

// usualStudentBounds are those at Confidence, by freedom. Each figure of thousands of short samples asks for one.
var usualStudentBounds = sync.OnceValue(func() []float64 {
	bounds := make([]float64, seriesFreedom+1)
	for freedom := 1; freedom <= seriesFreedom; freedom++ {
		bounds[freedom] = exactStudentBound(Confidence, float64(freedom))
	}
	return bounds
})

func exactStudentBound(confidence, freedom float64) float64 {
	x := mathext.InvRegIncBeta(freedom/2, 0.5, 1-confidence)
	return math.Sqrt(freedom * (1 - x) / x)
}
