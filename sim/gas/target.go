package gas

import (
	"math"

	"gasctl/model"
)

const targetings = int(model.WeakestAlly) + 1

// choose picks an ability's target, or nil. Of equally weak ones it takes the first.
func (u *Unit) choose(how model.Targeting) *Unit {
	if how == model.Enemy && u.foes != nil {
		return u.foes.front
	}
	return u.search(how)
}

func (u *Unit) search(how model.Targeting) (chosen *Unit) {
	switch {
	case how == model.Self:
		return u
	case u.foes != nil && how == model.WeakestAlly:
		return u.side.weakest()
	case u.foes != nil:
		return u.foes.weakest()
	}
	least := math.Inf(1)
	for _, other := range u.w.around(u) {
		if !u.reaches(other, how == model.WeakestAlly) {
			continue
		}
		if how == model.Enemy {
			return other
		}
		if share := other.life().share(); share < least {
			chosen, least = other, share
		}
	}
	return chosen
}

// reaches reports whether another unit is alive, and an ally or else an enemy.
func (u *Unit) reaches(other *Unit, ally bool) bool {
	return other != nil && other.w == u.w && other.state != dead && (other.team == u.team) == ally
}

// A side is one team of a fight. It keeps track of who is first and who is weakest, so that no
// choice of a target has to go through its units.
type side struct {
	units    []*Unit // by seat
	living   int
	front    *Unit     // the first alive, or nil
	ranking  []contest // a tournament whose leaves are the units; empty until it is needed
	lookouts [targetings]lookout
}

// A contest holds the weakest unit below it.
type contest struct {
	share float64 // infinite for the dead
	seat  int
}

// muster takes stock of the units at the start of a run.
func (s *side) muster(foes *side) {
	s.living, s.front, s.ranking = 0, nil, s.ranking[:0]
	for how := range s.lookouts {
		s.lookouts[how].how, s.lookouts[how].scout = model.Targeting(how), nil
	}
	for seat, u := range s.units {
		u.side, u.seat = s, seat
		for st := u.rotation; st != nil; st = st.next {
			st.rolledAt = -1
		}
		if !u.w.plain && u.w.neighbours == nil {
			u.foes = foes
		}
		if u.state != dead {
			s.rise(u)
		}
	}
}

func (s *side) beaten() bool { return s.living == 0 && len(s.units) > 0 }

func (s *side) rise(u *Unit) {
	if s.living++; s.front == nil || u.seat < s.front.seat {
		s.front = u
	}
}

func (s *side) fall(u *Unit) {
	if s.living--; s.front != u {
		return
	}
	s.front = nil
	for _, next := range s.units[u.seat+1:] {
		if next.state != dead {
			s.front = next
			return
		}
	}
}

// fateChanged follows a death or a revival.
func (u *Unit) fateChanged() {
	w, s := u.w, u.side
	if s == nil {
		return
	}
	if u.state == dead {
		s.fall(u)
	} else {
		s.rise(u)
	}
	s.rerank(u, u.life())
	w.fated = true
	w.notify()
	u.wake()
}

func (s *side) weakest() *Unit {
	if s.living == 0 {
		return nil
	}
	if n := len(s.units); len(s.ranking) == 0 {
		s.ranking = append(s.ranking, make([]contest, 2*n)...)
		for _, u := range s.units {
			s.ranking[n+u.seat] = u.contestant(u.life())
		}
		for i := n - 1; i > 0; i-- {
			s.ranking[i] = s.winner(i)
		}
	}
	return s.units[s.ranking[1].seat]
}

func (u *Unit) contestant(life *pool) contest {
	if u.state == dead {
		return contest{math.Inf(1), u.seat}
	}
	return contest{life.share(), u.seat}
}

func (s *side) winner(i int) contest {
	a, b := s.ranking[2*i], s.ranking[2*i+1]
	if b.share < a.share || b.share == a.share && b.seat < a.seat {
		return b
	}
	return a
}

// rerank follows a change in a unit's life.
func (s *side) rerank(u *Unit, life *pool) {
	if len(s.ranking) == 0 {
		return
	}
	weakest := s.ranking[1].seat
	for i, c := len(s.units)+u.seat, u.contestant(life); s.ranking[i] != c; c = s.winner(i) {
		if s.ranking[i] = c; i == 1 {
			break
		}
		i /= 2
	}
	if s.ranking[1].seat != weakest {
		u.w.notify()
	}
}
