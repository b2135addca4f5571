package gas

import "math/bits"

// Seed starts the streams anew, for one run. Each roll that is written has a stream for each
// place in the line-up, which depends on nothing but the seed, the run and the roll's path.
// A new world has seed 1 and run 0.
func (w *World) Seed(seed, run uint64) {
	w.luck = mix(mix(seed+golden) + run*golden)
	w.nobody.streams.close()
	for _, u := range w.units {
		u.streams.close()
	}
	for _, in := range w.instances {
		if in.live && in.source.gone {
			in.source.streams.close()
		}
	}
}

// SplitMix64.
const golden = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func below(random uint64, n int64) int64 {
	high, _ := bits.Mul64(random, uint64(n))
	return int64(high)
}

// streamNumber numbers a roll's key within the world, from 1.
func (w *World) streamNumber(key uint64) uint {
	if w.streamNumbers[key] == 0 {
		w.streamKeys = append(w.streamKeys, key)
		put(&w.streamNumbers, key, uint(len(w.streamKeys)))
	}
	return w.streamNumbers[key]
}

// A stream has its next draw ready, so that what depends on a roll need not wait for the arithmetic.
type stream struct {
	number   uint // 0 until it is seeded
	state    uint64
	fraction float64
}

// next is a number from 0 up to 1.
func (s *stream) next() float64 {
	x := s.fraction
	s.state += golden
	s.fraction = float64(int64(mix(s.state)>>11)) / (1 << 53)
	return x
}

// bits is the same draw as next, in full.
func (s *stream) bits() uint64 {
	x := mix(s.state)
	s.next()
	return x
}

// streams are those that one unit has drawn from, which are few of a large game's. Each takes the
// slot of its number if that is free, because a look-up in the map costs more than a roll.
type streams struct {
	slots  [16]stream
	others map[uint]*stream
}

func (t *streams) slot(number uint) *stream { return &t.slots[number%uint(len(t.slots))] }

func (t *streams) close() {
	clear(t.slots[:])
	for _, s := range t.others {
		s.number = 0
	}
}

// stream returns one of the unit's streams, and seeds it if this is its first draw of the run.
func (u *Unit) stream(number uint) *stream {
	w, s := u.w, u.streams.slot(number)
	if s.number != number && s.number != 0 {
		if s = u.streams.others[number]; s == nil {
			s = new(stream)
			put(&u.streams.others, number, s)
		}
	}
	if s.number == 0 {
		s.number, s.state = number, mix(mix(w.luck+uint64(u.place+2)*golden)^w.streamKeys[number-1])
		s.next()
		w.drew = true
	}
	return s
}
