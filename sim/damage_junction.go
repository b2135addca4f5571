package sim

import (
	"gasctl/sim/exact"
	"gasctl/sim/gas"
)

// MaxStates is how many states of the world, that differ and have a future, an exact result keeps at one time.
const MaxStates = 20_000

// A state is the world at the end of an instant.
type state struct {
	snapshot gas.Snapshot
	key      string
	progress
}

// A junction is where outcomes meet: a state, a checkpoint in the move from one, or with neither,
// an end. The world cannot be saved in the middle of a move, so it is brought to a checkpoint again
// by the same rolls.
type junction struct {
	from *state
	path exact.Path // from there to the checkpoint
	key  string

	waits bool  // whether any outcome has come and not gone on
	p     total // of those

	exits []exit // if they are remembered
	exit  int    // its place among the exits that are being found, from 1
}

// An exit is where some outcomes of a junction meet next, and their share of it.
type exit struct {
	to *junction
	p  total
}

// A network is the junctions of a follower.
type network struct {
	junctions map[string]*junction

	// Those that wait: at a checkpoint, oldest first; between two instants of a use; for the next use.
	stopped, underWay, ready []*junction

	// Use after use comes by the same junctions, so their exits are remembered while there is room.
	remembers bool
	exits     int // that are remembered
	spare     []*state
}

// reach notes that an outcome has come to a junction.
func (n *network) reach(j *junction) {
	switch {
	case j.waits || j.from == nil:
	case j.path != nil:
		n.stopped = append(n.stopped, j)
	case j.from.begun:
		n.underWay = append(n.underWay, j)
	default:
		n.ready = append(n.ready, j)
	}
	j.waits = true
}

// leave takes the outcomes that wait at a junction, and gives their probability.
func (n *network) leave(j *junction) float64 {
	p := j.p.value()
	if j.waits, j.p = false, (total{}); !n.remembers {
		delete(n.junctions, j.key)
	}
	return p
}

func (n *network) remember(j *junction, exits []exit) {
	const mostExits = 2_000_000
	if n.remembers && n.exits < mostExits {
		j.exits, n.exits = append(j.exits, exits...), n.exits+len(exits)
	}
}

// forgetIfFull keeps only the junctions that wait, from now on, if there are too many.
func (n *network) forgetIfFull() {
	if !n.remembers || len(n.junctions) <= MaxStates {
		return
	}
	n.remembers = false
	for key, j := range n.junctions {
		if j.exits = nil; !j.waits {
			delete(n.junctions, key)
		}
	}
}

func (n *network) newState() *state {
	last := len(n.spare) - 1
	if last < 0 {
		return new(state)
	}
	s := n.spare[last]
	n.spare = n.spare[:last]
	return s
}

// takeEarliest takes out the states under way that are furthest behind. No other can still lead to one of them.
func (n *network) takeEarliest() (earliest []*junction) {
	var left gas.Time
	for _, j := range n.underWay {
		left = max(left, j.from.left)
	}
	later := n.underWay[:0]
	for _, j := range n.underWay {
		if j.from.left == left {
			earliest = append(earliest, j)
		} else {
			later = append(later, j)
		}
	}
	n.underWay = later
	return earliest
}
