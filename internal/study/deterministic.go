package study

import "slices"

// AllRunsAlike plays some runs, and reports whether they all have the same outcome. A run that makes no roll
// can still differ from another, because the order in which the units of a fight act is random.
//
// play returns false if the run has made a roll, or has met an error.
func AllRunsAlike[T comparable](play func(run uint64) (outcome []T, ok bool)) bool {
	const runs = 32
	first, ok := play(1)
	for run := uint64(2); run <= runs && ok; run++ {
		var outcome []T
		outcome, ok = play(run)
		ok = ok && slices.Equal(outcome, first)
	}
	return ok
}
