package random

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// draws returns the first draws of one stream in a stratified run.
func draws(seed, run uint64, count int) []float64 {
	source, values := Stratified(seed, run), make([]float64, count)
	stream := source.Stream(0, 7)
	for i := range values {
		values[i] = Fraction(source.Stratify(stream.Next()))
	}
	return values
}

func TestEachDrawOfAGroupFillsEveryStratum(t *testing.T) {
	const count = 50
	for _, first := range []uint64{1, GroupRuns + 1, 1e15 + 1} {
		var filled [count][GroupRuns]bool
		for run := first; run < first+GroupRuns; run++ {
			for i, x := range draws(3, run, count) {
				if filled[i][int(x*GroupRuns)] {
					t.Fatalf("draw %d of run %d is in a stratum that is taken", i, run)
				}
				filled[i][int(x*GroupRuns)] = true
			}
		}
	}
}

func TestAStratifiedRunIsFair(t *testing.T) {
	const cells, count = 1000, 100_000
	for name, cellOf := range map[string]func(x []float64) int{
		"one draw":          func(x []float64) int { return int(x[0] * cells) },
		"its last digits":   func(x []float64) int { return int(x[0]*1e9) % cells },
		"three in sequence": func(x []float64) int { return int(x[0]*10)*100 + int(x[1]*10)*10 + int(x[2]*10) },
	} {
		var acrossSeeds, withinRun [cells]float64
		long := draws(1, 42, 3*count)
		for i := range count {
			acrossSeeds[cellOf(draws(uint64(i), 42, 3))]++
			withinRun[cellOf(long[3*i:])]++
		}
		for _, counts := range [][cells]float64{acrossSeeds, withinRun} {
			// Pearson's statistic has a mean of about the number of cells, and twice that variance.
			if pearson := stat.Variance(counts[:], nil) * (cells - 1) / (count / cells); math.Abs(pearson-cells) > 4*math.Sqrt(2*cells) {
				t.Errorf("%s: chi-squared is %v", name, pearson)
			}
		}
	}
}

// Stratifying cannot help where only the combination of draws matters, but it must do no harm either.
func TestGroupsVaryNoMoreThanIndependentRuns(t *testing.T) {
	const groups = 4000
	for name, holds := range map[string]func(x []float64) bool{
		"two coins differ":  func(x []float64) bool { return x[0] < 0.5 != (x[1] < 0.5) },
		"two draws are odd": func(x []float64) bool { return int(x[0]*1000)%2 == int(x[1]*1000)%2 },
		"one draw is odd":   func(x []float64) bool { return int(x[0]*1e6)%2 == 0 },
	} {
		counts := make([]float64, groups)
		for run := range uint64(groups * GroupRuns) {
			if holds(draws(1, run+1, 2)) {
				counts[run/GroupRuns]++
			}
		}
		mean, variance := stat.MeanVariance(counts, nil)
		if math.Abs(mean-GroupRuns/2) > 0.3 || variance > 1.1*GroupRuns/4 {
			t.Errorf("%s: the count of a group has the mean %v and the variance %v", name, mean, variance)
		}
	}
}
