package balance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"gasctl/internal/balance/target"
	"gasctl/internal/results"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

func rateOf(heads, runs int64) target.Figure {
	return target.Figure{Estimate: stats.Estimate{Kind: stats.Rate, Value: float64(heads) / float64(runs), Runs: runs}}
}

// flip feeds a coin to the stopping rule.
func flip(seed uint64, p float64, bounds results.Range, limit int64) (Verdict, int64) {
	source := rand.NewPCG(seed, 7)
	for heads, runs := int64(0), int64(0); ; {
		next := nextLook(runs)
		heads, runs = heads+int64(distuv.Binomial{N: float64(next - runs), P: p, Src: source}.Rand()), next
		verdict := look{runs: runs, logRisk: logRisk(1)}.interval(rateOf(heads, runs)).judge(bounds, true)
		if verdict != Unclear || runs >= limit {
			return verdict, runs
		}
	}
}

func TestCoinsGetTheRightVerdictSoon(t *testing.T) {
	for _, c := range []struct {
		p, min, max  float64
		want         Verdict
		median, most int64
	}{
		{0.51, 0.5, 1, Pass, 100_000, sample.MaxRuns}, {0.49, 0.5, 1, Fail, 100_000, sample.MaxRuns},
		{0.49, 0, 0.5, Pass, 100_000, sample.MaxRuns}, {0.51, 0, 0.5, Fail, 100_000, sample.MaxRuns},
		{0.96, 0.95, 1, Pass, 100_000, sample.MaxRuns}, {0.94, 0.95, 1, Fail, 100_000, sample.MaxRuns},
		{0.5, 0.3, 1, Pass, 600, 600}, {0.6, 0.4, 0.8, Pass, 600, 600},
		{1, 1, 1, Pass, trustedRuns, trustedRuns}, {0, 0, 0, Pass, trustedRuns, trustedRuns},
		{0.99, 1, 1, Fail, 200, 1400}, {0.01, 0, 0, Fail, 200, 1400},
		{0.00002, 0, 0.000001, Fail, 1_000_000, sample.MaxRuns}, // at first it sits on the lower bound
	} {
		var counts []int64
		for seed := range uint64(200) {
			verdict, runs := flip(seed, c.p, results.Range{Min: c.min, Max: c.max}, sample.MaxRuns)
			if counts = append(counts, runs); verdict != c.want {
				t.Errorf("%+v: seed %d gives %s after %d runs", c, seed, verdict, runs)
			}
		}
		slices.Sort(counts)
		if t.Logf("%v in %v..%v: median %d, most %d", c.p, c.min, c.max, counts[100], counts[199]); counts[100] > c.median || counts[199] > c.most {
			t.Errorf("%+v takes too many runs", c)
		}
	}
}

func TestLookingAgainAndAgainDoesNotSettleACoinOnItsBound(t *testing.T) {
	const seeds = 1000
	sure := 0
	for seed := range uint64(seeds) {
		if verdict, _ := flip(seed, 0.5, results.Range{Min: 0.5, Max: 1}, sample.MaxRuns); verdict != Unclear {
			sure++
		}
	}
	if sure > risk*seeds {
		t.Errorf("%d verdicts were sure", sure)
	}
}

func TestTheLooksAreNoMoreThanTheRiskIsSharedOver(t *testing.T) {
	ends := map[int64]bool{}
	for block := range sample.Blocks(0, sample.MaxRuns) {
		ends[block.To] = true
	}
	looks := 0
	for runs := int64(0); runs < sample.MaxRuns; looks++ {
		if runs = nextLook(runs); !ends[runs] {
			t.Errorf("%d is inside a block", runs)
		}
	}
	if looks > maxLooks {
		t.Errorf("there are %d", looks)
	}
}

func TestARareLongFightIsAllowedFor(t *testing.T) {
	// One win in 200 takes 300 seconds and the others 4, so the mean is 5.48. A third of first looks show only fours.
	for seed := range uint64(200) {
		source, verdict := rand.NewPCG(seed, 1), Unclear
		for long, runs := 0.0, int64(0); verdict == Unclear; {
			next := nextLook(runs)
			long, runs = long+distuv.Binomial{N: float64(next - runs), P: 0.005, Src: source}.Rand(), next
			n := float64(runs)
			e := stats.Estimate{Kind: stats.Mean, Value: 4 + 296*long/n, Runs: runs, StandardError: 296 * math.Sqrt(long*(n-long)/(n-1)) / n}
			l := look{runs: runs, large: runs >= trustedRuns, logRisk: logRisk(1)}
			verdict = l.interval(target.Figure{Estimate: e, Limits: results.Range{Max: 300}}).judge(results.Range{Min: 3, Max: 5}, false)
		}
		if verdict != Fail {
			t.Errorf("seed %d gives %s", seed, verdict)
		}
	}
}

func TestExactFiguresAreJudgedExactly(t *testing.T) {
	exact := func(x float64) interval { return look{}.interval(target.Figure{Estimate: stats.Estimate{Value: x}}) }
	tenth, open := 0.1, math.Inf(1)
	for name, c := range map[string]struct {
		interval
		min, max      float64
		isProbability bool
		want          Verdict
	}{
		"rounding":          {exact(tenth + 0.2), 0, 0.3, false, Pass},
		"rounding at 0":     {exact(tenth + 0.2 - 0.3), 0, 0, false, Pass},
		"a billionth":       {exact(0.300000001), 0, 0.3, false, Fail},
		"a large count":     {exact(1e14 + 1), 0, 1e14, false, Fail},
		"all but sure":      {exact(math.Nextafter(1, 0)), 1, open, true, Fail},
		"all but never":     {exact(1e-15), 0, 0, true, Fail},
		"no value":          {exact(math.NaN()), -open, open, false, Fail},
		"a ratio":           {exact(3.3).dividedBy(exact(3)), 0, 1.1, false, Pass},
		"a negative base":   {exact(3).dividedBy(exact(-2)), -1.5, -1.5, false, Pass},
		"divided by 0":      {exact(1).dividedBy(exact(0)), 0, open, false, Fail},
		"0 divided by 0":    {exact(0).dividedBy(exact(0)), -open, open, false, Fail},
		"a base that may 0": {exact(1).dividedBy(interval{value: 0.1, low: 0, high: 0.2}), 0, 1000, false, Unclear},
	} {
		if got := c.judge(results.Range{Min: c.min, Max: c.max}, c.isProbability); got != c.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}
