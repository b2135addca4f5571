package search

import "slices"

// A builder is a choice that is being made.
type builder struct {
	*Space
	taken      []int // in any order
	free       []int // by slot
	copiesLeft []int // by option
	kindLeft   map[int]int
	size       int // of a whole choice
}

func (s *Space) newBuilder() *builder {
	b := &builder{Space: s, free: slices.Clone(s.Picks), kindLeft: s.limits()}
	for _, o := range s.Options {
		b.copiesLeft = append(b.copiesLeft, o.Copies)
	}
	for _, pick := range s.Picks {
		b.size += pick
	}
	return b
}

// take adds an option if there is room for it.
func (b *builder) take(option int) bool {
	o := b.Options[option]
	if b.free[o.Slot] == 0 || b.copiesLeft[option] == 0 || b.kindLeft[o.Kind] == 0 {
		return false
	}
	b.taken = append(b.taken, option)
	b.count(option, -1)
	return true
}

// undo removes the option that was taken last.
func (b *builder) undo() {
	last := len(b.taken) - 1
	b.count(b.taken[last], 1)
	b.taken = b.taken[:last]
}

func (b *builder) count(option, by int) {
	o := b.Options[option]
	b.free[o.Slot] += by
	b.copiesLeft[option] += by
	b.kindLeft[o.Kind] += by
}

func (b *builder) choice() Choice { return slices.Sorted(slices.Values(b.taken)) }

// completions yields each way to fill the free places, slot by slot. It takes no option of the
// first slot with a free place that comes before the index from.
func (b *builder) completions(from int, yield func(Choice) bool) bool {
	slot := slices.IndexFunc(b.free, func(free int) bool { return free > 0 })
	if slot < 0 {
		return yield(b.choice())
	}
	left := 0 // without this count, taking 39 of 40 would try 2^40 dead ends
	for i := from; i < len(b.Options); i++ {
		if b.Options[i].Slot == slot {
			left += b.copiesLeft[i]
		}
	}
	for i := from; left >= b.free[slot]; i++ {
		if b.Options[i].Slot != slot {
			continue
		}
		if b.take(i) {
			next := i
			if b.free[slot] == 0 {
				next = 0
			}
			more := b.completions(next, yield)
			if b.undo(); !more {
				return false
			}
		}
		left -= b.copiesLeft[i]
	}
	return true
}
