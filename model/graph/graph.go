// Package graph searches directed graphs that are given as a function from a node to its successors.
//
// It visits nodes in the order that the caller lists them, so results are the same in every run.
// It has no dependencies, because game servers link it.
package graph

import "iter"

// Reachable lists the roots and every node that they lead to, each once, in breadth-first order.
func Reachable[N comparable](roots []N, successors func(N) []N) []N {
	var found []N
	seen := make(map[N]bool, len(roots))
	add := func(nodes []N) {
		for _, node := range nodes {
			if !seen[node] {
				seen[node], found = true, append(found, node)
			}
		}
	}
	add(roots)
	for i := 0; i < len(found); i++ { //nolint:intrange // found grows
		add(successors(found[i]))
	}
	return found
}

// Cycles searches depth first from the roots, and yields a cycle for each edge that leads back into
// the current path. Each node of a cycle leads to the next, and the last to the first. Every cycle
// that the roots lead to shares an edge with one that is yielded. The slice is reused.
func Cycles[N comparable](roots []N, successors func(N) []N) iter.Seq[[]N] {
	return func(yield func([]N) bool) {
		var path Stack[N]
		done := map[N]bool{}
		var visit func(N) bool
		visit = func(node N) bool {
			if done[node] {
				return true
			}
			if cycle := path.Push(node); cycle != nil {
				return yield(cycle)
			}
			for _, next := range successors(node) {
				if !visit(next) {
					return false
				}
			}
			path.Pop()
			done[node] = true
			return true
		}
		for _, root := range roots {
			if !visit(root) {
				return
			}
		}
	}
}

// A Stack is the current path of a depth-first search, outermost node first. Code that evaluates
// its dependencies on demand keeps one to detect cycles. The zero Stack is empty.
type Stack[N comparable] struct {
	nodes []N
	index map[N]int
}

// Push adds a node. If the node is on the stack already, Push returns the cycle that starts with it instead.
func (s *Stack[N]) Push(node N) (cycle []N) {
	if start, found := s.index[node]; found {
		return s.nodes[start:]
	}
	if s.index == nil {
		s.index = map[N]int{}
	}
	s.index[node], s.nodes = len(s.nodes), append(s.nodes, node)
	return nil
}

// Pop removes the last node.
func (s *Stack[N]) Pop() {
	last := len(s.nodes) - 1
	delete(s.index, s.nodes[last])
	s.nodes = s.nodes[:last]
}
