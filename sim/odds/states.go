package odds

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// A State is a number that stands for a list of values.
type State int32

// States numbers lists of values, from 0. The zero value is empty.
type States struct {
	values [][]float64
	ids    map[string]State
	key    []byte
	block  []float64 // memory for the next lists
}

// Find returns the state of some values, and adds it if it is new.
func (s *States) Find(values []float64) State {
	s.key = s.key[:0]
	for _, x := range values {
		s.key = binary.AppendUvarint(s.key, bits.ReverseBytes64(math.Float64bits(x+0))) // a small whole number takes up to three bytes
	}
	id, found := s.ids[string(s.key)]
	if !found {
		if s.ids == nil {
			s.ids = map[string]State{}
		}
		if len(s.block) < len(values) {
			s.block = make([]float64, 64*len(values))
		}
		n := copy(s.block, values)
		id = State(len(s.values))
		s.ids[string(s.key)], s.values, s.block = id, append(s.values, s.block[:n:n]), s.block[n:]
	}
	return id
}

// Values returns the values of a state. Do not modify them.
func (s *States) Values(id State) []float64 { return s.values[id] }

// Len is the number of states.
func (s *States) Len() int { return len(s.values) }
