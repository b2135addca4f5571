package fight

import (
	"math"

	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// A watcherSet holds the targetWatchers of a fight.
type watcherSet struct {
	all     [2][targetings]targetWatcher // by team, and by how the target is chosen
	active  []*targetWatcher             // those that have had a waiter in this run
	inOrder []*actor                     // in which actors go within an instant
	changed []*actor                     // those that have pendingChanges
	pending bool                         // whether there are pendingChanges, or someone is still to be woken
}

// A targetWatcher watches, for a whole side, the unit that one kind of targeting chooses. It evaluates
// each clause once for all, so a hit costs the same however many actors wait for the target to be low.
// When an answer changes they are woken one at a time, because the first few will often change it back.
type targetWatcher struct {
	chooser   *member // any member of the side; nil until the watcher is active
	targeting model.Targeting
	target    *member
	answers   []answer // by the clause's index

	// Those who read the target outside clauses are woken by any change of these facts, and by a new target.
	otherFacts   facts.Set
	otherWaiters actorSet
}

// An answer is what a clause says of the target. It is kept up to date only while it has waiters.
type answer struct {
	*clause
	value   float64     // 0, 1, or NaN if the clause fails
	waiters [2]actorSet // by the value that stopped them
}

func (a *answer) hasWaiters() bool { return a.waiters[0].count+a.waiters[1].count > 0 }

func (ws *watcherSet) start(actors int) {
	for _, w := range ws.active {
		w.chooser, w.otherFacts = nil, 0
		w.otherWaiters.clear()
		for i := range w.answers {
			w.answers[i].waiters[0].clear()
			w.answers[i].waiters[1].clear()
		}
	}
	ws.active, ws.changed, ws.pending, ws.inOrder = ws.active[:0], ws.changed[:0], false, ws.inOrder[:actors]
}

// add has an actor woken when its target changes in a way that matters to it.
func (ws *watcherSet) add(s *realTime, a *actor, how model.Targeting, on *dependencies) {
	w := &a.watchers[how]
	if w.chooser == nil {
		w.chooser, w.targeting, w.target, ws.active = a.member, how, a.target(how), append(ws.active, w)
	}
	other := on.outsideClauses &^ facts.Clock
	for _, c := range on.clauses {
		if c.index >= len(w.answers) {
			w.answers = append(w.answers, make([]answer, c.index+1-len(w.answers))...)
		}
		answer := &w.answers[c.index]
		if !answer.hasWaiters() {
			answer.clause, answer.value = c, c.eval(w.target.unit, w.target.unit, 1)
		}
		if math.IsNaN(answer.value) {
			other |= c.reads
		} else {
			answer.waiters[int(answer.value)&1].add(a)
		}
	}
	if other != 0 {
		w.otherFacts |= other
		w.otherWaiters.add(a)
	}
	if what := on.Target &^ facts.Clock; w.target != nil && w.target.actor.watched&what != what {
		s.watch(w.target, what)
	}
}

// watch has changes of some facts about a member reported to the watchers.
func (s *realTime) watch(m *member, what facts.Set) {
	m.actor.watched |= what
	s.roster.driver.Subscribe(m.unit, what)
}

// note keeps a change of an actor until the next update.
func (ws *watcherSet) note(a *actor, what facts.Set) {
	if len(ws.active) == 0 {
		return
	}
	if a.pendingChanges == 0 {
		ws.changed = append(ws.changed, a)
	}
	a.pendingChanges, ws.pending = a.pendingChanges|what, true
}

// update has each watcher take in the pending changes, and wake the next actor whose answer has changed.
func (ws *watcherSet) update(s *realTime) {
	if ws.pending {
		ws.updateAll(s)
	}
}

func (ws *watcherSet) updateAll(s *realTime) {
	ws.pending = false
	for _, w := range ws.active {
		w.update(s)
	}
	for _, a := range ws.changed {
		a.pendingChanges = 0
	}
	ws.changed = ws.changed[:0]
}

func (w *targetWatcher) update(s *realTime) {
	target, changes := w.chooser.target(w.targeting), ^facts.Set(0)
	if target == w.target {
		if target == nil {
			return
		}
		changes = target.actor.pendingChanges
	}
	if w.target = target; changes&w.otherFacts != 0 {
		w.otherFacts = 0
		w.otherWaiters.wakeAll(s)
	}
	for i := range w.answers {
		a := &w.answers[i]
		switch {
		case !a.hasWaiters():
			continue
		case target == nil:
			a.value = math.NaN()
		case changes&a.reads != 0:
			s.watch(target, a.reads)
			a.value = a.eval(target.unit, target.unit, 1)
		}
		if math.IsNaN(a.value) {
			a.waiters[0].wakeAll(s)
			a.waiters[1].wakeAll(s)
		} else if outdated := &a.waiters[1-int(a.value)]; outdated.count > 0 {
			outdated.wakeFirst(s)
			s.watchers.pending = s.watchers.pending || outdated.count > 0
		}
	}
}
