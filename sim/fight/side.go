package fight

import (
	"math"

	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
)

// A side is one team. It keeps track of its first and its weakest living member, so that choosing
// a target costs the same in a fight of any size.
type side struct {
	driver  *gas.Driver
	members []*member // by position
	living  int
	front   *member // the first alive, or nil

	// ranking is a tournament tree: the members are its leaves, and each node holds the weaker of
	// its two children. It is empty until the weakest is first asked for.
	ranking []rankEntry
}

type rankEntry struct {
	share    float64 // of its life; infinite for the dead
	position int
}

func (s *side) beaten() bool { return s.living == 0 && len(s.members) > 0 }

// update follows a change in a member's life or presence.
func (s *side) update(m *member) {
	switch alive := m.unit.Alive(); {
	case alive == m.alive:
	case alive:
		m.alive = true
		if s.living++; s.front == nil || m.position < s.front.position {
			s.front = m
		}
	default:
		m.alive = false
		if s.living--; s.front == m {
			s.front = s.firstAliveAfter(m)
		}
	}
	if len(s.ranking) == 0 {
		return
	}
	for i, c := len(s.members)+m.position, s.entryOf(m); s.ranking[i] != c; c = s.weaker(i) {
		if s.ranking[i] = c; i == 1 {
			break
		}
		i /= 2
	}
}

func (s *side) firstAliveAfter(m *member) *member {
	for _, next := range s.members[m.position+1:] {
		if next.alive {
			return next
		}
	}
	return nil
}

func (s *side) weakest() *member {
	if s.living <= 1 {
		return s.front
	}
	if n := len(s.members); len(s.ranking) == 0 {
		s.ranking = append(s.ranking, make([]rankEntry, 2*n)...)
		for _, m := range s.members {
			s.ranking[n+m.position] = s.entryOf(m)
			s.driver.Subscribe(m.unit, facts.Life)
		}
		for i := n - 1; i > 0; i-- {
			s.ranking[i] = s.weaker(i)
		}
	}
	return s.members[s.ranking[1].position]
}

func (s *side) entryOf(m *member) rankEntry {
	if !m.alive {
		return rankEntry{math.Inf(1), m.position}
	}
	return rankEntry{s.driver.LifeShare(m.unit), m.position}
}

// weaker compares the two children of a node. Of equally weak ones it takes the first.
func (s *side) weaker(i int) rankEntry {
	a, b := s.ranking[2*i], s.ranking[2*i+1]
	if b.share < a.share || b.share == a.share && b.position < a.position {
		return b
	}
	return a
}
