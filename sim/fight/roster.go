package fight

import (
	"math"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
)

// A member is a unit of the fight.
type member struct {
	unit       *gas.Unit
	index      int // in the roster
	side, foes *side
	position   int  // in its side
	alive      bool // as its side last saw it
	short      stopwatch

	// What its scheduler has linked for it, which a later run reuses.
	actor  *actor
	player *player
}

// A stopwatch adds up the time for which something is true.
type stopwatch struct {
	running      bool
	since, total gas.Time
}

func (s *stopwatch) set(running bool, now gas.Time) {
	if s.running {
		s.total += now - s.since
	}
	s.running, s.since = running, now
}

// A roster is the members of a fight, in the order in which they joined.
type roster struct {
	driver  *gas.Driver
	members []*member
	byPlace []*member // a unit that failed to spawn leaves a gap
	sides   [2]side
	known   map[*gas.Unit]*member // the summons and later waves of all runs so far
}

func (r *roster) memberOf(u *gas.Unit) *member {
	if place := u.Place(); place < len(r.byPlace) {
		return r.byPlace[place]
	}
	return nil
}

// add makes a unit a member. If later runs reuse the unit, they reuse the member too.
func (r *roster) add(u *gas.Unit, reused bool) *member {
	own := &r.sides[u.Team()]
	m := r.known[u]
	if m == nil {
		m = &member{unit: u, side: own, foes: &r.sides[1-u.Team()]}
	}
	if reused {
		r.known[u] = m
	}
	m.index, m.position, m.alive, m.short = len(r.members), len(own.members), false, stopwatch{}
	r.members, own.members = append(r.members, m), append(own.members, m)
	r.byPlace = append(r.byPlace, make([]*member, max(0, u.Place()+1-len(r.byPlace)))...)
	r.byPlace[u.Place()] = m
	own.driver, own.ranking = r.driver, own.ranking[:0]
	r.driver.Subscribe(u, facts.Presence)
	return m
}

// start begins a run with the first few members.
func (r *roster) start(count int) {
	r.members, r.byPlace = r.members[:count], r.byPlace[:count]
	for i := range r.sides {
		s := &r.sides[i]
		s.members, s.living, s.front, s.ranking = s.members[:0], 0, nil, s.ranking[:0]
	}
	for _, m := range r.members {
		m.alive, m.short = false, stopwatch{}
		m.side.members = append(m.side.members, m)
		m.side.update(m)
		r.driver.Subscribe(m.unit, facts.Presence)
	}
}

// target is whom the rules would choose for a member's ability, or nil. It is wrong if the world has neighbours.
func (m *member) target(how model.Targeting) *member {
	if how == model.Enemy { // The commonest case is inlined.
		return m.foes.front
	}
	return m.otherTarget(how)
}

func (m *member) otherTarget(how model.Targeting) *member {
	switch how {
	case model.WeakestEnemy:
		return m.foes.weakest()
	case model.WeakestAlly:
		return m.side.weakest()
	}
	return m
}

// A side is one team. It keeps track of its first and its weakest living member, so that choosing
// a target costs the same in a fight of any size.
type side struct {
	driver  *gas.Driver
	members []*member // by position
	living  int
	front   *member // the first alive, or nil

	// ranking is a tournament tree: the members are its leaves, and each node holds the weaker of
	// its two children. It is empty until the weakest is first asked for.
	ranking []contestant
}

type contestant struct {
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
	for i, c := len(s.members)+m.position, s.contestant(m); s.ranking[i] != c; c = s.weaker(i) {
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
		s.ranking = append(s.ranking, make([]contestant, 2*n)...)
		for _, m := range s.members {
			s.ranking[n+m.position] = s.contestant(m)
			s.driver.Subscribe(m.unit, facts.Life)
		}
		for i := n - 1; i > 0; i-- {
			s.ranking[i] = s.weaker(i)
		}
	}
	return s.members[s.ranking[1].position]
}

func (s *side) contestant(m *member) contestant {
	if !m.alive {
		return contestant{math.Inf(1), m.position}
	}
	return contestant{s.driver.LifeShare(m.unit), m.position}
}

// weaker compares the two children of a node. Of equally weak ones it takes the first.
func (s *side) weaker(i int) contestant {
	a, b := s.ranking[2*i], s.ranking[2*i+1]
	if b.share < a.share || b.share == a.share && b.position < a.position {
		return b
	}
	return a
}
