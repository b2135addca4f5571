package stats

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"

	"gasctl/model/formula"
)

// Confidence is the level of the intervals that results show.
const Confidence = 0.95

// An Estimate is a value and what is needed to find its confidence interval.
type Estimate struct {
	Kind          Kind
	Value         float64 // NaN if there is none
	Runs          int64   // the sample size; for a mean over the wins, the number of wins
	StandardError float64 // of a Mean or a Rate; NaN if the runs are too few

	// Influence is how far one run can move a Mean, times the number of runs. For a plain mean it
	// is the largest value minus the smallest.
	Influence float64

	// Tail is the signed distance from a Mean to the rare runs that skew its sample. A sample with
	// too few of them also has too small a StandardError, so the interval is longer on that side.
	Tail float64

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
		shift := z * z / n
		middle := (e.Value + shift/2) / (1 + shift)
		half := math.Sqrt(Mul(shift, Mul(e.Value, 1-e.Value)+shift/4)) / (1 + shift)
		return max(0, min(e.Value, middle-half)), min(1, max(e.Value, middle+half))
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
	student := 0.0
	if e.StandardError != 0 {
		student = Mul(e.StandardError, studentQuantile(confidence, float64(e.Runs-1)))
	}
	z := NormalQuantile(confidence)
	shift := z * z * math.Abs(e.Tail) / float64(2*e.Runs)
	if far := shift + math.Sqrt(Mul(shift, shift)+Mul(student, student)); e.Tail < 0 {
		return far, student
	} else if e.Tail > 0 {
		return student, far
	}
	return student, student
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
