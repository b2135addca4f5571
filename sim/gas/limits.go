package gas

// The limits on a run.
const (
	maxEvents       = 10_000_000 // in one fight, or one call of World.Advance
	maxApplications = 100_000    // in one instant
	maxEffects      = 20_000     // that last, on one unit
	maxTriggerChain = 1000       // triggers that are each a cause of the next
)

// limits counts towards maxEvents and maxApplications.
type limits struct {
	events, applications int
	allowed              int // how high the applications may go in the present instant
	inAlarm              bool
}

func (l *limits) reset() { *l = limits{allowed: maxApplications} }
