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
	clauses  clauseTable
	actors   []*actor // by the member's index
	timers   queue.Queue[*actor]
	deciding *actor
	stopped  []*step // those of its steps that are off cooldown, but could not be used

	// skips is false in a plain world, and in one with neighbours, whose targets can change unseen.
	skips bool

	afterEvent []*actor // that retry after the next event
	afterLater []*actor // that retry after an event in a later instant; oldest first
	watchers   watcherSet
}

// An actor is a member as real time sees it.
type actor struct {
	*member
	first      *step               // of its rotation, or nil
	timer      queue.Timer[*actor] // for its next decision
	hasCharges bool                // whether one of its abilities has
	woken      bool                // whether it was woken during its own decision

	awaited        facts.Set // about itself, of which a change wakes it
	watched        facts.Set // about itself, that a targetWatcher reads
	pendingChanges facts.Set // the watched facts that have changed since the watchers were last updated

	watchers *[targetings]targetWatcher // of its side

	inAfterEvent, inAfterLater bool
	waitingSince               gas.Time // in afterLater
}

// A step is one entry of an actor's rotation.
type step struct {
	gas.Action
	next      *step // in the rotation, or nil
	targeting model.Targeting
	condition *dependencies // nil if it has none
	costs     dependencies

	stoppedBy obstacle
	rolledAt  gas.Time // when its condition was last tried, if that has a roll
}

func (s *realTime) add(m *member) {
	if m.actor == nil {
		m.actor = s.newActor(m)
	}
	s.actors = append(s.actors, m.actor)
	s.watchers.inOrder = append(s.watchers.inOrder, m.actor) // A newcomer goes after all others.
	s.startActor(m.actor, len(s.actors)-1)
}

func (s *realTime) newActor(m *member) *actor {
	d, a := s.roster.driver, &actor{member: m, watchers: &s.watchers.all[m.unit.Team()]}
	a.timer.Owner = a
	game, last := s.world.Game(), &a.first
	a.hasCharges = d.HasCharges(m.unit)
	for _, def := range m.unit.Rotation() {
		if ability := &game.Abilities[def.Ability]; !ability.Passive {
			st := &step{Action: d.NewAction(m.unit, def), targeting: ability.Target}
			reads := st.CostReads()
			if st.costs = (dependencies{Reads: reads, outsideClauses: reads.Target, ownOutsideThresholds: reads.Source}); def.If != model.None {
				st.condition = s.clauses.analyze(condition{&game.Formulas[def.If], s.world, d})
			}
			*last, last = st, &st.next
		}
	}
	return a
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
	a.awaited, a.watched, a.pendingChanges, a.inAfterEvent, a.inAfterLater = 0, 0, 0, false, false
	for st := a.first; st != nil; st = st.next {
		st.rolledAt = -1
	}
	a.timer.Priority = int64(order)
	s.roster.driver.Subscribe(a.unit, facts.Readiness)
	s.wake(a)
}

// Next says who decides next, and when.
func (s *realTime) Next() (gas.Time, *gas.Unit) {
	s.watchers.update(s)
	if all := s.timers.All(); len(all) > 0 {
		return all[0].At, all[0].Owner.unit
	}
	return queue.Never, nil
}

// Act has the next actor use the first ready ability of its rotation, again and again.
func (s *realTime) Act() {
	a, now, d := s.timers.All()[0].Owner, s.world.Now(), s.roster.driver
	s.deciding = a
	until := queue.Never // when the next cooldown ends
	for st := s.restart(a); st != nil; {
		if readyAt := st.ReadyAt(); readyAt > now {
			until, st = min(until, readyAt), st.next
		} else if st.Rank() < 1 { // A new rank wakes the actor.
			st = st.next
		} else if st.stoppedBy = s.findObstacle(a, st, now); st.stoppedBy != noObstacle {
			s.stopped, st = append(s.stopped, st), st.next
		} else if st.Use(); a.woken || len(s.stopped) > 0 || !s.skips || a.unit.Busy() || d.Failed() {
			// The earlier steps need another look only if more than their cooldowns stopped them.
			until, st = queue.Never, s.restart(a)
		}
	}
	s.deciding = nil
	if len(s.stopped) > 0 || a.shortOfCost.running || !s.skips {
		until = min(until, s.startWaiting(a, now))
	}
	s.timers.Set(&a.timer, until)
}

// restart begins a pass through an actor's rotation. It returns the first step, or nil if the actor cannot act.
func (s *realTime) restart(a *actor) *step {
	s.stopped, a.woken = s.stopped[:0], false
	if a.unit.Busy() || !a.alive || s.roster.driver.Failed() {
		return nil
	}
	return a.first
}

func (s *realTime) findObstacle(a *actor, st *step, now gas.Time) obstacle {
	if st.BlockedByTag() {
		return blockingTag
	}
	var target *gas.Unit
	if !s.skips || st.targeting == model.Selected {
		target = st.ChooseTarget()
	} else if m := a.target(st.targeting); m != nil {
		target = m.unit
	}
	switch st.Aim(target); {
	case target == nil:
		return noTarget
	case st.condition != nil && (!st.mayTry(now) || !st.ConditionHolds()):
		return falseCondition
	case !st.Affordable():
		return unpaidCost
	case st.UsedAt() == now:
		return usedThisInstant
	}
	return noObstacle
}

// mayTry reports whether a step's condition may be evaluated. One with a roll has one try in each instant.
func (st *step) mayTry(now gas.Time) bool {
	if st.condition.Rolls {
		if st.rolledAt == now {
			return false
		}
		st.rolledAt = now
	}
	return true
}

// wake has an actor decide in this instant.
func (s *realTime) wake(a *actor) {
	a.woken, a.awaited = true, 0
	if now := s.world.Now(); a != s.deciding && a.first != nil && (a.timer.At > now || !a.timer.Queued()) {
		s.timers.Set(&a.timer, now)
	}
}

func (s *realTime) changed(m *member, what facts.Set) {
	a := m.actor
	if what&facts.Presence != 0 && !m.alive {
		m.shortOfCost.set(false, s.world.Now())
	}
	if what&(a.awaited|facts.Readiness|facts.Presence) != 0 {
		s.wake(a)
	}
	if what&(a.watched|facts.Life|facts.Presence) != 0 {
		s.watchers.note(a, what)
	}
}

func (s *realTime) afterScriptedUse() {} // It is an event like any other.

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
