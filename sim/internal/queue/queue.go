// Package queue is the priority queue of timers that the rules and the fight driver share. It is
// written out because container/heap calls through an interface for every comparison, and a fight
// moves a timer for every event.
package queue

import (
	"math"
	"time"
)

// Never is later than any time.
const Never time.Duration = math.MaxInt64

// A Timer is an entry of a Queue. Timers go by At, then by Priority, then by Serial, lowest first.
type Timer[T any] struct {
	At               time.Duration
	Priority, Serial int64
	Owner            T

	slot uint // its index in the heap plus 1, or 0 if it is not queued
}

// Queued reports whether the timer is in a queue.
func (t *Timer[T]) Queued() bool { return t.slot != 0 }

// An Entry is a queued timer. It repeats the time, so that most comparisons need not follow the pointer.
type Entry[T any] struct {
	at time.Duration
	*Timer[T]
}

func (e Entry[T]) before(other Entry[T]) bool {
	if e.at != other.at {
		return e.at < other.at
	}
	return e.Priority < other.Priority || e.Priority == other.Priority && e.Serial < other.Serial
}

// A Queue is a binary heap of timers. The zero Queue is empty.
type Queue[T any] struct{ heap []Entry[T] }

// All lists the timers, the earliest first and the rest in no order.
func (q *Queue[T]) All() []Entry[T] { return q.heap }

// Next is the time of the earliest timer, or Never.
func (q *Queue[T]) Next() time.Duration {
	if len(q.heap) == 0 {
		return Never
	}
	return q.heap[0].at
}

// Set adds a timer, or moves it to another time. No time may be negative.
func (q *Queue[T]) Set(t *Timer[T], at time.Duration) {
	e := Entry[T]{at, t}
	if t.At = at; t.slot == 0 {
		q.heap = append(q.heap, e)
		t.slot = uint(len(q.heap))
	}
	heap, slot := q.heap, t.slot
	if len(heap) == 1 {
		heap[0] = e
		return
	}
	for slot > 1 && e.before(heap[slot>>1-1]) {
		parent := heap[slot>>1-1]
		heap[slot-1], parent.slot = parent, slot
		slot >>= 1
	}
	for next := 2 * slot; next-1 < uint(len(heap)); next = 2 * slot {
		if next < uint(len(heap)) {
			// Which child is earlier cannot be predicted, so the sign bit picks it with no branch.
			if left, right := heap[next-1], heap[next]; left.at != right.at {
				next += uint(uint64(right.at-left.at) >> 63)
			} else if right.before(left) {
				next++
			}
		}
		child := heap[next-1]
		if !child.before(e) {
			break
		}
		heap[slot-1], child.slot = child, slot
		slot = next
	}
	heap[slot-1], t.slot = e, slot
}

// Cancel takes a timer out, if it is queued.
func (q *Queue[T]) Cancel(t *Timer[T]) {
	if t.slot == 0 {
		return
	}
	last := q.heap[len(q.heap)-1]
	if q.heap = q.heap[:len(q.heap)-1]; last.Timer != t {
		last.slot = t.slot
		q.Set(last.Timer, last.At)
	}
	t.slot = 0
}

// Clear takes all timers out.
func (q *Queue[T]) Clear() {
	for _, t := range q.heap {
		t.slot = 0
	}
	q.heap = q.heap[:0]
}

// Reinsert adds a timer that is a copy of a queued one, after Clear.
func (q *Queue[T]) Reinsert(t *Timer[T]) {
	t.slot = 0
	q.Set(t, t.At)
}

// Rebuild changes every timer's priority.
func (q *Queue[T]) Rebuild(priority func(*Timer[T]) int64) {
	all := q.heap
	q.heap = all[:0]
	for _, t := range all {
		t.Priority = priority(t.Timer)
		q.Reinsert(t.Timer)
	}
}
