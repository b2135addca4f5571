package fight

import (
	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
)

// A member is a unit of the fight.
type member struct {
	unit          *gas.Unit
	index         int // in the roster
	side, enemies *side
	position      int  // in its side
	alive         bool // as its side last saw it
	shortOfCost   stopwatch

	// What its scheduler has linked for it, which a later run reuses.
	actor     *actor
	turnActor *turnActor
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
		m = &member{unit: u, side: own, enemies: &r.sides[1-u.Team()]}
	}
	if reused {
		r.known[u] = m
	}
	m.index, m.position, m.alive, m.shortOfCost = len(r.members), len(own.members), false, stopwatch{}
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
		m.alive, m.shortOfCost = false, stopwatch{}
		m.side.members = append(m.side.members, m)
		m.side.update(m)
		r.driver.Subscribe(m.unit, facts.Presence)
	}
}

// target is whom the rules would choose for a member's ability, or nil. It is wrong if the world has neighbours.
func (m *member) target(how model.Targeting) *member {
	if how == model.Enemy { // The commonest case is inlined.
		return m.enemies.front
	}
	return m.otherTarget(how)
}

func (m *member) otherTarget(how model.Targeting) *member {
	switch how {
	case model.WeakestEnemy:
		return m.enemies.weakest()
	case model.WeakestAlly:
		return m.side.weakest()
	}
	return m
}
