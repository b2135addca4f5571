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
func (g *graph) enqueue(n *node) {
	switch {
	case n.queued || n.from == nil:
	case n.path != nil:
		g.stopped = append(g.stopped, n)
	case n.from.begun:
		g.underWay = append(g.underWay, n)
	default:
		g.ready = append(g.ready, n)
	}
	n.queued = true
}

// dequeue takes the probability out of a node.
func (g *graph) dequeue(n *node) float64 {
	p := n.p.Value()
	if n.queued, n.p = false, (stats.Sum{}); !g.caches {
		delete(g.nodes, n.key)
	}
	return p
}

func (g *graph) cache(n *node, edges []edge) {
	const maxEdges = 2_000_000
	if g.caches && g.edges < maxEdges {
		n.edges, g.edges = append(n.edges, edges...), g.edges+len(edges)
	}
}

// forgetIfFull turns the cache off if there are too many nodes, and keeps only those that are queued.
func (g *graph) forgetIfFull() {
	if !g.caches || len(g.nodes) <= maxStates {
		return
	}
	g.caches = false
	for key, n := range g.nodes {
		if n.edges = nil; !n.queued {
			delete(g.nodes, key)
		}
	}
}

func (g *graph) newState() *state {
	last := len(g.spare) - 1
	if last < 0 {
		return new(state)
	}
	s := g.spare[last]
	g.spare = g.spare[:last]
	return s
}

// takeEarliest removes the states under way that are furthest behind. No other state can still lead to them.
func (g *graph) takeEarliest() (earliest []*node) {
	var left gas.Time
	for _, n := range g.underWay {
		left = max(left, n.from.left)
	}
	later := g.underWay[:0]
	for _, n := range g.underWay {
		if n.from.left == left {
			earliest = append(earliest, n)
		} else {
			later = append(later, n)
		}
	}
	g.underWay = later
	return earliest
}
