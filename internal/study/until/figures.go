package until

import (
	"math"
	"slices"

	"gasctl/internal/study"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
)

// figures are the numbers of the tables, either exact or sampled. One that has no finite value is blank.
type figures interface {
	summary() (probability, mean, stdDev, most stats.Estimate)
	tries(percent float64) stats.Estimate
	bins() []bin
	total(change int) (spent, gained stats.Estimate)
	spent(change int, percent float64) stats.Estimate
}

type bin struct {
	from, to      float64
	p, cumulative stats.Estimate
}

var blank = stats.Exactly(math.NaN())

type exactFigures struct {
	*solution
	sums *sample.Sums // for the percentiles of costs that vary; it may have no runs
}

func exactly(x float64) stats.Estimate {
	if math.IsInf(x, 0) {
		return blank
	}
	return stats.Exactly(stats.Shorten(x))
}

func (f exactFigures) summary() (probability, mean, stdDev, most stats.Estimate) {
	return stats.Probability(stats.ShortenOdds(f.Probability), f.Certain), exactly(f.Mean), exactly(f.StdDev), exactly(f.Max)
}

func (f exactFigures) tries(percent float64) stats.Estimate {
	return exactly(f.Quantiles[slices.Index(percents, percent)])
}

func (f exactFigures) bins() (bins []bin) {
	for _, b := range f.Bins {
		bins = append(bins, bin{b.From, b.To, stats.Exactly(stats.ShortenOdds(b.P)), stats.Probability(stats.ShortenOdds(b.Cumulative), b.To >= f.Max)})
	}
	return bins
}

func (f exactFigures) total(change int) (spent, gained stats.Estimate) {
	if t := f.totals[change]; !t.unknown {
		return exactly(t.spent), exactly(t.gained)
	}
	return blank, blank
}

func (f exactFigures) spent(change int, percent float64) stats.Estimate {
	switch t := f.totals[change]; {
	case t.eachTry == 0 && !t.unknown:
		return exactly(0)
	case t.eachTry > 0 && !t.unknown:
		return exactly(t.eachTry * f.Quantiles[slices.Index(percents, percent)])
	case f.sums.Runs > 0:
		return f.sums.Quantile(spentKey(change), percent/100)
	}
	return blank
}

type sampledFigures struct {
	sums  *sample.Sums
	limit float64 // of tries
	only  *int64  // as cell.onlyTries
}

func (f sampledFigures) summary() (probability, mean, stdDev, most stats.Estimate) {
	if gaveUp(f.sums) {
		return f.sums.Rate(heldKey), blank, blank, blank
	}
	return f.sums.Rate(heldKey), f.sums.Mean(triesKey), f.sums.StdDev(triesKey), f.sums.Summary(triesKey).Max
}

func (f sampledFigures) tries(percent float64) stats.Estimate {
	if e := f.sums.Quantile(triesKey, percent/100); e.Value <= f.limit && (!gaveUp(f.sums) || f.sums.All(heldKey).Mean >= percent/100) {
		return e
	}
	return blank
}

func (f sampledFigures) bins() (bins []bin) {
	h, sofar := f.sums.Histograms[triesKey], int64(0)
	if gaveUp(f.sums) {
		h.Buckets = h.Buckets[:len(h.Buckets)-1]
	}
	if f.only != nil {
		tries, equal := float64(*f.only), int64(0)
		for _, b := range h.Buckets {
			if b.Mean() <= tries {
				sofar += b.Count
			}
			if b.Min == tries && b.Max == tries {
				equal = b.Count
			}
		}
		return []bin{{tries, tries, f.sums.Share(equal, f.sums.Runs), f.sums.Share(sofar, f.sums.Runs)}}
	}
	for _, b := range h.Bins(study.MaxBins) {
		sofar += b.Count
		bins = append(bins, bin{b.Min, b.Max, f.sums.Share(b.Count, f.sums.Runs), f.sums.Share(sofar, f.sums.Runs)})
	}
	return bins
}

func (f sampledFigures) total(change int) (spent, gained stats.Estimate) {
	mean := func(key sample.Key) stats.Estimate {
		if gaveUp(f.sums) && f.sums.All(key).Max > 0 {
			return blank
		}
		return f.sums.Mean(key)
	}
	return mean(spentKey(change)), mean(gainedKey(change))
}

func (f sampledFigures) spent(change int, percent float64) stats.Estimate {
	if math.IsNaN(f.tries(percent).Value) && f.sums.All(spentKey(change)).Max > 0 {
		return blank
	}
	return f.sums.Quantile(spentKey(change), percent/100)
}
