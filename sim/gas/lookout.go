package gas

import (
	"math/bits"

	"gasctl/model"
)

// A lookout watches, for a whole side, the unit that one kind of targeting chooses. It works each
// clause out once for all, so a hit costs the same however many units are waiting for
// `target.Health < 20% * target.MaxHealth`. When an answer changes they are woken one after
// another, in their order, because the first few will often change it back.
type lookout struct {
	how     model.Targeting
	scout   *Unit // any of the side; nil until somebody waits here in this run
	target  *Unit
	answers []answer // by the clause's number

	loose   facts // of which any change wakes at once, as does another target
	loosely unitSet
}

// An answer is what a clause says of the target. It is kept up only while somebody waits on it.
type answer struct {
	*clause
	value   float64
	waiters [2]unitSet // by the value that stopped them
}

func (a *answer) awaited() bool { return a.waiters[0].count+a.waiters[1].count > 0 }

// post has a unit woken when the lookout sees a change that is of interest.
func (l *lookout) post(u, target *Unit, on *interest) {
	if l.target = target; l.scout == nil {
		l.open(u)
	}
	loose := on.loose &^ factClock
	for _, c := range on.clauses {
		a := &l.answers[c.number]
		if !a.awaited() {
			a.clause, a.value = c, c.ask(target)
		}
		if failed(a.value) {
			loose |= c.reads
		} else {
			a.waiters[int(a.value)&1].add(u)
		}
	}
	if loose != 0 {
		l.loose |= loose
		l.loosely.add(u)
	}
	if target != nil {
		target.observed |= on.reads.target &^ factClock
	}
}

// report keeps a change of the unit for the lookouts.
func (u *Unit) report(what facts) {
	if u.news == 0 {
		u.w.newsworthy = append(u.w.newsworthy, u)
	}
	u.news |= what
	u.w.notify()
}

// lookOut has the lookouts take in the news, and each wake the next unit whose answer has changed.
func (w *World) lookOut() {
	if w.hasNews {
		w.takeNews()
	}
}

func (w *World) takeNews() {
	w.hasNews = false
	for _, l := range w.lookouts {
		l.look(w)
	}
	for _, u := range w.newsworthy {
		u.news = 0
	}
	w.newsworthy = w.newsworthy[:0]
}

func (l *lookout) look(w *World) {
	target, news := l.scout.choose(l.how), ^facts(0)
	if target == l.target {
		if target == nil {
			return
		}
		news = target.news
	}
	if l.target = target; news&l.loose != 0 {
		l.loose = 0
		l.loosely.wakeAll(w)
	}
	for i := range l.answers {
		a := &l.answers[i]
		if !a.awaited() {
			continue
		}
		if a.value = a.of(target, news); failed(a.value) {
			a.waiters[0].wakeAll(w)
			a.waiters[1].wakeAll(w)
		} else if changed := &a.waiters[1-int(a.value)]; changed.count > 0 {
			changed.wakeFirst(w)
			w.hasNews = w.hasNews || changed.count > 0 // for after the next decision
		}
	}
}

// of is the answer for a target, after some news of it.
func (a *answer) of(target *Unit, news facts) float64 {
	switch {
	case target == nil:
		return unset
	case news&a.reads == 0:
		return a.value
	}
	target.observed |= a.reads
	return a.ask(target)
}

// open readies the lookout when the first unit of a run waits there.
func (l *lookout) open(scout *Unit) {
	w := scout.w
	if l.answers == nil {
		l.answers = make([]answer, len(w.clauses))
	}
	l.scout, l.loose, w.lookouts = scout, 0, append(w.lookouts, l)
	l.loosely.reset(w)
	for i := range l.answers {
		l.answers[i].waiters[0].reset(w)
		l.answers[i].waiters[1].reset(w)
	}
}

// A unitSet is units of a fight, as a bit for each place in their order.
type unitSet struct {
	words []uint64
	count int
}

func (s *unitSet) add(u *Unit) {
	if word, bit := &s.words[u.order>>6], uint64(1)<<(u.order&63); *word&bit == 0 {
		*word |= bit
		s.count++
	}
}

func (s *unitSet) reset(w *World) {
	if s.words == nil {
		s.words = make([]uint64, len(w.units)>>6+1)
	}
	clear(s.words)
	s.count = 0
}

// wakeFirst takes the first unit out and wakes it. It passes over the restless: they have tried
// since the last event, and another try would draw their rolls again.
func (s *unitSet) wakeFirst(w *World) {
	for i := 0; s.count > 0; i++ {
		for s.words[i] != 0 {
			u := w.fight.inOrder[i<<6+bits.TrailingZeros64(s.words[i])]
			s.words[i] &= s.words[i] - 1
			if s.count--; !u.restless {
				u.wake()
				return
			}
		}
	}
}

func (s *unitSet) wakeAll(w *World) {
	for s.count > 0 {
		s.wakeFirst(w)
	}
}
