package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*math.Abs(want) }

func skewedSample(n int) []float64 {
	random, values := rand.New(rand.NewPCG(1, 2)), make([]float64, n)
	for i := range values {
		values[i] = 3 + random.ExpFloat64()
	}
	return values
}

func TestMomentsAddUp(t *testing.T) {
	values := skewedSample(1000)
	slices.Sort(values) // so that the parts differ
	var m Moments
	for part := range slices.Chunk(values, 37) {
		m = m.Plus(MomentsOf(append(slices.Clone(part), math.NaN())))
	}
	for i, got := range []float64{m.M2, m.M3, m.M4} {
		if want := 1000 * stat.Moment(float64(i+2), values, nil); !near(got, want) {
			t.Errorf("moment %d is %v, want %v", i+2, got, want)
		}
	}
}

func TestAHistogramStaysSmallAndKeepsItsQuantiles(t *testing.T) {
	values := skewedSample(100_000)
	var s Histogram
	for part := range slices.Chunk(values, 1000) {
		s = s.Plus(HistogramOf(part))
	}
	if len(s.Buckets) > maxBuckets || s.Count() != 100_000 || len(s.Bins(10)) > 50 {
		t.Fatalf("%d values in %d buckets and %d bars", s.Count(), len(s.Buckets), len(s.Bins(10)))
	}
	slices.Sort(values)
	for _, share := range []float64{0.1, 0.5, 0.9} {
		e := s.Quantile(share)
		low, high := e.Interval(0.999)
		if truth := 3 - math.Log(1-share); math.Abs(e.Value-values[int(share*100_000)-1]) > 1e-3 || truth < low || truth > high || high-low > 0.1 {
			t.Errorf("%v is %v in %v..%v, want %v", share, e.Value, low, high, truth)
		}
	}
}

func TestStudentsBoundsAreThoseOfTheTables(t *testing.T) {
	for _, c := range [][3]float64{{0.95, 1, 12.706}, {0.95, 10, 2.228}, {0.999, 30, 3.646}, {0.95, 200, 1.972}, {0.999, 200, 3.340}} {
		if got := studentQuantile(c[0], c[1]); math.Abs(got-c[2]) > 0.001 {
			t.Errorf("%v: got %v", c, got)
		}
	}
}
