package results

import (
	"math"
	"regexp"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"gasctl/internal/testkit/seeded"
)

func TestQuantitiesInTablesAndSentences(t *testing.T) {
	amount := &Range{0, math.Inf(1)}
	for _, c := range []struct {
		q               Quantity
		table, sentence string
	}{
		{Quantity{Value: 0.4517, Unit: Probability}, "45.17%", "45.17%"},
		{Quantity{Value: 0.4517, Margin: 0.0312, Unit: Probability}, "45.2% ± 3.1%", "about 45%"},
		{Quantity{Value: 1, Margin: 0.019, Unit: Probability}, "100% (98.1–100%)", "about 100%"},
		{Quantity{Value: 0.02, Margin: 0.025, Unit: Probability}, "2.0% (0–4.5%)", "about 2%"},
		{Quantity{Value: 0.9999, Margin: 0.01, Unit: Probability}, "99.99% (99.0–100%)", "about 99.99%"},
		{Quantity{Value: 0.0001, Margin: 0.01, Unit: Probability}, "0.01% (0–1.0%)", "about 0.01%"},
		{Quantity{Value: 0.999999, Unit: Probability}, "99.9999%", "99.9999%"},
		{Quantity{Value: 1 - 1e-15, Unit: Probability}, ">99.999999%", ">99.999999%"},
		{Quantity{Value: 0.02, Margin: 0.22, Limits: amount}, "0.02 (0–0.24)", "about 0.02"},
		{Quantity{Value: 0.031, Margin: 0.05, Unit: Probability, IsChange: true}, "+3.1% ± 5.0%", "about 3 percentage points"},
		{Quantity{Value: 10.018, Margin: 0.033, Unit: Seconds}, "10.018 ± 0.033", "about 10.0 s"},
		{Quantity{Value: 1, Unit: Rounds}, "1", "1 round"},
		{Quantity{Value: 12.345, Margin: math.NaN()}, "12.35", "about 12.3"},
		{Quantity{Value: 3.4876e40, Margin: 3.41e39}, "3.49e+40 ± 3.4e+39", "about 3.5e+40"},
		{Quantity{Value: 2.5e20, Margin: 4.1e20, Limits: amount}, "2.5e+20 (0–6.6e+20)", "about 2e+20"},
		{Quantity{Value: 123456.7, Margin: 2345}, "123457 ± 2345", "about 123457"},
	} {
		if table, sentence := c.q.String(), c.q.Quote().String(); table != c.table || sentence != c.sentence {
			t.Errorf("%+v reads %q and %q", c.q, table, sentence)
		}
	}
}

func TestTheIntervalOfARateIsShownWithin0And100(t *testing.T) {
	numbers := regexp.MustCompile(`[\d.]+(e-\d+)?`)
	seeded.Check(t, func(t *rapid.T) {
		runs := rapid.IntRange(1, 100_000).Draw(t, "runs")
		q := Quantity{Value: float64(rapid.IntRange(0, runs).Draw(t, "wins")) / float64(runs), Margin: rapid.Float64Range(1e-5, 1).Draw(t, "margin"), Unit: Probability}
		var shown []float64
		for _, text := range numbers.FindAllString(q.String(), -1) {
			x, _ := strconv.ParseFloat(text, 64)
			shown = append(shown, x)
		}
		low, high := shown[0]-shown[1], shown[0]+shown[1]
		if len(shown) == 3 {
			low, high = shown[1], shown[2]
		}
		if low < -1e-9 || high > 100+1e-9 || low > shown[0] || high < shown[0] || (shown[0] == 100) != (q.Value == 1) || (shown[0] == 0) != (q.Value == 0) {
			t.Fatalf("%+v reads %s", q, q)
		}
	})
}

func TestOnlyADifferenceBeyondBothErrorsCounts(t *testing.T) {
	for _, c := range []struct {
		a, b Quantity
		want bool
	}{
		{Quantity{Value: 10, Margin: 1}, Quantity{Value: 7, Margin: 1}, true},
		{Quantity{Value: 10, Margin: 2}, Quantity{Value: 7, Margin: 2}, false},
		{Quantity{Value: 10, Margin: math.NaN()}, Quantity{Value: 7}, false},
		{Quantity{Value: 0.30000000000000004}, Quantity{Value: 0.3}, false},
		{Quantity{Value: 1e-20}, Quantity{}, true},
	} {
		if c.a.Exceeds(c.b) != c.want {
			t.Errorf("%+v exceeds %+v: %v", c.a, c.b, !c.want)
		}
	}
}
