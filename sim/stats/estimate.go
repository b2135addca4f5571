package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"

	"gasctl/model/formula"
)

// Confidence is the level of the intervals that results show.
const Confidence = 0.95

// FewRuns is the size below which a sample says too little about its own spread and shape.
const FewRuns = 1000

// An Estimate is a value and what is needed to find its confidence interval.
type Estimate struct {
	Kind          Kind
	Value         float64 // NaN if there is none
	Runs          int64   // the sample size; for a mean over the wins, the number of wins
	StandardError float64 // of a Mean or a Rate, as if the runs were independent; NaN if they are too few

	// Influence is how far one run can move a Mean, times the number of runs. For a plain mean it
	// is the largest value minus the smallest.
	Influence float64

	// Tail is the signed distance from a Mean to the rare runs that skew its sample. A sample with
	// too few of them also has too small a StandardError, so the interval is longer on that side.
	Tail float64

	// Spread narrows the interval of a Mean or a Rate whose runs are stratified. It never widens it,
	// because such runs vary no more than independent ones.
	Spread Spread

	// Of a Quantile.
	histogram Histogram
	share     float64
}

// Kind says how the interval of an Estimate is found.
type Kind uint8

// The kinds.
const (
	Exact    Kind = iota // no sampling error
	Mean                 // Student's t; also for deviations, ratios and changes
	Rate                 // Wilson's score interval, which has a width at 0 and 1 too
	Quantile             // between two order statistics
	Extreme              // the smallest or largest value seen, which has no interval
)

// Exactly returns an estimate that has no error.
func Exactly(x float64) Estimate { return Estimate{Kind: Exact, Value: x} }

// Interval returns bounds that hold the true value with a confidence such as 0.999. They are NaN
// if there are none.
func (e Estimate) Interval(confidence float64) (low, high float64) {
	n, z := float64(e.Runs), NormalQuantile(confidence)
	switch {
	case e.Kind == Exact:
		return e.Value, e.Value
	case e.Kind == Rate:
		low, high = wilson(e.Value, n, z)
		grouped := e.GroupMargin(confidence)
		return max(low, e.Value-grouped), min(high, e.Value+grouped)
	case e.Kind == Extreme || e.Runs < 2:
		return math.NaN(), math.NaN()
	case e.Kind == Quantile && math.Pow(max(e.share, 1-e.share), n) > 1-confidence:
		return math.NaN(), math.NaN() // it may well lie beyond all the runs
	case e.Kind == Quantile:
		rank, half := Mul(n, e.share), Mul(z, math.Sqrt(n*e.share*(1-e.share)))
		_, below := e.histogram.ranked(math.Floor(rank - half + 0.5))
		_, above := e.histogram.ranked(math.Ceil(rank + half + 0.5))
		return Shorten(below.Min), Shorten(above.Max)
	}
	below, above := e.meanMargins(confidence)
	return e.Value - below, e.Value + above
}

// wilson returns the score interval of a rate. With few runs it has a continuity correction, because
// the count then moves in steps that are large beside the interval.
func wilson(rate, n, z float64) (low, high float64) {
	shift, correction := z*z/n, 0.0
	if n < FewRuns && rate > 0 && rate < 1 {
		correction = 0.5 / n
	}
	end := func(p, side float64) float64 {
		return (p + shift/2 + Mul(side, math.Sqrt(Mul(shift, Mul(p, 1-p)+shift/4)))) / (1 + shift)
	}
	return max(0, min(rate, end(rate-correction, -1))), min(1, max(rate, end(rate+correction, 1)))
}

// Margin is the distance from the value to the farther end of its Interval.
func (e Estimate) Margin(confidence float64) float64 {
	if e.Kind == Mean && e.Runs >= 2 && formula.Finite(e.Value) {
		below, above := e.meanMargins(confidence)
		return max(below, above)
	}
	low, high := e.Interval(confidence)
	return max(e.Value-low, high-e.Value)
}

// meanMargins returns the two sides of the interval of a Mean. On the side of the Tail it is the
// score interval for a count of rare events.
func (e Estimate) meanMargins(confidence float64) (below, above float64) {
	if e.StandardError == 0 && e.Tail == 0 {
		return 0, 0
	}
	t := studentQuantile(confidence, float64(e.Runs-1))
	student, shift := Mul(e.StandardError, t), t*t*math.Abs(e.Tail)/float64(2*e.Runs)
	grouped := e.GroupMargin(confidence)
	near, far := min(student, grouped), min(shift+Hypot(shift, student), grouped)
	switch {
	case e.Tail < 0:
		return far, near
	case e.Tail > 0:
		return near, far
	}
	return near, near
}

// NormalQuantile returns the z for which -z..z holds that share of a standard normal distribution.
func NormalQuantile(confidence float64) float64 { return math.Sqrt2 * math.Erfinv(confidence) }

// studentQuantile is NormalQuantile for Student's t with so many degrees of freedom.
func studentQuantile(confidence, freedom float64) float64 {
	if freedom > seriesFreedom { // the series is then good to five digits, and far quicker
		z := NormalQuantile(confidence)
		square := Mul(z, z)
		return z * (1 + (square+1)/(4*freedom) + Mul(Mul(5, square)+1, square+3)/(96*freedom*freedom))
	}
	if confidence == Confidence && freedom >= 1 && freedom == math.Trunc(freedom) {
		return usualStudentQuantiles()[int(freedom)]
	}
	return exactStudentQuantile(confidence, freedom)
}

const seriesFreedom = 150

// usualStudentQuantiles caches the quantiles at Confidence, because a matrix asks for thousands.
var usualStudentQuantiles = sync.OnceValue(func() []float64 {
	quantiles := make([]float64, seriesFreedom+1)
	for freedom := 1; freedom <= seriesFreedom; freedom++ {
		quantiles[freedom] = exactStudentQuantile(Confidence, float64(freedom))
	}
	return quantiles
})

func exactStudentQuantile(confidence, freedom float64) float64 {
	x := mathext.InvRegIncBeta(freedom/2, 0.5, 1-confidence)
	return math.Sqrt(freedom * (1 - x) / x)
}
