// Package random generates the numbers behind a world's rolls.
//
// A stream is a sequence of draws that depends only on a seed, a run's number and the stream's key.
//
// Runs are independent, unless they are stratified. Then each GroupRuns consecutive runs form a
// group, which is a Latin hypercube sample: the range of a draw is cut into GroupRuns equal strata,
// and the k-th draw of a stream falls into each stratum in exactly one run of the group. Which run
// gets which stratum is shuffled for each stream, draw and group. So each run alone is as fair as
// before, but the mean of a group varies much less. Different groups are independent.
package random

import (
	"math"
	"math/bits"
	"sync"
)

// GroupRuns is the size of a group: runs 1 to 100 are the first. With 100 strata, a chance that is a
// whole percentage succeeds in exactly that many runs of each group.
const GroupRuns = 100

// golden and mix are the generator SplitMix64.
const golden = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// A Stream is a position in a sequence of draws. The zero Stream has not been started.
type Stream struct{ state uint64 }

// Started reports whether the stream has come from a Source.
func (s Stream) Started() bool { return s.state != 0 }

// Next gives the next number of the stream. Source.Stratify makes it a draw.
func (s *Stream) Next() uint64 {
	s.state += golden
	return mix(s.state)
}

// Split uses up one draw to start another stream.
func (s *Stream) Split() Stream { return Stream{s.Next()} }

// A Source starts the streams of one run, and draws from them.
type Source struct {
	seed uint64 // of the run, or if it is stratified, of its group

	// Only in a stratified run.
	places *[shuffles]uint8 // the run's place in each shuffle of its group
	jitter uint64           // an odd number that is the run's own
}

// Independent returns the source of a run that is independent of all others. Stored replays rely on
// its numbers, so they must never change.
func Independent(seed, run uint64) Source { return Source{seed: mix(mix(seed+golden) + run*golden)} }

// Stratified returns the source of a run that is stratified with the others of its group.
func Stratified(seed, run uint64) Source {
	group, member := (run-1)/GroupRuns, (run-1)%GroupRuns
	s := Independent(seed, group)
	s.places, s.jitter = &placesByMember()[member], mix(^s.seed+member*golden)|1
	return s
}

// Stream starts the stream that has a key, for one place in the line-up.
func (s *Source) Stream(place int, key uint64) Stream {
	return Stream{mix(mix(s.seed+uint64(place+2)*golden) ^ key)}
}

// OrderStream starts the stream that shuffles the order in which units act.
func (s *Source) OrderStream() Stream { return Stream{mix(s.seed)} }

// Fraction maps a draw to a number from 0 up to 1.
func Fraction(draw uint64) float64 { return float64(int64(draw>>11)) / (1 << 53) }

// Below draws a whole number from 0 up to n.
func (s *Source) Below(from *Stream, n int64) int64 {
	return int64(scale(s.Stratify(from.Next()), uint64(n)))
}

// scale maps all values of a uint64 evenly to the numbers below n.
func scale(x, n uint64) uint64 {
	high, _ := bits.Mul64(x, n)
	return high
}

// Stratify turns a number that all runs of a group share into this run's draw.
//
// Shuffling the strata for each draw would cost more than the rest of a fight. So the low bits pick
// one of the shuffles that were made in advance, the high bits rotate it, and a last, fixed shuffle
// hides the rotation. The rotation alone makes every stratum equally likely for every run.
func (s *Source) Stratify(x uint64) uint64 {
	if s.places == nil {
		return x
	}
	return strata[s.places[x%shuffles]+uint8(scale(x, GroupRuns))] + scale(x*s.jitter, stratumWidth)
}

const (
	stratumWidth = math.MaxUint64 / GroupRuns
	shuffles     = 1024 // with the rotations, two draws of a group have the same order once in 102,400 times
)

// strata holds where each stratum starts, in a shuffled order. It repeats, so that a rotation needs no remainder.
var strata = func() (starts [math.MaxUint8 + 1]uint64) {
	order := shuffled(&Stream{})
	for i := range starts {
		starts[i] = uint64(order[i%GroupRuns]) * stratumWidth
	}
	return starts
}()

// placesByMember holds the shuffles by run, so that a run reads only a kilobyte of them.
var placesByMember = sync.OnceValue(func() *[GroupRuns][shuffles]uint8 {
	places, from := new([GroupRuns][shuffles]uint8), Stream{1}
	for shuffle := range shuffles {
		for member, place := range shuffled(&from) {
			places[member][shuffle] = place
		}
	}
	return places
})

func shuffled(from *Stream) (order [GroupRuns]uint8) {
	for i := range order {
		j := scale(from.Next(), uint64(i+1))
		order[i] = order[j]
		order[j] = uint8(i)
	}
	return order
}
