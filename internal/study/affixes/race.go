package affixes

import (
	"math"
	"slices"

	"gasctl/sim/stats"
)

// A race models weighted sampling without replacement as an exponential race. Each group arrives after
// an exponentially distributed time whose rate is its weight. The order of arrival then has the same
// distribution as the order of the draws. The arrivals are independent, so the chance of being among
// the first k is one integral over time, where enumerating the orders would take n^k steps.
//
// As functions of log time, the integrands are smooth and vanish at both ends. The trapezoid rule is
// then accurate to a float64, and it has no subtraction that could lose digits.
type race struct {
	logWeights []float64
	shared     int
	placed     []float64 // by group: the probability, so far, that it is drawn

	groups   []arrivalOdds // at the present moment
	prefixes []float64
}

// An arrivalOdds is how likely a group is to have arrived by a moment, to be still on its way, and to arrive in this step.
type arrivalOdds struct{ arrived, pending, arriving float64 }

// An arrivals holds the probability that exactly 0, 1, 2, ... of some groups have arrived.
type arrivals []float64

func (a arrivals) reset() {
	clear(a)
	a[0] = 1
}

func (a arrivals) include(r arrivalOdds) {
	for n := len(a) - 1; n > 0; n-- {
		a[n] = stats.Mul(a[n], r.pending) + stats.Mul(a[n-1], r.arrived)
	}
	a[0] *= r.pending
}

func newRace(groups []int32, weights map[int32]float64, shared int) *race {
	r := &race{shared: shared, placed: make([]float64, len(groups)), groups: make([]arrivalOdds, len(groups))}
	for _, group := range groups {
		r.logWeights = append(r.logWeights, math.Log(weights[group]))
	}
	return r
}

// run sets the groups at each moment that matters to the first k places, and calls step.
func (r *race) run(k int, step func()) {
	const early, late = -38, 4 // e^-38 and e^-(e^4) are both below 1e-16
	stride := 0.35 / math.Sqrt(float64(k+1))
	from := early - slices.Max(r.logWeights) - math.Log(float64(len(r.groups)))
	for i, to := 0.0, late-slices.Min(r.logWeights); from+stats.Mul(i, stride) < to; i++ {
		for g, logWeight := range r.logWeights {
			due := math.Exp(min(from+stats.Mul(i, stride)+logWeight, 700))
			if due < 0.5 {
				r.groups[g].arrived = -math.Expm1(-due)
				r.groups[g].pending = 1 - r.groups[g].arrived
			} else {
				r.groups[g].pending = math.Exp(-due)
				r.groups[g].arrived = 1 - r.groups[g].pending
			}
			r.groups[g].arriving = stride * due * r.groups[g].pending
		}
		step()
	}
}

// addPlaces adds each group's chance to be among the first k, when each of the sets is out of the
// race with that set's chance.
func (r *race) addPlaces(k int, sets []takenSet) {
	if k == 0 {
		return
	}
	shared, own := r.groups[:r.shared], r.groups[r.shared:]
	ofOwn, ofShared, others := make(arrivals, k), make(arrivals, k), make(arrivals, k)
	r.run(k, func() {
		ofOwn.reset()
		for _, runner := range own {
			ofOwn.include(runner)
		}
		clear(ofShared)
		for _, set := range sets {
			for n := range others {
				others[n] = set.chance * ofOwn[n]
			}
			for n, p := range r.place(shared, set.taken, others, r.placed) {
				ofShared[n] += stats.Mul(set.chance, p)
			}
		}
		copy(others, ofShared)
		r.place(own, nil, others, r.placed[r.shared:])
	})
}

// place adds to placed, for each group that is not out, the chance that it arrives in this step
// and among the first len(others). others holds the arrivals of the groups that are not in the list,
// and is overwritten. It returns the arrivals of the list.
func (r *race) place(runners []arrivalOdds, out []bool, others arrivals, placed []float64) arrivals {
	k := len(others)
	// For each group, the arrivals of those before it in the list.
	r.prefixes = slices.Grow(r.prefixes[:0], k*(len(runners)+1))[:k*(len(runners)+1)]
	before := arrivals(r.prefixes[:k])
	before.reset()
	for g, runner := range runners {
		next := arrivals(r.prefixes[(g+1)*k : (g+2)*k])
		if copy(next, before); out == nil || !out[g] {
			next.include(runner)
		}
		before = next
	}
	for g, runner := range slices.Backward(runners) {
		if out != nil && out[g] {
			continue
		}
		var room, atMost float64
		for n := range k {
			atMost += others[n]
			room += stats.Mul(r.prefixes[g*k+k-1-n], atMost)
		}
		placed[g] += stats.Mul(runner.arriving, room)
		others.include(runner)
	}
	return before
}

// chancesOf gives for each set the probability that the shared groups among the first k are just those.
func (r *race) chancesOf(sets []takenSet, k int) []float64 {
	chances := make([]float64, len(sets))
	if k == 0 || r.shared == 0 {
		chances[0] = 1
		return chances
	}
	// there[n] is the chance that n unshared groups have arrived, and coming[n] that one more is arriving too.
	there, coming := make(arrivals, k+1), make(arrivals, k+1)
	r.run(k, func() {
		there.reset()
		clear(coming)
		for _, runner := range r.groups[r.shared:] {
			coming.include(runner)
			for n := range coming {
				coming[n] += stats.Mul(there[n], runner.arriving)
			}
			there.include(runner)
		}
		for i, set := range sets {
			if set.size > k {
				continue
			}
			// The k-th arrival is either the last of the set, or one that is not shared.
			complete, completing := r.setAt(set.taken)
			if chances[i] += stats.Mul(completing, there[k-set.size]); set.size < k {
				chances[i] += stats.Mul(complete, coming[k-set.size-1])
			}
		}
	})
	return chances
}

// setAt returns the chance that exactly the taken shared groups have arrived, and the chance that the last of them is arriving now.
func (r *race) setAt(taken []bool) (complete, completing float64) {
	complete = 1
	for g, runner := range r.groups[:r.shared] {
		if taken[g] {
			complete, completing = complete*runner.arrived, stats.Mul(completing, runner.arrived)+stats.Mul(complete, runner.arriving)
		} else {
			complete, completing = complete*runner.pending, completing*runner.pending
		}
	}
	return complete, completing
}
