package player

import (
	"fmt"
	"math"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// The most activities that a player may do in one day, and how many of them may have a fight.
const maxActivities, maxFights = 1_000_000, 20_000

// An Obstacle is the first reason why an activity is not possible.
type Obstacle int

// The obstacles, in the order that they are looked for. A cost that cannot be paid is Cost plus the
// index of its quantity in the activity's Changes.
const (
	possible Obstacle = iota - 1
	If
	Limit
	Lost
	Minutes
	Cost
)

// A Routine is a player who lives day by day.
type Routine struct {
	*Player
	Activities []*Scheduled // as model.Player.Activities lists them
	Reached    []int        // the day on which each milestone was reached, or 0

	// AfterActivity, if it is set, is called after each activity, once the milestones have been looked at.
	AfterActivity func(a *Scheduled, won bool) error

	steps       []step
	milestones  []Formula
	minutes     Formula
	minutesLeft float64
	played      int // days
}

// A Scheduled is an activity of a routine. All steps that name the activity share it.
type Scheduled struct {
	*Activity
	Blocked []float64 // by Obstacle: on how many days it was in the way when the day ended

	condition, limit, tries, minutes Formula
	inPeriod, today, lostToday       float64
	lastObstacle                     Obstacle
	lastCost                         []amount // when it was last found to be possible
}

type step struct {
	*Scheduled
	own      Formula // the step's own condition
	obstacle Obstacle
}

// NewRoutine returns a player with a routine, who must be started before any play.
func NewRoutine(game *model.Game, asset *model.Player) *Routine {
	p := New(game, asset)
	r := &Routine{Player: p, Reached: make([]int, len(asset.Milestones)), minutes: p.link(asset.Minutes, math.Inf(1))}
	scheduled := map[*model.Activity]*Scheduled{}
	for _, a := range asset.Activities() {
		scheduled[a] = &Scheduled{
			Activity: p.Activity(a), Blocked: make([]float64, int(Cost)+len(a.Changes)),
			condition: p.link(a.If, 1), limit: p.link(a.Limit, math.Inf(1)), tries: p.link(a.Tries, 1), minutes: p.link(a.Minutes, 0),
		}
		r.Activities = append(r.Activities, scheduled[a])
	}
	for _, s := range asset.Routine {
		r.steps = append(r.steps, step{Scheduled: scheduled[s.Activity], own: p.link(s.If, 1)})
	}
	for _, m := range asset.Milestones {
		r.milestones = append(r.milestones, p.link(m.Condition, 0))
	}
	return r
}

// Start begins a run, before day 1.
func (r *Routine) Start(seed, run uint64, given ...model.FixedAmount) error {
	r.played = 0
	clear(r.Reached)
	for _, a := range r.Activities {
		a.inPeriod = 0
		clear(a.Blocked)
	}
	if err := r.Player.Start(seed, run, given...); err != nil {
		return fmt.Errorf("%w, for the player %s", err, r.asset.Name)
	}
	return nil
}

// PlayDay plays the next day. An error says who met it, on which day and in which activity.
func (r *Routine) PlayDay() error {
	a, err := r.playDay()
	switch {
	case err == nil:
		r.recordObstacles()
		return nil
	case a != nil:
		err = fmt.Errorf("%w, in the activity %s", err, a.Label())
	}
	return fmt.Errorf("%w, for the player %s on day %d", err, r.asset.Name, r.played)
}

// playDay returns the activity that an error belongs to, if there is one.
func (r *Routine) playDay() (a *Scheduled, err error) {
	for _, a := range r.Activities {
		if a.today, a.lostToday = 0, 0; a.Per != model.Ever && r.played%int(a.Per) == 0 {
			a.inPeriod = 0
		}
	}
	r.played++
	r.day = float64(r.played)
	if r.minutesLeft, err = r.minutes.Eval(); err == nil && r.minutesLeft < 0 {
		err = r.minutes.refuse("at least 0")
	}
	r.minutesLeft *= 1 + formula.Epsilon // so that thirty activities of 0.1 minutes fit in three
	for count, fights := 0, 0; err == nil; count++ {
		if a, err = r.firstPossible(); a == nil || err != nil {
			break
		}
		if a.Fight != nil {
			fights++
		}
		switch {
		case count == maxActivities:
			return r.failRepeated(maxActivities, "activities", func(*Scheduled) bool { return true })
		case fights > maxFights:
			return r.failRepeated(maxFights, "fights", func(a *Scheduled) bool { return a.Fight != nil })
		}
		err = r.do(a)
	}
	return a, err
}

// failRepeated blames a day that has passed a limit on the most frequent of the activities that count towards it.
func (r *Routine) failRepeated(limit int, what string, counts func(*Scheduled) bool) (most *Scheduled, err error) {
	for _, a := range r.Activities {
		if counts(a) && (most == nil || a.today > most.today) {
			most = a
		}
	}
	return most, gas.Errorf(gas.Limit, most.path(), "nothing stops the player from repeating it, so the day has more than the limit of %d %s", limit, what)
}

func (r *Routine) firstPossible() (_ *Scheduled, err error) {
	for i := range r.steps {
		s := &r.steps[i]
		if s.obstacle, err = r.obstacleTo(s); s.obstacle == possible || err != nil {
			return s.Scheduled, err
		}
	}
	return nil, nil
}

// obstacleTo evaluates a formula only if nothing before it is in the way, so an `if` can guard a cost.
func (r *Routine) obstacleTo(s *step) (Obstacle, error) {
	if holds, err := s.own.Eval(); holds == 0 {
		return If, err
	}
	if holds, err := s.condition.Eval(); holds == 0 {
		return If, err
	}
	if limit, err := s.limit.Eval(); s.inPeriod >= limit {
		return Limit, err
	}
	if tries, err := s.tries.Eval(); s.lostToday >= tries {
		return Lost, err
	}
	switch minutes, err := s.minutes.Eval(); {
	case minutes < 0:
		return Minutes, s.minutes.refuse("at least 0")
	case minutes > r.minutesLeft || err != nil:
		return Minutes, err
	}
	cost, err := s.evalCost()
	for i := range cost {
		if !cost[i].affordable() {
			return Cost + Obstacle(cost[i].change), nil
		}
	}
	s.lastCost = cost
	return possible, err
}

func (r *Routine) do(a *Scheduled) error {
	r.minutesLeft -= a.minutes.value
	a.inPeriod++
	a.today++
	won, err := a.doFor(a.lastCost)
	if !won {
		a.lostToday++
	}
	for i := 0; i < len(r.milestones) && err == nil; i++ {
		if r.Reached[i] == 0 {
			var holds float64
			if holds, err = r.milestones[i].Eval(); holds != 0 {
				r.Reached[i] = r.played
			}
		}
	}
	if r.AfterActivity != nil && err == nil {
		return r.AfterActivity(a, won)
	}
	return err
}

// recordObstacles counts one obstacle for each activity. If several steps name it, that is the obstacle of the one that got furthest.
func (r *Routine) recordObstacles() {
	for _, a := range r.Activities {
		a.lastObstacle = If
	}
	for i := range r.steps {
		r.steps[i].lastObstacle = max(r.steps[i].lastObstacle, r.steps[i].obstacle)
	}
	for _, a := range r.Activities {
		a.Blocked[a.lastObstacle]++
	}
}
