package damage

import (
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/stats"
)

// maxStates is the most distinct states of the world that the solver keeps at one time.
const maxStates = 20_000

// A state is the world at the end of an instant.
type state struct {
	snapshot gas.Snapshot
	key      string
	progress
}

// A node is where outcomes merge: a state, a checkpoint within the move from a state, or an end, which
// has neither. A world cannot be saved within a move, so a checkpoint is reached by replaying its rolls.
type node struct {
	from *state
	path exact.Path // from there to the checkpoint
	key  string

	queued bool      // whether it holds probability that has not been propagated
	p      stats.Sum // that probability

	edges []edge // if they are cached
	edge  int    // the index, from 1, of the edge that leads to it among those that are being found
}

// An edge leads to the node where some outcomes merge next. p is their probability, given the node that they come from.
type edge struct {
	to *node
	p  stats.Sum
}

// A graph holds the nodes of a solver.
type graph struct {
	nodes map[string]*node

	// The queues: at a checkpoint, oldest first; between two instants of a use; before the next use.
	stopped, underWay, ready []*node

	// Later uses pass through the same nodes, so edges are cached while there is room.
	caches bool
	edges  int // how many are cached
	spare  []*state
}

// enqueue puts a node in its queue, unless it is there already or is an end.
func (n *graph) enqueue(j *node) {
	switch {
	case j.queued || j.from == nil:
	case j.path != nil:
		n.stopped = append(n.stopped, j)
	case j.from.begun:
		n.underWay = append(n.underWay, j)
	default:
		n.ready = append(n.ready, j)
	}
	j.queued = true
}

// dequeue takes the probability out of a node.
func (n *graph) dequeue(j *node) float64 {
	p := j.p.Value()
	if j.queued, j.p = false, (stats.Sum{}); !n.caches {
		delete(n.nodes, j.key)
	}
	return p
}

func (n *graph) cache(j *node, edges []edge) {
	const maxEdges = 2_000_000
	if n.caches && n.edges < maxEdges {
		j.edges, n.edges = append(j.edges, edges...), n.edges+len(edges)
	}
}

// forgetIfFull turns the cache off if there are too many nodes, and keeps only those that are queued.
func (n *graph) forgetIfFull() {
	if !n.caches || len(n.nodes) <= maxStates {
		return
	}
	n.caches = false
	for key, j := range n.nodes {
		if j.edges = nil; !j.queued {
			delete(n.nodes, key)
		}
	}
}

func (n *graph) newState() *state {
	last := len(n.spare) - 1
	if last < 0 {
		return new(state)
	}
	s := n.spare[last]
	n.spare = n.spare[:last]
	return s
}

// takeEarliest removes the states under way that are furthest behind. No other state can still lead to them.
func (n *graph) takeEarliest() (earliest []*node) {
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
