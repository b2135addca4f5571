package markov

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// The limits on an elimination.
const (
	maxSparseWork  = 2e9 // edges that are read
	maxStoredEdges = 30e6
	maxDenseStates = 4000
)

// negligible is a probability so small that calculating with it would underflow.
const negligible = 1e-250

// A pivot is a state as it was when it was eliminated. Its edges are to and from the states that were left.
type pivot struct {
	state   int32
	leave   float64 // the probability that a step leads to another state
	out, in []Edge  // an edge of `in` names the state that it comes from
}

// An eliminator removes the states of a chain one by one, and replaces each path through a state with an
// edge. One state of each closed class is never removed, because in the end no edge leaves it.
type eliminator struct {
	rows     [][]Edge  // without the edge from a state to itself
	before   [][]int32 // may still list states that are gone
	inDegree []int
	gone     []bool
	pivots   []pivot

	buffer       []Edge
	work, stored int
}

func eliminate(ctx context.Context, c Chain) ([]pivot, error) {
	e := &eliminator{rows: make([][]Edge, len(c)), inDegree: make([]int, len(c)), gone: make([]bool, len(c)), pivots: make([]pivot, 0, len(c))}
	block := make([]Edge, 0, c.edgeCount())
	for state, edges := range c {
		start := len(block)
		for _, edge := range edges {
			if int(edge.To) != state {
				block = append(block, edge)
			}
		}
		e.rows[state] = Merge(slices.Clip(block[start:]))
	}
	e.before = Chain(e.rows).predecessors()
	for state := range c {
		e.inDegree[state] = len(e.before[state])
	}
	for _, state := range Chain(e.rows).topologicalOrder() { // nothing leads to these in their turn, so they add no edges
		e.remove(state)
	}
	err := e.removeCheapestFirst(ctx)
	return e.pivots, err
}

// cost is the most edges that removing a state can add, as in Markowitz's rule.
func (e *eliminator) cost(state int32) int { return e.inDegree[state] * len(e.rows[state]) }

func (e *eliminator) removeCheapestFirst(ctx context.Context) error {
	var queue candidates
	for state := range int32(len(e.rows)) {
		if !e.gone[state] {
			queue = append(queue, candidate{state, e.cost(state)})
		}
	}
	heap.Init(&queue)
	for len(queue) > 0 {
		next, left := queue[0], len(e.rows)-len(e.pivots)
		switch cost := e.cost(next.state); {
		case ctx.Err() != nil:
			return ctx.Err()
		case e.gone[next.state]:
			heap.Pop(&queue)
		case cost != next.cost:
			queue[0].cost = cost
			heap.Fix(&queue, 0)
		case left <= maxDenseStates && left > 64 && cost > left*left/64:
			return e.removeDensely(ctx)
		case e.work > maxSparseWork || e.stored > maxStoredEdges:
			return ErrTooLarge
		default:
			heap.Pop(&queue)
			out := e.rows[next.state]
			e.remove(next.state)
			for _, edge := range out {
				if e.inDegree[edge.To] <= 1 { // it may have become much cheaper
					heap.Push(&queue, candidate{edge.To, e.cost(edge.To)})
				}
			}
		}
	}
	return nil
}

func (e *eliminator) remove(state int32) {
	p := pivot{state: state, out: e.rows[state]}
	for _, edge := range p.out {
		p.leave += edge.P
	}
	for _, edge := range p.out {
		e.inDegree[edge.To]--
	}
	if e.rows[state] = nil; p.leave < negligible {
		return
	}
	for _, from := range e.before[state] {
		if at, found := slices.BinarySearchFunc(e.rows[from], state, func(edge Edge, to int32) int { return cmp.Compare(edge.To, to) }); found {
			chance := e.rows[from][at].P
			p.in = append(p.in, Edge{from, chance})
			e.bypass(from, at, p.out, chance/p.leave)
		}
	}
	e.gone[state], e.before[state], e.pivots = true, nil, append(e.pivots, p)
}

// bypass replaces one edge of a state with a multiple of some others.
func (e *eliminator) bypass(from int32, at int, out []Edge, factor float64) {
	row, merged := slices.Delete(e.rows[from], at, at+1), e.buffer[:0]
	e.work += len(row) + len(out)
	for _, edge := range out {
		for len(row) > 0 && row[0].To < edge.To {
			merged, row = append(merged, row[0]), row[1:]
		}
		switch added := float64(edge.P * factor); {
		case edge.To == from:
		case len(row) > 0 && row[0].To == edge.To:
			merged, row = append(merged, Edge{edge.To, row[0].P + added}), row[1:]
		default:
			merged, e.before[edge.To] = append(merged, Edge{edge.To, added}), append(e.before[edge.To], from)
			e.inDegree[edge.To]++
			e.stored++
		}
	}
	merged = append(merged, row...)
	e.buffer, e.rows[from] = merged, append(e.rows[from][:0], merged...)
}

// removeDensely removes the states that are left with a dense matrix, which is faster once most of them are connected.
func (e *eliminator) removeDensely(ctx context.Context) error {
	var states []int32
	index := make([]int, len(e.rows))
	for state := range int32(len(e.rows)) {
		if !e.gone[state] {
			index[state], states = len(states), append(states, state)
		}
	}
	m := mat.NewDense(len(states), len(states), nil)
	for i, state := range states {
		for _, edge := range e.rows[state] {
			m.Set(i, index[edge.To], edge.P)
		}
	}
	for k, state := range states {
		row := m.RawRowView(k)
		row[k] = 0
		p := pivot{state: state, leave: floats.Sum(row)}
		if ctx.Err() != nil || p.leave < negligible {
			continue
		}
		first := slices.IndexFunc(row, func(x float64) bool { return x > 0 })
		for j, x := range row {
			if x > 0 {
				p.out = append(p.out, Edge{states[j], x})
			}
			if chance := m.At(j, k); j > k && chance > 0 {
				p.in = append(p.in, Edge{states[j], chance})
				floats.AddScaled(m.RawRowView(j)[first:], chance/p.leave, row[first:])
				m.Set(j, k, 0)
			}
		}
		e.pivots = append(e.pivots, p)
	}
	return ctx.Err()
}

type candidate struct {
	state int32
	cost  int
}

// candidates is a heap.Interface with the cheapest state on top. A cost in it may be out of date.
type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)   { *c = append(*c, x.(candidate)) }

func (c candidates) Less(i, j int) bool {
	return c[i].cost < c[j].cost || c[i].cost == c[j].cost && c[i].state > c[j].state
}

func (c *candidates) Pop() any {
	*c = (*c)[:len(*c)-1]
	return nil
}
