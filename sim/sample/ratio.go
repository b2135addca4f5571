package sample

import "gasctl/sim/stats"

// RatioSums are the statistics of one metric, or of the change from one metric to another.
type RatioSums struct {
	stats.Ratios
	Groups     stats.Ratios  // of the means of each whole group
	Influences stats.Moments // of each run on the figure of its batch
}

// The weights of the ratios in one metric, and in a change.
var metricWeights, changeWeights = []float64{1}, []float64{-1, 1}

// ratioSumsOf takes the terms of a batch, whose whole groups go from first up to last.
func ratioSumsOf(terms [][]float64, first, last int) RatioSums {
	r, weights := RatioSums{Ratios: stats.RatiosOf(terms)}, metricWeights
	if len(terms) > 2 {
		weights = changeWeights
	}
	r.Influences = r.Ratios.Influences(terms, weights...)
	for from := first; from < last; from += GroupRuns {
		group := stats.Ratios{N: 1}
		for i, term := range terms {
			var sum float64
			for _, x := range term[from : from+GroupRuns] {
				sum += x
			}
			group.Mean[i] = sum / GroupRuns
		}
		r.Groups = r.Groups.Plus(group)
	}
	return r
}

func (r RatioSums) plus(o RatioSums) RatioSums {
	return RatioSums{r.Plus(o.Ratios), r.Groups.Plus(o.Groups), r.Influences.Plus(o.Influences)}
}

func (r RatioSums) estimate(weights []float64) stats.Estimate {
	e := r.Weighted(weights...)
	if !(e.StandardError > 0) {
		return e
	}
	e.Influence, e.Spread = r.Influences.Max-r.Influences.Min, r.Spread(r.Groups, GroupRuns, weights...)
	e.Spread.Tail = r.Influences.Tail()
	// The variance is that of so many runs at the distance of the tail. With enough, their count is nearly normal.
	const enough = 100
	if far := e.StandardError * float64(e.Runs) / e.Spread.Tail; far*far < enough {
		e.Tail = e.Spread.Tail
	}
	return e
}

// Ratio estimates a metric that was given to Recorder.AddRatios.
func (s *Sums) Ratio(metric string) stats.Estimate {
	return s.exactIfDeterministic(s.Ratios[metric].estimate(metricWeights))
}
