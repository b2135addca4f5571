package stats

import (
	"math"
	"slices"

	"gasctl/model/formula"
)

// maxBuckets limits the size of a Histogram.
const maxBuckets = 4096

// A Histogram counts how often each value has occurred. While there are few values, each has its
// own bucket. After that, values share a bucket if they differ only in their last bits.
type Histogram struct {
	Buckets []Bucket // in ascending order
	Ignored uint8    // how many of the last bits
}

// A Bucket is some values that lie close together.
type Bucket struct {
	Min, Max float64
	Count    int64
	Sum      float64
}

func (b *Bucket) add(o Bucket) {
	b.Min, b.Max, b.Count, b.Sum = min(b.Min, o.Min), max(b.Max, o.Max), b.Count+o.Count, b.Sum+o.Sum
}

// Mean is the mean of the values in the bucket.
func (b *Bucket) Mean() float64 {
	if NearlyEqual(b.Min, b.Max) {
		return Shorten(b.Min)
	}
	return Shorten(b.Sum / float64(b.Count))
}

// HistogramOf skips the values that are NaN.
func HistogramOf(values []float64) Histogram {
	var buffer [256]float64 // a usual batch then needs no allocation
	sorted := slices.DeleteFunc(append(buffer[:0], values...), math.IsNaN)
	slices.Sort(sorted)
	var h Histogram
	for i, x := range sorted {
		if i == 0 || x != sorted[i-1] {
			h.Buckets = append(h.Buckets, Bucket{Min: x, Max: x})
		}
		h.Buckets[len(h.Buckets)-1].add(Bucket{x, x, 1, x})
	}
	return h
}

// Plus merges two histograms. It reuses the memory of h.
func (h Histogram) Plus(o Histogram) Histogram {
	mine, theirs := len(h.Buckets), len(o.Buckets)
	h.Buckets, h.Ignored = append(h.Buckets, o.Buckets...), max(h.Ignored, o.Ignored)
	for theirs > 0 {
		if to := &h.Buckets[mine+theirs-1]; mine > 0 && h.Buckets[mine-1].Min > o.Buckets[theirs-1].Min {
			mine--
			*to = h.Buckets[mine]
		} else {
			theirs--
			*to = o.Buckets[theirs]
		}
	}
	for ; ; h.Ignored++ {
		h.Buckets = joinBuckets(h.Buckets, func(a, b float64) bool {
			return math.Float64bits(a)>>h.Ignored == math.Float64bits(b)>>h.Ignored
		})
		if len(h.Buckets) <= maxBuckets {
			return h
		}
	}
}

// joinBuckets merges neighbours that belong together, in place.
func joinBuckets(buckets []Bucket, together func(a, b float64) bool) []Bucket {
	joined := buckets[:0]
	for _, b := range buckets {
		if last := len(joined) - 1; last >= 0 && together(joined[last].Min, b.Min) {
			joined[last].add(b)
		} else {
			joined = append(joined, b)
		}
	}
	return joined
}

// Count is the number of values.
func (h Histogram) Count() (n int64) {
	for _, b := range h.Buckets {
		n += b.Count
	}
	return n
}

// ranked returns the value that has a rank, counted from 1, and the bucket that it is in.
func (h Histogram) ranked(rank float64) (float64, Bucket) {
	rank = max(rank, 1)
	for _, b := range h.Buckets {
		if rank <= float64(b.Count) {
			return b.Min + Mul(b.Max-b.Min, (rank-1)/float64(max(b.Count-1, 1))), b
		}
		rank -= float64(b.Count)
	}
	last := h.Buckets[len(h.Buckets)-1]
	return last.Max, last
}

// Bins returns a bucket for each value, or if there are more than most, up to 50 bins of one round width.
func (h Histogram) Bins(most int) []Bucket {
	bins := joinBuckets(slices.Clone(h.Buckets), NearlyEqual)
	if len(bins) <= most {
		return bins
	}
	width := RoundStep((bins[len(bins)-1].Max - bins[0].Min) / 49)
	return joinBuckets(bins, func(a, b float64) bool {
		return math.Floor(a/width+formula.Epsilon) == math.Floor(b/width+formula.Epsilon)
	})
}

// Quantile estimates the value below which a share of the population lies, by nearest rank.
func (h Histogram) Quantile(share float64) Estimate {
	e := Estimate{Kind: Quantile, Value: math.NaN(), Runs: h.Count(), histogram: h, share: share}
	if e.Runs > 0 {
		value, _ := h.ranked(formula.Ceil(share * float64(e.Runs)))
		e.Value = Shorten(value)
	}
	return e
}
