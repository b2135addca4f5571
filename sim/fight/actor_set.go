package fight

import "math/bits"

// An actorSet is a bit set of actors, by their order within an instant.
type actorSet struct {
	words []uint64
	count int
}

func (set *actorSet) add(a *actor) {
	word, bit := int(a.timer.Priority>>6), uint64(1)<<(a.timer.Priority&63)
	if word >= len(set.words) {
		set.words = append(set.words, make([]uint64, word+1-len(set.words))...)
	}
	if set.words[word]&bit == 0 {
		set.words[word] |= bit
		set.count++
	}
}

func (set *actorSet) clear() {
	clear(set.words)
	set.count = 0
}

// wakeFirst takes the first actor out and wakes it. It passes over those that retry after the next
// event: they have tried since the last one, and another try would draw their rolls again.
func (set *actorSet) wakeFirst(s *realTime) {
	for i := 0; set.count > 0; i++ {
		for set.words[i] != 0 {
			a := s.watchers.inOrder[i<<6+bits.TrailingZeros64(set.words[i])]
			set.words[i] &= set.words[i] - 1
			if set.count--; !a.inAfterEvent && a != s.deciding {
				s.wake(a)
				return
			}
		}
	}
}

func (set *actorSet) wakeAll(s *realTime) {
	for set.count > 0 {
		set.wakeFirst(s)
	}
}
