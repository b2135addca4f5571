package validate

// A trail is what is being worked out, each for the sake of the one before. It finds the cycles
// among things that are compiled when they are first asked for.
type trail[T comparable] struct {
	links []T
	index map[T]int
}

// enter adds a link. If that is on the trail already, it returns the cycle from there on instead.
func (t *trail[T]) enter(link T) (cycle []T) {
	if start, found := t.index[link]; found {
		return t.links[start:]
	}
	if t.index == nil {
		t.index = map[T]int{}
	}
	t.index[link], t.links = len(t.links), append(t.links, link)
	return nil
}

// leave takes off the last link.
func (t *trail[T]) leave() {
	last := len(t.links) - 1
	delete(t.index, t.links[last])
	t.links = t.links[:last]
}
