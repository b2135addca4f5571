package gas

import (
	"math"
	"slices"

	"gasctl/model"
)

// savedTurns is what a save has in addition if its game has turns.
type savedTurns struct {
	Order    string  `json:"order"`
	Distance float64 `json:"distance,omitempty"`
	// Progress is there if all the units of the world were saved.
	Progress *savedProgress `json:"progress,omitempty"`
}

// savedProgress is how far the round and the turn have come.
type savedProgress struct {
	Acting    *int  `json:"acting,omitempty"`
	IsExtra   bool  `json:"is_extra,omitempty"`
	Acted     bool  `json:"acted,omitempty"`
	Extra     []int `json:"extra,omitempty"`
	Round     []int `json:"round,omitempty"` // those who have yet to take their turn
	RoundOpen bool  `json:"round_open,omitempty"`
	NextRound Time  `json:"next_round,omitempty"` // from now

	Rest float64 `json:"rest,omitempty"` // of the present time; see preciseTime
}

// savedTurnPosition is a unit's place in the order of turns.
type savedTurnPosition struct {
	Initiative *float64 `json:"initiative,omitempty"`
	Priority   float64  `json:"priority,omitempty"`
	Left       float64  `json:"left,omitempty"`
	Advanced   int64    `json:"advanced,omitempty"` // orders those that have been advanced to 0
}

// savedTurnFlags are the turnMarks of an effect. The oldest effect of a save has the age 0.
type savedTurnFlags struct {
	Landed    bool  `json:"landed,omitempty"`
	Refreshed bool  `json:"refreshed,omitempty"`
	Age       int64 `json:"age,omitempty"`
}

// saveTurns adds the state of turns to a save of some units.
func (s *saver) saveTurns(saved *SavedUnits, units []*Unit) {
	w, t := s.w, &s.w.turns
	settings := &w.game.Turns
	saved.Turns = &savedTurns{Order: settings.Order.Words()[settings.Order], Distance: settings.Distance}
	oldest := int64(math.MaxInt64)
	for in := range s.refs {
		oldest = min(oldest, in.turnFlags.age)
	}
	for in, at := range s.refs {
		saved.Units[at.Unit].Effects[at.Effect].Marks = savedTurnFlags{in.turnFlags.landed, in.turnFlags.refreshed, in.turnFlags.age - oldest}
	}
	for i, u := range units {
		pace := &saved.Units[i].Pace
		if pace.Priority, pace.Advanced = u.turn.priority, u.turn.gauge.advanced; u.turn.hasInitiative {
			pace.Initiative = new(u.turn.initiative)
		}
		if settings.Order == model.Gauge {
			pace.Left = t.order.left(u)
		}
	}
	if len(units) < len(w.units) {
		return
	}
	p := &savedProgress{IsExtra: t.isExtra, Acted: t.acted, Extra: s.unitIndexes(t.extra), Rest: t.order.preciseNow(w).rest}
	if t.unit != nil && !t.unit.removed {
		p.Acting = new(s.index[t.unit])
	}
	if settings.Order != model.Gauge {
		p.Round, p.RoundOpen, p.NextRound = s.unitIndexes(t.order.queue), t.order.roundOpen, t.order.nextRound(w)-w.now
	}
	saved.Turns.Progress = p
}

// turnsAreValid reports whether SaveUnits can have written the state of turns.
func (s *SavedUnits) turnsAreValid() bool {
	const maxCount = 1 << 48
	for _, u := range s.Units {
		if !(u.Pace.Left >= 0) || u.Pace.Advanced < 0 || u.Pace.Advanced > maxCount ||
			slices.ContainsFunc(u.Effects, func(e savedEffect) bool { return e.Marks.Age < 0 || e.Marks.Age > maxCount }) {
			return false
		}
	}
	if s.Turns == nil || s.Turns.Progress == nil {
		return true
	}
	p := s.Turns.Progress
	notWhole := func(i int) bool { return i < 0 || i >= len(s.Units) || s.Units[i].Other != nil }
	return (p.Acting == nil || !notWhole(*p.Acting)) && !slices.ContainsFunc(slices.Concat(p.Extra, p.Round), notWhole) &&
		len(slices.Compact(slices.Sorted(slices.Values(p.Round)))) == len(p.Round) && p.NextRound >= 0 && p.NextRound <= Turn && math.Abs(p.Rest) <= 0.5
}

// restoreTurns follows the rest of restoring. The serial is the last one from before it.
func (r *restorer) restoreTurns(serial int64) {
	w, saved := r.w, r.saved.Turns
	settings := &w.game.Turns
	was, is := settings.Order.Words()[model.RealTime], settings.Order.Words()[settings.Order]
	if saved != nil {
		was = saved.Order
	}
	others := len(w.units) // those that were in the world already
	for i := range r.saved.Units {
		if r.saved.Units[i].Other == nil {
			others--
		}
	}
	if was == is && w.turnBased && saved.Progress != nil && w.turns.unit == nil && others == 0 {
		r.restoreProgress(saved.Progress)
	}
	for i, u := range r.units {
		if r.saved.Units[i].Other != nil {
			continue
		}
		switch {
		case (saved != nil) != w.turnBased:
			r.adjust(u, "turns", "the order was %s and is now %s, so its times now count %s", was, is, w.timeUnit())
		case was != is:
			r.adjust(u, "turns", "the order was %s and is now %s, so it enters as a newcomer", was, is)
		case w.turnBased && u.vitality != dead:
			r.restoreTurnPosition(u, &r.saved.Units[i].Pace)
		}
	}
	if !w.turnBased || saved == nil {
		return
	}
	for at, in := range r.effects {
		m := r.saved.Units[at.Unit].Effects[at.Effect].Marks
		in.turnFlags = turnFlags{m.Landed, m.Refreshed, serial + 1 + m.Age}
		w.instances.serial = max(w.instances.serial, in.turnFlags.age)
	}
}

func (r *restorer) restoreTurnPosition(u *Unit, saved *savedTurnPosition) {
	o, settings := &r.w.turns.order, &r.w.game.Turns
	if u.turn.priority = saved.Priority; saved.Initiative != nil {
		u.turn.initiative, u.turn.hasInitiative = *saved.Initiative, true
	}
	if settings.Order != model.Gauge {
		return
	}
	left := saved.Left
	if was := r.saved.Turns.Distance; was != settings.Distance && was > 0 {
		left *= settings.Distance / was
	}
	if r.w.finite(left) {
		u.turn.gauge.advanced, o.advances = saved.Advanced, max(o.advances, saved.Advanced)
		o.setGauge(u, left, u.turn.speed)
	}
}

// restoreProgress goes on with the round and the turn of the save, in a world that has no other units.
func (r *restorer) restoreProgress(p *savedProgress) {
	t := &r.w.turns
	living := func(into []*Unit, indexes []int) []*Unit {
		for _, i := range indexes {
			if r.units[i].vitality != dead {
				into = append(into, r.units[i])
			}
		}
		return into
	}
	if t.extra = living(t.extra, p.Extra); p.Acting != nil {
		t.unit, t.isExtra, t.acted = r.units[*p.Acting], p.IsExtra, p.Acted
	}
	if t.order.clock = (preciseTime{r.w.now, p.Rest}); r.w.game.Turns.Order != model.Gauge {
		t.order.queue, t.order.roundOpen, t.order.lastRound = living(t.order.queue, p.Round), p.RoundOpen, r.w.now+p.NextRound-Turn
	}
}
