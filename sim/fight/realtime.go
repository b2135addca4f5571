package fight

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
	"gasctl/sim/internal/queue"
)

// realTime is the scheduler under which each member acts as soon as it can.
type realTime struct {
	world    *gas.World
	roster   *roster
	analyzer analyzer
	actors   []*actor // by the member's index
	timers   queue.Queue[*actor]
	deciding *actor

	// skips is false in a plain world, and in one with neighbours, whose targets can change unseen.
	skips bool

	afterEvent []*actor // that retry after the next event
	afterLater []*actor // that retry after an event in a later instant; oldest first
	watchers   watchers
}

// An actor is a member as real time sees it.
type actor struct {
	*member
	steps []step
	timer queue.Timer[*actor] // for its next decision
	woken bool                // whether it was woken during its own decision
	wait  wait                // of the decision in progress

	awaited facts.Set // about itself, of which a change wakes it
	watched facts.Set // about itself, that a targetWatcher reads
	news    facts.Set // those of the watched that have changed since the watchers last looked

	inAfterEvent, inAfterLater bool
	waitingSince               gas.Time // in afterLater
}

// A step is one entry of an actor's rotation.
type step struct {
	*gas.Action
	*stepDependencies
	rolledAt gas.Time // when its condition was last tried, if that has a roll
}

func newRealTime(w *gas.World, r *roster) *realTime {
	return &realTime{world: w, roster: r}
}

func (s *realTime) add(m *member) {
	d, a := s.roster.driver, &actor{member: m}
	a.timer.Owner = a
	for _, action := range d.Rotation(m.unit) {
		a.steps = append(a.steps, step{Action: action, stepDependencies: s.analyzer.step(d, action)})
	}
	s.actors = append(s.actors, a)
	s.watchers.inOrder = append(s.watchers.inOrder, a) // A newcomer goes after all others.
	s.startActor(a, len(s.actors)-1)
}

func (s *realTime) remove(from int) { s.actors = s.actors[:from] }

func (s *realTime) start() {
	d := s.roster.driver
	s.skips = d.AllowsShortcuts()
	s.timers.Clear()
	s.afterEvent, s.afterLater = s.afterEvent[:0], s.afterLater[:0]
	s.watchers.start(len(s.actors))
	for _, a := range s.actors {
		s.watchers.inOrder[d.Order(a.unit)] = a
		s.startActor(a, d.Order(a.unit))
	}
}

func (s *realTime) startActor(a *actor, order int) {
	a.awaited, a.watched, a.news, a.inAfterEvent, a.inAfterLater = 0, 0, 0, false, false
	for i := range a.steps {
		a.steps[i].rolledAt = -1
	}
	a.timer.Priority = int64(order)
	s.roster.driver.Subscribe(a.unit, facts.Readiness)
	s.wake(a)
}

// Next says who decides next, and when.
func (s *realTime) Next() (gas.Time, *gas.Unit) {
	if s.watchers.pending {
		s.watchers.update(s)
	}
	if all := s.timers.All(); len(all) > 0 {
		return all[0].At, all[0].Owner.unit
	}
	return queue.Never, nil
}

// Act has the next actor use the first ready ability of its rotation, again and again.
func (s *realTime) Act() {
	a, now := s.timers.All()[0].Owner, s.world.Now()
	s.deciding = a
	until, again := s.tryRotation(a, now)
	for again {
		until, again = s.tryRotation(a, now)
	}
	s.deciding = nil
	if a.wait.blocked || a.short.running {
		until = min(until, s.startWaiting(a, now))
	}
	s.timers.Set(&a.timer, until)
}

// tryRotation goes through an actor's steps once. It returns when the next cooldown ends, or
// whether a use has made it necessary to start again from the first step.
func (s *realTime) tryRotation(a *actor, now gas.Time) (until gas.Time, again bool) {
	d := s.roster.driver
	a.wait, a.woken, until = wait{blocked: !s.skips}, false, queue.Never
	if a.unit.Busy() || !a.alive || d.Failed() {
		return until, false
	}
	for i := 0; i < len(a.steps); i++ {
		st := &a.steps[i]
		switch {
		case st.ReadyAt() > now:
			until = min(until, st.ReadyAt())
			continue
		case !s.isUsable(a, st, now):
			continue
		case st.UsedAt() == now:
			until = min(until, a.wait.forNextInstant(st, now))
			continue
		}
		st.Use()
		// The earlier steps need another look only if more than their cooldowns stopped them.
		if a.woken || a.wait.blocked || a.unit.Busy() || d.Failed() {
			return until, true
		}
		i-- // to note its cooldown
	}
	return until, false
}

// isUsable tries a step that is off cooldown. If it cannot be used, the actor's wait says why.
func (s *realTime) isUsable(a *actor, st *step, now gas.Time) bool {
	if st.Rank() < 1 { // A new rank wakes the actor.
		return false
	}
	if st.BlockedByTag() {
		a.wait.blocked, a.wait.own = true, a.wait.own|facts.Tags
		return false
	}
	var target *gas.Unit
	if !s.skips {
		target = st.ChooseTarget()
	} else if m := a.target(st.targeting); m != nil {
		target = m.unit
	}
	switch st.Aim(target); {
	case target == nil:
		s.waitOn(a, st, &onAnyTarget)
	case st.condition != nil && !st.tryCondition(now):
		s.waitOn(a, st, st.condition)
	case !st.Affordable():
		s.waitOnCosts(a, st)
	default:
		return true
	}
	return false
}

// tryCondition evaluates a step's condition. One with a roll has one try in each instant.
func (st *step) tryCondition(now gas.Time) bool {
	if st.condition.Rolls {
		if st.rolledAt == now {
			return false
		}
		st.rolledAt = now
	}
	return st.ConditionHolds()
}

// wake has an actor decide in this instant.
func (s *realTime) wake(a *actor) {
	a.woken, a.awaited = true, 0
	if now := s.world.Now(); a != s.deciding && len(a.steps) > 0 && (a.timer.At > now || !a.timer.Queued()) {
		s.timers.Set(&a.timer, now)
	}
}

func (s *realTime) changed(m *member, what facts.Set) {
	a := s.actors[m.index]
	if what&facts.Presence != 0 && !m.alive {
		m.short.set(false, s.world.Now())
	}
	if what&(a.awaited|facts.Readiness|facts.Presence) != 0 {
		s.wake(a)
	}
	if what&(a.watched|facts.Life|facts.Presence) != 0 {
		s.watchers.note(a, what)
	}
}

// AfterEvent wakes the actors that cannot tell what they are waiting for.
func (s *realTime) AfterEvent() {
	if len(s.afterEvent)+len(s.afterLater) == 0 {
		return
	}
	for _, a := range s.afterEvent {
		a.inAfterEvent = false
		s.wake(a)
	}
	s.afterEvent = s.afterEvent[:0]
	woken := 0
	for ; woken < len(s.afterLater) && s.afterLater[woken].waitingSince < s.world.Now(); woken++ {
		s.afterLater[woken].inAfterLater = false
		s.wake(s.afterLater[woken])
	}
	if woken > 0 {
		s.afterLater = slices.Delete(s.afterLater, 0, woken)
	}
}

// targetings is how many ways there are to choose a target.
const targetings = int(model.WeakestAlly) + 1
