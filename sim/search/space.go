package search

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// An Option is something that can be chosen, such as an item.
type Option struct {
	Slot   int // an index into Space.Picks
	Copies int // how often one choice may have it

	// Options of one Kind are variants of one thing, and share a slot. A choice has no more of them
	// in all than the most Copies that one of them has.
	Kind int
}

// A Choice is the indexes of some options, in rising order.
type Choice []int

// A Space is all the ways to fill some slots.
type Space struct {
	Options []Option
	Picks   []int // how many options each slot takes; no more than its Capacity

	// Families are options that may be worth more together, such as the pieces of a set. They only
	// guide the climbing.
	Families [][]int
}

// limits returns how many options of each kind a choice may have.
func (s *Space) limits() map[int]int {
	limits := map[int]int{}
	for _, o := range s.Options {
		limits[o.Kind] = max(limits[o.Kind], o.Copies)
	}
	return limits
}

// Capacity is the most options that a slot can be given.
func (s *Space) Capacity(slot int) (capacity int) {
	limits := s.limits()
	for _, o := range s.Options {
		if o.Slot == slot {
			capacity, limits[o.Kind] = capacity+limits[o.Kind], 0
		}
	}
	return capacity
}

// Size is the number of choices.
func (s *Space) Size() float64 {
	// Element k of each polynomial is the number of ways to take k options.
	limits, kinds, slots := s.limits(), map[int][]float64{}, map[int][]float64{}
	for _, o := range s.Options {
		kinds[o.Kind] = multiply(kinds[o.Kind], slices.Repeat([]float64{1}, o.Copies+1), limits[o.Kind])
	}
	for _, o := range s.Options {
		if ways, found := kinds[o.Kind]; found {
			slots[o.Slot] = multiply(slots[o.Slot], ways, s.Picks[o.Slot])
			delete(kinds, o.Kind)
		}
	}
	size := 1.0
	for slot, pick := range s.Picks {
		if pick > 0 {
			size *= slots[slot][pick]
		}
	}
	return size
}

// climbSize is about how many choices one climb visits. It takes a step for each place, and each step tries every option in every place.
func (s *Space) climbSize() int {
	places, neighbours := 0, 0
	for _, pick := range s.Picks {
		places += pick
	}
	for _, o := range s.Options {
		neighbours += s.Picks[o.Slot]
	}
	return places * neighbours
}

// multiply returns the product of two polynomials, up to a degree. A nil one is 1.
func multiply(a, b []float64, degree int) []float64 {
	if a == nil {
		a = []float64{1}
	}
	product := make([]float64, degree+1)
	for i, x := range a {
		for j, y := range b[:min(len(b), degree+1-i)] {
			product[i+j] += x * y
		}
	}
	return product
}

// all yields every choice once.
func (s *Space) all() iter.Seq[Choice] {
	return func(yield func(Choice) bool) { s.newBuilder().completions(0, yield) }
}

// neighbours yields the choices that differ from one only at some of its places, and that one itself.
func (s *Space) neighbours(of Choice, places ...int) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		b := s.newBuilder()
		for place, option := range of {
			if !slices.Contains(places, place) {
				b.take(option)
			}
		}
		b.completions(0, yield)
	}
}

// prefer returns the choice that has as many as fit of some options, the earliest first. Any other
// places are filled at random.
func (s *Space) prefer(options []int, random *rand.Rand) Choice {
	b := s.newBuilder()
	for _, option := range options {
		b.take(option)
	}
	for len(b.taken) < b.size {
		for _, option := range random.Perm(len(s.Options)) {
			b.take(option)
		}
	}
	return b.choice()
}

// cover returns a few choices that together have every option. The first has as many as fit of some options.
func (s *Space) cover(first []int, random *rand.Rand) (choices []Choice) {
	missing := slices.DeleteFunc(random.Perm(len(s.Options)), func(option int) bool { return s.Picks[s.Options[option].Slot] == 0 })
	for ; len(missing) > 0; first = nil {
		choice := s.prefer(slices.Concat(first, missing), random)
		choices, missing = append(choices, choice), slices.DeleteFunc(missing, func(option int) bool { return slices.Contains(choice, option) })
	}
	return choices
}
