// Package markov solves finite Markov chains in discrete time.
//
// # Terms
//
//   - A closed class is a set of states that lead to each other and to no others. An absorbing state
//     is a closed class by itself. A state in no closed class is transient.
//   - The first passage is the number of steps until a goal state is first reached.
//
// Linear systems are solved by the state elimination of Grassmann, Taksar and Heyman. It never
// subtracts, so a mean of a billion steps has as many correct digits as a mean of ten.
package markov

import (
	"cmp"
	"errors"
	"slices"
)

// ErrTooLarge means that solving a chain would take too much time or memory.
var ErrTooLarge = errors.New("the Markov chain is too large")

// An Edge is a step to a state, with its probability.
type Edge struct {
	To int32
	P  float64
}

// A Chain has the edges of each state. It starts in state 0. The probabilities of a state's edges are
// above 0 and add up to 1, and a state that has no edges is absorbing.
type Chain [][]Edge

// Merge sorts edges by their state, and joins those that lead to the same one. It reuses their memory.
func Merge(edges []Edge) []Edge {
	slices.SortStableFunc(edges, func(a, b Edge) int { return cmp.Compare(a.To, b.To) })
	merged := edges[:0]
	for _, e := range edges {
		if last := len(merged) - 1; last >= 0 && merged[last].To == e.To {
			merged[last].P += e.P
		} else {
			merged = append(merged, e)
		}
	}
	return merged
}

func (c Chain) edgeCount() (n int) {
	for _, edges := range c {
		n += len(edges)
	}
	return n
}

// predecessors lists, for each state, the other states that have an edge to it.
func (c Chain) predecessors() [][]int32 {
	counts := make([]int, len(c))
	for _, edges := range c {
		for _, e := range edges {
			counts[e.To]++
		}
	}
	all, block := make([][]int32, len(c)), make([]int32, c.edgeCount())
	for state, n := range counts {
		all[state], block = block[:0:n], block[n:]
	}
	for from, edges := range c {
		for _, e := range edges {
			if int(e.To) != from {
				all[e.To] = append(all[e.To], int32(from))
			}
		}
	}
	return all
}

// leadsTo says of each state whether some path goes from it to the goal.
func (c Chain) leadsTo(goal int32) []bool {
	reaches, before := make([]bool, len(c)), c.predecessors()
	reaches[goal] = true
	for queue := []int32{goal}; len(queue) > 0; queue = queue[1:] {
		for _, from := range before[queue[0]] {
			if !reaches[from] {
				reaches[from], queue = true, append(queue, from)
			}
		}
	}
	return reaches
}

// topologicalOrder lists the states so that every edge leads to a later one. If the chain has a
// cycle, it leaves out the states that are on or after it.
func (c Chain) topologicalOrder() []int32 {
	waiting, order := make([]int32, len(c)), make([]int32, 0, len(c))
	for _, edges := range c {
		for _, e := range edges {
			waiting[e.To]++
		}
	}
	for state, n := range waiting {
		if n == 0 {
			order = append(order, int32(state))
		}
	}
	for i := 0; i < len(order); i++ { // order grows
		for _, e := range c[order[i]] {
			if waiting[e.To]--; waiting[e.To] == 0 {
				order = append(order, e.To)
			}
		}
	}
	return order
}
