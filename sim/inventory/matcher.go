package inventory

import "slices"

// A matcher pairs things in a save with things in the game. Apply its rules from the surest to the
// least sure: each looks only at what is still unpaired.
type matcher[S, C comparable] struct {
	saved   []S // still unpaired
	current []C // still unpaired
	matches map[C]S
}

func newMatcher[S, C comparable](saved []S, current []C) *matcher[S, C] {
	return &matcher[S, C]{slices.Clone(saved), slices.Clone(current), map[C]S{}}
}

// matchInOrder pairs each saved thing with the first current one that fits.
func (m *matcher[S, C]) matchInOrder(fits func(S, C) bool) {
	m.saved = slices.DeleteFunc(m.saved, func(s S) bool {
		i := slices.IndexFunc(m.current, func(c C) bool { return fits(s, c) })
		if i >= 0 {
			m.matches[m.current[i]] = s
			m.current = slices.Delete(m.current, i, i+1)
		}
		return i >= 0
	})
}

// matchUnique pairs two things only if they fit each other and nothing else.
func (m *matcher[S, C]) matchUnique(fits func(S, C) bool) {
	ofSaved, ofCurrent := map[S]int{}, map[C]int{}
	for _, s := range m.saved {
		for _, c := range m.current {
			if fits(s, c) {
				ofSaved[s]++
				ofCurrent[c]++
			}
		}
	}
	m.matchInOrder(func(s S, c C) bool { return ofSaved[s] == 1 && ofCurrent[c] == 1 && fits(s, c) })
}
