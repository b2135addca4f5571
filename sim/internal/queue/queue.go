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

func (t *Timer[T]) before(other *Timer[T]) bool {
	if t.At != other.At {
		return t.At < other.At
	}
	return t.Priority < other.Priority || t.Priority == other.Priority && t.Serial < other.Serial
}

// A Queue is a binary heap of timers. The zero Queue is empty.
type Queue[T any] struct{ heap []*Timer[T] }

// All lists the timers, the earliest first and the rest in no order.
func (q *Queue[T]) All() []*Timer[T] { return q.heap }

// Next is the time of the earliest timer, or Never.
func (q *Queue[T]) Next() time.Duration {
	if len(q.heap) == 0 {
		return Never
	}
	return q.heap[0].At
}

// Set adds a timer, or moves it to another time.
func (q *Queue[T]) Set(t *Timer[T], at time.Duration) {
	if t.At = at; t.slot == 0 {
		q.heap = append(q.heap, t)
		t.slot = uint(len(q.heap))
	}
	heap, slot := q.heap, t.slot
	for slot > 1 && t.before(heap[slot>>1-1]) {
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
		if !child.before(t) {
			break
		}
		heap[slot-1], child.slot = child, slot
		slot = next
	}
	heap[slot-1], t.slot = t, slot
}

// Cancel takes a timer out, if it is queued.
func (q *Queue[T]) Cancel(t *Timer[T]) {
	if t.slot == 0 {
		return
	}
	last := q.heap[len(q.heap)-1]
	if q.heap = q.heap[:len(q.heap)-1]; last != t {
		last.slot = t.slot
		q.Set(last, last.At)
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
		t.Priority = priority(t)
		q.Reinsert(t)
	}
}
