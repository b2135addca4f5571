package formula

import (
	"cmp"
	"slices"

	"gasctl/table"
)

// A term is a Node while it is being compiled: in a tree, with locals that have no slot yet.
type term struct {
	Node
	operands [3]*term
	local    *local        // of OpStep, OpSum and OpLocal
	names    *table.Column // the enum or the reference that it reads, which has only certain texts

	always, never bool // set on an `and`, `or` or `not` whose constant operands decide its value
}

// A local is a step, a magnitude's argument or the counter of a sum.
type local struct {
	name  string
	value *term // nil for a counter
	order int   // a local's value reads only locals of a lower order
	kept  bool  // it is evaluated even if nothing reads it
	at    span

	copies int // how many formulas evaluate it after lifting
}

func constant(of Type, number float64) *term {
	return &term{Node: Node{Op: OpNumber, Type: of, Number: number}}
}

// contains reports whether the tree has a term that matches. It does not look into locals that are defined outside it.
func (t *term) contains(match func(*term) bool) bool {
	return t != nil && (match(t) || slices.ContainsFunc(t.operands[:], func(o *term) bool { return o.contains(match) }))
}

// is reports whether a condition is sure to evaluate to a value.
func (t *term) is(value bool) bool {
	return (t.Op == OpNumber && t.Number == Truth(value)) || (value && t.always) || (!value && t.never)
}

func (t *term) size() int {
	if t == nil {
		return 0
	}
	return 1 + t.operands[0].size() + t.operands[1].size() + t.operands[2].size()
}

func (t *term) rolls() bool { return t.contains(func(t *term) bool { return t.Op.IsRoll() }) }

// A flattener lays a tree out as a Formula. Steps that nothing reads are dropped, and those that
// the tree reads from outside itself are put in front of it.
type flattener struct {
	read    map[*local]bool
	defined map[*local]bool
	slots   map[*local]int32
	nodes   []Node
}

// flatten fails if the tree reads the counter of a sum that is outside it.
func flatten(root *term, path string) (f Formula, slots map[*local]int32, ok bool) {
	var fl flattener
	if root.contains(func(t *term) bool { return t.local != nil }) {
		fl = flattener{read: map[*local]bool{}, defined: map[*local]bool{}, slots: map[*local]int32{}}
		if root = fl.closed(root); root == nil {
			return Formula{}, nil, false
		}
	}
	fl.nodes = make([]Node, 0, root.size())
	fl.emit(root)
	return Formula{Path: path, Nodes: fl.nodes, Locals: int32(len(fl.slots))}, fl.slots, true
}

// closed returns the tree inside the steps that it needs, or nil if it needs a counter.
func (fl *flattener) closed(root *term) *term {
	var outer []*local
	for pending := fl.mark(root, nil); len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if next.value == nil {
			return nil
		}
		outer = append(outer, next)
		pending = fl.mark(next.value, pending)
	}
	slices.SortFunc(outer, func(a, b *local) int { return cmp.Compare(b.order, a.order) })
	for _, l := range outer {
		root = step(l, root)
	}
	return root
}

func step(l *local, body *term) *term {
	return &term{Node: Node{Op: OpStep, Type: body.Type}, operands: [3]*term{l.value, body}, local: l}
}

// mark notes which locals the tree reads, and appends those that are new and come from outside it.
func (fl *flattener) mark(t *term, outer []*local) []*local {
	switch {
	case t == nil:
		return outer
	case t.Op == OpLocal:
		if !fl.defined[t.local] && !fl.read[t.local] {
			outer = append(outer, t.local)
		}
		fl.read[t.local] = true
	case t.Op == OpStep:
		fl.defined[t.local] = true
		outer = fl.mark(t.operands[1], outer)
		if fl.read[t.local] = fl.read[t.local] || t.local.kept; !fl.read[t.local] {
			return outer
		}
		return fl.mark(t.operands[0], outer)
	case t.Op == OpSum:
		fl.defined[t.local] = true
	}
	for _, operand := range t.operands {
		outer = fl.mark(operand, outer)
	}
	return outer
}

func (fl *flattener) emit(t *term) int32 {
	if t == nil {
		return None
	}
	if t.Op == OpStep && !fl.read[t.local] {
		return fl.emit(t.operands[1])
	}
	node := t.Node
	if t.local != nil {
		if t.Op != OpLocal {
			fl.slots[t.local] = int32(len(fl.slots))
		}
		node.ID = fl.slots[t.local]
	}
	node.A, node.B, node.C = fl.emit(t.operands[0]), fl.emit(t.operands[1]), fl.emit(t.operands[2])
	fl.nodes = append(fl.nodes, node)
	return int32(len(fl.nodes) - 1)
}
