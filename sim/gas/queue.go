package gas

// A phase is a part of an instant. Decisions come after them all.
type phase uint8

const (
	ticking phase = iota
	expiring
	landing // and finishing casts
	scripting
)

// A timer is something that can be in a queue.
type timer struct {
	serial   int64
	phase    phase
	slot     uint // in the queue, counted from 1; 0 if it is not there
	unit     *Unit
	instance *instance
}

type entry struct {
	at Time
	*timer
}

func (e entry) before(other entry) bool {
	switch {
	case e.at != other.at:
		return e.at < other.at
	case e.phase != other.phase:
		return e.phase < other.phase
	case e.unit != other.unit:
		return e.unit.order < other.unit.order
	}
	return e.serial < other.serial
}

// A queue is a binary heap of timers.
type queue struct {
	entries []entry
	next    Time // of the first entry, or never
}

func (q *queue) at(t *timer) Time {
	if t.slot == 0 {
		return never
	}
	return q.entries[t.slot-1].at
}

// set adds or moves a timer.
func (q *queue) set(t *timer, at Time) {
	e, slot := entry{at, t}, t.slot
	if slot == 0 {
		q.entries = append(q.entries, e)
		slot = uint(len(q.entries))
	}
	heap := q.entries
	for slot > 1 && e.before(heap[slot>>1-1]) {
		parent := heap[slot>>1-1]
		heap[slot-1], parent.slot = parent, slot
		slot >>= 1
	}
	for next := 2 * slot; next-1 < uint(len(heap)); next = 2 * slot {
		child := heap[next-1]
		if next < uint(len(heap)) && heap[next].before(child) {
			child = heap[next]
			next++
		}
		if !child.before(e) {
			break
		}
		heap[slot-1], child.slot = child, slot
		slot = next
	}
	heap[slot-1], t.slot = e, slot
	q.next = heap[0].at
}

func (q *queue) cancel(t *timer) {
	if t.slot == 0 {
		return
	}
	last := q.entries[len(q.entries)-1]
	q.entries = q.entries[:len(q.entries)-1]
	if last.timer != t {
		last.slot = t.slot
		q.set(last.timer, last.at)
	} else if len(q.entries) == 0 {
		q.next = never
	}
	t.slot = 0
}

// reorder rebuilds the queue after the order of units has changed.
func (q *queue) reorder() {
	all := q.entries
	q.entries = all[:0]
	for _, e := range all {
		e.slot = 0
		q.set(e.timer, e.at)
	}
}

func (q *queue) copyFrom(from *queue) { q.entries, q.next = refill(q.entries, from.entries), from.next }

// schedule sets the timer of an instance or of the script.
func (w *World) schedule(t *timer, at Time, p phase) {
	t.phase = p
	w.timers.set(t, at)
}
