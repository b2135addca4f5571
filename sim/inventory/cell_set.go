package inventory

import "math/bits"

// maxSearchCells is the size of the largest container that packSearch handles.
const maxSearchCells = 256

// A cellSet is a bit set of a container's cells. It is a struct because the compiler would not keep an array in
// registers.
type cellSet struct{ a, b, c, d uint64 }

func singleCell(cell int) cellSet {
	var words [4]uint64
	words[cell/64] = 1 << (cell % 64)
	return cellSet{words[0], words[1], words[2], words[3]}
}

func (s cellSet) or(o cellSet) cellSet  { return cellSet{s.a | o.a, s.b | o.b, s.c | o.c, s.d | o.d} }
func (s cellSet) and(o cellSet) cellSet { return cellSet{s.a & o.a, s.b & o.b, s.c & o.c, s.d & o.d} }
func (s cellSet) without(o cellSet) cellSet {
	return cellSet{s.a &^ o.a, s.b &^ o.b, s.c &^ o.c, s.d &^ o.d}
}
func (s cellSet) isEmpty() bool { return s.a|s.b|s.c|s.d == 0 }

func (s cellSet) count() int {
	if s.b|s.c|s.d == 0 {
		return bits.OnesCount64(s.a)
	}
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// first returns a set that has only the lowest cell.
func (s cellSet) first() cellSet {
	switch {
	case s.a != 0:
		return cellSet{a: s.a & -s.a}
	case s.b != 0:
		return cellSet{b: s.b & -s.b}
	case s.c != 0:
		return cellSet{c: s.c & -s.c}
	}
	return cellSet{d: s.d & -s.d}
}
