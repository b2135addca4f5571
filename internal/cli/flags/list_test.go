package flags

import (
	"math"
	"slices"
	"testing"
)

func TestParseList(t *testing.T) {
	for text, want := range map[string][]float64{
		"1,6，11": {1, 6, 11}, "0..0.3:0.1, 5": {0, 0.1, 0.2, 0.3, 5}, "-2..0": {-2, -1, 0}, "0.5%": {0.005}, "1e3": {1000},
		"": nil, "1,": nil, "3..1": nil, "NaN": nil, "1..2:0": nil, "1..1e9": nil,
	} {
		if got, err := ParseList(text); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func FuzzParseList(f *testing.F) {
	f.Add("1,2.5,10..100:10,5%")
	f.Fuzz(func(t *testing.T, text string) {
		list, err := ParseList(text)
		if (err == nil) == (len(list) == 0) || slices.ContainsFunc(list, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
			t.Errorf("%q gives %v, %v", text, list, err)
		}
	})
}
