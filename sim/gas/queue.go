package gas

// A phase is a part of an instant. Units act after them all.
type phase uint8

const (
	ticking phase = iota
	expiring
	landing // and finishing casts
	alarming
)

// priority orders the timers of one instant: by phase, and then by the order of their units.
func priority(p phase, order int) int64 { return int64(p)<<56 | int64(order) }

func (in *instance) priority() int64 { return priority(in.phase, in.owner.order) }

// schedule sets an instance's timer.
func (w *World) schedule(in *instance, at Time, p phase) {
	in.phase = p
	in.timer.Priority = in.priority()
	w.timers.Set(&in.timer, at)
}
