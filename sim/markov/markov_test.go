package markov_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"gasctl/sim/markov"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= 1e-9*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func passage(t *testing.T, c markov.Chain, shares ...float64) *markov.Passage {
	t.Helper()
	p, err := markov.FirstPassage(t.Context(), c, int32(len(c)-1), shares...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// successes is the chain that counts up to n successes of probability p.
func successes(n int32, p float64) markov.Chain {
	c := make(markov.Chain, n+1)
	for state := range n {
		c[state] = []markov.Edge{{state, 1 - p}, {state + 1, p}}
	}
	return c
}

func TestGeometricPassage(t *testing.T) {
	for _, p := range []float64{0.3, 1e-3, 1e-6, 1e-10} {
		got := passage(t, successes(1, p), 0.1, 0.99)
		near(t, "the mean", got.Mean, 1/p)
		near(t, "the deviation", got.StdDev, math.Sqrt(1-p)/p)
		near(t, "p10", got.Quantiles[0], math.Ceil(math.Log(0.9)/math.Log1p(-p)))
		near(t, "p99", got.Quantiles[1], math.Ceil(math.Log(0.01)/math.Log1p(-p)))
		one, err := got.At(int64(1.2345 / p))
		if err != nil {
			t.Fatal(err)
		}
		near(t, "the probability of one number of steps", one.P, p*math.Exp((one.To-1)*math.Log1p(-p)))
		for _, bin := range append(got.Bins, one) {
			near(t, "a cumulative probability", bin.Cumulative, -math.Expm1(bin.To*math.Log1p(-p)))
		}
	}
}

func TestNegativeBinomialPassage(t *testing.T) {
	const n, p = 7, 7e-6
	got := passage(t, successes(n, p), 0.5)
	near(t, "the mean", got.Mean, n/p)
	near(t, "the deviation", got.StdDev, math.Sqrt(n*(1-p))/p)
	within := func(steps float64) float64 { return distuv.Binomial{N: steps, P: p}.Survival(n - 1) }
	if median := got.Quantiles[0]; within(median) < 0.5 || within(median-1) >= 0.5 {
		t.Errorf("the median is %v, with the cumulative probability %v", median, within(median))
	}
}

func TestGamblersRuin(t *testing.T) {
	// States 0 to 3 are a stake of 2, 1, 3 and nothing. The goal is 4.
	const p, q = 0.4, 0.6
	got := passage(t, markov.Chain{{{1, q}, {2, p}}, {{0, p}, {3, q}}, {{0, q}, {4, p}}, nil, nil}, 0.1, 0.5)
	near(t, "the probability", got.Probability, (1-q*q/(p*p))/(1-math.Pow(q/p, 4)))
	near(t, "p10", got.Quantiles[0], 2)
	for _, x := range []float64{got.Mean, got.StdDev, got.Max, got.Quantiles[1]} {
		near(t, "a figure of an uncertain goal", x, math.Inf(1))
	}
}

func TestAShareThatIsOnlyApproachedHasNoQuantile(t *testing.T) {
	got := passage(t, markov.Chain{{{0, 0.5}, {1, 0.25}, {2, 0.25}}, nil, nil}, 0.5)
	near(t, "the median", got.Quantiles[0], math.Inf(1))
}

func TestFixedNumberOfSteps(t *testing.T) {
	got := passage(t, markov.Chain{{{1, 0.3}, {2, 0.7}}, {{3, 1}}, {{3, 1}}, nil}, 0.1)
	if got.Mean != 2 || got.StdDev != 0 || got.Max != 2 || got.Quantiles[0] != 2 || len(got.Bins) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestLongRunOfADriftingWalk(t *testing.T) {
	for _, up := range []float64{0.1, 0.9} { // the two ends differ by a factor of 9^999
		c := make(markov.Chain, 1000)
		for state := range int32(len(c)) {
			c[state] = []markov.Edge{{max(state-1, 0), 1 - up}, {min(state+1, 999), up}}
		}
		s, err := markov.Solve(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		near(t, "the share of the likelier end", s.LongRun[0]+s.LongRun[999], 8.0/9)
	}
}

func TestLongRunWeighsClosedClasses(t *testing.T) {
	s, err := markov.Solve(t.Context(), markov.Chain{{{1, 0.2}, {3, 0.8}}, {{2, 1}}, {{1, 1}}, {{3, 1}}})
	if err != nil {
		t.Fatal(err)
	}
	for state, want := range []float64{0, 0.1, 0.1, 0.8} {
		near(t, "a share", s.LongRun[state], want)
	}
}

// The larger chains fill in, and so reach the dense part of the elimination.
func TestRandomChainsAgreeWithLU(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 0))
		n := 2 + r.IntN(10*int(seed+1))
		c, system, ones := make(markov.Chain, n+1), mat.NewDense(n, n, nil), mat.NewVecDense(n, nil)
		for state := range n {
			a, b := r.Float64()/3, r.Float64()/3
			c[state] = []markov.Edge{{int32(state + 1), a + 0.1}, {r.Int32N(int32(n)), b}, {r.Int32N(int32(n)), 0.9 - a - b}}
			system.Set(state, state, 1)
			ones.SetVec(state, 1)
			for _, e := range c[state] {
				if int(e.To) < n {
					system.Set(state, int(e.To), system.At(state, int(e.To))-e.P)
				}
			}
		}
		var mean, second mat.VecDense
		if err := mean.SolveVec(system, ones); err != nil {
			t.Fatal(err)
		}
		if err := second.SolveVec(system, &mean); err != nil {
			t.Fatal(err)
		}
		got, m := passage(t, c), mean.AtVec(0)
		near(t, "the mean", got.Mean, m)
		near(t, "the deviation", got.StdDev, math.Sqrt(2*second.AtVec(0)-m-m*m))
		visits := 0.0
		for state := range n {
			visits += got.Visits(state)
		}
		near(t, "the sum of the visits", visits, m)
	}
}
