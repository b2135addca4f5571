//nolint:unused // it is there for the generated code beside it
package golang

import (
	"cmp"
	"iter"
	"sort"
	"time"
)

// A Map is the entries of a cell, in the order of their keys.
type Map[K, V any] struct {
	keys    List[K]
	values  List[V]
	compare func(K, cell) int
}

// Len is the number of entries.
func (m Map[K, V]) Len() int { return m.keys.Len() }

// At returns an entry by its position. Like a slice, it panics if there is none.
func (m Map[K, V]) At(i int) (K, V) { return m.keys.At(i), m.values.At(i) }

// Find returns the value of a key, if the map has it.
func (m Map[K, V]) Find(key K) (value V, found bool) {
	i, found := sort.Find(m.Len(), func(i int) int { return m.compare(key, cell{m.keys.column, m.keys.start + i}) })
	if found {
		value = m.values.At(i)
	}
	return value, found
}

// All yields the entries in order.
func (m Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for i := range m.Len() {
			if !yield(m.At(i)) {
				return
			}
		}
	}
}

func mapOf[K, V any](c cell, key func(cell) K, value func(cell) V, compare func(K, cell) int) Map[K, V] {
	start, end := c.Span(c.index)
	return Map[K, V]{List[K]{c.fields[0], start, end, key}, List[V]{c.fields[1], start, end, value}, compare}
}

// These order a wanted key against one of a map's.

func intCompare(key int64, c cell) int     { return cmp.Compare(key, intAt(c)) }
func floatCompare(key float64, c cell) int { return cmp.Compare(key, floatAt(c)) }
func textCompare(key string, c cell) int   { return cmp.Compare(key, textAt(c)) }

func boolCompare(key bool, c cell) int {
	if key {
		return 1 - int(c.Codes[c.index])
	}
	return -int(c.Codes[c.index])
}

func dateCompare(key time.Time, c cell) int {
	return cmp.Compare(dateKey(key).Int, int64(c.Codes[c.index]))
}

func datetimeCompare(key time.Time, c cell) int { return cmp.Compare(datetimeKey(key).Int, intAt(c)) }

func enumCompare[E ~int32](key E, c cell) int {
	index, found := c.indexes[int32(key)]
	if !found {
		return 1
	}
	return cmp.Compare(c.Number(index), c.Number(c.Codes[c.index]))
}

func refCompare[R ~struct{ row }](key R, c cell) int {
	return cmp.Compare(struct{ row }(key).RowIndex(), int(c.Codes[c.index]))
}
