package gas

import "slices"

// put adds to a map that is made on demand.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// without removes an element and keeps the order of the rest. It looks at the newest first.
func without[E comparable](list []E, element E) []E {
	last := len(list) - 1
	if last >= 0 && list[last] == element {
		return list[:last]
	}
	if i := slices.Index(list, element); i >= 0 {
		return append(list[:i], list[i+1:]...)
	}
	return list
}

// refill copies a list into a buffer. Most lists are empty, and the test saves them a call.
func refill[E any](buffer, from []E) []E {
	if len(from) == 0 {
		return buffer[:0]
	}
	return append(buffer[:0], from...)
}

// extend lengthens a list by one element, which keeps the buffers that it had before.
func extend[E any](list *[]E) *E {
	if n := len(*list); n < cap(*list) {
		*list = (*list)[:n+1]
	} else {
		*list = append(*list, *new(E))
	}
	return &(*list)[len(*list)-1]
}
