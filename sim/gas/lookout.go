package gas

import (
	"fmt"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A lookout watches, for a whole side, the unit that one kind of targeting chooses. It wakes its
// waiters only when an answer may have changed, so a hit costs the same however many are waiting
// for `target.Health < 20% * target.MaxHealth`.
type lookout struct {
	waiters []*Unit
	target  *Unit
	answers []answer
	reads   facts // that the answers read
	loose   facts // of which any change wakes, as does another target
}

// A clause is a part of a condition that is true or false, and reads nothing but the target.
type clause struct {
	term
	reads facts
}

type answer struct {
	*clause
	value float64
}

// post has a unit woken when the lookout sees a change that is of interest.
func (l *lookout) post(u *Unit, how model.Targeting, target *Unit, on *interest) {
	if !u.posted[how] {
		u.posted[how] = true
		l.waiters = append(l.waiters, u)
	}
	l.loose |= on.loose
	if l.target = target; target == nil {
		return
	}
	for _, c := range on.clauses {
		if !slices.ContainsFunc(l.answers, func(a answer) bool { return a.clause == c }) {
			l.answers, l.reads = append(l.answers, answer{c, c.ask(target)}), l.reads|c.reads
		}
	}
	target.observed |= l.reads | l.loose&^factClock
}

// ask works a clause out, or gives NaN. A failure is no error here: the condition may never come to it.
func (c *clause) ask(target *Unit) float64 {
	w := target.w
	if w.err != nil {
		return unset
	}
	w.lenient = true
	x := c.eval(&target.self)
	if w.lenient = false; w.missed.linker != nil || w.err != nil {
		x, w.missed, w.err = unset, fault{}, nil
	}
	return x
}

// lookOut has the lookouts take in the news of an event.
func (w *World) lookOut() {
	if !w.hasNews {
		return
	}
	w.hasNews = false
	for i := range w.fight.sides {
		for how := range model.Targeting(targetings) {
			if l := &w.fight.sides[i].lookouts[how]; len(l.waiters) > 0 && l.seesChange(l.waiters[0].choose(how)) {
				l.wakeWaiters(how)
			}
		}
	}
	for _, u := range w.newsworthy {
		u.news = 0
	}
	w.newsworthy = w.newsworthy[:0]
}

// seesChange looks at the unit that is the target now.
func (l *lookout) seesChange(target *Unit) bool {
	switch {
	case target == nil || l.target == nil:
		return target != l.target
	case target != l.target && l.loose != 0, target.news&l.loose != 0:
		return true
	}
	for _, a := range l.answers {
		if (target != l.target || target.news&a.reads != 0) && a.ask(target) != a.value {
			return true
		}
	}
	l.target = target
	target.observed |= l.reads
	return false
}

func (l *lookout) wakeWaiters(how model.Targeting) {
	for _, u := range l.waiters {
		u.posted[how] = false
		u.wake()
	}
	l.reset()
}

func (l *lookout) reset() { *l = lookout{waiters: l.waiters[:0], answers: l.answers[:0]} }

// report keeps a change of the unit for the lookouts.
func (u *Unit) report(what facts) {
	if u.news == 0 {
		u.w.newsworthy = append(u.w.newsworthy, u)
	}
	u.news, u.w.hasNews = u.news|what, true
}

// clauses finds the largest clauses of a condition, and what it reads of the target outside them.
func (l *linker) clauses() (all []*clause, loose facts) {
	var visit func(i int32)
	visit = func(i int32) {
		if i == formula.None {
			return
		}
		n := &l.formula.Nodes[i]
		if text, reads, ok := l.aboutTarget(i); ok && reads != 0 && n.Type == formula.Boolean && n.Op != formula.OpKey {
			// Units of many kinds tend to ask the same, and then share the work.
			if l.w.clauses[text] == nil {
				put(&l.w.clauses, text, &clause{l.node(i), reads})
			}
			all = append(all, l.w.clauses[text])
			return
		}
		if n.Side == formula.Target {
			loose |= factsOf(n)
		}
		visit(n.A)
		visit(n.B)
		visit(n.C)
	}
	visit(int32(len(l.formula.Nodes) - 1))
	return all, loose
}

// aboutTarget reports whether a node depends on nothing but the target. If so, text stands for it.
func (l *linker) aboutTarget(i int32) (text string, reads facts, ok bool) {
	if i == formula.None {
		return "", 0, true
	}
	n := &l.formula.Nodes[i]
	switch reads = factsOf(n); {
	case n.Op.ReadsUnit():
		ok = n.Side == formula.Target && reads&factClock == 0
	case n.Op >= formula.OpCurve:
		ok = n.Op != formula.OpSum && !n.Op.IsRoll()
	default:
		ok = n.Op == formula.OpNumber || n.Op == formula.OpText
	}
	text = fmt.Sprintf("(%d %d %v %q", n.Op, n.ID, n.Number, n.Text)
	for _, operand := range []int32{n.A, n.B, n.C} {
		part, more, partOK := l.aboutTarget(operand)
		text, reads, ok = text+" "+part, reads|more, ok && partOK
	}
	return text + ")", reads, ok
}
